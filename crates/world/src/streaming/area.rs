//! The part of the world that a viewer wants in memory.

use glam::{DVec3, IVec3};
use tetravox_chunk::{CHUNK_SIZE, CellPos, ChunkPos, ColumnPos, Region};

use crate::error::{WorldError, check_region};

/// What a viewer keeps loaded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// Chunks within `radius` of this box are wanted.
    low: DVec3,
    high: DVec3,
    radius: f64,
}

/// A sphere's centre is rounded to this many blocks, so that small moves change nothing.
const STEP: f64 = 8.0;
const SIDE: f64 = CHUNK_SIZE as f64;

impl Area {
    /// The largest radius of a [sphere](Self::sphere), in blocks.
    pub const MAX_RADIUS: f64 = 1024.0;

    /// Every chunk within a distance of a point, and the neighbours that lighting and meshing them needs.
    /// The centre is held inside the world, and the radius between 0 and [`MAX_RADIUS`](Self::MAX_RADIUS).
    pub fn sphere(center: impl Into<DVec3>, radius: f64) -> Self {
        let limit = DVec3::splat(CellPos::LIMIT.into());
        let cell = CellPos::containing(center.into()).corner().clamp(-limit, limit);
        let low = (cell / STEP).floor() * STEP;
        let radius = if radius > 0.0 { radius.min(Self::MAX_RADIUS) } else { 0.0 };
        Self { low: low - SIDE, high: low + STEP + SIDE, radius }
    }

    /// Every chunk that holds a cell of a region.
    ///
    /// # Errors
    /// When the region is too large or leaves the world.
    pub fn region(region: Region) -> Result<Self, WorldError> {
        check_region(region)?;
        Ok(Self { low: region.min().center(), high: region.max().center(), radius: 0.0 })
    }

    /// Where levels of detail can show the rest, only the near part of a long view is loaded.
    pub(crate) fn radius_for_view(view_distance: f64, has_overview: bool) -> f64 {
        if has_overview && view_distance > 256.0 { 192.0 } else { view_distance.min(Self::MAX_RADIUS) }
    }

    /// The area within which loaded chunks are left alone, so that pacing to and fro reloads nothing.
    pub(crate) fn with_slack(self) -> Self {
        Self { radius: self.radius + 2.0 * STEP, ..self }
    }

    /// The gap between the box and a chunk along each axis.
    fn gap(self, chunk: ChunkPos) -> DVec3 {
        let corner = chunk.origin().corner();
        (corner - self.high).max(self.low - corner - SIDE).max(DVec3::ZERO)
    }

    pub(crate) fn holds(self, chunk: ChunkPos) -> bool {
        self.gap(chunk).length_squared() <= self.radius * self.radius
    }

    pub(crate) fn touches(self, column: ColumnPos) -> bool {
        self.holds(column.chunk(self.middle().chunk().y))
    }

    /// The squared distance from the middle of the area to a column's, in blocks.
    pub(crate) fn distance_squared(self, column: ColumnPos) -> u64 {
        let offset = column.chunk(0).origin() + IVec3::splat(CHUNK_SIZE / 2) - self.middle();
        offset.with_y(0).as_i64vec3().length_squared().unsigned_abs()
    }

    fn middle(self) -> CellPos {
        CellPos::containing(self.low.midpoint(self.high))
    }

    fn bounds(self) -> [ChunkPos; 2] {
        [self.low - self.radius, self.high + self.radius].map(|corner| CellPos::containing(corner).chunk())
    }

    pub(crate) fn columns(self) -> impl Iterator<Item = ColumnPos> {
        let [min, max] = self.bounds();
        (min.z..=max.z)
            .flat_map(move |z| (min.x..=max.x).map(move |x| ColumnPos::new(x, z)))
            .filter(move |&column| self.touches(column))
    }

    pub(crate) fn chunks_in(self, column: ColumnPos) -> impl Iterator<Item = ChunkPos> {
        let [min, max] = self.bounds();
        (min.y..=max.y).map(move |y| column.chunk(y)).filter(move |&chunk| self.holds(chunk))
    }
}
