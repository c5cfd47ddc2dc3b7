//! The table that tells the GPU which of a game's shaders to run, and with what values.

use std::sync::{Arc, Weak};

use glam::Vec4;

use crate::extras::{Extras, Hook, Program, linking};

/// As many vectors as the 16 bits of a style can reach.
const VECTORS: usize = 1 << 16;
pub(crate) const STYLE_BYTES: u64 = (VECTORS * size_of::<Vec4>()) as u64;
/// The time that shaders see starts again after this many seconds, before an `f32` grows too coarse.
const TIME_PERIOD: f64 = 3600.0;

#[derive(Default)]
pub(crate) struct Styles {
    /// The programs in the pipelines' module. They stay while the game keeps them, used or not.
    linked: Vec<Weak<Program>>,
    /// The style of each of the picture's shaders.
    styles: Vec<u16>,
}

impl Styles {
    /// The style of one of the picture's shaders. It is 0 for none, and for one that did not fit.
    #[inline]
    pub(crate) fn of(&self, shader: Option<u32>) -> u16 {
        shader.map_or(0, |shader| self.styles[shader as usize])
    }

    /// Whether the pipelines' module has any.
    pub(crate) fn has_programs(&self) -> bool {
        !self.linked.is_empty()
    }

    /// The source of a new shader module, if the picture needs one.
    pub(crate) fn link(&mut self, extras: &Extras) -> Option<String> {
        let mut programs = Vec::from_iter(self.linked.iter().filter_map(Weak::upgrade));
        let mut has_changed = programs.len() < self.linked.len();
        for program in extras.shaders.iter().map(|shader| &shader.0.program) {
            if program.hooks != [Hook::Pixel] && !programs.iter().any(|known| Arc::ptr_eq(known, program)) {
                programs.push(program.clone());
                has_changed = true;
            }
        }
        has_changed.then(|| {
            self.linked = programs.iter().map(Arc::downgrade).collect();
            linking::surfaces(&Vec::from_iter(programs.iter().map(Arc::as_ref)))
        })
    }

    /// The table, as `styles` in the shaders describes it.
    pub(crate) fn table(&mut self, extras: &Extras, seconds: f64, tile: Vec4) -> Vec<[f32; 4]> {
        let materials = extras.shaded.iter().map(|(material, _)| material.index() + 1).max().unwrap_or(0);
        let mut table =
            vec![[seconds.rem_euclid(TIME_PERIOD) as f32, materials as f32, 0.0, 0.0], tile.into()];
        table.resize(2 + materials, [0.0; 4]);
        self.styles.clear();
        for settings in extras.shaders.iter().map(|shader| &shader.0) {
            let fits = table.len() + 1 + settings.values.len() <= VECTORS;
            self.styles.push(if fits { table.len() as u16 } else { 0 });
            if fits {
                let number =
                    self.linked.iter().position(|known| known.as_ptr() == Arc::as_ptr(&settings.program));
                table.push([number.map_or(-1.0, |number| number as f32); 4]);
                table.extend(&settings.values);
            }
        }
        for &(material, shader) in &extras.shaded {
            table[2 + material.index()][0] = self.of(Some(shader)).into();
        }
        table
    }
}
