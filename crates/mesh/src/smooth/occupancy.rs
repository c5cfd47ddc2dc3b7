//! What each cell in and around a chunk presses against its neighbours.

use std::sync::LazyLock;

use glam::IVec3;
use tetravox_chunk::internal::{ChunkExt, Row, set_bits};
use tetravox_chunk::{Block, LocalPos, Material, Neighbourhood};
use tetravox_shape::internal::SectionExt;
use tetravox_shape::{Section, Solid};

use crate::polygons::POLYGONS;

/// How many cells beyond the chunk are read.
pub(super) const MARGIN: i32 = 4;
pub(super) const SIDE: usize = 32 + 2 * MARGIN as usize;

/// The area that a solid has on each face of its cell, in 32nds.
pub(super) type Areas = [u8; 6];
pub(super) const FULL: u8 = 32;

static SECTION_AREAS: LazyLock<Vec<u8>> =
    LazyLock::new(|| Section::all().map(|section| section.area() as u8).collect());

#[inline]
pub(super) fn areas_of(solid: Solid) -> Areas {
    let (sections, areas) = (&POLYGONS.shape_info(solid).sections, &*SECTION_AREAS);
    std::array::from_fn(|face| areas[sections[face].index()])
}

/// Ground and foliage are smoothed apart, so that a bush does not bend the light on the grass under it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Ground,
    Foliage,
}

impl Kind {
    fn is_covered_by(self, material: Material) -> bool {
        material.is_opaque() || self == Self::Foliage && material.is_cutout()
    }

    /// The part of a block that is of this kind, and its material.
    #[inline]
    pub(super) fn part_of(self, block: Block) -> Option<(Solid, Material)> {
        let is_of_kind = |material: Material| {
            if self == Self::Ground { material.is_opaque() } else { material.is_cutout() }
        };
        let solid = Some(block.solid_where(is_of_kind)).filter(|&solid| solid != Solid::AIR)?;
        let is_own = is_of_kind(block.material()) && block.prop().is_none();
        Some((solid, if is_own { block.material() } else { block.fill() }))
    }

    fn cubes(self, row: Row) -> u32 {
        row.opaque_cubes() | if self == Self::Foliage { row.clear_cubes() } else { 0 }
    }
}

/// A bit for each cell of a row along x, from the margin on.
#[derive(Clone, Copy)]
struct Masks {
    cubes: u64,
    shaped: u64,
    /// The shaped cells that have a part of the kind.
    own: u64,
}

#[derive(Default)]
pub(super) struct Occupancy {
    rows: Vec<Masks>,
    /// Only those of the shaped cells are current.
    areas: Vec<[Areas; SIDE]>,
}

#[inline]
pub(super) fn row_index(y: i32, z: i32) -> usize {
    (z + MARGIN) as usize + SIDE * (y + MARGIN) as usize
}

#[inline(always)]
pub(super) fn block_at(chunks: &Neighbourhood, cell: IVec3) -> Block {
    chunks.chunk(cell >> 5).get(LocalPos::wrapping(cell))
}

impl Occupancy {
    pub(super) fn read(&mut self, chunks: &Neighbourhood, kind: Kind) {
        self.rows.clear();
        self.areas.resize(SIDE * SIDE, [[0; 6]; SIDE]);
        for (y, z) in (-MARGIN..32 + MARGIN).flat_map(|y| (-MARGIN..32 + MARGIN).map(move |z| (y, z))) {
            let index = LocalPos::wrapping(IVec3::new(0, y, z)).index() / 32;
            let rows = [-1, 0, 1].map(|x| chunks.chunk(IVec3::new(x, y >> 5, z >> 5)).rows()[index]);
            let join = |[west, own, east]: [u32; 3]| {
                let all = u64::from(west >> (32 - MARGIN))
                    | u64::from(own) << MARGIN
                    | u64::from(east) << (32 + MARGIN);
                all & ((1 << SIDE) - 1)
            };
            let mut masks = Masks {
                cubes: join(rows.map(|row| kind.cubes(row))),
                shaped: join(rows.map(Row::shaped)),
                own: 0,
            };
            for bit in set_bits(masks.shaped) {
                let block = block_at(chunks, IVec3::new(bit - MARGIN, y, z));
                self.areas[row_index(y, z)][bit as usize] =
                    areas_of(block.solid_where(|material| kind.is_covered_by(material)));
                masks.own |= u64::from(kind.part_of(block).is_some()) << bit;
            }
            self.rows.push(masks);
        }
    }

    /// The cells of a row that may show something of the kind. The row must not be at the edge of the margin.
    #[inline]
    pub(super) fn exposed(&self, y: i32, z: i32) -> u64 {
        let (Masks { cubes, own, .. }, beside) =
            (self.rows[row_index(y, z)], |y, z| self.rows[row_index(y, z)].cubes);
        let buried = cubes << 1
            & cubes >> 1
            & beside(y - 1, z)
            & beside(y + 1, z)
            & beside(y, z - 1)
            & beside(y, z + 1);
        (cubes | own) & !buried
    }

    /// The area that a cell's neighbours press against each of its faces.
    #[inline]
    pub(super) fn around(&self, cell: IVec3) -> Areas {
        let (row, bit) = (row_index(cell.y, cell.z), (cell.x + MARGIN) as usize);
        let neighbours = [
            (row, bit - 1),
            (row, bit + 1),
            (row - SIDE, bit),
            (row + SIDE, bit),
            (row - 1, bit),
            (row + 1, bit),
        ];
        std::array::from_fn(|face| match neighbours[face] {
            (row, bit) if self.rows[row].shaped >> bit & 1 == 1 => self.areas[row][bit][face ^ 1],
            (row, bit) => FULL * (self.rows[row].cubes >> bit & 1) as u8,
        })
    }
}
