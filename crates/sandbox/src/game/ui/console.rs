//! The console: the language of `tetravox edit`, with history and completion.

use std::collections::VecDeque;
use std::io::{self, Write};

use tetravox::console::{ConsoleError, Outcome};
use tetravox::egui::text::{CCursor, CCursorRange};
use tetravox::egui::{self, Align2, Color32, Key, Modifiers, RichText, TextEdit, Ui};
use tetravox::prelude::*;

use crate::game::Session;
use crate::game::ui::{Screen, theme};

const LINES_KEPT: usize = 400;
/// A query is stopped once it has said this much.
const LONGEST_ANSWER: usize = 24_000;

#[derive(Default)]
pub(crate) struct ConsolePanel {
    line: String,
    log: VecDeque<(String, Color32)>,
    /// The lines that have been run, the latest last.
    history: Vec<String>,
    /// How far back in the history the line was taken from.
    recalled: usize,
}

struct Answers(Vec<u8>);

impl Write for Answers {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() > LONGEST_ANSWER {
            Err(io::ErrorKind::StorageFull.into())
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl ConsolePanel {
    pub(crate) fn show(
        &mut self,
        egui: &egui::Context,
        context: &mut Context,
        session: &mut Session,
    ) -> Option<Screen> {
        theme::panel(egui, "console", Align2::LEFT_BOTTOM, [10.0, -10.0], |ui| {
            ui.set_width((egui.content_rect().width() - 52.0).min(860.0));
            ui.spacing_mut().item_spacing.y = 2.0;
            let log = egui::ScrollArea::vertical().min_scrolled_height(220.0).max_height(220.0);
            log.auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
                self.log
                    .iter()
                    .for_each(|(text, color)| drop(ui.label(RichText::new(text).monospace().color(*color))));
            });
            ui.add_space(6.0);
            self.edit_line(ui, context, session);
            let completion = session.console.complete(&context.world, &self.line);
            let hint = match (self.line.is_empty(), completion.usage) {
                (true, _) => "Type help for the commands. Tab completes, Up recalls, Esc closes.".into(),
                (false, usage) => {
                    usage.into_iter().chain(completion.candidates).collect::<Vec<_>>().join("   ")
                }
            };
            ui.add(egui::Label::new(theme::faint(hint).monospace()).truncate());
        });
        None
    }

    fn edit_line(&mut self, ui: &mut Ui, context: &mut Context, session: &mut Session) {
        let [completes, older, newer, runs] = [Key::Tab, Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field =
            TextEdit::singleline(&mut self.line).code_editor().desired_width(f32::INFINITY).char_limit(4096);
        let mut field = field.show(ui);
        if !field.response.has_focus() {
            field.response.request_focus();
        }
        if runs {
            self.run(context, session);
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

    fn run(&mut self, context: &mut Context, session: &mut Session) {
        let line = std::mem::take(&mut self.line);
        self.recalled = 0;
        if line.trim().is_empty() {
            return;
        }
        let mut answers = Answers(Vec::new());
        let outcome = session.console.run(&mut context.world, &line, &mut answers);
        self.log.push_back((format!("> {line}"), theme::ACCENT));
        self.log
            .extend(String::from_utf8_lossy(&answers.0).lines().map(|answer| (answer.into(), theme::TEXT)));
        match outcome {
            Ok(Outcome::Teleport(eye)) => session.teleport(eye),
            Ok(_) => {}
            Err(ConsoleError::Output(_)) => {
                self.log.push_back(("There is more: `tetravox edit` prints it all.".into(), theme::FAINT))
            }
            Err(error) => self.log.push_back((error.to_string(), theme::WARNING)),
        }
        self.log.drain(..self.log.len().saturating_sub(LINES_KEPT));
        self.history.retain(|earlier| *earlier != line);
        self.history.push(line);
    }
}
