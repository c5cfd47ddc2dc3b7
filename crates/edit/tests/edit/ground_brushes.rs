use std::sync::Arc;

use glam::DVec3;
use tetravox_chunk::{Block, Chunk, ChunkPos, Grid, Region};
use tetravox_edit::{Action, Brush, Editor, GroundBrush, Mask, Pitch, Relief, RoofStyle, Selection};
use tetravox_world::World;

use crate::kit::{below, build, fill, meadow, named};
use crate::void;

fn count(world: &World, name: &str) -> usize {
    world
        .blocks(Region::new([-32, -9, -32], [31, 20, 31]))
        .unwrap()
        .filter(|(_, block)| block.material() == named(world, name))
        .count()
}

#[test]
fn no_ground_tool_touches_a_house_of_any_material_or_the_ground_in_it() {
    for walls in ["brick", "stone", "log", "#aa3322"] {
        let mut world = meadow();
        let (material, house) = (world.material(walls).unwrap(), Region::new([-1, -1, -1], [9, 12, 9]));
        Selection::new(Region::new([0; 3], [8, 3, 8])).unwrap().walls(material).apply(&mut world).unwrap();
        let roof = Brush::roof(Region::new([-1, 4, -1], [9, 4, 9]), Pitch::default(), RoofStyle::Gabled);
        build(&mut world, |world| roof.add(world, named(world, "roof_tiles")));
        let (before, center) = (world.read_grid(house).unwrap(), DVec3::new(11.0, 0.0, 4.0));
        assert!(Relief::Smooth.plan(&world, center, 6).unwrap().is_empty(), "{walls}");
        for relief in [Relief::Raise(6), Relief::Smooth, Relief::Flatten, Relief::Lower(8), Relief::Smooth] {
            build(&mut world, |world| relief.plan(world, center, 9));
            assert!(world.read_grid(house).unwrap() == before, "{relief:?} beside {walls}");
        }
        build(&mut world, |world| GroundBrush::paint([named(world, "sand")], 9).plan(world, center));
        assert!(
            world.read_grid(house).unwrap() == before && below(&world, [15.0, 20.0, 4.0]).unwrap().0 < -1.0
        );
    }
}

#[test]
fn a_wall_of_stone_with_no_roof_is_not_ground() {
    let mut world = meadow();
    fill(&mut world, [0, 0, -20], [0, 2, 20], "stone");
    assert!(Relief::Smooth.plan(&world, DVec3::X * 2.0, 6).unwrap().is_empty());
}

#[test]
fn a_games_own_ground_is_ground_and_so_is_an_island_of_any_material() {
    let mut materials = void().0.materials().as_ref().clone();
    let soil = materials.resolve("#806040").unwrap();
    let ground = move |chunk: ChunkPos| if chunk.y < 0 { Chunk::uniform(soil.into()) } else { Chunk::AIR };
    let (generated, mut island) = (World::builder(ground).materials(materials).build().unwrap(), void().0);
    fill(&mut island, [-20, -4, -20], [20, -1, 20], "marble");
    for (mut world, name) in [(generated.fork().unwrap(), "#806040"), (island, "marble")] {
        build(&mut world, |world| Relief::Raise(3).plan(world, DVec3::ZERO, 8));
        assert_eq!(below(&world, [0.0, 9.0, 0.0]).map(|(y, name)| (y.round(), name)), Some((3.0, name)));
    }
}

#[test]
fn plants_ride_on_the_ground_and_a_trunk_still_reaches_it() {
    let mut world = meadow();
    let poppy = world.prop("poppy").map(|prop| world.materials().prop_block(prop)).unwrap();
    world.set([0, 0, 0], poppy).unwrap();
    fill(&mut world, [1, 4, -2], [5, 6, 2], "leaves");
    let trunk = Block::new(tetravox_shape::Shape::POST, named(&world, "log"));
    world.fill(Region::new([3, 0, 0], [3, 5, 0]), trunk).unwrap();
    build(&mut world, |world| Relief::Lower(3).plan(world, DVec3::ZERO, 9));
    let poppies =
        world.blocks(Region::new([0, -9, 0], [0, 9, 0])).unwrap().filter(|&(_, block)| block == poppy);
    assert_eq!(
        Vec::from_iter(poppies.map(|(cell, _)| f64::from(cell.y))),
        [below(&world, [0.99, 2.0, 0.99]).unwrap().0.ceil()]
    );
    assert_eq!(world.block([3, -1, 0]), Some(trunk));
    assert!((-9..5).all(|y| world.block([3, y, 0]).is_some_and(|block| !block.is_air())));
    build(&mut world, |world| Relief::Raise(6).plan(world, DVec3::ZERO, 9));
    assert_eq!(world.block([3, 3, 0]), Some(trunk));
    assert!(
        world
            .block([3, -1, 0])
            .is_some_and(|block| block.solid_where(|part| part.is_solid()) == tetravox_shape::Solid::CUBE)
    );
}

