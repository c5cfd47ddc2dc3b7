//! Tools that work on a box of cells.

use glam::{I64Vec3, IVec3};
use tetravox_chunk::internal::{GridExt, Packer};
use tetravox_chunk::{Block, CellPos, Grid, Material, Region};
use tetravox_shape::{Face, Symmetry};
use tetravox_world::internal::WorldExt;
use tetravox_world::{Progress, World, WorldError};

use crate::patch::Patch;
use crate::plan::Plan;

/// A region that is small enough to work on.
///
/// The tools that look at the world read the chunks that are not loaded, and fail only when one is
/// unavailable or the result would be past the world's [limits](World::check_region).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Selection(Region);

/// What pasting does with the air in a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paste {
    /// Leaves the world as it is there.
    #[default]
    SkipAir,
    /// Clears the world there.
    WithAir,
}

impl Selection {
    pub(crate) const WALLS: [Face; 4] = [Face::NegX, Face::PosX, Face::NegZ, Face::PosZ];

    /// Selects a region.
    ///
    /// # Errors
    /// When it leaves the world or is too large.
    pub fn new(region: Region) -> Result<Self, WorldError> {
        World::check_region(region).map(|()| Self(region))
    }

    /// The selected cells.
    pub fn region(self) -> Region {
        self.0
    }

    /// One block in every cell. Air clears them.
    pub fn fill(self, block: impl Into<Block>) -> Plan {
        filling([self.0], block.into())
    }

    /// Four walls, a floor and a ceiling. The inside is left as it is.
    pub fn shell(self, block: impl Into<Block>) -> Plan {
        filling(self.sides(Face::ALL), block.into())
    }

    /// Four walls.
    pub fn walls(self, block: impl Into<Block>) -> Plan {
        filling(self.sides(Self::WALLS), block.into())
    }

    /// One material in place of another, as shape or as fill. Shapes are kept, so replacing air with water
    /// floods the cells around them.
    ///
    /// # Errors
    /// When a chunk is unavailable.
    pub fn replace(self, world: &World, old: Material, new: Material) -> Result<Plan, WorldError> {
        let swap = |material| if material == old { new } else { material };
        let replaced = |block: Block| {
            Some(match (swap(block.material()), swap(block.fill())) {
                (material, fill) if material.is_air() && block.prop().is_some() => Block::cube(fill),
                (material, fill) => block.with_materials(material, fill),
            })
            .filter(|&replaced| replaced != block)
        };
        Plan::map(world, self.0, |_, chunk| {
            let may_hold_old = chunk.as_uniform().is_none_or(|all| replaced(all).is_some());
            may_hold_old.then_some(|_, block| replaced(block))
        })
    }

    /// The selected blocks as a grid of the same size.
    ///
    /// # Errors
    /// When a chunk is unavailable.
    pub fn copy(self, world: &World) -> Result<Grid, WorldError> {
        world.read_grid(self.0)
    }

    /// A [copy](Self::copy), and the plan that clears the selection.
    ///
    /// # Errors
    /// When a chunk is unavailable.
    pub fn cut(self, world: &World) -> Result<(Grid, Plan), WorldError> {
        Ok((self.copy(world)?, self.fill(Block::AIR)))
    }

    /// The selected blocks a step away, and air where they were.
    ///
    /// # Errors
    /// When a chunk is unavailable, or the step leads out of the world.
    pub fn moved(self, world: &World, step: IVec3) -> Result<Plan, WorldError> {
        World::check_region(self.0.moved(step))?;
        self.carried(world, Symmetry::IDENTITY, self.0.min() + step, Paste::SkipAir)
    }

    /// The selected blocks turned or mirrored about their middle, every shape with them.
    ///
    /// # Errors
    /// When a chunk is unavailable, or the result leaves the world.
    pub fn transformed(self, world: &World, symmetry: Symmetry) -> Result<Plan, WorldError> {
        let size = self.0.size().as_ivec3();
        let new_size = symmetry.apply(size).abs();
        // Rounding towards zero makes two quarter turns come back to the same place.
        let corner = self.0.min() + (size - new_size) / 2;
        self.carried(world, symmetry, corner, Paste::SkipAir)
    }

