use std::ops::RangeInclusive;

use glam::{DVec3, IVec2};
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, ColumnPos, Material, MaterialError, Materials};

use crate::error::BoxError;

/// The land at one point, as it looks from far away.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// The height of the top of whatever is there, a sea or a forest too.
    pub height: f64,
    /// What that top is made of.
    pub cover: Material,
    /// What shows on cliffs.
    pub rock: Material,
}

impl Surface {
    /// A surface from its parts.
    pub fn new(height: f64, cover: Material, rock: Material) -> Self {
        Self { height, cover, rock }
    }
}

/// Something that stands on the land, as it looks from far away. Sizes are in blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Scenery {
    /// A ball that is stretched or flattened along y, such as a tree's crown or a rock.
    Ball { center: DVec3, radius: f64, half_height: f64, material: Material },
    /// A cone that stands on its base, such as a pine's crown.
    Cone { foot: DVec3, radius: f64, height: f64, material: Material },
    /// A thin upright, such as a trunk.
    Pole { foot: DVec3, radius: f64, height: f64, material: Material },
    /// One block of a building. A wall or a roof of them shows, and so does a single lamp.
    Block { cell: CellPos, block: Block },
}

/// What a save records of its generator, so that it can be made again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Identity {
    /// The generator's name.
    pub name: String,
    /// One name, version and settings must give the same blocks for ever. Other blocks are a new version,
    /// which a game offers beside the old one.
    pub version: u32,
    /// Everything else that decides the blocks, in a form of the generator's choice.
    pub settings: String,
}

impl Identity {
    /// An identity from its parts.
    pub fn new(name: impl Into<String>, version: u32, settings: impl Into<String>) -> Self {
        Self { name: name.into(), version, settings: settings.into() }
    }
}

/// Makes the chunks that nobody has changed.
///
/// It is called from several threads, and must give the same chunk whatever it was asked before. The
/// chunks of a column tend to be asked for one after another.
pub trait Generator: Send + Sync + 'static {
    /// Makes a chunk.
    ///
    /// # Errors
    /// An error, or a panic, makes the chunk unavailable and leaves the rest of the world in play.
    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError>;

    /// Finds or adds the materials that the generator uses. A world calls this once, before all else.
    /// A definition that it adds wins over the one in the world's save.
    ///
    /// # Errors
    /// When a material is missing or cannot be added.
    fn bind(&mut self, _materials: &mut Materials) -> Result<(), MaterialError> {
        Ok(())
    }

    /// The heights between which daylight ends in a column. The world takes everything generated above
    /// them to be clear, and a gap that goes all the way through them to be bottomless. A tight range
    /// saves generating chunks that nobody looks at.
    fn skyline(&self, _column: ColumnPos) -> RangeInclusive<i32> {
        -256..=255
    }

    /// The land at `side × side` points that lie `spacing` blocks apart from the x and z of `corner` up, with
    /// x running fastest. A generator that gives this can be seen from thousands of blocks away. It must
    /// then give it everywhere. It is never saved, so it may differ between versions.
    fn overview(&self, _corner: IVec2, _spacing: i32, _side: i32) -> Option<Vec<Surface>> {
        None
    }

    /// What stands on the [`overview`](Self::overview) of the same arguments, or reaches into it. Like that, it is
    /// never saved.
    fn scenery(&self, _corner: IVec2, _spacing: i32, _side: i32) -> Vec<Scenery> {
        Vec::new()
    }

    /// Where a new player's feet should be.
    fn spawn(&self) -> DVec3 {
        DVec3::new(0.5, 0.0, 0.5)
    }

    /// What a save records of this generator.
    fn identity(&self) -> Identity {
        Identity::new("custom", 0, "")
    }
}

impl Generator for Box<dyn Generator> {
    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        (**self).generate(position)
    }

    fn bind(&mut self, materials: &mut Materials) -> Result<(), MaterialError> {
        (**self).bind(materials)
    }

    fn skyline(&self, column: ColumnPos) -> RangeInclusive<i32> {
        (**self).skyline(column)
    }

    fn overview(&self, corner: IVec2, spacing: i32, side: i32) -> Option<Vec<Surface>> {
        (**self).overview(corner, spacing, side)
    }

    fn scenery(&self, corner: IVec2, spacing: i32, side: i32) -> Vec<Scenery> {
        (**self).scenery(corner, spacing, side)
    }

    fn spawn(&self) -> DVec3 {
        (**self).spawn()
    }

    fn identity(&self) -> Identity {
        (**self).identity()
    }
}

/// A closure is a generator with the default skyline.
impl<F: Fn(ChunkPos) -> Chunk + Send + Sync + 'static> Generator for F {
    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        Ok(self(position))
    }
}
