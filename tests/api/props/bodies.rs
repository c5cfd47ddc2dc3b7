use tetravox::chunk::Collision;
use tetravox::materials::builtin_props;
use tetravox::prelude::*;

use super::{built, run};

/// Where the default body is after it has walked north from z = 3 for some seconds.
fn walk_north(world: &World, seconds: f64) -> DVec3 {
    let mut body = Body::new([0.5, 0.0, 3.0]).unwrap();
    (0..(seconds * 60.0) as u32).for_each(|_| body.step(world, Intent::towards(DVec3::NEG_Z)));
    body.position()
}

#[test]
fn a_door_or_gate_stops_the_default_body_until_it_is_opened() {
    let doors = ["door", "glazed_door", "iron_door"].map(|name| (name, 1));
    for (name, top) in doors.into_iter().chain([("gate", 2), ("iron_gate", 2)]) {
        for side in ["north", "south"] {
            let mut world = built(&format!(
                "fill -3 0 0 3 3 0 brick\nfill 0 0 0 0 {top} 0 air\nprop 0 0 0 {name} {side}"
            ));
            assert!(walk_north(&world, 2.0).z > 0.0, "a shut {name} facing {side}");
            run(&mut world, "use 0 0 0");
            assert!(walk_north(&world, 2.0).z < -2.0, "an open {name} facing {side}");
        }
    }
}

#[test]
fn a_fence_has_no_gap_and_plants_are_walked_through() {
    for name in ["fence", "picket_fence", "wall", "railing", "hedge", "pane", "bars"] {
        let row = Vec::from_iter((-2..3).map(|x| format!("prop {x} 0 0 {name}")));
        assert!(walk_north(&built(&row.join("\n")), 2.0).z > 0.5, "{name}");
    }
    let (unhindered, builtin) = (walk_north(&built(""), 2.0), builtin_props());
    for name in ["tall_grass", "poppy", "fern", "reeds", "red_mushroom", "wheat"] {
        assert_eq!(builtin.prop_definition(builtin.find_prop(name).unwrap()).collision, Collision::Passable);
        assert_eq!(walk_north(&built(&format!("prop 0 0 0 {name}")), 2.0), unhindered, "{name}");
    }
}

#[test]
fn a_ladder_is_climbed_to_the_top_and_outer_stairs_are_walked_up() {
    let ladder = Vec::from_iter((0..4).map(|y| format!("prop 0 {y} 0 ladder south")));
    let top = walk_north(&built(&format!("fill -2 0 -30 2 3 -1 brick\n{}", ladder.join("\n"))), 5.0);
    assert!(top.z < -1.0 && (top.y - 4.0).abs() < 1e-3, "{top}");
    let top = walk_north(&built("fill -2 0 -30 2 0 -1 brick\nprop 0 0 0 outer_stairs"), 2.0);
    assert!((top.y - 1.0).abs() < 1e-3, "{top}");
}

#[test]
fn a_material_that_is_not_solid_is_walked_through_and_is_not_a_blocks_solid_one() {
    let mut world = built("");
    let mut definition = MaterialDef::colored("mist", [200; 3]);
    definition.solid = false;
    let [mist, sand, water] =
        [world.add_material(definition), world.material("sand"), world.material("water")].map(Result::unwrap);
    world.fill(Region::new([-3, 0, 0], [3, 3, 0]), mist).unwrap();
    assert!(walk_north(&world, 2.0).z < -2.0);
    for shape in [Shape::SLOPE, Shape::SLOPE.inverted(), Shape::SLAB] {
        assert_eq!(
            [water, mist].map(|rest| Block::filled(shape, sand, rest).solid_material()),
            [Some(sand); 2]
        );
        assert_eq!(Block::filled(shape, mist, water).solid_material(), None);
    }
}
