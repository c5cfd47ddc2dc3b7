//! Finished 8-bit pictures, and their PNG files.

use std::fs;
use std::path::Path;

use anyhow::Context;

use crate::kit::{Canvas, SIZE};

/// Rows of sRGB pixels with straight alpha, from the top left.
#[derive(PartialEq)]
pub(crate) struct Picture {
    pub(crate) width: usize,
    pub(crate) pixels: Vec<[u8; 4]>,
}

impl From<&Canvas> for Picture {
    fn from(canvas: &Canvas) -> Self {
        Self { width: SIZE as usize, pixels: canvas.pixels().iter().map(|color| color.to_bytes()).collect() }
    }
}

impl Picture {
    pub(crate) fn save(&self, path: &Path) -> anyhow::Result<()> {
        fs::write(path, self.encode()?).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Uses a palette where the colours fit in one, which halves the file.
    fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut palette = self.pixels.clone();
        palette.sort_unstable();
        palette.dedup();

        let mut file = Vec::new();
        let height = self.pixels.len() / self.width;
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, height as u32);
        encoder.set_compression(png::Compression::High);
        // Prediction only hides the runs and repeats that pixel art is made of.
        encoder.set_filter(png::Filter::NoFilter);
        let data = if palette.len() <= 256 {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(palette.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>());
            if palette.iter().any(|color| color[3] < 255) {
                encoder.set_trns(palette.iter().map(|color| color[3]).collect::<Vec<_>>());
            }
            self.pixels.iter().map(|pixel| palette.partition_point(|color| color < pixel) as u8).collect()
        } else {
            encoder.set_color(png::ColorType::Rgba);
            self.pixels.as_flattened().to_vec()
        };
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&data)?;
        writer.finish()?;
        Ok(file)
    }
}
