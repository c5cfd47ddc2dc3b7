//! What release 2 gave to generators. Saves hold only what differs from it, so it gives the same blocks for ever.

use tetravox::fit::Folds;
use tetravox::prelude::*;
use tetravox::terrain::{LandmarkKind, Rng, Structures};

use crate::fingerprint::{of_region, of_texts};

fn around(point: DVec3) -> Region {
    let cell = CellPos::containing(point);
    Region::new(cell + IVec3::new(-20, -24, -20), cell + IVec3::new(20, 24, 20))
}

#[test]
fn the_wilds_give_the_same_blocks_at_every_kind_of_landmark() {
    use LandmarkKind::*;
    let (wilds, world) = (Wilds::new(2), World::new(Wilds::new(2)).unwrap());
    let landmarks = wilds.landmarks(0.0, 0.0, 4000.0);
    let hashes = [Village, Ruin, Bridge, Waterfall, CaveMouth, Cavern, Summit].map(|kind| {
        let places = landmarks.iter().filter(|landmark| landmark.kind == kind).map(|landmark| landmark.position);
        let westernmost = places.min_by(|one, other| one.x.total_cmp(&other.x)).unwrap();
        of_region(&world, around(westernmost))
    });
    assert_eq!(hashes, [
        "41108a63b7854f99", "0fffabfaa3ba1775", "648d672b0aa2c1c5", "662b6d3220218657", "4c00c1bbaf1691ed",
        "8da4fa73c813cb8a", "1662a8a86587d9f5",
    ]);
}

#[test]
fn the_wilds_give_the_same_blocks_across_a_continent() {
    let (wilds, world) = (Wilds::new(2), World::new(Wilds::new(2)).unwrap());
    let hashes = (0..49).map(|at| {
        let [x, z] = [at % 7, at / 7].map(|step| f64::from(step * 1100 - 3300));
        let surface = CellPos::containing(DVec3::new(x, wilds.height_at(x, z), z)).chunk();
        of_region(&world, surface.region())
    });
    assert_eq!(of_texts(hashes), "2b13fbee4d93c06b");
}

#[test]
fn folds_fit_a_surface_in_the_same_way() {
    let position = ChunkPos::new(-1, 0, 3);
    let ball = Folds::new(position, |point| 13.3 - point.distance(DVec3::new(-15.2, 16.1, 111.7)));
    let saddle = Folds::under(position, |x, z| 15.0 + (x + 16.0) * (z - 112.0) / 21.0);
    let hashes = [ball, saddle].map(|folds| {
        let cell = |at: i32| position.origin() + IVec3::new(at % 32, at / 1024, at / 32 % 32);
        of_texts((0..32 * 32 * 32).map(|at| folds.solid(cell(at)).id().to_string()))
    });
    assert_eq!(hashes, ["c75871a774ee74ca", "969440331c567238"]);
}

#[test]
fn structures_stand_in_the_same_places() {
    let grids = [[3, 2, 5], [9, 1, 9]].map(Grid::new);
    let structures = Structures::new(u64::MAX - 5, 14, grids).with_chance(0.6);
    let far = 1 << 29;
    let regions = [Region::new([-200, 0, -200], [200, 0, 200]), Region::new([far, 0, -far], [far + 99, 0, 99 - far])];
    let sites = regions.into_iter().flat_map(|region| Vec::from_iter(structures.sites(region)));
    assert_eq!(of_texts(sites.map(|site| format!("{} {} {}", site.x, site.z, site.grid))), "37c26e4788d1fcc7");
}

#[test]
fn noise_in_three_dimensions_has_the_same_values() {
    let noise = Rng::new(8).noise(23.0, 3);
    let points = (0..500).map(|at| DVec3::new(1.7, -0.9, 2047.3) * f64::from(at - 250));
    assert_eq!(of_texts(points.map(|point| noise.at_3d(point).to_bits().to_string())), "72348f5d4e0fcf5a");
}
