//! The faces of shaped cells, culled by looking up whether a neighbour's section covers their own.

use glam::IVec3;
use tetravox_chunk::internal::{BlockLiquidExt, ChunkExt, set_bits};
use tetravox_chunk::{LocalPos, Material, Neighbourhood};
use tetravox_shape::{Face, Section, Solid};

use crate::ChunkMesh;
use crate::cells::{PaddedCells, cell_index, offset};
use crate::culling::{hidden_section, is_hidden_by};
use crate::details::is_turned;
use crate::face::is_light_constant;
use crate::internal::{CornerLight, Group, PackedFace};
use crate::polygons::{PolygonRef, Polygons};
use crate::rows::cell;
use crate::runs::{Run, Runs};
use crate::shading::Shading;

/// The result of face culling for the opaque shapes in a row, with a bit for each cell.
#[derive(Default)]
struct RowVisibility {
    /// For each face, the cells whose section there is not covered.
    visible: [u32; 6],
    /// The cells with a neighbour of the same shape, which may continue a run.
    repeats: u32,
}

/// Lights the polygons of shaped cells, and adds them to the mesh or to runs for merging.
pub(crate) struct ShapedMesher<'a, S> {
    pub chunks: &'a Neighbourhood,
    pub cells: &'a mut PaddedCells,
    pub polygons: &'static Polygons,
    /// Whether the chunk may have props, turned grain or liquids' surfaces, which [`details`](crate::details) draws.
    pub has_details: bool,
    pub shading: S,
    pub runs: &'a mut Runs,
    pub mesh: &'a mut ChunkMesh,
}

