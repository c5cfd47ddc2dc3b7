//! Filling, saving, loading and opening, each as the best of several runs. It prints a JSON line for each.

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Block, CellPos, ChunkPos, ColumnPos, Region};
use tetravox_shape::Shape;
use tetravox_store::{create, open, open_read_only};
use tetravox_terrain::{Flat, Hills};
use tetravox_world::World;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const RUNS: usize = 5;
const SEED: u64 = 7;

fn main() -> Result {
    let folder = tempfile::tempdir()?;
    fill(folder.path())?;
    save_and_load(folder.path())?;
    open_large(folder.path())
}

fn seconds<T, E: Error + 'static>(work: impl FnOnce() -> std::result::Result<T, E>) -> Result<f64> {
    let start = Instant::now();
    let _kept_until_timed = black_box(work()?);
    Ok(start.elapsed().as_secs_f64())
}

fn best(runs: usize, mut run: impl FnMut(usize) -> Result<f64>) -> Result<f64> {
    (0..runs).try_fold(f64::INFINITY, |best, number| Ok(best.min(run(number)?)))
}

/// Off the chunk grid and through hills that are not loaded yet, which is the most work.
fn fill(folder: &Path) -> Result {
    let time = best(RUNS, |run| {
        let (mut world, _) = create(folder.join(format!("fill-{run}")), Hills::new(SEED))?;
        let block = Block::new(Shape::SLOPE, world.material("brick")?);
        seconds(|| world.fill(Region::new([-100, -100, -100], [155, 155, 155]), block))
    })?;
    println!(r#"{{"bench":"fill","cells":{},"seconds":{time:.4}}}"#, 256 * 256 * 256);
    Ok(())
}

/// The chunks of the hills that the ground's surface runs through.
fn surface_chunks(count: usize) -> Result<Vec<ChunkPos>> {
    let (world, mut found) = (World::new(Hills::new(SEED))?, Vec::new());
    for column in (0..).map(|number| ColumnPos::new(number % 40 - 20, number / 40 - 20)) {
        let skyline = world.generator().skyline(column);
        for position in (skyline.start() >> 5..=skyline.end() >> 5).map(|y| column.chunk(y)) {
            let chunk = world.read_chunk(position)?;
            if chunk.rows().iter().map(|row| row.shaped().count_ones()).sum::<u32>() >= 256 {
                found.push(position);
            }
        }
        if found.len() >= count {
            break;
        }
    }
    Ok(found)
}

fn save_and_load(folder: &Path) -> Result {
    let positions = surface_chunks(2000)?;
    let path = folder.join("hills");
    let (mut world, _) = create(&path, Hills::new(SEED))?;
    let (brick, mut random) = (world.material("brick")?, fastrand::Rng::with_seed(SEED));
    let (empty, mut bytes) = (path.metadata()?.len(), 0);
    let saving = best(RUNS, |run| {
        for position in &positions {
            for _ in 0..20 {
                let [x, y, z] = position.origin().to_array().map(|low| low + random.i32(0..32));
                world.set([x, y, z], Block::new(Shape::SLOPE, brick))?;
            }
        }
        let time = seconds(|| world.save());
        if run == 0 {
            bytes = path.metadata()?.len() - empty;
        }
        time
    })?;
    let loading = best(RUNS, |_| {
        let (world, _) = open_read_only(&path)?;
        seconds(|| {
            positions.iter().try_for_each(|&at| world.read_chunk(at).map(|chunk| drop(black_box(chunk))))
        })
    })?;
    let chunks = positions.len();
    for (name, time) in [("save", saving), ("load", loading)] {
        println!(
            r#"{{"bench":"{name}","chunks":{chunks},"threads":1,"per_second":{:.0}}}"#,
            chunks as f64 / time
        );
    }
    println!(r#"{{"bench":"size","chunks":{chunks},"bytes_per_chunk":{}}}"#, bytes / chunks as u64);
    Ok(())
}

fn open_large(folder: &Path) -> Result {
    const CHUNKS: i32 = 100_000;
    let [empty, large] = ["empty", "large"].map(|name| folder.join(name));
    create(&empty, Flat::new())?;
    for first in (0..CHUNKS).step_by(5000) {
        let (mut world, _) = if first == 0 { create(&large, Flat::new()) } else { open(&large) }?;
        let brick = world.material("brick")?;
        for number in first..first + 5000 {
            world.set(CellPos::new(number % 316 * 32, 0, number / 316 * 32), brick)?;
        }
        world.save()?;
    }
    let milliseconds = |path| best(50, |_| seconds(|| open(path))).map(|time| time * 1e3);
    let (empty, large) = (milliseconds(&empty)?, milliseconds(&large)?);
    println!(r#"{{"bench":"open","chunks":{CHUNKS},"empty_ms":{empty:.3},"large_ms":{large:.3}}}"#);
    Ok(())
}
