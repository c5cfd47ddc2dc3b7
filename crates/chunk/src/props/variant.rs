//! What one cell of a prop shows, in the prop's own axes.

use std::sync::OnceLock;

use glam::{DVec3, IVec3, UVec3, Vec4};
use tetravox_shape::internal::SymmetryExt;
use tetravox_shape::{Axis, Face, Section, Solid, Symmetry};

use super::sheets::{PropFace, clipped};
use super::{coverage, lettering};
use crate::internal::{MaterialExt, Substitution};
use crate::{Block, Chunk, Grid, LocalPos, Material, PropDef, Region};

/// One cell of one state of a prop, with one choice of arms. The parts that take the cell's material are made
/// of [`Material::STAND_IN`].
pub struct Variant {
    /// How many of its blocks make up a side.
    pub resolution: i32,
    /// Its blocks, from the chunk's lowest cell.
    pub blocks: Chunk,
    /// Its sheets and its letters.
    pub sheets: Vec<PropFace>,
    /// The lowest and the highest corner of all that it shows, in blocks. `None` if that is nothing.
    pub bounds: Option<[DVec3; 2]>,
    /// The mesher's faces of its blocks and sheets, for a cell whose material is clear, and for one whose is opaque.
    pub faces: [OnceLock<Vec<BakedFace>>; 2],
    pieces: OnceLock<Vec<(Region, Solid)>>,
    sections: [OnceLock<Option<[Section; 6]>>; 2],
}

/// A face of a variant as the mesher keeps it, with all that does not depend on its cell worked out.
#[derive(Clone, Copy, Debug)]
pub struct BakedFace {
    /// The x, the y and the z of its four corners, in blocks from the middle of the cell.
    pub corners: [Vec4; 3],
    /// Of unit length.
    pub normal: DVec3,
    /// What it is made of.
    pub material: Material,
    /// Whether it has no thickness.
    pub is_sheet: bool,
    /// The words of its packed quad, in the variant's own space and without light.
    pub packed: [u32; 12],
}

/// The turn that takes the arm from +x to the side with this bit in a mask of arms.
pub(super) fn arm_turn(bit: u8) -> Symmetry {
    Symmetry::quarter_turns(Axis::Y, bit.into())
}

impl Variant {
    pub(super) fn new(definition: &PropDef, state: usize, part: UVec3, arms: u8, is_mirrored: bool) -> Self {
        let (resolution, state) = (i32::from(definition.resolution), &definition.states[state]);
        let cube = Region::new([0; 3], [resolution - 1; 3]);
        let cut_out =
            |grid: &Grid| Grid::from_chunks(cube.moved(part.as_ivec3() * resolution), grid.chunks());
        let mut grid = Grid::new(cube.size().as_uvec3());
        for arm in definition.joins.iter().flat_map(|joins| &joins.arm) {
            let bits = (0..4).filter(|bit| arms >> bit & 1 == 1);
            bits.for_each(|bit| grid.paste([0; 3], &cut_out(arm).transformed(arm_turn(bit))));
        }
        grid.paste([0; 3], &cut_out(&state.grid));

        // All of a prop's textures turn together, so its blocks have no grain of their own.
        let turned = Vec::from_iter(grid.blocks().filter(|(_, block)| block.grain() != Axis::Y));
        turned.into_iter().for_each(|(cell, block)| _ = grid.set(cell, block.with_grain(Axis::Y)));

        let own = definition.takes_material.then_some((definition.material, Material::STAND_IN));
        let own = Substitution::from_iter(own);
        let text = definition.lettering.as_ref().zip(definition.text());
        let letters = text.map_or(Vec::new(), |(room, text)| lettering::sheets(room, text, is_mirrored));
        let sheets = state.sheets.iter().chain(&letters).flat_map(|sheet| clipped(sheet, resolution, part));
        let sheets =
            Vec::from_iter(sheets.map(|face| PropFace { material: own.material(face.material), ..face }));

        let cells = grid.blocks().flat_map(|(cell, _)| [cell.corner(), cell.corner() + 1.0]);
        let points = cells
            .map(|point| point / f64::from(resolution))
            .chain(sheets.iter().flat_map(|face| face.corners));
        let bounds = points.map(|point| [point; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let (faces, pieces, sections) = Default::default();
        Self {
            resolution,
            blocks: own.chunk(grid.chunk(Default::default())),
            sheets,
            bounds,
            faces,
            pieces,
            sections,
        }
    }

    /// Its blocks as they hide one another in a cell whose material is opaque, or is not.
    pub fn blocks_for(&self, is_opaque: bool) -> Chunk {
        let clear = (!is_opaque).then_some((Material::STAND_IN, Material::CLEAR_STAND_IN));
        Substitution::from_iter(clear).chunk(&self.blocks)
    }

    /// What is solid in it: boxes of cubes, and single cells of other solids.
    pub fn pieces(&self) -> &[(Region, Solid)] {
        self.pieces.get_or_init(|| {
            let solid = |block: Block| block.solid_where(Material::is_solid);
            let solids = self.blocks.occupied().map(|(cell, block)| (cell.to_ivec3(), solid(block)));
            let (cubes, others): (Vec<_>, Vec<_>) = solids.partition(|&(_, solid)| solid == Solid::CUBE);
            let boxes = Region::merged(cubes.into_iter().map(|(cell, _)| cell.into()));
            let others = others.into_iter().filter(|&(_, solid)| solid != Solid::AIR);
            let others = others.map(|(cell, solid)| (Region::new(cell, cell), solid));
            boxes.into_iter().map(|cells| (cells, Solid::CUBE)).chain(others).collect()
        })
    }

    /// The largest section that its opaque parts cover on each face, or `None` if they cover nothing.
    #[inline]
    pub(super) fn sections(&self, material: Material) -> Option<&[Section; 6]> {
        let sections = self.sections[usize::from(material.is_opaque())].get_or_init(|| {
            let blocks = self.blocks_for(material.is_opaque());
            let block_at = |cell: IVec3| blocks.get(LocalPos::wrapping(cell));
            let sections = Face::ALL.map(|face| coverage::largest_section(block_at, self.resolution, face));
            (sections != [Section::EMPTY; 6]).then_some(sections)
        });
        sections.as_ref()
    }
}
