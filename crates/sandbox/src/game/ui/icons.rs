//! Pictures of real blocks.

use std::collections::HashMap;

use tetravox::egui::{self, Color32, Rect, Sense, Stroke, StrokeKind, Ui, Vec2};
use tetravox::prelude::*;
use tetravox::scene::{Size, Tracer};

use crate::game::ui::theme;

const PIXELS: u32 = 64;
/// A panel full of new icons fills in over a few frames instead of holding one up.
const DRAWN_A_FRAME: usize = 16;
const KEPT: usize = 1024;

#[derive(Default)]
pub(crate) struct Icons {
    pictures: HashMap<Block, egui::TextureHandle>,
    drawn_this_frame: usize,
}

impl Icons {
    pub(crate) fn begin_frame(&mut self) {
        self.drawn_this_frame = 0;
        if self.pictures.len() > KEPT {
            self.pictures.clear();
        }
    }

    /// A square with a block in it, which can be clicked.
    pub(crate) fn button(
        &mut self,
        ui: &mut Ui,
        context: &Context,
        block: Block,
        side: f32,
        is_chosen: bool,
    ) -> egui::Response {
        let (place, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
        if !ui.is_rect_visible(place) {
            return response;
        }
        ui.painter().rect_filled(
            place,
            6,
            if is_chosen || response.hovered() { Color32::from_white_alpha(48) } else { theme::WELL },
        );
        if let Some(picture) = self.picture(ui.ctx(), context, block) {
            let whole = Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
            ui.painter().image(picture, place.shrink(3.0), whole, Color32::WHITE);
        }
        if is_chosen {
            ui.painter().rect_stroke(place, 6, Stroke::new(2.0, theme::ACCENT), StrokeKind::Inside);
        }
        response
    }

    fn picture(&mut self, egui: &egui::Context, context: &Context, block: Block) -> Option<egui::TextureId> {
        if !self.pictures.contains_key(&block) && self.drawn_this_frame < DRAWN_A_FRAME {
            // The renderer learns of a new colour at the end of the frame.
            let looks = context.renderer()?.looks();
            looks.all().get(block.material().index().max(block.fill().index()))?;
            let mut grid = Grid::new([1, 1, 1]);
            grid.set([0, 0, 0], block);
            let camera = Camera::new([0.62, 0.55, 0.9]).looking_at(DVec3::ZERO);
            let picture = Tracer::new(looks).grid(&grid, camera, Size::new(PIXELS, PIXELS).ok()?);
            let image = egui::ColorImage::from_rgba_unmultiplied(
                [PIXELS as usize; 2],
                picture.pixels().as_flattened(),
            );
            self.pictures.insert(block, egui.load_texture("icon", image, egui::TextureOptions::LINEAR));
            self.drawn_this_frame += 1;
        }
        self.pictures.get(&block).map(egui::TextureHandle::id)
    }
}
