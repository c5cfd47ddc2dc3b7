//! Times the mesher beside binary-greedy-meshing and block-mesh, on one thread, and prints a JSON line for each scene.
//!
//! Each time is the mean over a scene's chunks of each one's best in all rounds. The chunks and the meshers take turns
//! within a round, so a busy machine slows them alike. `game_us` is all that the game runs from a stored chunk to the
//! bytes that it uploads. `light_us`, `connectivity_us` and `smooth_us` are parts of that, and `pack_us` is what storing
//! a chunk takes, its bit masks included.
//!
//! An argument is a scene's name or the start of several followed by `*`. `--avx2` and `--portable` choose the SIMD
//! level instead of the machine's best, and `--quick` takes fewer rounds.

mod others;
mod scenes;
mod wilds;

use std::hint::black_box;
use std::time::{Duration, Instant};

use fearless_simd::Level;
use tetravox_chunk::{Chunk, Materials};
use tetravox_light::internal::{ChunkLight, Surroundings};
use tetravox_mesh::Mesher;
use tetravox_mesh::internal::{
    ChunkMeshExt, Connectivity, Group, MesherExt, PackedMesh, Scale, Smoother, polygon_table,
};
use tetravox_shape::Shape;
use tetravox_world::BoxError;

use others::{Dense, Peers};
use scenes::Scene;

const ROUNDS: usize = 25;
const QUICK_ROUNDS: usize = 5;

/// The best time for each chunk so far, and how many faces one had.
#[derive(Default)]
struct Best {
    times: Vec<Duration>,
    faces: usize,
}

impl Best {
    /// A whole round is so long that on a busy machine none would run without being interrupted.
    fn time<T>(&mut self, chunks: &[T], mut mesh: impl FnMut(&T) -> usize) {
        self.times.resize(chunks.len(), Duration::MAX);
        let mut faces = 0;
        for (best, chunk) in self.times.iter_mut().zip(chunks) {
            let start = Instant::now();
            faces += black_box(mesh(black_box(chunk)));
            *best = start.elapsed().min(*best);
        }
        self.faces = faces / chunks.len();
    }

    fn microseconds(self) -> f64 {
        self.times.iter().sum::<Duration>().as_secs_f64() * 1e6 / self.times.len() as f64
    }
}

struct Bench {
    mesher: Mesher,
    smoother: Smoother,
    peers: Peers,
    rounds: usize,
}

impl Bench {
    /// What `tetravox-remesh` and the renderer do for a nearby chunk.
    fn as_in_game(&mut self, chunk: &Surroundings, materials: &Materials) -> usize {
        let connectivity = Connectivity::of(chunk.chunks().center());
        let mut mesh = PackedMesh::new(self.mesher.mesh_lit(chunk, materials), connectivity);
        self.smoother.smooth(&mut mesh, chunk.chunks(), materials, Scale::Blocks);
        black_box(mesh.quads(chunk.position().origin(), materials));
        black_box(mesh).size()
    }

    fn report(&mut self, scene: &Scene, materials: &Materials) {
        let dense = Vec::from_iter(scene.cubes.iter().map(Dense::new));
        let chunks = Vec::from_iter(scene.ours.iter().map(Surroundings::chunks));
        let blocks = Vec::from_iter(chunks.iter().map(|chunks| Vec::from_iter(chunks.center().blocks())));
        let unlit = |&chunks| (chunks, PackedMesh::new(self.mesher.mesh(chunks), Connectivity::OPEN));
        let meshes = Vec::from_iter(chunks.iter().map(unlit));
        let mut times: [Best; 9] = Default::default();
        let [ours, raw, masks_given, block_mesh, pack, smooth, game, light, connectivity] = &mut times;
        for _ in 0..self.rounds {
            ours.time(&scene.ours, |chunk| {
                let mesh = if scene.is_lit {
                    self.mesher.mesh_lit(chunk, materials)
                } else {
                    self.mesher.mesh(chunk.chunks())
                };
                Group::all().map(|group| black_box(mesh.group(group)).len()).sum()
            });
            raw.time(&dense, |chunk| self.peers.binary_building_its_mask(chunk));
            masks_given.time(&dense, |chunk| self.peers.binary_given_its_masks(chunk));
            block_mesh.time(&dense, |chunk| self.peers.block_mesh(chunk));
            pack.time(&blocks, |blocks| black_box(Chunk::from_fn(|cell| blocks[cell.index()])).memory());
            smooth.time(&meshes, |(chunks, mesh)| {
                let mut mesh = mesh.clone();
                self.smoother.smooth(&mut mesh, chunks, materials, Scale::Blocks);
                mesh.size()
            });
            game.time(&scene.ours, |chunk| self.as_in_game(chunk, materials));
            light.time(&scene.ours, |chunk| black_box(ChunkLight::compute(chunk, materials)).cells().len());
            connectivity.time(&chunks, |chunks| {
                usize::from(black_box(Connectivity::of(chunks.center())) == Connectivity::OPEN)
            });
        }
        let (ours_faces, peer_faces, game_faces) = (ours.faces, raw.faces, game.faces);
        let [ours, raw, masks_given, block_mesh, pack, smooth, game, light, connectivity] =
            times.map(Best::microseconds);
        println!(
            "{{\"scene\":\"{}\",\"ours_us\":{ours:.1},\"peer_raw_us\":{raw:.1},\
             \"peer_masks_given_us\":{masks_given:.1},\"block_mesh_us\":{block_mesh:.1},\
             \"ours_faces\":{ours_faces},\"peer_faces\":{peer_faces},\"pack_us\":{pack:.1},\"smooth_us\":{smooth:.1},\
             \"game_us\":{game:.1},\"game_faces\":{game_faces},\"light_us\":{light:.1},\
             \"connectivity_us\":{connectivity:.1}}}",
            scene.name
        );
    }
}

/// The SIMD level that the options ask for.
fn simd_level(has_option: impl Fn(&str) -> bool) -> Result<Level, BoxError> {
    if has_option("--avx2") {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Level::new().as_avx2() {
            return Ok(Level::Avx2(avx2));
        }
        return Err("this processor has no AVX2".into());
    }
    Ok(if has_option("--portable") { Level::baseline() } else { Level::new() })
}

fn main() -> Result<(), BoxError> {
    let start = Instant::now();
    black_box(Shape::SLOPE.volume());
    let shapes = start.elapsed();
    black_box(polygon_table());
    eprintln!(
        "start-up: the shape table takes {shapes:.1?}, and with the polygon table {:.1?}",
        start.elapsed()
    );

    let (options, names): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with('-'));
    let has_option = |name: &str| options.iter().any(|option| option == name);
    let is_wanted = |scene: &str| {
        let matches =
            |name: &String| name.strip_suffix('*').map_or(name == scene, |start| scene.starts_with(start));
        names.is_empty() || names.iter().any(matches)
    };
    let mut bench = Bench {
        mesher: Mesher::with_simd_level(simd_level(has_option)?),
        smoother: Smoother::default(),
        peers: Peers::new(),
        rounds: if has_option("--quick") { QUICK_ROUNDS } else { ROUNDS },
    };
    let mut materials = Materials::new();
    for scene in scenes::all(&mut materials).iter().filter(|scene| is_wanted(scene.name)) {
        bench.report(scene, &materials);
    }
    let (scenes, materials) = wilds::all(is_wanted)?;
    scenes.iter().for_each(|scene| bench.report(scene, &materials));
    Ok(())
}
