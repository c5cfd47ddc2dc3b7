//! Times the hills and the wilds on one thread, and prints a JSON line for each scene.

use std::hint::black_box;
use std::time::{Duration, Instant};

use glam::{DVec2, Vec3Swizzles};
use tetravox_chunk::{CellPos, ColumnPos};
use tetravox_terrain::{Biome, Hills, LandmarkKind, Wilds};
use tetravox_world::{BoxError, Generator};

const ROUNDS: usize = 5;

/// What one column costs.
#[derive(Clone, Copy)]
struct Cost {
    /// The column's shared work, and all its chunks from deep rock to sky.
    time: Duration,
    /// The chunks that hold more than one block.
    surface_chunks: u32,
}

fn micros(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}

fn cost(generator: &impl Generator, column: ColumnPos) -> Result<Cost, BoxError> {
    let start = Instant::now();
    let mut surface_chunks = 0;
    for y in -6..30 {
        surface_chunks += u32::from(black_box(generator.generate(column.chunk(y))?).as_uniform().is_none());
    }
    Ok(Cost { time: start.elapsed(), surface_chunks })
}

/// Reports the best time of each column within a radius. `fresh` gives a generator with no column cached.
fn report<G: Generator>(
    scene: &str,
    middle: ColumnPos,
    radius: i32,
    fresh: impl Fn() -> G,
) -> Result<(), BoxError> {
    let around = move |z| (-radius..radius).map(move |x| ColumnPos::new(middle.x + x, middle.z + z));
    let columns = Vec::from_iter((-radius..radius).flat_map(around));
    let mut costs = vec![Cost { time: Duration::MAX, surface_chunks: 0 }; columns.len()];
    for _ in 0..ROUNDS {
        let mut generator = fresh();
        generator.bind(&mut tetravox_materials::builtin())?;
        for (best, &column) in costs.iter_mut().zip(&columns) {
            *best = std::cmp::min_by_key(*best, cost(&generator, column)?, |cost| cost.time);
        }
    }
    let time: Duration = costs.iter().map(|cost| cost.time).sum();
    let chunks: u32 = costs.iter().map(|cost| cost.surface_chunks).sum();
    let slowest = costs.iter().map(|cost| cost.time / cost.surface_chunks.max(1)).max().unwrap_or_default();
    println!(
        r#"{{"scene":"{scene}","surface_chunk_us":{:.0},"slowest_surface_chunk_us":{:.0},"column_us":{:.0}}}"#,
        micros(time / chunks),
        micros(slowest),
        micros(time / costs.len() as u32),
    );
    Ok(())
}

fn report_heights(scene: &str, height_at: impl Fn(f64, f64) -> f64) {
    const POINTS: u32 = 10_000;
    let start = Instant::now();
    black_box(
        (0..POINTS)
            .map(|point| height_at((point % 100 * 16).into(), -f64::from(point / 100 * 16)))
            .sum::<f64>(),
    );
    println!(r#"{{"scene":"{scene}","point_us":{:.2}}}"#, micros(start.elapsed() / POINTS));
}

fn main() -> Result<(), BoxError> {
    for (scene, seed, middle) in [("hills_spawn", 1, 0), ("hills_wild", 2, 1000), ("hills_far", 3, 1 << 24)] {
        report(scene, ColumnPos::new(middle, middle), 8, || Hills::new(seed))?;
    }
    let hills = Hills::new(1);
    report_heights("hills_height_at", |x, z| hills.height_at(x, z));

    let layout = |seed| {
        let start = Instant::now();
        black_box(Wilds::new(seed).height_at(0.0, 0.0));
        start.elapsed()
    };
    let mut layouts = Vec::from_iter((0..9).map(layout));
    layouts.sort();
    println!(r#"{{"scene":"wilds_continent","ms":{:.0}}}"#, micros(layouts[4]) / 1e3);

    let wilds = Wilds::new(0);
    let landmarks = wilds.landmarks(0.0, 0.0, 5000.0);
    let landmark = |kind| landmarks.iter().find(|found| found.kind == kind).map(|found| found.position.xz());
    let within = |biome| {
        let steps = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        let is_inside = |place: &DVec2| {
            steps.map(|step| place + step * 120.0).iter().all(|at| wilds.biome_at(at.x, at.y) == biome)
        };
        landmarks.iter().map(|found| found.position.xz()).find(is_inside)
    };
    let scenes = [
        ("wilds_spawn", Some(DVec2::ZERO)),
        ("wilds_wood", within(Biome::AutumnWood)),
        ("wilds_rainforest", within(Biome::Rainforest)),
        ("wilds_village", landmark(LandmarkKind::Village)),
        ("wilds_waterfall", landmark(LandmarkKind::Waterfall)),
        ("wilds_summit", landmark(LandmarkKind::Summit)),
    ];
    for (scene, place) in scenes {
        let place = place.ok_or_else(|| format!("no place for {scene}"))?;
        report(scene, CellPos::containing(place.extend(0.0).xzy()).chunk().column(), 5, || wilds.clone())?;
    }
    report_heights("wilds_height_at", |x, z| wilds.height_at(x, z));
    Ok(())
}
