use glam::DVec3;
use png::{BitDepth, ColorType};
use tetravox_chunk::{Grid, Ray};
use tetravox_formats::Importer;

use crate::kit::images::{heightmap, png};
use crate::kit::{import, material_at, points};

fn ground_at(grid: &Grid, x: f64, z: f64) -> f64 {
    let ray = Ray::new([x, 70_000.0, z], DVec3::NEG_Y).unwrap();
    let hit = ray.trace(1e5, |position| Ok::<_, ()>(grid.chunk(position)), |_| true).unwrap();
    70_000.0 - hit.expect("there is ground").distance
}

#[test]
fn the_ground_follows_the_pixels_with_shapes() {
    let height = |x: f64, z: f64| 18.0 + 9.0 * (x / 11.0).sin() + 0.2 * z;
    let file = heightmap([70, 40], |x, z| (height(x.into(), z.into()) / 50.0 * 65535.0) as u16);
    let found = Importer::new().height(50).read(&file).unwrap();
    let grid = found.blueprint.grid();
    assert_eq!([found.report.size[0], found.report.size[2]], [70, 40]);
    assert_eq!(found.report.size, grid.size().to_array());
    let errors = points([69, 1, 39]).map(|cell| {
        let (x, z) = (f64::from(cell.x) + 0.4, f64::from(cell.z) + 0.3);
        (ground_at(grid, x, z) - height(x, z)).abs()
    });
    let errors = Vec::from_iter(errors);
    assert!(
        errors.iter().all(|&error| error < 0.6) && errors.iter().sum::<f64>() < 0.12 * errors.len() as f64
    );
    assert!(grid.blocks().filter(|(_, block)| block.is_shaped()).count() > 1000);
}

#[test]
fn sixteen_bits_are_not_cut_to_eight() {
    let found = Importer::new().height(65_535).read(&heightmap([2, 2], |_, _| 0x1234)).unwrap();
    assert_eq!(ground_at(found.blueprint.grid(), 0.5, 0.5), f64::from(0x1234));
}

#[test]
fn white_is_the_full_height_and_black_is_a_thin_floor() {
    let found =
        Importer::new().height(20).read(&heightmap([20, 3], |x, _| if x < 10 { 0 } else { 65535 })).unwrap();
    assert_eq!([2.5, 17.5].map(|x| ground_at(found.blueprint.grid(), x, 1.5)), [0.25, 20.0]);
    assert_eq!([19, 17, 3].map(|y| material_at(&found.blueprint, [17, y, 1])), ["grass", "dirt", "stone"]);
}

#[test]
fn every_colour_type_gives_the_same_ground() {
    let grays = || (0..64).map(|pixel: u8| pixel * 3);
    let encode = |color, depth, pixel: fn(u8) -> Vec<u8>| {
        png([8, 8], color, depth, &Vec::from_iter(grays().flat_map(pixel)))
    };
    let expected = import(&encode(ColorType::Grayscale, BitDepth::Eight, |gray| vec![gray])).blueprint;
    for file in [
        encode(ColorType::Grayscale, BitDepth::Sixteen, |gray| vec![gray; 2]),
        encode(ColorType::GrayscaleAlpha, BitDepth::Eight, |gray| vec![gray, 9]),
        encode(ColorType::Rgb, BitDepth::Sixteen, |gray| vec![gray; 6]),
        encode(ColorType::Rgba, BitDepth::Eight, |gray| vec![gray, gray, gray, 0]),
        encode(ColorType::Indexed, BitDepth::Eight, |gray| vec![255 - gray]),
    ] {
        assert_eq!(import(&file).blueprint.grid(), expected.grid());
    }
}

#[test]
fn one_material_can_be_chosen() {
    let build = Importer::new().material("sand").read(&heightmap([1, 1], |_, _| 30_000)).unwrap().blueprint;
    assert!(build.grid().blocks().all(|(cell, _)| material_at(&build, cell) == "sand"));
    assert_eq!(build.grid().size().to_array(), [1, 30, 1]);
}
