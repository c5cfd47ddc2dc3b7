//! Making, following, applying and sending changes.

use tetravox_chunk::internal::codec::MessageKind;
use tetravox_chunk::internal::{MaterialDefExt, Packer};
use tetravox_chunk::{Block, CellPos, Chunk, PropDef, Region};

use super::{World, WorldExt};
use crate::changes::{Author, CellChange, Change, ChangeFeed, ChunkChange, OnConflict, Revision};
use crate::error::{WorldError, check_props};

impl World {
    /// How many changes there have been, to blocks, data, materials or props.
    pub fn revision(&self) -> Revision {
        self.journal.revision()
    }

    /// The revision of the latest change to a block. Anything computed from the blocks is valid while this stays the
    /// same.
    pub fn blocks_revision(&self) -> Revision {
        self.journal.blocks_revision()
    }

    /// A new queue of every change from now on. Applying them in order keeps another world equal to this one.
    pub fn subscribe_changes(&mut self) -> ChangeFeed {
        self.journal.subscribe()
    }

    /// Runs `work`, and attributes its changes to an author. [`Author::NOBODY`] leaves the author as it is.
    pub fn with_author<T>(&mut self, author: Author, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.journal.author;
        self.journal.author = if author == Author::NOBODY { outer } else { author };
        let outcome = work(self);
        self.journal.author = outer;
        outcome
    }

    /// Puts a block in a cell, loading it first if need be, and returns the block that was there.
    /// To change many cells at once, or to undo, use [`edit`](Self::edit).
    ///
    /// # Errors
    /// When the cell is outside the world or unavailable, or the block is another world's.
    pub fn set(&mut self, cell: impl Into<CellPos>, block: impl Into<Block>) -> Result<Block, WorldError> {
        let (cell, block) = (cell.into(), self.renew_block(block.into(), None)?);
        self.load(cell.into())?;
        let old = self.block(cell).ok_or(WorldError::NotLoaded(cell.chunk()))?;
        if old != block {
            let revision = if self.journal.has_feeds() {
                self.journal.record(Change::from_iter([CellChange::new(cell, old, block)])).revision()
            } else {
                self.journal.advance([cell.chunk()])
            };
            // With the world's own references gone, the chunk changes in place instead of being copied.
            let mut chunk = self.loaded.take(cell.chunk());
            self.saver.unsaved.put_chunk(cell.chunk(), Chunk::AIR, revision);
            chunk.set(cell.local(), block);
            self.replace(cell.into(), chunk, revision);
        }
        Ok(old)
    }

    /// Gives the cells that a change of this world altered their new blocks again, and leaves all other
    /// cells as they are now. It is [`apply_with`](Self::apply_with) that overwrites.
    ///
    /// # Errors
    /// When one of its chunks is unavailable, or a block is another world's.
    pub fn apply(&mut self, change: &Change) -> Result<(), WorldError> {
        self.apply_with(change, OnConflict::Overwrite).map(drop)
    }

    /// Makes a change here, with its data and its definitions, and returns what that did. It keeps its author,
    /// unless [another is named](Self::with_author).
    ///
    /// # Errors
    /// When one of its chunks is unavailable, a block is another world's, or a conflict is refused.
    pub fn apply_with(&mut self, change: &Change, on_conflict: OnConflict) -> Result<Change, WorldError> {
        let _span = tracing::debug_span!("World::apply", chunks = change.chunks.len()).entered();
        change.chunks.iter().try_for_each(|part| Self::check_region(part.region))?;
        let definitions = change.definitions.iter().map(|definition| definition.clone().validated());
        let definitions = definitions.collect::<Result<Vec<_>, _>>()?;
        check_props(change.used_props(), self.materials())?;
        let compares = on_conflict != OnConflict::Overwrite;
        let used = change.materials(compares, |chunk| self.materials.recyclable_or_old(chunk));
        let (renewals, packer) = (self.renewals(&used, None)?, Packer::default());
        self.load_chunks(change.chunks(), &packer)?;
        let applied = self.map_chunks("building", change.chunks.iter().collect(), |part| {
            let present = self.chunk(part.position).ok_or(WorldError::NotLoaded(part.position))?;
            let chunk = part.substituted(&renewals).apply_to(present, |cell| match on_conflict {
                OnConflict::Refuse => Err(WorldError::Conflict(part.position.cell(cell))),
                _ => Ok(!compares),
            });
            Ok((part.region, packer.store(chunk?)))
        })?;
        let chunks = applied.into_iter().collect::<Result<Vec<_>, WorldError>>()?;
        let author =
            Some(self.journal.author).filter(|&named| named != Author::NOBODY).unwrap_or(change.author);
        self.with_author(author, |world| {
            // Only this can fail, so it comes first. A change that has definitions has no blocks.
            world.find_or_add(definitions.clone(), None)?;
            definitions.iter().try_for_each(|definition| world.define(definition.clone()).map(drop))?;
            for (name, bytes) in &change.props {
                let mut definition: PropDef = world.decode(MessageKind::Prop, bytes)?;
                definition.name.clone_from(name);
                world.add_prop(definition)?;
            }
            Ok(Change {
                definitions,
                props: change.props.clone(),
                ..world.commit(chunks, Change { data: change.data.clone(), ..Change::default() })
            })
        })
    }

    /// A change of this world as bytes, in which its materials are named.
    ///
    /// # Errors
    /// When a block is another world's.
    pub fn encode_change(&self, change: &Change) -> Result<Vec<u8>, WorldError> {
        self.encode(MessageKind::Change, change)
    }

    /// An [encoded](Self::encode_change) change in this world's materials, ready to be applied.
    ///
    /// # Errors
    /// When the bytes are not a change, or this world lacks one of its named materials.
    pub fn decode_change(&mut self, bytes: &[u8]) -> Result<Change, WorldError> {
        self.decode(MessageKind::Change, bytes)
    }

    /// Makes one change of some new chunks and of the data in `rest`. The chunks are loaded and in order, and
    /// each has a region outside which it is as it was.
    pub(super) fn commit(
        &mut self,
        chunks: impl IntoIterator<Item = (Region, Chunk)>,
        rest: Change,
    ) -> Change {
        let changed = chunks.into_iter().filter_map(|(region, after)| {
            let position = region.min().chunk();
            Some((ChunkChange::between(position, region, self.loaded.get(position)?, &after)?, after))
        });
        let (parts, chunks): (Vec<_>, Vec<_>) = changed.unzip();
        let change = self.journal.record(Change { chunks: parts, ..rest });
        for (part, chunk) in change.chunks.iter().zip(chunks) {
            self.replace(part.region, chunk, change.revision);
        }
        for (key, value) in &change.data {
            self.saver.unsaved.put_data(key.clone(), value.clone(), change.revision);
        }
        change
    }

    /// Tells every part of the world of an edited chunk.
    fn replace(&mut self, changed: Region, chunk: Chunk, revision: Revision) {
        self.lighting.note_edit(changed);
        self.replace_unlit(changed, chunk, revision);
    }

    /// The same for an edit that changes no light.
    pub(super) fn replace_unlit(&mut self, changed: Region, chunk: Chunk, revision: Revision) {
        self.saver.unsaved.put_chunk(changed.min().chunk(), chunk.clone(), revision);
        self.loader.note_edit(changed.min().chunk());
        self.loaded.replace(changed, chunk, &self.viewers);
    }
}
