//! One node's triangles as Bevy meshes: one for each opacity, whatever the number of materials.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, MeshVertexAttribute, PrimitiveTopology, VertexAttributeValues, VertexFormat};
use bevy::prelude::*;
use tetravox::chunk::{Material, Materials, Opacity, Side};
use tetravox::mesh::Triangles;
use tetravox::remesh::{LitMesh, Node};

/// Light takes the place of the vertex colour, so Bevy's own vertex shaders hand it on.
const LIGHT: MeshVertexAttribute =
    MeshVertexAttribute { format: VertexFormat::Unorm8x4, ..Mesh::ATTRIBUTE_COLOR };
const HIGHEST_LEVEL: f32 = 15.0;

pub(super) type NodeMeshes = Vec<(VoxelMesh, Mesh)>;

/// Marks an entity with a `Mesh3d` of the world. An edit despawns it and spawns another, so observe its addition to
/// give it components of your own.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct VoxelMesh {
    /// Its chunk, or its cube of a level of detail.
    pub node: Node,
    /// Which of that node's faces it has.
    pub opacity: Opacity,
    /// Whether it has the grass and flowers, which a `VisibilityRange` hides from afar.
    pub is_plants: bool,
}

pub(super) fn convert(mesh: &LitMesh, materials: &Materials) -> NodeMeshes {
    let (node, is_distant) = (mesh.node(), mesh.node().level() > 0);
    let opacity_of = |material| {
        let definition = materials.definition(material).filter(|_| !is_distant);
        definition.map_or(Opacity::Opaque, |definition| definition.opacity)
    };
    // A game may want to read the chunks, as for picking. It has no use for the rest.
    let usage = |is_plants| if is_distant || is_plants { RenderAssetUsages::RENDER_WORLD } else { default() };
    let mut meshes = NodeMeshes::new();
    for (is_plants, triangles) in
        [(false, mesh.triangles_without_plants(materials)), (true, mesh.plants(materials))]
    {
        for opacity in [Opacity::Opaque, Opacity::Cutout, Opacity::Translucent] {
            let mut vertices = Vertices::default();
            let parts = triangles.parts().filter(|(material, ..)| opacity_of(*material) == opacity);
            parts.for_each(|(material, side, part)| vertices.add(material, side, part));
            if !vertices.indices.is_empty() {
                meshes.push((VoxelMesh { node, opacity, is_plants }, vertices.into_mesh(usage(is_plants))));
            }
        }
    }
    meshes
}

#[derive(Default)]
struct Vertices {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    /// The material's index and the side, by which the shader finds the texture.
    looks: Vec<[f32; 2]>,
    lights: Vec<[u8; 4]>,
    indices: Vec<u32>,
}

impl Vertices {
    fn add(&mut self, material: Material, side: Side, part: &Triangles) {
        let first = self.positions.len() as u32;
        self.indices.extend(part.indices.iter().map(|index| first + index));
        self.positions.extend(&part.positions);
        self.normals.extend(&part.normals);
        self.uvs.extend(&part.uvs);
        self.looks.resize(self.positions.len(), [material.index() as f32, f32::from(side as u8)]);
        let to_byte = |level: f32| (level / HIGHEST_LEVEL * 255.0).round() as u8;
        self.lights.extend(part.lights.iter().map(|levels| levels.map(to_byte)));
    }

    fn into_mesh(self, usage: RenderAssetUsages) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, usage)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, self.looks)
            .with_inserted_attribute(LIGHT, VertexAttributeValues::Unorm8x4(self.lights))
            .with_inserted_indices(Indices::U32(self.indices))
    }
}
