//! What there is to find under a ruin.

use super::kit::Item::*;
use super::kit::Mat::*;
use super::kit::WALL_TORCH;
use super::plot::{Plot, WEST};

/// A lit vault with a tomb and a chest, and steps down to it from z = 5.
pub(super) fn crypt(plot: Plot) {
    let (stone, back) = (plot.palette.masonry, plot.roll(-6, -5));
    plot.fill([-4, -6, back - 1], [4, -1, 1], stone);
    plot.fill([-2, -6, 1], [2, -1, 6], stone);
    plot.fill([-3, -5, back], [3, -2, 0], Air);
    // A platform needs one more step.
    for z in 1..=if plot.is_built([0, 0, 6]) { 6 } else { 5 } {
        plot.fill([-1, z - 6, z], [1, if z > 1 { 0 } else { -2 }, z], Air);
        plot.fill([-1, z - 6, z], [1, z - 6, z], stone.cut("x4/y2f/z2/inv"));
    }
    for half in plot.mirrored() {
        half.fill([3, -2, back], [3, -2, 0], stone.cut("x0+4f/y0+4f/z4"));
        half.at([3, -4, -1], WEST).set([0; 3], WALL_TORCH);
        half.set([3, -5, plot.roll(back + 1, 0)], plot.pick(&[Pot, Pot, Crate, Pebbles]));
        half.set([2, -5, back], Pillar.of(stone));
        half.set([2, -4, back], Candle);
    }
    plot.fill([0, -5, -3], [0, -5, -2], Marble.cut("x4/y3/z4"));
    plot.set([0, -5, back], Chest);
    plot.set([0, -3, back - 1], BlueLamp);
    plot.set([1, -5, back], Gold.cut("x0+3/y0+2/z0+4"));
}
