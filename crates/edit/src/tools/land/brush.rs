//! Round brushes for the ground: reshaping it, painting it and planting on it.

use std::sync::Arc;

use glam::{DVec3, IVec2};
use tetravox_chunk::internal::codec::{Malformed, Reader, Wire, Writer, wire_enum};
use tetravox_chunk::{Block, CellPos, Grid, Material};
use tetravox_world::{World, WorldError};

use super::circle::Circle;
use super::mask::Mask;
use super::relief::Relief;
use super::scatter::{hash_at, scatter};
use super::survey::{Land, Standing, layers};
use crate::plan::Plan;
use crate::tools::blocks::Blocks;

/// A round brush for the ground. What it does at a place depends on nothing but that place, so that the dabs of a
/// stroke may overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct GroundBrush {
    effect: Effect,
    radius: u16,
    mask: Mask,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Effect {
    Relief(Relief),
    Paint(Vec<Material>),
    Scatter(Vec<Arc<Grid>>, u8),
}

impl GroundBrush {
    /// Changes the ground's height, as [`Relief::plan`] does.
    pub fn relief(relief: Relief, radius: u16) -> Self {
        Self::new(Effect::Relief(relief), radius)
    }

    /// Gives the ground, and paving that lies on it, a mix of materials. One that is listed twice gets twice the
    /// share.
    pub fn paint(mix: impl IntoIterator<Item = Material>, radius: u16) -> Self {
        Self::new(Effect::Paint(mix.into_iter().collect()), radius)
    }

    /// Stands plants, trees or other builds on dry and free ground, each turned by chance. At 100 percent they are
    /// as close as their width allows.
    pub fn scatter(builds: impl IntoIterator<Item = Arc<Grid>>, percent: u8, radius: u16) -> Self {
        Self::new(Effect::Scatter(builds.into_iter().collect(), percent), radius)
    }

    /// The same brush, for only some of the ground.
    pub fn masked(self, mask: Mask) -> Self {
        Self { mask, ..self }
    }

    /// One dab around the cell corner nearest a point.
    ///
    /// # Errors
    /// When the circle leaves the world, is too large, or is partly unavailable.
    pub fn plan(&self, world: &World, center: DVec3) -> Result<Plan, WorldError> {
        let (blocks, circle) = (Blocks::new(world), Circle::new(center, self.radius));
        let land = circle.survey(&blocks)?;
        let plan = match &self.effect {
            Effect::Relief(relief) => relief.reshape(&land, circle, &self.mask)?,
            Effect::Paint(mix) => circle.places().flat_map(|place| self.painted(&land, place, mix)).collect(),
            Effect::Scatter(builds, percent) => scatter(&land, circle, &self.mask, builds, *percent)?,
        };
        blocks.check().map(|()| plan)
    }

    fn new(effect: Effect, radius: u16) -> Self {
        Self { effect, radius, mask: Mask::new() }
    }

    fn painted(&self, land: &Land<'_>, place: IVec2, mix: &[Material]) -> Vec<(CellPos, Block)> {
        let (Some(column), Some(&new)) =
            (land.columns.get(&place), mix.get((hash_at(place, 0) * mix.len() as f64) as usize))
        else {
            return Vec::new();
        };
        let (surface, cells) = match column.standing {
            Standing::Nothing | Standing::Tree => {
                // A cliff shows down to the lowest of its neighbours.
                let beside =
                    [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y].map(|step| land.columns.get(&(place + step)));
                let foot =
                    beside.into_iter().flatten().map(|other| other.top.y + 1).fold(column.top.y, i32::min);
                (Some(column.surface), foot.min(layers(column.heights).start - 1)..=column.top.y)
            }
            _ => match land.paving(column) {
                Some(top) => (land.blocks.get(top).solid_material(), column.top.y + 1..=top.y),
                None => return Vec::new(),
            },
        };
        let allowed = surface.is_some_and(|surface| self.mask.allows(surface, column.slope()));
        let repainted = |cell: CellPos| {
            let old = land.blocks.get(cell);
            let paint = |part: Material| {
                if Some(part) == surface || land.soil.is_ground(part, cell) { new } else { part }
            };
            (
                cell,
                if old.prop().is_some() {
                    old
                } else {
                    old.with_materials(paint(old.material()), paint(old.fill()))
                },
            )
        };
        cells.filter(|_| allowed).map(|y| repainted(CellPos { y, ..column.top })).collect()
    }
}

wire_enum!(Effect, "ground brush", { 0 => Relief(relief), 1 => Paint(mix), 2 => Scatter(builds, percent) });

impl Wire for GroundBrush {
    fn write(&self, writer: &mut Writer) {
        self.effect.write(writer);
        self.radius.write(writer);
        self.mask.write(writer);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        Ok(Self { effect: Wire::read(reader)?, radius: Wire::read(reader)?, mask: Wire::read(reader)? })
    }
}
