//! The faces of shaped cells, culled by looking up whether a neighbour's section covers their own.

use glam::IVec3;
use tetravox_chunk::internal::{ChunkExt, set_bits};
use tetravox_chunk::{LocalPos, Material, Neighbourhood};
use tetravox_shape::{Face, Section, Shape};

use crate::ChunkMesh;
use crate::cells::{Cells, offset, place};
use crate::culling::{hidden_section, is_hidden_by};
use crate::face::is_even;
use crate::internal::{CornerLight, Group, PackedFace};
use crate::polygons::{Piece, Polygons};
use crate::rows::cell;
use crate::runs::{Run, Runs};
use crate::shading::Shading;

/// What their neighbours leave of the opaque shapes in a row, with a bit for each cell.
#[derive(Default)]
struct RowVisibility {
    /// For each face, the cells whose section there is not covered.
    visible: [u32; 6],
    /// The cells with a neighbour of the same shape, which may continue a run.
    repeats: u32,
}

/// Where polygons go, and what lights them on the way.
pub(crate) struct Shaped<'a, S> {
    pub chunks: &'a Neighbourhood,
    pub cells: &'a mut Cells,
    pub polygons: &'static Polygons,
    pub shading: S,
    pub runs: &'a mut Runs,
    pub mesh: &'a mut ChunkMesh,
}

impl<S: Shading> Shaped<'_, S> {
    /// Adds the shaped cells of a row along x.
    #[inline(always)]
    pub(crate) fn row(&mut self, y: usize, z: usize, shaped: u32) {
        // Nothing in this loop branches, so its table look-ups wait for memory together.
        let mut visibility = RowVisibility::default();
        for x in set_bits(shaped) {
            self.look_around(place(cell(x, y, z)), x, &mut visibility);
        }
        let (mut lone, mut materials) = (0, [Material::AIR; 32]);
        for cell in set_bits(shaped).map(|x| cell(x, y, z)) {
            let (material, fill) = self.chunks.center().material_and_fill(LocalPos::wrapping(cell));
            if !material.is_opaque() || !fill.is_air() {
                self.parts(cell);
            } else if S::VARIES || visibility.repeats >> cell.x & 1 == 1 {
                self.opaque(cell, material, &visibility);
            } else {
                lone |= 1 << cell.x;
                materials[cell.x as usize % 32] = material;
            }
        }
        if lone != 0 {
            self.lone(y, z, lone, &materials, &visibility);
        }
    }

    #[inline(always)]
    fn look_around(&self, place: usize, x: i32, visibility: &mut RowVisibility) {
        let shape = self.cells.get(place);
        let (sections, mut repeats) = (&self.polygons.facts(shape).sections, false);
        for_each_face!(|face| {
            let neighbour = self.cells.get(place.wrapping_add_signed(offset(face.normal())));
            let hidden = self.polygons.facts(neighbour).sections[face.opposite().index()];
            let is_visible = !self.polygons.coverage.covers(hidden, sections[face.index()]);
            visibility.visible[face.index()] |= u32::from(is_visible) << x;
            repeats |= neighbour == shape;
        });
        visibility.repeats |= u32::from(repeats) << x;
    }

    /// The commonest kind of cell, for which only its neighbours' opaque shapes matter.
    #[inline(always)]
    fn opaque(&mut self, cell: IVec3, material: Material, visibility: &RowVisibility) {
        let facts = self.polygons.facts(self.cells.get(place(cell)));
        facts.inner().for_each(|piece| self.polygon(cell, None, material, piece));
        let visible = visibility.visible.iter().rfold(0, |faces, cells| faces << 1 | cells >> cell.x & 1);
        for face in set_bits(visible).map(|face| Face::ALL[face as usize]) {
            self.section(cell, face, material, facts.sections[face.index()], Section::EMPTY);
        }
    }

    /// Opaque cells with no run to join and no light to find, whose faces go straight to their lists.
    #[inline(always)]
    fn lone(
        &mut self,
        y: usize,
        z: usize,
        cells: u32,
        materials: &[Material; 32],
        visibility: &RowVisibility,
    ) {
        let facts = |x| self.polygons.facts(self.cells.get(place(cell(x, y, z))));
        let packed = |x: i32, number| {
            let (at, material) = (LocalPos::wrapping(cell(x, y, z)), materials[x as usize % 32]);
            PackedFace::new(at, material, number, [CornerLight::OPEN_SKY; 4])
        };
        for x in set_bits(cells) {
            facts(x)
                .inner()
                .for_each(|piece| self.mesh.group_mut(piece.group.into()).push(packed(x, piece.number)));
        }
        for_each_face!(|face| {
            let faces = self.mesh.group_mut(face.index());
            for x in set_bits(cells & visibility.visible[face.index()]) {
                let list = self.polygons.on_face(facts(x).sections[face.index()], face);
                let length = faces.len() + usize::from(list.count);
                faces.extend(list.numbers.iter().map(|&number| packed(x, number)));
                faces.truncate(length);
            }
        });
    }

    #[inline(never)]
    fn parts(&mut self, cell: IVec3) {
        let block = self.chunks.center().get(LocalPos::wrapping(cell));
        let parts = [(block.material(), block.fill(), false), (block.fill(), block.material(), true)];
        for (material, other, is_fill) in parts {
            if material.is_air() {
                break;
            }
            let facts = self.polygons.facts(if is_fill {
                block.shape().inverted().canonical()
            } else {
                block.shape()
            });
            if !is_hidden_by(material, other) {
                facts.inner().for_each(|piece| self.polygon(cell, None, material, piece));
            }
            for (face, section) in Face::ALL.into_iter().zip(facts.sections) {
                if section != Section::EMPTY && self.cells.get(place(cell + face.normal())) != Shape::CUBE {
                    let hidden = hidden_section(material, face, self.chunks.block(cell + face.normal()));
                    self.section(cell, face, material, section, hidden);
                }
            }
        }
    }

    /// Adds what shows of a section on a face of a cell.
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
                self.polygon(cell, Some(face), material, Piece { number, group: face.index() as u8 });
            }
        }
    }

    #[inline(always)]
    fn polygon(&mut self, cell: IVec3, on: Option<Face>, material: Material, piece: Piece) {
        let polygon = self.polygons.get(piece.number);
        let lights = self.shading.corners(self.cells, cell, on, polygon);
        let face = PackedFace::new(LocalPos::wrapping(cell), material, piece.number, lights);
        let (group, even) = (Group::index_of(material, piece.group.into()), is_even(lights));
        match [0, 1].map(|which| polygon.stretch_axes()[which].filter(|_| even[which])) {
            [None, None] => self.mesh.group_mut(group).push(face),
            axes => self.runs.add(Run { face, axes, group: group as u8 }),
        }
    }
}
