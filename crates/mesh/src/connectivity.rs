//! Which faces of a chunk can see one another through it, for leaving out hidden caves ("cave culling").

use tetravox_chunk::Chunk;
use tetravox_chunk::internal::ChunkExt;
use tetravox_shape::Face;

/// The pairs of a chunk's faces that its empty space may join. Only opaque cubes count as in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Connectivity([u8; 6]);

impl Connectivity {
    /// Every face sees every other.
    pub const OPEN: Self = Self([0b11_1111; 6]);

    /// Finds them by a scanline flood fill of the chunk's open cells.
    pub fn of(chunk: &Chunk) -> Self {
        if let Some(block) = chunk.as_uniform() {
            return if block.is_shaped() || !block.material().is_opaque() {
                Self::OPEN
            } else {
                Self([0; 6])
            };
        }
        let mut unvisited = chunk.rows().map(|row| !row.opaque_cubes());
        let mut joined = Self([0; 6]);
        let mut stack = Vec::new();
        for start in 0..unvisited.len() {
            while unvisited[start] != 0 {
                stack.push((start, 1 << unvisited[start].trailing_zeros()));
                let faces = flood(&mut unvisited, &mut stack);
                (0..6).filter(|face| faces >> face & 1 == 1).for_each(|face| joined.0[face] |= faces);
            }
        }
        joined
    }

    /// Whether a line of sight that enters by one face could leave by another.
    #[inline]
    pub fn joins(self, entry: Face, exit: Face) -> bool {
        self.0[entry.index()] >> exit.index() & 1 == 1
    }
}

/// Visits one connected space, and returns the faces that it touches.
fn flood(unvisited: &mut [u32; 1024], stack: &mut Vec<(usize, u32)>) -> u8 {
    let mut faces = 0;
    while let Some((row, seeds)) = stack.pop() {
        let cells = runs_holding(unvisited[row], seeds);
        if cells == 0 {
            continue;
        }
        unvisited[row] &= !cells;
        let (y, z) = (row / 32, row % 32);
        let touches = [cells & 1 == 1, cells >> 31 == 1, y == 0, y == 31, z == 0, z == 31];
        faces |= (0..6).map(|face| u8::from(touches[face]) << face).sum::<u8>();
        for (at_edge, step) in touches[2..].iter().zip([-32, 32, -1, 1]) {
            let next = row.wrapping_add_signed(step);
            if !at_edge && unvisited[next] & cells != 0 {
                stack.push((next, cells));
            }
        }
    }
    faces
}

/// The runs of set bits in `open` that hold a seed.
fn runs_holding(open: u32, seeds: u32) -> u32 {
    // Adding a seed carries it to the top of its run.
    let upwards = |open: u32, seeds: u32| (open.wrapping_add(seeds & open) ^ open | seeds) & open;
    upwards(open, seeds) | upwards(open.reverse_bits(), seeds.reverse_bits()).reverse_bits()
}