    /// More copies of the selected blocks, side by side beyond one face.
    ///
    /// # Errors
    /// When a chunk is unavailable, or the copies together are too large or leave the world.
    pub fn stacked(self, world: &World, towards: Face, copies: u32) -> Result<Plan, WorldError> {
        let stride = towards.normal().as_i64vec3() * self.0.size();
        let step = |copy: u32| saturate(stride * i64::from(copy));
        let target = self.0.moved(step(copies.min(1))).union(self.0.moved(step(copies)));
        World::check_region(target)?;
        let (grid, mut plan, axis) = (self.copy(world)?, Plan::new(), towards.axis().index());
        let copy_at = |cell: CellPos| {
            let offset = i64::from(cell.to_array()[axis]) - i64::from(self.0.min().to_array()[axis]);
            offset.div_euclid(self.0.size()[axis]).unsigned_abs() as u32
        };
        plan.overlay_in_parallel(world, target.by_chunk().collect(), |(position, part)| {
            let [a, b] = [part.min(), part.max()].map(copy_at);
            Patch::pasted(position, &grid, (a.min(b).max(1)..=a.max(b)).map(|copy| self.0.min() + step(copy)))
        })?;
        Ok(plan)
    }

    /// Clears the selection, and puts its blocks, turned, with their lowest cell at a corner.
    pub(crate) fn carried(
        self,
        world: &World,
        symmetry: Symmetry,
        corner: CellPos,
        paste: Paste,
    ) -> Result<Plan, WorldError> {
        let size = symmetry.apply(self.0.size().as_ivec3()).abs();
        let target = Self::new(Region::new(corner, corner + (size - 1)))?;
        let cleared = [self.0].into_iter().chain((paste == Paste::WithAir).then_some(target.0));
        Plan::filling(cleared, Block::AIR, world.progress())?.with_grid(
            world,
            &self.copy(world)?.transformed(symmetry),
            corner,
        )
    }

    /// The outermost layer of cells at each face.
    pub(crate) fn sides<const N: usize>(self, faces: [Face; N]) -> [Region; N] {
        faces.map(|face| {
            let (mut low, mut high) = (self.0.min().to_ivec3(), self.0.max().to_ivec3());
            let axis = face.axis().index();
            let level = if face.is_positive() { high[axis] } else { low[axis] };
            (low[axis], high[axis]) = (level, level);
            Region::new(low, high)
        })
    }
}

fn filling(regions: impl IntoIterator<Item = Region>, block: Block) -> Plan {
    Plan::filling(regions, block, &Progress::new()).expect("nobody can cancel it")
}

impl Plan {
    /// A grid's blocks with its lowest cell at `corner`. To turn or mirror it, see [`Grid::transformed`].
    ///
    /// # Errors
    /// When it would leave the world or is too large.
    pub fn paste(grid: &Grid, corner: impl Into<CellPos>, paste: Paste) -> Result<Self, WorldError> {
        let corner = corner.into();
        let target = Selection::new(grid.region().moved(corner.to_ivec3()))?;
        let mut plan = if paste == Paste::WithAir { target.fill(Block::AIR) } else { Self::new() };
        let targets = grid.target_chunks(corner).into_iter();
        plan.overlay(
            targets.filter_map(|position| Patch::pasted(position, grid, [corner])),
            &Packer::default(),
        );
        Ok(plan)
    }
}

/// Narrows to `i32` by clamping, so that a position outside the world cannot wrap around into it.
pub(crate) fn saturate(vector: I64Vec3) -> IVec3 {
    vector.clamp(IVec3::MIN.as_i64vec3(), IVec3::MAX.as_i64vec3()).as_ivec3()
}
