use glam::DVec3;
use tetravox_chunk::{Block, CellPos, Material, PlacedProp, Region};
use tetravox_physics::internal::BodyExt;
use tetravox_physics::{Body, BodySettings, Path, PathFinder, ground_height};
use tetravox_shape::{Axis, Shape, Solid, Symmetry};
use tetravox_terrain::{Flat, Hills};
use tetravox_world::World;

fn flat() -> (World, Material) {
    let mut world = World::new(Flat::new()).unwrap();
    world.load(Region::new([-32; 3], [31; 3])).unwrap();
    let stone = world.material("stone").unwrap();
    (world, stone)
}

fn sized(width: f64, height: f64) -> BodySettings {
    let mut settings = BodySettings::default();
    (settings.width, settings.height) = (width, height);
    settings
}

fn put_prop(world: &mut World, cell: [i32; 3], name: &str, turns: usize) {
    let prop = PlacedProp::new(world.prop(name).unwrap());
    let placed = (0..turns).fold(prop, |placed, _| placed.transformed(Symmetry::turn(Axis::Y)));
    for (cell, block) in world.materials().prop_cells(cell, world.materials().prop_block(placed)) {
        world.set(cell, block).unwrap();
    }
}

/// Has a body follow a path, at its own step and at a simulation's. It says where one got lost.
fn walk(world: &World, settings: BodySettings, path: &Path) -> Result<(), String> {
    for steps in [1, 3] {
        let (mut world, mut path) = (world.fork().unwrap(), path.clone());
        let mut body = Body::new(path.points().next().unwrap()).unwrap();
        body.set_settings(settings).unwrap();
        while !path.is_finished() {
            if path.is_lost() {
                let ahead = Vec::from_iter(path.points_ahead().take(3).map(|point| point.to_array()));
                return Err(format!(
                    "{} wide at {steps} steps: lost at {} on {ahead:?}",
                    settings.width,
                    body.position()
                ));
            }
            path.doors_ahead(&world, &body)
                .into_iter()
                .for_each(|(cell, block)| _ = world.set(cell, block).unwrap());
            body.stride(&world, path.steer(&body, Body::STEP * f64::from(steps)), steps);
        }
        assert!(body.position().distance(path.points().last().unwrap()) < 0.6);
    }
    Ok(())
}

#[track_caller]
fn find_and_walk(world: &World, finder: PathFinder, from: [f64; 3], to: [f64; 3]) -> Option<Path> {
    finder.find(world, from, to).unwrap().inspect(|path| walk(world, finder.settings, path).unwrap())
}

fn person() -> PathFinder {
    PathFinder::new(BodySettings::default())
}

#[test]
fn a_way_over_open_ground_is_straight() {
    let path = find_and_walk(&flat().0, person(), [0.0, 3.0, 0.5], [20.0, 0.0, 0.5]).unwrap();
    assert!((path.length() - 20.0).abs() < 0.01, "{}", path.length());
    assert_eq!(path.points().last(), Some(DVec3::new(20.0, 0.0, 0.5)));
    assert!(person().find(&flat().0, [0.0; 3], [f64::NAN; 3]).is_err());
}

#[test]
fn a_body_takes_only_the_gaps_that_it_fits() {
    let (mut world, stone) = flat();
    world.fill(Region::new([0, 0, -32], [0, 5, 31]), stone).unwrap();
    for (z, [width, height]) in [(0, [1, 1]), (6, [1, 2]), (14, [2, 3])] {
        world.fill(Region::new([0, 0, z], [0, height - 1, z + width - 1]), Block::AIR).unwrap();
    }
    for (width, height, gap) in
        [(0.4, 0.5, Some(0.5)), (0.6, 1.8, Some(6.5)), (1.8, 2.5, Some(15.0)), (2.4, 2.0, None)]
    {
        let path =
            find_and_walk(&world, PathFinder::new(sized(width, height)), [-5.5, 0.0, 0.5], [5.5, 0.0, 0.5]);
        assert_eq!(
            path.and_then(|path| path.points().find(|point| (0.0..=1.0).contains(&point.x)))
                .map(|point| point.z),
            gap
        );
    }
}

#[test]
fn a_way_leads_through_a_door_up_a_ladder_and_down_again() {
    let (mut world, stone) = flat();
    world.fill(Region::new([0, 0, 0], [6, 7, 6]), stone).unwrap();
    world.fill(Region::new([1, 0, 1], [5, 6, 5]), Block::AIR).unwrap();
    put_prop(&mut world, [3, 0, 6], "door", 0);
    (0..8).for_each(|y| put_prop(&mut world, [3, y, 1], "ladder", 0));
    let (street, roof) = ([12.5, 0.0, 12.5], [5.5, 8.0, 5.5]);
    assert!(find_and_walk(&world, person(), street, roof).is_some());
    assert!(find_and_walk(&world, person(), roof, street).is_some());
    let mut animal = person();
    animal.opens_doors = false;
    assert_eq!(find_and_walk(&world, animal, street, roof), None);
}

