//! The font of labels, as a texture atlas: Noto Sans Mono for Latin letters, and an 8 × 8 pixel font for others.

use std::sync::LazyLock;

use font8x8::{GREEK_FONTS, HIRAGANA_FONTS, UnicodeFonts};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};
use rustc_hash::FxHashMap;

use crate::device::{bind, texture_holding};

/// The height of a line, in the atlas's pixels.
pub(crate) const LINE_HEIGHT: usize = 32;
/// A letter lies in the middle of a cell of this size. The margin keeps it from its neighbours' mipmaps.
pub(crate) const CELL: [usize; 2] = [32, 48];
/// The cells across and down. It is `FONT_CELLS` in the shaders.
const CELLS: [usize; 2] = [32, 16];
const LEVELS: u32 = 4;

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub cell: usize,
    /// In the atlas's pixels.
    pub width: usize,
}

struct Atlas {
    glyphs: FxHashMap<char, Glyph>,
    pixels: Vec<u8>,
}

static ATLAS: LazyLock<Atlas> = LazyLock::new(|| {
    let stride = CELL[0] * CELLS[0];
    let mut atlas = Atlas { glyphs: FxHashMap::default(), pixels: vec![0; stride * CELL[1] * CELLS[1]] };
    let ranges = [' '..='\u{17f}', '\u{390}'..='\u{3c9}', '\u{3041}'..='\u{309f}', '\u{fffd}'..='\u{fffd}'];
    let letters = ranges.into_iter().flatten().filter(|letter| !letter.is_control());
    for (cell, (letter, rows)) in letters.filter_map(|letter| Some((letter, raster(letter)?))).enumerate() {
        let width = rows[0].len();
        let left = cell % CELLS[0] * CELL[0] + (CELL[0] - width) / 2;
        let top = cell / CELLS[0] * CELL[1] + (CELL[1] - rows.len()) / 2;
        for (y, row) in rows.iter().enumerate() {
            atlas.pixels[(top + y) * stride + left..][..width].copy_from_slice(row);
        }
        atlas.glyphs.insert(letter, Glyph { cell, width });
    }
    atlas
});

/// A letter's rows of pixels.
fn raster(letter: char) -> Option<Vec<Vec<u8>>> {
    if let Some(smooth) = get_raster(letter, FontWeight::Bold, RasterHeight::Size32) {
        return Some(smooth.raster().iter().map(|row| row.to_vec()).collect());
    }
    let narrow = GREEK_FONTS.get(letter).map(|rows| (rows, 2));
    let (rows, scale) = narrow.or_else(|| Some((HIRAGANA_FONTS.get(letter)?, 3)))?;
    let row = |y: usize| (0..8 * scale).map(|x| (rows[y / 3] >> (x / scale) & 1) * u8::MAX).collect();
    Some((0..8 * 3).map(row).collect())
}

/// One that the font lacks is the replacement character.
pub(crate) fn glyph(letter: char) -> Glyph {
    let plain = match letter {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '–' | '—' | '−' => '-',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    };
    *ATLAS.glyphs.get(&plain).unwrap_or_else(|| &ATLAS.glyphs[&char::REPLACEMENT_CHARACTER])
}

pub(crate) fn upload(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    layout: &wgpu::BindGroupLayout,
) -> wgpu::BindGroup {
    let [width, height] = [0, 1].map(|axis| CELL[axis] * CELLS[axis]);
    let mut levels = vec![ATLAS.pixels.clone()];
    for level in 0..LEVELS as usize - 1 {
        levels.push(halved(&levels[level], width >> level));
    }
    let size = [width as u32, height as u32];
    let view = texture_holding(device, queue, size, wgpu::TextureFormat::R8Unorm, LEVELS, &levels.concat());
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    });
    bind(
        device,
        layout,
        [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)],
    )
}

fn halved(pixels: &[u8], width: usize) -> Vec<u8> {
    let mean = |at: usize| {
        let corner = 2 * (at % (width / 2) + at / (width / 2) * width);
        ([0, 1, width, width + 1].map(|offset| u16::from(pixels[corner + offset])).iter().sum::<u16>() / 4)
            as u8
    };
    (0..pixels.len() / 4).map(mean).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_script_has_its_own_letters_and_others_are_replaced() {
        let missing = glyph(char::REPLACEMENT_CHARACTER).cell;
        assert!("Az~éßŁžΩλあん’\t".chars().all(|letter| glyph(letter).cell != missing));
        assert!("漢\0🙂".chars().all(|letter| glyph(letter).cell == missing));
    }
}
