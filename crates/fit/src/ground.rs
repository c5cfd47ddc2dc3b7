//! Fits the table's shapes to a heightmap: facets everywhere, and then ramps where those follow it better.

use std::fmt;
use std::ops::Range;

use tetravox_chunk::{CellPos, ColumnPos, Region};
use tetravox_shape::Shape;

use crate::column::{Corners, SIDE};
use crate::ramp::Ramp;
use crate::rounding::floor_i32;
use crate::{facet, ramp_search};

/// Fits shapes to a height over x and z, and lists the cells of a region that are not air.
///
/// It is [`Ground::new`] for each column of chunks that the region touches.
pub fn ground(
    region: Region,
    mut height: impl FnMut(f64, f64) -> f64,
) -> impl Iterator<Item = (CellPos, Shape)> {
    let (low, high) = (region.min(), region.max());
    Region::new(low, [high.x, low.y, high.z]).by_chunk().flat_map(move |(chunk, floor)| {
        let ground = Ground::new(chunk.column(), &mut height);
        let top = floor.cells().map(|cell| ground.surface(cell.x, cell.z).end).max().unwrap_or(low.y);
        let cells =
            Region::new(floor.min(), [floor.max().x, top.clamp(low.y, high.y), floor.max().z]).cells();
        cells.map(move |cell| (cell, ground.shape(cell))).filter(|&(_, shape)| shape != Shape::AIR)
    })
}

/// The shapes under a height function in one column of chunks.
///
/// Columns that are fitted to one function meet, in whatever order they are made.
///
/// ```
/// use tetravox_chunk::ColumnPos;
/// use tetravox_fit::Ground;
/// use tetravox_shape::Shape;
///
/// let ground = Ground::new(ColumnPos::new(0, 0), |x, _z| 2.0 - x / 4.0);
/// assert_eq!(ground.surface(2, 9), 1..2);
/// assert_eq!(ground.shape([2, 1, 9]), Shape::RAMP.canonical());
/// ```
#[derive(Clone)]
pub struct Ground {
    /// The [dilated height](Samples::dilated_height) at each corner. Lattice corners up to it are inside.
    dilated_heights: Box<Corners<f64>>,
    /// The ramp, if any, that replaces the facets of each vertical line of cells, indexed by `x + 32 z`.
    ramps: Vec<Option<Ramp>>,
}

impl Ground {
    /// Fits facets, and long ramps of any pitch where a slope runs along x or z.
    ///
    /// `height` is asked at whole x and z, up to one block outside the column. A height that is not a
    /// number is taken to be below the world.
    pub fn new(column: ColumnPos, height: impl FnMut(f64, f64) -> f64) -> Self {
        let samples = Samples::new(column, height);
        let dilated_heights = samples.corners(Samples::dilated_height);
        Self {
            ramps: ramp_search::place(&samples.corners(Samples::height), &dilated_heights),
            dilated_heights,
        }
    }

    /// Fits facets, which is many times faster. They follow the height less closely, but leave no walls
    /// on slopes gentler than 45°. Only a cell whose corner heights already are those of a slab or a
    /// gentle ramp, in quarters, gets that instead.
    pub fn faceted(column: ColumnPos, height: impl FnMut(f64, f64) -> f64) -> Self {
        let samples = Samples::new(column, height);
        Self {
            ramps: ramp_search::exact(&samples.corners(Samples::height)),
            dilated_heights: samples.corners(Samples::dilated_height),
        }
    }

    /// The heights of the cells that may be shaped at an x and z, each taken modulo 32. Below them are
    /// cubes, and above them is air. The range is empty where the ground is a cube's top.
    #[inline]
    pub fn surface(&self, x: i32, z: i32) -> Range<i32> {
        self.ramp(x, z).map_or_else(
            || {
                let [a, b, c, d] = self.dilated_heights(x, z);
                floor_i32(a.min(b).min(c).min(d))..floor_i32(a.max(b).max(c).max(d))
            },
            Ramp::surface,
        )
    }

    /// The canonical shape in a cell, whose x and z are taken modulo 32.
    #[inline]
    pub fn shape(&self, cell: impl Into<CellPos>) -> Shape {
        let CellPos { x, y, z } = cell.into();
        self.ramp(x, z).map_or_else(|| facet(self.depths([x, y, z])), |ramp| ramp.shape(y))
    }

    fn dilated_heights(&self, x: i32, z: i32) -> [f64; 4] {
        let (x, z) = (x as usize % SIDE, z as usize % SIDE);
        [
            self.dilated_heights[z][x],
            self.dilated_heights[z][x + 1],
            self.dilated_heights[z + 1][x],
            self.dilated_heights[z + 1][x + 1],
        ]
    }

    fn ramp(&self, x: i32, z: i32) -> Option<Ramp> {
        self.ramps[x as usize % SIDE + z as usize % SIDE * SIDE]
    }
}

/// Engine-internal methods of [`Ground`].
#[easy_ext::ext(GroundExt)]
#[doc(hidden)]
pub impl Ground {
    /// The values for which [`facet`] gives a cell's facet. Lower some of them to carve a cave that
    /// meets the ground.
    #[inline]
    fn depths(&self, cell: impl Into<CellPos>) -> [f64; 8] {
        let CellPos { x, y, z } = cell.into();
        let [a, b, c, d] = self.dilated_heights(x, z).map(|height| height - f64::from(y));
        [a, b, a - 1.0, b - 1.0, c, d, c - 1.0, d - 1.0]
    }
}

impl fmt::Debug for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ground").finish_non_exhaustive()
    }
}

/// The heights at a column's corners, and at one more on every side.
struct Samples([[f64; SIDE + 3]; SIDE + 3]);

impl Samples {
    /// Heights are rounded to steps of this size, so that a corner is clearly above or below each level.
    const STEP: f64 = 1.0 / 4096.0;

    fn new(column: ColumnPos, mut height: impl FnMut(f64, f64) -> f64) -> Self {
        let origin = column.chunk(0).origin().corner() - 1.0;
        let limit = f64::from(CellPos::LIMIT) + 2.0;
        Self(std::array::from_fn(|z| {
            std::array::from_fn(|x| {
                let height = height(origin.x + x as f64, origin.z + z as f64);
                let height = if height.is_nan() { -limit } else { height.clamp(-limit, limit) };
                (height / Self::STEP + 0.5f64.copysign(height)) as i64 as f64 * Self::STEP
            })
        }))
    }

    fn corners(&self, value: impl Fn(&Self, usize, usize) -> f64) -> Box<Corners<f64>> {
        Box::new(std::array::from_fn(|z| std::array::from_fn(|x| value(self, x + 1, z + 1))))
    }

    fn height(&self, x: usize, z: usize) -> f64 {
        self.0[z][x]
    }

    /// The height half a step out from the surface: upwards on gentle ground, sideways on steep.
    fn dilated_height(&self, x: usize, z: usize) -> f64 {
        let heights = &self.0;
        let highest = heights[z][x - 1].max(heights[z][x + 1]).max(heights[z - 1][x]).max(heights[z + 1][x]);
        (heights[z][x] + highest.max(heights[z][x] + 1.0)) / 2.0
    }
}
