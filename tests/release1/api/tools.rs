use tetravox::edit::{
    Aim, Brush, Family, History, Mirror, Paste, Pitch, Placement, Plan, Relief, RoofStyle, Sculpt, Selection,
    matching_shapes,
};
use tetravox::prelude::*;
use tetravox::world::WorldError;

use super::{assert_near, down_from, yard};
use crate::fingerprint::of_shapes;

fn scene(world: &World) -> Grid {
    world.read_grid(Region::new([-24; 3], [24; 3])).unwrap()
}

#[test]
fn a_plan_changes_nothing_until_it_is_applied_and_history_takes_it_back() -> Result<(), WorldError> {
    let ((mut world, brick), mut history) = (yard(), History::new());
    let mut plan = Plan::from_iter([(CellPos::new(0, 0, 0), Block::cube(brick))]);
    plan.set([2, -1, 0], Block::AIR);
    assert_eq!((plan.len(), plan.get([2, -1, 0]), plan.get([1, 0, 0])), (2, Some(Block::AIR), None));
    assert_eq!(
        (plan.region(), world.block([0; 3])),
        (Some(Region::new([0; 3], [2, -1, 0])), Some(Block::AIR))
    );

    let before = scene(&world);
    history.push(plan.apply(&mut world)?);
    assert_eq!((world.block([0; 3]), world.block([2, -1, 0])), (Some(brick.into()), Some(Block::AIR)));
    assert!(history.undo(&mut world)? && !history.undo(&mut world)? && scene(&world) == before);
    assert_eq!((history.undo_count(), history.redo_count()), (0, 1));
    assert!(history.redo(&mut world)? && world.block([0; 3]) == Some(brick.into()));

    history.set_limit(0);
    let mut edit = world.edit();
    Selection::new(Region::new([5; 3], [6; 3]))?.fill(brick).write(&mut edit)?;
    history.push(edit.commit());
    assert_eq!((history.limit(), history.undo_count(), history.last().is_some()), (0, 1, true));
    Ok(())
}

#[test]
fn an_aim_places_paints_sculpts_and_removes() -> Result<(), WorldError> {
    let (mut world, brick) = yard();
    let ground: Aim = Aim::cast(&world, Ray::new([2.4, 2.0, 0.6], [-1.0, -1.0, 0.0]).unwrap(), 9.0).unwrap();
    assert_near(ground.point(), [0.4, 0.0, 0.6]);
    let placement: Placement = ground.placement(&world, Family::Slope).unwrap();
    assert_eq!((placement.cell(), placement.shape()), (CellPos::new(0, 0, 0), Shape::SLOPE));
    assert_eq!(placement.with_shape(Shape::POST).block(brick), Block::new(Shape::POST, brick));
    assert_eq!((Family::of(Shape::SLOPE), Family::Slab.shape()), (Some(Family::Slope), Shape::SLAB));
    placement.with_shape(Shape::SLAB).plan(brick).apply(&mut world)?;

    let sand = world.material("sand")?;
    let slab = Aim::cast(&world, down_from([0.4, 5.0, 0.6]), 9.0).unwrap();
    let made = |plan: Plan| plan.get(slab.crossing().cell).unwrap();
    assert_eq!(made(slab.paint(sand)), Block::new(Shape::SLAB, sand));
    assert_eq!(made(slab.paint_fill(sand)), Block::filled(Shape::SLAB, brick, sand));
    assert_eq!(made(slab.remove()), Block::AIR);
    let volume = |sculpt| made(slab.sculpt(&world, sculpt).unwrap()).shape().volume();
    assert_eq!([Sculpt::Push, Sculpt::Pull].map(volume), [96, 288]);
    assert!(volume(Sculpt::Bevel) < 192);
    Ok(())
}

#[test]
fn a_gap_in_a_row_of_slopes_is_matched_by_a_slope() -> Result<(), WorldError> {
    let (mut world, brick) = yard();
    world.set([0, 0, -1], Block::new(Shape::SLOPE, brick))?;
    world.set([0, 0, 1], Block::new(Shape::SLOPE, brick))?;
    assert_eq!(matching_shapes(&world, [0, 0, 0], 1), [Shape::SLOPE]);
    Ok(())
}

