//! A camp at night: a carried torch, a circling wisp, sparks, smoke and labels.
//! With a file name, it saves a picture instead of opening a window.

use tetravox::Result;
use tetravox::console::Console;
use tetravox::prelude::*;
use tetravox::render::{Gpu, Label, PointLight, Quality};
use tetravox::scene::{Daylight, Emitter, ParticleStyle, Particles};

const CAMP: &str = "blueprint cabin -12 0 -17
    blueprint well 5 0 -13
    prop 0 0 -6 campfire
    prop -3 0 -5 barrel
    prop 3 0 -5 fence
    prop 4 0 -5 fence
    prop 5 0 -5 fence";
const FIRE: DVec3 = DVec3::new(0.5, 0.4, -5.5);

struct Camp {
    walking: Walking,
    torch: Model,
    particles: Particles,
    sparks: Emitter,
    smoke: Emitter,
    trail: Emitter,
}

impl Game for Camp {
    fn start(&mut self, context: &mut Context) -> Result<()> {
        context.view.daylight = Daylight::at_hour(22.0);
        Ok(())
    }

    fn frame(&mut self, context: &mut Context) -> Result<()> {
        context.look_around();
        context.steer(&mut self.walking);
        let (seconds, time, camera) = (context.seconds(), context.view.seconds, context.view.camera);
        let wisp =
            DVec3::new(4.5 + 2.0 * time.cos(), 1.4 + 0.4 * (2.0 * time).sin(), -7.0 + 1.5 * time.sin());

        self.particles.update(&context.world, seconds);
        self.sparks.emit(&mut self.particles, FIRE, seconds);
        self.smoke.emit(&mut self.particles, FIRE + DVec3::Y * 0.5, seconds);
        self.trail.emit(&mut self.particles, wisp, seconds);

        let extras = &mut context.extras;
        extras.particles(&self.particles);
        extras.light(PointLight::new(wisp, [0.15, 0.5, 1.6], 9.0));
        // The light stays within the player's body, since the torch itself may reach into a wall.
        let flame = camera.position + camera.rotation() * DVec3::new(0.2, 0.1, -0.1);
        let flicker = 1.0 + 0.06 * ((time * 11.0).sin() * (time * 7.0).sin()) as f32;
        extras.light(PointLight::new(flame, Vec3::new(0.9, 0.5, 0.2) * flicker, 14.0));
        let hand = Instance::at([0.56, -0.46, -0.7]).turned(Quat::from_rotation_z(0.15)).scaled(0.36);
        extras.model(&self.torch, hand.held());
        extras.label(Label::new([-2.5, 1.2, -4.5], "Äpfel\n3 kr").sized(0.22));
        extras.label(Label::new(wisp + DVec3::Y * 0.4, "Will-o’-the-wisp").colored([0.5, 0.8, 1.0, 1.0]));
        Ok(())
    }
}

fn main() -> Result<()> {
    let (mut world, mut console) = (World::new(Flat::new())?, Console::new());
    for line in CAMP.lines() {
        console.run(&mut world, line, &mut std::io::sink())?;
    }
    let torch = world.prop("torch")?;
    let torch = world.materials().prop_block(torch);

    let sparks = ParticleStyle::new([4.0, 1.6, 0.3, 1.0]).fading_to([1.5, 0.1, 0.0, 1.0]).glowing();
    let sparks =
        sparks.sized(0.06, 0.02).lasting(1.6).moving([0.0, 3.0, 0.0], 1.6).with_gravity(4.0).bouncing(0.4);
    let smoke = ParticleStyle::new([0.5, 0.5, 0.5, 0.35]).fading_to([0.5, 0.5, 0.5, 0.0]).soft();
    let smoke = smoke.sized(0.5, 2.2).lasting(4.5).moving([0.15, 0.9, 0.0], 0.25);
    let trail = ParticleStyle::new([0.8, 2.0, 4.0, 0.9]).fading_to([0.0, 0.1, 1.5, 0.0]).glowing().soft();
    let camp = Camp {
        walking: Walking::new(world.generator().spawn())?,
        torch: Model::standing(&Grid::from_fn([1; 3], |_| torch)),
        particles: Particles::new(1),
        sparks: Emitter::new(sparks, 30.0),
        smoke: Emitter::new(smoke, 8.0),
        trail: Emitter::new(trail.sized(0.4, 0.05).moving(Vec3::ZERO, 0.3), 90.0),
    };

    let Some(file) = std::env::args_os().nth(1) else { return App::new(world).play(camp) };
    let mut run = App::new(world).headless(camp)?.with_gpu(Gpu::headless()?);
    run.context().window.quality = Some(Quality::High);
    run.wait(4.4)?;
    Ok(run.context().picture("1280x720".parse()?)?.save_png(file)?)
}
