//! Running the simulation, and asking about liquids and paths.

use glam::DVec3;
use serde_json::json;
use tetravox_chunk::internal::{BlockLiquidExt, ChunkExt, LIQUID_UNITS};
use tetravox_chunk::{Block, CellPos, Material, Region};
use tetravox_edit::{Action, ActionError};
use tetravox_physics::{BodySettings, PathFinder};
use tetravox_simulation::Simulation;
use tetravox_world::internal::WorldExt;

use super::probes::without_noise;
use crate::ConsoleError;
use crate::call::{Call, Command};
use crate::error::Result;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "tick",
        parameters: "N",
        help: "Runs the simulation for N ticks, 20 to a second, wherever something is waiting to happen.",
        run: tick,
    },
    Command {
        name: "spring",
        parameters: "X Y Z [MATERIAL]",
        help: "Puts a block of water, or another liquid, that never runs dry.",
        run: spring,
    },
    Command {
        name: "liquid",
        parameters: "X Y Z X Y Z",
        help: "Tells the volume of the liquid in a box, in blocks.",
        run: liquid,
    },
    Command {
        name: "route",
        parameters: "X Y Z X Y Z",
        help: "Tells a way for a walker's feet between two points at most 512 blocks apart, or null.",
        run: route,
    },
];

const MOST_TICKS: u32 = 1_000_000;
/// A game stands still while its console ticks.
const MOST_TICKS_IN_A_GAME: u32 = 1200;

const LONGEST_ROUTE: f64 = 512.0;
/// How far a route may leave the box around its ends. The wider is tried if the narrower has no way.
const DETOURS: [u16; 2] = [24, 80];
const MOST_PLACES: usize = 1 << 18;

fn tick(call: &mut Call<'_>) -> Result {
    let is_in_game = call.console.is_interactive && call.console.defers_imports;
    let ticks =
        call.words.count_within("N", 0..=if is_in_game { MOST_TICKS_IN_A_GAME } else { MOST_TICKS })?;
    call.words.end()?;
    for done in 0..ticks {
        call.world.progress().report("simulating", done as usize, ticks as usize)?;
        let simulation = match call.console.simulation_mut() {
            Some(simulation) => simulation,
            none => none.insert(Simulation::new(call.world)?.everywhere()),
        };
        let tick = simulation.tick(call.world)?;
        call.console.history_mut().add_consequences(&tick.motion);
    }
    Ok(())
}

fn spring(call: &mut Call<'_>) -> Result {
    let cell = call.words.cell()?;
    let material = call.material_or_water()?;
    if !material.is_liquid() {
        return Err(ActionError::NotALiquid.into());
    }
    call.build(Action::Set(vec![(cell, Block::spring(material))]))
}

fn liquid(call: &mut Call<'_>) -> Result {
    let region = call.words.region()?;
    call.words.end()?;
    let (world, snapshot) = (&*call.world, call.world.read_region(region)?);
    let amounts = world.map_chunks("measuring", region.by_chunk().collect(), |(position, part)| {
        match snapshot
            .chunk(position)
            .filter(|chunk| chunk.may_have_material(Material::is_liquid))
            .map(ChunkExt::unpacked)
        {
            Some(chunk) if part == position.region() => chunk
                .runs()
                .into_iter()
                .map(|(block, length)| i64::from(block.amount()) * length as i64)
                .sum(),
            Some(chunk) => part.cells().map(|cell| i64::from(chunk.get(cell.local()).amount())).sum(),
            None => 0,
        }
    })?;
    let volume = without_noise(amounts.into_iter().sum::<i64>() as f64 / f64::from(LIQUID_UNITS));
    call.answer(format_args!(r#"{{"volume":{volume}}}"#))
}

fn route(call: &mut Call<'_>) -> Result {
    let (from, to) = (call.words.point()?, call.words.point()?);
    call.words.end()?;
    if from.distance(to) > LONGEST_ROUTE {
        return Err(ConsoleError::Refused(format!(
            "the ends of a route may be at most {LONGEST_ROUTE} blocks apart"
        )));
    }
    let mut finder = PathFinder::new(BodySettings::default());
    finder.max_nodes = MOST_PLACES;
    let ends = Region::new(CellPos::containing(from), CellPos::containing(to));
    for detour in DETOURS {
        call.world.load(ends.grown(detour).intersection(Region::WORLD).unwrap_or(ends))?;
        if let Some(path) = finder.find(call.world, from, to)? {
            let rounded = |number: f64| (number * 1e3).round() / 1e3 + 0.0;
            let points = Vec::from_iter(path.points().map(|point: DVec3| point.to_array().map(rounded)));
            return call.answer(format_args!(
                r#"{{"length":{},"points":{}}}"#,
                rounded(path.length()),
                json!(points)
            ));
        }
    }
    call.answer("null")
}