impl<S: Shading> ShapedMesher<'_, S> {
    /// Adds the shaped cells of a row along x.
    #[inline(always)]
    pub(crate) fn row(&mut self, y: usize, z: usize, shaped: u32) {
        // Nothing in this loop branches, so the cache misses of its table look-ups overlap.
        let (mut visibility, mut materials) = (RowVisibility::default(), [Material::AIR; 32]);
        let (chunk, mut filled) = (self.chunks.center(), 0);
        for x in set_bits(shaped) {
            let (material, fill) = chunk.material_and_fill(LocalPos::wrapping(cell(x, y, z)));
            materials[x as usize % 32] = material;
            filled |= u32::from(!fill.is_air()) << x;
            self.cull_faces(cell_index(cell(x, y, z)), x, &mut visibility);
        }
        let mut unmerged = 0;
        for cell in set_bits(shaped).map(|x| cell(x, y, z)) {
            let material = materials[cell.x as usize % 32];
            if !material.is_opaque()
                || filled >> cell.x & 1 == 1
                || self.has_details && (material.has_grain() || material.is_liquid())
            {
                self.add_parts(cell);
            } else if S::VARIES || visibility.repeats >> cell.x & 1 == 1 {
                self.add_opaque(cell, material, &visibility);
            } else {
                unmerged |= 1 << cell.x;
            }
        }
        if unmerged != 0 {
            self.add_unmerged(y, z, unmerged, &materials, &visibility);
        }
    }

    #[inline(always)]
    fn cull_faces(&self, index: usize, x: i32, visibility: &mut RowVisibility) {
        let shape = self.cells.get(index);
        let (sections, mut repeats) = (&self.polygons.shape_info(shape).sections, false);
        for_each_face!(|face| {
            let neighbour = self.cells.get(index.wrapping_add_signed(offset(face.normal())));
            let hidden = self.polygons.shape_info(neighbour).sections[face.opposite().index()];
            let is_visible = !self.polygons.coverage.covers(hidden, sections[face.index()]);
            visibility.visible[face.index()] |= u32::from(is_visible) << x;
            repeats |= neighbour == shape;
        });
        visibility.repeats |= u32::from(repeats) << x;
    }

    /// The commonest kind of cell, for which only its neighbours' opaque shapes matter.
    #[inline(always)]
    fn add_opaque(&mut self, cell: IVec3, material: Material, visibility: &RowVisibility) {
        let shape_info = self.polygons.shape_info(self.cells.get(cell_index(cell)));
        for polygon_ref in shape_info.inner() {
            self.polygon(cell, None, material, polygon_ref);
        }
        let visible = visibility.visible.iter().rfold(0, |faces, cells| faces << 1 | cells >> cell.x & 1);
        for face in set_bits(visible).map(|face| Face::ALL[face as usize]) {
            let list = self.polygons.on_face(shape_info.sections[face.index()], face);
            for &number in &list.numbers[..list.count.into()] {
                self.polygon(cell, Some(face), material, PolygonRef { number, group: face.index() as u8 });
            }
        }
    }

    /// Fast path for opaque cells that need no merging or lighting: their faces go straight into the mesh.
    #[inline(always)]
    fn add_unmerged(
        &mut self,
        y: usize,
        z: usize,
        cells: u32,
        materials: &[Material; 32],
        visibility: &RowVisibility,
    ) {
        let shape_info = |x| self.polygons.shape_info(self.cells.get(cell_index(cell(x, y, z))));
        let packed = |x: i32, number| {
            let (at, material) = (LocalPos::wrapping(cell(x, y, z)), materials[x as usize % 32]);
            PackedFace::new(at, material, number, [CornerLight::OPEN_SKY; 4])
        };
        for x in set_bits(cells) {
            shape_info(x).inner().for_each(|polygon_ref| {
                self.mesh.group_mut(polygon_ref.group.into()).push(packed(x, polygon_ref.number))
            });
        }
        for_each_face!(|face| {
            let faces = self.mesh.group_mut(face.index());
            for x in set_bits(cells & visibility.visible[face.index()]) {
                let list = self.polygons.on_face(shape_info(x).sections[face.index()], face);
                let length = faces.len() + usize::from(list.count);
                faces.extend(list.numbers.iter().map(|&number| packed(x, number)));
                faces.truncate(length);
            }
        });
    }

    /// The general case: a cell with a fill, a grain, or a material that is not opaque.
    #[inline(never)]
    fn add_parts(&mut self, cell: IVec3) {
        let block = self.chunks.center().get(LocalPos::wrapping(cell));
        if block.prop().is_some() && block.fill().is_air() {
            return;
        }
        let parts = [(block.material(), block.fill(), false), (block.fill(), block.material(), true)];
        for (material, other, is_fill) in parts {
            if material.is_air()
                || is_turned(block, material)
                || material.is_liquid() && block.has_partial_level()
            {
                continue;
            }
            let shape_info =
                self.polygons.shape_info(if is_fill { block.solid().inverted() } else { block.solid() });
            if !is_hidden_by(material, other) {
                shape_info.inner().for_each(|polygon_ref| self.polygon(cell, None, material, polygon_ref));
            }
            for (face, section) in Face::ALL.into_iter().zip(shape_info.sections) {
                if section != Section::EMPTY {
                    self.section(cell, face, material, section, self.hidden(cell, face, material));
                }
            }
        }
    }

    /// The part of a cell's face on which its neighbour hides a material.
    #[inline]
    fn hidden(&self, cell: IVec3, face: Face, material: Material) -> Section {
        let opaque = self.cells.get(cell_index(cell + face.normal()));
        if material.is_opaque() || opaque == Solid::CUBE {
            self.polygons.shape_info(opaque).sections[face.opposite().index()]
        } else {
            hidden_section(material, face, self.chunks.block(cell + face.normal()))
        }
    }

    /// Adds the visible part of a section on a face of a cell.
    pub(crate) fn section(
        &mut self,
        cell: IVec3,
        face: Face,
        material: Material,
        section: Section,
        hidden: Section,
    ) {
        if self.polygons.coverage.covers(hidden, section) {
            return;
        }
        // The hidden part of an opaque face is inside solid, so it need not be cut away.
        let is_cut = !material.is_opaque() && !hidden.complement().covers(section);
        let list = self.polygons.on_face(section, face);
        for &number in &list.numbers[..list.count.into()] {
            if is_cut {
                let lights = self.shading.corners(self.cells, cell, Some(face), self.polygons.get(number));
                let packed = PackedFace::new(LocalPos::wrapping(cell), material, number, lights);
                self.mesh.group_mut(Group::index_of(material, face.index())).push(packed.cut_by(hidden));
            } else {
                self.polygon(cell, Some(face), material, PolygonRef { number, group: face.index() as u8 });
            }
        }
    }

    #[inline(always)]
    fn polygon(&mut self, cell: IVec3, on: Option<Face>, material: Material, polygon_ref: PolygonRef) {
        let polygon = self.polygons.get(polygon_ref.number);
        let lights = self.shading.corners(self.cells, cell, on, polygon);
        let face = PackedFace::new(LocalPos::wrapping(cell), material, polygon_ref.number, lights);
        let (group, is_constant) =
            (Group::index_of(material, polygon_ref.group.into()), is_light_constant(lights));
        match [0, 1].map(|which| polygon.stretch_axes()[which].filter(|_| is_constant[which])) {
            [None, None] => self.mesh.group_mut(group).push(face),
            axes => self.runs.add(Run { face, axes, group: group as u8 }),
        }
    }
}
