//! The natural surface in and around a chunk, as one patch for each cell that has any.

use glam::{IVec3, Vec3A};
use tetravox_chunk::internal::set_bits;
use tetravox_chunk::{Materials, Neighbourhood, Opacity};
use tetravox_shape::Solid;

use super::Scale;
use super::occupancy::{Areas, FULL, Kind, MARGIN, Occupancy, SIDE, areas_of, block_at, row_index};

/// How many cells beyond the chunk have patches. One more is read, for what covers those.
pub(super) const REACH: i32 = MARGIN - 1;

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
    occupancy: Occupancy,
    rows: Vec<PatchRow>,
    list: Vec<Patch>,
}

/// The bits of a row from one x to another.
#[inline]
fn span(from: i32, to: i32) -> u64 {
    (2 << (to + MARGIN)) - (1 << (from + MARGIN))
}

impl Patches {
    pub(super) fn survey(&mut self, chunks: &Neighbourhood, materials: &Materials, kind: Kind, scale: Scale) {
        self.occupancy.read(chunks, kind);
        self.list.clear();
        self.rows.clear();
        self.rows.resize(SIDE * SIDE, PatchRow::default());
        for (y, z) in (-REACH..32 + REACH).flat_map(|y| (-REACH..32 + REACH).map(move |z| (y, z))) {
            let mut row = PatchRow { first: self.list.len(), ..PatchRow::default() };
            for bit in set_bits(self.occupancy.exposed(y, z) & span(-REACH, 31 + REACH)) {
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

    fn measure(
        &self,
        chunks: &Neighbourhood,
        materials: &Materials,
        cell: IVec3,
        kind: Kind,
        scale: Scale,
    ) -> Option<Patch> {
        let around = Some(self.occupancy.around(cell)).filter(|&around| around != [FULL; 6])?;
        let (solid, material) = kind.part_of(block_at(chunks, cell))?;
        let (_, definition) = materials.at(material.index()).filter(|(_, definition)| definition.natural)?;
        let (own, is_leafy) = (areas_of(solid), definition.opacity != Opacity::Opaque);
        let hidden: Areas = std::array::from_fn(|face| own[face].min(around[face]));
        let has_squares = solid == Solid::CUBE && !is_leafy && scale == Scale::Blocks;
        let squares = hidden.map(|area| if has_squares && area == 0 { FULL } else { 0 });
        // A cube that shows an edge has been built or dug, and is no part of a smooth surface.
        if squares.iter().filter(|&&area| area > 0).count() > 1 {
            return None;
        }
        Some(Patch {
            // The normals of a closed solid add up to nothing, so what shows is the opposite of what is hidden.
            shaped: -outwards(hidden) - outwards(squares),
            square: outwards(squares),
            material: if is_leafy { 0 } else { material.index() as u16 },
            seams: (0..6).map(|face| u8::from(own[face] - hidden[face] < FULL / 2) << face).sum(),
        })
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

/// The sum of the faces' normals, weighted by areas.
#[inline]
fn outwards(areas: Areas) -> Vec3A {
    let [west, east, down, up, north, south] = areas.map(f32::from);
    Vec3A::new(east - west, up - down, south - north) / f32::from(FULL)
}
