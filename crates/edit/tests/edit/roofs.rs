use glam::DVec2;
use tetravox_chunk::{Ray, Region};
use tetravox_edit::{Brush, Pitch, RoofStyle};
use tetravox_shape::Face;

use crate::brushes::{drawn, leaks, sized};
use crate::void;

const SIZES: [(i32, i32); 8] = [(1, 5), (2, 2), (3, 6), (4, 4), (7, 7), (12, 8), (9, 14), (16, 13)];

#[test]
fn every_roof_is_the_planes_that_rise_from_its_eaves() {
    for (&pitch, (x, z)) in Pitch::ALL.iter().flat_map(|pitch| SIZES.map(|size| (pitch, size))) {
        let text = pitch.to_string();
        let [rise, run] = [&text[..1], &text[2..]].map(|number| number.parse::<f64>().unwrap());
        // Thirds are not on the quarter grid.
        let tolerance = if rise == 3.0 {
            0.34
        } else if run == 3.0 {
            0.13
        } else {
            1e-6
        };
        for (style, is_hollow) in
            [(RoofStyle::Hipped, false), (RoofStyle::Hipped, true), (RoofStyle::Gabled, true)]
        {
            let (mut world, brick) = void();
            let brush = Brush::roof(Region::new([0; 3], [x - 1, 0, z - 1]), pitch, style);
            let brush = if is_hollow { brush.hollow() } else { brush };
            world.load(brush.region().grown(2)).unwrap();
            brush.add(&world, brick).unwrap().apply(&mut world).unwrap();

            let (top, size) = (f64::from(brush.region().max().y + 2), DVec2::new(x.into(), z.into()));
            for sample in Region::new([0; 3], [3 * x - 1, 0, 3 * z - 1]).cells() {
                let at = (DVec2::new(sample.x.into(), sample.z.into()) + DVec2::new(0.41, 0.57)) / 3.0;
                let inwards = at.min(size - at);
                let across = if x < z { inwards.x } else { inwards.y };
                let expected =
                    rise / run * if style == RoofStyle::Hipped { inwards.min_element() } else { across };
                let hit = world.cast(Ray::new([at.x, top, at.y], [0.0, -1.0, 0.0]).unwrap(), top).unwrap();
                let height = top - hit.expect("the roof reaches every corner").distance;
                assert!(
                    (height - expected).abs() < tolerance,
                    "{height} for {expected} at {at} of {brush:?}"
                );
            }
        }
    }
}

#[test]
fn a_hollow_roof_is_tight() {
    let (world, _) = void();
    for (&pitch, (x, z)) in Pitch::ALL.iter().flat_map(|pitch| SIZES.map(|size| (pitch, size))) {
        for style in [RoofStyle::Hipped, RoofStyle::Gabled, RoofStyle::CrossGabled] {
            let brush = Brush::roof(sized(x, 1, z), pitch, style);
            let (solid, hollow) = (drawn(&world, brush), drawn(&world, brush.hollow()));
            assert!(!leaks(&world, &solid, &hollow, &[Face::NegY]), "{brush:?}");
            assert!(solid.blocks().any(|(cell, _)| cell.y == solid.region().max().y), "{brush:?}");
        }
    }
}
