//! Spreading one channel of light, a level at a time and 64 cells at once.

use std::ops::Range;

use tetravox_chunk::internal::set_bits;
use tetravox_shape::Face;

use crate::window::{CORE, Mask, SIDE, Space, cell, empty_mask};

/// The coordinates within some cells of the core, as a range and as a mask.
fn near_core(cells: usize) -> (Range<usize>, u64) {
    let range = CORE.start - cells..CORE.end + cells;
    (range.clone(), (1 << range.end) - (1 << range.start))
}

pub(crate) struct Flood<'a> {
    space: &'a Space<'a>,
    lit: Mask,
    /// The cells at the present level, and the layers that hold any.
    front: Mask,
    front_layers: u64,
    /// Empty between steps.
    spare: Mask,
}

impl<'a> Flood<'a> {
    pub(crate) fn new(space: &'a Space<'a>) -> Self {
        Self { space, lit: empty_mask(), front: empty_mask(), front_layers: 0, spare: empty_mask() }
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

    /// Goes down to a level from 1 to 15: the front moves on to those of its unlit neighbours from which that
    /// level could still reach the core.
    pub(crate) fn spread(&mut self, level: u8) {
        let reach = usize::from(level - 1);
        let Space { open, shaped, .. } = self.space;
        let layers = self.front_layers;
        self.front_layers = 0;
        // A lamp that is opaque has a level, but passes none on.
        for y in set_bits(layers).map(|y| y as usize) {
            self.front[y].iter_mut().zip(&open[y]).for_each(|(front, open)| *front &= open);
        }
        for y in set_bits((layers | layers << 1 | layers >> 1) & near_core(reach).1).map(|y| y as usize) {
            let (rows, cells) =
                near_core(reach - CORE.start.saturating_sub(y) - y.saturating_sub(CORE.end - 1));
            let rows = rows.start.max(1)..rows.end.min(SIDE - 1);
            let front = [&self.front[y - 1], &self.front[y], &self.front[y + 1]];
            let shapes = [&shaped[y - 1], &shaped[y], &shaped[y + 1]];
            let (lit, next) = (&mut self.lit[y], &mut self.spare[y]);
            // Shapes are looked at only where light has come to one and has no plainer way.
            let mut doubtful = [0; SIDE];
            for z in rows.clone() {
                let (mut touched, mut plainly) = (0, 0);
                for (front, shaped) in beside(front, z).into_iter().zip(beside(shapes, z)) {
                    touched |= front;
                    plainly |= front & !shaped;
                }
                let dark = open[y][z] & !lit[z] & cells;
                next[z] = dark & plainly & !shaped[y][z];
                doubtful[z] = dark & touched & !next[z];
            }
            for z in rows.filter(|&z| doubtful[z] != 0) {
                for (face, front) in Face::ALL.into_iter().zip(beside(front, z)) {
                    for x in set_bits(doubtful[z] & front & !next[z]) {
                        next[z] |= u64::from(self.space.passes(cell(x, y, z), face)) << x;
                    }
                }
            }
            lit.iter_mut().zip(&*next).for_each(|(lit, next)| *lit |= next);
            self.front_layers |= u64::from(next.iter().fold(0, |any, row| any | row) != 0) << y;
        }
        std::mem::swap(&mut self.front, &mut self.spare);
        set_bits(layers).for_each(|y| self.spare[y as usize] = [0; SIDE]);
    }
}

/// For each face, the bits of a row's neighbours, from the layers below it, around it and above it.
#[inline(always)]
fn beside([below, level, above]: [&[u64; SIDE]; 3], z: usize) -> [u64; 6] {
    [level[z] << 1, level[z] >> 1, below[z], above[z], level[z - 1], level[z + 1]]
}
