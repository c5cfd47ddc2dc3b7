//! The natural surface in and around a chunk, as one patch for each cell that has any.

use glam::{IVec3, Vec4};
use tetravox_chunk::internal::set_bits;
use tetravox_chunk::{Block, Materials, Neighbourhood, Opacity};
use tetravox_shape::Solid;

use super::Scale;
use super::grid::{self, CELLS, LAYER, REACH, SIDE, row_index, span};
use super::occupancy::{Areas, FULL, Kind, Occupancy};
use crate::arrays::boxed_array;
use crate::polygons::{POLYGONS, Polygons};

/// Sums of polygons' normals, weighted by their areas in 32nds. The first three are the x, y and z for all but the
/// whole faces of cubes, and the three from the middle on are for those.
pub(super) type AreaVectors = [i16; 8];

/// What shows of one cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Patch {
    pub vectors: AreaVectors,
    /// The sum of both vectors, with the material as w. It is all 0 if that blends with none.
    pub blending: Vec4,
    /// The [index](grid::index) of its cell.
    pub cell: u16,
    /// The index of its material, or 0 if that blends with none.
    pub material: u16,
    /// A bit for each face of the cell of which less than half shows: a seam between two shapes.
    pub seams: u8,
    /// A bit for the face, if any, that is a whole face of a cube.
    pub squares: u8,
}

pub(super) struct Patches {
    /// The first is empty, and stands for the cells that have none.
    list: Vec<Patch>,
    /// For each cell, its patch's place in the list, and its material.
    places: Box<[u16; CELLS]>,
    materials: Box<[u16; CELLS]>,
    /// For each row, a bit for each cell that shows anything but the whole faces of cubes.
    shaped: Box<[u64; LAYER]>,
    /// The cells that may have a patch, with the areas that their neighbours press against them.
    exposed: Vec<(u16, Areas)>,
}

impl Patches {
    pub(super) fn new() -> Self {
        let (places, materials, shaped) = (boxed_array(0), boxed_array(0), boxed_array(0));
        Self { list: vec![Patch::default()], places, materials, shaped, exposed: Vec::new() }
    }

    pub(super) fn build(
        &mut self,
        occupancy: &Occupancy,
        (chunks, materials): (&Neighbourhood, &Materials),
        kind: Kind,
        scale: Scale,
    ) {
        for cell in self.list.drain(1..).map(|patch| usize::from(patch.cell)) {
            (self.places[cell], self.materials[cell]) = (0, 0);
        }
        self.shaped.fill(0);
        self.find_exposed(occupancy, kind);
        let builder = PatchBuilder { occupancy, materials, polygons: &POLYGONS, kind, scale };
        for &(cell, around) in &self.exposed {
            let index = usize::from(cell);
            let block = occupancy.shaped_block(index).unwrap_or_else(|| chunks.block(grid::cell_at(index)));
            if let Some(patch) = builder.measure(index, block, around) {
                self.shaped[index / SIDE] |= u64::from(patch.vectors[..3] != [0; 3]) << (index % SIDE);
                (self.places[index], self.materials[index]) = (self.list.len() as u16, patch.material);
                self.list.push(patch);
            }
        }
    }

    fn find_exposed(&mut self, occupancy: &Occupancy, kind: Kind) {
        self.exposed.clear();
        for y in -REACH..32 + REACH {
            for row in row_index(y, -REACH)..row_index(y, 32 + REACH) {
                for bit in set_bits(occupancy.exposed(row, kind) & span(-REACH, 31 + REACH)) {
                    let index = SIDE * row + bit as usize;
                    let around = occupancy.around(index, kind);
                    let is_buried = around.iter().fold(FULL, |all, area| all & area) == FULL;
                    // Taking a buried cell off again is quicker than a branch that cannot be predicted.
                    self.exposed.push((index as u16, around));
                    self.exposed.truncate(self.exposed.len() - usize::from(is_buried));
                }
            }
        }
    }

