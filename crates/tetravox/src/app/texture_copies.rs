//! Copies of the interface's textures. egui hands each over only once, and a new device needs them all again.

use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::{ImageData, ImageDelta};
use egui::{TextureId, TexturesDelta};

#[derive(Default)]
pub(crate) struct TextureCopies(HashMap<TextureId, ImageDelta>);

impl TextureCopies {
    pub(crate) fn follow(&mut self, delta: &TexturesDelta) {
        for (&id, changes) in &delta.set {
            for change in changes {
                match (change.pos, self.0.get_mut(&id)) {
                    (None, _) => _ = self.0.insert(id, change.clone()),
                    (Some(corner), Some(whole)) => patch(whole, corner, change),
                    (Some(_), None) => {}
                }
            }
        }
        delta.free.iter().for_each(|id| _ = self.0.remove(id));
    }

    /// Each texture as one whole image.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&TextureId, &ImageDelta)> {
        self.0.iter()
    }
}

fn patch(whole: &mut ImageDelta, [left, top]: [usize; 2], change: &ImageDelta) {
    whole.options = change.options;
    let (width, patch_width) = (whole.image.width().max(1), change.image.width().max(1));
    let (ImageData::Color(image), ImageData::Color(patch)) = (&mut whole.image, &change.image);
    let rows = Arc::make_mut(image).pixels_mut().chunks_mut(width).skip(top);
    for (row, patch_row) in rows.zip(patch.pixels().chunks(patch_width)) {
        row.iter_mut().skip(left).zip(patch_row).for_each(|(to, from)| *to = *from);
    }
}
