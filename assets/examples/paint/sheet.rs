//! The contact sheet: every texture above its name.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

use crate::kit::SIZE;
use crate::picture::Picture;

const COLUMNS: usize = 9;
const SWATCH: usize = SIZE as usize;
const GAP: usize = 12;
const LABEL: usize = 18;
const PAPER: [u8; 4] = [38, 35, 38, 255];
const INK: [u8; 3] = [236, 226, 208];
/// Shows through whatever is not opaque.
const BACKDROP: [u8; 4] = [62, 84, 100, 255];

pub(crate) fn compose(textures: &[(&str, Picture)]) -> Picture {
    let (across, down) = (SWATCH + GAP, SWATCH + LABEL + GAP);
    let (width, height) = (GAP + COLUMNS * across, GAP + textures.len().div_ceil(COLUMNS) * down);
    let mut sheet = Picture { width, pixels: vec![PAPER; width * height] };
    for (index, (name, texture)) in textures.iter().enumerate() {
        let (left, top) = (GAP + index % COLUMNS * across, GAP + index / COLUMNS * down);
        draw_swatch(&mut sheet, left, top, texture);
        draw_label(&mut sheet, left, top + SWATCH + 3, name);
    }
    sheet
}

fn draw_swatch(sheet: &mut Picture, left: usize, top: usize, texture: &Picture) {
    for (index, &pixel) in texture.pixels.iter().enumerate() {
        let (x, y) = (index % SWATCH, index / SWATCH);
        sheet.pixels[(top + y) * sheet.width + left + x] = over(pixel, BACKDROP);
    }
}

fn draw_label(sheet: &mut Picture, mut left: usize, top: usize, text: &str) {
    let [r, g, b] = INK;
    for glyph in text.chars().filter_map(|c| get_raster(c, FontWeight::Regular, RasterHeight::Size16)) {
        for (y, row) in glyph.raster().iter().enumerate() {
            for (x, &cover) in row.iter().enumerate() {
                sheet.pixels[(top + y) * sheet.width + left + x] = over([r, g, b, cover], PAPER);
            }
        }
        left += glyph.width();
    }
}

fn over(front: [u8; 4], back: [u8; 4]) -> [u8; 4] {
    let alpha = u32::from(front[3]);
    let mix = |i: usize| ((u32::from(front[i]) * alpha + u32::from(back[i]) * (255 - alpha)) / 255) as u8;
    [mix(0), mix(1), mix(2), 255]
}