#[test]
fn a_selection_is_filled_moved_turned_and_pasted() -> Result<(), WorldError> {
    let (mut world, brick) = yard();
    let room = Selection::new(Region::new([0; 3], [3, 2, 4]))?;
    assert_eq!([room.fill(brick).len(), room.shell(brick).len(), room.walls(brick).len()], [60, 54, 42]);

    let (slope, sand) = (Block::new(Shape::SLOPE, brick), world.material("sand")?);
    let flip = Symmetry::mirror(Axis::X);
    world.set([0, 0, 0], slope)?;
    assert_eq!(room.moved(&world, IVec3::new(9, 1, 0))?.get([9, 1, 0]), Some(slope));
    assert_eq!(room.stacked(&world, Face::PosY, 2)?.get([0, 6, 0]), Some(slope));
    assert_eq!(room.transformed(&world, flip)?.get([3, 0, 0]), Some(slope.transformed(flip)));
    assert_eq!(room.replace(&world, brick, sand)?.get([0; 3]), Some(Block::new(Shape::SLOPE, sand)));
    let (grid, clearing): (Grid, Plan) = room.cut(&world)?;
    assert!(grid == room.copy(&world)? && clearing.get([0; 3]) == Some(Block::AIR));
    assert_eq!(
        Vec::from_iter(Plan::paste(&grid, [7; 3], Paste::SkipAir)?.blocks()),
        [([7; 3].into(), slope)]
    );
    assert_eq!(Plan::paste(&grid, [7; 3], Paste::WithAir)?.len(), 60);
    Ok(())
}

#[test]
fn a_mirror_repeats_a_plan() {
    let slope = Block::new(Shape::SLOPE, yard().1);
    let plan = Plan::from_iter([(CellPos::new(3, 0, 1), slope)]);
    let mirror = Mirror::across(&[Axis::X], DVec3::ZERO);
    assert_eq!(mirror.repeat(&plan).get([-4, 0, 1]), Some(slope.transformed(Symmetry::mirror(Axis::X))));
    assert_eq!((mirror.axes(), Mirror::four_way(DVec3::ZERO).repeat(&plan).len()), (vec![Axis::X], 4));
}

#[test]
fn the_settled_brushes_build_the_same_shapes() {
    let (world, brick) = yard();
    let built = |brush: Brush| {
        let plan: Plan = brush.add(&world, brick).unwrap();
        of_shapes(
            plan.blocks().filter(|(_, block)| !block.is_air()).map(|(cell, block)| (cell, block.shape())),
        )
    };
    let (region, eaves) = (Region::new([0; 3], [7, 5, 7]), Region::new([0, 4, 0], [8, 4, 5]));
    assert_eq!(built(Brush::cylinder(region, Axis::Y).hollow()), "77b13662d28e54d5");
    assert_eq!(built(Brush::arch(region, Axis::Z)), "b05ebc1a20b536a5");
    assert_eq!(built(Brush::ramp([0, 0, 0], [7, 1, 0], 3)), "7eb792e6843c3fd5");
    assert_eq!(built(Brush::stairs(region, Face::PosX)), "e892e6777b7b6e6d");
    assert_eq!(built(Brush::spiral(region, Face::NegZ)), "2c5edc1a63776020");
    assert_eq!(built(Brush::roof(eaves, Pitch::new(1, 2).unwrap(), RoofStyle::Gabled)), "71340c2d4020b32d");
    assert_eq!(Some(Pitch::default()), Pitch::new(1, 1));
}

/// Their look is not promised.
#[test]
fn the_other_tools_build_something_near_their_place_that_can_be_undone() -> Result<(), WorldError> {
    let (mut world, brick) = yard();
    world.fill(Region::new([-9, 0, -9], [-1, 0, 9]), brick)?;
    let (region, eaves) = (Region::new([-4, 1, -4], [3, 8, 3]), Region::new([-4, 1, -3], [3, 1, 2]));
    let (pit, ground) = (region.moved(IVec3::NEG_Y * 5), Region::new([-6; 3], [6; 3]));
    let roof = |style| Brush::roof(eaves, Pitch::default(), style).add(&world, brick);
    let plans: Vec<(Plan, Region)> = vec![
        (Brush::sphere(region).add(&world, brick)?, region),
        (Brush::sphere(pit).carve(&world)?, pit),
        (Brush::dome(region).hollow().add(&world, brick)?, region),
        (Brush::cone(region).add(&world, brick)?, region),
        (roof(RoofStyle::Hipped)?, region),
        (roof(RoofStyle::Stepped)?, region),
        (roof(RoofStyle::CrossGabled)?, region),
        (Plan::line(region.min(), region.max(), brick)?, region),
        (Relief::Raise(2).plan(&world, DVec3::ZERO, 6)?, ground),
        (Relief::Lower(2).plan(&world, DVec3::ZERO, 6)?, ground),
        (Relief::Smooth.plan(&world, DVec3::ZERO, 6)?, ground),
    ];
    let (before, mut history) = (scene(&world), History::new());
    for (place, (plan, bounds)) in plans.into_iter().enumerate() {
        assert!(plan.blocks().all(|(cell, _)| bounds.grown(4).contains(cell)), "plan {place}");
        history.push(plan.apply(&mut world)?);
        assert!(scene(&world) != before, "plan {place}");
        assert!(history.undo(&mut world)? && scene(&world) == before, "plan {place}");
    }
    Ok(())
}
