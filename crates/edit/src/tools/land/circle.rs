//! The area that a round ground tool works in.

use glam::{DVec2, DVec3, IVec2, IVec3};
use tetravox_chunk::{CellPos, Region};
use tetravox_world::{World, WorldError};

use super::soil::Soil;
use super::survey::{CORNERS, Land, Standing, floor_of, in_column, square};
use crate::tools::blocks::Blocks;

/// How far past its radius a tool looks, in cells.
const MARGIN: i32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Circle {
    pub centre: DVec3,
    pub radius: i32,
}

impl Circle {
    pub(super) fn new(centre: DVec3, radius: u16) -> Self {
        Self { centre, radius: radius.into() }
    }

    /// The cell whose lowest corner is nearest to the centre.
    pub(super) fn cell(self) -> CellPos {
        CellPos::containing(self.centre + 0.5)
    }

    pub(super) fn middle(self) -> IVec2 {
        IVec2::new(self.cell().x, self.cell().z)
    }

    /// 0 in the middle and 1 at the rim. The extra half keeps single corners from jutting out on the axes.
    pub(super) fn share(self, point: DVec2) -> f64 {
        point.distance(self.middle().as_dvec2()) / (f64::from(self.radius) + 0.5)
    }

    /// How far up and down the ground is looked for.
    pub(super) fn reach(self) -> i32 {
        self.radius + MARGIN
    }

    /// The columns whose middles are inside.
    pub(super) fn places(self) -> impl Iterator<Item = IVec2> {
        square(self.middle(), self.radius).filter(move |place| self.share(place.as_dvec2() + 0.5) < 1.0)
    }

    pub(super) fn survey<'a>(self, blocks: &'a Blocks<'a>) -> Result<Land<'a>, WorldError> {
        let (cell, reach) = (self.cell(), self.reach());
        World::check_region(Region::new(cell + IVec3::splat(-reach), cell + IVec3::splat(reach)))?;
        let is_near = |place: &IVec2| place.distance_squared(self.middle()) <= (reach + 1).pow(2);
        let cells = Vec::from_iter(
            square(self.middle(), reach).filter(is_near).map(|place| in_column(place, cell.y)),
        );
        let mut land = Land::survey(blocks, Soil::new(blocks.world), &cells, reach)?;
        // What is pointed at is ground too if it is paving, or if there is no other, as in an imported heightmap.
        let pointed = if land.columns.is_empty() {
            floor_of(cell, reach, |cell| blocks.get(cell).solid_material().is_some())
        } else {
            CORNERS.iter().find_map(|step| land.paving(land.columns.get(&(self.middle() - step))?))
        };
        if let Some(material) = pointed.and_then(|cell| blocks.get(cell).solid_material()) {
            land = Land::survey(blocks, Soil::new(blocks.world).with(material), &cells, reach)?;
        }
        let is_indoors = square(self.middle(), 1).all(|place| {
            let column = land.columns.get(&place);
            column
                .is_some_and(|column| column.standing == Standing::Roof && (column.top.y - cell.y).abs() <= 2)
        });
        if is_indoors {
            land.ignore_roofs();
        }
        Ok(land)
    }
}
