//! The 255 colours of a `.vox` file, with their finishes.

use tetravox_chunk::MaterialDef;

use super::cursor::{Cursor, Dictionary};
use crate::colors;
use crate::error::Result;

#[derive(Clone, Copy, Default)]
enum Finish {
    #[default]
    Plain,
    /// It is shown as plain.
    Metal,
    /// It is shown as glass.
    Cloud,
    Glass {
        transparency: f32,
    },
    Glow {
        strength: f32,
    },
}

/// Indexed as voxels are: entry 0 is empty.
pub(super) struct Palette {
    colors: [[u8; 3]; 256],
    finishes: [Finish; 256],
}

/// The light level of the faintest glow. The strongest is 15.
const FAINT: f32 = 1.0;

impl Palette {
    /// The colours of a file that has no `RGBA` chunk.
    pub(super) fn new() -> Self {
        const CUBE: [u8; 6] = [255, 204, 153, 102, 51, 0];
        const RAMP: [u8; 10] = [238, 221, 187, 170, 136, 119, 85, 68, 34, 17];
        let cube = (0..215).map(|entry| [CUBE[entry / 36], CUBE[entry / 6 % 6], CUBE[entry % 6]]);
        let hues = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]];
        let ramps = hues.into_iter().flat_map(|hue| RAMP.map(|level| hue.map(|on| on * level)));
        let mut colors = [[0; 3]; 256];
        colors[1..].iter_mut().zip(cube.chain(ramps)).for_each(|(slot, color)| *slot = color);
        Self { colors, finishes: [Finish::Plain; 256] }
    }

    /// Reads `RGBA`, whose first colour is that of index 1.
    pub(super) fn read_colors(&mut self, chunk: Cursor) {
        for (slot, &[color @ .., _]) in self.colors[1..].iter_mut().zip(chunk.0.as_chunks::<4>().0) {
            *slot = color;
        }
    }

    /// Reads `MATL`.
    pub(super) fn read_material(&mut self, mut chunk: Cursor) -> Result<()> {
        let index = chunk.integer()?;
        self.set_finish(index, finish(chunk.dictionary()?));
        Ok(())
    }

    /// Reads `MATT`, which came before `MATL`.
    pub(super) fn read_old_material(&mut self, mut chunk: Cursor) -> Result<()> {
        let (index, kind, weight) = (chunk.integer()?, chunk.integer()?, f32::from_le_bytes(chunk.array()?));
        match kind {
            1 if weight > 0.0 => self.set_finish(index, Finish::Metal),
            2 if weight > 0.0 => self.set_finish(index, Finish::Glass { transparency: weight }),
            3 if weight > 0.0 => self.set_finish(index, Finish::Glow { strength: weight }),
            _ => {}
        }
        Ok(())
    }

    fn set_finish(&mut self, index: i32, finish: Finish) {
        if let Ok(index) = u8::try_from(index) {
            self.finishes[usize::from(index)] = finish;
        }
    }

    pub(super) fn is_simplified(&self, index: usize) -> bool {
        matches!(self.finishes[index], Finish::Metal | Finish::Cloud)
    }

    pub(super) fn material(&self, index: usize) -> MaterialDef {
        let color @ [red, green, blue] = self.colors[index];
        match self.finishes[index] {
            Finish::Plain | Finish::Metal => colors::plain(color),
            Finish::Cloud => colors::glass([red, green, blue, 128]),
            // Without refraction, glass that is wholly clear could not be seen.
            Finish::Glass { transparency } => colors::glass([
                red,
                green,
                blue,
                ((1.0 - transparency).clamp(0.2, 1.0) * 255.0).round() as u8,
            ]),
            Finish::Glow { strength } => {
                colors::glow(color, (strength.min(1.0).sqrt() * 15.0).round().max(FAINT) as u8)
            }
        }
    }
}

fn finish(material: Dictionary) -> Finish {
    let first = |keys: &[&str]| keys.iter().find_map(|key| material.number(key));
    let glass = |transparency| Finish::Glass { transparency };
    // Each step of flux is a power of ten in MagicaVoxel, far more than 15 levels can show.
    let glow =
        |emit: f32| Finish::Glow { strength: emit * (1.0 + first(&["_flux"]).unwrap_or(0.0).max(0.0)) };
    let finish = match material.get("_type").as_deref() {
        Some("_glass") => Some(glass(first(&["_trans", "_alpha", "_weight"]).unwrap_or(0.5))),
        Some("_blend") => first(&["_trans", "_alpha"]).filter(|&clear| clear > 0.0).map(glass),
        Some("_media") => Some(Finish::Cloud),
        Some("_metal") => Some(Finish::Metal),
        Some("_emit") => {
            Some(first(&["_emit", "_weight"]).unwrap_or(1.0)).filter(|&emit| emit > 0.0).map(glow)
        }
        _ => None,
    };
    finish.unwrap_or_default()
}

/// The `MATL` entries that read back as this material, as nearly as they can.
pub(super) fn properties(alpha: u8, light: u8) -> Vec<(&'static str, String)> {
    let clear = (1.0 - f32::from(alpha) / 255.0).to_string();
    match (alpha, light) {
        (_, 1..) => vec![("_type", "_emit".into()), ("_emit", (f32::from(light) / 15.0).powi(2).to_string())],
        (u8::MAX, 0) => Vec::new(),
        _ => vec![("_type", "_glass".into()), ("_trans", clear.clone()), ("_alpha", clear)],
    }
}
