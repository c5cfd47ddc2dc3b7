//! What is meshed: 4 × 4 chunks of each scene, with the chunks around them.

use std::collections::HashMap;
use std::convert::Infallible;

use glam::IVec3;
use noise::{NoiseFn, Perlin};
use tetravox_chunk::{
    Block, CellPos, Chunk, ChunkPos, ColumnPos, Material, MaterialDef, Materials, Neighbourhood, Region,
};
use tetravox_fit::Ground;
use tetravox_light::internal::{SkyScan, Surroundings};
use tetravox_shape::{Crease, Face, Fold, Shape, Solid};

pub(crate) struct Scene {
    pub name: &'static str,
    pub is_lit: bool,
    pub ours: Vec<Surroundings>,
    /// The same scene in cubes, for the peers.
    pub cubes: Vec<Neighbourhood>,
}

fn height(x: f64, z: f64) -> f64 {
    16.0 + 7.0 * (0.061 * x + 1.0).sin() * (0.053 * z).cos()
        + 3.0 * (0.13 * x + 0.09 * z).sin()
        + (0.21 * x - 0.27 * z).sin()
}

/// A corner's height in quarters. Where a grid edge crosses a whole level, its nearer end moves onto that level.
fn corner_height(x: i32, z: i32) -> i32 {
    let exact = |[east, south]: [i32; 2]| height((x + east).into(), (z + south).into());
    let (own, level) = (exact([0, 0]), exact([0, 0]).round());
    let is_across =
        |other: f64| (other - level) * (own - level) < 0.0 && (own - level).abs() <= (other - level).abs();
    let snaps = [[1, 0], [-1, 0], [0, 1], [0, -1]].map(exact).into_iter().any(is_across);
    (4.0 * if snaps { level } else { own }).round() as i32
}

/// A cell of the hills as a fold, creased so that its two triangles cross as few levels as they can.
fn folded(cell: CellPos, corners: [i32; 4]) -> Solid {
    let [a, b, c, d] = corners;
    let crosses = |from: i32, to: i32| from.min(to).div_euclid(4) < (from.max(to) - 1).div_euclid(4);
    let is_ac = (crosses(a, c), (a - c).abs()) <= (crosses(b, d), (b - d).abs());
    let heights = corners.map(|height| (height - 4 * cell.y).clamp(0, 4) as u8);
    Fold::new(Face::PosY, heights, if is_ac { Crease::Ac } else { Crease::Bd }).unwrap().solid()
}

fn sixteen(mut block_at: impl FnMut(CellPos) -> Block) -> Vec<Surroundings> {
    let measured = Region::new([0; 3], [127, 31, 127]);
    let chunks: HashMap<ChunkPos, Chunk> =
        measured.grown(1).chunks().map(|at| (at, Chunk::from_fn(|cell| block_at(at.cell(cell))))).collect();
    let sky = |column: ColumnPos| {
        let mut scan = SkyScan::new();
        [1, 0, -1].into_iter().for_each(|y| scan.descend(y, &chunks[&column.chunk(y)], &Materials::new()));
        Ok::<_, Infallible>(scan.finish())
    };
    let surroundings =
        |at| Surroundings::new(at, Neighbourhood::from_fn(|step: IVec3| chunks[&(at + step)].clone()), sky);
    measured.chunks().flat_map(surroundings).collect()
}

pub(crate) fn all(materials: &mut Materials) -> Vec<Scene> {
    let [grass, dirt, stone] = ["grass", "dirt", "stone"].map(|name| {
        let mut definition = MaterialDef::colored(name, [0; 3]);
        definition.natural = true;
        materials.add(definition).unwrap()
    });
    let depth = |cell: CellPos| height(cell.center().x, cell.center().z) - cell.center().y;
    let layer = |depth: f64| match depth {
        ..1.0 => grass,
        ..4.0 => dirt,
        _ => stone,
    };
    let cube_if = |is_solid: bool, material| Block::cube(if is_solid { material } else { Material::AIR });

    let hills = sixteen(|cell| cube_if(depth(cell) > 0.0, layer(depth(cell))));
    let perlin = Perlin::new(1);
    let caves = sixteen(|cell| cube_if(perlin.get((cell.corner() / 13.0).to_array()) > 0.1, stone));
    let checker = sixteen(|cell| cube_if((cell.x + cell.y + cell.z) % 2 == 0, stone));
    let mut grounds = HashMap::new();
    let shaped_hills = sixteen(|cell| {
        let ground =
            grounds.entry(cell.chunk().column()).or_insert_with_key(|&column| Ground::new(column, height));
        Block::new(ground.shape(cell), layer(depth(cell)))
    });
    let mut corners = HashMap::new();
    let folded_hills = sixteen(|cell| {
        let heights = || [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[x, z]| corner_height(cell.x + x, cell.z + z));
        let heights = *corners.entry((cell.x, cell.z)).or_insert_with(heights);
        Block::from_solid(folded(cell, heights), layer(depth(cell)), Material::AIR)
    });
    let (mut rng, shapes) = (
        fastrand::Rng::with_seed(1),
        Vec::from_iter(Shape::all().filter(|&shape| shape.canonical() == shape)),
    );
    let random_shapes = sixteen(|_| Block::new(shapes[rng.usize(..shapes.len())], stone));

    let scenes = [
        ("hills", false, &hills, &hills),
        ("caves", false, &caves, &caves),
        ("checker", false, &checker, &checker),
        ("shaped_hills", false, &shaped_hills, &hills),
        ("shaped_hills_lit", true, &shaped_hills, &hills),
        ("folded_hills", false, &folded_hills, &hills),
        ("folded_hills_lit", true, &folded_hills, &hills),
        ("random_shapes", false, &random_shapes, &checker),
    ];
    let chunks_of = |scene: &[Surroundings]| scene.iter().map(|each| each.chunks().clone()).collect();
    scenes
        .map(|(name, is_lit, ours, cubes)| Scene {
            name,
            is_lit,
            ours: ours.clone(),
            cubes: chunks_of(cubes),
        })
        .into()
}
