//! Trees, huts and ruins that cross chunks, scattered on a jittered grid.

use glam::{I64Vec2, IVec2, Vec3Swizzles};
use tetravox_chunk::{CellPos, Chunk, ChunkPos, Grid, Region};

use crate::random::{Lattice, Rng};

/// A grid may span this many squares, which bounds how many sites one chunk has to look at.
const MOST_SQUARES: u32 = 16;

/// Where one of a generator's [`Structures`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Site {
    /// The x of the cell under its middle, which is half its size from its lowest corner, rounded down.
    pub x: i32,
    /// The z of that cell.
    pub z: i32,
    /// Which of the grids it is, by its place in their list.
    pub grid: usize,
}

/// Scatters [`Grid`]s over a generator's land, at most one in each square of a lattice. Every chunk gets its own part
/// of them, so chunks can be made in any order. A seed gives the same sites on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Structures {
    grids: Vec<Grid>,
    lattice: Lattice,
    spacing: i64,
    chance: f64,
    /// The longest level side of any grid.
    widest: i64,
}

impl Structures {
    /// One of the grids at a random place in every square of `spacing` blocks a side. The spacing is at least 1, and
    /// at least a sixteenth of the widest grid. Without grids there are no sites.
    pub fn new(seed: u64, spacing: u32, grids: impl IntoIterator<Item = Grid>) -> Self {
        let grids = Vec::from_iter(grids);
        let widest = grids.iter().map(|grid| grid.size().xz().max_element()).max().unwrap_or(1);
        let spacing = spacing.max(widest.div_ceil(MOST_SQUARES)).into();
        Self { grids, lattice: Rng::new(seed).lattice(), spacing, chance: 1.0, widest: widest.into() }
    }

    /// With a site in only this share of the squares. Those that stay do not move.
    #[must_use]
    pub fn with_chance(self, chance: f64) -> Self {
        Self { chance, ..self }
    }

    /// The sites whose x and z lie in a region, in the order that they are stamped.
    pub fn sites(&self, region: Region) -> impl Iterator<Item = Site> {
        self.sites_near(region, 0)
    }

    /// Puts into a chunk all but the air of the structures that reach it. Where two overlap, the later one wins.
    ///
    /// `height` gives the y of a site's lowest layer, or `None` to leave it empty. It is also asked about sites
    /// outside the chunk, and must give every chunk the same answer.
    pub fn stamp(&self, chunk: &mut Chunk, position: ChunkPos, mut height: impl FnMut(Site) -> Option<i32>) {
        let room = position.region();
        for site in self.sites_near(room, self.widest / 2) {
            let grid = &self.grids[site.grid];
            let corner = IVec2::new(site.x, site.z) - grid.size().xz().as_ivec2() / 2;
            let corner = corner.as_i64vec2().extend(0).xzy();
            let [low, high] = [room.min(), room.max()].map(|cell| cell.to_ivec3().as_i64vec3());
            let last = grid.size().as_i64vec3() - 1;
            if (corner.cmpgt(high) | (corner + last).cmplt(low)).bitmask() & 0b101 != 0 {
                continue;
            }
            let Some(corner) = height(site).map(|y| corner.with_y(y.into())) else { continue };
            let (from, to) = (low.max(corner), high.min(corner + last));
            if from.cmpgt(to).any() {
                continue;
            }
            for cell in Region::new(from.as_ivec3(), to.as_ivec3()).cells() {
                let block = grid.get((cell.to_ivec3().as_i64vec3() - corner).as_ivec3());
                if !block.is_air() {
                    chunk.set(cell.local(), block);
                }
            }
        }
    }

    fn sites_near(&self, region: Region, margin: i64) -> impl Iterator<Item = Site> {
        let [low, high] = [region.min(), region.max()].map(|cell| cell.to_ivec3().xz().as_i64vec2());
        let limit = I64Vec2::splat(CellPos::LIMIT.into());
        let (low, high) = ((low - margin).max(-limit), (high + margin).min(limit));
        let [first, last] = [low, high].map(|point| point.div_euclid(I64Vec2::splat(self.spacing)));
        let squares =
            (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| I64Vec2::new(x, z)));
        squares.take_while(|_| !self.grids.is_empty()).filter_map(move |square| {
            let mut rng = self.lattice.rng(square.x as i32, square.y as i32);
            let within = [(); 2].map(|()| rng.below(self.spacing as usize) as i64);
            let (at, grid) = (square * self.spacing + I64Vec2::from(within), rng.below(self.grids.len()));
            let is_wanted = rng.chance(self.chance) && at.cmpge(low).all() && at.cmple(high).all();
            is_wanted.then_some(Site { x: at.x as i32, z: at.y as i32, grid })
        })
    }
}