#[test]
fn flattening_levels_the_middle_at_the_height_pointed_at() {
    let mut world = meadow();
    build(&mut world, |world| Relief::Raise(9).plan(world, DVec3::ZERO, 24));
    build(&mut world, |world| Relief::Flatten.plan(world, DVec3::new(12.0, 5.5, 0.0), 8));
    for [x, z] in [[12.0, 0.0], [9.3, 1.0], [14.6, -2.0]] {
        assert!((below(&world, [x, 20.0, z]).unwrap().0 - 5.5).abs() < 1e-9);
    }
}

#[test]
fn paint_keeps_the_shapes_mixes_by_shares_and_can_be_painted_over() {
    let mut world = meadow();
    build(&mut world, |world| Relief::Raise(3).plan(world, DVec3::ZERO, 12));
    let [sand, gravel, paving, grass] = ["sand", "gravel", "paving", "grass"].map(|name| named(&world, name));
    let mix = GroundBrush::paint([sand, sand, sand, gravel], 20).plan(&world, DVec3::ZERO).unwrap();
    assert!(mix.blocks().all(|(cell, block)| block.solid() == world.block(cell).unwrap().solid()));
    mix.apply(&mut world).unwrap();
    let share = count(&world, "gravel") as f64 / count(&world, "sand") as f64;
    assert!((0.27..0.4).contains(&share), "{share}");
    build(&mut world, |world| GroundBrush::paint([paving], 8).plan(world, DVec3::ZERO));
    assert_eq!(below(&world, [3.0, 9.0, 2.0]).unwrap().1, "paving");
    build(&mut world, |world| GroundBrush::paint([grass], 10).plan(world, DVec3::ZERO));
    assert_eq!(count(&world, "paving"), 0);
}

#[test]
fn masks_keep_a_brush_to_a_material_and_to_slopes() {
    let mut world = meadow();
    fill(&mut world, [-32, -1, 0], [31, -1, 31], "sand");
    let raise = GroundBrush::relief(Relief::Raise(8), 12).masked(Mask::new().on(named(&world, "sand")));
    assert_eq!(raise.plan(&world, DVec3::ZERO).unwrap().region().unwrap().min().z, 0);
    build(&mut world, |world| Relief::Raise(8).plan(world, DVec3::ZERO, 12));
    build(&mut world, |world| {
        GroundBrush::paint([named(world, "stone")], 20)
            .masked(Mask::new().slope(30..=90))
            .plan(world, DVec3::ZERO)
    });
    assert_eq!(
        [0.5, 8.5, 16.5].map(|x| below(&world, [x, 20.0, -0.5]).unwrap().1),
        ["grass", "stone", "grass"]
    );
}

#[test]
fn scattering_stands_builds_on_dry_free_ground_and_dabs_may_overlap() {
    let mut world = meadow();
    fill(&mut world, [0, -1, -32], [31, -1, 31], "water");
    fill(&mut world, [-9, 0, -32], [-9, 0, 31], "brick");
    let post = Arc::new(Grid::from_fn([1, 2, 1], |_| Block::cube(named(&world, "gold"))));
    let brush = GroundBrush::scatter([post], 25, 20);
    let plan = brush.plan(&world, DVec3::ZERO).unwrap();
    assert!(plan.blocks().all(|(cell, _)| cell.x < 0 && cell.x != -9 && (0..2).contains(&cell.y)));
    assert!((120..190).contains(&(plan.len() / 2)), "{}", plan.len());
    plan.apply(&mut world).unwrap();
    assert!(brush.plan(&world, DVec3::ZERO).unwrap().is_empty());
}

#[test]
fn the_dabs_of_a_stroke_are_undone_and_redone_as_one() {
    let (mut world, mut editor) = (meadow(), Editor::new());
    let scene = |world: &World| world.read_grid(Region::new([-20, -4, -20], [30, 12, 20])).unwrap();
    let (before, brush) = (scene(&world), GroundBrush::relief(Relief::Raise(2), 6));
    for x in [0.0, 3.0, 6.0] {
        editor.perform(&mut world, &Action::Dab { brush: brush.clone(), center: DVec3::X * x }).unwrap();
    }
    let after = scene(&world);
    editor.history_mut().merge_last(3);
    editor.perform(&mut world, &Action::Undo).unwrap();
    assert!(scene(&world) == before && editor.history().undo_count() == 0);
    editor.perform(&mut world, &Action::Redo).unwrap();
    assert!(scene(&world) == after);
}
