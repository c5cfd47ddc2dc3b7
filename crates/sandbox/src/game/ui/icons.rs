//! Pictures of real blocks, and of what each tool builds.

use std::collections::HashMap;

use tetravox::egui::{
    self, Align2, Color32, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, TextureHandle, TextureId, Ui, Vec2,
};
use tetravox::prelude::*;
use tetravox::scene::{Size, Tracer};

use crate::game::hands::grid_of;
use crate::game::ui::{samples, theme};
use crate::game::workshop::Tool;

pub(crate) const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
const PIXELS: u32 = 64;
/// A panel full of new icons fills in over a few frames instead of holding one up.
const DRAWN_A_FRAME: usize = 16;
const KEPT: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Block(Block),
    Tool(Tool),
}

#[derive(Default)]
pub(crate) struct Icons {
    pictures: HashMap<Subject, TextureHandle>,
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
        tile(ui, [side; 2], "", is_chosen, |egui| self.picture(egui, context, Subject::Block(block)))
    }

    pub(crate) fn tool(&mut self, egui: &egui::Context, context: &Context, tool: Tool) -> Option<TextureId> {
        self.picture(egui, context, Subject::Tool(tool))
    }

    fn picture(&mut self, egui: &egui::Context, context: &Context, subject: Subject) -> Option<TextureId> {
        if !self.pictures.contains_key(&subject) && self.drawn_this_frame < DRAWN_A_FRAME {
            self.drawn_this_frame += 1;
            let grid = match subject {
                Subject::Block(block) => grid_of(block),
                Subject::Tool(tool) => {
                    samples::of(tool, &context.world).unwrap_or_else(|_| grid_of(Block::AIR))
                }
            };
            self.pictures.insert(subject, trace(egui, context, &grid, camera(), PIXELS)?);
        }
        self.pictures.get(&subject).map(TextureHandle::id)
    }
}

pub(crate) fn camera() -> Camera {
    Camera::new([0.62, 0.55, 0.9]).looking_at(DVec3::ZERO)
}

pub(crate) fn trace(
    egui: &egui::Context,
    context: &Context,
    grid: &Grid,
    camera: Camera,
    pixels: u32,
) -> Option<TextureHandle> {
    // The renderer learns of a new colour at the end of the frame.
    let looks = context.renderer()?.looks();
    looks.is_current(context.world.materials()).then_some(())?;
    let picture = Tracer::new(looks).grid(grid, camera, Size::new(pixels, pixels).ok()?);
    Some(texture(egui, [pixels; 2], picture.pixels()))
}

pub(crate) fn texture(egui: &egui::Context, size: [u32; 2], pixels: &[[u8; 4]]) -> TextureHandle {
    let image =
        egui::ColorImage::from_rgba_unmultiplied(size.map(|side| side as usize), pixels.as_flattened());
    egui.load_texture("icon", image, egui::TextureOptions::LINEAR)
}

/// A picture above a caption, which can be clicked. The picture is asked for only when it is in view.
pub(crate) fn tile(
    ui: &mut Ui,
    size: [f32; 2],
    caption: &str,
    is_chosen: bool,
    picture: impl FnOnce(&egui::Context) -> Option<TextureId>,
) -> egui::Response {
    let (place, response) = ui.allocate_exact_size(size.into(), Sense::click());
    if !ui.is_rect_visible(place) {
        return response;
    }
    let painter = ui.painter_at(place);
    let is_lit = is_chosen || response.hovered();
    painter.rect_filled(place, 6, if is_lit { Color32::from_white_alpha(48) } else { theme::WELL });
    if let Some(picture) = picture(ui.ctx()) {
        let side = size[0].min(size[1] - if caption.is_empty() { 0.0 } else { 9.0 });
        let square =
            Rect::from_center_size(place.center_top() + Vec2::Y * side / 2.0, Vec2::splat(side - 5.0));
        painter.image(picture, square, WHOLE, Color32::WHITE);
    }
    painter.text(
        place.center_bottom() - Vec2::Y * 2.0,
        Align2::CENTER_BOTTOM,
        caption,
        FontId::proportional(11.0),
        theme::TEXT,
    );
    if is_chosen {
        painter.rect_stroke(place, 6, Stroke::new(2.0, theme::ACCENT), StrokeKind::Inside);
    }
    response
}
