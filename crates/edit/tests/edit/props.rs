use std::collections::HashSet;

use tetravox_chunk::{Block, CellPos, Material, Ray, Region};
use tetravox_edit::{Action, ActionError, Editor, Sculpt};
use tetravox_shape::{Axis, Face, Shape, Solid};
use tetravox_world::World;

use crate::void;

/// A floor whose top is at y = 0, and a wall whose south face is at z = −3.
fn yard() -> World {
    let (mut world, brick) = void();
    world.fill(Region::new([-8, -1, -8], [8, -1, 8]), brick).unwrap();
    world.fill(Region::new([-8, 0, -4], [8, 3, -4]), brick).unwrap();
    world
}

fn place(
    world: &mut World,
    name: &str,
    from: [f64; 3],
    heading: [f64; 3],
) -> Result<Vec<CellPos>, ActionError> {
    let prop = world.prop(name).unwrap();
    let action = Action::PlaceProp {
        ray: Ray::new(from, heading).unwrap(),
        block: world.materials().prop_block(prop),
    };
    Ok(Editor::new().perform(world, &action)?.cells().map(|change| change.cell).collect())
}

fn front_and_state(world: &World, cell: [i32; 3]) -> (Face, &str) {
    let placed = world.block(cell).unwrap().prop().unwrap();
    (
        placed.symmetry().face(Face::PosZ),
        &world.materials().prop_definition(placed.prop()).state(placed.state()).name,
    )
}

#[test]
fn a_prop_faces_the_builder_or_leaves_its_wall_and_needs_room() {
    let mut world = yard();
    place(&mut world, "chair", [2.5, 2.0, 0.5], [-1.0, -1.0, 0.0]).unwrap();
    assert_eq!(front_and_state(&world, [0, 0, 0]).0, Face::PosX);
    place(&mut world, "torch", [2.5, 2.5, -1.0], [1.0, 0.0, -0.5]).unwrap();
    assert_eq!(front_and_state(&world, [6, 2, -3]), (Face::PosZ, "wall"));

    let bed = place(&mut world, "bed", [3.5, 2.0, 4.5], [0.0, -1.0, -1.0]).unwrap();
    assert_eq!(HashSet::from_iter(bed), HashSet::from([[3, 0, 2], [3, 0, 1]].map(CellPos::from)));
    world.set([-4, 1, 0], world.materials().get("brick").unwrap()).unwrap();
    assert!(matches!(
        place(&mut world, "door", [-3.5, 0.5, 1.0], [0.0, -1.0, -1.0]),
        Err(ActionError::NoFreeCell)
    ));
}

#[test]
fn a_door_opens_is_painted_and_goes_as_a_whole() {
    let (mut world, mut editor) = (yard(), Editor::new());
    place(&mut world, "door", [0.5, 2.0, 2.5], [0.0, -1.0, -1.0]).unwrap();
    let (halves, gold) =
        (|world: &World| [0, 1].map(|y| world.block([0, y, 0]).unwrap()), world.material("gold").unwrap());
    let (shut, ray) = (halves(&world), Ray::new([0.5, 1.5, 3.0], [0.0, 0.0, -1.0]).unwrap());
    editor.perform(&mut world, &Action::Use([0, 1, 0].into())).unwrap();
    assert_eq!([0, 1].map(|y| front_and_state(&world, [0, y, 0]).1), ["open"; 2]);
    editor.perform(&mut world, &Action::Undo).unwrap();
    assert_eq!(halves(&world), shut);
    editor.perform(&mut world, &Action::Paint { ray, material: gold }).unwrap();
    assert_eq!(halves(&world).map(Block::material), [gold; 2]);
    editor.perform(&mut world, &Action::Remove { ray }).unwrap();
    assert_eq!(halves(&world), [Block::AIR; 2]);
}

#[test]
fn a_block_takes_the_place_of_grass_and_a_log_lies_out_of_a_wall() {
    let mut world = yard();
    place(&mut world, "tall_grass", [0.5, 2.0, 0.5], [0.0, -1.0, 0.0]).unwrap();
    assert_eq!(
        place(&mut world, "table", [0.5, 2.0, 0.5], [0.0, -1.0, 0.0]).unwrap(),
        [CellPos::new(0, 0, 0)]
    );
    let (material, ray) =
        (world.material("log").unwrap(), Ray::new([0.5, 2.5, 0.0], [0.0, 0.0, -1.0]).unwrap());
    Editor::new().perform(&mut world, &Action::Place { ray, material, family: Default::default() }).unwrap();
    assert_eq!(world.block([0, 2, -3]).map(Block::grain), Some(Axis::Z));
}

#[test]
fn a_shared_corner_takes_its_neighbours_along_without_a_seam() {
    let (mut world, mut random) = (yard(), fastrand::Rng::with_seed(1));
    let height = |world: &World, x: f64, z: f64| {
        9.0 - world.cast(Ray::new([x, 9.0, z], [0.0, -1.0, 0.0]).unwrap(), 20.0).unwrap().unwrap().distance
    };
    let mut strokes = 0;
    for _ in 0..120 {
        let [x, z] = [(); 2].map(|()| f64::from(random.i32(0..5)) + 0.03);
        let (stroke, rise) = [(Sculpt::PullSharedCorner, 0.25), (Sculpt::PushSharedCorner, -0.25)]
            [usize::from(random.u8(..4) == 0)];
        let (before, ray) =
            (height(&world, x - 0.0299, z - 0.0298), Ray::new([x, 9.0, z + 0.01], [0.0, -1.0, 0.0]).unwrap());
        if before + rise > -0.9 && Editor::new().perform(&mut world, &Action::Sculpt { ray, stroke }).is_ok()
        {
            strokes += 1;
            for [east, south] in [[1e-4, 2e-4], [-1e-4, 2e-4], [1e-4, -2e-4], [-1e-4, -2e-4]] {
                assert!(
                    (height(&world, x - 0.03 + east, z - 0.03 + south) - before - rise).abs() < 1e-3,
                    "{x} {z}"
                );
            }
        }
    }
    assert!(strokes > 50, "{strokes}");
}

#[test]
fn one_corner_of_a_slab_moves_alone_and_a_hip_matches_two_slopes() {
    let (mut world, brick) = void();
    world.set([0, 0, 0], Block::new(Shape::SLAB, brick)).unwrap();
    let ray = Ray::new([0.1, 3.0, 0.1], [0.0, -1.0, 0.0]).unwrap();
    Editor::new().perform(&mut world, &Action::Sculpt { ray, stroke: Sculpt::PullCorner }).unwrap();
    assert_eq!(world.block([0, 0, 0]).unwrap().solid().to_string(), "fold/+y/3222/ac");

    for (cell, form) in [([5, 0, 4], "fold/+y/4004/ac"), ([4, 0, 5], "fold/+y/4400/ac")] {
        world.set(cell, Block::from_solid(form.parse().unwrap(), brick, Material::AIR)).unwrap();
    }
    assert_eq!(tetravox_edit::matching_solids(&world, [5, 0, 5], 1), [Solid::HIP]);
}
