//! Performing actions for one builder.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use tetravox_chunk::{Block, CellPos, Grid, Region};
use tetravox_world::internal::WorldExt;
use tetravox_world::{Author, CellChange, Change, OnConflict, World, WorldError};

use crate::action::Action;
use crate::error::ActionError;
use crate::guard::Guard;
use crate::history::History;
use crate::mirror::Mirror;
use crate::plan::Plan;
use crate::tools::{Blocks, Selection};

/// One builder in one world: their history, their clipboard and their mirror.
#[derive(Debug, Default)]
pub struct Editor {
    author: Author,
    history: History,
    clipboard: Option<Arc<Grid>>,
    /// Whether the clipboard has been set since this editor was [forked](Self::fork).
    has_new_clipboard: bool,
    mirror: Option<Mirror>,
    guard: Option<Guard>,
}

/// An edit of up to this many cells that takes a part of a prop takes all of it.
const FEW_CELLS: u128 = 4096;

/// A game's rule of which blocks may be put.
type Rule<'a> = Option<&'a dyn Fn(CellPos, Block) -> bool>;

impl Editor {
    /// An editor with nothing to undo or paste, and no mirror.
    pub fn new() -> Self {
        Self::default()
    }

    /// Records an author for all of its changes. It is then one builder of several, so its undo and redo leave
    /// alone the cells that others have changed since.
    #[must_use]
    pub fn with_author(self, author: Author) -> Self {
        Self { author, ..self }
    }

    /// Performs an action, and returns what it changed. Unless that is nothing, it is one step of the history.
    /// To watch or cancel a long one, call this within [`World::with_progress`].
    ///
    /// # Errors
    /// When the action cannot be done as things stand.
    pub fn perform(&mut self, world: &mut World, action: &Action) -> Result<Change, ActionError> {
        self.perform_by(world, action, None)
    }

    /// Like [`perform`](Self::perform), but leaves out each block that a rule does not allow, and its mirror
    /// images. A move, a turn, a cut, an undo and a redo are refused as a whole instead.
    ///
    /// # Errors
    /// As for [`perform`](Self::perform).
    pub fn perform_where(
        &mut self,
        world: &mut World,
        action: &Action,
        allows: impl Fn(CellPos, Block) -> bool,
    ) -> Result<Change, ActionError> {
        self.perform_by(world, action, Some(&allows))
    }

    /// Gives it a hook that is asked about each cell that an action would change, an undo too. If it gives a reason
    /// for any, or panics, the whole action is [refused](ActionError::Refused). It is not asked about the
    /// [consequences](History::add_consequences) that an undo takes back, since the player did not put those.
    pub fn set_guard(
        &mut self,
        guard: impl Fn(&World, &Action, CellChange) -> Result<(), String> + Send + Sync + 'static,
    ) {
        self.guard = Some(Guard(AssertUnwindSafe(Arc::new(guard))));
    }

    /// The blocks that an action would put, with their mirror images, as for a ghost. It is empty for an undo.
    ///
    /// # Errors
    /// As for [`perform`](Self::perform).
    pub fn plan(&self, world: &World, action: &Action) -> Result<Plan, ActionError> {
        self.plan_by(world, action, None)
    }

    /// An editor with this one's author, clipboard, mirror and guard, to perform a slow action on a
    /// [fork](World::fork) of the world. [`adopt`](Self::adopt) then brings the result back.
    #[must_use]
    pub fn fork(&self) -> Self {
        Self {
            author: self.author,
            clipboard: self.clipboard.clone(),
            mirror: self.mirror.clone(),
            guard: self.guard.clone(),
            ..Self::default()
        }
    }

    /// Applies a [forked](Self::fork) editor's steps to this world and history, and takes its clipboard if it has
    /// set one. Cells that it did not change keep what has happened to them meanwhile. Returns what the last step
    /// changed.
    ///
    /// # Errors
    /// When a chunk is unavailable, or there is no room for the materials. Earlier steps then stay.
    pub fn adopt(&mut self, world: &mut World, forked: &Self, fork: &World) -> Result<Change, WorldError> {
        let copied = forked.clipboard.as_ref().filter(|_| forked.has_new_clipboard);
        let copied = copied.map(|grid| world.grid_from_fork(fork, grid)).transpose()?;
        let mut change = Change::default();
        for step in forked.history.done() {
            change = world.apply_from_fork(fork, step)?;
            self.history.push(change.clone());
        }
        if let Some(grid) = copied {
            self.set_clipboard(grid);
        }
        Ok(change)
    }

    /// The history that undo and redo work on.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The history, to set its limit or to add a change that was made by other means.
    pub fn history_mut(&mut self) -> &mut History {
        &mut self.history
    }

    /// What was last copied or cut.
    pub fn clipboard(&self) -> Option<&Arc<Grid>> {
        self.clipboard.as_ref()
    }

