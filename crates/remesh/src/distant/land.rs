//! Fitting coarse chunks to a generator's overview.

use std::collections::BTreeMap;

use glam::{DVec3, IVec2, IVec3, Vec3Swizzles};
use tetravox_chunk::internal::{ChunkExt, MaterialExt};
use tetravox_chunk::{Block, CHUNK_SIZE, CellPos, Chunk, ChunkPos, ColumnPos, Material};
use tetravox_fit::Folds;
use tetravox_world::internal::BackgroundReader;
use tetravox_world::{Progress, Scenery, Surface};

use super::builds::Builds;
use super::coarse::CoarseColumn;
use super::scenery;

/// The points along a side of the overview: a column's corners, and this many more at each end. The fit reads farther,
/// but seldom depends on it.
const BORDER: i32 = 2;
const SIDE: i32 = CHUNK_SIZE + 1 + 2 * BORDER;
/// A line of cells whose corners differ by more than this is a cliff.
const STEEPEST_COVER: f64 = 2.0;
/// Land that spans more coarse chunks than this is cut off below.
const TALLEST: i32 = 64;

/// The chunks of one column of a level that hold the land's surface or anything built, by their heights. Their
/// materials are all opaque. What cannot be read or generated is left out.
pub(super) fn coarse_chunks(
    reader: &BackgroundReader,
    level: u8,
    column: ColumnPos,
    progress: &Progress,
) -> BTreeMap<i32, Chunk> {
    let corner = [column.x, column.z].map(|along| i64::from(along) * (i64::from(CHUNK_SIZE) << level));
    if corner.iter().any(|along| along.abs() > CellPos::LIMIT.into()) {
        return BTreeMap::new();
    }
    let (corner, spacing) = (IVec2::from(corner.map(|along| along as i32)), 1 << level);
    let surfaces = reader.overview(corner - BORDER * spacing, spacing, SIDE);
    let mut coarse = surfaces.map(|surfaces| land(&surfaces, spacing)).unwrap_or_default();

    let scenery = reader.scenery(corner, spacing, CHUNK_SIZE + 1);
    scenery::add(&scenery, DVec3::new(corner.x.into(), 0.0, corner.y.into()), spacing.into(), &mut coarse);
    let mut builds = Builds::new(level, reader.materials());
    for item in scenery {
        if let Scenery::Block { cell, block } = item
            && cell.is_in_world()
            && CellPos::from(cell.to_ivec3() >> level).chunk().column() == column
        {
            builds.add(cell, block);
        }
    }
    let edited = reader.edited_within(CellPos::new(corner.x, 0, corner.y).chunk().column(), spacing);
    for position in edited.into_iter().take_while(|_| !progress.is_cancelled()) {
        if let Some((now, generated)) = reader.chunk(position).ok().zip(reader.generated(position)) {
            builds.add_edits(position, &generated, &now.unpacked());
        }
    }
    builds.apply(&mut coarse);
    coarse.chunks
}

/// One vertical line of cells.
struct Line {
    /// The layers of its lowest and its highest corner.
    low: i32,
    high: i32,
    is_cliff: bool,
    cover: Material,
    rock: Material,
}

fn land(surfaces: &[Surface], spacing: i32) -> CoarseColumn {
    let at = |corner: IVec2| {
        let corner = (corner + BORDER).clamp(IVec2::ZERO, IVec2::splat(SIDE - 1));
        &surfaces[(corner.x + corner.y * SIDE) as usize]
    };
    let limit = f64::from(CellPos::LIMIT);
    let height = |surface: &Surface| surface.height.max(-limit).min(limit) / f64::from(spacing);
    let lines = Vec::from_iter((0..CHUNK_SIZE.pow(2)).map(|index| {
        let line = IVec2::new(index % CHUNK_SIZE, index / CHUNK_SIZE);
        let mut corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| at(line + step));
        corners.sort_by(|a, b| b.height.total_cmp(&a.height));
        let (high, low) = (height(corners[0]), height(corners[3]));
        // A shore is drawn as water as long as it is level, so that thin rivers stay whole.
        let water = corners.iter().find(|corner| corner.cover.is_liquid() && high - low < 0.25);
        let cover = water.unwrap_or(&corners[0]).cover;
        let is_cliff = high - low > STEEPEST_COVER && !cover.is_cutout();
        let [cover, rock] = [cover, corners[0].rock].map(MaterialExt::to_opaque);
        Line { low: low.floor() as i32, high: high.floor() as i32, is_cliff, cover, rock }
    }));
    let top = lines.iter().map(|line| line.high).max().unwrap_or(0).div_euclid(CHUNK_SIZE);
    // The sides of the lowest chunk hide the gap to a finer neighbour, so they must reach below it.
    let bottom =
        lines.iter().map(|line| line.low - 3).min().unwrap_or(0).div_euclid(CHUNK_SIZE).max(top - TALLEST);

    let chunk = |y: i32| {
        let folds = Folds::under(ChunkPos::new(0, y, 0), |x, z| height(at(IVec2::new(x as i32, z as i32))));
        Chunk::from_fn(|cell| {
            let cell = cell.to_ivec3() + IVec3::Y * y * CHUNK_SIZE;
            let line = &lines[cell.xz().dot(IVec2::new(1, CHUNK_SIZE)) as usize];
            let is_rock = cell.y < if line.is_cliff { line.high - 1 } else { line.low - 1 };
            Block::from_solid(folds.solid(cell), if is_rock { line.rock } else { line.cover }, Material::AIR)
        })
    };
    let chunks =
        (bottom..=top).map(|y| (y, chunk(y))).filter(|(_, chunk)| chunk.as_uniform() != Some(Block::AIR));
    CoarseColumn { chunks: chunks.collect(), lowest: Some(bottom) }
}
