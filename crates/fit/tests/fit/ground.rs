use tetravox_chunk::{CellPos, ColumnPos, Region};
use tetravox_fit::{Folds, Ground, ground};
use tetravox_shape::Shape;

use crate::measure::Shapes;

const HILL_AREA: f64 = 96.0 * 96.0;

fn hill(x: f64, z: f64) -> f64 {
    let peak = 16.0 * (-((x - 62.0).powi(2) + (z - 60.0).powi(2)) / 260.0).exp();
    let waves = 3.0 * (0.13 * x + 0.09 * z).sin() + (0.21 * x - 0.27 * z).sin();
    16.0 + 7.0 * (0.061 * x + 1.0).sin() * (0.053 * z).cos() + waves + peak
}

fn hill_region() -> Region {
    Region::new([0, 0, 0], [95, 47, 95])
}

fn faceted(region: Region, height: impl Fn(f64, f64) -> f64) -> Shapes {
    let parts = region.by_chunk().map(|(chunk, part)| (Ground::faceted(chunk.column(), &height), part));
    parts.flat_map(|(ground, part)| part.cells().map(move |cell| (cell, ground.shape(cell)))).collect()
}

/// The mean error and the seam wall, per ground area.
fn figures(shapes: &Shapes) -> (f64, f64) {
    let figures =
        (shapes.error(hill_region(), hill) / HILL_AREA, shapes.seam_wall(hill_region()) / HILL_AREA);
    println!("mean error {:.3}, seam wall {:.3}", figures.0, figures.1);
    figures
}

#[test]
fn the_measures_give_the_known_figures_for_cubes() {
    let below = hill_region().cells().filter(|cell| cell.center().y < hill(cell.center().x, cell.center().z));
    let (error, wall) = figures(&below.map(|cell| (cell, Shape::CUBE)).collect());
    assert!((error - 0.285).abs() < 0.01 && (wall - 0.734).abs() < 0.02);
}

#[test]
fn the_hill_is_close_and_has_few_walls() {
    let (error, wall) = figures(&ground(hill_region(), hill).collect());
    assert!(error <= 0.15 && wall <= 0.045);
}

#[test]
fn folds_are_closer_and_have_hardly_a_wall() {
    let parts = hill_region().by_chunk().map(|(chunk, part)| (Folds::under(chunk, hill), part));
    let solids = parts.flat_map(|(folds, part)| part.cells().map(move |cell| (cell, folds.solid(cell))));
    let (error, wall) = figures(&solids.collect());
    assert!(error <= 0.08 && wall <= 0.01);
}

#[test]
fn facets_alone_have_fewer_walls() {
    let (error, wall) = figures(&faceted(hill_region(), hill));
    assert!(error <= 0.18 && wall <= 0.025);
}

#[test]
fn facets_leave_no_wall_on_any_plane_gentler_than_45_degrees() {
    let region = Region::new([-6, -14, -6], [5, 14, 5]);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let [east, south, lift] = [(); 3].map(|()| random.f64() * 2.0 - 1.0);
        assert_eq!(faceted(region, |x, z| east * x + south * z + lift).seam_wall(region), 0.0);
    }
}

#[test]
fn slopes_that_the_table_has_are_fitted_exactly() {
    let region = Region::new([-4, -20, -4], [3, 20, 3]);
    for (east, south, lift) in
        [(0.0, 0.0, 2.25), (0.25, 0.0, 0.0), (0.0, -0.5, 0.5), (2.0, 0.0, 0.0), (1.0, 1.0, 0.0)]
    {
        let plane = |x, z| east * x + south * z + lift;
        let error = ground(region, plane).collect::<Shapes>().error(region, plane);
        assert_eq!(error, 0.0, "{east} x + {south} z + {lift}");
    }
}

#[test]
fn facets_give_way_to_a_ramp_that_needs_no_fitting() {
    let region = Region::new([-4, -4, -4], [3, 4, 3]);
    for (east, south) in [(0.25, 0.0), (0.0, -0.5)] {
        let plane = |x, z| east * x + south * z;
        assert_eq!(faceted(region, plane).error(region, plane), 0.0);
    }
}

#[test]
fn a_part_of_a_region_gets_the_shapes_of_the_whole() {
    let part = Region::new([20, 12, 27], [70, 25, 41]);
    let whole: Shapes = ground(hill_region(), hill).filter(|&(cell, _)| part.contains(cell)).collect();
    assert_eq!(ground(part, hill).collect::<Shapes>(), whole);
}

#[test]
fn cubes_lie_below_the_surface_and_air_above_it() {
    let mut random = fastrand::Rng::with_seed(2);
    let rough = Ground::new(ColumnPos::new(-1, 0), |_, _| random.f64() * 9.0 - 4.0);
    for ground in [Ground::new(ColumnPos::new(1, 1), hill), rough] {
        for cell in Region::new([-32, -8, 0], [-1, 47, 31]).cells() {
            let surface = ground.surface(cell.x, cell.z);
            if !surface.contains(&cell.y) {
                assert_eq!(ground.shape(cell), if cell.y < surface.start { Shape::CUBE } else { Shape::AIR });
            }
        }
    }
}

#[test]
fn heights_out_of_range_give_sky_or_rock() {
    let region = Region::new([0, CellPos::LIMIT - 1, 0], [1, CellPos::LIMIT, 1]);
    for (height, blocks) in [(f64::NAN, 0.0), (f64::NEG_INFINITY, 0.0), (f64::INFINITY, 8.0), (1e300, 8.0)] {
        assert_eq!(ground(region, |_, _| height).collect::<Shapes>().volume(), blocks, "{height}");
    }
}
