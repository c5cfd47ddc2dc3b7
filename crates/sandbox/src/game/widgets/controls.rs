//! Controls that several panels use.

use tetravox::egui::{Key, Response, ScrollArea, Slider, Ui};

/// A list that scrolls, and keeps its size whatever it holds.
pub(crate) fn scrolling_list(height: f32) -> ScrollArea {
    ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false)
}

/// Whether Enter has just been pressed in a text field of one line.
pub(crate) fn is_submitted(field: &Response, ui: &Ui) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

pub(crate) fn hour_slider(ui: &mut Ui, hour: &mut f64) {
    let as_time = |hour: f64, _| format!("{:02}:{:02}", hour as u32, (hour.fract() * 60.0) as u32);
    let from_time = |text: &str| {
        let (hours, minutes) = text.split_once(':').unwrap_or((text, "0"));
        Some(hours.trim().parse::<f64>().ok()? + minutes.trim().parse::<f64>().ok()? / 60.0)
            .filter(|hour| hour.is_finite())
    };
    ui.add(
        Slider::new(hour, 0.0..=23.99)
            .smart_aim(false)
            .custom_formatter(as_time)
            .custom_parser(from_time)
            .text("Hour"),
    );
}
