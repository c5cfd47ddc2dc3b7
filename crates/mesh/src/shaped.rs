//! The faces of shaped cells, culled by looking up whether a neighbour's section covers their own.

use glam::IVec3;
use tetravox_chunk::{Block, LocalPos, Material, Neighbourhood, set_bits};
use tetravox_shape::{Face, Section, Shape};

use crate::cells::{Cells, offset, place};
use crate::culling::{hidden_section, is_hidden_by};
use crate::face::is_even;
use crate::polygons::{Piece, Polygons};
use crate::rows::cell;
use crate::runs::{Run, Runs};
use crate::shading::Shading;
use crate::{ChunkMesh, CornerLight, Group, PackedFace};

/// What its neighbours leave of an opaque shape.
#[derive(Clone, Copy)]
struct Outlook {
    /// A bit for each face whose section is not covered.
    visible: u8,
    /// Whether one has the same shape, and so may continue a run.
    repeats: bool,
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
    #[inline(never)]
    pub(crate) fn row(&mut self, y: usize, z: usize, shaped: u32) {
        // Nothing in this loop branches, so its table look-ups wait for memory together.
        let mut outlooks = [Outlook { visible: 0, repeats: false }; 32];
        set_bits(shaped).for_each(|x| outlooks[x as usize % 32] = self.outlook(place(cell(x, y, z))));
        for cell in set_bits(shaped).map(|x| cell(x, y, z)) {
            let block = self.chunks.center().get(LocalPos::wrapping(cell));
            if block.material().is_opaque() && block.fill().is_air() {
                self.opaque(cell, block.shape(), block.material(), outlooks[cell.x as usize % 32]);
            } else {
                self.parts(cell, block);
            }
        }
    }

    #[inline(always)]
    fn outlook(&self, place: usize) -> Outlook {
        let shape = self.cells.get(place);
        let (sections, mut visible, mut repeats) = (self.polygons.facts(shape).sections, 0, false);
        for_each_face!(|face| {
            let neighbour = self.cells.get(place.wrapping_add_signed(offset(face.normal())));
            let hidden = self.polygons.facts(neighbour).sections[face.opposite().index()];
            visible |= u8::from(!hidden.covers(sections[face.index()])) << face.index();
            repeats |= neighbour == shape;
        });
        Outlook { visible, repeats }
    }

    /// The commonest kind of cell, for which only its neighbours' opaque shapes matter.
    #[inline(always)]
    fn opaque(
        &mut self,
        cell: IVec3,
        shape: Shape,
        material: Material,
        Outlook { visible, repeats }: Outlook,
    ) {
        let facts = self.polygons.facts(shape);
        if repeats || S::VARIES {
            facts.inner().for_each(|piece| self.polygon(cell, None, material, piece));
            for face in set_bits(visible).map(|face| Face::ALL[face as usize]) {
                self.section(cell, face, material, facts.sections[face.index()], Section::EMPTY);
            }
            return;
        }
        // With no run to join and no light to find, faces go straight to their lists.
        let packed =
            |number| PackedFace::new(LocalPos::wrapping(cell), material, number, [CornerLight::OPEN_SKY; 4]);
        facts.inner().for_each(|piece| self.mesh.group_mut(piece.group.into()).push(packed(piece.number)));
        for face in set_bits(visible).map(|face| Face::ALL[face as usize]) {
            let list = self.polygons.on_face(facts.sections[face.index()], face);
            let faces = self.mesh.group_mut(face.index());
            let length = faces.len() + usize::from(list.count);
            faces.extend(list.numbers.iter().copied().map(packed));
            faces.truncate(length);
        }
    }

    #[inline(never)]
    fn parts(&mut self, cell: IVec3, block: Block) {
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
        if hidden.covers(section) {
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
