use std::collections::HashMap;

use fastrand::Rng;
use glam::IVec3;
use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Block, Chunk, Grid, LocalPos, Material, MaterialDef, Materials, Region};
use tetravox_shape::{Axis, Shape, Solid, Symmetry};

use crate::{any_block, any_solid, some_materials};

fn assert_layers_hold(chunk: &Chunk, model: &[Block]) {
    let (mut paints, mut numbers) = (HashMap::new(), HashMap::new());
    for (y, blocks) in model.chunks(1024).enumerate() {
        let (mut numbered, mut shapes) = ([[0; 32]; 32], [[Solid::AIR; 32]; 32]);
        if chunk.read_palette_indices(y, &mut numbered) {
            for (&number, block) in numbered.as_flattened().iter().zip(blocks) {
                let paint = (block.material(), block.fill());
                assert_eq!(*paints.entry(number).or_insert(paint), paint);
                assert_eq!(*numbers.entry(paint).or_insert(number), number);
            }
        }
        if chunk.read_opaque_shapes(y, &mut shapes) {
            assert!(blocks.iter().map(|block| block.solid_where(Material::is_opaque)).eq(shapes.concat()));
        }
    }
}

fn assert_holds(chunk: &Chunk, model: &[Block]) {
    assert_layers_hold(chunk, model);
    for (cell, &block) in LocalPos::all().zip(model) {
        assert_eq!((chunk.get(cell), chunk.material(cell)), (block, block.material()));
        let (number, bit) = (cell.index() / 32, cell.index() % 32);
        let row = chunk.rows()[number];
        let is_cube = block.shape() == Shape::CUBE;
        let kinds = [
            !block.is_air(),
            is_cube && block.material().is_opaque(),
            is_cube && !block.material().is_opaque(),
            block.is_shaped(),
        ];
        assert_eq!(
            [row.occupied(), row.opaque_cubes(), row.clear_cubes(), row.shaped()]
                .map(|cells| cells >> bit & 1 == 1),
            kinds
        );
        assert_eq!(chunk.glowing().is_some_and(|rows| rows[number] >> bit & 1 == 1), block.glows());
        let corner = LocalPos::wrapping(cell.to_ivec3() & -chunk.uniform_side(cell));
        assert_eq!(model[corner.index()], block);
        assert!(block.is_air() || chunk.only_material().is_none_or(|only| only == block.material()));
    }
}

#[test]
fn a_chunk_holds_what_an_array_does_with_few_materials_or_many() {
    let mut rng = Rng::with_seed(2);
    for (material_count, edits) in [(3, 40), (8, 5_000), (300, 3_000)] {
        let materials = some_materials(material_count);
        let mut model = vec![any_block(&mut rng, &materials); LocalPos::COUNT];
        let mut chunk = Chunk::uniform(model[0]);
        let (snapshot, first_model) = (chunk.clone(), model.clone());
        for _ in 0..edits {
            let cell = LocalPos::wrapping(IVec3::new(rng.i32(..), rng.i32(..), rng.i32(..)));
            let block = any_block(&mut rng, &materials);
            assert_eq!(chunk.set(cell, block), std::mem::replace(&mut model[cell.index()], block));
        }
        let rebuilt = Chunk::from_fn(|cell| model[cell.index()]);
        assert_holds(&chunk, &model);
        assert_holds(&rebuilt, &model);
        let runs = Vec::from_iter(model.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())));
        assert!(chunk.runs() == runs && Chunk::from_runs(&runs[1..]).is_none());
        assert_holds(&Chunk::from_runs(&runs).unwrap(), &model);
        assert_holds(&snapshot, &first_model);
        assert!(chunk == rebuilt && chunk != snapshot);

        let mut packed = chunk.packed();
        assert!(
            packed == rebuilt && packed == rebuilt.packed() && packed != snapshot && packed.runs() == runs
        );
        assert!(packed.memory() < chunk.memory() / 2, "comparing has unpacked it");
        assert_eq!(packed.materials_where(|_| true), chunk.materials_where(|_| true));
        assert_holds(&packed, &model);
        let (cell, block) = (LocalPos::default(), any_block(&mut rng, &materials));
        assert_eq!(packed.set(cell, block), std::mem::replace(&mut model[0], block));
        assert_holds(&packed, &model);
    }
}

#[test]
fn uniform_parts_cost_nothing() {
    let stone = Block::cube(some_materials(2)[1]);
    assert_eq!(Chunk::from_fn(|_| stone).memory(), size_of::<Chunk>());
    let ground = Chunk::from_fn(|cell| if cell.to_ivec3().y < 13 { stone } else { Block::AIR });
    assert!(ground.memory() < LocalPos::COUNT * 11 / 10, "{} bytes", ground.memory());
}

#[test]
fn a_turned_grid_has_its_cells_and_shapes_turned() {
    let (mut rng, materials) = (Rng::with_seed(3), some_materials(4));
    let mut grid = Grid::new([35, 2, 3]);
    grid.region().cells().for_each(|cell| _ = grid.set(cell, any_block(&mut rng, &materials)));
    assert_eq!(grid.set([35, 0, 0], Block::AIR), None);
    let turn = Symmetry::turn(Axis::Y);
    let turned = grid.transformed(turn);
    assert_eq!(turned.region(), Region::new([0; 3], [2, 1, 34]));
    for cell in grid.region().cells() {
        assert_eq!(turned.get([cell.z, cell.y, 34 - cell.x]), grid.get(cell).transformed(turn));
    }
    assert!(
        Symmetry::all().all(|symmetry| grid.transformed(symmetry).transformed(symmetry.inverse()) == grid)
    );
}

#[test]
fn levels_of_liquid_survive_every_way_of_storing_a_chunk() {
    let (mut list, mut rng) = (Materials::new(), Rng::with_seed(9));
    let mut definition = MaterialDef::colored("brine", [0; 3]);
    definition.liquid = true;
    let [brine, stone] =
        [definition, MaterialDef::colored("stone", [0; 3])].map(|each| list.add(each).unwrap());
    let any = |rng: &mut Rng| match rng.u8(..4) {
        0 => Block::spring(brine),
        1 => Block::from_solid(any_solid(rng), stone, Material::AIR).flooded(brine, rng.f64()),
        _ => Block::AIR.flooded(brine, rng.f64() * 1.5),
    };
    for run in [1, 700, LocalPos::COUNT] {
        let blocks = std::iter::repeat_with(|| std::iter::repeat_n(any(&mut rng), run)).flatten();
        let mut model = Vec::from_iter(blocks.take(LocalPos::COUNT));
        let mut chunk = Chunk::from_fn(|cell| model[cell.index()]);
        for cell in LocalPos::all().step_by(1001) {
            model[cell.index()] = any(&mut rng);
            chunk.set(cell, model[cell.index()]);
        }
        for form in [Chunk::from_runs(&chunk.runs()).unwrap(), chunk.packed(), chunk] {
            assert!(form.blocks().eq(model.iter().copied()));
        }
    }
}
