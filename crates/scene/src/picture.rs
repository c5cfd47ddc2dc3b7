use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// Why a picture could not be made or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// A size is unreadable, zero or past the limit.
    #[error("{0:?} is not a picture size: write it as 1280x720, with sides from 1 to {max}", max = Size::MAX_SIDE)]
    Size(String),
    /// The file could not be written.
    #[error("could not write {}: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
}

/// The width and height of a picture, in pixels. As text it is `1280x720`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// The longest side that a picture may have.
    pub const MAX_SIDE: u32 = 16_384;

    /// A size from its sides.
    ///
    /// # Errors
    /// When a side is 0 or longer than [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(width: u32, height: u32) -> Result<Self, PictureError> {
        if [width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            Ok(Self { width, height })
        } else {
            Err(PictureError::Size(format!("{width}x{height}")))
        }
    }

    /// The width.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The height.
    pub fn height(self) -> u32 {
        self.height
    }

    /// The width over the height.
    pub fn aspect(self) -> f64 {
        f64::from(self.width) / f64::from(self.height)
    }
}

impl FromStr for Size {
    type Err = PictureError;

    fn from_str(text: &str) -> Result<Self, PictureError> {
        let sides = text
            .split_once(['x', 'X', '×'])
            .map(|(width, height)| [width, height].map(|side| side.trim().parse()));
        match sides {
            Some([Ok(width), Ok(height)]) => Self::new(width, height),
            _ => Err(PictureError::Size(text.to_owned())),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Rows of sRGB pixels with alpha, top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: Size,
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// A picture that is wholly transparent.
    pub fn new(size: Size) -> Self {
        Self { size, pixels: vec![[0; 4]; size.width as usize * size.height as usize] }
    }

    /// The size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The pixels.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// The rows, for drawing on.
    pub fn rows_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [[u8; 4]]> {
        self.pixels.chunks_exact_mut(self.size.width as usize)
    }

    /// Writes a PNG file, with alpha only if some pixel has any transparency.
    ///
    /// # Errors
    /// When the file cannot be written.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), PictureError> {
        let path = path.as_ref();
        let written = self
            .encode()
            .map_err(std::io::Error::other)
            .and_then(|bytes| tetravox_files::fs::write(path, bytes));
        written.map_err(|cause| PictureError::Write { path: path.to_owned(), cause })
    }

    fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let is_opaque = self.pixels.iter().all(|pixel| pixel[3] == u8::MAX);
        let color = if is_opaque { png::ColorType::Rgb } else { png::ColorType::Rgba };
        let samples: Vec<u8> =
            self.pixels.iter().flat_map(|pixel| &pixel[..color.samples()]).copied().collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.width, self.size.height);
        encoder.set_color(color);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&samples)?;
        writer.finish()?;
        Ok(bytes)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({})", self.size)
    }
}
