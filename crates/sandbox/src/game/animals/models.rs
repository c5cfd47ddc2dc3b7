//! The animals' models. Each faces north, and stands on its origin.

use tetravox::modelling::profile;
use tetravox::prelude::*;

use super::animal::Kind;
use crate::game::lumps::{Form, Lump};

/// The coat, its lighter parts, the skin or the accent, the feet or the wing tips, and the eyes.
pub(super) type Palette = [Material; 5];

pub(super) fn colors(kind: Kind) -> [&'static str; 5] {
    match kind {
        Kind::Sheep => ["#dcb494", "#faf5e8", "#e88c90", "#54423c", "#141010"],
        Kind::Deer => ["#c07c3e", "#faf0dc", "#e8a898", "#4a3628", "#141010"],
        Kind::Rabbit => ["#c4a484", "#fdf8f0", "#f09ca4", "#94785c", "#141010"],
        Kind::Bird => ["#3c84e0", "#faf4e8", "#f4923c", "#27488c", "#141010"],
    }
}

/// The side of one of a model's blocks.
pub(super) fn scale(kind: Kind) -> f32 {
    match kind {
        Kind::Sheep => 0.062,
        Kind::Deer => 0.056,
        Kind::Rabbit | Kind::Bird => 0.038,
    }
}

pub(super) fn parts(kind: Kind, palette: Palette) -> Vec<Part> {
    match kind {
        Kind::Sheep => sheep(palette),
        Kind::Deer => deer(palette),
        Kind::Rabbit => rabbit(palette),
        Kind::Bird => bird(palette),
    }
}

fn sheep([skin, wool, pink, hoof, eye]: Palette) -> Vec<Part> {
    let fleece = [
        Lump(7, [5, 17], [-6, 7], 3),
        Lump(6, [6, 18], [-9, 1], 3),
        Lump(6, [6, 18], [0, 10], 3),
        Lump(2, [11, 15], [8, 12], 1),
    ];
    let head =
        [Lump(4, [11, 20], [-14, -6], 1), Lump(3, [11, 15], [-16, -11], 1), Lump(3, [17, 22], [-15, -8], 2)];
    let head = Form::of(&head, |cell| match cell {
        (_, 19.., _) | (..=1, 18, _) | (_, _, -8..) => wool,
        (3, 15..=16, -14) => eye,
        (0, 13..=14, -16) => pink,
        _ => skin,
    });
    let ear = Form::of(&[Lump(3, [15, 19], [-10, -8], 1)], |(_, y, z)| {
        if z == -10 && (16..18).contains(&y) { pink } else { skin }
    });
    let leg =
        |z| Form::of(&[Lump(1, [0, 8], [z - 1, z + 1], 0)], |(_, y, _)| if y < 2 { hoof } else { skin });
    let trunk = [
        Form::of(&fleece, |_| wool).part("body", [0.0, 11.0, 0.0]),
        head.part("head", [0.0, 12.0, -6.0]).child_of("body"),
    ];
    let ears = ear.pair("ear", "head", 5.5, [3.0, 17.0, -9.0]);
    let forelegs = leg(-4).pair("foreleg", "body", 3.0, [3.0, 7.0, -4.0]);
    [trunk, ears, forelegs, leg(5).pair("hind leg", "body", 3.0, [3.0, 7.0, 5.0])].concat()
}

