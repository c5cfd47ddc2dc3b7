use std::io::Cursor;

use image::{GrayImage, ImageFormat, Luma};
use png::{BitDepth, ColorType};
use tiff::encoder::TiffEncoder;
use tiff::encoder::colortype::Gray32Float;

pub(crate) fn png(size: [u32; 2], color: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size[0], size[1]);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(Vec::from_iter((0..=255).rev().flat_map(|gray| [gray; 3])));
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    file
}

/// Sixteen bits of grey for each column and row.
pub(crate) fn heightmap(size: [u32; 2], sample: impl Fn(u32, u32) -> u16) -> Vec<u8> {
    let pixels = (0..size[0] * size[1]).map(|pixel| sample(pixel % size[0], pixel / size[0]));
    png(size, ColorType::Grayscale, BitDepth::Sixteen, &Vec::from_iter(pixels.flat_map(u16::to_be_bytes)))
}

/// Eight bits of red, green, blue and alpha for each column and row.
pub(crate) fn picture(size: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let pixels = (0..size[0] * size[1]).flat_map(|place| pixel(place % size[0], place / size[0]));
    png(size, ColorType::Rgba, BitDepth::Eight, &Vec::from_iter(pixels))
}

/// Eight bits of grey, in any format.
pub(crate) fn gray(format: ImageFormat, size: [u32; 2], sample: impl Fn(u32, u32) -> u8) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    GrayImage::from_fn(size[0], size[1], |x, y| Luma([sample(x, y)])).write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A survey's TIFF, in metres.
pub(crate) fn survey(size: [u32; 2], metres: impl Fn(u32, u32) -> f32) -> Vec<u8> {
    let (mut file, values) = (
        Cursor::new(Vec::new()),
        (0..size[0] * size[1]).map(|place| metres(place % size[0], place / size[0])),
    );
    TiffEncoder::new(&mut file)
        .unwrap()
        .write_image::<Gray32Float>(size[0], size[1], &Vec::from_iter(values))
        .unwrap();
    file.into_inner()
}
