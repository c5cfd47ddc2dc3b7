use anyhow::Result;
use tetravox::prelude::*;
use tetravox::render::Extras;

/// Models that keep ahead of the camera, all in view, each with a turn, a size and a tint of its own.
pub(super) struct Flock {
    bird: Model,
    count: u32,
}

impl Flock {
    pub(super) fn new(world: &mut World, count: u32) -> Result<Self> {
        let plaster = world.material("plaster")?;
        let wings = [Shape::SLOPE.transformed(Symmetry::mirror(Axis::X)), Shape::CUBE, Shape::SLOPE];
        let bird = Grid::from_fn([3, 1, 1], |cell| Block::new(wings[cell.x as usize], plaster));
        Ok(Self { bird: Model::new(&bird), count })
    }

    pub(super) fn show(&self, view: &View, extras: &mut Extras) {
        let (camera, spread) = (view.camera, 0.4 * view.distance);
        let (turn, mut rng) = (camera.rotation(), fastrand::Rng::with_seed(1));
        for _ in 0..self.count {
            let ahead = DVec3::new(rng.f64() - 0.5, 0.25 * rng.f64(), -1.0 - rng.f64()) * spread;
            let instance =
                Instance::at(camera.position + turn * ahead).turned(Quat::from_rotation_y(6.0 * rng.f32()));
            extras
                .model(&self.bird, instance.scaled(0.2 + 0.2 * rng.f32()).tinted([rng.f32(), 0.5, 0.5, 1.0]));
        }
    }
}
