//! Setting a text in an 8 × 8 pixel font, as sheets.

use font8x8::{BASIC_FONTS, GREEK_FONTS, HIRAGANA_FONTS, LATIN_FONTS, UnicodeFonts};
use glam::{Vec2, Vec3};

use crate::{Lettering, Region, Sheet};

/// A line of text: a byte for each column of pixels, with the top pixel in its lowest bit.
type Columns = Vec<u8>;

const LINE_HEIGHT: usize = 9;
const SPACE_WIDTH: usize = 3;
/// How far the letters float in front of their surface, in cells of the grid, so that the two do not z-fight.
const LIFT: f32 = 0.08;

/// A letter without its blank sides, and the gap after it. One that the font lacks is a question mark.
fn glyph(letter: char) -> Columns {
    let known = |letter| {
        let latin = BASIC_FONTS.get(letter).or_else(|| LATIN_FONTS.get(letter));
        latin.or_else(|| GREEK_FONTS.get(letter)).or_else(|| HIRAGANA_FONTS.get(letter))
    };
    let plain = match letter {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '–' | '—' | '−' => '-',
        other => other,
    };
    let rows = known(plain).or_else(|| known('?')).unwrap_or_default();
    let used = rows.iter().fold(0, |columns, row| columns | row);
    let column = |x: u32| (0..8).fold(0, |pixels, y| pixels | (rows[y] >> x & 1) << y);
    (used.trailing_zeros()..8 - used.leading_zeros()).map(column).chain([0]).collect()
}

/// Breaks a text into lines, at its own line breaks and before each word that would pass a width.
fn wrapped(paragraphs: &[Vec<Columns>], width: usize) -> Vec<Columns> {
    let mut lines = Vec::new();
    for words in paragraphs {
        let mut line = Columns::new();
        for word in words {
            if !line.is_empty() && line.len() + SPACE_WIDTH + word.len() > width {
                lines.push(std::mem::take(&mut line));
            }
            line.resize(if line.is_empty() { 0 } else { line.len() + SPACE_WIDTH }, 0);
            line.extend(word);
        }
        lines.push(line);
    }
    lines
}

/// The text as large as it fits, in centred lines.
pub(super) fn sheets(room: &Lettering, text: &str, is_mirrored: bool) -> Vec<Sheet> {
    let words =
        |line: &str| line.split_whitespace().map(|word| word.chars().flat_map(glyph).collect()).collect();
    let paragraphs = Vec::from_iter(text.lines().map(words));
    let pixel_size = |lines: &[Columns]| {
        let width = lines.iter().map(Vec::len).max().unwrap_or(0);
        (room.size / Vec2::new(width as f32, (LINE_HEIGHT * lines.len()) as f32).max(Vec2::ONE)).min_element()
    };
    let layouts = (1..=32).map(|letters| wrapped(&paragraphs, 8 * letters));
    let lines = layouts.max_by(|a, b| pixel_size(a).total_cmp(&pixel_size(b))).unwrap_or_default();
    let (pixel, middle) = (pixel_size(&lines), room.corner + (room.size / 2.0).extend(LIFT));

    let mut sheets = Vec::new();
    for (number, line) in lines.iter().enumerate() {
        let top = (lines.len() as f32 / 2.0 - number as f32) * LINE_HEIGHT as f32 - 1.0;
        let left = -(line.len() as f32 - 1.0) / 2.0;
        let inked = (0..).zip(line).flat_map(|(x, &column)| {
            (0..8).filter(move |y| column >> y & 1 == 1).map(move |y| [x, y, 0].into())
        });
        for stroke in Region::merged(inked) {
            let (low, high) = (stroke.min().corner().as_vec3(), stroke.max().corner().as_vec3() + 1.0);
            let [from, to] =
                if is_mirrored { [-left - high.x, -left - low.x] } else { [left + low.x, left + high.x] };
            let corners = [[from, high.y], [to, high.y], [to, low.y], [from, low.y]];
            sheets.push(Sheet::new(
                corners.map(|[x, y]| middle + Vec3::new(x, top - y, 0.0) * pixel),
                room.ink,
            ));
        }
    }
    sheets
}
