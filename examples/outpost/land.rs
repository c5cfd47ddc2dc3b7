//! A valley with a knoll and a pond, and what stands there when the game begins.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use tetravox::Result;
use tetravox::chunk::{ColumnPos, MaterialError, PlacedProp};
use tetravox::console::Starter;
use tetravox::edit::{Action, Editor, Paste, Plan, facing};
use tetravox::fit::Folds;
use tetravox::prelude::*;
use tetravox::terrain::{Noise, Rng};
use tetravox::world::{BoxError, Identity};

pub(crate) const HEARTH: CellPos = CellPos::new(-1, 4, -2);
pub(crate) const SLUICE: CellPos = CellPos::new(20, -1, 0);
pub(crate) const FIELD: CellPos = CellPos::new(3, 3, 6);
/// The creatures come out this far from the hearth.
pub(crate) const WOODS: f64 = 34.0;
const MOAT_RADIUS: f64 = 16.0;
const POND: DVec2 = DVec2::new(31.0, 0.0);

pub(crate) struct Valley {
    hills: Noise,
    /// Grass, sand and water.
    paints: [Material; 3],
}

impl Valley {
    pub(crate) fn new() -> Self {
        Self { hills: Rng::new(4).noise(40.0, 3), paints: [Material::AIR; 3] }
    }

    pub(crate) fn height(&self, point: DVec2) -> f64 {
        let knoll = 2.0 * ((12.5 - point.length()) / 4.0).clamp(0.0, 1.0);
        let rim =
            ((point.length() - 24.0) / 50.0).clamp(0.0, 1.0).powi(2) * (22.0 + 16.0 * self.hills.at(point));
        (1.0 + knoll + rim).min((point.distance(POND) * 0.7 - 5.5).max(-3.0))
    }

    /// The sea never wets what its generator has left dry, so the moat is dug as an edit.
    fn dig_moat(&self, world: &mut World) -> Result<()> {
        let (mud, site, mut plan) =
            (world.material("mud")?, Region::new([-21, -2, -21], [26, 1, 21]), Plan::new());
        for (position, cells) in site.by_chunk() {
            let dug = Folds::under(position, |x, z| {
                let channel = if x > MOAT_RADIUS { (z - 0.5).abs() + 0.25 } else { f64::INFINITY };
                let from_middle = channel.min((x.hypot(z) - MOAT_RADIUS).abs());
                self.height(DVec2::new(x, z)).min((from_middle - 2.75).max(-1.5))
            });
            for cell in cells.cells().filter(|cell| cell.center().length() > MOAT_RADIUS - 4.0) {
                let old = world.read_block(cell)?;
                if old.solid_where(Material::is_solid) != dug.solid(cell) {
                    plan.set(
                        cell,
                        Block::from_solid(dug.solid(cell), mud, old.liquid().unwrap_or(Material::AIR)),
                    );
                }
            }
        }
        plan.apply(world)?;
        let (dam, gate) = (world.material("paving")?, PlacedProp::new(world.prop("iron_door")?));
        world.fill(Region::new(SLUICE + IVec3::new(0, -1, -3), SLUICE + IVec3::new(0, 1, 3)), dam)?;
        let block = world.materials().prop_block(gate.transformed(facing(Face::NegX)));
        Editor::new().perform(world, &Action::SetProp { cell: SLUICE, block })?;
        Ok(())
    }

    /// Builds all that players can change.
    pub(crate) fn settle(&self, world: &mut World) -> Result<()> {
        self.dig_moat(world)?;
        let (mut rng, mut scenery) = (Rng::new(5), Vec::new());
        for name in ["cabin", "boulder", "birch", "pine", "oak", "tall_pine"] {
            scenery.push(name.parse::<Starter>()?.build()?.bind(world)?);
        }
        Plan::paste(scenery[0].grid(), [-4, 3, -4], Paste::default())?.apply(world)?;
        for number in 0..120 {
            // A sunflower spiral spreads them evenly.
            let place = DVec2::from_angle(f64::from(number) * TAU * 0.382)
                * (560.0 + 42.0 * f64::from(number)).sqrt();
            let grid = scenery[1 + if number < 15 { number as usize % 3 } else { rng.below(5) }].grid();
            let foot = CellPos::containing(DVec3::new(place.x, self.height(place) - 0.4, place.y));
            if place.distance(POND) > 14.0 {
                Plan::paste(grid, foot + grid.size().as_ivec3().with_y(0) / -2, Paste::default())?
                    .apply(world)?;
            }
        }
        let (soil, wheat) = (world.material("dirt")?, world.prop("wheat")?);
        let field = Region::new(FIELD, FIELD + IVec3::new(2, 0, 0));
        world.fill(field.moved(IVec3::NEG_Y), soil)?;
        world.fill(field, world.materials().prop_block(wheat))?;
        Ok(())
    }
}

impl Generator for Valley {
    fn bind(&mut self, materials: &mut Materials) -> Result<(), MaterialError> {
        self.paints = [materials.get("grass")?, materials.get("sand")?, materials.get("water")?];
        Ok(())
    }

    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        let (ground, [grass, sand, water]) =
            (Folds::under(position, |x, z| self.height(DVec2::new(x, z))), self.paints);
        Ok(Chunk::from_fn(|local| match position.cell(local) {
            cell if cell.y < 0 => Block::from_solid(ground.solid(cell), sand, water),
            cell => Block::from_solid(ground.solid(cell), grass, Material::AIR),
        }))
    }

    fn skyline(&self, _: ColumnPos) -> RangeInclusive<i32> {
        -4..=40
    }

    fn spawn(&self) -> DVec3 {
        DVec3::new(-6.5, 1.0, 19.5)
    }

    fn identity(&self) -> Identity {
        Identity::new("outpost", 1, "")
    }
}
