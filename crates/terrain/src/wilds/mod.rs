//! Eroded continents in an endless sea. A seed lays out each [`continent`] on a coarse grid, which gives the [`land`]
//! at any point. A [`mod@column`] adds [`cover`], [`flora`], [`caves`] and [`buildings`], and [`blocks`] fills its
//! chunks.

mod biome;
mod blocks;
mod bridge;
mod buildings;
mod caves;
mod column;
mod continent;
mod cover;
mod flora;
mod land;
mod landmarks;
mod overview;
mod palette;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use tetravox_chunk::{Chunk, ChunkPos, ColumnPos, MaterialError, Materials, Region};
use tetravox_world::{BoxError, Generator, Identity, Scenery, Surface};

pub use self::biome::Biome;
use self::column::Column;
use self::continent::Continent;
use self::land::grid::SIDE;
use self::land::{Land, Sample};
pub use self::landmarks::{Landmark, LandmarkKind};
use self::palette::{Matter, Palette};
use crate::Preset;
use crate::arithmetic::{cell_of, clamp_to_world, tiles};
use crate::cache::{COLUMNS_KEPT, Cache};
use crate::clearing::clearing;
use crate::random::Rng;

/// Goes up with any change to the blocks of any seed.
const VERSION: u32 = 1;
/// Everything from the first down is stone, and from the second up air.
const DEPTHS: i32 = -256;
const SKY: i32 = 1100;
/// Enough for the longest view.
const CONTINENTS_KEPT: usize = 16;

/// Continents with mountain ranges, rivers, forests, villages and caverns, in an endless sea. The ground is folds.
///
/// Water fills the open cells below y = 0. The first use of a continent takes about a fifth of a second. Clones share
/// their caches.
#[derive(Clone)]
pub struct Wilds {
    seed: u64,
    palette: Arc<Palette>,
    /// Where the world's origin is on the first continent.
    start: Arc<OnceLock<IVec2>>,
    continents: Arc<Cache<IVec2, Continent, CONTINENTS_KEPT>>,
    columns: Arc<Cache<ColumnPos, Column, COLUMNS_KEPT>>,
}

impl Wilds {
    /// The farthest that [`landmarks`](Self::landmarks) looks, in blocks.
    pub const MAX_SEARCH_RADIUS: f64 = 8192.0;

    /// The land that grows from a seed.
    pub fn new(seed: u64) -> Self {
        let (palette, start, continents, columns) = Default::default();
        Self { seed, palette, start, continents, columns }
    }

    /// The layer of air over a level, bare lawn of 80 × 64 cells. The spawn is near its south edge.
    pub fn clearing(&self) -> Region {
        clearing()
    }

    /// The height of the ground, without caves, trees or water. The blocks follow it to about a block, and less
    /// closely on cliffs.
    ///
    /// A point outside the world has the height of the nearest one inside.
    pub fn height_at(&self, x: f64, z: f64) -> f64 {
        self.ask_land(x, z, |_, ground| ground.height)
    }

    /// The height of the sea, a lake or a river, where one covers the ground.
    pub fn water_at(&self, x: f64, z: f64) -> Option<f64> {
        self.ask_land(x, z, |_, ground| ground.water().map(f64::from))
    }

    /// The kind of land at a point.
    pub fn biome_at(&self, x: f64, z: f64) -> Biome {
        self.ask_land(x, z, |land, ground| land.habitat(ground, DVec2::ZERO).biome)
    }

    /// The landmarks within a level distance of a point, nearest first. The distance is held to
    /// [`MAX_SEARCH_RADIUS`](Self::MAX_SEARCH_RADIUS).
    pub fn landmarks(&self, x: f64, z: f64, radius: f64) -> Vec<Landmark> {
        let (point, radius) =
            (clamp_to_world(x, z), if radius > 0.0 { radius.min(Self::MAX_SEARCH_RADIUS) } else { 0.0 });
        let mut found = Vec::new();
        for (continent, corner, part) in
            self.continents_in([cell_of(point - radius), cell_of(point + radius)])
        {
            let offset = corner.extend(0).xzy().as_dvec3();
            let near = landmarks::near(&continent, part).into_iter();
            found.extend(near.map(|(kind, position)| Landmark { kind, position: position + offset }));
        }
        let distance = |landmark: &Landmark| landmark.position.xz().distance(point);
        found.retain(|landmark| distance(landmark) <= radius);
        found.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        found
    }

