//! A chunk's faces, in the groups that they are drawn in.

use std::sync::Arc;

use glam::{DVec3, IVec3};
use tetravox_chunk::{CellPos, Material, Materials, Neighbourhood, Region, neighbours};
use tetravox_shape::internal::PolygonExt;
use tetravox_shape::{Face, QUARTERS};

use crate::details::{self, Quads};
use crate::internal::PackedFace;
use crate::shading::Unlit;

/// Faces that are drawn, or skipped, together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Group {
    /// Opaque faces with one axis-aligned normal, which can be back-face culled as a group.
    Facing(Face),
    /// The other opaque faces.
    Slanted,
    /// Faces with holes, seen from both sides.
    Cutout,
    /// Faces that blend with what is behind them, seen from both sides.
    Translucent,
}

impl Group {
    /// How many groups there are.
    pub const COUNT: usize = 9;

    /// The groups in the order of their [indices](Self::index).
    pub fn all() -> impl Iterator<Item = Self> {
        Face::ALL.into_iter().map(Self::Facing).chain([Self::Slanted, Self::Cutout, Self::Translucent])
    }

    /// The group's position in [`ChunkMesh::faces`].
    pub const fn index(self) -> usize {
        match self {
            Self::Facing(face) => face.index(),
            Self::Slanted => 6,
            Self::Cutout => 7,
            Self::Translucent => 8,
        }
    }

    /// The index of a face's group, given the one that it would have if it were opaque.
    #[inline]
    pub(crate) fn index_of(material: Material, when_opaque: usize) -> usize {
        if material.is_opaque() {
            when_opaque
        } else if material.is_cutout() {
            Self::Cutout.index()
        } else {
            Self::Translucent.index()
        }
    }
}

/// The faces of one chunk.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChunkMesh {
    groups: [Vec<PackedFace>; Group::COUNT],
    pub(crate) details: Details,
}

/// A chunk's props and turned grain.
#[derive(Clone, Debug, Default)]
pub(crate) enum Details {
    #[default]
    None,
    /// They were meshed without their list of materials, so their quads wait for whoever brings it.
    Pending(Arc<Neighbourhood>),
    Meshed(Arc<Quads>),
}

impl Details {
    /// The quads of a chunk whose lowest cell is at `origin`.
    pub(crate) fn quads(&self, origin: CellPos, materials: &Materials) -> Option<Arc<Quads>> {
        match self {
            Self::None => None,
            Self::Pending(chunks) => Some(details::quads(chunks, origin, materials, &mut Unlit).into()),
            Self::Meshed(quads) => Some(quads.clone()),
        }
    }
}

impl PartialEq for Details {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::None, Self::None) => true,
            (Self::Pending(a), Self::Pending(b)) => {
                neighbours().chain([IVec3::ZERO]).all(|step| a.chunk(step) == b.chunk(step))
            }
            (Self::Meshed(a), Self::Meshed(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Details {}

impl ChunkMesh {
    /// Every face, each a polygon of one material. A [`TriangleMesh`](crate::TriangleMesh) gives their geometry,
    /// and that of the props and the turned grain, which are not among them.
    #[doc(hidden)]
    pub fn faces(&self) -> impl Iterator<Item = PackedFace> {
        self.groups.iter().flatten().copied()
    }

    #[inline]
    pub(crate) fn group_mut(&mut self, index: usize) -> &mut Vec<PackedFace> {
        &mut self.groups[index]
    }

    pub(crate) fn clear(&mut self) {
        self.groups.iter_mut().for_each(Vec::clear);
        self.details = Details::None;
    }
}

/// Engine-internal methods of [`ChunkMesh`].
#[easy_ext::ext(ChunkMeshExt)]
#[doc(hidden)]
pub impl ChunkMesh {
    /// The faces of one group.
    fn group(&self, group: Group) -> &[PackedFace] {
        &self.groups[group.index()]
    }

    /// The translucent faces in a form that [`PackedFace::sort_far_to_near`] can order, or `None` if any
    /// order is right because they all lie in one plane, as the open sea's do.
    fn sortable_translucent_faces(&self) -> Option<Vec<PackedFace>> {
        let faces = self.group(Group::Translucent);
        let plane = |face: &PackedFace| {
            let polygon = face.polygon().polygon();
            (polygon.direction(), polygon.direction().dot(face.cell() * QUARTERS + polygon.corners()[0]))
        };
        let first = plane(faces.first()?);
        if faces.iter().all(|face| plane(face) == first) {
            return None;
        }
        // A long face can be both before and behind another, and a face within one cell cannot.
        let mut unstretched = Vec::with_capacity(faces.len());
        for &face in faces {
            if face.stretch() == IVec3::ZERO {
                unstretched.push(face);
            } else {
                let cells = Region::new(face.cell(), face.cell() + face.stretch()).cells();
                unstretched.extend(cells.map(|cell| face.in_cell(cell.to_ivec3())));
            }
        }
        Some(unstretched)
    }
}

impl PackedFace {
    /// Sorts unstretched faces back to front (the painter's algorithm), so that each comes after those that it
    /// hides from an eye, given in blocks from their chunk's lowest corner.
    pub fn sort_far_to_near(faces: &mut [Self], eye: DVec3) {
        let eye_cell = CellPos::containing(eye).to_ivec3();
        faces.sort_by_cached_key(|face| {
            let polygon = face.polygon().polygon();
            // Every ray from the eye meets cells, and the walls between them, in this order.
            let half_steps = 2 * (face.cell() - eye_cell) + polygon.face().map_or(IVec3::ZERO, Face::normal);
            let middle = polygon.corners().into_iter().sum::<IVec3>().as_dvec3() / f64::from(4 * QUARTERS);
            let distance = eye.distance_squared(face.cell().as_dvec3() + middle);
            std::cmp::Reverse((half_steps.abs().element_sum(), distance.to_bits()))
        });
    }
}
