use png::{BitDepth, ColorType};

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
