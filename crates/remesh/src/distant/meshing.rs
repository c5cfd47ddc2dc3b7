//! Meshing one column of a level.

use glam::IVec3;
use tetravox_chunk::internal::MaterialExt;
use tetravox_chunk::{Block, Chunk, Material, Neighbourhood};
use tetravox_mesh::Mesher;
use tetravox_mesh::internal::{Connectivity, PackedMesh, Scale, Smoother};
use tetravox_world::Progress;
use tetravox_world::internal::BackgroundReader;

use super::land::coarse_chunks;
use super::ranges::ColumnKey;
use crate::mesh::{LitMesh, MESHER};
use crate::node::Node;

pub(super) fn mesh_column(
    reader: &BackgroundReader,
    (level, column): ColumnKey,
    progress: &Progress,
) -> Vec<LitMesh> {
    let _span = tracing::debug_span!("level of detail", level, column.x, column.z).entered();
    let (chunks, materials) = (coarse_chunks(reader, level, column, progress), reader.materials());
    let mesh = |(mesher, smoother): &mut (Mesher, Smoother), y: i32, chunk: &Chunk| {
        let alone =
            Neighbourhood::from_fn(|step| if step == IVec3::ZERO { chunk.clone() } else { Chunk::AIR });
        let mut packed = PackedMesh::new(mesher.mesh(&alone), Connectivity::OPEN);
        // The faces that close a node are no part of the land, so for smoothing they are buried.
        let buried = Neighbourhood::from_fn(|step| match chunks.get(&(y + step.y)) {
            Some(chunk) if step.x == 0 && step.z == 0 => chunk.clone(),
            None if step == IVec3::Y => Chunk::AIR,
            _ => Chunk::uniform(Block::cube(Material::STAND_IN)),
        });
        smoother.smooth(&mut packed, &buried, materials, Scale::Coarse);
        packed.set_liquids_apart(materials);
        LitMesh { node: Node { level, position: column.chunk(y) }, packed }
    };
    MESHER.with_borrow_mut(|tools| chunks.iter().map(|(&y, chunk)| mesh(tools, y, chunk)).collect())
}
