//! Making and opening worlds.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use tetravox_chunk::{Chunk, ChunkPos, ColumnPos, Materials};
use tetravox_files::fs;
use tetravox_world::{BoxError, Generator, Identity, Workers, World};

use crate::catalog::Catalog;
use crate::disk::{Mark, NewDatabase, Reader, WriterLock, locate, tables};
use crate::error::{Failure, Fault, Result, StoreError};
use crate::file::Shared;
use crate::format::chunk::Used;
use crate::format::small::identity_rows;
use crate::store::FileStore;
use crate::writer::Writer;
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

    /// Uses these workers instead of starting threads.
    pub fn workers(self, workers: Workers) -> Self {
        Self { workers: Some(workers), ..self }
    }

    /// Offers a generator beside the built-in ones. It is used if the file has its
    /// [identity](Generator::identity), which [`info`](crate::info) tells beforehand. Offer each version
    /// that a game has shipped, and every world keeps its own.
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

    /// Opens a generator's world, and makes its file first if there is none. A world of another version of
    /// that generator opens too, with its own version, if that is [offered](Self::generator).
    ///
    /// # Errors
    /// As for [`create`] and [`open`], and when the file has another [identity](Generator::identity).
    pub fn open_or_create(
        self,
        path: impl AsRef<Path>,
        generator: impl Generator,
    ) -> Result<(World, WorldFile), StoreError> {
        let (path, wanted) = (path.as_ref(), generator.identity());
        if fs::metadata(path).is_err() {
            return self.create(path, generator);
        }
        let is_other_version =
            |offered: &Identity| offered.name == wanted.name && offered.version != wanted.version;
        let versions =
            Vec::from_iter(self.generators.iter().map(|offered| offered.identity()).filter(is_other_version));
        let (world, file) = self.generator(generator).open(path)?;
        match world.generator().identity() {
            found if found == wanted || versions.contains(&found) => Ok((world, file)),
            found => Err(Fault::OtherGenerator(describe(&found)).at(path)),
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
            rows.extend(Catalog::default().additions(materials, Used::default())?.1);
        }
        // A world that is open under this name may have lost its file, and nothing may take its place.
        if !fs::is_taken(path)
            && let Err(in_use @ Failure::Fault(Fault::InUse)) = WriterLock::take(path)
        {
            return Err(in_use);
        }
        let database = NewDatabase::new(path)?;
        database.write(|connection| {
            tables::create_all(connection)?;
            Mark::random().write(connection)?;
            rows.iter().try_for_each(|row| tables::put(connection, row))
        })?;
        database.publish()?;
        self.generators = vec![generator];
        self.open_for_writing(path).inspect_err(|failure| {
            if !matches!(failure, Failure::Fault(Fault::InUse)) {
                drop(fs::remove_file(path));
            }
        })
    }

    fn open_for_writing(self, path: &Path) -> Result<(World, WorldFile)> {
        let (writer, reader) = Writer::open(path)?;
        self.build(path, reader, Some(writer))
    }

    pub(crate) fn without_generators(&self) -> Self {
        Self { materials: self.materials.clone(), workers: self.workers.clone(), generators: Vec::new() }
    }

    /// Makes the world with the generator that its file names.
    pub(crate) fn build(
        mut self,
        path: &Path,
        reader: Reader,
        writer: Option<Writer>,
    ) -> Result<(World, WorldFile)> {
        let identity = reader.read(reading::identity)?;
        let offered = self.generators.drain(..).find(|generator| generator.identity() == identity);
        self.build_on(path, reader, writer, offered.or_else(|| tetravox_terrain::from_identity(&identity)))
    }

    pub(crate) fn build_on(
        self,
        path: &Path,
        reader: Reader,
        writer: Option<Writer>,
        generator: Option<Box<dyn Generator>>,
    ) -> Result<(World, WorldFile)> {
        let (path, knows_generator) = (path.to_owned(), generator.is_some());
        let generator = match generator {
            Some(generator) => generator,
            None => Box::new(UnknownGenerator(reader.read(reading::identity)?)),
        };
        let (catalog, copies, rescue_path) = Default::default();
        let file =
            WorldFile(Arc::new(Shared { path, reader, knows_generator, catalog, copies, rescue_path }));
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

/// An identity as messages give it.
pub(crate) fn describe(Identity { name, version, settings, .. }: &Identity) -> String {
    format!("{name} {version} {settings}").trim_end().to_owned()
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
