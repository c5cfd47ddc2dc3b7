use png::{BitDepth, ColorType, Encoder};
use tetravox_chunk::Texture;
use tetravox_materials::Image;

/// With a palette of red and blue, where it is indexed.
fn encode([width, height]: [u32; 2], color: ColorType, depth: u8, clear: &[u8], data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(color);
    encoder.set_depth(BitDepth::from_u8(depth).unwrap());
    if color == ColorType::Indexed {
        encoder.set_palette(&[255, 0, 0, 0, 0, 255]);
    }
    if !clear.is_empty() {
        encoder.set_trns(clear);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

pub(crate) fn black_png(width: u32, height: u32) -> Vec<u8> {
    encode([width, height], ColorType::Grayscale, 8, &[], &vec![0; (width * height) as usize])
}

#[test]
fn every_colour_type_and_depth_decodes() {
    use ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let check = |color, depth, clear: &[u8], data: &[u8], pixel: [u8; 4]| {
        let image = Image::decode(&Texture::from_png(encode([1, 1], color, depth, clear, data))).unwrap();
        assert_eq!(image.pixels(), [pixel], "{color:?} {depth}");
    };
    for (depth, gray) in [(1, 255), (2, 85), (4, 17), (8, 1)] {
        let one = [1 << (8 - depth)];
        check(Grayscale, depth, &[], &one, [gray, gray, gray, 255]);
        check(Grayscale, depth, &[0, 1], &one, [gray, gray, gray, 0]);
        check(Indexed, depth, &[], &one, [0, 0, 255, 255]);
        check(Indexed, depth, &[255, 9], &one, [0, 0, 255, 9]);
    }
    check(Grayscale, 16, &[], &[7, 7], [7, 7, 7, 255]);
    check(GrayscaleAlpha, 8, &[], &[7, 9], [7, 7, 7, 9]);
    check(GrayscaleAlpha, 16, &[], &[7, 7, 9, 9], [7, 7, 7, 9]);
    check(Rgb, 8, &[], &[1, 2, 3], [1, 2, 3, 255]);
    check(Rgb, 8, &[0, 1, 0, 2, 0, 3], &[1, 2, 3], [1, 2, 3, 0]);
    check(Rgb, 16, &[], &[1, 1, 2, 2, 3, 3], [1, 2, 3, 255]);
    check(Rgba, 8, &[], &[1, 2, 3, 4], [1, 2, 3, 4]);
    check(Rgba, 16, &[], &[1, 1, 2, 2, 3, 3, 4, 4], [1, 2, 3, 4]);
}

#[test]
fn any_size_up_to_the_limit_decodes() {
    let decode = |width, height| Image::decode(&Texture::from_png(black_png(width, height)));
    for size in [(1, 1), (16, 16), (100, 37), (Image::MAX_SIDE, 2)] {
        assert_eq!(decode(size.0, size.1).map(|image| (image.width(), image.height())), Ok(size));
    }
    assert!(decode(1, Image::MAX_SIDE + 1).unwrap_err().to_string().contains("at most 4096"));
}

#[test]
fn a_file_that_is_cut_short_is_an_error() {
    let file = black_png(9, 9);
    // The last bytes only close the file.
    for length in 0..file.len() - 24 {
        assert!(Image::decode(&Texture::from_png(&file[..length])).is_err(), "{length}");
    }
}
