//! Making and opening worlds.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use tetravox_chunk::{Chunk, ChunkPos, ColumnPos, Materials};
use tetravox_world::{BoxError, Generator, Identity, Workers, World};

use crate::catalog::Catalog;
use crate::disk::{Draft, Reader, WriterLock, locate, tables};
use crate::error::{Failure, Fault, Result, StoreError};
use crate::file::Shared;
use crate::format::small::identity_rows;
use crate::store::{FileStore, Writer};
use crate::{WorldFile, reading};

/// Makes a new file, and opens its world.
///
/// # Errors
/// When something is at the path already, or the file cannot be written. Nothing is left behind.
pub fn create(path: impl AsRef<Path>, generator: impl Generator) -> Result<(World, WorldFile), StoreError> {
    Options::new().create(path, generator)
}

/// Opens a world to change it, and keeps other writers out until the world is dropped. A file that is
/// read-only opens too: its saves fail for as long as it stays so.
///
/// # Errors
/// When the file is not a whole world that this version can read, or another writer has it.
pub fn open(path: impl AsRef<Path>) -> Result<(World, WorldFile), StoreError> {
    Options::new().open(path)
}

/// Opens a world without ever changing its file, even while a writer has it.
///
/// # Errors
/// When the file is not a whole world that this version can read.
pub fn open_read_only(path: impl AsRef<Path>) -> Result<(World, WorldFile), StoreError> {
    Options::new().open_read_only(path)
}

/// Choices for [`create`], [`open`] and [`open_read_only`].
#[derive(Default)]
#[must_use]
pub struct Options {
    materials: Option<Materials>,
    workers: Option<Workers>,
    generators: Vec<Box<dyn Generator>>,
}

impl Options {
    /// The built-in materials and generators, and new workers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts from these materials. A custom one wins over a saved one of its name, and replaces it in the
    /// file at the next save.
    pub fn materials(self, materials: Materials) -> Self {
        Self { materials: Some(materials), ..self }
    }

    /// Uses these threads instead of starting some.
    pub fn workers(self, workers: Workers) -> Self {
        Self { workers: Some(workers), ..self }
    }

    /// Offers a generator beside the built-in ones. It is used if the file has its
    /// [identity](Generator::identity), which [`info`](crate::info) tells beforehand.
    pub fn generator(mut self, generator: impl Generator) -> Self {
        self.generators.push(Box::new(generator));
        self
    }

    /// [`create`] with these choices.
    ///
    /// # Errors
    /// As for [`create`].
    pub fn create(
        self,
        path: impl AsRef<Path>,
        generator: impl Generator,
    ) -> Result<(World, WorldFile), StoreError> {
        let path = path.as_ref();
        self.create_with(path, Box::new(generator)).map_err(|failure| failure.at(path))
    }

    /// [`open`] with these choices.
    ///
    /// # Errors
    /// As for [`open`].
    pub fn open(self, path: impl AsRef<Path>) -> Result<(World, WorldFile), StoreError> {
        let path = path.as_ref();
        self.open_for_writing(path).map_err(|failure| failure.at(path))
    }

    /// Opens a generator's world, and makes its file first if there is none.
    ///
    /// # Errors
    /// As for [`create`] and [`open`], and when the file has another [identity](Generator::identity).
    pub fn open_or_create(
        self,
        path: impl AsRef<Path>,
        generator: impl Generator,
    ) -> Result<(World, WorldFile), StoreError> {
        let (path, wanted) = (path.as_ref(), generator.identity());
        if !path.exists() {
            return self.create(path, generator);
        }
        let (world, file) = self.generator(generator).open(path)?;
        match world.generator().identity() {
            found if found == wanted => Ok((world, file)),
            Identity { name, version, settings, .. } => {
                let found = format!("{name} {version} {settings}").trim_end().to_owned();
                Err(Failure::Fault(Fault::OtherGenerator(found)).at(path))
            }
        }
    }

    /// [`open_read_only`] with these choices.
    ///
    /// # Errors
    /// As for [`open_read_only`].
    pub fn open_read_only(self, path: impl AsRef<Path>) -> Result<(World, WorldFile), StoreError> {
        let path = path.as_ref();
        let reader = locate(path).and_then(|located| Reader::open(&located, None));
        reader.and_then(|reader| self.build(path, reader, None)).map_err(|failure| failure.at(path))
    }

    fn create_with(mut self, path: &Path, generator: Box<dyn Generator>) -> Result<(World, WorldFile)> {
        let mut rows = identity_rows(&generator.identity())?;
        if let Some(materials) = &self.materials {
            let custom = Catalog::default().additions(materials, &BTreeSet::new())?;
            rows.extend(custom.into_iter().map(|(_, row)| row));
        }
        let draft = Draft::new(path)?;
        draft.write(|connection| {
            tables::create_all(connection)?;
            rows.iter().try_for_each(|row| tables::put(connection, row))
        })?;
        draft.publish()?;
        self.generators = vec![generator];
        self.open_for_writing(path).inspect_err(|failure| {
            if !matches!(failure, Failure::Fault(Fault::InUse)) {
                drop(std::fs::remove_file(path));
            }
        })
    }

    fn open_for_writing(self, path: &Path) -> Result<(World, WorldFile)> {
        let located = locate(path)?;
        let lock = match WriterLock::take(&located) {
            Err(in_use @ Failure::Fault(Fault::InUse)) => return Err(in_use),
            other => other.ok(),
        };
        let reader = Reader::open(&located, lock.as_ref())?;
        let writer = Writer::new(located, lock, &reader)?;
        self.build(path, reader, Some(writer))
    }

    fn build(self, path: &Path, reader: Reader, writer: Option<Writer>) -> Result<(World, WorldFile)> {
        let identity = reader.read(reading::identity)?;
        let offered = self.generators.into_iter().find(|generator| generator.identity() == identity);
        let known = offered.or_else(|| tetravox_terrain::from_identity(&identity));
        let (path, knows_generator) = (path.to_owned(), known.is_some());
        let file = WorldFile(Arc::new(Shared { path, reader, knows_generator, catalog: Default::default() }));
        let generator = known.unwrap_or_else(|| Box::new(UnknownGenerator(identity)));
        let mut builder = World::builder(generator).store(FileStore::new(file.clone(), writer));
        if let Some(materials) = self.materials {
            builder = builder.materials(materials);
        }
        if let Some(workers) = self.workers {
            builder = builder.workers(workers);
        }
        Ok((builder.build().map_err(Fault::World)?, file))
    }
}

/// Stands in for a generator that this program lacks. Guessing would put wrong blocks into the save.
struct UnknownGenerator(Identity);

impl Generator for UnknownGenerator {
    fn generate(&self, _: ChunkPos) -> Result<Chunk, BoxError> {
        let Identity { name, version, .. } = &self.0;
        Err(format!("it was never saved, and the generator {name:?} (version {version}) is unknown here")
            .into())
    }

    fn skyline(&self, _: ColumnPos) -> RangeInclusive<i32> {
        0..=0
    }

    fn identity(&self) -> Identity {
        self.0.clone()
    }
}
