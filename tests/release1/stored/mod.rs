//! The files of release 1 open whole.

mod blueprint;
mod game;
mod materials;
mod world;

use tetravox::chunk::{Block, Materials};

/// The cells of `files/world.txt` that show shapes, fills, colours and custom materials.
const SHOWN: [([i32; 3], (&str, u16, &str)); 11] = [
    ([-3, 4, -3], ("planks", 21140, "air")),
    ([0, 5, 0], ("stone", 21404, "air")),
    ([1, 5, 0], ("water", 20711, "sand")),
    ([2, 5, 0], ("#00ff7f", 14929, "#aa3322")),
    ([-1, 5, 0], ("roof_tiles", 29596, "glass")),
    ([-3, 5, -3], ("old_chalk", 21140, "air")),
    ([-2, 5, -3], ("old_crate", 20692, "air")),
    ([-1, 5, -3], ("old_jelly", 21140, "air")),
    ([0, 5, -3], ("old_lattice", 2708, "old_jelly")),
    ([1, 5, -3], ("old_ember", 2690, "air")),
    ([2, 5, -3], ("brick", 21140, "air")),
];

fn spelling(block: Block, materials: &Materials) -> (&str, u16, &str) {
    (materials.name(block.material()), block.shape().id(), materials.name(block.fill()))
}
