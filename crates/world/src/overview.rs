//! The world at a coarse scale, for views that reach past what is loaded.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use glam::{IVec2, IVec3, Vec3Swizzles};
use tetravox_chunk::internal::{ChunkExt, MaterialExt};
use tetravox_chunk::{Block, CHUNK_SIZE, CellPos, Chunk, ChunkPos, ColumnPos, Material, Materials};
use tetravox_fit::Ground;
use tetravox_shape::Shape;

use crate::source::{Source, guarded};
use crate::{Area, World, shrinking};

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

/// The points along a side of what is fitted: a column's corners, and one more at each end.
const SIDE: i32 = CHUNK_SIZE + 3;
/// A line of cells that is shaped over more than this height is a cliff.
const STEEPEST_COVER: usize = 2;
/// Land that spans more coarse chunks than this is cut off below.
const TALLEST: i32 = 64;

/// The making of one column of coarse chunks, for a worker to [`run`](Self::run).
pub struct Overview {
    source: Weak<Source>,
    materials: Arc<Materials>,
    level: u8,
    column: ColumnPos,
    unsaved: BTreeMap<ChunkPos, Chunk>,
}

impl World {
    /// The coarsest level of an [overview](Self::overview).
    #[doc(hidden)]
    pub const COARSEST: u8 = 5;
    /// The farthest that a view reaches, in blocks.
    pub const FARTHEST: f64 = 4096.0;

    /// Whether the generator gives an [overview](crate::Generator::overview).
    pub fn has_overview(&self) -> bool {
        self.has_overview
    }

    /// How much of a view has to be loaded, in blocks. Where the generator gives an
    /// [overview](crate::Generator::overview), that is only the near part of a long one.
    pub fn detail_distance(&self, view_distance: f64) -> f64 {
        if self.has_overview && view_distance > 256.0 { 192.0 } else { view_distance.min(Area::MAX_RADIUS) }
    }

    /// Prepares a column of chunks whose cells are `2^level` blocks wide, counted in such chunks. `None`
    /// when the generator gives no overview, or the level is not from 1 to [`COARSEST`](Self::COARSEST).
    #[doc(hidden)]
    pub fn overview(&self, level: u8, column: ColumnPos) -> Option<Overview> {
        (self.has_overview && (1..=Self::COARSEST).contains(&level)).then(|| {
            let covered = |found: &ColumnPos| ColumnPos::new(found.x >> level, found.z >> level) == column;
            let unsaved = self.unsaved.columns().filter(covered).flat_map(|found| {
                self.unsaved.column(found).map(move |(y, chunk)| (found.chunk(y), chunk.clone()))
            });
            Overview {
                source: Arc::downgrade(&self.source),
                materials: self.materials.clone(),
                level,
                column,
                unsaved: unsaved.collect(),
            }
        })
    }
}

impl Overview {
    /// The chunks that hold the land's surface or anything built, by their heights. Their materials are all
    /// [opaque](Material::to_opaque). What cannot be read or generated is left out.
    pub fn run(self) -> BTreeMap<i32, Chunk> {
        let size = i64::from(CHUNK_SIZE) << self.level;
        let corner = [self.column.x, self.column.z].map(|along| i64::from(along) * size);
        let is_in_world = corner.iter().all(|along| along.abs() <= CellPos::LIMIT.into());
        let Some(source) = self.source.upgrade().filter(|_| is_in_world) else { return BTreeMap::new() };
        let (corner, spacing) = (IVec2::from(corner.map(|along| along as i32)), 1 << self.level);

        let surfaces =
            guarded("generator", || Ok(source.generator.overview(corner - spacing, spacing, SIDE)));
        let surfaces = surfaces.ok().flatten().filter(|surfaces| surfaces.len() == SIDE.pow(2) as usize);
        let mut chunks = surfaces.map(|surfaces| land(&surfaces, spacing)).unwrap_or_default();

        let first = CellPos::new(corner.x, 0, corner.y).chunk().column();
        let saved = source
            .store
            .as_ref()
            .and_then(|store| guarded("store", || store.saved_within(first, spacing)).ok());
        let mut edited = Vec::from_iter(saved.into_iter().flatten().chain(self.unsaved.keys().copied()));
        edited.sort_unstable_by_key(|position| (position.column(), position.y));
        edited.dedup();
        for position in edited {
            let now = self
                .unsaved
                .get(&position)
                .map(Chunk::unpacked)
                .or_else(|| source.chunk(position, &self.materials).ok());
            if let Some((now, generated)) =
                now.zip(guarded("generator", || source.generator.generate(position)).ok())
            {
                let coarse = chunks.entry(position.y >> self.level).or_default();
                shrinking::apply(coarse, self.level, position, &generated, &now);
            }
        }
        chunks
    }
}

fn land(surfaces: &[Surface], spacing: i32) -> BTreeMap<i32, Chunk> {
    let at = |corner: IVec2| &surfaces[(corner.x + 1 + (corner.y + 1) * SIDE) as usize];
    let ground = Ground::faceted(ColumnPos::default(), |x, z| {
        at(IVec2::new(x as i32, z as i32)).height / f64::from(spacing)
    });
    let lines = Vec::from_iter((0..CHUNK_SIZE.pow(2)).map(|index| {
        let line = IVec2::new(index % CHUNK_SIZE, index / CHUNK_SIZE);
        let mut corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| at(line + step));
        corners.sort_by(|a, b| b.height.total_cmp(&a.height));
        (ground.surface(line.x, line.y), corners[0])
    }));
    let top = lines.iter().map(|(heights, _)| heights.end - 1).max().unwrap_or(0).div_euclid(CHUNK_SIZE);
    // The sides of the lowest chunk hide the gap to a finer neighbour, so they must reach below it.
    let bottom = lines.iter().map(|(heights, _)| heights.start - 3).min().unwrap_or(0).div_euclid(CHUNK_SIZE);

    let block = |cell: IVec3| {
        let (heights, surface) = &lines[cell.xz().dot(IVec2::new(1, CHUNK_SIZE)) as usize];
        if cell.y >= heights.end {
            return Block::AIR;
        }
        let is_cliff =
            heights.len() > STEEPEST_COVER && cell.y < heights.end - 1 && !surface.cover.is_cutout();
        let material = if is_cliff || cell.y < heights.start - 1 { surface.rock } else { surface.cover };
        Block::new(
            if cell.y < heights.start { Shape::CUBE } else { ground.shape(cell) },
            material.to_opaque(),
        )
    };
    let chunk = |y: i32| Chunk::from_fn(|cell| block(cell.to_ivec3() + IVec3::Y * y * CHUNK_SIZE));
    (bottom.max(top - TALLEST)..=top).map(|y| (y, chunk(y))).collect()
}
