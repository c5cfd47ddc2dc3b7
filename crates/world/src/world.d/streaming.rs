//! Loading columns around the viewers on the workers, nearest first, and dropping what they leave.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;
use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Chunk, ChunkPos, ColumnPos, Materials};

use crate::lighting::Sky;
use crate::source::Source;
use crate::{Area, Event, World, WorldError};

/// Enough to keep a worker busy through a slow frame, and few enough to follow a turn quickly.
const JOBS_PER_WORKER: usize = 24;

/// Names one of a world's viewers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ViewerId(u64);

pub(crate) struct Streaming {
    viewers: BTreeMap<ViewerId, Area>,
    viewers_made: u64,
    viewers_moved: bool,
    /// Columns that may lack chunks, the most urgent last.
    queue: Vec<ColumnPos>,
    /// For each column being loaded, a flag that is set once its result would be out of date.
    running: FxHashMap<ColumnPos, Arc<AtomicBool>>,
    sender: Sender<Loaded>,
    /// The lock only makes the world `Sync`.
    results: Mutex<Receiver<Loaded>>,
}

struct Job {
    column: ColumnPos,
    wanted: Vec<ChunkPos>,
    wants_sky: bool,
    unsaved: BTreeMap<i32, Chunk>,
    materials: Arc<Materials>,
}

struct Loaded {
    column: ColumnPos,
    chunks: Vec<(ChunkPos, Result<Chunk, WorldError>)>,
    sky: Option<Sky>,
}

impl Job {
    fn run(self, source: &Source) -> Loaded {
        let Self { column, wanted, wants_sky, unsaved, materials } = self;
        let read = |at: ChunkPos| {
            unsaved.get(&at.y).map_or_else(|| source.chunk(at, &materials), |chunk| Ok(chunk.unpacked()))
        };
        let chunks: Vec<_> = wanted.into_iter().map(|position| (position, read(position))).collect();
        let sky = wants_sky.then(|| {
            let mut edited = source.saved_in(column);
            edited.extend(unsaved.keys());
            source.sky(column, edited, |at| {
                let known = chunks.iter().find(|(position, _)| *position == at);
                known.map_or_else(|| read(at), |(_, chunk)| chunk.clone()).ok()
            })
        });
        Loaded { column, chunks, sky }
    }
}

impl Streaming {
    pub(crate) fn new() -> Self {
        let (sender, results) = channel();
        Self {
            viewers: BTreeMap::new(),
            viewers_made: 0,
            viewers_moved: false,
            queue: Vec::new(),
            running: FxHashMap::default(),
            sender,
            results: Mutex::new(results),
        }
    }

    /// Says that a column has been edited, so that a load of it that began earlier is not used.
    pub(crate) fn outdate(&mut self, column: ColumnPos) {
        if let Some(outdated) = self.running.get(&column) {
            outdated.store(true, Ordering::Relaxed);
        }
    }

    pub(crate) fn outdate_all(&mut self) {
        self.running.values().for_each(|outdated| outdated.store(true, Ordering::Relaxed));
    }

    fn results(&mut self) -> &Receiver<Loaded> {
        self.results.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn keeps(&self, chunk: ChunkPos) -> bool {
        self.viewers.values().any(|area| area.with_slack().holds(chunk))
    }

    fn keeps_column(&self, column: ColumnPos) -> bool {
        self.viewers.values().any(|area| area.with_slack().touches(column))
    }
}

/// Jobs that have not begun are skipped.
impl Drop for Streaming {
    fn drop(&mut self) {
        self.outdate_all();
    }
}

impl World {
    /// Starts keeping an area loaded. Chunks arrive in [`update`](Self::update).
    ///
    /// Whenever the viewers change, chunks that none of them wants leave memory.
    pub fn add_viewer(&mut self, area: Area) -> ViewerId {
        self.streaming.viewers_made += 1;
        let viewer = ViewerId(self.streaming.viewers_made);
        self.streaming.viewers.insert(viewer, area);
        self.streaming.viewers_moved = true;
        viewer
    }

    /// Gives a viewer another area. It is cheap enough to call every frame, and does nothing to a viewer
    /// that has been removed.
    pub fn move_viewer(&mut self, viewer: ViewerId, area: Area) {
        if let Some(old) = self.streaming.viewers.get_mut(&viewer) {
            self.streaming.viewers_moved |= std::mem::replace(old, area) != area;
        }
    }

