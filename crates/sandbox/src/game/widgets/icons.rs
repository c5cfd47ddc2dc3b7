//! Pictures of real blocks, and of what each tool builds.

use std::collections::HashMap;
use std::sync::Arc;

use tetravox::chunk::Prop;
use tetravox::console::Starter;
use tetravox::egui::{
    self, Align2, Color32, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, TextureHandle, TextureId, Ui, Vec2,
};
use tetravox::materials::builtin_props;
use tetravox::prelude::*;
use tetravox::scene::{Looks, Size, Tracer};

use crate::game::hands::whole_prop;
use crate::game::widgets::{samples, theme};
use crate::game::workshop::Tool;

pub(crate) const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
const PIXELS: u32 = 64;
/// A panel full of new icons fills in over a few frames instead of holding one up.
const DRAWN_A_FRAME: usize = 16;
const KEPT: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Block(Block),
    /// A prop of the built-in list, which the world need not have yet.
    BuiltinProp(Prop),
    Tool(Tool),
    Starter(Starter),
}

#[derive(Default)]
pub(crate) struct Icons {
    pictures: HashMap<Subject, TextureHandle>,
    drawn_this_frame: usize,
    /// The list that the pictures of props were drawn from.
    materials: Arc<Materials>,
    builtin_looks: Option<Looks>,
}

impl Icons {
    pub(crate) fn begin_frame(&mut self, materials: &Arc<Materials>) {
        let old = std::mem::replace(&mut self.materials, materials.clone());
        if !Arc::ptr_eq(&old, materials) {
            let is_current = |prop| old.prop_definition(prop) == materials.prop_definition(prop);
            self.pictures.retain(|subject, _| match subject {
                Subject::Block(block) => block.prop().is_none_or(|placed| is_current(placed.prop())),
                _ => true,
            });
        }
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

    pub(crate) fn picture(
        &mut self,
        egui: &egui::Context,
        context: &Context,
        subject: Subject,
    ) -> Option<TextureId> {
        if !self.pictures.contains_key(&subject) && self.drawn_this_frame < DRAWN_A_FRAME {
            self.drawn_this_frame += 1;
            let (grid, looks) = match subject {
                Subject::Starter(starter) => {
                    // It takes as long as many blocks do.
                    self.drawn_this_frame += DRAWN_A_FRAME / 4;
                    let build = starter.build().ok()?;
                    let picture =
                        trace(egui, &Looks::new(build.materials()), build.grid(), camera(), 2 * PIXELS)?;
                    return Some(self.pictures.entry(subject).or_insert(picture).id());
                }
                Subject::Block(block) => (whole(block, context.world.materials()), looks(context)?),
                Subject::Tool(tool) => {
                    (samples::of(tool, &context.world).unwrap_or_else(|_| Grid::new([1; 3])), looks(context)?)
                }
                Subject::BuiltinProp(prop) => {
                    let builtin = builtin_props();
                    (
                        whole(builtin.prop_block(prop), &builtin),
                        &*self.builtin_looks.get_or_insert_with(|| Looks::new(&builtin)),
                    )
                }
            };
            self.pictures.insert(subject, trace(egui, looks, &grid, camera(), PIXELS)?);
        }
        self.pictures.get(&subject).map(TextureHandle::id)
    }
}

/// A block, with the other cells of its prop. A fence gets a neighbour, or it would be only a post.
fn whole(block: Block, materials: &Materials) -> Grid {
    let joins = block.prop().and_then(|placed| materials.prop_definition(placed.prop()).joins.as_ref());
    if joins.is_some_and(|joins| joins.arm.is_some() && !joins.spans) {
        return Grid::from_fn([2, 1, 1], |_| block);
    }
    whole_prop(block, materials)
}

pub(crate) fn camera() -> Camera {
    Camera::new([0.62, 0.55, 0.9]).looking_at(DVec3::ZERO)
}

/// `None` in the frame in which the world has got a new colour: the renderer learns of it at the end.
pub(crate) fn looks(context: &Context) -> Option<&Looks> {
    Some(context.renderer()?.looks()).filter(|looks| looks.is_current(context.world.materials()))
}

pub(crate) fn trace(
    egui: &egui::Context,
    looks: &Looks,
    grid: &Grid,
    camera: Camera,
    pixels: u32,
) -> Option<TextureHandle> {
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
    // Light enough for black iron to show.
    painter.rect_filled(place, 6, Color32::from_white_alpha(if is_lit { 72 } else { 44 }));
    if let Some(picture) = picture(ui.ctx()) {
        let side = size[0].min(size[1] - if caption.is_empty() { 0.0 } else { 9.0 });
        let square =
            Rect::from_center_size(place.center_top() + Vec2::Y * side / 2.0, Vec2::splat(side - 5.0));
        painter.image(picture, square, WHOLE, Color32::WHITE);
    }
    let width = painter.layout_no_wrap(caption.into(), FontId::proportional(11.0), theme::TEXT).size().x;
    let font = FontId::proportional((11.0 * (size[0] - 2.0) / width.max(1.0)).floor().clamp(8.0, 11.0));
    painter.text(place.center_bottom() - Vec2::Y * 2.0, Align2::CENTER_BOTTOM, caption, font, theme::TEXT);
    if is_chosen {
        painter.rect_stroke(place, 6, Stroke::new(2.0, theme::ACCENT), StrokeKind::Inside);
    }
    response
}