    pub(super) fn all(&self) -> &[Patch] {
        &self.list[1..]
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Option<&Patch> {
        (self.places[index] != 0).then(|| self.get_or_empty(index))
    }

    #[inline(always)]
    pub(super) fn get_or_empty(&self, index: usize) -> &Patch {
        &self.list[usize::from(self.places[index])]
    }

    /// Whether there is anything but the whole faces of cubes within [`REACH`] of a box of cells.
    #[inline]
    pub(super) fn has_shapes_near(&self, [low, high]: [IVec3; 2]) -> bool {
        let inside = span(low.x - REACH, high.x + REACH);
        let layer = |y| &self.shaped[row_index(y, low.z - REACH)..=row_index(y, high.z + REACH)];
        self.shaped[row_index(low.y, low.z)] & inside != 0
            || (low.y - REACH..=high.y + REACH).any(|y| layer(y).iter().any(|row| row & inside != 0))
    }

    /// Whether a box of cells or a cell next to it holds a material that blends with one.
    #[inline]
    pub(super) fn is_mixed_near(&self, [low, high]: [IVec3; 2], own: u16) -> bool {
        let (first, [width, height, depth]) =
            (grid::index(low - 1), (high - low + 3).to_array().map(|cells| cells as usize));
        (0..width).step_by(4).any(|x| {
            // Most boxes are level lines, and a constant size unrolls the loops.
            let others = match (height, depth) {
                (3, 3) => self.lines_with_others(first + x, 3, 3, own),
                _ => self.lines_with_others(first + x, height, depth, own),
            };
            (0..4).fold(false, |found, line| found | (x + line < width) & others[line])
        })
    }

    /// For each x of a box that is 4 cells wide, whether it has a material that blends with one. The four are tested
    /// in one word (SWAR).
    #[inline(always)]
    fn lines_with_others(&self, first: usize, height: usize, depth: usize, own: u16) -> [bool; 4] {
        let word = |lanes: [u16; 4]| bytemuck::cast::<_, u64>(lanes);
        // The highest bit of a lane says that it is not 0. No material's index has that bit.
        let nonzero = |lanes: u64| lanes + word([0x7fff; 4]);
        let cells = &self.materials[first..][..LAYER * (height - 1) + SIDE * (depth - 1) + 4];
        let mut others = 0;
        for y in 0..height {
            for z in 0..depth {
                let row = cells[LAYER * y + SIDE * z..].first_chunk().map_or(0, |&row| word(row));
                others |= nonzero(row) & nonzero(row ^ word([own; 4]));
            }
        }
        bytemuck::cast::<_, [i16; 4]>(others).map(i16::is_negative)
    }
}

/// Measures the patches of one kind.
struct PatchBuilder<'a> {
    occupancy: &'a Occupancy,
    materials: &'a Materials,
    polygons: &'static Polygons,
    kind: Kind,
    scale: Scale,
}

impl PatchBuilder<'_> {
    #[inline(always)]
    fn measure(&self, index: usize, block: Block, around: Areas) -> Option<Patch> {
        let (solid, material) = self.kind.part_of(block)?;
        let (_, definition) =
            self.materials.at(material.index()).filter(|(_, definition)| definition.natural)?;
        let own = if self.kind == Kind::Ground {
            self.occupancy.ground_areas(index)
        } else {
            self.polygons.areas(solid)
        };
        let is_leafy = definition.opacity != Opacity::Opaque;
        let hidden: Areas = std::array::from_fn(|face| own[face].min(around[face]));
        let has_squares = solid == Solid::CUBE && !is_leafy && self.scale == Scale::Blocks;
        let squares = if has_squares { faces_where(|face| hidden[face] == 0) } else { 0 };
        // A cube that shows an edge has been built or dug, and is no part of a smooth surface.
        if squares & squares.wrapping_sub(1) != 0 {
            return None;
        }
        // The normals of a closed solid add up to nothing, so what shows is the opposite of what is hidden.
        let [x, y, z] = outwards(|face| hidden[face ^ 1]);
        let [square_x, square_y, square_z] =
            if squares == 0 { [0; 3] } else { outwards(|face| FULL * (squares >> face & 1)) };
        let material = if is_leafy { 0 } else { material.index() as u16 };
        Some(Patch {
            vectors: [x - square_x, y - square_y, z - square_z, 0, square_x, square_y, square_z, 0],
            blending: if is_leafy {
                Vec4::ZERO
            } else {
                Vec4::new(x.into(), y.into(), z.into(), material.into())
            },
            cell: index as u16,
            material,
            seams: faces_where(|face| own[face] - hidden[face] < FULL / 2),
            squares,
        })
    }
}

#[inline(always)]
fn faces_where(is_wanted: impl Fn(usize) -> bool) -> u8 {
    (0..6).rfold(0, |faces, face| 2 * faces + u8::from(is_wanted(face)))
}

/// The sum of the faces' normals, weighted by areas.
#[inline(always)]
fn outwards(area: impl Fn(usize) -> u8) -> [i16; 3] {
    let along = |axis: usize| i16::from(area(2 * axis + 1)) - i16::from(area(2 * axis));
    [along(0), along(1), along(2)]
}
