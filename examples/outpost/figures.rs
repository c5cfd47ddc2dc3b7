//! All that is drawn beside the blocks: creatures, friends, what is in one's hands, missiles and sparks.

use tetravox::Result;
use tetravox::net::{Client, Replica};
use tetravox::prelude::*;
use tetravox::render::{Label, PointLight};
use tetravox::scene::{ParticleStyle, Particles};

use crate::creatures::Kind;
use crate::missiles::Missile;
use crate::models::Models;
use crate::state::{News, Tool};

const FIRELIGHT: Vec3 = Vec3::new(0.5, 0.3, 0.13);

pub(crate) struct Figures {
    models: Models,
    missiles: Vec<Missile>,
    particles: Particles,
    /// Where the last explosion was, and how bright it still is.
    flash: (DVec3, f32),
}

impl Figures {
    pub(crate) fn new(world: &mut World) -> Result<Self> {
        let (missiles, flash) = Default::default();
        Ok(Self { models: Models::new(world)?, missiles, particles: Particles::new(1), flash })
    }

    pub(crate) fn show(&mut self, news: News) {
        let sparks = ParticleStyle::new([1.0, 0.7, 0.3, 1.0]).glowing().sized(0.08, 0.02).with_gravity(14.0);
        let fire = ParticleStyle::new([2.0, 0.8, 0.15, 0.9]).fading_to([0.1, 0.1, 0.1, 0.0]).glowing().soft();
        match news {
            News::Flying(missiles) => self.missiles = missiles,
            News::Blow(place) => self.particles.burst(&sparks.moving(Vec3::Y * 2.0, 3.0), place, 14),
            News::Blast(place) => {
                self.particles.burst(&fire.sized(1.2, 3.0).moving(Vec3::Y, 7.0).with_drag(3.0), place, 40);
                self.particles.burst(&sparks.moving(Vec3::Y * 6.0, 9.0).bouncing(0.4), place, 90);
                self.flash = (DVec3::from(place) + DVec3::Y, 12.0);
            }
            _ => {}
        }
    }

    pub(crate) fn draw(&mut self, context: &mut Context, client: &Client, is_night: bool) -> Result<()> {
        let (seconds, models) = (context.seconds(), &self.models);
        for (_, body) in client.entities() {
            let is_burster = body.appearance() == Some(Kind::Burster);
            walker(context, if is_burster { &models.burster } else { &models.prowler }, &body)?;
        }
        for friend in client.players().filter(|player| player.id != client.id()) {
            let is_apart = |body: &Replica| body.position.distance(client.drawn_position()) > 0.8;
            let Some(body) = friend.replica.filter(is_apart) else { continue };
            let instance = walker(context, &models.keeper, &body)?;
            context.extras.label(Label::new(body.position + DVec3::Y * 2.0, friend.name));
            if is_night {
                context.extras.model(&models.torch, instance.about([8.0, -16.0, 5.0]).scaled(0.06));
                context.extras.light(PointLight::new(body.position + DVec3::Y * 1.6, FIRELIGHT, 12.0));
            }
        }
        for missile in &mut self.missiles {
            missile.advance(seconds);
            let way = DVec3::from(missile.velocity).normalize_or(DVec3::Y).as_vec3();
            let instance = Instance::at(missile.position).turned(Quat::from_rotation_arc(Vec3::NEG_Z, way));
            let model = if missile.is_bomb { &models.tools[Tool::Bomb as usize] } else { &models.arrow };
            context.extras.model(model, instance.scaled(0.045).glowing());
        }
        self.flash.1 -= 24.0 * seconds as f32;
        if self.flash.1 > 0.0 {
            context.extras.light(PointLight::new(self.flash.0, FIRELIGHT * self.flash.1, 20.0));
        }
        self.particles.update(&context.world, seconds);
        context.extras.particles(&self.particles);
        Ok(())
    }

    pub(crate) fn draw_hands(&self, context: &mut Context, tool: Tool, swing: f32, is_night: bool) {
        let hand = |x, turn| Instance::at([x, -0.42, -0.7]).turned(turn).scaled(0.033).held();
        let chop = Quat::from_rotation_x(-0.2 - 1.1 * swing * swing) * Quat::from_rotation_y(0.35);
        context.extras.model(&self.models.tools[tool as usize], hand(0.45, chop));
        if is_night {
            context.extras.model(&self.models.torch, hand(-0.5, Quat::from_rotation_x(-0.2)));
            context.extras.light(PointLight::new(context.view.camera.position, FIRELIGHT, 14.0));
        }
    }
}

fn walker(context: &mut Context, model: &Model, body: &Replica) -> Result<Instance> {
    let stride = (11.0 * context.view.seconds).sin() * body.velocity.length().min(1.5);
    let mut pose = Pose::new(model);
    pose.shift("left", Vec3::Z * stride as f32)?;
    pose.shift("right", Vec3::NEG_Z * stride as f32)?;
    let instance = Instance::at(body.position).turned(Quat::from_rotation_y(body.yaw as f32)).scaled(0.125);
    context.extras.posed(&pose, instance);
    Ok(instance)
}
