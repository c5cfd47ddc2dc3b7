use glam::DVec3;
use image::ImageFormat;
use png::{BitDepth, ColorType};
use tetravox_chunk::{Grid, Ray};
use tetravox_formats::{Heights, Import, Importer};

use crate::kit::images::{gray, heightmap, picture, png, survey};
use crate::kit::{assert_warnings, import, material_at, open, points};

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

/// From 0 to 1, in a map of 65 pixels a side. It is off the middle, so that no turn or mirror leaves it the same.
fn cone(x: u32, z: u32) -> f64 {
    (1.0 - (f64::from(x) - 36.0).hypot(f64::from(z) - 24.0) / 24.0).max(0.0)
}

#[track_caller]
fn assert_cone(found: &Import, depth: u32) {
    assert_eq!([found.report.size[0], found.report.size[2]], [65, depth]);
    for (x, z) in [(2, 2), (30, 24), (36, 35), (50, 20), (24, 36)] {
        let ground = ground_at(found.blueprint.grid(), f64::from(x) + 0.01, f64::from(z) + 0.01);
        assert!((ground - 16.0 * cone(x, z)).abs() < 0.6, "{ground} at {x}, {z}");
    }
}

fn low_hills() -> Importer {
    Importer::new().height(16)
}

#[test]
fn every_format_of_image_gives_the_same_ground() {
    for format in [ImageFormat::Png, ImageFormat::Tiff, ImageFormat::Bmp, ImageFormat::Jpeg] {
        let found = low_hills().read(&gray(format, [65, 65], |x, z| (255.0 * cone(x, z)) as u8)).unwrap();
        assert_cone(&found, 65);
        assert_warnings(&found, &[]);
    }
}

#[test]
fn a_raw_map_is_read_whatever_its_samples_and_its_shape() {
    let raw = |depth: u32, sample: fn(f64) -> Vec<u8>| {
        Vec::from_iter((0..65 * depth).flat_map(|at| sample(cone(at % 65, at / 65))))
    };
    let short: fn(f64) -> Vec<u8> = |height| ((height * 65535.0) as u16).to_le_bytes().into();
    for (name, depth, file) in [
        ("a.r16", 65, raw(65, short)),
        ("a.RAW", 65, raw(65, short)),
        ("mac.raw", 65, raw(65, |height| ((height * 65535.0) as u16).to_be_bytes().into())),
        ("bytes.raw", 65, raw(65, |height| vec![(height * 255.0) as u8])),
        ("a.r32", 65, raw(65, |height| (height as f32).to_le_bytes().into())),
        ("oblong.r16", 50, raw(50, short)),
    ] {
        let found = open(low_hills(), &[(name, &file)]);
        assert_cone(&found, depth);
        assert_warnings(&found, if depth == 65 { &[] } else { &["65 × 50 pixels is a guess"] });
    }
    let like_gzip = [b"\x1f\x8b".as_slice(), &raw(65, short)[2..]].concat();
    assert_cone(&open(low_hills(), &[("a.r16", &like_gzip)]), 65);
}

#[test]
fn a_survey_in_metres_is_stretched_and_its_voids_are_told() {
    let metres = |x, z| if (x, z) == (0, 0) { -32768.0 } else { 812.0 + 400.0 * cone(x, z) as f32 };
    let found = low_hills().read(&survey([65, 65], metres)).unwrap();
    assert_cone(&found, 65);
    assert_warnings(&found, &["pixels without a height were taken for the lowest: 1"]);
}

#[test]
fn narrow_and_encoded_heights_are_read_when_asked_and_named_when_not() {
    let encoded = |number: fn(f64) -> f64| {
        picture([65, 65], |x, z| ((number(1000.0 * cone(x, z)) as u32) << 8 | 255).to_be_bytes())
    };
    for (heights, file) in [
        (Heights::Stretch, heightmap([65, 65], |x, z| 9000 + (300.0 * cone(x, z)) as u16)),
        (Heights::TerrainRgb, encoded(|metres| (metres + 10_000.0) * 10.0)),
        (Heights::Terrarium, encoded(|metres| (metres + 32_768.0) * 256.0)),
    ] {
        let found = low_hills().heights(heights.to_string().parse().unwrap()).read(&file).unwrap();
        assert_cone(&found, 65);
        assert_warnings(&found, &[]);
        assert!(import(&file).report.warnings[0].ends_with(&format!("--heights {heights}")), "{heights}");
    }
    let lacks_color = low_hills().heights(Heights::Terrarium).read(&heightmap([2, 2], |_, _| 0)).unwrap_err();
    assert!(lacks_color.to_string().contains("in colour"));
}

#[test]
fn a_size_scales_a_map_up_or_down() {
    for pixels in [26, 260] {
        let at = |pixel: u32| (f64::from(pixel) + 0.5) * 65.0 / f64::from(pixels) - 0.5;
        let sample = |x, z| (1.0 - (at(x) - 36.0).hypot(at(z) - 24.0) / 24.0).max(0.0) * 65535.0;
        assert_cone(
            &low_hills().size(65).read(&heightmap([pixels; 2], |x, z| sample(x, z) as u16)).unwrap(),
            65,
        );
    }
    let stripes =
        low_hills().size(8).read(&heightmap([64, 64], |x, _| if x % 2 == 0 { 0 } else { 65535 })).unwrap();
    assert_eq!(ground_at(stripes.blueprint.grid(), 4.5, 4.5), 8.0);
}

#[test]
fn a_map_that_is_too_large_is_scaled_down_and_says_so() {
    let found = Importer::new().height(20_000).read(&heightmap([4096, 4], |_, _| 0)).unwrap();
    assert_eq!(found.report.size, [1024, 1, 1]);
    assert_warnings(&found, &["scaled down to 1024 × 1"]);
}
