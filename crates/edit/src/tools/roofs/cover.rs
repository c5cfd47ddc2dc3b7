//! A roof over any outline.

use glam::{IVec2, IVec3, Vec3Swizzles};
use rustc_hash::FxHashSet;
use tetravox_chunk::internal::codec::{Malformed, Reader, Wire, Writer};
use tetravox_chunk::internal::{RidgeHeights, ridge_piece, ridge_state};
use tetravox_chunk::{Block, CellPos, Material, Region};
use tetravox_shape::internal::SolidExt;
use tetravox_shape::{Axis, Extent, Face, Solid};
use tetravox_world::World;

use super::outline::Outline;
use super::pitch::{Pitch, RoofStyle};
use crate::error::ActionError;
use crate::plan::Plan;
use crate::tools::blocks::Blocks;
use crate::tools::combine::added;
use crate::tools::extents::extruded;
use crate::tools::land::{CORNERS, Soil};

const WIDEST: i64 = 512;
const LONGEST_OVERHANG: u8 = 8;

/// A hollow roof over what stands in the top layer of a region, leaves and plants aside, with hips, valleys and joined ridges.
///
/// Its eaves lie on that layer. The outer walls are carried up to meet it, in their own materials.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Cover {
    walls: Region,
    pitch: Pitch,
    style: RoofStyle,
    overhang: u8,
    keeps_courtyards: bool,
}

impl Cover {
    /// A roof that ends at the walls, and closes all that they enclose. The region may be 512 cells wide.
    pub fn new(walls: Region, pitch: Pitch, style: RoofStyle) -> Self {
        Self { walls, pitch, style, overhang: 0, keeps_courtyards: false }
    }

    /// Extends the roof past the walls by up to 8 cells.
    pub fn with_overhang(self, cells: u8) -> Self {
        Self { overhang: cells, ..self }
    }

    /// Leaves open each enclosed space that has no outer wall.
    pub fn with_courtyards(self) -> Self {
        Self { keeps_courtyards: true, ..self }
    }

    /// Builds it in a material.
    ///
    /// # Errors
    /// When nothing stands in that layer, a limit is passed, or the world is partly unavailable.
    pub fn plan(&self, world: &World, material: Material) -> Result<Plan, ActionError> {
        let (top, blocks) = (self.walls.max(), Blocks::new(world));
        let layer = Region::new(CellPos { y: top.y, ..self.walls.min() }, top);
        World::check_region(layer)?;
        if layer.size().max_element() > WIDEST || self.overhang > LONGEST_OVERHANG {
            return Err(ActionError::OutOfRange(
                "a roof may be 512 blocks wide, with an overhang of up to 8",
            ));
        }
        if !material.is_solid() {
            return Err(ActionError::OutOfRange("a roof must be of a solid material"));
        }
        let stands = |&cell: &CellPos| {
            Some(blocks.get(cell)).is_some_and(|block| {
                block.solid_material().is_some() && !Soil::is_leaves(block)
                    || block.prop().is_some() && !blocks.is_plant(block)
            })
        };
        // Counted from a corner, so that half blocks cannot overflow.
        let walls = FxHashSet::from_iter(layer.cells().filter(stands).map(|cell| (cell - top).xz()));
        blocks.check()?;
        if walls.is_empty() {
            return Err(ActionError::NothingToCover);
        }
        let building = Outline::enclosing(&walls, self.keeps_courtyards);
        let (roofed, mut plan) = (building.grown(self.overhang.into()), Plan::new());
        let distances = roofed.distances(self.style);
        for (done, &place) in roofed.0.iter().enumerate() {
            blocks.report(done, roofed.0.len())?;
            let distance =
                |x: i32, z: i32| distances.get(&(2 * place + IVec2::new(x, z))).copied().unwrap_or(0);
            let on_top = top + place.extend(0).xzy();
            let wall = (walls.contains(&place) && building.is_on_edge(place)).then(|| blocks.get(on_top));
            let column = RoofColumn::new(self.pitch, distance);
            column.build(&blocks, on_top + IVec3::Y, material, wall, &mut plan);
        }
        Ok(blocks.check().map(|()| plan)?)
    }
}

struct RoofColumn {
    pitch: Pitch,
    /// The distance of its lowest corner from the eaves, in cells.
    inset: i64,
    heights: RidgeHeights,
}

impl RoofColumn {
    fn new(pitch: Pitch, distance: impl Fn(i32, i32) -> i32) -> Self {
        let least = CORNERS.iter().map(|corner| distance(2 * corner.x, 2 * corner.y)).min().unwrap_or(0);
        let heights = [0, 1, 2].map(|z| [0, 1, 2].map(|x| (distance(x, z) - least).clamp(0, 2) as u8));
        Self { pitch, inset: (least / 2).into(), heights }
    }

    /// What is under the planes through its corners, in a layer over the eaves.
    fn solid(&self, layer: i64) -> Solid {
        let [low, high] = [0, 1].map(|step| self.pitch.height(self.inset + step) - 4 * layer);
        Solid::roof_cell(
            low,
            high,
            CORNERS.map(|corner| self.heights[2 * corner.y as usize][2 * corner.x as usize] > 0),
        )
    }

    fn build(
        &self,
        blocks: &Blocks<'_>,
        eaves: CellPos,
        material: Material,
        wall: Option<Block>,
        plan: &mut Plan,
    ) {
        let (low, thickness) = (self.pitch.height(self.inset), self.pitch.rise());
        let cell = |layer: i64| eaves + IVec3::Y * layer as i32;
        let ridge = ridge_piece(self.heights).zip(ridge_state(low % 4, self.pitch.ridge_rise()));
        let end = if ridge.is_some() { low / 4 } else { (self.pitch.height(self.inset + 1) + 3) / 4 };
        let wall = wall.map(|wall| {
            (wall.solid_material().unwrap_or(wall.material()), wall.solid_where(Material::is_solid))
        });
        for layer in if wall.is_some() { 0 } else { (low / 4 - thickness - 1).max(0) }..end {
            let (outer, old) = (self.solid(layer), blocks.get(cell(layer)));
            let shell = if outer == Solid::CUBE { self.solid(layer + thickness).inverted() } else { outer };
            let block = match wall.filter(|_| outer == Solid::CUBE) {
                Some((own, solid)) if shell == Solid::AIR && solid.section(Face::PosY).area() > 0 => {
                    added(old, extruded(solid.section(Face::PosY), Axis::Y, Extent::FULL).into(), own)
                }
                Some((own, _)) => Block::from_solid(shell, material, own),
                None if shell == Solid::AIR => continue,
                None => added(old, shell, material),
            };
            plan.set(cell(layer), block);
        }
        if let Some((placed, state)) = ridge {
            let block = Block::from_prop(placed.in_state(state), material, Material::AIR);
            plan.extend(blocks.materials().prop_cells(cell(end), block));
        }
    }
}

impl Wire for Cover {
    fn write(&self, writer: &mut Writer) {
        ((self.walls, (self.pitch, self.style)), (self.overhang, self.keeps_courtyards)).write(writer);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        let ((walls, (pitch, style)), (overhang, keeps_courtyards)) = Wire::read(reader)?;
        Ok(Self { walls, pitch, style, overhang, keeps_courtyards })
    }
}
