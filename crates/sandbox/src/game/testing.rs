//! Building without a window.

use tetravox::console::Console;
use tetravox::edit::Action;
use tetravox::prelude::*;

use super::slot::{Piece, Slot};

pub(super) fn slot(world: &mut World, material: &str, shape: Shape) -> Slot {
    Slot::new(world.material(material).unwrap(), Piece::Solid(shape.into()))
}

/// A flat world after a script, loaded around the origin.
pub(super) fn world_after(script: &str) -> World {
    after(script).0
}

fn after(script: &str) -> (World, Console) {
    let (mut world, mut console) = (World::new(Flat::new()).unwrap(), Console::new());
    script.lines().for_each(|line| _ = console.run(&mut world, line, &mut std::io::sink()).unwrap());
    world.load(Region::new([-64, -20, -64], [63, 20, 63])).unwrap();
    (world, console)
}

/// Asserts that after a script, a tool's action changes some cells, and the same ones as a command does.
#[track_caller]
pub(super) fn assert_builds_like(script: &str, command: &str, tool: impl FnOnce(&mut World) -> Action) {
    let [(mut world, mut console), (mut twin, mut twin_console)] = [(); 2].map(|()| after(script));
    let action = tool(&mut world);
    let by_tool = console.editor_mut().perform(&mut world, &action).unwrap();
    twin_console.run(&mut twin, command, &mut std::io::sink()).unwrap();
    let by_command = twin_console.history().last().unwrap();
    assert!(
        !by_tool.is_empty() && by_tool.cells().eq(by_command.cells()),
        "{action:?} is not like {command}"
    );
}
