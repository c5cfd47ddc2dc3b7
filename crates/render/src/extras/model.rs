//! Grids of blocks that are drawn anywhere, any number of times.

use std::sync::Arc;

use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::suggestion;
use tetravox_chunk::{Grid, Neighbourhood, nearest_name};
use tetravox_mesh::Mesher;
use tetravox_mesh::internal::{Connectivity, PackedMesh};
use tetravox_remesh::WorldMeshes;

use super::instance::Bounds;

/// Keeps a huge grid from exhausting memory. A face is kept twice, at 16 bytes on the CPU and on the GPU.
const MOST_FACES: usize = WorldMeshes::DEFAULT_BUDGET / 32;

/// Why a model cannot be made or posed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// Two parts have this name.
    #[error("two parts of the model are named {0:?}: give each its own name")]
    Duplicate(String),
    /// A part's parent is not among the parts before it.
    #[error("the part {part:?} hangs from {parent:?}, which must be listed before it")]
    #[non_exhaustive]
    Orphan {
        /// The part.
        part: String,
        /// The parent that it names.
        parent: String,
    },
    /// No part has a name.
    #[error("the model has no part named {name:?}{}", suggestion(nearest))]
    #[non_exhaustive]
    UnknownPart {
        /// What was asked for.
        name: String,
        /// The name that is most like it. It is empty if none is much like it.
        nearest: String,
    },
    /// A [`Clip`](crate::Clip)'s duration or keyframes make no sense.
    #[error("the clip cannot be made: {0}")]
    Clip(String),
}

/// A named grid of a [`Model`] that a [`Pose`](crate::Pose) can turn and shift, together with all that hangs from it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Part {
    pub(crate) name: String,
    pub(crate) grid: Grid,
    pub(crate) corner: Vec3,
    pub(crate) pivot: Vec3,
    parent: Option<String>,
}

impl Part {
    /// A part at the model's origin that turns about its lowest corner and hangs from nothing.
    pub fn new(name: impl Into<String>, grid: &Grid) -> Self {
        Self { name: name.into(), grid: grid.clone(), corner: Vec3::ZERO, pivot: Vec3::ZERO, parent: None }
    }

    /// Puts the grid's lowest corner at a point of the model, whatever the part hangs from.
    pub fn at(self, corner: impl Into<Vec3>) -> Self {
        Self { corner: corner.into(), ..self }
    }

    /// Puts the middle of the grid's underside at a point of the model instead.
    pub fn on(self, foot: impl Into<Vec3>) -> Self {
        let corner = foot.into() - self.grid.size().as_vec3().with_y(0.0) / 2.0;
        self.at(corner)
    }

    /// Makes it turn about a point of its own grid.
    pub fn about(self, pivot: impl Into<Vec3>) -> Self {
        Self { pivot: pivot.into(), ..self }
    }

    /// Makes it move with an earlier part.
    pub fn child_of(self, parent: impl Into<String>) -> Self {
        Self { parent: Some(parent.into()), ..self }
    }

    fn corners(&self) -> [Vec3; 2] {
        [self.corner, self.corner + self.grid.size().as_vec3()]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct MeshedPart {
    pub part: Part,
    pub parent: Option<usize>,
    pub bounds: Bounds,
    /// Each chunk's lowest cell and its mesh.
    pub chunks: Vec<(IVec3, PackedMesh)>,
}

impl MeshedPart {
    fn new(part: Part, parent: Option<usize>, mesher: &mut Mesher) -> Self {
        let (mut chunks, mut faces) = (Vec::new(), 0);
        for (position, _) in part.grid.chunks() {
            let around = Neighbourhood::from_fn(|step| part.grid.chunk(position + step).clone());
            let mesh = PackedMesh::new(mesher.mesh(&around), Connectivity::OPEN);
            faces += mesh.size();
            if faces > MOST_FACES {
                tracing::warn!(
                    part = part.name,
                    "a model's part has over {MOST_FACES} faces, so some are left out"
                );
                break;
            }
            chunks.push((position.origin().to_ivec3(), mesh));
        }
        Self { bounds: Bounds::around(part.corners().into_iter()), part, parent, chunks }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ModelData {
    pub parts: Vec<MeshedPart>,
    pub bounds: Bounds,
}

/// One or more [`Grid`]s that have been meshed for drawing. Clones share the mesh, and the renderer frees it
/// after the last has gone. Its materials must be those of the world that it is drawn in. Only
/// the first 12 million faces of a grid are drawn.
#[derive(Clone, Debug)]
pub struct Model(pub(crate) Arc<ModelData>);

impl Model {
    /// A model of one part, named `body`.
    pub fn new(grid: &Grid) -> Self {
        Self::of(vec![MeshedPart::new(Part::new("body", grid), None, &mut Mesher::new())])
    }

    /// Like [`new`](Self::new), with the model's origin under the middle of the grid.
    pub fn standing(grid: &Grid) -> Self {
        Self::of(vec![MeshedPart::new(Part::new("body", grid).on(Vec3::ZERO), None, &mut Mesher::new())])
    }

    /// A model whose parts move.
    ///
    /// # Errors
    /// When two parts have one name, or a part comes before its parent.
    pub fn from_parts(parts: impl IntoIterator<Item = Part>) -> Result<Self, ModelError> {
        let (mut meshed, mut places, mut mesher) = (Vec::new(), FxHashMap::default(), Mesher::new());
        for part in parts {
            let orphan =
                |parent: &String| ModelError::Orphan { part: part.name.clone(), parent: parent.clone() };
            let parent =
                part.parent.as_ref().map(|name| places.get(name).copied().ok_or_else(|| orphan(name)));
            let parent = parent.transpose()?;
            if places.insert(part.name.clone(), meshed.len()).is_some() {
                return Err(ModelError::Duplicate(part.name));
            }
            meshed.push(MeshedPart::new(part, parent, &mut mesher));
        }
        Ok(Self::of(meshed))
    }

    fn of(parts: Vec<MeshedPart>) -> Self {
        let bounds = Bounds::around(parts.iter().flat_map(|meshed| meshed.part.corners()));
        Self(Arc::new(ModelData { parts, bounds }))
    }

    /// How far its parts reach from its origin along each axis, at rest, in its own blocks.
    pub fn size(&self) -> Vec3 {
        self.0.parts.iter().map(|meshed| meshed.part.corners()[1]).fold(Vec3::ZERO, Vec3::max)
    }

    /// The names of its parts, in order.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.parts.iter().map(|meshed| meshed.part.name.as_str())
    }

    pub(crate) fn place_of(&self, name: &str) -> Result<usize, ModelError> {
        self.parts().position(|part| part == name).ok_or_else(|| ModelError::UnknownPart {
            name: name.to_owned(),
            nearest: nearest_name(name, self.parts()).unwrap_or_default().to_owned(),
        })
    }
}
