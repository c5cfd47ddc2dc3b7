//! Asking for the text of a sign.

use anyhow::Result;
use tetravox::chunk::PropDef;
use tetravox::edit::Action;
use tetravox::egui::{self, Align2, Key, KeyboardShortcut, Modifiers, TextEdit};
use tetravox::prelude::*;

use crate::game::Session;
use crate::game::ui::Screen;
use crate::game::widgets::theme;

#[derive(Default)]
pub(crate) struct SignPanel {
    cell: CellPos,
    text: String,
}

impl SignPanel {
    pub(crate) fn new(world: &World, cell: CellPos) -> Self {
        let placed = world.block(cell).and_then(Block::prop);
        let text = placed.and_then(|placed| world.materials().prop_definition(placed.prop()).text());
        Self { cell, text: text.unwrap_or_default().into() }
    }

    pub(crate) fn show(
        &mut self,
        egui: &egui::Context,
        context: &mut Context,
        session: &mut Session,
    ) -> Result<Option<Screen>> {
        let is_done = theme::panel(egui, "sign", Align2::CENTER_BOTTOM, [0.0, -40.0], |ui| {
            ui.set_width(340.0);
            ui.label("What does the sign say?");
            let field = TextEdit::multiline(&mut self.text)
                .desired_rows(3)
                .desired_width(f32::INFINITY)
                .char_limit(PropDef::MAX_TEXT_LENGTH);
            theme::keep_focus(&ui.add(field.return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))));
            ui.label(theme::faint("Enter writes it, and Shift+Enter starts a new line."));
            ui.button("Write").clicked()
                || ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift)
        });
        let block = context.world.block(self.cell).unwrap_or_default();
        if let Some(placed) = block.prop().filter(|_| is_done) {
            let blank = context.world.materials().prop_definition(placed.prop()).base_name();
            let name = format!("{blank}:{}", self.text.trim().replace('\t', " "));
            let block = Block::from_prop(
                placed.with_prop(context.world.prop(&name)?),
                block.material(),
                block.fill(),
            );
            session
                .console
                .editor_mut()
                .perform(&mut context.world, &Action::SetProp { cell: self.cell, block })?;
        }
        Ok(is_done.then_some(Screen::Playing))
    }
}
