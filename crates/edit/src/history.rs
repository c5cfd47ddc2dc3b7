use std::collections::VecDeque;

use tetravox_world::{Change, OnConflict, World, WorldError};

/// The steps of one world that can be undone and redone.
///
/// It holds at most its [limit](Self::set_limit) of memory, as [`Change::memory`] counts it. The oldest
/// steps go first, and the newest is kept whatever its size.
#[derive(Clone, Debug)]
pub struct History {
    /// Oldest first.
    done: VecDeque<Step>,
    /// The next to redo comes last.
    undone: VecDeque<Step>,
    memory: usize,
    limit: usize,
}

#[derive(Clone, Debug)]
struct Step {
    change: Change,
    /// What followed from it. It is kept apart, since it may grow in every tick while the change is large.
    consequences: Option<Box<Change>>,
    memory: usize,
}

impl Step {
    fn whole(&self) -> Change {
        self.consequences.iter().fold(self.change.clone(), |change, next| change.followed_by(next))
    }
}

impl History {
    /// The limit of a new history: 256 MiB.
    pub const DEFAULT_LIMIT: usize = 256 << 20;

    /// An empty history.
    pub fn new() -> Self {
        Self { done: VecDeque::new(), undone: VecDeque::new(), memory: 0, limit: Self::DEFAULT_LIMIT }
    }

    /// Records a change that has been made, and forgets what could be redone. An empty change is ignored.
    pub fn push(&mut self, change: Change) {
        if !change.is_empty() {
            self.push_step(change);
        }
    }

    /// Like [`push`](Self::push), but an empty change is a step too, so that every undo answers one call.
    pub fn push_step(&mut self, change: Change) {
        self.memory -= self.undone.drain(..).map(|step| step.memory).sum::<usize>();
        let memory = change.memory().max(size_of::<Step>());
        self.memory += memory;
        self.done.push_back(Step { change, consequences: None, memory });
        self.trim();
    }

    /// Adds what has followed from the last step, such as a flood, so that an undo takes it back too. It does
    /// nothing if there is no step.
    pub fn add_consequences(&mut self, change: &Change) {
        let Some(step) = self.done.back_mut().filter(|_| !change.is_empty()) else { return };
        let consequences = &mut **step.consequences.get_or_insert_default();
        let old = consequences.memory();
        *consequences = std::mem::take(consequences).followed_by(change);
        let new = consequences.memory();
        (step.memory, self.memory) = (step.memory - old + new, self.memory - old + new);
        self.trim();
    }

    /// Makes the last few steps one, as the dabs of a stroke should be.
    pub fn merge_last(&mut self, steps: usize) {
        let merged = self.done.split_off(self.done.len().saturating_sub(steps));
        self.memory -= merged.iter().map(|step| step.memory).sum::<usize>();
        self.push(
            merged
                .iter()
                .flat_map(|step| {
                    step.change.cells().chain(step.consequences.iter().flat_map(|next| next.cells()))
                })
                .collect(),
        );
    }

    /// Takes back the last step, and says whether there was one.
    ///
    /// # Errors
    /// When one of its chunks is unavailable. The step can then be tried again.
    pub fn undo(&mut self, world: &mut World) -> Result<bool, WorldError> {
        Ok(self.step_back(world, OnConflict::Overwrite)?.is_some())
    }

    /// Makes the last undone step again, and says whether there was one.
    ///
    /// # Errors
    /// When one of its chunks is unavailable. The step can then be tried again.
    pub fn redo(&mut self, world: &mut World) -> Result<bool, WorldError> {
        Ok(self.step_forward(world, OnConflict::Overwrite)?.is_some())
    }

    /// The change that an undo would take back.
    pub fn last(&self) -> Option<&Change> {
        self.done.back().map(|step| &step.change)
    }

    /// How many steps can be undone.
    pub fn undo_count(&self) -> usize {
        self.done.len()
    }

    /// How many steps can be redone.
    pub fn redo_count(&self) -> usize {
        self.undone.len()
    }

    /// The most memory that the steps hold, in bytes.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// The most memory that the steps may hold, in bytes.
    pub fn limit(&self) -> usize {
        self.limit
    }

    /// Sets the [limit](Self::limit), and drops the steps that no longer fit.
    pub fn set_limit(&mut self, bytes: usize) {
        self.limit = bytes;
        self.trim();
    }

    /// What could be undone, oldest first.
    pub(crate) fn done(&self) -> impl Iterator<Item = &Change> {
        self.done.iter().map(|step| &step.change)
    }

    /// The change that a redo would make.
    pub(crate) fn next(&self) -> Option<&Change> {
        self.undone.back().map(|step| &step.change)
    }

    /// Undoes, and returns what that changed.
    pub(crate) fn step_back(
        &mut self,
        world: &mut World,
        on_conflict: OnConflict,
    ) -> Result<Option<Change>, WorldError> {
        let Some(step) = self.done.back() else { return Ok(None) };
        let change = world.apply_with(&step.whole().reversed(), on_conflict)?;
        self.undone.extend(self.done.pop_back());
        Ok(Some(change))
    }

    /// Redoes, and returns what that changed.
    pub(crate) fn step_forward(
        &mut self,
        world: &mut World,
        on_conflict: OnConflict,
    ) -> Result<Option<Change>, WorldError> {
        let Some(step) = self.undone.back() else { return Ok(None) };
        let change = world.apply_with(&step.whole(), on_conflict)?;
        self.done.extend(self.undone.pop_back());
        Ok(Some(change))
    }

    fn trim(&mut self) {
        while self.memory > self.limit && self.done.len() + self.undone.len() > 1 {
            let farthest = self.done.pop_front().or_else(|| self.undone.pop_front());
            self.memory -= farthest.map_or(0, |step| step.memory);
        }
    }
}

impl Default for History {
    fn default() -> Self {
        Self::new()
    }
}
