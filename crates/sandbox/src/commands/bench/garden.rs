use anyhow::Result;
use tetravox::chunk::PlacedProp;
use tetravox::edit::Plan;
use tetravox::materials::builtin_props;
use tetravox::prelude::*;

use super::course::Course;

/// How many cells wide the strip of props is.
const WIDTH: i32 = 128;

/// Covers the ground along a path with props: all the built-in ones that fit one cell, turned and mixed at random.
pub(super) fn plant(world: &mut World, course: &Course, count: u32) -> Result<()> {
    let builtin = (count > 0).then(builtin_props).unwrap_or_default();
    let small = builtin.props().filter(|(_, definition)| definition.size(0).max_element() == 1);
    let props = small.map(|(_, definition)| world.prop(&definition.name)).collect::<Result<Vec<_>, _>>()?;
    let (heading, mut rng) = (course.heading(), fastrand::Rng::with_seed(1));
    let block = |number: i32| {
        let z = -8 - number / WIDTH;
        let x = (f64::from(z) * heading.x / heading.z) as i32 + number % WIDTH - WIDTH / 2;
        let ground = course.ground(f64::from(x) + 0.5, f64::from(z) + 0.5);
        let turn = |placed: PlacedProp, _| placed.transformed(Symmetry::turn(Axis::Y));
        let placed = (0..rng.u8(..4)).fold(PlacedProp::new(props[rng.usize(..props.len())]), turn);
        (CellPos::new(x, ground.ceil() as i32, z), world.materials().prop_block(placed))
    };
    Plan::from_iter((0..count as i32).map(block)).apply(world)?;
    Ok(())
}
