//! Names and lines that came from someone else.

use crate::error::{NetError, Result};

/// The most characters in the name of a player or a region.
pub const MAX_NAME_LENGTH: usize = 24;
/// The most characters in a line of chat.
pub const MAX_CHAT_LENGTH: usize = 400;

/// A line in which nothing can move a cursor, start another line or turn the text round.
pub(crate) fn one_line(text: &str) -> String {
    let is_command = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().take(MAX_CHAT_LENGTH).map(|letter| if is_command(letter) { ' ' } else { letter }).collect()
}

fn is_in_names(letter: char) -> bool {
    // Not all accents, viramas and tone marks count as alphabetic. They lie below the general punctuation.
    let may_be_mark = ('\u{300}'..'\u{2000}').contains(&letter);
    (letter.is_alphanumeric() || may_be_mark)
        && unicode_security::GeneralSecurityProfile::identifier_allowed(letter)
        || matches!(letter, '-' | '_')
}

pub(crate) fn check_name(name: &str) -> Result {
    let is_valid = (1..=MAX_NAME_LENGTH).contains(&name.chars().count()) && name.chars().all(is_in_names);
    let rule = || format!("a name has 1 to {MAX_NAME_LENGTH} letters, digits, - or _, and no spaces");
    is_valid.then_some(()).ok_or_else(|| NetError::Invalid(rule()))
}

/// Makes a valid player's name of a text, such as a login name, by dropping the characters that are not allowed and
/// cutting it to [`MAX_NAME_LENGTH`]. `None` if nothing is left.
pub fn sanitize_name(text: &str) -> Option<String> {
    let name = String::from_iter(text.chars().filter(|&letter| is_in_names(letter)).take(MAX_NAME_LENGTH));
    (!name.is_empty()).then_some(name)
}

/// A key that is equal for names that look alike: their skeleton, as in Unicode's UTS 39.
pub(crate) fn confusable_key(name: &str) -> String {
    let skeleton = |text: &str| String::from_iter(unicode_security::skeleton(text));
    // A capital I looks like an l, and is also an i.
    skeleton(&skeleton(name).to_lowercase()).replace('i', "l")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_alike_are_alike() {
        for other in ["ALICE", "AIice", "A1ice", "Аlice", "alice"] {
            assert_eq!(confusable_key(other), confusable_key("Alice"), "{other}");
        }
        assert_ne!(confusable_key("Alice2"), confusable_key("Alice"));
    }

    #[test]
    fn a_name_holds_nothing_that_is_invisible() {
        for name in [
            "",
            "a b",
            "a\n",
            "a\u{200b}",
            "a\u{34f}",
            "a\u{180e}",
            "a\u{115f}",
            "\u{3164}",
            "a\u{202e}",
            &"a".repeat(25),
        ] {
            assert!(check_name(name).is_err(), "{name:?}");
        }
        for name in ["Zoë", "太郎", "हिन्दी", "บ้าน", "cafe\u{301}", "a-1_b"] {
            assert!(check_name(name).is_ok(), "{name}");
        }
        assert_eq!(sanitize_name("j. doe").as_deref(), Some("jdoe"));
    }

    #[test]
    fn a_line_stays_one_line() {
        assert_eq!(one_line("a\r\nb\x1b[2J\u{202e}c ü"), "a  b [2J c ü");
    }
}
