use glam::{DVec3, IVec3};
use tetravox_chunk::Block;
use tetravox_chunk::internal::SitedProp;
use tetravox_formats::{Importer, Smoothing};

use crate::kit::nbt::row;
use crate::kit::points;

/// Each facing with its direction, and the direction on its left.
pub(crate) const FACINGS: [(&str, DVec3, DVec3); 4] = [
    ("north", DVec3::NEG_Z, DVec3::NEG_X),
    ("west", DVec3::NEG_X, DVec3::Z),
    ("south", DVec3::Z, DVec3::X),
    ("east", DVec3::X, DVec3::NEG_Z),
];

/// Points from the middle of a cell, none of them on a cut.
fn samples() -> impl Iterator<Item = DVec3> {
    points([8; 3]).map(|step: IVec3| (step.as_dvec3() + DVec3::new(0.31, 0.43, 0.58)) / 8.0 - 0.5)
}

/// How many samples a state's solid or prop has on the wrong side.
fn misfit(state: &str, smoothing: Smoothing, inside: impl Fn(DVec3) -> bool) -> usize {
    let build = Importer::new().smoothing(smoothing).read(&row(&[state])).unwrap().blueprint;
    let block = build.grid().get([0; 3]);
    let prop = SitedProp::new(build.materials(), block, |_| Block::AIR);
    let material = |point| prop.map_or(block.material_at(point), |prop| prop.material_at(point));
    samples().filter(|&point| material(point + 0.5).is_solid() != inside(point)).count()
}

#[track_caller]
fn assert_solid(state: &str, inside: impl Fn(DVec3) -> bool) {
    assert_eq!(misfit(state, Smoothing::None, inside), 0, "{state}");
}

/// Every state of stairs, with its corner and the directions forwards, to that corner's side and up.
fn stairs() -> impl Iterator<Item = (String, &'static str, [DVec3; 3])> {
    let corners = ["straight", "inner_left", "inner_right", "outer_left", "outer_right"];
    points([4, 2, 10]).map(move |IVec3 { x, y, z }| {
        let ((facing, front, left), corner) = (FACINGS[x as usize], corners[z as usize / 2]);
        let (half, up) = [("bottom", DVec3::Y), ("top", DVec3::NEG_Y)][y as usize];
        let state =
            format!("oak_stairs[shape={corner},facing={facing},half={half},waterlogged={}]", z % 2 == 1);
        (state, &corner[..5], [front, if corner.ends_with("left") { left } else { -left }, up])
    })
}

#[test]
fn all_eighty_stairs_are_exact() {
    for (state, corner, directions) in stairs() {
        let inside = |point: DVec3| match (corner, directions.map(|direction| point.dot(direction) > 0.0)) {
            (_, [.., false]) => true,
            ("inner", [front, side, _]) => front || side,
            ("outer", [front, side, _]) => front && side,
            (_, [front, ..]) => front,
        };
        assert_solid(&state, inside);
    }
}

#[test]
fn stairs_become_slopes_and_corners_that_face_the_same_way() {
    for (state, corner, directions) in stairs() {
        let inside = |point: DVec3| {
            let [front, side, up] = directions.map(|direction| point.dot(direction));
            match corner {
                "inner" => up < front + side + 0.5,
                "outer" => up < front + side - 0.5,
                _ => up < front,
            }
        };
        assert_eq!(misfit(&state, Smoothing::Stairs, inside), 0, "{state}");
    }
}

#[test]
fn slabs_snow_and_carpets_have_their_heights() {
    assert_solid("oak_slab", |point| point.y < 0.0);
    assert_solid("oak_slab[type=top]", |point| point.y > 0.0);
    assert_solid("stone_slab[half=top,variant=stone]", |point| point.y > 0.0);
    assert_solid("oak_slab[type=double]", |_| true);
    assert_solid("snow_block", |_| true);
    assert_solid("red_carpet", |point| point.y < -0.4375);
    for (layers, quarters) in (1..).zip([1, 1, 2, 2, 3, 3, 4, 4]) {
        assert_solid(&format!("snow[layers={layers}]"), |point| point.y < f64::from(quarters) / 4.0 - 0.5);
    }
}
