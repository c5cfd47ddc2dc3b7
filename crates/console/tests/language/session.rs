use serde_json::Value;
use tetravox_console::Console;
use tetravox_terrain::{Flat, Void};
use tetravox_world::World;

pub(crate) struct Session {
    pub world: World,
    pub console: Console,
}

impl Session {
    pub(crate) fn void() -> Self {
        Self { world: World::new(Void::new()).unwrap(), console: Console::new() }
    }

    pub(crate) fn flat() -> Self {
        Self { world: World::new(Flat::new()).unwrap(), console: Console::new() }
    }

    /// The answers to some lines, without the last line end.
    #[track_caller]
    pub(crate) fn run(&mut self, lines: &str) -> String {
        let mut answers = Vec::new();
        for line in lines.lines() {
            self.console.run(&mut self.world, line, &mut answers).expect(line);
        }
        String::from_utf8(answers).unwrap().trim_end().to_owned()
    }

    #[track_caller]
    pub(crate) fn json(&mut self, lines: &str) -> Vec<Value> {
        self.run(lines).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub(crate) fn refusal(&mut self, line: &str) -> String {
        self.console.run(&mut self.world, line, &mut Vec::new()).expect_err(line).to_string()
    }
}
