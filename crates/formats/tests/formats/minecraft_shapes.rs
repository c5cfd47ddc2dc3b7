use glam::{DVec3, IVec3};
use tetravox_formats::{Importer, Smoothing};
use tetravox_shape::Shape;

use crate::kit::nbt::{file, sponge};
use crate::kit::points;

/// Each facing with its direction, and the direction on its left.
const FACINGS: [(&str, DVec3, DVec3); 4] = [
    ("north", DVec3::NEG_Z, DVec3::NEG_X),
    ("west", DVec3::NEG_X, DVec3::Z),
    ("south", DVec3::Z, DVec3::X),
    ("east", DVec3::X, DVec3::NEG_Z),
];

fn solid_of(state: &str, smoothing: Smoothing) -> Shape {
    let found = Importer::new().smoothing(smoothing).read(&file(&sponge(2, [1; 3], &[state]))).unwrap();
    found.blueprint.grid().get([0; 3]).shape_where(|material| material.is_solid())
}

/// Points from the middle of a cell, none of them on a cut.
fn samples() -> impl Iterator<Item = DVec3> {
    points([8; 3]).map(|step: IVec3| (step.as_dvec3() + DVec3::new(0.31, 0.43, 0.58)) / 8.0 - 0.5)
}

/// How many samples a shape has on the wrong side.
fn misfit(shape: Shape, inside: impl Fn(DVec3) -> bool) -> usize {
    samples().filter(|&point| shape.contains(point + 0.5) != inside(point)).count()
}

#[track_caller]
fn assert_solid(state: &str, inside: impl Fn(DVec3) -> bool) {
    assert_eq!(misfit(solid_of(state, Smoothing::None), inside), 0, "{state}");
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
fn all_eighty_stairs_are_exact_or_the_nearest_in_the_table() {
    let outer = |point: DVec3| point.y < 0.0 || point.x < 0.0 && point.z < 0.0;
    let near_in_volume =
        Shape::all().filter(|&shape| shape == shape.canonical() && shape.volume().abs_diff(240) < 30);
    let least = near_in_volume.map(|shape| misfit(shape, outer)).min().unwrap();
    for (state, corner, directions) in stairs() {
        let inside = |point: DVec3| match (corner, directions.map(|direction| point.dot(direction) > 0.0)) {
            (_, [.., false]) => true,
            ("inner", [front, side, _]) => front || side,
            ("outer", [front, side, _]) => front && side,
            (_, [front, ..]) => front,
        };
        // Which of the samples along the diagonal cut are inside depends on the turn.
        let allowed = if corner == "outer" { least + 8 } else { 0 };
        assert!(misfit(solid_of(&state, Smoothing::None), inside) <= allowed, "{state}");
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
        assert_eq!(misfit(solid_of(&state, Smoothing::Stairs), inside), 0, "{state}");
    }
}

#[test]
fn slabs_snow_and_carpets_have_their_heights() {
    assert_solid("oak_slab", |point| point.y < 0.0);
    assert_solid("oak_slab[type=top]", |point| point.y > 0.0);
    assert_solid("stone_slab[half=top,variant=stone]", |point| point.y > 0.0);
    assert_solid("oak_slab[type=double]", |_| true);
    assert_solid("snow_block", |_| true);
    assert_solid("red_carpet", |point| point.y < -0.25);
    for (layers, quarters) in (1..).zip([1, 1, 2, 2, 3, 3, 4, 4]) {
        assert_solid(&format!("snow[layers={layers}]"), |point| point.y < f64::from(quarters) / 4.0 - 0.5);
    }
}

#[test]
fn trapdoors_doors_and_ladders_lie_against_the_right_side() {
    let against = |side: DVec3| move |point: DVec3| point.dot(side) > 0.25;
    for (facing, front, left) in FACINGS {
        assert_solid(&format!("oak_trapdoor[facing={facing},half=top,open=false]"), against(DVec3::Y));
        assert_solid(&format!("oak_trapdoor[facing={facing},half=bottom]"), against(DVec3::NEG_Y));
        assert_solid(&format!("oak_trapdoor[facing={facing},half=top,open=true]"), against(-front));
        assert_solid(&format!("ladder[facing={facing}]"), against(-front));
        assert_solid(&format!("oak_door[facing={facing},half=upper,hinge=right]"), against(-front));
        assert_solid(&format!("oak_door[facing={facing},open=true,hinge=left]"), against(left));
        assert_solid(&format!("oak_door[facing={facing},open=true,hinge=right]"), against(-left));
    }
}

#[test]
fn panes_and_walls_reach_their_neighbours() {
    assert_solid("glass_pane[east=true,west=true]", |point| point.z < -0.25);
    assert_solid("oak_fence[east=true,south=true]", |point| point.x < -0.25 || point.z < -0.25);
    assert_solid("cobblestone_wall[south=low,east=none]", |point| point.x < 0.0);
}
