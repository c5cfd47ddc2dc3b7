use std::collections::HashMap;
use std::f64::consts::PI;

use glam::{DVec3, IVec3};
use tetravox_chunk::{CellPos, ChunkPos, Region};
use tetravox_fit::Folds;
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
fn a_height_gives_what_its_density_does_and_neighbouring_chunks_agree() {
    let mut random = fastrand::Rng::with_seed(3);
    for steepness in [0.3, 1.0, 5.0] {
        let heights = Vec::from_iter((0..997).map(|_| random.f64()));
        let height = |x: f64, z: f64| {
            steepness
                * (9.0 * (x / 7.0).sin() * (z / 9.0).cos()
                    + heights[(x + 73.0 * z).rem_euclid(997.0) as usize])
        };
        let region = Region::new([-32, -32, 0], [31, 31, 31]);
        let density = |at: DVec3| height(at.x, at.z) - at.y;
        let whole = Solids::from_iter(folded(region, |at| density(at.as_dvec3()), |_| false));
        for (position, cells) in region.by_chunk() {
            let fits = [Folds::under(position, height), Folds::new(position, density)];
            for cell in cells.cells() {
                let expected = whole.get(&cell).copied().unwrap_or(Solid::AIR);
                assert_eq!(fits.each_ref().map(|fit| fit.solid(cell)), [expected; 2], "{cell}");
            }
        }
    }
}

#[test]
fn any_number_and_any_place_is_harmless() {
    for position in [ChunkPos::new(0, 0, 0), ChunkPos::new(i32::MAX, i32::MIN, i32::MIN)] {
        for (value, solid) in [(f64::NAN, Solid::AIR), (f64::NEG_INFINITY, Solid::AIR), (1e300, Solid::CUBE)]
        {
            assert_eq!(Folds::under(position, |_, _| value).solid([1, 2, 3]), solid);
            assert_eq!(Folds::new(position, |_| value).solid([1, 2, 3]), solid);
        }
    }
}
