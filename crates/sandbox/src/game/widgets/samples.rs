//! A small build for each tool's icon.

use anyhow::Result;
use tetravox::console::Console;
use tetravox::edit::{Editor, Plan, Selection};
use tetravox::prelude::*;

use crate::game::hands::Hand;
use crate::game::workshop::{BuildRequest, Draft, Effect, Options, Tool};

pub(crate) fn of(tool: Tool, world: &World) -> Result<Grid> {
    let scratch = World::builder(Void::new()).materials(Materials::clone(world.materials()));
    let mut scratch = scratch.workers(world.workers().clone()).build()?;
    if let Some((script, shown)) = script(tool) {
        let mut console = Console::new();
        script
            .lines()
            .try_for_each(|line| console.run(&mut scratch, line, &mut std::io::sink()).map(drop))?;
        return Ok(Selection::new(Region::new(IVec3::ZERO, IVec3::from(shown) - 1))?.copy(&scratch)?);
    }
    let [pale, red, gold, glass] = ["plaster", "roof_tiles", "gold", "glass"]
        .map(|name| world.materials().get(name).unwrap_or_default());
    let sized = |size: [i32; 3]| Region::new(IVec3::ZERO, IVec3::from(size) - 1);
    let planned =
        |scratch: &World, request: BuildRequest| anyhow::Ok(Editor::new().plan(scratch, &request.action()?)?);
    let built = |size, material: Material| {
        let options = Options {
            effect: Effect::Add,
            hollow: tool == Tool::Arch,
            sizes: [0; 2],
            ..tool.default_options()
        };
        let draft = Draft::new(sized(size), if tool == Tool::Cylinder { Face::PosY } else { Face::NegZ });
        planned(
            &scratch,
            BuildRequest { options, ..BuildRequest::new(tool, draft, material.into(), &scratch) },
        )
    };
    let patterned = |size, block: &dyn Fn(CellPos) -> Block| {
        Plan::from_iter(sized(size).cells().map(|cell| (cell, block(cell))))
    };
    let plan = match tool {
        Tool::Hand(Hand::Place) => patterned([1; 3], &|_| Block::new(Shape::SLOPE, red)),
        Tool::Hand(Hand::Sculpt) => patterned([1; 3], &|_| Block::new(Shape::CHAMFER, pale)),
        Tool::Hand(Hand::Paint) => patterned([1; 3], &|_| Block::filled(Shape::SLAB, pale, red)),
        Tool::Replace => {
            patterned([2; 3], &|cell| if (cell.x + cell.y + cell.z) % 2 == 0 { pale } else { gold }.into())
        }
        Tool::Select | Tool::Move | Tool::Stack => {
            patterned([1; 3], &|_| Block::filled(Shape::OUTER_CORNER, gold, glass))
        }
        Tool::Paste => patterned([3, 2, 1], &|cell| [gold, Material::AIR, pale][cell.x as usize].into()),
        Tool::Room => built([6, 3, 6], pale)?,
        Tool::Box => built([4, 3, 3], pale)?,
        Tool::Line => built([5, 3, 1], pale)?,
        Tool::Roof => built([6, 1, 4], red)?,
        Tool::Arch => built([6, 6, 2], pale)?,
        Tool::Stairs | Tool::Ramp => built([2, 2, 2], pale)?,
        Tool::Spiral => built([5, 6, 5], pale)?,
        Tool::Cone => built([6, 3, 6], red)?,
        Tool::Dome => built([8, 4, 8], pale)?,
        _ => built([8; 3], pale)?,
    };
    plan.apply(&mut scratch)?;
    Ok(Selection::new(plan.region().unwrap_or(sized([1; 3])))?.copy(&scratch)?)
}

/// The commands that build a tool's sample, and its size. They use no prop, which the world's own list may lack.
fn script(tool: Tool) -> Option<(&'static str, [i32; 3])> {
    Some(match tool {
        Tool::Wall => ("wall 1 3 plaster 0.5 0 7.5 4.5 0 3.5 4.5 0 0.5 8 0 0.5", [8, 3, 9]),
        Tool::Beam => ("beam 1 planks 0.5 0 0.5 4 3.5 0.5 7.5 0 0.5", [8, 5, 1]),
        Tool::Dormer => (
            "roof 0 0 0 7 0 11 roof_tiles cross_gabled\ndormer 4 1 10 plaster\nfill 3 1 10 4 2 10 glass",
            [8, 6, 12],
        ),
        Tool::Ground => ("fill 0 0 0 9 0 9 grass\nraise 5 1 5 5 3", [10, 4, 10]),
        Tool::Spray => ("fill 0 0 0 5 0 5 grass\nspray 3 1 3 2 sand", [6, 1, 6]),
        Tool::Plant => ("blueprint pine 0 0 0", [8, 11, 8]),
        Tool::Water => {
            ("fill 0 0 0 7 1 7 grass\ncylinder 4 1 4 3 1 water\ncylinder 4 0 4 3 1 sand", [8, 2, 8])
        }
        Tool::Fence => (
            "fill 0 0 0 3 1 0 planks x1/y4/z1\nfill 0 1 0 2 1 0 planks x4/y1/z1\nfill 0 0 0 2 0 0 planks x1/y4/z1",
            [4, 2, 1],
        ),
        Tool::Road => ("fill 0 0 0 11 0 11 grass\nroad 3 sand 2 1 11 5 1 6 10 1 1", [12, 1, 12]),
        Tool::Stream => (
            "fill 0 -3 0 11 0 11 grass\nstream 4 water 2 1 11 5 1 6 10 1 1\nreplace 0 0 0 11 0 11 water blue_lamp",
            [12, 1, 12],
        ),
        Tool::Tunnel => ("fill 0 0 0 7 5 3 stone\ntunnel 4 4 stone 4 1 -2 4 1 6", [8, 6, 4]),
        _ => return None,
    })
}
