use std::io::Cursor;

use png::{ColorType, Transformations};
use tetravox_chunk::Texture;

/// Why a texture does not decode.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ImageError(String);

/// A decoded texture: rows of sRGB pixels with alpha, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    width: u32,
    pixels: Vec<[u8; 4]>,
}

impl Image {
    /// The longest side that a texture may have, in pixels.
    pub const MAX_SIDE: u32 = 4096;

    /// Decodes a PNG file of any colour type and depth.
    ///
    /// # Errors
    /// When it is no PNG file, or has a side longer than [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn decode(texture: &Texture) -> Result<Self, ImageError> {
        let unreadable = |error| ImageError(format!("it is not a readable PNG file: {error}"));
        let mut decoder = png::Decoder::new(Cursor::new(texture.png()));
        decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let (width, height) = reader.info().size();
        let size =
            reader.output_buffer_size().filter(|_| width.max(height) <= Self::MAX_SIDE).ok_or_else(|| {
                ImageError(format!(
                    "it is {width} × {height} pixels, and a side may be at most {}",
                    Self::MAX_SIDE
                ))
            })?;
        let mut bytes = vec![0; size];
        let frame = reader.next_frame(&mut bytes).map_err(unreadable)?;
        bytes.truncate(frame.buffer_size());
        let pixels = match frame.color_type {
            ColorType::GrayscaleAlpha => {
                bytes.as_chunks().0.iter().map(|&[gray, alpha]| [gray, gray, gray, alpha]).collect()
            }
            _ => bytes.as_chunks().0.to_vec(),
        };
        Ok(Self { width: frame.width, pixels })
    }

    /// An image from a function of each pixel's column and row, from the top left.
    ///
    /// # Errors
    /// When a side is 0, or longer than [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_fn(
        width: u32,
        height: u32,
        mut pixel: impl FnMut(u32, u32) -> [u8; 4],
    ) -> Result<Self, ImageError> {
        if width.min(height) == 0 || width.max(height) > Self::MAX_SIDE {
            let limit = Self::MAX_SIDE;
            return Err(ImageError(format!(
                "an image cannot be {width} × {height} pixels: a side is 1 to {limit}"
            )));
        }
        Ok(Self { width, pixels: (0..width * height).map(|at| pixel(at % width, at / width)).collect() })
    }

    /// The image as a PNG file, for a material that a program paints.
    pub fn to_texture(&self) -> Texture {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height());
        encoder.set_color(ColorType::Rgba);
        let written =
            encoder.write_header().and_then(|mut writer| writer.write_image_data(self.pixels.as_flattened()));
        written.expect("an image has pixels, and memory takes every write");
        Texture::from_png(bytes)
    }

    /// The magenta and black checks that stand in for a texture that is missing or broken.
    pub fn placeholder() -> Self {
        let check = |pixel: u32| {
            if (pixel / 8 + pixel / 32 / 8).is_multiple_of(2) { [255, 0, 255, 255] } else { [0, 0, 0, 255] }
        };
        Self { width: 32, pixels: (0..32 * 32).map(check).collect() }
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.pixels.len() as u32 / self.width
    }

    /// The pixels.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }
}
