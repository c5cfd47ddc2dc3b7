//! Decoding the images that are heightmaps or textures.

use std::io::{Cursor, ErrorKind};

use glam::{UVec2, Vec4};
use image::{ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::error::{Result, damaged};
use crate::{FormatError, limits};

/// An image with its samples as the file has them: 8 or 16 bits, or floats.
pub(crate) struct Raster {
    pub size: UVec2,
    channels: usize,
    sample_bytes: usize,
    bytes: Vec<u8>,
}

impl Raster {
    pub(crate) fn decode(file: &[u8], format: ImageFormat) -> Result<Self> {
        // The JPEG decoder would make up the part that is missing.
        let last = |marker: u8| file.array_windows().rposition(|&pair| pair == [0xff, marker]);
        if format == ImageFormat::Jpeg && last(0xd9).is_none() {
            return Err(FormatError::truncated());
        }
        let mut reader = ImageReader::with_format(Cursor::new(file), format);
        let mut allowed = image::Limits::default();
        allowed.max_alloc = Some(limits::IMAGE_BYTES.get());
        reader.limits(allowed);
        let decoder = reader.into_decoder().map_err(unreadable)?;
        let (size, color) = (UVec2::from(decoder.dimensions()), decoder.color_type());
        limits::IMAGE_BYTES.check(decoder.total_bytes())?;
        if size.min_element() == 0 {
            return Err(damaged("the image has no pixels"));
        }
        let mut bytes = vec![0; decoder.total_bytes() as usize];
        decoder.read_image(&mut bytes).map_err(unreadable)?;
        let channels = usize::from(color.channel_count());
        Ok(Self { size, channels, sample_bytes: usize::from(color.bytes_per_pixel()) / channels, bytes })
    }

    pub(crate) fn has_color(&self) -> bool {
        self.channels >= 3
    }

    pub(crate) fn has_alpha(&self) -> bool {
        self.channels.is_multiple_of(2)
    }

    /// Red, green, blue and alpha, from 0 to 1.
    #[inline]
    pub(crate) fn pixel(&self, at: UVec2) -> Vec4 {
        let first = (at.x as usize + at.y as usize * self.size.x as usize) * self.channels;
        let sample = |channel: usize| match self.sample_bytes {
            1 => f32::from(self.bytes[first + channel]) / 255.0,
            2 => f32::from(u16::from_ne_bytes(self.bytes.as_chunks().0[first + channel])) / 65535.0,
            _ => f32::from_ne_bytes(self.bytes.as_chunks().0[first + channel]),
        };
        let alpha = if self.has_alpha() { sample(self.channels - 1) } else { 1.0 };
        match self.has_color() {
            true => Vec4::new(sample(0), sample(1), sample(2), alpha),
            false => Vec4::splat(sample(0)).with_w(alpha),
        }
    }
}

fn unreadable(error: ImageError) -> FormatError {
    match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => FormatError::truncated(),
        ImageError::Limits(_) => limits::IMAGE_BYTES.exceeded(),
        ImageError::Unsupported(cause) => {
            FormatError::unsupported(format!("a kind of image ({cause})"), "save it as PNG")
        }
        error => damaged(format!("it is not a readable image ({error})")),
    }
}
