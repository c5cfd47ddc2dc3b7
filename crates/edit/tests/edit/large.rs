//! Tools on regions of many chunks, held to a cell-by-cell twin.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::{DVec3, IVec3};
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, Region};
use tetravox_edit::{Action, ActionError, Editor, Mirror, Paste, Plan, Selection};
use tetravox_shape::{Axis, Face, Symmetry};
use tetravox_world::{Progress, World, WorldError};

use crate::{random_shape, void};

type Cells = BTreeMap<CellPos, Block>;

#[track_caller]
fn assert_plans(plan: &Plan, expected: &Cells) {
    assert!(plan.blocks().collect::<Cells>() == *expected);
    assert_eq!(
        (plan.len(), plan.region()),
        (expected.len(), expected.keys().map(|&cell| Region::from(cell)).reduce(Region::union))
    );
}

#[test]
fn moving_turning_stacking_and_mirroring_give_what_moving_each_cell_does() {
    let mut random = Rng::with_seed(5);
    for round in 0..24 {
        let (mut world, brick) = void();
        let low = IVec3::from([(); 3].map(|()| random.i32(-40..8)));
        let size = IVec3::from([(); 3].map(|()| *random.choice(&[1, 3, 32, 45]).unwrap()));
        let (region, sparseness) = (Region::new(low, low + size - 1), [1, 2, 50][round % 3]);
        for cell in region.grown(1).cells() {
            if random.usize(..sparseness) == 0 {
                world.set(cell, Block::new(random_shape(&mut random), brick)).unwrap();
            }
        }
        let (selection, blocks) =
            (Selection::new(region).unwrap(), Cells::from_iter(world.blocks(region).unwrap()));
        let moved_by = |step: IVec3| blocks.iter().map(move |(&cell, &block)| (cell + step, block));
        let cleared = || region.cells().map(|cell| (cell, Block::AIR));

        let step = IVec3::from([(); 3].map(|()| random.i32(-33..33)));
        assert_plans(&selection.moved(&world, step).unwrap(), &cleared().chain(moved_by(step)).collect());

        let (face, copies) = (Face::ALL[round % 6], random.i32(0..4));
        let stacked = (1..=copies).flat_map(|copy| moved_by(face.normal() * size * copy)).collect();
        assert_plans(&selection.stacked(&world, face, copies as u32).unwrap(), &stacked);

        let symmetry = Symmetry::all().nth(random.usize(..48)).unwrap();
        let lowest = symmetry.apply(size - 1).min(IVec3::ZERO);
        let turn = |(&cell, block): (&CellPos, &Block)| {
            ((symmetry.apply(cell - region.min()) - lowest + step).into(), block.transformed(symmetry))
        };
        let grid = selection.copy(&world).unwrap().transformed(symmetry);
        let pasted = Plan::paste(&grid, step, Paste::SkipAir).unwrap();
        assert_plans(&pasted, &blocks.iter().map(turn).collect());

        let image = |(cell, block): (CellPos, Block)| {
            (CellPos::new(9 - cell.x, cell.y, cell.z), block.transformed(Symmetry::mirror(Axis::X)))
        };
        let mirrored = pasted.blocks().map(image).chain(pasted.blocks()).collect();
        let mirror = Mirror::across(&[Axis::X], DVec3::X * 5.0);
        assert_plans(&mirror.repeat(&pasted), &mirrored);
        let [low, high] = [region.min(), region.max()].map(|corner| image((corner, Block::AIR)).0);
        assert_eq!(Vec::from_iter(mirror.images(region)), [Region::new(low, high)]);
    }
}

/// Land in which no two chunks are alike, and a layer of 1,600 of them, which is past what stays unpacked.
fn rough_land() -> (World, Region) {
    let stone = void().0.material("stone").unwrap();
    let generator = move |position: ChunkPos| {
        let (mut random, mut chunk) = (Rng::with_seed((position.x * 1000 + position.z) as u64), Chunk::AIR);
        for _ in 0..if position.y == 0 { 20 } else { 0 } {
            let cell = CellPos::new(random.i32(0..32), random.i32(0..3), random.i32(0..32));
            chunk.set(cell.local(), Block::new(random_shape(&mut random), stone));
        }
        chunk
    };
    (World::new(generator).unwrap(), Region::new([0, 1, 0], [1279, 1, 1279]))
}

#[test]
fn a_thin_region_of_many_chunks_is_moved_and_put_back_in_little_memory() {
    let ((mut world, layer), (untouched, _)) = (rough_land(), rough_land());
    let (step, around) = (IVec3::new(3, 1, -5), layer.grown(6));
    let blocks = |world: &World| {
        Cells::from_iter(around.chunks().flat_map(|position| {
            Vec::from_iter(
                world
                    .read_chunk(position)
                    .unwrap()
                    .occupied()
                    .map(|(cell, block)| (position.cell(cell), block)),
            )
        }))
    };
    let before = blocks(&untouched);
    let (lifted, mut expected): (Cells, Cells) = before.iter().partition(|(cell, _)| layer.contains(**cell));
    expected.extend(lifted.into_iter().map(|(cell, block)| (cell + step, block)));

    let change = Selection::new(layer).unwrap().moved(&world, step).unwrap().apply(&mut world).unwrap();
    assert!(blocks(&world) == expected);
    // The first 32 MiB stay unpacked.
    assert!(change.memory() < 36 << 20, "{} bytes", change.memory());
    assert!(expected.iter().step_by(97).all(|(&cell, &block)| world.read_block(cell).unwrap() == block));
    world.apply(&change.reversed()).unwrap();
    assert!(blocks(&world) == before);
}

#[test]
fn long_work_reports_its_progress_and_changes_nothing_once_cancelled() {
    let ((mut world, layer), progress) = (rough_land(), Progress::new());
    let brick = world.material("brick").unwrap();
    let outcome = world.with_progress(&progress, |world| {
        let mut edit = world.edit();
        let cancel_halfway = |cell: CellPos, _| {
            if cell.local().index() == 1024 && progress.stage() == "building" && progress.fraction() > 0.5 {
                progress.cancel();
            }
            brick.into()
        };
        edit.map(layer, cancel_halfway).map(|()| edit.commit())
    });
    assert!(matches!(outcome, Err(WorldError::Cancelled)) && !world.has_unsaved_changes());
    world.fill(layer, brick).unwrap();
}

#[test]
fn planning_a_box_can_be_cancelled() {
    let ((mut world, brick), cancelled) = (void(), Progress::new());
    let (region, block) = (Region::new([0; 3], [4, 500_000, 3]), brick.into());
    cancelled.cancel();
    for action in [
        Action::Fill { region, block },
        Action::Shell { region, block },
        Action::Walls { region, block },
        Action::Clear(region),
    ] {
        let plan = world.with_progress(&cancelled, |world| Editor::new().plan(world, &action));
        assert!(matches!(plan, Err(ActionError::World(WorldError::Cancelled))), "{action:?}");
    }
}