    fn ask_land<T>(&self, x: f64, z: f64, ask: impl FnOnce(&Land, &Sample) -> T) -> T {
        let point = clamp_to_world(x, z);
        let (continent, corner) = self.continent_at(cell_of(point));
        ask(&continent.land, &continent.land.sample(point - corner.as_dvec2()))
    }

    fn continent(&self, square: IVec2) -> Arc<Continent> {
        let rng = Rng::new(self.seed).lattice().rng(square.x, square.y);
        self.continents.get(square, || Continent::new(rng, square == IVec2::ZERO))
    }

    fn start(&self) -> IVec2 {
        *self.start.get_or_init(|| self.continent(IVec2::ZERO).start.unwrap_or_default())
    }

    /// The continent that holds a cell, and its corner in the world.
    fn continent_at(&self, cell: IVec2) -> (Arc<Continent>, IVec2) {
        let square = (cell + self.start()).div_euclid(IVec2::splat(SIDE));
        (self.continent(square), square * SIDE - self.start())
    }

    /// Each continent between two cells, its corner in the world, and its own part of that area.
    fn continents_in(
        &self,
        [min, max]: [IVec2; 2],
    ) -> impl Iterator<Item = (Arc<Continent>, IVec2, [IVec2; 2])> {
        tiles(min + self.start(), max + self.start(), IVec2::splat(SIDE)).map(move |square| {
            let corner = square * SIDE - self.start();
            let part = [min, max].map(|cell| (cell - corner).clamp(IVec2::ZERO, IVec2::splat(SIDE - 1)));
            (self.continent(square), corner, part)
        })
    }

    /// `None` outside the world.
    fn column(&self, position: ColumnPos) -> Option<Arc<Column>> {
        let origin = Some(position.chunk(0).origin()).filter(|origin| origin.is_in_world())?.to_ivec3().xz();
        Some(self.columns.get(position, || {
            let (continent, corner) = self.continent_at(origin);
            Column::new(&continent, origin - corner, &self.palette)
        }))
    }
}

/// The point of an overview that lies some steps from its corner.
fn overview_point(corner: IVec2, spacing: i32, steps: IVec2) -> IVec2 {
    let point = corner.as_dvec2() + steps.as_dvec2() * f64::from(spacing);
    clamp_to_world(point.x, point.y).as_ivec2()
}

impl Generator for Wilds {
    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        let bottom = position.origin().y;
        if bottom < DEPTHS {
            return Ok(Chunk::uniform(self.palette[Matter::Stone].into()));
        }
        let column = (bottom < SKY).then(|| self.column(position.column())).flatten();
        Ok(column.map_or(Chunk::AIR, |column| blocks::chunk(&column, bottom, &self.palette)))
    }

    fn bind(&mut self, materials: &mut Materials) -> Result<(), MaterialError> {
        (self.palette, self.columns) = (Arc::new(Palette::bind(materials)?), Arc::default());
        Ok(())
    }

    fn skyline(&self, column: ColumnPos) -> RangeInclusive<i32> {
        self.column(column).map_or(0..=0, |column| column.skyline())
    }

    fn overview(&self, corner: IVec2, spacing: i32, side: i32) -> Option<Vec<Surface>> {
        let mut known = self.continent_at(overview_point(corner, spacing, IVec2::ZERO));
        let surface = |steps: IVec2| {
            let point = overview_point(corner, spacing, steps);
            if (point - known.1).as_uvec2().max_element() >= SIDE as u32 {
                known = self.continent_at(point);
            }
            overview::surface(&known.0, point - known.1, spacing, &self.palette)
        };
        Some(tiles(IVec2::ZERO, IVec2::splat(side.saturating_sub(1)), IVec2::ONE).map(surface).collect())
    }

    fn scenery(&self, corner: IVec2, spacing: i32, side: i32) -> Vec<Scenery> {
        let area =
            [0, side.saturating_sub(1)].map(|steps| overview_point(corner, spacing, IVec2::splat(steps)));
        let of_continent = |(continent, corner, part): (Arc<Continent>, IVec2, _)| {
            overview::scenery(&continent, part, spacing, corner.extend(0).xzy(), &self.palette)
        };
        self.continents_in(area).flat_map(of_continent).collect()
    }

    fn spawn(&self) -> DVec3 {
        crate::clearing::spawn()
    }

    fn identity(&self) -> Identity {
        Identity::new(Preset::Wilds.name(), VERSION, format!("seed={}", self.seed))
    }
}

impl fmt::Debug for Wilds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Wilds").field("seed", &self.seed).finish_non_exhaustive()
    }
}
