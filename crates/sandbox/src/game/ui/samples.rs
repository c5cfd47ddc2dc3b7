//! A small build for each tool's icon.

use anyhow::Result;
use tetravox::edit::{Brush, Editor, Plan, Selection};
use tetravox::prelude::*;

use crate::game::hands::Hand;
use crate::game::workshop::{BuildRequest, Draft, Effect, Options, Tool};

pub(crate) fn of(tool: Tool, world: &World) -> Result<Grid> {
    let scratch = World::builder(Void::new()).materials(Materials::clone(world.materials()));
    let mut scratch = scratch.workers(world.workers().clone()).build()?;
    let [pale, red, green, gold, glass] = ["plaster", "roof_tiles", "grass", "gold", "glass"]
        .map(|name| world.materials().get(name).unwrap_or_default());
    let sized = |size: [i32; 3]| Region::new(IVec3::ZERO, IVec3::from(size) - 1);
    let built = |size, material: Material| {
        let options = Options { effect: Effect::Add, hollow: tool == Tool::Arch, ..tool.first_options() };
        let draft = Draft::new(sized(size), if tool == Tool::Cylinder { Face::PosY } else { Face::NegZ });
        let (block, revision) = (material.into(), scratch.revision());
        let request = BuildRequest { tool, options, draft, block, mirror: None, clipboard: 0, revision };
        anyhow::Ok(Editor::new().plan(&scratch, &request.action()?)?)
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
        Tool::Ground => Brush::dome(sized([10, 3, 10])).add(&scratch, green)?,
        Tool::Walls => built([6, 3, 6], pale)?,
        Tool::Box => built([4, 3, 3], pale)?,
        Tool::Line => built([5, 3, 1], pale)?,
        Tool::Roof => built([6, 1, 4], red)?,
        Tool::Arch => built([6, 6, 2], pale)?,
        Tool::Stairs | Tool::Ramp => built([2, 2, 2], pale)?,
        Tool::Spiral => built([5, 6, 5], pale)?,
        Tool::Cone => built([6, 3, 6], red)?,
        Tool::Dome => built([8, 4, 8], pale)?,
        Tool::Cylinder | Tool::Sphere => built([8; 3], pale)?,
    };
    plan.apply(&mut scratch)?;
    Ok(Selection::new(plan.region().unwrap_or(sized([1; 3])))?.copy(&scratch)?)
}
