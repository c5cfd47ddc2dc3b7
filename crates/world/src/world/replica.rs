//! What a server and a client ask of a world that others change too.

use tetravox_chunk::internal::{MaterialDefExt, PropEntry, PropSource};
use tetravox_chunk::{Chunk, ChunkPos, MaterialDef, Region};

use super::World;
use crate::changes::{Change, Revision};
use crate::error::WorldError;

/// The engine's own methods of a shared [`World`].
#[easy_ext::ext(WorldReplicaExt)]
#[doc(hidden)]
pub impl World {
    /// A chunk that is loaded or unsaved, so that reading it asks neither the store nor the generator.
    fn chunk_in_memory(&self, position: ChunkPos) -> Option<&Chunk> {
        self.chunk(position).or_else(|| self.saver.unsaved.chunk(position))
    }

    /// Replaces a chunk that is [in memory](Self::chunk_in_memory) by one that differs only in a region.
    fn replace_chunk(&mut self, changed: Region, chunk: Chunk) -> Result<Change, WorldError> {
        self.load(changed)?;
        Ok(self.commit([(changed, chunk)], Change::default()))
    }

    /// Notes that the store has another version of a chunk that is not in memory, so that what jobs have read of it
    /// is dropped. The new version is loaded if it is given and wanted.
    fn note_stored(&mut self, position: ChunkPos, chunk: Option<Chunk>) {
        self.journal.advance([position]);
        self.loader.note_edit(position);
        self.lighting.note_edit(position.region());
        self.loaded.notify_stored(position);
        if self.viewers.keep(position) {
            match chunk {
                Some(chunk) => self.loaded.add(position, chunk, &self.viewers),
                None => self.viewers.have_changed = true,
            }
        }
    }

    /// Adds a material, in the place of any other of its name.
    fn define_material(&mut self, definition: MaterialDef) -> Result<(), WorldError> {
        self.define(definition.validated()?).map(drop)
    }

    /// Like [`prop`](World::prop) for a name of another world's list. That keeps a text when its prop is defined anew
    /// with no room for one.
    fn adopt_prop(&mut self, name: &str) -> Result<(), WorldError> {
        let Err(error) = self.prop(name) else { return Ok(()) };
        let blank = self.prop(name.split(':').next().unwrap_or_default())?;
        let mut definition = self.materials().prop_definition(blank).clone();
        if definition.lettering.is_some()
            || name.contains(|letter: char| letter.is_control() && letter != '\n')
        {
            return Err(error);
        }
        definition.name = name.into();
        Ok(self.materials.put_prop(PropEntry::new(definition, PropSource::Lettered)).map(drop)?)
    }

    /// Has the viewers try the unavailable chunks again.
    fn retry_failures(&mut self) {
        self.viewers.have_changed |= self.loaded.forget_failures();
    }

    /// Keeps a chunk loaded once it is. Unlike a viewer, that costs no sky and no look at other chunks.
    fn pin(&mut self, position: ChunkPos) {
        self.viewers.pinned.insert(position);
    }

    /// Unloads a [pinned](Self::pin) chunk, unless a viewer wants it.
    fn unpin(&mut self, position: ChunkPos) {
        self.viewers.pinned.remove(&position);
        if !self.viewers.keep(position) {
            self.loaded.unload(position);
        }
    }

    /// Loads a chunk as a job read it at some revision, unless it has changed since.
    fn add_read(&mut self, position: ChunkPos, chunk: Chunk, read_at: Revision) {
        if self.chunk(position).is_none() && !self.journal.has_changed_since(position, read_at) {
            self.loaded.add(position, chunk, &self.viewers);
        }
    }

    /// Has the next save write a chunk that is not loaded, whatever was there.
    fn put_unsaved(&mut self, position: ChunkPos, chunk: Chunk) {
        self.saver.unsaved.put_chunk(position, chunk, self.journal.advance([position]));
    }

    /// The revisions of the latest change that has been saved, and of the latest that needs saving.
    fn save_revisions(&self) -> [Revision; 2] {
        self.saver.unsaved.revisions()
    }

    /// Whether the store, if there is one, can list its chunks.
    fn can_list_chunks(&self) -> bool {
        !matches!(self.source.ask_store(|store| store.saved_chunks()), Ok(Some(None)))
    }
}
