//! Grids of blocks that are drawn anywhere, any number of times.

use std::sync::{Arc, Weak};

use glam::{Affine3A, DVec3, IVec3, Quat, Vec3, Vec4};
use rustc_hash::FxHashMap;
use tetravox_chunk::{Grid, Neighbourhood};
use tetravox_light::Light;
use tetravox_mesh::{Mesher, Sight};

use crate::meshes::{FinishedMesh, StoredMesh};
use crate::pool::Pool;

#[derive(Debug)]
struct Meshed {
    size: Vec3,
    /// Each chunk's lowest cell and its mesh.
    chunks: Vec<(IVec3, FinishedMesh)>,
}

/// A [`Grid`] that has been meshed for drawing. Clones share the mesh, and the renderer frees it after the
/// last has gone. Its materials must be those of the world that it is drawn in.
#[derive(Clone, Debug)]
pub struct Model(Arc<Meshed>);

impl Model {
    /// Meshes a grid.
    pub fn new(grid: &Grid) -> Self {
        let mut mesher = Mesher::new();
        let chunks = grid.chunks().map(|(position, _)| {
            let chunks = Neighbourhood::from_fn(|step| grid.chunk(position + step).clone());
            (position.origin().to_ivec3(), FinishedMesh::new(mesher.mesh(&chunks), Sight::CLEAR))
        });
        Self(Arc::new(Meshed { size: grid.size().as_vec3(), chunks: chunks.collect() }))
    }

    /// The grid's size, in blocks.
    pub fn size(&self) -> Vec3 {
        self.0.size
    }

    pub(crate) fn key(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

/// Where and how a [`Model`] is drawn once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// Where the pivot is in the world.
    pub position: DVec3,
    /// The point of the grid that it turns and scales about, in blocks from its lowest corner.
    pub pivot: Vec3,
    /// The turn about the pivot.
    pub rotation: Quat,
    /// The size of one of its blocks in the world's.
    pub scale: f32,
    /// The linear colour that multiplies it. With an alpha below 1 it is a ghost, and casts no shadow.
    pub tint: Vec4,
    /// The light of the place that it is in.
    pub light: Light,
}

impl Instance {
    /// The model as it is, under open sky, with its lowest corner at a position.
    pub fn at(position: impl Into<DVec3>) -> Self {
        Self {
            position: position.into(),
            pivot: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: 1.0,
            tint: Vec4::ONE,
            light: Light::OPEN_SKY,
        }
    }

    /// From the grid to blocks from the eye.
    #[inline]
    pub(crate) fn to_eye(self, eye: DVec3) -> Affine3A {
        let turned = Affine3A::from_scale_rotation_translation(
            Vec3::splat(self.scale),
            self.rotation,
            (self.position - eye).as_vec3(),
        );
        Affine3A { translation: turned.transform_point3a((-self.pivot).into()), ..turned }
    }
}

/// A model's chunks on the GPU, each with its lowest cell.
type StoredChunks = Vec<(IVec3, StoredMesh)>;

/// The models that are on the GPU. Holding a weak reference keeps a key from being used again.
#[derive(Default)]
pub(crate) struct StoredModels(FxHashMap<usize, (Weak<Meshed>, StoredChunks)>);

impl StoredModels {
    pub(crate) fn get(&mut self, model: &Model, pool: &mut Pool) -> &mut StoredChunks {
        let (_, chunks) = self.0.entry(model.key()).or_insert_with(|| {
            let chunks = model.0.chunks.iter().map(|(origin, mesh)| (*origin, mesh.store(pool)));
            (Arc::downgrade(&model.0), chunks.collect())
        });
        chunks
    }

    pub(crate) fn free_dropped(&mut self, pool: &mut Pool) {
        for (_, (_, chunks)) in self.0.extract_if(|_, (model, _)| model.strong_count() == 0) {
            chunks.into_iter().for_each(|(_, mesh)| mesh.free(pool));
        }
    }
}
