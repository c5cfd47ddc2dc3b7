//! The natural world: a heightmap terrain with caves and features. A seed gives noise [`fields`], which a
//! [`sampler`] turns into heights, with [`dunes`] and [`mountains`] on top. A [`mod@column`] adds [`cover`],
//! [`caves`] and [`scenery`], and [`blocks`] fills its chunks.
//!
//! Heights are shaped to suit the shape table: most ground is level, or has just the pitch of a facet.

mod blocks;
mod caves;
mod column;
mod cover;
mod dunes;
mod fields;
mod models;
mod mountains;
mod overview;
mod palette;
mod pyramid;
mod sampler;
mod scenery;
mod spawn_area;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{DVec3, IVec2};
use tetravox_chunk::{CHUNK_SIZE, Chunk, ChunkPos, ColumnPos, MaterialError, Materials, Region};
use tetravox_world::{BoxError, Generator, Identity, Surface};

use self::blocks::ChunkBuilder;
use self::column::Column;
use self::models::Models;
use self::palette::{Palette, TerrainMaterial};
use self::sampler::Land;
use crate::Preset;
use crate::arithmetic::clamp_to_world;
use crate::cache::{COLUMNS_KEPT, Cache};

/// Goes up with any change to the blocks of any seed.
const VERSION: u32 = 1;
/// Everything from here up is air.
const SKY: i32 = mountains::HIGHEST as i32 + models::TALLEST;

/// Endless land in fitted shapes: plains, forests, rivers, dunes, mesas, mountains, caves and sea.
///
/// Water fills the open cells below y = 0. Clones share a cache of columns.
#[derive(Clone)]
pub struct Hills {
    seed: u64,
    cubes: bool,
    land: Land,
    models: Arc<Models>,
    palette: Palette,
    columns: Arc<Cache<ColumnPos, Column, COLUMNS_KEPT>>,
}

impl Hills {
    /// The land that grows from a seed.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            cubes: false,
            land: Land::new(seed),
            models: Arc::new(Models::new()),
            palette: Palette::default(),
            columns: Arc::default(),
        }
    }

    /// The same land in cubes only.
    #[must_use]
    pub fn cubes(self) -> Self {
        Self { cubes: true, ..self }
    }

    /// The hills that a save recorded, or `None` for another generator, version or settings.
    pub(crate) fn from_identity(identity: &Identity) -> Option<Self> {
        let seed = identity.settings.split(' ').next()?.strip_prefix("seed=")?.parse().ok()?;
        let hills = Self::new(seed);
        [hills.clone(), hills.cubes()].into_iter().find(|hills| hills.identity() == *identity)
    }

    /// The layer of air over a level, treeless lawn of 80 × 64 cells. The spawn is near its south edge.
    pub fn clearing(&self) -> Region {
        crate::clearing::clearing()
    }

    /// The height of the ground that the blocks are fitted to, without caves, trees or water.
    ///
    /// A point outside the world has the height of the nearest one inside.
    pub fn height_at(&self, x: f64, z: f64) -> f64 {
        let point = clamp_to_world(x, z);
        let cell = point.floor().as_ivec2();
        self.land.sampler(cell, cell + 1).sample(point).height
    }

    /// `None` outside the world.
    fn column(&self, position: ColumnPos) -> Option<Arc<Column>> {
        let make = || Column::new(&self.land, &self.models, position);
        position.chunk(0).origin().is_in_world().then(|| self.columns.get(position, make))
    }
}

impl Generator for Hills {
    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        let bottom = position.origin().y;
        if bottom <= caves::DEEPEST - CHUNK_SIZE {
            return Ok(Chunk::uniform(self.palette[TerrainMaterial::Stone].into()));
        }
        let column = (bottom < SKY).then(|| self.column(position.column())).flatten();
        Ok(column.filter(|column| bottom < column.top).map_or(Chunk::AIR, |column| {
            let Self { palette, models, cubes, .. } = self;
            ChunkBuilder { column: &column, position, palette, models, cubes: *cubes }.chunk()
        }))
    }

    fn bind(&mut self, materials: &mut Materials) -> Result<(), MaterialError> {
        self.palette = Palette::bind(materials)?;
        Ok(())
    }

    fn skyline(&self, column: ColumnPos) -> RangeInclusive<i32> {
        self.column(column).map_or(0..=0, |column| column.skyline())
    }

    fn overview(&self, corner: IVec2, spacing: i32, side: i32) -> Option<Vec<Surface>> {
        Some(self.surfaces(corner, spacing, side))
    }

    fn spawn(&self) -> DVec3 {
        crate::clearing::spawn()
    }

    fn identity(&self) -> Identity {
        let cubes = if self.cubes { " cubes" } else { "" };
        Identity::new(Preset::Hills.name(), VERSION, format!("seed={}{cubes}", self.seed))
    }
}

impl fmt::Debug for Hills {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hills").field("seed", &self.seed).field("cubes", &self.cubes).finish_non_exhaustive()
    }
}
