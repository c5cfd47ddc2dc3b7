//! What players do. They are visitors, who can change nothing themselves, so nobody builds with what they lack.

use tetravox::Result;
use tetravox::chunk::PlacedProp;
use tetravox::edit::{Action, Aim, Family, Plan};
use tetravox::net::PlayerId;
use tetravox::prelude::*;

use crate::host::Turn;
use crate::land::HEARTH;
use crate::missiles::{Missile, first_creature, hit};
use crate::state::*;

const SEEDLING: usize = 1;

pub(crate) fn prop_name(world: &World, block: Block) -> &str {
    block.prop().map_or("", |placed| &world.materials().prop_definition(placed.prop()).name)
}

pub(crate) fn is_fixture(world: &World, block: Block) -> bool {
    ["fireplace", "chest", "bed"].contains(&prop_name(world, block))
}

pub(crate) fn obey(turn: &mut Turn, id: PlayerId, order: Order) -> Result<()> {
    let Some(eye) = turn.server.body(id).map(|body| body.eye_at(1.0)) else { return Ok(()) };
    let (progress, is_home) = (&mut turn.host.progress, eye.distance(HEARTH.center()) < 2.0 * REACH);
    let (keeper, chest) = (progress.keepers.entry(id.0).or_default(), &mut progress.chest);
    match order {
        Order::Eat if keeper.wounds > 0 && keeper.pack[WHEAT] > 0 => {
            (keeper.wounds, keeper.pack[WHEAT]) = (keeper.wounds.saturating_sub(4), keeper.pack[WHEAT] - 1);
        }
        Order::Store(item) if is_home && item < ITEMS.len() => {
            chest[item] += std::mem::take(&mut keeper.pack[item])
        }
        Order::Take(item) if is_home && item < ITEMS.len() => {
            keeper.pack[item] += std::mem::take(&mut chest[item])
        }
        Order::Use(way) => return Ray::new(eye, way).map_or(Ok(()), |ray| use_prop(turn, id, ray)),
        Order::Wield(tool, _) if keeper.pack.iter().zip(tool.cost()).any(|(&has, cost)| has < cost) => {
            turn.server.send(id, &News::Notice("You lack the goods for that.".into()))?;
        }
        Order::Wield(tool, way) => {
            let has_worked = Ray::new(eye, way).map_or(Ok(false), |ray| wield(turn, id, tool, ray))?;
            let (pack, cost) = (&mut turn.host.progress.keeper(id).pack, tool.cost());
            *pack = std::array::from_fn(|item| pack[item] - if has_worked { cost[item] } else { 0 });
        }
        _ => {}
    }
    Ok(())
}

fn use_prop(turn: &mut Turn, id: PlayerId, ray: Ray) -> Result<()> {
    let Ok(Some(at)) = turn.world.cast(ray, REACH) else { return Ok(()) };
    match prop_name(turn.world, at.block) {
        "chest" => turn.server.send(id, &News::ChestOpened)?,
        "bed" if !turn.host.progress.is_night => turn.host.progress.seconds = DAY_SECONDS,
        "door" | "iron_door" => turn.perform(Action::Use(at.cell))?,
        _ => {}
    }
    Ok(())
}

/// Says whether the tool has done its work, and so must be paid for.
fn wield(turn: &mut Turn, id: PlayerId, tool: Tool, ray: Ray) -> Result<bool> {
    let aim = turn.world.pick(ray, REACH).ok().flatten().map(|crossing| Aim::new(ray, crossing));
    if let Tool::Bow | Tool::Bomb = tool {
        let velocity = (ray.direction() * if tool == Tool::Bow { 40.0 } else { 15.0 }).into();
        turn.host.missiles.push(Missile {
            position: ray.origin().into(),
            velocity,
            is_bomb: tool == Tool::Bomb,
        });
        return Ok(true);
    } else if tool == Tool::Axe {
        match (first_creature(turn, ray, aim.map_or(REACH, |aim| aim.crossing().distance)), aim) {
            (Some((creature, _)), _) => hit(turn, creature, ray)?,
            (None, Some(aim)) if !is_fixture(turn.world, aim.crossing().block) => gather(turn, id, aim)?,
            _ => {}
        }
        return Ok(true);
    }
    let Some(plan) = aim.map(|aim| building(turn.world, tool, aim)).transpose()?.flatten() else {
        return Ok(false);
    };
    let is_in_the_way = |body: &Body| plan.blocks().any(|(cell, block)| body.overlaps_block(cell, block));
    Ok(!turn.players().iter().any(|(_, body)| is_in_the_way(body)) && !plan.apply(turn.world)?.is_empty())
}

fn building(world: &mut World, tool: Tool, aim: Aim) -> Result<Option<Plan>> {
    let (stone, planks) = (world.material("cobblestone")?, world.material("planks")?);
    let prop = match tool {
        Tool::Wall => return Ok(aim.placement(world, Family::Cube).map(|place| place.plan(stone))),
        Tool::Slope => return Ok(aim.placement(world, Family::Slope).map(|place| place.plan(planks))),
        Tool::Door => PlacedProp::new(world.prop("door")?),
        _ if !["grass", "dirt"].contains(&world.materials().name(aim.material())) => return Ok(None),
        _ => PlacedProp::new(world.prop("wheat")?).in_state(SEEDLING),
    };
    Ok(aim.mounted(world, prop).and_then(|prop| aim.place_prop(world, world.materials().prop_block(prop))))
}

fn gather(turn: &mut Turn, id: PlayerId, aim: Aim) -> Result<()> {
    let block = aim.crossing().block;
    let gained = match (prop_name(turn.world, block), turn.world.materials().name(aim.material())) {
        ("wheat", _) => [0, 0, if block.prop().is_some_and(|wheat| wheat.state() == 0) { 3 } else { 1 }],
        ("door", _) => Tool::Door.cost(),
        ("", name) if name.contains("log") => [2, 0, 0],
        ("", name) if name.contains("planks") => Tool::Slope.cost(),
        ("", name) if name.contains("stone") => Tool::Wall.cost(),
        _ => [0; 3],
    };
    turn.perform(Action::Set(aim.remove().blocks().collect()))?;
    turn.host.progress.keeper(id).pack.iter_mut().zip(gained).for_each(|(has, more)| *has += more);
    Ok(turn.server.broadcast(&News::Blow(aim.point().into()))?)
}
