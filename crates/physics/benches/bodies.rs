//! The time that 1,000 bodies take for a step as they walk over the hills.

use std::time::Instant;

use glam::{DVec3, IVec3};
use tetravox_chunk::{CellPos, Region};
use tetravox_physics::{Body, Intent, ground_height};
use tetravox_terrain::Hills;
use tetravox_world::{World, WorldError};

fn main() -> Result<(), WorldError> {
    let mut world = World::new(Hills::new(7))?;
    let spawn = world.generator().spawn();
    let (middle, reach) = (CellPos::containing(spawn), IVec3::new(160, 128, 160));
    world.load(Region::new(middle + -reach, middle + reach))?;

    let mut random = fastrand::Rng::with_seed(1);
    let mut crowd = Vec::new();
    while crowd.len() < 1000 {
        let mut offset = || DVec3::new(random.f64() - 0.5, 0.0, random.f64() - 0.5);
        let above = spawn + offset() * 200.0 + DVec3::Y * 120.0;
        if let Some(ground) = ground_height(&world, above, 240.0)? {
            crowd.push((Body::new(above.with_y(ground + 0.5))?, Intent::towards(offset().normalize())));
        }
    }

    let step = |_| {
        let start = Instant::now();
        crowd.iter_mut().for_each(|(body, intent)| body.step(&world, *intent));
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<f64> = (0..600).map(step).collect();
    times.sort_by(f64::total_cmp);
    let on_ground = crowd.iter().filter(|(body, _)| body.is_on_ground()).count();
    println!(
        r#"{{"name":"step 1000 bodies","median_ms":{:.3},"best_ms":{:.3},"on_ground":{on_ground}}}"#,
        times[times.len() / 2],
        times[0]
    );
    Ok(())
}
