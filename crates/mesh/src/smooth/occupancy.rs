//! What each cell in and around a chunk presses against its neighbours.

use glam::IVec3;
use tetravox_chunk::internal::{ChunkExt, Row, set_bits};
use tetravox_chunk::{Block, Chunk, LocalPos, Material, Neighbourhood};
use tetravox_shape::Solid;

use super::grid::{CELLS, LAYER, MARGIN, SIDE, row_index, span};
use crate::arrays::{boxed_array, expanded_bytes};
use crate::polygons::POLYGONS;

/// The area that a solid has on each face of its cell, in 32nds.
pub(super) type Areas = [u8; 6];
pub(super) const FULL: u8 = 32;

/// Ground and foliage are smoothed apart, so that a bush does not bend the light on the grass under it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Ground,
    Foliage,
}

impl Kind {
    /// The part of a block that is of this kind, and its material.
    #[inline(always)]
    pub(super) fn part_of(self, block: Block) -> Option<(Solid, Material)> {
        let is_of_kind = |material: Material| {
            if self == Self::Ground { material.is_opaque() } else { material.is_cutout() }
        };
        let solid = Some(block.solid_where(is_of_kind)).filter(|&solid| solid != Solid::AIR)?;
        let is_own = is_of_kind(block.material()) && block.prop().is_none();
        Some((solid, if is_own { block.material() } else { block.fill() }))
    }
}

/// For each kind, a bit for each cell of a row along x, from the margin on.
#[derive(Clone, Copy, Default)]
struct Masks {
    /// The cubes that cover the kind.
    covers: [u64; 2],
    /// The cells that may have a part of the kind.
    own: [u64; 2],
}

#[derive(Clone, Copy)]
struct Content {
    block: Block,
    /// For each kind, the areas of what covers it.
    covers: [Areas; 2],
}

/// What all air, all opaque cubes and all clear cubes share. Their blocks are left in the chunks.
const UNSHAPED: [Content; 3] = [
    Content { block: Block::AIR, covers: [[0; 6]; 2] },
    Content { block: Block::AIR, covers: [[FULL; 6]; 2] },
    Content { block: Block::AIR, covers: [[0; 6], [FULL; 6]] },
];

pub(super) struct Occupancy {
    rows: Box<[Masks; LAYER]>,
    /// For each cell, its place in `contents`.
    places: Box<[u16; CELLS]>,
    /// It is empty until the chunks are read.
    contents: Vec<Content>,
}

impl Occupancy {
    pub(super) fn new() -> Self {
        Self { rows: boxed_array(Masks::default()), places: boxed_array(0), contents: Vec::new() }
    }

    pub(super) fn reset(&mut self) {
        self.contents.clear();
    }

    /// Only the first call after a reset does anything.
    pub(super) fn read(&mut self, chunks: &Neighbourhood) {
        if !self.contents.is_empty() {
            return;
        }
        self.contents.extend(UNSHAPED);
        for y in -MARGIN..32 + MARGIN {
            for along_z in [-MARGIN..0, 0..32, 32..32 + MARGIN] {
                let line = [-1, 0, 1].map(|x| chunks.chunk(IVec3::new(x, y >> 5, along_z.start >> 5)));
                let [west, middle, east] = line.map(ChunkExt::rows);
                for z in along_z {
                    let number = LocalPos::wrapping(IVec3::new(0, y, z)).index() / 32;
                    self.read_row(line, [west[number], middle[number], east[number]], y, z);
                }
            }
        }
        self.measure_covers();
    }

