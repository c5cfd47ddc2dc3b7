use std::collections::HashMap;
use std::f64::consts::PI;

use glam::{DVec3, IVec3};
use tetravox_chunk::{CellPos, Region};
use tetravox_fit::internal::folded;
use tetravox_shape::{Face, Section, Solid, Symmetry};

type Solids = HashMap<CellPos, Solid>;

/// Around the origin, or around the middle of the cell there.
fn ball(diameter: i32, region: Region) -> Solids {
    let (radius, middle) = (f64::from(diameter) / 2.0, f64::from(diameter % 2) / 2.0);
    folded(region, |corner| radius - (corner.as_dvec3() - middle).length(), |_| false).collect()
}

fn around(diameter: i32) -> Region {
    Region::from(CellPos::default()).grown(diameter as u16 / 2 + 1)
}

/// Each polygon that is in the open, with its middle.
fn surface(solids: &Solids) -> impl Iterator<Item = (tetravox_shape::Polygon, DVec3)> {
    solids.iter().flat_map(move |(&cell, &solid)| {
        let facing = move |face: Face| {
            solids.get(&(cell + face.normal())).map_or(Section::EMPTY, |next| next.section(face.opposite()))
        };
        let open = solid.polygons().filter(move |polygon| {
            polygon.face().is_none_or(|face| !facing(face).covers(solid.section(face)))
        });
        open.map(move |polygon| {
            (
                polygon,
                cell.corner()
                    + polygon.vertices().sum::<IVec3>().as_dvec3() / (4 * polygon.vertices().len()) as f64,
            )
        })
    })
}

#[test]
fn a_ball_of_any_size_is_round_and_symmetric() {
    for diameter in (4..=24).chain([33, 48]) {
        let (solids, radius, middle) =
            (ball(diameter, around(diameter)), f64::from(diameter) / 2.0, f64::from(diameter % 2) / 2.0);
        let volume = solids.values().map(|solid| f64::from(solid.volume()) / 384.0).sum::<f64>();
        assert!(((volume / (PI * 4.0 / 3.0)).cbrt() - radius).abs() < 0.25, "{diameter}: {volume}");
        for (_, at) in surface(&solids) {
            assert!(((at - middle).length() - radius).abs() < 0.45, "{diameter} at {at}");
        }
        for symmetry in Symmetry::all() {
            let image = |cell: CellPos| {
                (symmetry.apply(2 * cell.to_ivec3() + 1 - diameter % 2) - 1 + diameter % 2) / 2
            };
            assert!(
                solids
                    .iter()
                    .all(|(&cell, solid)| solids.get(&image(cell).into())
                        == Some(&solid.transformed(symmetry))),
                "{diameter}"
            );
        }
    }
}

#[test]
fn a_cell_gets_the_same_solid_whatever_region_is_asked_for() {
    let in_parts = around(41).by_chunk().flat_map(|(_, part)| ball(41, part));
    assert!(in_parts.collect::<Solids>() == ball(41, around(41)));
}

#[test]
fn a_hill_is_followed_closely_and_shows_hardly_a_wall() {
    let height = |x: f64, z: f64| {
        16.0 + 7.0 * (0.061 * x + 1.0).sin() * (0.053 * z).cos()
            + 3.0 * (0.13 * x + 0.09 * z).sin()
            + (0.21 * x - 0.27 * z).sin()
            + 16.0 * (-((x - 62.0).powi(2) + (z - 60.0).powi(2)) / 260.0).exp()
    };
    let region = Region::new([0; 3], [95, 47, 95]);
    let solids =
        Solids::from_iter(folded(region, |at| height(at.x.into(), at.z.into()) - f64::from(at.y), |_| false));
    let is_inner = |at: DVec3| at.cmpgt(DVec3::splat(0.1)).all() && at.max_element() < 95.9;
    let (mut error, mut walls) = (0.0, 0.0);
    for (polygon, at) in surface(&solids).filter(|&(_, at)| is_inner(at)) {
        error += polygon.area() * polygon.normal().y.abs() * (height(at.x, at.z) - at.y).abs();
        walls += if polygon.normal().y <= 0.0 { polygon.area() } else { 0.0 };
    }
    let [error, walls] = [error, walls].map(|sum| sum / (96.0 * 96.0));
    assert!(error < 0.08 && walls < 0.01, "error {error}, walls {walls}");
}
