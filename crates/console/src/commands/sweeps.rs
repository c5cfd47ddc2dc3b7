//! Things that are drawn through points.

use glam::DVec3;
use tetravox_chunk::Block;
use tetravox_edit::{Action, Sweep};

use crate::call::{Call, Command};
use crate::error::Result;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "wall",
        parameters: "THICKNESS HEIGHT MATERIAL X Y Z X Y Z [X Y Z…] [grounded]",
        help: "Builds a wall centred on straight lines through the points of its foot. Grounded, it reaches down to the ground.",
        run: wall,
    },
    Command {
        name: "beam",
        parameters: "THICKNESS MATERIAL X Y Z X Y Z [X Y Z…]",
        help: "Builds a beam centred on straight lines through the points.",
        run: |call| sized(call, "THICKNESS", Sweep::beam),
    },
    Command {
        name: "row",
        parameters: "SPACING PROP [MATERIAL] X Y Z X Y Z [X Y Z…]",
        help: "Stands props on the ground along straight lines through the points. A fence needs a spacing of 1.",
        run: row,
    },
    Command {
        name: "road",
        parameters: "WIDTH MATERIAL X Y Z X Y Z [X Y Z…]",
        help: "Builds a smooth way whose surface passes through the points, cut and filled into the land.",
        run: |call| sized(call, "WIDTH", Sweep::road),
    },
    Command {
        name: "stream",
        parameters: "WIDTH MATERIAL X Y Z X Y Z [X Y Z…]",
        help: "Digs a channel along a curve through the points, and fills it with a liquid.",
        run: |call| sized(call, "WIDTH", Sweep::stream),
    },
    Command {
        name: "tunnel",
        parameters: "WIDTH HEIGHT MATERIAL X Y Z X Y Z [X Y Z…]",
        help: "Digs a vaulted way through the ground, whose floor passes through the points and is of the material.",
        run: tunnel,
    },
];

fn sized(call: &mut Call<'_>, what: &str, sweep: fn(Vec<DVec3>, f64) -> Sweep) -> Result {
    let (size, block) = (call.words.number(what)?, call.material()?.into());
    let sweep = sweep(call.words.points()?, size);
    call.build(Action::Sweep { sweep, block })
}

fn wall(call: &mut Call<'_>) -> Result {
    let (thickness, height, block) =
        (call.words.number("THICKNESS")?, call.words.number("HEIGHT")?, call.material()?.into());
    let wall = Sweep::wall(call.words.points()?, thickness, height);
    let sweep = if call.words.flag("grounded") { wall.on_ground() } else { wall };
    call.build(Action::Sweep { sweep, block })
}

fn tunnel(call: &mut Call<'_>) -> Result {
    let (width, height, block) =
        (call.words.number("WIDTH")?, call.words.number("HEIGHT")?, call.material()?.into());
    let sweep = Sweep::tunnel(call.words.points()?, width, height);
    call.build(Action::Sweep { sweep, block })
}

fn row(call: &mut Call<'_>) -> Result {
    let (spacing, prop) = (call.words.number("SPACING")?, call.words.required("PROP")?);
    let prop = call.world.prop(prop)?;
    let own = call.world.materials().prop_block(prop);
    let material = if call.words.is_at_name() { call.material()? } else { own.material() };
    if material.is_air() {
        return Err(call.words.misuse("a prop cannot be made of air"));
    }
    let (sweep, block): (_, Block) =
        (Sweep::row(call.words.points()?, spacing), own.with_materials(material, own.fill()));
    call.build(Action::Sweep { sweep, block })
}
