//! The time of a tick with moving water and with walking entities, of a search for a path, and of a frame's work on the
//! main thread during a dam break. An argument picks those with that word in their names.

use std::error::Error;
use std::time::{Duration, Instant};

use glam::{DVec3, IVec3};
use tetravox_chunk::{Block, CellPos, Region};
use tetravox_edit::{Action, Editor};
use tetravox_physics::{Body, BodySettings, Intent, PathFinder, ground_height};
use tetravox_remesh::WorldMeshes;
use tetravox_scene::{Camera, View};
use tetravox_simulation::Simulation;
use tetravox_terrain::{Flat, Hills};
use tetravox_world::{Area, Generator, Workers, World};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn timed<T>(times: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let (start, result) = (Instant::now(), work());
    times.push(start.elapsed().as_secs_f64() * 1e3);
    result
}

fn report(name: &str, mut times: Vec<f64>, fields: &str) {
    times.sort_by(f64::total_cmp);
    let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!(
        r#"{{"name":"{name}","median_ms":{median:.3},"p99_ms":{slow:.3},"samples":{},{fields}}}"#,
        times.len()
    );
}

fn on_one_thread(generator: impl Generator) -> Outcome<World> {
    Ok(World::builder(generator).workers(Workers::without_threads(Duration::ZERO)).build()?)
}

/// A basin of 160 × 128 cells, with 32 × 128 × 8 of water behind a dam, which is returned.
fn reservoir(world: &mut World) -> Outcome<Region> {
    world.fill(Region::new([-64, -8, -64], [95, -1, 63]), Block::AIR)?;
    let (water, stone, dam) =
        (world.material("water")?, world.material("stone")?, Region::new([-32, -8, -64], [-32, -1, 63]));
    world.fill(Region::new([-64, -8, -64], [-33, -1, 63]), water)?;
    world.fill(dam, stone)?;
    Ok(dam)
}

fn water() -> Outcome {
    let mut world = on_one_thread(Flat::new())?;
    let (dam, mut simulation) = (reservoir(&mut world)?, Simulation::new(&mut world)?);
    world.fill(dam, Block::AIR)?;
    world.load(Region::new([-70, -9, -70], [100, 1, 70]))?;
    let (mut times, mut cells) = (Vec::new(), 0);
    for _ in 0..400 {
        match timed(&mut times, || simulation.tick(&mut world))?.liquid_cells {
            ..20_000 => drop(times.pop()),
            moved => cells += moved,
        }
    }
    let fields = format!(r#""moving_cells":{}"#, cells / times.len());
    report("water", times, &fields);
    Ok(())
}

/// The hills around their start, and some points on the ground there.
fn hills(points: usize) -> Outcome<(World, Vec<DVec3>)> {
    let (mut world, mut random) = (on_one_thread(Hills::new(7))?, fastrand::Rng::with_seed(1));
    let spawn = world.generator().spawn();
    let (middle, reach) = (CellPos::containing(spawn), IVec3::new(240, 128, 240));
    world.load(Region::new(middle + -reach, middle + reach))?;
    let mut ground = Vec::new();
    while ground.len() < points {
        let above = spawn + DVec3::new(random.f64() - 0.5, 0.6, random.f64() - 0.5) * 200.0;
        ground.extend(on_land(&world, above));
    }
    Ok((world, ground))
}

/// The ground below a point, unless that is a tree or under water.
fn on_land(world: &World, above: DVec3) -> Option<DVec3> {
    let feet = above.with_y(ground_height(world, above, 240.0).ok()??);
    let block = world.block(CellPos::containing(feet - DVec3::Y * 0.01))?;
    (feet.y > 0.0 && block.solid_material()?.is_opaque()).then_some(feet + DVec3::Y * 0.5)
}

fn entities() -> Outcome {
    let ((mut world, ground), mut random) = (hills(2000)?, fastrand::Rng::with_seed(2));
    let (mut simulation, mut times) = (Simulation::new(&mut world)?, Vec::new());
    ground
        .into_iter()
        .try_for_each(|feet| Body::new(feet).map(|body| _ = simulation.entities().spawn(body)))?;
    for tick in 0..400 {
        for entity in simulation.entities().iter_mut().filter(|_| tick % 40 == 0) {
            entity.intent =
                Intent::towards(DVec3::new(random.f64() - 0.5, 0.0, random.f64() - 0.5).normalize());
        }
        timed(&mut times, || simulation.tick(&mut world))?;
    }
    let walking =
        simulation.entities().iter_mut().filter(|entity| entity.body.velocity().length() > 1.0).count();
    report("entities", times, &format!(r#""entities":{},"moving":{walking}"#, simulation.entities().len()));
    Ok(())
}

fn paths() -> Outcome {
    let ((world, ground), mut random) = (hills(400)?, fastrand::Rng::with_seed(3));
    let (finder, mut found, mut failed, mut length) =
        (PathFinder::new(BodySettings::default()), Vec::new(), Vec::new(), 0.0);
    for from in ground {
        let heading = DVec3::new(random.f64() - 0.5, 0.0, random.f64() - 0.5).normalize();
        let Some(to) = on_land(&world, (from + heading * 100.0).with_y(world.generator().spawn().y + 120.0))
        else {
            continue;
        };
        match timed(&mut found, || finder.find(&world, from, to))? {
            Some(path) => length += path.length(),
            None => failed.extend(found.pop()),
        }
    }
    let fields = format!(r#""mean_length":{:.1},"no_way":{}"#, length / found.len() as f64, failed.len());
    report("paths", found, &fields);
    Ok(())
}

/// All that a game's frame does for it but the drawing, at 60 frames a second.
fn dam_break() -> Outcome {
    let (mut world, mut editor, mut times) = (World::new(Flat::new())?, Editor::new(), Vec::new());
    let (dam, view) = (reservoir(&mut world)?, View::new(Camera::new([0.0, 20.0, 0.0])));
    world.add_viewer(Area::sphere(view.camera.position, view.distance));
    let (mut simulation, mut meshes) = (Simulation::new(&mut world)?, WorldMeshes::new(&mut world));
    meshes.finish(&mut world, &view);
    simulation.tick(&mut world)?;
    editor.perform(&mut world, &Action::Fill { region: dam, block: Block::AIR })?;
    let (mut steps, mut remeshed) = (0, 0);
    for _ in 0..900 {
        timed(&mut times, || -> Outcome {
            let tick = simulation.advance(&mut world, 1.0 / 60.0)?;
            editor.history_mut().add_consequences(&tick.motion);
            world.update();
            meshes.update(&world, &view);
            (steps, remeshed) =
                (steps + usize::from(tick.liquid_cells > 0), remeshed + meshes.drain().count());
            Ok(())
        })?;
        std::thread::sleep(Duration::from_secs_f64((1.0 / 60.0 - times[times.len() - 1] / 1e3).max(0.0)));
    }
    report("dam_break", times, &format!(r#""liquid_steps":{steps},"meshes":{remeshed}"#));
    Ok(())
}

fn main() -> Outcome {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let all = [
        ("water", water as fn() -> Outcome),
        ("entities", entities),
        ("paths", paths),
        ("dam_break", dam_break),
    ];
    all.into_iter().filter(|(name, _)| name.contains(&wanted)).try_for_each(|(_, run)| run())
}