#[test]
fn a_swimmer_crosses_a_moat() {
    let (mut world, _) = flat();
    let water = world.material("water").unwrap();
    world.fill(Region::new([0, -5, -32], [7, -1, 31]), water).unwrap();
    assert!(find_and_walk(&world, person(), [-4.5, 0.0, 0.5], [12.5, 0.0, 3.5]).is_some());
    let mut cat = person();
    cat.swims = false;
    assert_eq!(find_and_walk(&world, cat, [-4.5, 0.0, 0.5], [12.5, 0.0, 3.5]), None);
}

#[test]
fn a_slope_is_climbed_unless_it_is_too_steep_and_a_cliff_is_not_jumped_off() {
    let (mut world, stone) = flat();
    world.fill(Region::new([-32, 0, -32], [-1, 4, 31]), stone).unwrap();
    let (top, foot) = ([-3.5, 5.0, 0.5], [9.5, 0.0, 0.5]);
    assert_eq!(find_and_walk(&world, person(), top, foot), None);
    for x in 0..5 {
        world.set([x, 4 - x, 9], Block::new(Shape::SLOPE, stone)).unwrap();
    }
    let mut cart = person();
    cart.settings.jump_height = 0.0;
    assert!(find_and_walk(&world, cart, foot, top).is_some());
    cart.settings.slope_limit = 30.0;
    assert_eq!(find_and_walk(&world, cart, foot, top), None);
}

/// Finds ways between random points for bodies of three sizes, and walks them all.
fn walk_every_path(
    world: &World,
    middle: DVec3,
    reach: f64,
    random: &mut fastrand::Rng,
    pairs: usize,
) -> usize {
    let (mut found, mut failures) = (0, Vec::new());
    for pair in 0..pairs {
        let mut finder = PathFinder::new([sized(0.6, 1.8), sized(0.4, 0.5), sized(1.4, 1.4)][pair % 3]);
        finder.max_nodes = 2000;
        let [from, to] = [(); 2].map(|()| {
            let above = middle + DVec3::new(random.f64() - 0.5, 0.0, random.f64() - 0.5) * 2.0 * reach;
            above.with_y(ground_height(world, above, 200.0).unwrap().unwrap() + 0.5)
        });
        if let Some(path) = finder.find(world, from, to).unwrap() {
            found += 1;
            failures.extend(walk(world, finder.settings, &path).err());
        }
    }
    assert!(failures.is_empty(), "{} of {found}: {failures:#?}", failures.len());
    found
}

#[test]
fn a_body_walks_every_path_that_is_found_over_the_hills() {
    let mut world = World::new(Hills::new(7)).unwrap();
    let middle = world.generator().spawn() + DVec3::Y * 60.0;
    let cell = CellPos::containing(middle);
    world
        .load(Region::new(
            [cell.x - 100, cell.y - 120, cell.z - 100],
            [cell.x + 100, cell.y + 8, cell.z + 100],
        ))
        .unwrap();
    assert!(walk_every_path(&world, middle, 90.0, &mut fastrand::Rng::with_seed(1), 150) > 75);
}

#[test]
fn a_body_walks_every_path_that_is_found_over_random_shapes_props_and_pools() {
    let (solids, mut found) = (Vec::from_iter(Solid::all()), 0);
    for seed in 0..6 {
        let ((mut world, stone), mut random) = (flat(), fastrand::Rng::with_seed(seed));
        let water = world.material("water").unwrap();
        for [x, _, z] in Region::new([-14, 0, -14], [14, 0, 14]).cells().map(CellPos::to_array) {
            match random.u8(..40) {
                0..10 => {
                    _ = world.set(
                        [x, 0, z],
                        Block::from_solid(solids[random.usize(..solids.len())], stone, Material::AIR),
                    )
                }
                10..15 => _ = world.fill(Region::new([x, 0, z], [x, random.i32(0..3), z]), stone),
                15 => _ = world.fill(Region::new([x, -random.i32(1..4), z], [x + 1, -1, z + 1]), water),
                16..19 => put_prop(
                    &mut world,
                    [x, 0, z],
                    ["door", "fence", "ladder", "gate"][random.usize(..4)],
                    random.usize(..4),
                ),
                _ => {}
            }
        }
        found += walk_every_path(&world, DVec3::Y * 20.0, 14.0, &mut random, 60);
    }
    assert!(found > 250, "{found}");
}