    /// Reads a row from the three chunks that it crosses, given their own rows there.
    #[inline(always)]
    fn read_row(&mut self, chunks: [&Chunk; 3], rows: [Row; 3], y: i32, z: i32) {
        let (opaque, clear) = (joined(rows, Row::opaque_cubes), joined(rows, Row::clear_cubes));
        let places = &mut self.places[SIDE * row_index(y, z)..][..SIDE];
        number_unshaped(places, opaque, clear);
        let mut own = [opaque, clear];
        for bit in set_bits(joined(rows, Row::shaped)) {
            let cell = IVec3::new(bit - MARGIN, y, z);
            let block = chunks[((cell.x >> 5) + 1) as usize].get(LocalPos::wrapping(cell));
            own[0] |= u64::from(block.material().is_opaque() | block.fill().is_opaque()) << bit;
            own[1] |= u64::from(block.material().is_cutout() | block.fill().is_cutout()) << bit;
            places[bit as usize] = self.contents.len() as u16;
            self.contents.push(Content { block, ..UNSHAPED[0] });
        }
        self.rows[row_index(y, z)] = Masks { covers: [opaque, opaque | clear], own };
    }

    /// It has a loop of its own so that the cache misses of its table look-ups overlap.
    fn measure_covers(&mut self) {
        let polygons = &*POLYGONS;
        for Content { block, covers } in &mut self.contents[UNSHAPED.len()..] {
            *covers = [polygons.areas(block.solid_where(Material::is_opaque)); 2];
            if block.material().is_cutout() || block.fill().is_cutout() {
                covers[1] = polygons.areas(block.solid_where(|part| part.is_opaque() || part.is_cutout()));
            }
        }
    }

    /// The cells of a row that may show something of a kind. The row must not be at the edge of the margin.
    #[inline(always)]
    pub(super) fn exposed(&self, row: usize, kind: Kind) -> u64 {
        let cubes = |row: usize| self.rows[row].covers[kind as usize];
        let buried = cubes(row) << 1
            & cubes(row) >> 1
            & cubes(row - SIDE)
            & cubes(row + SIDE)
            & cubes(row - 1)
            & cubes(row + 1);
        self.rows[row].own[kind as usize] & !buried
    }

    /// The area that a cell's neighbours press against each of its faces.
    #[inline(always)]
    pub(super) fn around(&self, index: usize, kind: Kind) -> Areas {
        let places = &self.places[index - LAYER..][..=2 * LAYER];
        let area =
            |at: usize, face: usize| self.contents[usize::from(places[at])].covers[kind as usize][face ^ 1];
        [
            area(LAYER - 1, 0),
            area(LAYER + 1, 1),
            area(0, 2),
            area(2 * LAYER, 3),
            area(LAYER - SIDE, 4),
            area(LAYER + SIDE, 5),
        ]
    }

    /// The areas of a cell's opaque parts.
    #[inline(always)]
    pub(super) fn ground_areas(&self, index: usize) -> Areas {
        self.contents[usize::from(self.places[index])].covers[Kind::Ground as usize]
    }

    /// The block in a cell, unless it is a cube or air.
    #[inline(always)]
    pub(super) fn shaped_block(&self, index: usize) -> Option<Block> {
        let place = usize::from(self.places[index]);
        (place >= UNSHAPED.len()).then(|| self.contents[place].block)
    }
}

/// The cells of one kind in a row of the grid, from the rows of the three chunks that it crosses.
#[inline(always)]
fn joined([west, middle, east]: [Row; 3], kind: fn(Row) -> u32) -> u64 {
    let [west, middle, east] = [u64::from(kind(west)), kind(middle).into(), kind(east).into()];
    (west >> (32 - MARGIN) | middle << MARGIN | east << (32 + MARGIN)) & span(-MARGIN, 31 + MARGIN)
}

/// Gives each cell of a row its place in [`UNSHAPED`].
#[inline(always)]
fn number_unshaped(places: &mut [u16], opaque: u64, clear: u64) {
    static BYTE_BITS: [[u16; 8]; 256] = expanded_bytes(1, 0);
    for (byte, places) in places.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let bits = |cells: u64| &BYTE_BITS[usize::from((cells >> (8 * byte)) as u8)];
        let (opaque, clear) = (bits(opaque), bits(clear));
        *places = std::array::from_fn(|x| opaque[x] + 2 * clear[x]);
    }
}
