//! The natural surface in and around a chunk, as one patch for each cell that has any.

use std::sync::LazyLock;

use glam::{IVec3, Vec3A};
use tetravox_chunk::internal::{ChunkExt, Row, set_bits};
use tetravox_chunk::{Block, LocalPos, Material, Materials, Neighbourhood, Opacity};
use tetravox_shape::internal::SectionExt;
use tetravox_shape::{Face, Section, Solid};

use super::Scale;
use crate::polygons::POLYGONS;

/// How many cells beyond the chunk have patches.
pub(super) const REACH: i32 = 3;
/// Rows are read one cell further still, for what covers those.
const MARGIN: i32 = REACH + 1;
const SIDE: usize = 32 + 2 * MARGIN as usize;

/// The area of each section, in faces.
static AREAS: LazyLock<Vec<f32>> =
    LazyLock::new(|| Section::all().map(|section| section.area() as f32 / 32.0).collect());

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

    fn cubes(self, row: Row) -> u32 {
        row.opaque_cubes() | if self == Self::Foliage { row.clear_cubes() } else { 0 }
    }
}

/// What shows of one cell. Each vector is the sum of its polygons' normals, weighted by their areas.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    /// All but the whole faces of cubes.
    pub shaped: Vec3A,
    pub square: Vec3A,
    /// The index of its material, or 0 if that blends with none.
    pub material: u16,
    /// A bit for each face of the cell of which less than half shows: a seam between two shapes.
    pub seams: u8,
}

/// A bit for each cell of a row along x, and the place of the first one's patch.
#[derive(Clone, Copy, Default)]
struct PatchRow {
    cells: u64,
    shaped: u64,
    first: usize,
}

#[derive(Default)]
pub(super) struct Patches {
    /// The full cubes and the shaped cells of each row.
    occupancy: Vec<[u64; 2]>,
    rows: Vec<PatchRow>,
    list: Vec<Patch>,
}

#[inline]
fn row_index(y: i32, z: i32) -> usize {
    (z + MARGIN) as usize + SIDE * (y + MARGIN) as usize
}

/// The bits of a row from one x to another.
#[inline]
fn span(from: i32, to: i32) -> u64 {
    (2 << (to + MARGIN)) - (1 << (from + MARGIN))
}

impl Patches {
    pub(super) fn survey(&mut self, chunks: &Neighbourhood, materials: &Materials, kind: Kind, scale: Scale) {
        self.read_occupancy(chunks, kind);
        self.list.clear();
        self.rows.clear();
        self.rows.resize(SIDE * SIDE, PatchRow::default());
        for (y, z) in (-REACH..32 + REACH).flat_map(|y| (-REACH..32 + REACH).map(move |z| (y, z))) {
            let cubes_at = |y, z| self.occupancy[row_index(y, z)][0];
            let [cubes, shaped] = self.occupancy[row_index(y, z)];
            let buried = cubes << 1
                & cubes >> 1
                & cubes_at(y - 1, z)
                & cubes_at(y + 1, z)
                & cubes_at(y, z - 1)
                & cubes_at(y, z + 1);
            let mut row = PatchRow { first: self.list.len(), ..PatchRow::default() };
            for bit in set_bits((cubes | shaped) & !buried & span(-REACH, 31 + REACH)) {
                let cell = IVec3::new(bit - MARGIN, y, z);
                if let Some(patch) = self.measure(chunks, materials, cell, kind, scale) {
                    row.cells |= 1 << bit;
                    row.shaped |= u64::from(patch.shaped != Vec3A::ZERO) << bit;
                    self.list.push(patch);
                }
            }
            self.rows[row_index(y, z)] = row;
        }
    }

    fn read_occupancy(&mut self, chunks: &Neighbourhood, kind: Kind) {
        self.occupancy.clear();
        for (y, z) in (-MARGIN..32 + MARGIN).flat_map(|y| (-MARGIN..32 + MARGIN).map(move |z| (y, z))) {
            let index = LocalPos::wrapping(IVec3::new(0, y, z)).index() / 32;
            let rows = [-1, 0, 1].map(|x| chunks.chunk(IVec3::new(x, y >> 5, z >> 5)).rows()[index]);
            let join = |[west, own, east]: [u32; 3]| {
                u64::from(west >> (32 - MARGIN)) | u64::from(own) << MARGIN | u64::from(east) << (32 + MARGIN)
            };
            self.occupancy.push([join(rows.map(|row| kind.cubes(row))), join(rows.map(Row::shaped))]);
        }
    }

