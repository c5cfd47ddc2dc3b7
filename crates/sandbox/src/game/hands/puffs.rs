//! The chips and dust of a block that is placed or removed.

use tetravox::glam::Vec4;
use tetravox::prelude::*;
use tetravox::scene::{ParticleStyle, Particles, mean_color};
use tetravox::world::Change;

/// Enough for a block and its mirror images.
const MOST_CELLS: usize = 16;
/// Chips are darker and lighter than their material, as its texture is.
const SHADES: [f32; 3] = [0.55, 1.0, 1.5];

#[derive(Default)]
pub(super) struct Puffs {
    particles: Particles,
    /// The view's clock when they last moved. They age while a menu hides them too.
    moved_at: f64,
}

impl Puffs {
    pub(super) fn add(&mut self, context: &Context, change: &Change) {
        self.advance(context);
        for changed in change.cells().take(MOST_CELLS) {
            let color = |material| mean_color(context.world.materials(), material).with_w(1.0);
            let shows = |block: Block| block.solid_material().or(block.prop().map(|_| block.material()));
            match (shows(changed.before), shows(changed.after)) {
                (_, Some(placed)) => self.settle(changed.cell, color(placed)),
                (Some(removed), None) => self.shatter(changed.cell, color(removed)),
                (None, None) => {}
            }
        }
    }

    pub(super) fn show(&mut self, context: &mut Context) {
        self.advance(context);
        context.extras.particles(&self.particles);
    }

    fn advance(&mut self, context: &Context) {
        let now = context.view.seconds;
        self.particles.update(&context.world, now - std::mem::replace(&mut self.moved_at, now));
    }

    fn shatter(&mut self, cell: CellPos, color: Vec4) {
        self.particles.burst(&dust(color).within(0.4).moving([0.0, 0.3, 0.0], 1.4), cell.center(), 7);
        for shade in SHADES {
            let chips =
                chips(color, shade).sized(0.15, 0.02).lasting(0.8).within(0.48).moving([0.0, 2.8, 0.0], 2.6);
            self.particles.burst(&chips, cell.center(), 8);
        }
    }

    /// Dust is pressed out all around the block's foot.
    fn settle(&mut self, cell: CellPos, color: Vec4) {
        for step in 0..16 {
            let outwards = Quat::from_rotation_y(step as f32 * std::f32::consts::TAU / 16.0) * Vec3::X;
            let foot = (outwards * 0.55 / outwards.abs().max_element()).with_y(-0.38);
            let dust = dust(color).sized(0.4, 0.8).moving(outwards * 1.6 + Vec3::Y * 0.4, 0.5);
            self.particles.burst(&dust, cell.center() + foot.as_dvec3(), 1);
            let chip = chips(color, SHADES[step % SHADES.len()]).sized(0.1, 0.01).lasting(0.55);
            self.particles.burst(
                &chip.moving(outwards + Vec3::Y * 2.2, 0.9),
                cell.center() + foot.as_dvec3(),
                1,
            );
        }
    }
}

fn chips(color: Vec4, shade: f32) -> ParticleStyle {
    ParticleStyle::new((color * shade).with_w(1.0)).with_gravity(16.0).bouncing(0.35)
}

/// It is paler than its material, so that it shows against more of the same.
fn dust(color: Vec4) -> ParticleStyle {
    let pale = (color * 1.5 + 0.06).min(Vec4::ONE);
    ParticleStyle::new(pale.with_w(0.6))
        .fading_to(pale.with_w(0.0))
        .soft()
        .sized(0.5, 1.0)
        .lasting(0.55)
        .with_drag(4.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Idle;
    impl Game for Idle {}

    #[test]
    fn a_block_puffs_in_its_colour_when_it_comes_and_goes_but_water_does_not() {
        let mut run = App::new(World::new(Void::new()).unwrap()).headless(Idle).unwrap();
        let (context, mut puffs) = (run.context(), Puffs::default());
        let [red, water] = ["#ff0000", "water"].map(|name| context.world.material(name).unwrap());
        for (material, puffs_up) in [(red, true), (Material::AIR, true), (water, false)] {
            context.view.seconds += 1.0;
            let change = context.world.fill(Region::new([0; 3], [0; 3]), material).unwrap();
            puffs.add(context, &change);
            assert_eq!(puffs.particles.is_empty(), !puffs_up);
            assert!(puffs.particles.iter().all(|particle| particle.color.x > 5.0 * particle.color.y));
        }
    }
}
