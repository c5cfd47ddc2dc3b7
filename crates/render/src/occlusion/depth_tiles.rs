//! A hierarchical depth buffer of two levels.

/// The side of a tile in pixels. It is the same in `farthest.wgsl`.
pub(crate) const TILE: u32 = 4;
/// The side of a coarse tile, in tiles.
const COARSE: usize = 4;
/// Looking at more tiles than this would cost more than the faces that it could save.
const MOST_FINE_TILES: usize = 48;

/// The farthest depth in each tile of a picture. Depth is 0 at infinity.
pub(crate) struct DepthTiles {
    fine: Level,
    coarse: Level,
}

struct Level {
    depths: Vec<f32>,
    width: usize,
}

impl Level {
    #[inline]
    fn is_nearer(&self, depth: f32, [left, top]: [usize; 2], [right, bottom]: [usize; 2]) -> bool {
        let row = |y: usize| &self.depths[y * self.width + left..y * self.width + right + 1];
        (top..bottom + 1).all(|y| row(y).iter().all(|&farthest| farthest > depth))
    }
}

impl DepthTiles {
    /// From the tiles' depths, row by row.
    pub(crate) fn new(depths: Vec<f32>, width: usize) -> Self {
        let coarse_width = width.div_ceil(COARSE);
        let mut coarse = vec![f32::MAX; coarse_width * (depths.len() / width).div_ceil(COARSE)];
        for (y, row) in depths.chunks(width).enumerate() {
            for (farthest, tiles) in coarse[y / COARSE * coarse_width..].iter_mut().zip(row.chunks(COARSE)) {
                *farthest = tiles.iter().fold(*farthest, |farthest, &depth| farthest.min(depth));
            }
        }
        Self { fine: Level { depths, width }, coarse: Level { depths: coarse, width: coarse_width } }
    }

    /// Whether a depth is hidden in all tiles from one corner of a rectangle to the other.
    #[inline]
    pub(super) fn hide(&self, depth: f32, first: [usize; 2], last: [usize; 2]) -> bool {
        if (last[0] - first[0] + 1) * (last[1] - first[1] + 1) <= MOST_FINE_TILES {
            return self.fine.is_nearer(depth, first, last);
        }
        self.coarse.is_nearer(depth, first.map(|at| at / COARSE), last.map(|at| at / COARSE))
    }
}
