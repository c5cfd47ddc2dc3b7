use glam::DVec3;
use tetravox_chunk::{Block, Ray};
use tetravox_edit::{Aim, Sculpt};
use tetravox_shape::Shape;

use crate::{aim, random_shape, shape, void, world_of};

/// The shapes that strokes from above make of a block, one after another.
fn strokes<const N: usize>(start: Shape, stroke: Sculpt, [x, z]: [f64; 2]) -> [Shape; N] {
    let (mut world, _) = world_of(&[([0, 0, 0], start)]);
    [(); N].map(|()| {
        let plan = aim(&world, [x, 1.0, z], [0.0, -1.0, 0.0]).sculpt(&world, stroke).unwrap();
        plan.apply(&mut world).unwrap();
        world.block(plan.region().unwrap().min()).unwrap().shape()
    })
}

#[test]
fn a_face_moves_a_quarter_at_a_time() {
    let pushed = ["x4/y3/z4", "slab", "x4/y1/z4", "air"];
    assert_eq!(strokes(Shape::CUBE, Sculpt::Push, [0.5; 2]), pushed.map(shape));
    let pulled = ["x4/y3/z4", "cube", "x4/y1/z4"];
    assert_eq!(strokes(Shape::SLAB, Sculpt::Pull, [0.5; 2]), pulled.map(shape));
    assert_eq!(strokes(Shape::STAIRS, Sculpt::Pull, [0.8, 0.5]), ["x2f/y1f/z4/inv", "cube"].map(shape));
}

#[test]
fn a_slanted_face_keeps_its_slant() {
    assert_eq!(strokes(Shape::SLOPE, Sculpt::Push, [0.1, 0.5]), ["x0+3/y0+3/z4", "x0+2/y0+2/z4"].map(shape));
    assert_eq!(strokes(Shape::SLOPE, Sculpt::Pull, [0.9, 0.5]), ["x1+3/y1+3/z4", "x2+2/y2+2/z4"].map(shape));
    assert_eq!(strokes(Shape::RAMP, Sculpt::Pull, [0.5; 2]), ["x0+4/y2+1/z4", "x0+4/y3+1/z4"].map(shape));
}

#[test]
fn four_bevels_make_a_slope_of_an_edge_and_an_inner_corner_of_a_corner() {
    let edge = ["x3+1/y3+1/z4", "x2+2/y2+2/z4", "x1+3/y1+3/z4", "slope"];
    assert_eq!(strokes(Shape::CUBE, Sculpt::Bevel, [0.7, 0.5]), edge.map(shape));
    assert_eq!(strokes::<4>(Shape::CUBE, Sculpt::Bevel, [0.8, 0.8])[3], Shape::INNER_CORNER);
}

#[test]
fn pushing_and_bevelling_only_take_away_and_pulling_only_adds() {
    let (mut world, brick) = void();
    let mut random = fastrand::Rng::with_seed(5);
    let mut done = 0;
    for _ in 0..3000 {
        let before = random_shape(&mut random);
        world.set([0, 0, 0], Block::new(before, brick)).unwrap();
        let stroke = random.choice([Sculpt::Push, Sculpt::Pull, Sculpt::Bevel]).unwrap();
        let mut point = || DVec3::new(random.f64(), random.f64(), random.f64());
        let eye = (point() - 0.5).normalize() * 4.0;
        let aim = Aim::cast(&world, Ray::new(eye, point() - eye).unwrap(), 9.0);
        let Some(after) = aim.and_then(|aim| aim.sculpt(&world, stroke)?.get([0, 0, 0])) else { continue };
        let (less, more) =
            if stroke == Sculpt::Pull { (before, after.shape()) } else { (after.shape(), before) };
        assert!(less.volume() < more.volume(), "{stroke:?} made {after:?} of {before}");
        for point in (0..100).map(|_| point()) {
            assert!(more.contains(point) || !less.contains(point), "{stroke:?} made {after:?} of {before}");
        }
        done += 1;
    }
    assert!(done > 400, "{done}");
}