fn deer([coat, cream, pink, hoof, eye]: Palette) -> Vec<Part> {
    let body = [Lump(4, [13, 22], [-8, 10], 2), Lump(4, [12, 22], [-9, 0], 2), Lump(1, [19, 24], [9, 12], 1)];
    let body = Form::of(&body, |cell| match cell {
        (_, ..=13, _) | (_, _, 10..) | (..=1, ..=19, 9 | ..=-9) => cream,
        (3, 19, -3 | 1 | 5) | (3, 17, -1 | 3 | 6) | (1, 21, -1 | 3 | 6) => cream,
        _ => coat,
    });
    let neck = Form::of(&[Lump(2, [15, 29], [-8, -3], 1)], |(_, _, z)| if z == -8 { cream } else { coat });
    let head =
        Form::of(&[Lump(3, [26, 33], [-12, -3], 1), Lump(2, [26, 30], [-16, -10], 1)], |cell| match cell {
            (2, 30..=31, -12..=-11) | (0, 28.., -16) => eye,
            (_, 26, _) | (_, 27, ..=-13) => cream,
            _ => coat,
        });
    let ear = Form::of(&[Lump(2, [31, 39], [-7, -5], 1)], |cell| match cell {
        (0, 33..=37, -7) => pink,
        _ => coat,
    });
    let leg =
        |z| Form::of(&[Lump(1, [0, 16], [z - 1, z + 1], 0)], |(_, y, _)| if y < 2 { hoof } else { coat });
    let trunk = [
        body.part("body", [0.0, 17.0, 0.0]),
        neck.part("neck", [0.0, 17.0, -7.0]).child_of("body"),
        head.part("head", [0.0, 28.0, -6.5]).child_of("neck"),
    ];
    let ears = ear.pair("ear", "head", 1.5, [1.5, 31.0, -6.0]);
    let forelegs = leg(-5).pair("foreleg", "body", 2.2, [2.2, 15.0, -5.0]);
    let hind_legs = leg(7).pair("hind leg", "body", 2.2, [2.2, 15.0, 7.0]);
    [&trunk[..], &ears, &forelegs, &hind_legs].concat()
}

fn rabbit([fur, white, pink, _, eye]: Palette) -> Vec<Part> {
    let body = [Lump(5, [0, 10], [-2, 8], 3), Lump(3, [1, 9], [-5, 3], 2), Lump(2, [3, 7], [7, 11], 1)];
    let body = Form::of(&body, |cell| match cell {
        (_, _, 8..) | (..=1, _, ..=-4) => white,
        _ => fur,
    });
    let head =
        Form::of(&[Lump(4, [6, 13], [-9, -1], 1), Lump(2, [6, 10], [-11, -7], 1)], |cell| match cell {
            (3, 10..=11, -9) => eye,
            (0, 9, ..=-11) => pink,
            (_, _, ..=-10) | (_, 6, _) => white,
            _ => fur,
        });
    let ear = Form::of(&[Lump(2, [11, 22], [-5, -3], 1)], |cell| match cell {
        (0, 14..=20, -5) => pink,
        _ => fur,
    });
    let foreleg = Form::of(&[Lump(1, [0, 4], [-5, -3], 0)], |(_, y, _)| if y < 2 { white } else { fur });
    let foot = Form::of(&[Lump(1, [0, 2], [-2, 5], 0)], |(_, _, z)| if z < 0 { white } else { fur });
    let trunk = [body.part("body", [0.0, 4.0, 2.0]), head.part("head", [0.0, 7.0, -3.0]).child_of("body")];
    let ears = ear.pair("ear", "head", 1.8, [1.8, 12.0, -4.0]);
    let forelegs = foreleg.pair("foreleg", "body", 1.6, [1.6, 4.0, -4.0]);
    [trunk, ears, forelegs, foot.pair("hind leg", "body", 3.6, [3.6, 2.0, 4.0])].concat()
}

fn bird([blue, white, orange, navy, eye]: Palette) -> Vec<Part> {
    let body = [Lump(3, [2, 8], [-4, 5], 2), Lump(1, [5, 7], [3, 7], 0), Lump(2, [6, 7], [6, 11], 0)];
    let body = Form::of(&body, |cell| match cell {
        (_, _, 8..) => navy,
        (_, ..=6, ..=-2) => orange,
        (_, ..=4, _) => white,
        _ => blue,
    });
    let head = Form::of(&[Lump(3, [6, 12], [-6, 0], 1), Lump(1, [8, 10], [-8, -4], 1)], |cell| match cell {
        (_, _, ..=-7) => orange,
        (2, 9, -5) => eye,
        (_, ..=7, ..=-4) => white,
        _ => blue,
    });
    let wing = profile(&["456543"; 2], |cell| if cell.z > 2 || cell.x % 11 == 0 { navy } else { blue });
    let leg = Form::at(Grid::from_fn([1, 3, 1], |_| orange.into()), Vec3::new(-0.5, 0.0, 0.0));
    let trunk = [body.part("body", [0.0, 3.0, 0.5]), head.part("head", [0.0, 7.0, -2.0]).child_of("body")];
    let wings = Form::at(wing, Vec3::new(-6.0, 6.0, -3.0)).pair("wing", "body", 6.0, [2.5, 6.5, -1.0]);
    [trunk, wings, leg.pair("leg", "body", 1.0, [1.0, 3.0, 0.5])].concat()
}
