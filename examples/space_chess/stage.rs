//! What every mode draws with: the light, the sky, the men and the marks.

use tetravox::mesh::Triangles;
use tetravox::prelude::*;
use tetravox::render::Extras;
use tetravox::scene::Daylight;
use tetravox::{Result, egui, modelling};

use crate::board::WIDTH;
use crate::layout::Spot;
use crate::men;
use crate::piece::{Kind, Piece, Side};

pub(crate) const GOLD: Vec3 = Vec3::new(1.0, 0.62, 0.10);
pub(crate) const RED: Vec3 = Vec3::new(1.0, 0.05, 0.06);
pub(crate) const GLASS: Vec3 = Vec3::new(0.16, 0.36, 0.72);

/// The colour of a move along some number of axes.
pub(crate) fn axes_color(axes: usize) -> Vec3 {
    let colors = [
        GOLD.into(),
        [0.05, 0.90, 0.55],
        [0.90, 0.22, 1.0],
        [0.10, 0.45, 1.0],
        [1.0, 0.20, 0.08],
        [0.60, 0.95, 0.08],
        [0.95, 0.95, 1.0],
    ];
    colors[axes.clamp(1, colors.len()) - 1].into()
}

pub(crate) fn side_color(side: Side) -> Vec3 {
    if side == Side::White { Vec3::new(0.956, 0.855, 0.645) } else { Vec3::new(1.0, 0.188, 0.223) }
}

pub(crate) fn unit_square() -> Result<Mesh> {
    let mut square = Triangles::default();
    square.positions = vec![[-0.5, 0.0, -0.5], [-0.5, 0.0, 0.5], [0.5, 0.0, 0.5], [0.5, 0.0, -0.5]];
    square.uvs = vec![[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]];
    square.indices = vec![0, 1, 2, 0, 2, 3];
    Ok(Mesh::new(&square)?)
}

pub(crate) fn ink(color: Vec3) -> egui::Color32 {
    egui::Rgba::from_rgb(color.x, color.y, color.z).into()
}

pub(crate) struct Stage {
    /// By side and by kind.
    men: [[Model; 7]; 2],
    gem: Model,
    square: Mesh,
    solid_square: Mesh,
    shine: Shader,
    glass: Shader,
    sky: Shader,
}

impl Stage {
    pub(crate) fn new(world: &mut World) -> Result<Self> {
        let mut polished = |name: &str, color| {
            let mut material = MaterialDef::colored(name, color);
            material.gloss = 0.55;
            world.add_material(material)
        };
        let sets = [
            [polished("ivory", [244, 234, 212])?, polished("brass", [250, 186, 64])?],
            [polished("garnet", [208, 50, 66])?, polished("rose_gold", [255, 200, 170])?],
        ];
        let white = world.material("#ffffff")?;
        Ok(Self {
            men: sets.map(|[body, trim]| Kind::ALL.map(|kind| men::carve(kind, body, trim))),
            gem: Model::standing(&modelling::lathe(&[0, 1, 0], |_| white)),
            square: unit_square()?.translucent(),
            solid_square: unit_square()?,
            shine: Shader::new("shine.wgsl", include_str!("shine.wgsl"))?,
            glass: Shader::new("glass.wgsl", include_str!("glass.wgsl"))?,
            sky: Shader::new("sky.wgsl", include_str!("sky.wgsl"))?,
        })
    }

    pub(crate) fn view() -> View {
        let mut view = View::new(Camera::default());
        view.camera.field_of_view = 17f64.to_radians();
        view.daylight = Daylight::with_sun(Vec3::new(-0.55, 0.6, 0.75));
        view.daylight.zenith = Vec3::new(0.002, 0.003, 0.010);
        view.daylight.horizon = view.daylight.zenith;
        view.daylight.glow = Vec3::ZERO;
        view.daylight.clouds = 0.0;
        view.distance = 600.0;
        view
    }

    pub(crate) fn sky(&self, extras: &mut Extras) {
        extras.pass(&self.sky);
    }

    /// A man's model, and how it stands on a square.
    pub(crate) fn man(&self, piece: Piece, spot: Spot) -> (&Model, Instance) {
        let turn = if piece.side == Side::White { 0.0 } else { std::f32::consts::PI };
        let instance = Instance::at(spot.middle)
            .scaled(men::SCALE * spot.size as f32)
            .turned(Quat::from_rotation_y(turn));
        (&self.men[piece.side as usize][piece.kind as usize], instance)
    }

    /// A shining gem that is `size` wide.
    pub(crate) fn gem(&self, extras: &mut Extras, foot: DVec3, size: f32, color: Vec3) {
        let instance =
            Instance::at(foot).stretched([size / 2.0, size * 0.7, size / 2.0]).tinted(color.extend(1.0));
        extras.model(&self.gem, instance).shader(&self.shine);
    }

    /// A board that nothing shows through.
    pub(crate) fn board(&mut self, extras: &mut Extras, pane: Instance, color: Vec3) -> Result<()> {
        self.glass.set("squares", WIDTH as f32)?;
        extras.mesh(&self.solid_square, pane.tinted(color.extend(1.0)).glowing()).shader(&self.glass);
        Ok(())
    }

    /// A pane of glass with a bright rim, chequered into some squares a side.
    pub(crate) fn pane(&mut self, extras: &mut Extras, pane: Instance, squares: i32) -> Result<()> {
        self.glass.set("squares", squares as f32)?;
        extras.mesh(&self.square, pane.glowing()).shader(&self.glass);
        Ok(())
    }
}
