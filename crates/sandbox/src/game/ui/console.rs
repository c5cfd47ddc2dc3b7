//! The console: the language of `tetravox edit`, with history and completion.

use tetravox::egui::text::{CCursor, CCursorRange};
use tetravox::egui::{self, Align2, Key, Modifiers, RichText, TextEdit, Ui};
use tetravox::prelude::*;

use crate::game::Session;
use crate::game::console_log::LineKind;
use crate::game::ui::Screen;
use crate::game::widgets::{controls, theme};
use crate::sharing::commands;

#[derive(Default)]
pub(crate) struct ConsolePanel {
    line: String,
    /// The lines that have been run, the latest last.
    history: Vec<String>,
    /// How far back in the history the line was taken from.
    recalled: usize,
}

impl ConsolePanel {
    pub(crate) fn show(
        &mut self,
        egui: &egui::Context,
        context: &Context,
        session: &mut Session,
    ) -> Option<Screen> {
        theme::panel(egui, "console", Align2::LEFT_BOTTOM, [10.0, -10.0], |ui| {
            ui.set_width((egui.content_rect().width() - 52.0).min(860.0));
            ui.spacing_mut().item_spacing.y = 2.0;
            controls::scrolling_list(220.0).stick_to_bottom(true).show(ui, |ui| {
                for (text, kind) in session.console_log.log() {
                    let color = match kind {
                        LineKind::Typed => theme::ACCENT,
                        LineKind::Answer => theme::TEXT,
                        LineKind::Mistake => theme::WARNING,
                    };
                    ui.label(RichText::new(text).monospace().color(color));
                }
            });
            ui.add_space(6.0);
            self.edit_line(ui, context, session);
            let completion = session.console.complete(&context.world, &self.line);
            let hint = match (
                self.line.is_empty(),
                commands::usage(&self.line).map(Into::into).or(completion.usage),
            ) {
                (true, _) if session.console_log.running().is_some() => {
                    "Ctrl-C stops the command that is running.".into()
                }
                (true, _) if session.workshop.is_open() => {
                    "Type help for the commands. ~ ~ ~ is the cursor. Esc closes.".into()
                }
                (true, _) => "Type help for the commands. Tab completes, Up recalls, Esc closes.".into(),
                (false, usage) => {
                    usage.into_iter().chain(completion.candidates).collect::<Vec<_>>().join("   ")
                }
            };
            ui.add(egui::Label::new(theme::faint(hint).monospace()).truncate());
        });
        None
    }

    fn edit_line(&mut self, ui: &mut Ui, context: &Context, session: &mut Session) {
        let [completes, older, newer, runs] = [Key::Tab, Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        // egui turns Ctrl-C into this event. With nothing typed, there is nothing to copy.
        if self.line.is_empty() && ui.input(|input| input.events.contains(&egui::Event::Copy)) {
            session.console_log.cancel();
        }
        let field =
            TextEdit::singleline(&mut self.line).code_editor().desired_width(f32::INFINITY).char_limit(4096);
        let mut field = field.show(ui);
        if !field.response.has_focus() {
            field.response.request_focus();
        }
        if runs {
            self.run(session);
        } else if completes {
            self.line = session.console.complete(&context.world, &self.line).line;
        } else if older || newer {
            self.recalled = (self.recalled + usize::from(older))
                .saturating_sub(usize::from(newer))
                .min(self.history.len());
            self.line = self.history.get(self.history.len() - self.recalled).cloned().unwrap_or_default();
        } else {
            return;
        }
        field.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(self.line.chars().count()))));
        field.state.store(ui.ctx(), field.response.id);
    }

    fn run(&mut self, session: &mut Session) {
        let line = std::mem::take(&mut self.line);
        self.recalled = 0;
        if line.trim().is_empty() {
            return;
        }
        session.console_log.send(line.clone());
        self.history.retain(|earlier| *earlier != line);
        self.history.push(line);
    }
}
