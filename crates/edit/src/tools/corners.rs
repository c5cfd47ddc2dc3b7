//! Sculpting folds: moving one corner of a surface by a quarter.

use glam::IVec3;
use tetravox_chunk::{Block, CellPos, Material, Region};
use tetravox_shape::{Crease, Face, Fold, QUARTERS, Solid};
use tetravox_world::World;

use super::aim::Aim;
use super::placement::free;
use super::sculpt::faces_towards;
use crate::plan::Plan;

/// A block whose surface is a fold, and one corner of that.
struct Corner {
    cell: CellPos,
    fold: Fold,
    index: usize,
    material: Material,
    around: Material,
    block: Block,
}

impl Aim {
    /// The part aimed at as a fold that rises the way its surface looks. Upwards wins where it can.
    fn fold(&self) -> Option<Fold> {
        let mut faces = faces_towards(self.crossing().normal);
        faces.sort_by_key(|&face| face != Face::PosY);
        faces.into_iter().find_map(|face| self.solid().fold(face))
    }

    /// Moves all corners of a fold a quarter out (1) or in (−1), as far as its cell allows.
    pub(super) fn move_fold(&self, way: i8) -> Option<Plan> {
        let fold = self.fold()?;
        let heights = fold.heights().map(|height| height.saturating_add_signed(way).min(4));
        Some(self.plan(self.reshaped(Fold::new(fold.direction(), heights, fold.crease()).ok()?.solid())))
    }

    /// Moves the nearest corner a quarter out (1) or in (−1), and with it those of the neighbours if it is shared.
    pub(super) fn move_corner(&self, world: &World, way: i8, is_shared: bool) -> Option<Plan> {
        let (fold, cell, block) = (self.fold()?, self.crossing().cell, self.crossing().block);
        let across = 1 - fold.direction().normal().abs();
        let nearest = self.point_in(cell).round().as_ivec3() * QUARTERS * across;
        let index = fold.corners().iter().position(|&corner| corner * across == nearest)?;
        let own = Corner { cell, fold, index, material: self.material(), around: self.surroundings(), block };

        let (mut plan, point) = (Plan::from_iter([own.moved(world, way)?]), fold.corners()[index]);
        let outwards = (nearest / 2 - 1) * across;
        for step in Region::new(IVec3::ZERO, outwards)
            .cells()
            .map(CellPos::to_ivec3)
            .filter(|&step| is_shared && step != IVec3::ZERO)
        {
            if let Some(shared) = Corner::at(world, cell + step, fold.direction(), point - step * QUARTERS) {
                plan.extend([shared.moved(world, way)?]);
            }
        }
        Some(plan)
    }
}

impl Corner {
    /// The corner of a column's surface that lies at a point, given in quarters from one of that column's cells.
    fn at(world: &World, cell: CellPos, direction: Face, point: IVec3) -> Option<Self> {
        let solid_in = |step: IVec3| {
            let block = world.block(cell + step)?;
            let solid = block.solid_where(Material::is_solid);
            // A cell that the point does not touch has no say.
            let touches =
                (point - step * QUARTERS).to_array().iter().all(|along| (0..=QUARTERS).contains(along));
            (touches && solid != Solid::AIR).then_some((step, block, solid))
        };
        let (step, block, solid) =
            [1, 0, -1].into_iter().find_map(|layer| solid_in(direction.normal() * layer))?;
        let (fold, material) = (solid.fold(direction)?, block.solid_material()?);
        let index = fold.corners().iter().position(|&corner| corner == point - step * QUARTERS)?;
        let around = if block.material() == material { block.fill() } else { block.material() };
        Some(Self { cell: cell + step, fold, index, material, around, block })
    }

    /// The corner of a cube goes on into the next cell, if that is free.
    fn moved(&self, world: &World, way: i8) -> Option<(CellPos, Block)> {
        let (direction, beyond) = (self.fold.direction(), self.cell + self.fold.direction().normal());
        let (cell, mut heights, around) = match self.fold.heights() {
            [4, 4, 4, 4] if way > 0 => (beyond, [0; 4], free(world, beyond)?),
            heights => (self.cell, heights, self.around),
        };
        // A flat surface bends through the corner, so that four blocks make a pyramid.
        let is_flat = heights[0] + heights[2] == heights[1] + heights[3];
        let crease = if is_flat { [Crease::Ac, Crease::Bd][self.index % 2] } else { self.fold.crease() };
        heights[self.index] = heights[self.index].checked_add_signed(way)?;
        let solid = Fold::new(direction, heights, crease).ok()?.solid();
        Some((cell, Block::from_solid(solid, self.material, around).with_grain(self.block.grain())))
    }
}
