use std::collections::HashSet;

use fastrand::Rng;
use tetravox_chunk::{Block, Chunk, ChunkPos};
use tetravox_mesh::internal::Connectivity;
use tetravox_shape::Face;

use crate::Palette;

#[test]
fn faces_see_one_another_as_a_cell_by_cell_flood_finds() {
    let (mut rng, stone) = (Rng::with_seed(10), Block::cube(Palette::new().stone));
    let region = ChunkPos::default().region();
    let mut seen = HashSet::new();
    // Open cells begin to join across a chunk at about 31%.
    for open_share in [0.02, 0.1, 0.2, 0.25, 0.28, 0.3, 0.33] {
        let chunk = Chunk::from_fn(|_| if rng.f64() < open_share { Block::AIR } else { stone });
        let mut unvisited =
            HashSet::<_>::from_iter(region.cells().filter(|cell| chunk.get(cell.local()).is_air()));
        let mut joined = HashSet::new();
        for start in region.cells() {
            let (mut stack, mut touched) = (Vec::from_iter(unvisited.take(&start)), HashSet::new());
            while let Some(cell) = stack.pop() {
                touched.extend(Face::ALL.into_iter().filter(|face| !region.contains(cell + face.normal())));
                stack
                    .extend(Face::ALL.into_iter().filter_map(|face| unvisited.take(&(cell + face.normal()))));
            }
            joined.extend(touched.iter().flat_map(|&entry| touched.iter().map(move |&exit| (entry, exit))));
        }
        let sight = Connectivity::of(&chunk);
        for (entry, exit) in Face::ALL.into_iter().flat_map(|entry| Face::ALL.map(|exit| (entry, exit))) {
            assert_eq!(sight.joins(entry, exit), joined.contains(&(entry, exit)));
        }
        seen.insert(sight.joins(Face::NegX, Face::PosX));
    }
    assert_eq!(seen.len(), 2);
}
