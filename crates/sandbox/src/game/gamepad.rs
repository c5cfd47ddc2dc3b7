//! A gamepad's default buttons. They are bound on top of the settings, and never written to their file.

use tetravox::input::Button::{self, *};

/// The engine's own defaults move and look.
const DEFAULTS: [(&str, Button); 9] = [
    ("remove", RightTrigger),
    ("place", LeftTrigger),
    ("pick", RightStickClick),
    ("walk", PadNorth),
    ("turn", PadWest),
    ("previous_slot", LeftBumper),
    ("next_slot", RightBumper),
    ("undo", DpadLeft),
    ("redo", DpadRight),
];

/// An action has none once the player has bound it to a pad's button or to nothing, or its button to any action.
pub(crate) fn default_button(action: &str, own: &[Button], all: &[Vec<Button>]) -> Option<Button> {
    let &(_, button) = DEFAULTS.iter().find(|&&(name, _)| name == action)?;
    let is_taken = all.iter().any(|buttons| buttons.contains(&button));
    (!is_taken && !own.is_empty() && !own.iter().any(|own| own.is_gamepad())).then_some(button)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::actions;

    #[test]
    fn every_default_is_of_an_action_and_gives_way_to_the_player() {
        for (action, button) in DEFAULTS {
            let (.., keys) = actions::all().find(|(name, ..)| *name == action).expect(action);
            assert_eq!(default_button(action, keys, &[keys.to_vec()]), Some(button));
            assert_eq!(default_button(action, keys, &[vec![button]]), None);
            assert_eq!(default_button(action, &[Q, PadStart], &[]), None);
            assert_eq!(default_button(action, &[], &[]), None);
        }
    }
}
