//! The starter library: blueprints that come with the engine, each built by a script.

use std::io;
use std::str::FromStr;
use std::time::Duration;

use tetravox_assets::BLUEPRINT_SCRIPTS;
use tetravox_chunk::{CellPos, Chunk, Grid, Region};
use tetravox_formats::Blueprint;
use tetravox_world::{Workers, World};

use crate::error::Result;
use crate::words::unknown;
use crate::{Console, ConsoleError};

/// Holds every starter, whose script builds near the origin.
const SITE: [[i32; 3]; 2] = [[-32, 0, -32], [31, 31, 31]];

/// One of the blueprints that come with the engine: trees, lamps, windows, bridges and small houses. Their looks may
/// get better from release to release.
///
/// ```
/// use tetravox_console::Starter;
///
/// let well = "well".parse::<Starter>()?.build()?;
/// assert!(well.grid().size().y > 3);
/// # Ok::<(), tetravox_console::ConsoleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Starter {
    name: &'static str,
    script: &'static str,
}

impl Starter {
    /// Every starter, in the order of their names.
    pub fn all() -> impl Iterator<Item = Self> {
        BLUEPRINT_SCRIPTS.iter().map(|&(name, script)| Self { name, script })
    }

    /// Its name, such as `oak` or `stone_bridge`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// A sentence about it.
    pub fn description(self) -> &'static str {
        self.script.lines().next().unwrap_or_default().trim_start_matches(['#', ' '])
    }

    /// Builds it, in the built-in materials. Its front is towards +z. That takes some milliseconds.
    ///
    /// # Errors
    /// None at present.
    pub fn build(self) -> Result<Blueprint, ConsoleError> {
        let mut world =
            World::builder(|_| Chunk::AIR).workers(Workers::without_threads(Duration::MAX)).build()?;
        let mut console = Console::new();
        for line in self.script.lines() {
            console.run(&mut world, line, &mut io::sink())?;
        }
        let site = Region::new(SITE[0], SITE[1]);
        let bounds = world.blocks(site)?.map(|(cell, _)| Region::from(cell)).reduce(Region::union);
        Ok(Blueprint::copy(&world, bounds.unwrap_or(site))?)
    }
}

/// A [name](Starter::name), in any letter case.
impl FromStr for Starter {
    type Err = ConsoleError;

    fn from_str(name: &str) -> Result<Self, ConsoleError> {
        let found = Self::all().find(|starter| starter.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| unknown("blueprint", name, Self::all().map(Self::name)))
    }
}

/// The blocks of a starter or a prop, in a world's materials.
pub(crate) fn plant_or_starter(world: &mut World, name: &str) -> Result<Grid> {
    let starter = name.parse::<Starter>();
    if let Ok(starter) = starter {
        return Ok(starter.build()?.bind(world)?.grid().clone());
    }
    let prop = world.prop(name).map_err(|error| match starter {
        Err(like_a_starter @ ConsoleError::Unknown { nearest, .. }) if !nearest.is_empty() => like_a_starter,
        _ => error.into(),
    })?;
    let materials = world.materials();
    let mut grid = Grid::new(materials.prop_definition(prop).size(0));
    for (cell, part) in materials.prop_cells(CellPos::default(), materials.prop_block(prop)) {
        grid.set(cell, part);
    }
    Ok(grid)
}