    /// The area that a cell presses against one of its faces.
    #[inline]
    fn cover(&self, chunks: &Neighbourhood, cell: IVec3, face: Face, kind: Kind) -> f32 {
        match self.occupancy[row_index(cell.y, cell.z)].map(|cells| cells >> (cell.x + MARGIN) & 1) {
            [1, _] => 1.0,
            [_, 0] => 0.0,
            _ => area(block_at(chunks, cell).solid_where(|material| kind.is_covered_by(material)), face),
        }
    }

    fn measure(
        &self,
        chunks: &Neighbourhood,
        materials: &Materials,
        cell: IVec3,
        kind: Kind,
        scale: Scale,
    ) -> Option<Patch> {
        let (solid, material) = part_of(block_at(chunks, cell), kind)?;
        let (_, definition) = materials.at(material.index()).filter(|(_, definition)| definition.natural)?;
        let is_leafy = definition.opacity != Opacity::Opaque;
        let material = if is_leafy { 0 } else { material.index() as u16 };
        let (mut patch, mut squares) =
            (Patch { shaped: Vec3A::ZERO, square: Vec3A::ZERO, material, seams: 0 }, 0);
        for face in Face::ALL {
            let (own, normal) = (area(solid, face), face.normal().as_vec3a());
            let hidden = if own > 0.0 {
                own.min(self.cover(chunks, cell + face.normal(), face.opposite(), kind))
            } else {
                0.0
            };
            // The normals of a closed solid add up to nothing, so what shows is the opposite of what is hidden.
            patch.shaped -= normal * hidden;
            patch.seams |= u8::from(own - hidden < 0.5) << face.index();
            if solid == Solid::CUBE && hidden == 0.0 && !is_leafy && scale == Scale::Blocks {
                (patch.square, squares) = (patch.square + normal, squares + 1);
            }
        }
        patch.shaped -= patch.square;
        // A cube that shows an edge has been built or dug, and is no part of a smooth surface.
        let shows = solid != Solid::CUBE || patch.shaped + patch.square != Vec3A::ZERO;
        (shows && squares < 2).then_some(patch)
    }

    #[inline]
    pub(super) fn get(&self, cell: IVec3) -> Option<&Patch> {
        let (row, bit) = (self.rows.get(row_index(cell.y, cell.z))?, 1 << (cell.x + MARGIN));
        (row.cells & bit != 0).then(|| &self.list[row.first + (row.cells & (bit - 1)).count_ones() as usize])
    }

    /// Visits the patches in a box of cells.
    #[inline]
    pub(super) fn for_each(&self, [low, high]: [IVec3; 2], mut visit: impl FnMut(IVec3, &Patch)) {
        let (inside, before) = (span(low.x, high.x), (1 << (low.x + MARGIN)) - 1);
        for y in low.y..high.y + 1 {
            for (z, row) in (low.z..).zip(&self.rows[row_index(y, low.z)..row_index(y, high.z) + 1]) {
                if row.cells & inside != 0 {
                    let patches = &self.list[row.first + (row.cells & before).count_ones() as usize..];
                    for (bit, patch) in set_bits(row.cells & inside).zip(patches) {
                        visit(IVec3::new(bit - MARGIN, y, z), patch);
                    }
                }
            }
        }
    }

    /// Whether a box of cells holds anything but the whole faces of cubes.
    #[inline]
    pub(super) fn has_shapes(&self, [low, high]: [IVec3; 2]) -> bool {
        let (inside, layer) =
            (span(low.x, high.x), |y| &self.rows[row_index(y, low.z)..=row_index(y, high.z)]);
        (low.y..=high.y).any(|y| layer(y).iter().any(|row| row.shaped & inside != 0))
    }
}

#[inline(always)]
fn block_at(chunks: &Neighbourhood, cell: IVec3) -> Block {
    chunks.chunk(cell >> 5).get(LocalPos::wrapping(cell))
}

#[inline]
fn area(solid: Solid, face: Face) -> f32 {
    AREAS[POLYGONS.shape_info(solid).sections[face.index()].index()]
}

/// The part of a block that is of a kind, and its material.
#[inline]
fn part_of(block: Block, kind: Kind) -> Option<(Solid, Material)> {
    let is_of_kind = if kind == Kind::Ground { Material::is_opaque } else { Material::is_cutout };
    let solid = Some(block.solid_where(is_of_kind)).filter(|&solid| solid != Solid::AIR)?;
    let is_own = is_of_kind(block.material()) && block.prop().is_none();
    Some((solid, if is_own { block.material() } else { block.fill() }))
}
