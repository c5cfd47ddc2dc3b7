//! Asking for the name and the scale of a prop that is made of the selection.

use tetravox::chunk::PropDef;
use tetravox::egui::{self, Align2, Key, RichText, TextEdit};
use tetravox::prelude::*;

use crate::game::Session;
use crate::game::ui::Screen;
use crate::game::widgets::theme;
use crate::game::workshop::FullSize;

#[derive(Default)]
pub(crate) struct ShrinkPanel {
    name: String,
    state: String,
    /// `None` is the fewest cells.
    resolution: Option<u32>,
    refusal: Option<String>,
}

impl ShrinkPanel {
    pub(crate) fn show(
        &mut self,
        egui: &egui::Context,
        context: &mut Context,
        session: &mut Session,
    ) -> Option<Screen> {
        let Some(region) = session.workshop.selection() else { return Some(Screen::Playing) };
        let (size, finest) = (region.size().as_uvec3(), u32::from(PropDef::MAX_RESOLUTION));
        let coarsest = size.max_element().div_ceil(PropDef::MAX_SIZE).min(finest);
        let resolution = self.resolution.get_or_insert(size.max_element().min(finest));

        let [shrinks, cancels] = theme::panel(egui, "shrink", Align2::CENTER_CENTER, [0.0, 0.0], |ui| {
            ui.set_width(380.0);
            ui.heading("Shrink into a prop");
            theme::keep_focus(&ui.add(TextEdit::singleline(&mut self.name).hint_text("Its name")));
            ui.add(TextEdit::singleline(&mut self.state).hint_text("A further state, such as open"));
            ui.add(egui::Slider::new(resolution, coarsest..=finest).text("blocks to a cell"));
            let cells = size.map(|blocks| blocks.div_ceil(*resolution));
            ui.label(theme::faint(format!(
                "It takes {} × {} × {} cells, and its front is to the south.",
                cells.x, cells.y, cells.z
            )));
            let name = one_word(&self.name);
            if context.world.materials().find_prop(&name).is_some() {
                ui.label(theme::faint("There is a prop of that name. Every copy of it will follow."));
            }
            if let Some(refusal) = &self.refusal {
                ui.label(RichText::new(refusal).color(theme::WARNING));
            }
            let shrink = egui::Button::new("Shrink").selected(true);
            ui.horizontal(|ui| {
                [ui.add_enabled(!name.is_empty(), shrink).clicked(), ui.button("Cancel").clicked()]
            })
            .inner
        });
        let (name, state) = (one_word(&self.name), one_word(&self.state));
        if !name.is_empty() && (shrinks || egui.input(|input| input.key_pressed(Key::Enter))) {
            let build = FullSize::new(
                name,
                Some(*resolution as u8),
                Some(state).filter(|state| !state.is_empty()),
                region,
            );
            match session.workshop.shrink(build, &mut context.world, session.console.editor_mut()) {
                Ok(slot) => *session.hotbar.slot_mut() = slot,
                Err(error) => self.refusal = Some(format!("{error:#}")),
            }
        }
        cancels.then_some(Screen::Playing)
    }
}

fn one_word(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join("_")
}
