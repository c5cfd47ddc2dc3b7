use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use glam::DVec3;
use tetravox_chunk::{CellPos, Grid};
use tetravox_edit::{Editor, History, Mirror};
use tetravox_formats::Importer;
use tetravox_simulation::Simulation;
use tetravox_world::World;

use crate::words::{Syntax, Words};
use crate::{ConsoleError, WeatherChoice, player};

/// Runs commands on one world. Those that build become actions of its [`Editor`].
#[derive(Debug, Default)]
pub struct Console {
    pub(crate) editor: Editor,
    /// The lock only keeps a console `Sync`.
    pub(crate) simulation: Mutex<Option<Simulation>>,
    pub(crate) is_interactive: bool,
    pub(crate) defers_imports: bool,
    pub(crate) origin: Option<DVec3>,
    pub(crate) deferred_import: Option<(Importer, PathBuf)>,
    pub(crate) warning: Option<String>,
}

/// The follow-up that a command asks of its caller.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// Nothing.
    Done,
    /// Put the player's eye here. The saved player has been moved already.
    Teleport(DVec3),
    /// The clipboard now holds an imported build: let the player place it.
    Imported,
    /// Set the clock to this hour. The saved player has it already.
    Time(f64),
    /// Change the weather. The saved player has it already.
    Weather(WeatherChoice),
}

impl Console {
    /// A console for scripts: all of its answers are JSON.
    pub fn new() -> Self {
        Self::default()
    }

    /// A console for a person: `help` answers in plain text, and `import` with its report.
    pub fn interactive() -> Self {
        Self { is_interactive: true, ..Self::default() }
    }

    /// Leaves the reading to the caller when `import` names no cell, so that a game can do it in a job. See
    /// [`take_import`](Self::take_import).
    #[must_use]
    pub fn deferring_imports(self) -> Self {
        Self { defers_imports: true, ..self }
    }

    /// The file that a [deferred](Self::deferring_imports) `import` named, and an importer with its options.
    pub fn take_import(&mut self) -> Option<(Importer, PathBuf)> {
        self.deferred_import.take()
    }

    /// The report of the latest `import` or `export` that lost something. A script gets no answer to those, so its caller
    /// should show this.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// Sets the point that `~` stands for. Without one, that is the feet of the world's saved player.
    pub fn set_origin(&mut self, origin: Option<DVec3>) {
        self.origin = origin;
    }

    /// Reads the cells in a text as the commands read theirs, `~` included. It is for a game's own commands.
    ///
    /// # Errors
    /// When a word is no coordinate, a cell lacks one, or it is outside the world.
    pub fn parse_cells(&self, world: &World, text: &str) -> Result<Vec<CellPos>, ConsoleError> {
        let mut words = self.words(world, Syntax { name: "X Y Z", parameters: "[X Y Z…]" }, text)?;
        std::iter::from_fn(|| (!words.is_empty()).then(|| words.cell())).collect()
    }

    /// The saved player is read only if a `~` needs it.
    pub(crate) fn words<'a>(
        &self,
        world: &World,
        syntax: Syntax,
        text: &'a str,
    ) -> Result<Words<'a>, ConsoleError> {
        let mut words = Words::new(syntax, text);
        if text.contains('~') {
            words.origin = self.origin_in(world)?;
        }
        Ok(words)
    }

    pub(crate) fn origin_in(&self, world: &World) -> Result<DVec3, ConsoleError> {
        self.origin.map_or_else(|| player::feet(world), Ok)
    }

    /// The editor that performs the commands that build.
    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// The editor, for a game's other tools to share its history, clipboard and mirror.
    pub fn editor_mut(&mut self) -> &mut Editor {
        &mut self.editor
    }

    /// The simulation that `tick` runs. A game can keep its own here. Otherwise the first `tick` makes one that acts
    /// [everywhere](Simulation::everywhere).
    pub fn simulation_mut(&mut self) -> &mut Option<Simulation> {
        self.simulation.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// The history that `undo` and `redo` work on.
    pub fn history(&self) -> &History {
        self.editor.history()
    }

    /// The history, for a game to add the edits that it makes by other means.
    pub fn history_mut(&mut self) -> &mut History {
        self.editor.history_mut()
    }

    /// The blocks that were last copied or cut.
    pub fn clipboard(&self) -> Option<&Grid> {
        self.editor.clipboard().map(AsRef::as_ref)
    }

    /// Puts a grid on the clipboard, for `paste`.
    pub fn set_clipboard(&mut self, grid: Grid) {
        self.editor.set_clipboard(grid);
    }

    /// The mirror, if one is on. It repeats everything that the commands build.
    pub fn mirror(&self) -> Option<&Mirror> {
        self.editor.mirror()
    }

    /// Sets the mirror, or turns it off.
    pub fn set_mirror(&mut self, mirror: Option<Mirror>) {
        self.editor.set_mirror(mirror);
    }
}
