//! Fitting coarse chunks to a generator's overview.

use std::collections::BTreeMap;

use glam::{IVec2, IVec3, Vec3Swizzles};
use tetravox_chunk::internal::{ChunkExt, MaterialExt};
use tetravox_chunk::{Block, CHUNK_SIZE, CellPos, Chunk, ColumnPos};
use tetravox_fit::Ground;
use tetravox_shape::Shape;
use tetravox_world::internal::BackgroundReader;
use tetravox_world::{Progress, Surface};

use super::edits;

/// The points along a side of what is fitted: a column's corners, and one more at each end.
const SIDE: i32 = CHUNK_SIZE + 3;
/// A line of cells that is shaped over more than this height is a cliff.
const STEEPEST_COVER: usize = 2;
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
    let surfaces = reader.overview(corner - spacing, spacing, SIDE);
    let mut chunks = surfaces.map(|surfaces| land(&surfaces, spacing)).unwrap_or_default();
    let edited = reader.edited_within(CellPos::new(corner.x, 0, corner.y).chunk().column(), spacing);
    for position in edited.into_iter().take_while(|_| !progress.is_cancelled()) {
        if let Some((now, generated)) = reader.chunk(position).ok().zip(reader.generated(position)) {
            let coarse = chunks.entry(position.y >> level).or_default();
            edits::apply(coarse, level, position, &generated, &now.unpacked());
        }
    }
    chunks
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
