//! A game's own triangles and billboards.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};
use tetravox_materials::Image;
use tetravox_mesh::Triangles;
use tetravox_scene::Camera;
use tetravox_scene::Mipmap;

use super::instance::Bounds;

/// Why triangles cannot be made into a [`Mesh`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the triangles are no mesh: {0}")]
pub struct MeshError(String);

/// `MeshVertex` in the shaders.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MeshVertex {
    position: Vec3,
    normal: Vec3,
    uv: [f32; 2],
}

impl MeshVertex {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![5 => Float32x3, 6 => Float32x3, 7 => Float32x2],
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Facing {
    Fixed,
    Camera,
    CameraUpright,
}

impl Facing {
    pub(crate) fn rotation(self, camera: &Camera) -> Quat {
        match self {
            Self::Fixed => Quat::IDENTITY,
            Self::Camera => camera.rotation().as_quat(),
            Self::CameraUpright => Quat::from_rotation_y(camera.yaw as f32),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct MeshData {
    pub vertices: Vec<MeshVertex>,
    pub indices: Vec<u32>,
    pub bounds: Bounds,
    pub texture: Option<Mipmap>,
    pub facing: Facing,
    pub blends: bool,
}

/// Triangles with a texture, lit and shadowed as blocks are. Both sides are drawn, and texels with an alpha
/// below a half are holes. Clones share the data, and the renderer frees it after the last has gone.
#[derive(Clone, Debug)]
pub struct Mesh(pub(crate) Arc<MeshData>);

impl Mesh {
    /// The most positions that a mesh may have, and the most triangles.
    pub const LIMIT: usize = 1 << 22;

    /// A white mesh. Without normals it gets smooth ones, and without UVs they are all zero.
    ///
    /// # Errors
    /// When the lists do not match, a number is not finite, or it is past the [limit](Self::LIMIT).
    pub fn new(triangles: &Triangles) -> Result<Self, MeshError> {
        check(triangles).map_err(MeshError)?;
        let normals = match &triangles.normals[..] {
            [] => smooth_normals(triangles),
            given => given.iter().copied().map(Vec3::from).collect(),
        };
        let vertex = |(at, (&position, normal)): (usize, (&[f32; 3], Vec3))| MeshVertex {
            position: position.into(),
            normal: normal.normalize_or_zero(),
            uv: triangles.uvs.get(at).copied().unwrap_or_default(),
        };
        let vertices = triangles.positions.iter().zip(normals).enumerate().map(vertex).collect();
        Ok(Self::of(vertices, triangles.indices.clone(), Facing::Fixed))
    }

    /// A picture one block high, with its middle at the origin, that faces the camera. It casts no shadow.
    pub fn billboard(image: &Image) -> Self {
        Self::quad(image, -0.5, Facing::Camera)
    }

    /// Like a [`billboard`](Self::billboard), but it stands on the origin and turns only about the vertical.
    pub fn upright_billboard(image: &Image) -> Self {
        Self::quad(image, 0.0, Facing::CameraUpright)
    }

    /// The mesh with a texture, which repeats. It is kept at no more than 512 pixels a side.
    #[must_use]
    pub fn textured(mut self, image: &Image) -> Self {
        Arc::make_mut(&mut self.0).texture = Some(Mipmap::new(image));
        self
    }

    /// The mesh blended by its alpha, as smoke is, instead of cut out by it. It casts no shadow.
    #[must_use]
    pub fn translucent(mut self) -> Self {
        Arc::make_mut(&mut self.0).blends = true;
        self
    }

    fn of(vertices: Vec<MeshVertex>, indices: Vec<u32>, facing: Facing) -> Self {
        let bounds = Bounds::around(vertices.iter().map(|vertex| vertex.position));
        Self(Arc::new(MeshData { vertices, indices, bounds, texture: None, facing, blends: false }))
    }

    fn quad(image: &Image, bottom: f32, facing: Facing) -> Self {
        let width = image.width() as f32 / image.height() as f32;
        let vertices = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]].map(|[u, v]: [f32; 2]| MeshVertex {
            position: Vec3::new((u - 0.5) * width, bottom + 1.0 - v, 0.0),
            normal: Vec3::ZERO,
            uv: [u, v],
        });
        Self::of(vertices.into(), vec![0, 1, 2, 0, 2, 3], facing).textured(image)
    }
}

fn check(Triangles { positions, normals, uvs, indices, .. }: &Triangles) -> Result<(), String> {
    let count = positions.len();
    if count.max(indices.len() / 3) > Mesh::LIMIT {
        return Err(format!("there may be {} positions and as many triangles, so split them", Mesh::LIMIT));
    }
    for (name, length) in [("normals", normals.len()), ("UVs", uvs.len())] {
        if ![0, count].contains(&length) {
            return Err(format!("there are {length} {name} for {count} positions: give one each, or none"));
        }
    }
    if !indices.len().is_multiple_of(3) {
        return Err(format!("there are {} indices, and a triangle takes 3", indices.len()));
    }
    if let Some(index) = indices.iter().find(|&&index| index as usize >= count) {
        return Err(format!("index {index} is past the {count} positions, which count from 0"));
    }
    let mut numbers = positions.iter().chain(normals).flatten().chain(uvs.as_flattened());
    numbers.find(|number| !number.is_finite()).map_or(Ok(()), |bad| Err(format!("a coordinate is {bad}")))
}

/// Larger triangles count for more.
fn smooth_normals(triangles: &Triangles) -> Vec<Vec3> {
    let mut normals = vec![Vec3::ZERO; triangles.positions.len()];
    for corners in triangles.indices.as_chunks::<3>().0 {
        let [a, b, c] = corners.map(|index| Vec3::from(triangles.positions[index as usize]));
        corners.iter().for_each(|&index| normals[index as usize] += (b - a).cross(c - a));
    }
    normals
}