    /// Stops keeping a viewer's area loaded.
    pub fn remove_viewer(&mut self, viewer: ViewerId) {
        self.streaming.viewers_moved |= self.streaming.viewers.remove(&viewer).is_some();
    }

    /// How many columns of chunks the viewers were waiting for at the last [`update`](Self::update).
    pub fn pending_columns(&self) -> usize {
        self.streaming.queue.len() + self.streaming.running.len()
    }

    /// Updates until the viewers have all their chunks.
    pub fn finish_loading(&mut self) {
        self.update();
        while !self.streaming.running.is_empty() {
            if let Ok(loaded) = self.streaming.results().recv() {
                self.accept(loaded);
            }
            self.update();
        }
    }

    pub(crate) fn stream(&mut self) {
        if std::mem::take(&mut self.streaming.viewers_moved) {
            self.unload_unwanted();
            self.plan();
        }
        while let Ok(loaded) = self.streaming.results().try_recv() {
            self.accept(loaded);
        }
        while self.streaming.running.len() < JOBS_PER_WORKER * self.workers.threads() {
            let Some(column) = self.streaming.queue.pop() else { break };
            self.start(column);
        }
    }

    /// Frees the chunks that no viewer wants, such as those that edits have loaded. No change is lost.
    pub fn unload_unwanted(&mut self) {
        for (position, _) in self.chunks.extract_if(|&position, _| !self.streaming.keeps(position)) {
            self.subscribers.send(&Event::ChunkGone(position));
        }
        self.chunks
            .values_mut()
            .filter(|chunk| chunk.is_packed())
            .for_each(|chunk| *chunk = chunk.unpacked());
        self.failed.retain(|&position, _| self.streaming.keeps(position));
        self.lighting.retain(|column| self.streaming.keeps_column(column));
    }

    fn plan(&mut self) {
        let areas = self.streaming.viewers.values();
        let mut columns: Vec<_> = areas
            .flat_map(|area| area.columns().map(|column| (Reverse(area.remoteness(column)), column)))
            .collect();
        columns.sort_unstable();
        self.streaming.queue = columns.into_iter().map(|(_, column)| column).collect();
    }

    fn start(&mut self, column: ColumnPos) {
        if self.streaming.running.contains_key(&column) {
            return;
        }
        let mut wanted: Vec<ChunkPos> =
            self.streaming.viewers.values().flat_map(|area| area.chunks_in(column)).collect();
        let wants_sky = !wanted.is_empty() && !self.lighting.knows_sky(column);
        wanted.retain(|position| !self.chunks.contains_key(position) && !self.failed.contains_key(position));
        wanted.sort_unstable();
        wanted.dedup();
        if wanted.is_empty() && !wants_sky {
            return;
        }
        let unsaved = self.unsaved.column(column).map(|(y, chunk)| (y, chunk.clone())).collect();
        let job = Job { column, wanted, wants_sky, unsaved, materials: self.materials.clone() };
        let outdated = Arc::new(AtomicBool::new(false));
        self.streaming.running.insert(column, outdated.clone());
        let (source, sender) = (self.source.clone(), self.streaming.sender.clone());
        self.workers.spawn(move || {
            let skipped = Loaded { column, chunks: Vec::new(), sky: None };
            let loaded = if outdated.load(Ordering::Relaxed) { skipped } else { job.run(&source) };
            drop(sender.send(loaded));
        });
    }

    fn accept(&mut self, Loaded { column, chunks, sky }: Loaded) {
        let outdated = self.streaming.running.remove(&column);
        // The viewers may want more of the column by now.
        self.streaming.queue.push(column);
        if outdated.is_none_or(|outdated| outdated.load(Ordering::Relaxed)) {
            return;
        }
        if let Some(sky) = sky.filter(|_| self.streaming.keeps_column(column)) {
            self.lighting.learn_sky(column, sky);
        }
        for (position, chunk) in chunks {
            match chunk {
                _ if !self.streaming.keeps(position) || self.chunks.contains_key(&position) => {}
                Ok(chunk) => self.admit(position, chunk),
                Err(error) => {
                    self.subscribers.send(&Event::ChunkFailed(position, error.clone()));
                    self.failed.insert(position, error);
                }
            }
        }
    }
}
