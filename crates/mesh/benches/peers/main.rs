//! Times the mesher beside binary-greedy-meshing and block-mesh, on one thread.
//!
//! Each time is the mean of 16 chunks in the best of 25 rounds. The meshers take turns within a round, so a
//! busy machine slows them alike. `pack_us` is what storing a chunk takes, its bit masks included, and `smooth_us` what
//! smoothing its mesh takes. A scene's name as an argument times that scene alone.

mod others;
mod scenes;

use std::hint::black_box;
use std::time::Instant;

use tetravox_chunk::{Chunk, Materials};
use tetravox_mesh::Mesher;
use tetravox_mesh::internal::{
    ChunkMeshExt, Connectivity, Group, MesherExt, PackedMesh, Scale, Smoother, polygon_table,
};
use tetravox_shape::Shape;

use others::{Dense, Peers};

const ROUNDS: usize = 25;

/// The best time for a chunk so far, and how many faces one had.
#[derive(Clone, Copy)]
struct Best {
    microseconds: f64,
    faces: usize,
}

impl Best {
    fn time<T>(&mut self, chunks: &[T], mesh: impl FnMut(&T) -> usize) {
        let start = Instant::now();
        self.faces = black_box(chunks).iter().map(mesh).sum::<usize>() / chunks.len();
        self.microseconds = self.microseconds.min(start.elapsed().as_secs_f64() * 1e6 / chunks.len() as f64);
    }
}

fn main() {
    let start = Instant::now();
    black_box(Shape::SLOPE.volume());
    let shapes = start.elapsed();
    black_box(polygon_table());
    eprintln!(
        "start-up: the shape table takes {shapes:.1?}, and with the polygon table {:.1?}",
        start.elapsed()
    );

    let mut materials = Materials::new();
    let (mut mesher, mut smoother, mut peers) = (Mesher::new(), Smoother::default(), Peers::new());
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for scene in scenes::all(&mut materials) {
        if only.as_ref().is_some_and(|name| name != scene.name) {
            continue;
        }
        let dense = Vec::from_iter(scene.cubes.iter().map(|cubes| Dense::new(cubes.chunks())));
        let blocks =
            Vec::from_iter(scene.ours.iter().map(|ours| Vec::from_iter(ours.chunks().center().blocks())));
        let meshes =
            Vec::from_iter(scene.ours.iter().map(|ours| {
                (ours.chunks(), PackedMesh::new(mesher.mesh(ours.chunks()), Connectivity::OPEN))
            }));
        let [mut ours, mut raw, mut masks_given, mut block_mesh, mut pack, mut smooth] =
            [Best { microseconds: f64::INFINITY, faces: 0 }; 6];
        for _ in 0..ROUNDS {
            ours.time(&scene.ours, |chunk| {
                let mesh = if scene.is_lit {
                    mesher.mesh_lit(chunk, &materials)
                } else {
                    mesher.mesh(chunk.chunks())
                };
                Group::all().map(|group| black_box(mesh.group(group)).len()).sum()
            });
            raw.time(&dense, |chunk| peers.binary_building_its_mask(chunk));
            masks_given.time(&dense, |chunk| peers.binary_given_its_masks(chunk));
            block_mesh.time(&dense, |chunk| peers.block_mesh(chunk));
            pack.time(&blocks, |blocks| black_box(Chunk::from_fn(|cell| blocks[cell.index()])).memory());
            smooth.time(&meshes, |(chunks, mesh)| {
                let mut mesh = mesh.clone();
                smoother.smooth(&mut mesh, chunks, &materials, Scale::Blocks);
                mesh.size()
            });
        }
        let [ours_us, raw_us, masks_given_us, block_mesh_us, pack_us, smooth_us] =
            [ours, raw, masks_given, block_mesh, pack, smooth].map(|best| best.microseconds);
        println!(
            "{{\"scene\":\"{}\",\"ours_us\":{ours_us:.1},\"peer_raw_us\":{raw_us:.1},\
             \"peer_masks_given_us\":{masks_given_us:.1},\"block_mesh_us\":{block_mesh_us:.1},\
             \"ours_faces\":{},\"peer_faces\":{},\"pack_us\":{pack_us:.1},\"smooth_us\":{smooth_us:.1}}}",
            scene.name, ours.faces, raw.faces
        );
    }
}
