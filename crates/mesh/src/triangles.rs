//! Meshes as plain triangles, for files and for other engines.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3, Vec4};
use tetravox_chunk::internal::TextureAxes;
use tetravox_chunk::{CellPos, ChunkPos, Material, Materials, Side};

use crate::ChunkMesh;
use crate::face::{CornerLight, PackedFace};
use crate::mesh::Details;
use crate::quad::QuadGroup;

/// Anticlockwise triangles that share one texture.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Triangles {
    /// In blocks from the [mesh's origin](TriangleMesh::new).
    pub positions: Vec<[f32; 3]>,
    /// Of unit length, one for each position.
    pub normals: Vec<[f32; 3]>,
    /// One for each position. The texture repeats, and v runs from its top to its bottom.
    pub uvs: Vec<[f32; 2]>,
    /// The red, green and blue lamp light and the sky light at each position, from 0 to 15, with ambient
    /// occlusion. It is empty in a mesh that was made without light.
    pub lights: Vec<[f32; 4]>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

impl Triangles {
    /// Adds the indices of a convex ring whose corners are about to be added.
    fn add_fan(&mut self, corners: usize) {
        let first = self.positions.len() as u32;
        self.indices.extend((2..corners as u32).flat_map(|last| [first, first + last - 1, first + last]));
    }
}

/// The triangles of any number of chunks, by material and side.
#[derive(Clone, Debug, PartialEq)]
pub struct TriangleMesh {
    origin: CellPos,
    parts: BTreeMap<(Material, Side), Triangles>,
}

impl TriangleMesh {
    /// An empty mesh whose positions count from the lowest corner of a cell.
    pub fn new(origin: impl Into<CellPos>) -> Self {
        Self { origin: origin.into(), parts: BTreeMap::new() }
    }

    /// Adds the faces of the chunk at a position. Those whose material is not in the list are left out.
    pub fn add(&mut self, position: ChunkPos, mesh: &ChunkMesh, materials: &Materials) {
        mesh.faces().for_each(|face| self.add_face(face, None, position.origin(), 1.0, materials, false));
        self.add_quads(&mesh.details, &QuadGroup::ALL, position.origin(), materials, false);
    }

    /// Adds the props and the turned grain of a chunk that has its lowest cell at `corner`. A sheet gets both sides.
    pub(crate) fn add_quads(
        &mut self,
        details: &Details,
        groups: &[QuadGroup],
        corner: CellPos,
        materials: &Materials,
        is_lit: bool,
    ) {
        let Some(quads) = details.quads(corner, materials) else { return };
        for quad in groups.iter().flat_map(|&group| &quads[group as usize]).map(|quad| quad.unpack()) {
            let Some((material, definition)) = materials.at(quad.material) else { continue };
            let (part, place) =
                (self.parts.entry((material, quad.side)).or_default(), corner + quad.cell - self.origin);
            let count = if quad.corners[2] == quad.corners[3] { 3 } else { 4 };
            for sign in [1.0, -1.0].into_iter().take(1 + usize::from(quad.is_sheet)) {
                part.add_fan(count);
                for at in (0..count).map(|at| if sign > 0.0 { at } else { count - 1 - at }) {
                    part.positions.push((place.as_dvec3() + quad.corners[at]).as_vec3().to_array());
                    part.normals.push((quad.normal * sign).as_vec3().to_array());
                    part.uvs.push((quad.uvs[at] / f64::from(definition.span)).as_vec2().to_array());
                    part.lights.extend(is_lit.then(|| levels(quad.lights[at]).to_array()));
                }
            }
        }
    }

    /// Adds a face of a chunk that has its lowest cell at `corner`, and cells `scale` blocks wide. A smooth face
    /// has a normal for each of its corners.
    pub(crate) fn add_face(
        &mut self,
        face: PackedFace,
        smooth_normals: Option<[Vec3; 4]>,
        corner: CellPos,
        scale: f64,
        materials: &Materials,
        is_lit: bool,
    ) {
        let Some((material, definition)) = materials.at(face.material_index()) else { return };
        let (corner, normal) = (corner.corner(), face.polygon().polygon().normal());
        let axes = TextureAxes::of(normal);
        let uv = |point: DVec3| axes.project(point) / f64::from(definition.span);
        // Dropping whole repeats keeps the UVs small.
        let repeats = uv(corner).floor();
        let part = self.parts.entry((material, Side::of(normal))).or_default();
        for mut ring in face.rings() {
            if is_lit {
                let mut lights = Vec::from_iter(ring.iter().map(|&point| light_at(face, point)));
                // A quad is split along its brighter diagonal, so that shading does not depend on its orientation.
                if let [a, b, c, d] = lights[..]
                    && (a + c).element_sum() < (b + d).element_sum()
                {
                    lights.rotate_left(1);
                    ring.rotate_left(1);
                }
                part.lights.extend(lights.iter().map(Vec4::to_array));
            }
            part.add_fan(ring.len());
            for local in ring {
                let smooth = smooth_normals.and_then(|normals| Some(normals[corner_at(face, local)?]));
                let point = corner + local * scale;
                part.positions.push((point - self.origin.corner()).as_vec3().to_array());
                part.normals.push(smooth.unwrap_or(normal.as_vec3()).to_array());
                part.uvs.push((uv(point) - repeats).as_vec2().to_array());
            }
        }
    }

    /// The triangles of each material and side that has any.
    pub fn parts(&self) -> impl Iterator<Item = (Material, Side, &Triangles)> {
        let parts = self.parts.iter().filter(|(_, triangles)| !triangles.indices.is_empty());
        parts.map(|(&(material, side), triangles)| (material, side, triangles))
    }
}

fn levels(light: CornerLight) -> Vec4 {
    Vec3::from(light.rgb().map(f32::from)).extend(light.sky())
}

fn corner_at(face: PackedFace, point: DVec3) -> Option<usize> {
    face.corners().iter().position(|&corner| corner == point)
}

/// The light at a point of a face. Only a face that is cut has vertices other than its corners.
fn light_at(face: PackedFace, point: DVec3) -> Vec4 {
    let lights = face.lights().map(levels);
    if let Some(corner) = corner_at(face, point) {
        return lights[corner];
    }
    let corners = face.corners();
    // Barycentric coordinates, in the half of the quad that holds the point.
    let normal = face.polygon().polygon().normal();
    let area = |from: usize, to: usize| (corners[from] - point).cross(corners[to] - point).dot(normal) as f32;
    let [a, b, c] = if area(2, 0) >= 0.0 || corners[2] == corners[3] { [0, 1, 2] } else { [0, 2, 3] };
    let weights = [area(b, c), area(c, a), area(a, b)];
    (lights[a] * weights[0] + lights[b] * weights[1] + lights[c] * weights[2]) / weights.iter().sum::<f32>()
}
