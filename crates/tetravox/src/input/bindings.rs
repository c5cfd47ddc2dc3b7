//! Which buttons make which action.

use std::collections::BTreeMap;

use super::Button;

/// The actions that the built-in [cameras](crate::cameras) read, with their default key and gamepad button.
pub(super) const MOVEMENT: [(&str, Button, Button); 11] = [
    ("forward", Button::W, Button::LeftStickUp),
    ("back", Button::S, Button::LeftStickDown),
    ("left", Button::A, Button::LeftStickLeft),
    ("right", Button::D, Button::LeftStickRight),
    ("up", Button::Space, Button::PadSouth),
    ("down", Button::Shift, Button::PadEast),
    ("faster", Button::Control, Button::LeftStickClick),
    ("look_left", Button::Left, Button::RightStickLeft),
    ("look_right", Button::Right, Button::RightStickRight),
    ("look_up", Button::Up, Button::RightStickUp),
    ("look_down", Button::Down, Button::RightStickDown),
];

#[derive(Clone, Debug)]
pub(super) struct Bindings {
    bound: BTreeMap<String, Vec<Button>>,
    /// The gamepad's defaults that no binding has displaced. They are kept apart, so that a settings file that
    /// names only keys does not take the sticks away.
    gamepad_defaults: Vec<(&'static str, Button)>,
}

impl Bindings {
    pub(super) fn new() -> Self {
        let mut bound = BTreeMap::from_iter(MOVEMENT.map(|(action, key, _)| (action.into(), vec![key])));
        // Ctrl with Space or an arrow belongs to macOS, and Ctrl with W closes a browser's tab.
        if cfg!(target_os = "macos") || crate::web::IS_BROWSER {
            bound.insert("faster".into(), vec![Button::Alt, Button::Control]);
        }
        Self { bound, gamepad_defaults: MOVEMENT.into_iter().map(|(action, _, pad)| (action, pad)).collect() }
    }

    pub(super) fn bind(&mut self, action: String, buttons: Vec<Button>) {
        self.bound.insert(action, buttons);
        let stands = |&(action, pad): &(&str, Button)| {
            let own = self.bound_to(action);
            !own.is_empty()
                && !own.iter().any(|button| button.is_gamepad())
                && !self.bound.values().any(|buttons| buttons.contains(&pad))
        };
        self.gamepad_defaults =
            MOVEMENT.into_iter().map(|(action, _, pad)| (action, pad)).filter(stands).collect();
    }

    pub(super) fn bound_to(&self, action: &str) -> &[Button] {
        self.bound.get(action).map_or(&[], Vec::as_slice)
    }

    pub(super) fn gamepad_default(&self, action: &str) -> Option<Button> {
        self.gamepad_defaults.iter().find(|&&(name, _)| name == action).map(|&(_, button)| button)
    }
}
