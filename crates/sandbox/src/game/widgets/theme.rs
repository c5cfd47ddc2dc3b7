//! The interface's colours and its few common pieces.

use tetravox::egui::{
    self, Align2, Color32, CornerRadius, FontId, Frame, Margin, RichText, Stroke, TextStyle, Ui, Vec2,
};
use tetravox::input::Button;

pub(crate) const ACCENT: Color32 = Color32::from_rgb(255, 196, 92);
pub(crate) const WARNING: Color32 = Color32::from_rgb(255, 140, 120);
pub(crate) const TEXT: Color32 = Color32::from_gray(236);
pub(crate) const FAINT: Color32 = Color32::from_gray(165);
/// The colours of the x, y and z axes.
pub(crate) const AXES: [Color32; 3] =
    [Color32::from_rgb(255, 112, 104), Color32::from_rgb(150, 230, 96), Color32::from_rgb(104, 176, 255)];
/// The translucent background of the overlays that show during play.
const GLASS: Color32 = Color32::from_rgba_premultiplied(12, 15, 22, 205);
const PANEL: Color32 = Color32::from_rgba_premultiplied(21, 25, 33, 246);
pub(crate) const WELL: Color32 = Color32::from_rgba_premultiplied(22, 22, 22, 22);

/// The least room in which no two panels overlap, in points.
const SMALLEST_LAYOUT: Vec2 = Vec2::new(820.0, 510.0);

pub(crate) fn apply(egui: &egui::Context) {
    egui.options_mut(|options| options.zoom_with_keyboard = false);
    egui.all_styles_mut(|style| {
        let sizes = [
            (TextStyle::Small, 11.0),
            (TextStyle::Body, 14.5),
            (TextStyle::Button, 14.5),
            (TextStyle::Heading, 22.0),
        ];
        style.text_styles.extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(13.0));
        style.spacing.item_spacing = Vec2::new(8.0, 7.0);
        style.spacing.button_padding = Vec2::new(12.0, 5.0);
        // As high as a button, so that a label before one is level with it.
        style.spacing.interact_size.y = 27.0;
        style.spacing.slider_width = 200.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.selection.bg_fill = Color32::from_rgb(122, 88, 32);
        visuals.selection.stroke = Stroke::new(1.0, TEXT);
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        for (widget, shade) in [
            (&mut widgets.noninteractive, 30),
            (&mut widgets.inactive, 46),
            (&mut widgets.hovered, 66),
            (&mut widgets.active, 80),
        ] {
            widget.bg_fill = Color32::from_rgb(shade, shade + 6, shade + 18);
            widget.weak_bg_fill = widget.bg_fill;
            widget.fg_stroke.color = TEXT;
            widget.corner_radius = CornerRadius::same(5);
        }
    });
}

/// An area over the world that the mouse passes through.
pub(crate) fn overlay(name: &str, anchor: Align2, offset: impl Into<Vec2>) -> egui::Area {
    egui::Area::new(egui::Id::unique(name)).anchor(anchor, offset).interactable(false).fade_in(false)
}

pub(crate) fn glass() -> Frame {
    Frame::new().fill(GLASS).corner_radius(8).inner_margin(Margin::symmetric(10, 7))
}

pub(crate) fn solid() -> Frame {
    Frame::new().fill(PANEL).corner_radius(10).inner_margin(16).stroke(Stroke::new(1.0, WELL))
}

/// A panel that takes the mouse. It scrolls if the window is too small for it.
pub(crate) fn panel<R>(
    egui: &egui::Context,
    name: &str,
    anchor: Align2,
    offset: impl Into<Vec2>,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let room = (egui.content_rect().size() - Vec2::splat(54.0)).max(Vec2::ZERO);
    let scrolling = egui::ScrollArea::both().min_scrolled_width(room.x).min_scrolled_height(room.y);
    let scrolling = scrolling.max_width(room.x).max_height(room.y);
    let framed = |ui: &mut Ui| solid().show(ui, |ui| scrolling.show(ui, contents).inner).inner;
    overlay(name, anchor, offset).interactable(true).show(egui, framed).inner
}

/// A short text on a dark ground, centred on a point.
pub(crate) fn tag(painter: &egui::Painter, at: egui::Pos2, text: String, color: Color32) {
    let text = painter.layout_no_wrap(text, FontId::proportional(15.0), color);
    let place = egui::Rect::from_center_size(at, text.size());
    painter.rect_filled(place.expand2(Vec2::new(6.0, 2.0)), 5, Color32::from_black_alpha(205));
    painter.galley(place.min, text, color);
}

/// The zoom at which the interface fits a window of so many points, if that is less than the one wanted.
pub(crate) fn fitted_zoom(wanted: f32, window: Vec2) -> f32 {
    wanted.min((window / SMALLEST_LAYOUT).min_elem().max(0.5))
}

/// Whether the window is too small for the hotbar to have the middle, and the help to be open at first.
pub(crate) fn is_cramped(egui: &egui::Context) -> bool {
    egui.content_rect().width() < 1170.0 || egui.content_rect().height() < 560.0
}

/// Where an [`overlay`] was in the last frame.
pub(crate) fn place_of(egui: &egui::Context, name: &str) -> Option<egui::Rect> {
    egui.memory(|memory| memory.area_rect(egui::Id::unique(name)))
}

/// A word drawn as the top of a key.
pub(crate) fn key_cap(ui: &mut Ui, label: &str) {
    let text = ui.painter().layout_no_wrap(label.into(), FontId::proportional(12.0), ACCENT);
    let (place, _) =
        ui.allocate_exact_size(Vec2::new((text.size().x + 9.0).max(18.0), 17.0), egui::Sense::hover());
    ui.painter().rect_filled(place, 4, Color32::from_white_alpha(26));
    ui.painter().galley(place.center() - text.size() / 2.0, text, ACCENT);
}

pub(crate) fn key_caps(ui: &mut Ui, buttons: &[Button]) {
    // A pad's buttons have long names, and most players have no pad.
    let has_key = buttons.iter().any(|button| !button.is_gamepad());
    buttons
        .iter()
        .filter(|button| !(has_key && button.is_gamepad()))
        .for_each(|button| key_cap(ui, button.label()));
}

/// Gives a text field the keyboard whenever nothing else has it.
pub(crate) fn keep_focus(field: &egui::Response) {
    if field.ctx.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

pub(crate) fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).color(FAINT)
}

/// A name such as `stone_brick` as words.
pub(crate) fn words(name: &str) -> String {
    name.replace('_', " ")
}
