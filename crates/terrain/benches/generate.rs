//! Times the hills on one thread, and prints a JSON line for each scene.

use std::hint::black_box;
use std::time::{Duration, Instant};

use tetravox_chunk::ColumnPos;
use tetravox_terrain::Hills;
use tetravox_world::{BoxError, Generator};

const ROUNDS: usize = 5;
/// A scene reaches this many columns from its middle.
const RADIUS: i32 = 8;

/// What one column costs.
#[derive(Clone, Copy)]
struct Cost {
    /// The column's shared work, and all its chunks from deep rock to sky.
    time: Duration,
    /// The chunks that hold more than one block.
    surface_chunks: u32,
}

fn hills(seed: u64) -> Result<Hills, BoxError> {
    let mut hills = Hills::new(seed);
    hills.bind(&mut tetravox_materials::builtin())?;
    Ok(hills)
}

fn cost(hills: &Hills, column: ColumnPos) -> Result<Cost, BoxError> {
    let start = Instant::now();
    let mut surface_chunks = 0;
    for y in -4..5 {
        surface_chunks += u32::from(black_box(hills.generate(column.chunk(y))?).as_uniform().is_none());
    }
    Ok(Cost { time: start.elapsed(), surface_chunks })
}

/// Each column's best time. Every round starts with nothing cached.
fn costs(seed: u64, middle: i32) -> Result<Vec<Cost>, BoxError> {
    let side = middle - RADIUS..middle + RADIUS;
    let columns: Vec<_> =
        side.clone().flat_map(|z| side.clone().map(move |x| ColumnPos::new(x, z))).collect();
    let mut best = vec![Cost { time: Duration::MAX, surface_chunks: 0 }; columns.len()];
    for _ in 0..ROUNDS {
        let hills = hills(seed)?;
        for (best, &column) in best.iter_mut().zip(&columns) {
            *best = std::cmp::min_by_key(*best, cost(&hills, column)?, |cost| cost.time);
        }
    }
    Ok(best)
}

fn main() -> Result<(), BoxError> {
    let micros = |time: Duration| time.as_secs_f64() * 1e6;
    for (scene, seed, middle) in [("spawn", 1, 0), ("wild", 2, 1000), ("far", 3, 1 << 24)] {
        let costs = costs(seed, middle)?;
        let time: Duration = costs.iter().map(|cost| cost.time).sum();
        let chunks: u32 = costs.iter().map(|cost| cost.surface_chunks).sum();
        let slowest =
            costs.iter().map(|cost| cost.time / cost.surface_chunks.max(1)).max().unwrap_or_default();
        println!(
            r#"{{"scene":"{scene}","surface_chunk_us":{:.0},"slowest_surface_chunk_us":{:.0},"column_us":{:.0}}}"#,
            micros(time / chunks),
            micros(slowest),
            micros(time / costs.len() as u32),
        );
    }

    const POINTS: u32 = 10_000;
    let (hills, start) = (hills(1)?, Instant::now());
    black_box(
        (0..POINTS)
            .map(|point| hills.height_at((point % 100 * 16).into(), (point / 100 * 16).into()))
            .sum::<f64>(),
    );
    println!(r#"{{"scene":"height_at","point_us":{:.2}}}"#, micros(start.elapsed() / POINTS));
    Ok(())
}
