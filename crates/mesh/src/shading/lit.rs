//! Computes the corners that a chunk's faces ask for, and the light of their vertices.

use glam::IVec3;
use tetravox_chunk::internal::{MaterialsPropExt, set_bits};
use tetravox_chunk::{Block, Materials};
use tetravox_light::Light;
use tetravox_light::internal::{ChunkLight, Surroundings};
use tetravox_shape::{Face, Section, Solid};

use super::corner::{Corner, occluded};
use super::prop_sections::PropSections;
use super::sunlit::SunlitCorners;
use super::{CellLight, QuadShading, Shading};
use crate::arrays::boxed_array;
use crate::cells::{CELLS, OCTANT_OFFSETS, PaddedCells, cell_index, eight};
use crate::internal::CornerLight;
use crate::polygons::{POLYGONS, Polygons, TablePolygon};
use crate::trilinear::{GridPoint, Stencil};

/// The computed corners, each stored at the index of the lowest of its eight cells.
pub(crate) struct CornerCache {
    corners: Box<[Corner; CELLS]>,
    known: Vec<u16>,
    sunlit: SunlitCorners,
}

impl Default for CornerCache {
    fn default() -> Self {
        Self { corners: boxed_array(Corner::default()), known: Vec::new(), sunlit: SunlitCorners::new() }
    }
}

pub(crate) struct Lit<'a> {
    surroundings: &'a Surroundings,
    materials: &'a Materials,
    polygons: &'static Polygons,
    /// Neither is computed until a face needs it: most chunks have none.
    light: Option<ChunkLight>,
    props: Option<PropSections>,
    corners: &'a mut [Corner; CELLS],
    known: &'a mut Vec<u16>,
    sunlit: &'a mut SunlitCorners,
}

/// The octant, around a cell's lowest corner, of the cell itself or of its neighbour across a face.
#[inline(always)]
fn view_octant(on: Option<Face>) -> usize {
    7 ^ on.map_or(0, |face| 1 << face.axis().index())
}

impl<'a> Lit<'a> {
    pub(crate) fn new(
        surroundings: &'a Surroundings,
        materials: &'a Materials,
        CornerCache { corners, known, sunlit }: &'a mut CornerCache,
    ) -> Self {
        known.drain(..).for_each(|slot| corners[usize::from(slot)] = Corner::default());
        sunlit.reset();
        Self {
            surroundings,
            materials,
            polygons: &POLYGONS,
            light: None,
            props: None,
            corners,
            known,
            sunlit,
        }
    }

    /// One of a cell's corners. `lowest` is the slot of its lowest corner, and `view_octant` the octant there of
    /// the cell that it is seen from: its own, or the neighbour across a face that the corner is on.
    #[inline(always)]
    fn corner(&mut self, cells: &PaddedCells, lowest: usize, view_octant: usize, number: usize) -> Corner {
        let (slot, viewer) = (lowest + OCTANT_OFFSETS[number % 8], view_octant ^ number);
        let known = self.corners[slot];
        if known.is_seen_from(viewer) { known } else { self.compute_corner(cells, slot, viewer % 8) }
    }

    #[inline(never)]
    fn compute_corner(&mut self, cells: &PaddedCells, slot: usize, viewer: usize) -> Corner {
        let light = self.light.get_or_insert_with(|| ChunkLight::compute(self.surroundings, self.materials));
        let (shapes, lights) = (cells.eight(slot), eight(light.cells(), slot));
        let own = lights[viewer % 8];
        let (mut opaque, mut open, mut unlike) = (0, 0, 0);
        for number in (0..8).rev() {
            opaque += self.polygons.shape_info(shapes[number]).volume;
            open = 2 * open + u8::from(shapes[number] != Solid::CUBE);
            unlike = 2 * unlike + u8::from(lights[number] != own);
        }
        let corner = if open & unlike == 0 {
            Corner::even(own, opaque, open | 1 << viewer)
        } else {
            self.uneven_corner(slot, viewer, (&shapes, &lights), opaque)
        };
        self.corners[slot] = corner;
        self.known.push(slot as u16);
        corner
    }

    #[inline(never)]
    fn uneven_corner(
        &mut self,
        slot: usize,
        viewer: usize,
        (shapes, lights): (&[Solid; 8], &[Light; 8]),
        opaque: u16,
    ) -> Corner {
        let props =
            self.props.get_or_insert_with(|| PropSections::of(self.surroundings.chunks(), self.materials));
        let (mut sections, mut split) = ([&[Section::EMPTY; 6]; 8], 0);
        for number in 0..8 {
            let shape_info = self.polygons.shape_info(shapes[number]);
            sections[number] = &shape_info.sections;
            split |= u8::from(shape_info.has_split_rest()) << number;
        }
        if !props.is_empty() {
            for (own, offset) in sections.iter_mut().zip(OCTANT_OFFSETS) {
                *own = props.get(slot + offset).unwrap_or(own);
            }
        }
        let start = 1 << viewer;
        let cells =
            if split & start == 0 { connected(self.polygons, sections, !split, start) } else { start };
        Corner::mean(lights, opaque, cells)
    }

