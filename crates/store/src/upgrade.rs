//! Moving a world to a newer version of its generator.
//!
//! [`Keep::Edits`] is a three-way merge, cell by cell, with the old generator's land as the common base.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use tetravox_chunk::internal::{MaterialsPropExt, Substitution};
use tetravox_chunk::{CellPos, Chunk, ChunkPos, ColumnPos};
use tetravox_world::internal::WorldExt;
use tetravox_world::{Generator, World, WorldError};

use crate::disk::{Mark, NewDatabase, Reader, WriterLock, copy_pages, locate, tables};
use crate::error::{Fault, Result, StoreError};
use crate::format::chunk::{Used, encode};
use crate::format::key::{Key, Table};
use crate::format::small::identity_rows;
use crate::options::describe;
use crate::writing::list_in_columns;
use crate::{Options, WorldFile, reading};

/// A column's land is kept for at most this many chunks down from its top, as far as daylight is followed.
const TALLEST_COLUMN: i32 = 256;

/// What an [upgrade](Options::upgrade) keeps of the old land. Every block that was placed or dug is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Keep {
    /// Every column of 32 × 32 blocks in which something was changed, from the sky to under the ground. No
    /// build is buried or left in the air, and there may be a step where the old land meets the new.
    Columns,
    /// None of it. This suits a version that changes little, such as one that adds ore or mends a bridge.
    Edits,
    /// The chunks of 32³ blocks in which something was changed. Only this needs no old generator.
    Chunks,
}

impl Options {
    /// Moves a closed world to a newer version of its generator. The old version is a built-in one or one
    /// that has been [offered](Self::generator). The file as it was is kept beside it as `NAME.version-N`, and
    /// that path is the result. It is `None` when the world has this generator already.
    ///
    /// # Errors
    /// As for [`open`](Self::open), and when the world's generator is not an earlier version of this one, is
    /// needed and not offered, or fails. The file is then as it was.
    pub fn upgrade(
        self,
        path: impl AsRef<Path>,
        newer: impl Generator,
        keep: Keep,
    ) -> Result<Option<PathBuf>, StoreError> {
        let path = path.as_ref();
        let upgraded = locate(path).and_then(|located| upgrade(self, &located, Box::new(newer), keep));
        upgraded.map_err(|failure| failure.at(path))
    }
}

fn upgrade(options: Options, path: &Path, newer: Box<dyn Generator>, keep: Keep) -> Result<Option<PathBuf>> {
    let lock = WriterLock::take(path)?;
    let reader = Reader::open(path, Some(&lock))?;
    let (found, wanted) = (reader.read(reading::identity)?, newer.identity());
    if found == wanted {
        return Ok(None);
    }
    if found.name != wanted.name || found.version >= wanted.version {
        return Err(Fault::OtherGenerator(describe(&found)).into());
    }
    let (new, file) =
        options.without_generators().build_on(path, Reader::open(path, None)?, None, Some(newer))?;
    let (old, old_file) = options.build(path, reader, None)?;
    if keep != Keep::Chunks && !old_file.knows_generator() {
        let cause =
            format!("the upgrade needs the world's own generator ({}): offer it too", describe(&found));
        return Err(Fault::Generator(cause).into());
    }
    drop(old_file);

    let database = NewDatabase::replacing(path)?;
    database.write(|copy| {
        file.0.reader.read(|original| copy_pages(original, copy))?;
        let transaction = copy.transaction()?;
        Versions::new(old, new)?.rewrite(&transaction, &file, keep)?;
        identity_rows(&wanted)?.iter().try_for_each(|row| tables::put(&transaction, row))?;
        Mark::random().write(&transaction)?;
        Ok(transaction.commit()?)
    })?;
    drop(file);
    database.replace(&format!(".version-{}", found.version)).map(Some)
}

/// One file under its old generator and under the new one. All chunks here are in the new one's materials.
struct Versions {
    old: World,
    new: World,
    old_to_new: Substitution,
}

