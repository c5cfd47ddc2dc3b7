//! Spreading one channel of light, a level at a time and 64 cells at once.

use tetravox_chunk::set_bits;

use crate::window::{Mask, SIDE, empty_mask};

/// The layers and rows that light spreads into. The outermost are too far from the chunk to matter.
const INNER_LAYERS: u64 = u64::MAX >> 2 << 1;

pub(crate) struct Flood<'a> {
    passages: &'a [Mask; 3],
    lit: Mask,
    /// The cells at the present level, and the layers that hold any.
    front: Mask,
    front_layers: u64,
    /// Empty between steps.
    spare: Mask,
}

impl<'a> Flood<'a> {
    pub(crate) fn new(passages: &'a [Mask; 3]) -> Self {
        Self { passages, lit: empty_mask(), front: empty_mask(), front_layers: 0, spare: empty_mask() }
    }

    /// Gives the present level to the cells of a row that have none yet.
    pub(crate) fn seed(&mut self, y: usize, z: usize, cells: u64) {
        let new = cells & !self.lit[y][z];
        self.lit[y][z] |= new;
        self.front[y][z] |= new;
        self.front_layers |= u64::from(new != 0) << y;
    }

    /// The layers that hold cells at the present level, with their heights.
    pub(crate) fn front(&self) -> impl Iterator<Item = (usize, &[u64; SIDE])> {
        set_bits(self.front_layers).map(|y| (y as usize, &self.front[y as usize]))
    }

    /// Goes down a level: the front moves on to its unlit neighbours.
    pub(crate) fn spread(&mut self) {
        let [along_x, along_y, along_z] = self.passages;
        let layers = self.front_layers;
        self.front_layers = 0;
        for y in set_bits((layers | layers << 1 | layers >> 1) & INNER_LAYERS).map(|y| y as usize) {
            let (below, level, above) = (&self.front[y - 1], &self.front[y], &self.front[y + 1]);
            let (lit, next) = (&mut self.lit[y], &mut self.spare[y]);
            let mut any = 0;
            for z in 1..SIDE - 1 {
                let reached = (level[z] & along_x[y][z]) << 1
                    | level[z] >> 1 & along_x[y][z]
                    | below[z] & along_y[y - 1][z]
                    | above[z] & along_y[y][z]
                    | level[z - 1] & along_z[y][z - 1]
                    | level[z + 1] & along_z[y][z];
                next[z] = reached & !lit[z];
                lit[z] |= reached;
                any |= next[z];
            }
            self.front_layers |= u64::from(any != 0) << y;
        }
        std::mem::swap(&mut self.front, &mut self.spare);
        set_bits(layers).for_each(|y| self.spare[y as usize] = [0; SIDE]);
    }
}