    #[cold]
    fn sum_sunlit(&mut self, cells: &PaddedCells, y: usize) {
        let light = self.light.get_or_insert_with(|| ChunkLight::compute(self.surroundings, self.materials));
        self.sunlit.sum_around(y, cells, light);
    }

    /// The general case, for vertices in any light.
    #[inline(never)]
    fn vertices(
        &mut self,
        cells: &PaddedCells,
        lowest: usize,
        view_octant: usize,
        [a, b, c, d]: [GridPoint; 4],
    ) -> [CornerLight; 4] {
        [
            self.vertex(cells, lowest, view_octant, a),
            self.vertex(cells, lowest, view_octant, b),
            self.vertex(cells, lowest, view_octant, c),
            self.vertex(cells, lowest, view_octant, d),
        ]
    }

    #[inline(always)]
    fn vertex(
        &mut self,
        cells: &PaddedCells,
        lowest: usize,
        view_octant: usize,
        point: GridPoint,
    ) -> CornerLight {
        let stencil = point.stencil();
        if !stencil.is_on_edge {
            return self.inner_vertex(cells, lowest, view_octant, stencil);
        }
        let first = self.corner(cells, lowest, view_octant, stencil.ends[0].into());
        first.light_towards(self.corner(cells, lowest, view_octant, stencil.ends[1].into()), stencil.along)
    }

    /// A vertex that is on no edge of its cell.
    #[inline(never)]
    fn inner_vertex(
        &mut self,
        cells: &PaddedCells,
        lowest: usize,
        view_octant: usize,
        stencil: &Stencil,
    ) -> CornerLight {
        let (mut levels, mut opaque) = ([0; 4], 0);
        for number in set_bits(stencil.corners).map(|number| number as usize % 8) {
            let (corner, weight) =
                (self.corner(cells, lowest, view_octant, number), u32::from(stencil.weights[number]));
            (0..4).for_each(|channel| levels[channel] += weight * corner.level(channel));
            opaque += weight * corner.opaque();
        }
        occluded(levels, opaque)
    }
}

impl Shading for Lit<'_> {
    const VARIES: bool = true;

    #[inline]
    fn corners(
        &mut self,
        cells: &PaddedCells,
        cell: IVec3,
        on: Option<Face>,
        polygon: &TablePolygon,
    ) -> [CornerLight; 4] {
        let (lowest, y) = (cell_index(cell - 1), cell.y as usize);
        if !self.sunlit.has_summed_around(y) {
            self.sum_sunlit(cells, y);
        }
        let sunlit = self.sunlit.lights(lowest, polygon.points);
        sunlit.unwrap_or_else(|| self.vertices(cells, lowest, view_octant(on), polygon.points))
    }
}

impl QuadShading for (Lit<'_>, &mut PaddedCells) {
    fn cell_light(&mut self, cell: IVec3, seen_from: Option<Face>) -> CellLight {
        let (lit, cells) = self;
        cells.read_around(lit.surroundings.chunks(), cell.y as usize);
        let (lowest, view_octant) = (cell_index(cell - 1), view_octant(seen_from));
        // Each corner is replaced by the one in line with it on the face.
        let on_face = if seen_from.is_some_and(Face::is_positive) { 7 ^ view_octant } else { 0 };
        CellLight::new(std::array::from_fn(|number| {
            lit.corner(cells, lowest, view_octant, number & view_octant | on_face)
        }))
    }

    fn shut_faces(&self, block: Block) -> [bool; 6] {
        let materials = self.0.materials;
        if !materials.may_stop_light(block) {
            return [false; 6];
        }
        Face::ALL.map(|face| materials.light_section(block, face) == Section::FULL)
    }
}

/// Those of some cells at a corner that light can reach from one of them without leaving the eight.
#[inline(always)]
fn connected(polygons: &Polygons, sections: [&[Section; 6]; 8], usable: u8, start: u8) -> u8 {
    // Along each axis, the lower cells of the pairs that are open to one another.
    let mut pairs = [0; 3];
    for (axis, lower_cells) in [[0, 2, 4, 6], [0, 1, 4, 5], [0, 1, 2, 3]].iter().enumerate() {
        for &lower in lower_cells {
            let (own, next) = (sections[lower][2 * axis + 1], sections[lower | 1 << axis][2 * axis]);
            pairs[axis] |= u8::from(!polygons.coverage.covers(own, next.complement())) << lower;
        }
    }
    let step = |cells: u8, axis: usize| {
        cells | ((cells & pairs[axis]) << (1 << axis) | cells >> (1 << axis) & pairs[axis]) & usable
    };
    let sweep = |cells| step(step(step(cells, 0), 1), 2);
    let mut reached = sweep(sweep(start));
    while sweep(reached) != reached {
        reached = sweep(reached);
    }
    reached
}
