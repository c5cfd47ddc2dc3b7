//! The chessmen, built from slopes and corners.

use tetravox::modelling::{lathe, profile};
use tetravox::prelude::*;

use crate::piece::Kind;

/// The side of one of their blocks, on a board whose squares are 1 wide.
pub(crate) const SCALE: f32 = 0.068;

const FOOT: [u8; 5] = [6, 6, 5, 5, 4];
const HORSE: [&str; 13] = [
    "......11....",
    ".....111....",
    "....122221..",
    "...12222221.",
    "..1222222221",
    ".12222222221",
    "122222222221",
    "111112222221",
    "....12222221",
    "...122222221",
    "..1222222221",
    "..122222221.",
    "..12222221..",
];
const HORN: [&str; 8] = ["0", "11", "11", "111", ".111", ".1111", "..1111", "...11"];

/// `trim` is for the band and the tip that tell the kinds apart.
pub(crate) fn carve(kind: Kind, body: Material, trim: Material) -> Model {
    let turned = |radii: &[u8], tip: i32| {
        lathe(&[&FOOT, radii].concat(), |cell| if cell.y == 2 || cell.y >= tip { trim } else { body })
    };
    let mut man = Grid::new([12, 28, 12]);
    let base = match kind {
        Kind::King => turned(&[3, 3, 2, 2, 2, 2, 2, 3, 4, 4, 3, 3, 4, 5, 5, 4, 3, 2], 22),
        Kind::Queen => turned(&[3, 3, 2, 2, 2, 2, 2, 3, 4, 4, 2, 2, 3, 4, 5, 5, 1, 2, 2, 1], 20),
        Kind::Rook => turned(&[4, 3, 3, 3, 3, 3, 3, 4, 5, 5, 5, 5, 5], 15),
        Kind::Bishop => turned(&[3, 2, 2, 2, 2, 3, 4, 4, 2, 3, 4, 4, 3, 2, 1, 1, 0], 18),
        Kind::Unicorn | Kind::Knight => turned(&[], 4),
        Kind::Pawn => lathe(&[5, 5, 4, 3, 2, 2, 3, 1, 2, 3, 3, 3, 2, 1], |_| body),
    };
    man.paste(if kind == Kind::Pawn { [1, 0, 1] } else { [0; 3] }, &base);
    match kind {
        Kind::King => {
            man.fill(Region::new([5, 22, 5], [6, 27, 6]), trim);
            man.fill(Region::new([3, 24, 5], [8, 25, 6]), trim);
        }
        Kind::Rook => {
            man.fill(Region::new([0, 15, 5], [11, 16, 6]), Block::AIR);
            man.fill(Region::new([5, 15, 0], [6, 16, 11]), Block::AIR);
            man.fill(Region::new([4, 15, 4], [7, 16, 7]), Block::AIR);
        }
        Kind::Unicorn | Kind::Knight => {
            let mane = if kind == Kind::Unicorn { trim } else { body };
            man.paste([4, 4, 0], &profile(&HORSE, |cell| if cell.z >= 10 { mane } else { body }));
            man.fill(Region::new([4, 11, 5], [7, 11, 5]), trim);
            if kind == Kind::Unicorn {
                man.paste([5, 13, 0], &profile(&HORN, |_| trim));
            }
            // Side on, as they are easiest to know.
            man = man.transformed(Symmetry::turn(Axis::Y));
        }
        Kind::Queen | Kind::Bishop | Kind::Pawn => {}
    }
    Model::standing(&man)
}
