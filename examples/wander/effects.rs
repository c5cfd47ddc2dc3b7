//! All that moves and is no animal: embers, the scent, the mill, the beam and the ship.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use tetravox::Result;
use tetravox::materials::Image;
use tetravox::mesh::Triangles;
use tetravox::modelling::{lathe, profile};
use tetravox::prelude::*;
use tetravox::render::Extras;

use crate::land::{HEADLAND, MILL, SEA};
use crate::landmarks::{self, HUB, LAMP};
use crate::quest::{Kind, Quest};

const FIRE: Vec3 = Vec3::new(1.0, 0.42, 0.07);

/// A trail of sparks from where the fox sniffed, towards what it smelt.
#[derive(Clone, Copy)]
pub(crate) struct Sniff {
    pub from: DVec3,
    pub towards: DVec3,
    /// When, by the view's clock.
    pub at: f64,
}

pub(crate) struct Effects {
    ember: Model,
    shell: Model,
    sails: Model,
    ship: Model,
    halo: Mesh,
    cone: Mesh,
    beam: Shader,
    senses: Shader,
}

impl Effects {
    pub(crate) fn new(world: &mut World) -> Result<Self> {
        let (fire, canvas) = (world.material("fire")?, world.material("whitewash")?);
        let bands = [world.material("#ff8f9c")?, world.material("#fff0ea")?];
        let conch = ["...11....", "..1221...", ".123321..", "12333221.", "123332210", ".122211.."];
        let halo = Image::from_fn(64, 64, |x, y| {
            let nearness = (1.0 - (x as f32 - 31.5).hypot(y as f32 - 31.5) / 32.0).max(0.0);
            [255, 255, 255, (255.0 * nearness.powi(3)) as u8]
        })?;
        Ok(Self {
            ember: Model::standing(&lathe(&[0, 1, 0], |_| fire)),
            shell: Model::standing(&profile(&conch, |cell| bands[cell.z as usize % 2])),
            sails: Model::standing(&landmarks::sails(world.materials())?),
            ship: Model::standing(&landmarks::ship(world.materials(), canvas)?),
            halo: Mesh::billboard(&halo).translucent(),
            cone: cone()?,
            beam: Shader::new("beam.wgsl", include_str!("beam.wgsl"))?,
            senses: Shader::new("senses.wgsl", include_str!("senses.wgsl"))?,
        })
    }

    /// `lit_for` is the seconds since the lighthouse was lit.
    pub(crate) fn draw(&self, context: &mut Context, quest: &Quest, fox: DVec3, lit_for: f64) {
        let (extras, seconds) = (&mut context.extras, context.view.seconds);
        let spin = |speed: f64| (seconds * speed % f64::from(TAU)) as f32;
        let hub = Instance::at(MILL.cell(HUB).corner()).about([0.0, 15.0, 0.5]).scaled(0.5);
        extras.model(&self.sails, hub.turned(Quat::from_rotation_z(spin(0.5))));

        for find in quest.open() {
            if find.kind == Kind::Shell {
                extras.model(
                    &self.shell,
                    Instance::at(find.place).scaled(0.1).turned(Quat::from_rotation_y(spin(0.8))),
                );
                self.glow(extras, find.place + DVec3::Y * 0.5, 2.0, Vec3::ONE);
            } else if find.is_ember() {
                self.ember(extras, find.place + DVec3::Y * 0.15 * (2.0 * seconds).sin(), 0.3, spin(1.5));
                // From afar, it takes a nose to find it.
                let nearness = (1.6 - find.place.distance(fox) as f32 / 40.0).clamp(0.0, 0.7);
                let column =
                    Instance::at(find.place).stretched([0.9, 26.0, 0.9]).tinted(FIRE.extend(nearness));
                extras.mesh(&self.cone, column.glowing()).shader(&self.beam);
            }
        }
        if quest.is_lit() {
            return self.homecoming(extras, spin(0.5), lit_for);
        }
        for number in 0..quest.embers() {
            let angle = spin(1.3) + TAU * number as f32 / quest.embers() as f32;
            let around = Vec3::new(angle.cos(), 1.1 + 0.15 * (2.0 * angle).sin(), angle.sin());
            self.ember(extras, fox + around.as_dvec3(), 0.06, angle);
        }
    }