    /// Puts a grid on the clipboard.
    pub fn set_clipboard(&mut self, grid: impl Into<Arc<Grid>>) {
        (self.clipboard, self.has_new_clipboard) = (Some(grid.into()), true);
    }

    /// The mirror, if one is on. It repeats everything that is built.
    pub fn mirror(&self) -> Option<&Mirror> {
        self.mirror.as_ref()
    }

    /// Sets the mirror, or turns it off.
    pub fn set_mirror(&mut self, mirror: Option<Mirror>) {
        self.mirror = mirror;
    }

    fn perform_by(
        &mut self,
        world: &mut World,
        action: &Action,
        rule: Rule<'_>,
    ) -> Result<Change, ActionError> {
        let _span = tracing::debug_span!("Editor::perform").entered();
        let on_conflict =
            if self.author == Author::NOBODY { OnConflict::Overwrite } else { OnConflict::Skip };
        world.with_author(self.author, |world| match action {
            Action::Undo => {
                let blocks = || {
                    self.history
                        .last()
                        .into_iter()
                        .flat_map(Change::cells)
                        .map(|change| (change.cell, change.before))
                };
                require_all(rule, blocks()).and_then(|()| self.ask_guard(world, action, blocks()))?;
                self.history.step_back(world, on_conflict)?.ok_or(ActionError::NothingToUndo)
            }
            Action::Redo => {
                let blocks = || {
                    self.history
                        .next()
                        .into_iter()
                        .flat_map(Change::cells)
                        .map(|change| (change.cell, change.after))
                };
                require_all(rule, blocks()).and_then(|()| self.ask_guard(world, action, blocks()))?;
                self.history.step_forward(world, on_conflict)?.ok_or(ActionError::NothingToRedo)
            }
            _ => self.build(world, action, rule),
        })
    }

    fn build(&mut self, world: &mut World, action: &Action, rule: Rule<'_>) -> Result<Change, ActionError> {
        if let Some(cell) = action.cell_with_neighbours(world)? {
            world.load(Region::from(cell).grown(4).intersection(Region::WORLD).unwrap_or(cell.into()))?;
        }
        if let Action::Shrink { region, name, resolution, state } = action {
            // A built-in prop that is being changed has to be in the world first.
            drop(world.prop(name));
            world.add_prop(Selection::new(*region)?.shrunk(world, name, *resolution, state.as_deref())?)?;
        }
        let copied = match *action {
            Action::Copy(region) | Action::Cut(region) => Some(Arc::new(world.read_grid(region)?)),
            Action::SetClipboard(ref grid) => Some(grid.clone()),
            _ => None,
        };
        let change = match *action {
            // A large fill needs no plan, which would double its memory.
            Action::Fill { region, block }
                if self.mirror.is_none()
                    && rule.is_none()
                    && self.guard.is_none()
                    && region.volume() > FEW_CELLS =>
            {
                world.fill(region, block)?
            }
            _ => {
                let plan = self.plan_by(world, action, rule)?;
                self.ask_guard(world, action, plan.blocks())?;
                plan.apply(world)?
            }
        };
        self.history.push(change.clone());
        if let Some(grid) = copied {
            self.set_clipboard(grid);
        }
        if let Action::SetMirror(mirror) = action {
            self.set_mirror(mirror.clone());
        }
        Ok(change)
    }

    fn ask_guard(
        &self,
        world: &World,
        action: &Action,
        blocks: impl Iterator<Item = (CellPos, Block)>,
    ) -> Result<(), ActionError> {
        let Some(guard) = &self.guard else { return Ok(()) };
        let present = Blocks::new(world);
        guard.check(
            world,
            action,
            blocks.map(|(cell, block)| CellChange::new(cell, present.get(cell), block)),
        )?;
        Ok(present.check()?)
    }

    fn plan_by(&self, world: &World, action: &Action, rule: Rule<'_>) -> Result<Plan, ActionError> {
        let allowed = |plan: Plan| match rule {
            Some(allows) if !action.is_indivisible() => Ok(plan.filtered(allows, world.progress())?),
            _ => require_all(rule, plan.blocks()).map(|()| plan),
        };
        let plan = allowed(action.plan(world, self.clipboard.as_deref())?)?;
        let mut plan = match self.mirror.as_ref().filter(|_| action.is_mirrored()) {
            Some(mirror) => allowed(mirror.repeat_reporting(&plan, world.progress())?)?,
            None => plan,
        };
        if action.is_indivisible() || plan.len() as u128 > FEW_CELLS {
            return Ok(plan);
        }
        let followers = plan.prop_followers(world)?;
        require_all(rule, followers.iter().copied())?;
        plan.extend(followers);
        Ok(plan)
    }
}

fn require_all(
    rule: Rule<'_>,
    mut blocks: impl Iterator<Item = (CellPos, Block)>,
) -> Result<(), ActionError> {
    let refused = rule.and_then(|allows| blocks.find(|&(cell, block)| !allows(cell, block)));
    refused.map_or(Ok(()), |(cell, _)| Err(ActionError::NotAllowed(cell)))
}
