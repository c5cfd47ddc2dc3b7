//! Finding what may be waiting to move in chunks that were edited before the simulation saw them.

use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Chunk, ChunkPos};
use tetravox_world::internal::{BackgroundReader, ChangeExt, WorldExt};
use tetravox_world::{Change, Job, Priority, World, WorldError};

use crate::cell_set::{CellMask, CellSet, with_neighbours};
use crate::sand::is_loose;

/// How many chunks one job compares.
const CHUNKS_PER_JOB: usize = 64;

/// The changed cells of one chunk.
pub(crate) fn changed_in(change: &Change, position: ChunkPos) -> CellMask {
    let mut mask = CellMask::default();
    change.ranges_in(position).for_each(|range| mask.insert_range(range));
    mask
}

/// Whether a chunk may hold a liquid or a loose material.
pub(crate) fn may_move(world: &World, chunk: &Chunk) -> bool {
    chunk.may_have_material(|material| material.is_liquid() || is_loose(world.materials(), material))
}

/// The cells of a chunk that are not as the generator makes them, and those that touch them.
fn add_edited(cells: &mut CellSet, position: ChunkPos, chunk: &Chunk, generated: Option<Chunk>) {
    if let Some(generated) = generated {
        cells.add_grown(position, &changed_in(&Change::between(position, &generated, chunk), position));
    }
}

#[derive(Default)]
pub(crate) struct EditScans(Vec<Job<CellSet>>);

impl EditScans {
    /// Starts on chunks that have just been loaded.
    pub(crate) fn start(&mut self, world: &World, mut positions: Vec<ChunkPos>) {
        positions.sort_unstable_by_key(|position| position.column());
        for group in positions.chunks(CHUNKS_PER_JOB) {
            let chunks = Vec::from_iter(group.iter().filter_map(|&at| Some((at, world.chunk(at)?.clone()))));
            let reader = world.background_reader(|column| group.iter().any(|at| at.column() == column));
            self.0.push(world.workers().spawn(Priority::at_distance(0.0), move |_| scan(&chunks, &reader)));
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What has been found, or all of it if it `waits`.
    pub(crate) fn take(&mut self, waits: bool) -> Result<CellSet, WorldError> {
        let mut cells = CellSet::default();
        for job in self.0.extract_if(.., |job| waits || job.is_finished()) {
            cells.add(&job.wait()?);
        }
        Ok(cells)
    }
}

fn scan(chunks: &[(ChunkPos, Chunk)], reader: &BackgroundReader) -> CellSet {
    let mut cells = CellSet::default();
    for column in chunks.chunk_by(|a, b| a.0.column() == b.0.column()) {
        let edited = Vec::from_iter(reader.edited_in(column[0].0.column()));
        for (position, chunk) in column.iter().filter(|(position, _)| edited.contains(&position.y)) {
            add_edited(&mut cells, *position, chunk, reader.generated(*position));
        }
    }
    cells
}

/// The same for all of a world, loaded or not. It also gives the edited chunks that pass a test.
pub(crate) fn scan_all(
    world: &World,
    is_wanted: impl Fn(&Chunk) -> bool + Sync,
) -> Result<(CellSet, Vec<ChunkPos>), WorldError> {
    let found = world.map_chunks("searching", world.edited_chunks()?, |position| {
        let (mut cells, chunk) = (CellSet::default(), world.read_chunk(position).ok()?);
        let has_any = |position| world.read_chunk(position).is_ok_and(|chunk| may_move(world, &chunk));
        if may_move(world, &chunk) || with_neighbours(position).any(has_any) {
            add_edited(&mut cells, position, &chunk, world.generated(position));
        }
        Some((cells, is_wanted(&chunk).then_some(position)))
    })?;
    let (mut all, mut wanted) = (CellSet::default(), Vec::new());
    for (cells, position) in found.into_iter().flatten() {
        all.add(&cells);
        wanted.extend(position);
    }
    Ok((all, wanted))
}