    fn ember(&self, extras: &mut Extras, place: DVec3, size: f32, turn: f32) {
        let gem = Instance::at(place).about(Vec3::Y).stretched([size, size * 1.6, size]);
        extras.model(&self.ember, gem.turned(Quat::from_rotation_y(turn)));
        self.glow(extras, place, size * 14.0, FIRE);
    }

    fn glow(&self, extras: &mut Extras, place: DVec3, size: f32, color: Vec3) {
        extras.mesh(&self.halo, Instance::at(place).scaled(size).tinted(color.extend(1.0)).glowing());
    }

    fn homecoming(&self, extras: &mut Extras, turn: f32, lit_for: f64) {
        let (lamp, light) = (HEADLAND.cell(LAMP).corner() + DVec3::Y * 0.5, Vec3::new(1.0, 0.72, 0.36));
        self.glow(extras, lamp, 26.0, light);
        for side in [0.0, PI] {
            let level = Quat::from_rotation_y(turn + side) * Quat::from_rotation_x(FRAC_PI_2);
            let beam =
                Instance::at(lamp).turned(level).stretched([11.0, 130.0, 11.0]).tinted(light.extend(0.6));
            extras.mesh(&self.cone, beam.glowing()).shader(&self.beam);
        }
        let to_go = DVec3::new(6.0, 0.0, -15.0) * (-lit_for / 8.0).exp();
        let keel = (HEADLAND.foot() + DVec3::new(44.0, 0.0, 9.0) + to_go).with_y(f64::from(SEA) - 1.2);
        let roll = Quat::from_rotation_y(2.76) * Quat::from_rotation_z(0.05 * (2.0 * turn).sin());
        extras.model(&self.ship, Instance::at(keel).turned(roll));
        self.ember(extras, keel + DVec3::new(3.0, 3.8, -7.4), 0.4, 0.0);
    }

    pub(crate) fn draw_senses(
        &mut self,
        context: &mut Context,
        fox: DVec3,
        sniff: Option<Sniff>,
        warmth: f32,
    ) -> Result<()> {
        let (eye, age) =
            (context.view.camera.position, sniff.map_or(99.0, |sniff| context.view.seconds - sniff.at));
        self.senses.set("fox", (fox - eye).as_vec3())?;
        self.senses.set("warmth", warmth)?;
        self.senses.set("ripple", (age * 16.0) as f32)?;
        if let Some(Sniff { from, towards, .. }) = sniff {
            self.senses.set("sniffed", (from - eye).as_vec3())?;
            for spark in (0..30).map(f64::from) {
                let gone = (age - spark * 0.08) * 7.0;
                let swirl = DVec3::new(
                    (gone * 0.7 + spark).sin(),
                    2.4 + (gone * 0.9 + spark).cos(),
                    (gone * 0.7 + spark).cos(),
                );
                if (0.0..from.distance(towards).min(30.0)).contains(&gone) {
                    let place = from.move_towards(towards, gone) + swirl * 0.35 * gone.min(3.0).sqrt();
                    self.ember(&mut context.extras, place, 0.07, gone as f32);
                }
            }
        }
        context.extras.pass(&self.senses);
        Ok(())
    }
}

/// It widens from nearly a point at the origin to a radius of 1 at y = 1.
fn cone() -> Result<Mesh> {
    let mut cone = Triangles::default();
    for around in 0..=24 {
        let (x, z) = (around as f32 * TAU / 24.0).sin_cos();
        cone.positions.extend([[0.1 * x, 0.0, 0.1 * z], [x, 1.0, z]]);
        cone.normals.extend([[x, 0.0, z]; 2]);
        cone.uvs.extend([[0.0, 0.0], [0.0, 1.0]]);
    }
    cone.indices.extend((0..24).flat_map(|side| [0, 2, 1, 1, 2, 3].map(|corner| 2 * side + corner)));
    Ok(Mesh::new(&cone)?.translucent())
}
