use std::fmt::Display;
use std::io::Write;

use tetravox_chunk::{Block, Material};
use tetravox_edit::Action;
use tetravox_materials::builtin_props;
use tetravox_shape::{Axis, Solid};
use tetravox_world::{Change, World};

use crate::error::Result;
use crate::words::parse_solid;
use crate::words::{AXES, Syntax, Words};
use crate::{Console, ConsoleError, Outcome};

/// A row of the table of commands.
pub(crate) struct Command {
    pub name: &'static str,
    /// A word for each argument. Completion knows `MATERIAL`, `FILL`, `SHAPE`, `PROP`, `PLANT`, `STARTER`, `PLACE`,
    /// `COMMAND` and `this|that`.
    pub parameters: &'static str,
    pub help: &'static str,
    pub run: fn(&mut Call<'_>) -> Result,
}

impl Command {
    pub(crate) fn syntax(&self) -> Syntax {
        Syntax { name: self.name, parameters: self.parameters }
    }
}

/// One run of a command. The command reads all its words, and acts only once the line has ended.
pub(crate) struct Call<'a> {
    pub world: &'a mut World,
    pub console: &'a mut Console,
    pub words: Words<'a>,
    pub answers: &'a mut dyn Write,
    pub outcome: Outcome,
}

impl<'a> Call<'a> {
    pub(crate) fn material(&mut self) -> Result<Material> {
        let name = self.words.required("the material")?;
        self.world.material(name).map_err(|error| {
            let is_prop = [&**self.world.materials(), &builtin_props()]
                .iter()
                .any(|list| list.find_prop(name).is_some());
            let advice = || format!("{name} is a prop, and not a material: put it with `prop X Y Z {name}`");
            if is_prop { ConsoleError::Refused(advice()) } else { error.into() }
        })
    }

    /// Reads `[MATERIAL]` at the end of a line.
    pub(crate) fn material_or_water(&mut self) -> Result<Material> {
        if self.words.is_empty() { Ok(self.world.material("water")?) } else { self.material() }
    }

    /// Reads `MATERIAL [SHAPE [FILL]]`, and for a material with a grain, the axis of that at any point after it.
    pub(crate) fn block(&mut self) -> Result<Block> {
        let (material, mut grain) = (self.material()?, Axis::Y);
        let mut next = |words: &mut Words<'a>| {
            grain = material.has_grain().then(|| words.option(AXES)).flatten().unwrap_or(grain);
            words.next()
        };
        let solid = next(&mut self.words).map_or(Ok(Solid::CUBE), parse_solid)?;
        let fill = next(&mut self.words).map_or(Ok(Material::AIR), |name| self.world.material(name))?;
        let last = material.has_grain().then(|| self.words.option(AXES)).flatten();
        Ok(Block::from_solid(solid, material, fill).with_grain(last.unwrap_or(grain)))
    }

    /// Checks that no words are left, and performs an action without forcing an undo step.
    pub(crate) fn perform(&mut self, action: Action) -> Result<Change> {
        self.words.end()?;
        Ok(self.console.editor.perform(self.world, &action)?)
    }

    /// The same for an action that builds. It adds an undo step even if nothing changed, so that a script can
    /// count its steps.
    pub(crate) fn build(&mut self, action: Action) -> Result {
        let change = self.perform(action)?;
        if change.is_empty() {
            self.console.history_mut().push_step(change);
        }
        Ok(())
    }

    pub(crate) fn answer(&mut self, line: impl Display) -> Result {
        writeln!(self.answers, "{line}").map_err(ConsoleError::Output)
    }
}