impl Versions {
    fn new(old: World, mut new: World) -> Result<Self> {
        let (handles, definitions): (Vec<_>, _) =
            old.materials().iter().skip(1).map(|(handle, definition)| (handle, definition.clone())).unzip();
        let matching = new.find_or_add_materials(definitions).map_err(Fault::World)?;
        let props = old.materials().added_props().map(|(prop, _)| prop);
        let props = new.find_or_copy_props(old.materials(), props).map_err(Fault::World)?;
        Ok(Self {
            old_to_new: Substitution::from_iter(handles.into_iter().zip(matching)).with_props(props),
            old,
            new,
        })
    }

    fn rewrite(&self, copy: &Connection, file: &WorldFile, keep: Keep) -> Result<()> {
        let (mut saved, mut used) = (Vec::new(), Used::default());
        tables::scan_index(copy, Table::Chunks, |key| saved.extend(key.to_chunk()))?;
        for in_column in saved.chunk_by(|a, b| a.column() == b.column()) {
            let chunks = match keep {
                Keep::Columns => self.old_land_around(in_column)?,
                Keep::Edits => self.edits_on_new_land(in_column)?,
                Keep::Chunks => Vec::new(),
            };
            for (position, chunk) in &chunks {
                tables::put(
                    copy,
                    &encode(chunk, self.new.materials(), &mut used).pack(Key::chunk(*position))?,
                )?;
            }
            list_in_columns(copy, chunks.into_iter().map(|(position, _)| position))?;
        }
        let (_, rows) = file.catalog().additions(self.new.materials(), used)?;
        rows.iter().try_for_each(|row| tables::put(copy, row))
    }

    /// The chunks of a column that are not saved, and that the new generator would change.
    fn old_land_around(&self, saved: &[ChunkPos]) -> Result<Vec<(ChunkPos, Chunk)>> {
        let column = saved[0].column();
        let mut heights =
            BTreeSet::from_iter(saved.iter().flat_map(|position| [position.y - 1, position.y + 1]));
        heights.extend(self.surface_heights(column));
        saved.iter().for_each(|position| _ = heights.remove(&position.y));
        let mut kept = Vec::new();
        for position in
            heights.into_iter().map(|y| column.chunk(y)).filter(|position| position.origin().is_in_world())
        {
            let [old, new] = self.land(position)?;
            kept.extend((old != new).then_some((position, old)));
        }
        Ok(kept)
    }

    /// The heights of the chunks from the lower of the two surfaces to the higher.
    fn surface_heights(&self, column: ColumnPos) -> impl Iterator<Item = i32> {
        let skylines = [&self.old, &self.new].map(|world| world.generator().skyline(column));
        let ends = skylines
            .iter()
            .filter(|skyline| !skyline.is_empty())
            .flat_map(|skyline| [*skyline.start(), *skyline.end()]);
        let heights = ends.map(|y| CellPos::new(0, y, 0).chunk().y);
        let range = heights.clone().min().zip(heights.max());
        range.into_iter().flat_map(|(bottom, top)| (bottom - 1).max(top - TALLEST_COLUMN)..=top)
    }

    /// A three-way merge of each saved chunk. One that is damaged is left for a repair.
    fn edits_on_new_land(&self, saved: &[ChunkPos]) -> Result<Vec<(ChunkPos, Chunk)>> {
        let readable =
            saved.iter().filter_map(|&position| Some((position, self.new.read_chunk(position).ok()?)));
        let merge = |(position, edited): (ChunkPos, Chunk)| {
            let [old, new] = self.land(position)?;
            let block =
                |cell| if edited.get(cell) == old.get(cell) { new.get(cell) } else { edited.get(cell) };
            Ok((position, Chunk::from_fn(block)))
        };
        readable.map(merge).collect()
    }

    /// The chunk at a position from the old generator, and from the new one.
    fn land(&self, position: ChunkPos) -> Result<[Chunk; 2]> {
        let generate = |world: &World| {
            let chunk = world.generator().generate(position).and_then(|chunk| {
                chunk.is_made_of(world.materials()).then_some(chunk).ok_or(WorldError::ForeignMaterial.into())
            });
            let generator = || describe(&world.generator().identity());
            chunk.map_err(|cause| {
                Fault::Generator(format!("{} could not make chunk {position}: {cause}", generator()))
            })
        };
        Ok([self.old_to_new.chunk(&generate(&self.old)?), generate(&self.new)?])
    }
}
