//! The lines of chat, and of who has come and gone.

use std::collections::VecDeque;

use tetravox_platform::Instant;

const LINES_KEPT: usize = 200;

pub(crate) struct Line {
    /// The speaker's name and colour.
    pub from: Option<(String, [u8; 3])>,
    pub text: String,
    pub time: Instant,
}

/// The oldest first.
#[derive(Default)]
pub(crate) struct ChatLog(pub VecDeque<Line>);

impl ChatLog {
    pub(crate) fn add(&mut self, from: Option<(String, [u8; 3])>, text: impl Into<String>) {
        self.0.push_back(Line { from, text: text.into(), time: Instant::now() });
        self.0.drain(..self.0.len().saturating_sub(LINES_KEPT));
    }
}
