//! Reading settings from TOML, and changing one of them without touching the rest of the text.

use anyhow::{Result, anyhow};
use tetravox::chunk::nearest_name;
use tetravox::prelude::*;
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Value};

use super::{Entry, Field, Settings};

/// The table that holds the actions.
const KEYS: &str = "keys";
const AUTOMATIC: &str = "automatic";

/// A setting with a mistake keeps its default, and the others still count. Each message names its line.
pub(super) fn read(text: &str) -> (Settings, Vec<String>) {
    let line = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    let (document, errors) = DeTable::parse_recoverable(text);
    let mut mistakes = Vec::from_iter(errors.iter().map(|error| {
        (line(error.span().map_or(0, |span| span.start)), format!("{}; it is ignored", error.message()))
    }));
    let mut settings = Settings::default();
    let mut entries = settings.entries();
    let top = document.get_ref();
    let general = top.iter().filter(|(name, value)| name.get_ref() != KEYS || !value.get_ref().is_table());
    let keys = keys_table(top).into_iter().flatten();
    for (is_key, (name, value)) in general.map(|pair| (false, pair)).chain(keys.map(|pair| (true, pair))) {
        let (at, name) = (line(name.span().start), name.get_ref().as_ref());
        if mistakes.iter().any(|&(broken, _)| broken == at) {
            continue;
        }
        let outcome = match entries.iter_mut().find(|entry| entry.is_key() == is_key && entry.name == name) {
            Some(entry) => entry
                .field
                .set(value.get_ref())
                .map_err(|cause| format!("{name}: {cause}; using {}", entry.field.written())),
            None => Err(unknown(name, &entries)),
        };
        mistakes.extend(outcome.err().map(|message| (at, message)));
    }
    mistakes.sort_by_key(|&(line, _)| line);
    mistakes.dedup_by_key(|(line, _)| *line);
    (settings, mistakes.into_iter().map(|(line, message)| format!("line {line}: {message}")).collect())
}

/// The text with a new value for one setting.
pub(super) fn with_entry(text: &str, entry: &Entry) -> Result<String> {
    let mistakes = read(text).1;
    let reads_back = |changed: &String| {
        let (mut settings, new_mistakes) = read(changed);
        let is_same = |read: &Entry| read.name == entry.name && read.field.written() == entry.field.written();
        new_mistakes.len() <= mistakes.len() && settings.entries().iter().any(is_same)
    };
    attempts(text, entry).into_iter().find(reads_back).ok_or_else(|| {
        let cause = mistakes.first().map_or("write the keys under a [keys] line", String::as_str);
        anyhow!("{} is not saved until the file is mended: {cause}", entry.name)
    })
}

/// The ways to write a setting, best first. Which of them is valid depends on how the file is laid out.
fn attempts(text: &str, entry: &Entry) -> Vec<String> {
    let (document, _) = DeTable::parse_recoverable(text);
    let table = if entry.is_key() { keys_table(document.get_ref()) } else { Some(document.get_ref()) };
    let (name, value) = (entry.name, entry.field.written());
    if let Some(old) = table.and_then(|table| find(table, name)) {
        return vec![[&text[..old.span().start], &value, &text[old.span().end..]].concat()];
    }
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let inserted = |at: usize, lines: &str| {
        let gap = if at == 0 || text[..at].ends_with('\n') { "" } else { newline };
        [&text[..at], gap, lines, newline, &text[at..]].concat()
    };
    let after_line = |at: usize| text[at..].find('\n').map_or(text.len(), |length| at + length + 1);
    let values =
        table.into_iter().flatten().map(|(_, value)| value).filter(|value| !value.get_ref().is_table());
    let header = find(document.get_ref(), KEYS).filter(|_| entry.is_key());
    let last = values.chain(header).map(|value| after_line(value.span().end)).max();
    let line = format!("{name} = {value}");
    let mut attempts = Vec::from_iter(last.into_iter().chain([text.len(), 0]).map(|at| inserted(at, &line)));
    attempts.push(inserted(text.len(), &format!("{newline}[{KEYS}]{newline}{line}")));
    attempts.push(inserted(0, &format!("{KEYS}.{line}")));
    attempts
}

fn find<'a, 'i>(table: &'a DeTable<'i>, name: &str) -> Option<&'a Spanned<DeValue<'i>>> {
    table.iter().find(|(key, _)| key.get_ref() == name).map(|(_, value)| value)
}

fn keys_table<'a, 'i>(document: &'a DeTable<'i>) -> Option<&'a DeTable<'i>> {
    find(document, KEYS)?.get_ref().as_table()
}

fn unknown(name: &str, entries: &[Entry]) -> String {
    match entries.iter().find(|entry| entry.name == name) {
        Some(entry) => {
            format!("{name} belongs {} the [{KEYS}] line", if entry.is_key() { "below" } else { "above" })
        }
        None => {
            let nearest = nearest_name(name, entries.iter().map(|entry| entry.name)).unwrap_or_default();
            format!("there is no setting {name:?}: did you mean {nearest}?")
        }
    }
}

impl Entry<'_> {
    pub(crate) fn is_key(&self) -> bool {
        matches!(self.field, Field::Buttons(_))
    }
}

impl Field<'_> {
    fn set(&mut self, value: &DeValue) -> Result<(), String> {
        match self {
            Self::Number(number, range) => {
                let expected = || format!("write a number from {} to {}", range.start(), range.end());
                **number = as_number(value).filter(|read| range.contains(read)).ok_or_else(expected)?;
            }
            Self::Switch(is_on) => **is_on = value.as_bool().ok_or("write true or false")?,
            Self::Quality(quality) => {
                let name = value.as_str().unwrap_or_default().trim().to_lowercase();
                let chosen = (name != AUTOMATIC).then(|| name.parse()).transpose();
                **quality = chosen.map_err(|_| r#"write "automatic", "low", "medium" or "high""#)?;
            }
            Self::Buttons(buttons) => {
                let names = match value.as_array() {
                    Some(list) => list.iter().map(Spanned::get_ref).collect(),
                    None => vec![value],
                };
                **buttons = names.into_iter().map(as_button).collect::<Result<_, _>>()?;
            }
        }
        Ok(())
    }

    fn written(&self) -> String {
        match self {
            Self::Number(number, _) => number.to_string(),
            Self::Switch(is_on) => is_on.to_string(),
            Self::Quality(quality) => {
                Value::from(quality.map_or(AUTOMATIC.into(), |quality| quality.to_string())).to_string()
            }
            Self::Buttons(buttons) => {
                Value::from(Vec::from_iter(buttons.iter().map(|button| button.label()))).to_string()
            }
        }
    }
}

fn as_number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(whole) => i32::from_str_radix(whole.as_str(), whole.radix()).ok().map(f64::from),
        _ => value.as_float()?.as_str().parse().ok(),
    }
}

fn as_button(value: &DeValue) -> Result<Button, String> {
    let name = value.as_str().ok_or(r#"write a key in quotes, or a list such as ["Q", "Left click"]"#)?;
    name.parse::<Button>().map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed(text: &str, change: impl Fn(&mut Settings)) -> Result<String> {
        let (mut old, mut new) = (read(text).0, read(text).0);
        change(&mut new);
        let entries = old.entries().into_iter().zip(new.entries());
        let mut entries = entries.filter(|(old, new)| old.field != new.field);
        entries.try_fold(text.to_owned(), |text, (_, entry)| with_entry(&text, &entry))
    }

    #[test]
    fn each_mistake_names_its_line_and_costs_only_its_own_setting() {
        let text = "view_distance = 9000\nquality = high\nvsync = false\nfeild_of_view = 70\n\
                    mouse_speed = 1,5\n[keys]\nforward = \"Upp\"\nback = \"k\"\nfull_screen = true";
        let (settings, mistakes) = read(text);
        let mut expected = Settings { vsync: false, ..Settings::default() };
        expected.keys[1] = vec![Button::K];
        assert_eq!(settings, expected);
        let lines = Vec::from_iter(mistakes.iter().map(|mistake| &mistake[..6]));
        assert_eq!(lines, ["line 1", "line 2", "line 4", "line 5", "line 7", "line 9"]);
        assert_eq!(mistakes[0], "line 1: view_distance: write a number from 16 to 4096; using 192");
        assert!(mistakes[2].contains("field_of_view?") && mistakes[5].contains("above"), "{mistakes:?}");
    }

    #[test]
    fn a_change_keeps_comments_unknown_keys_bad_values_and_line_ends() {
        let text =
            "# mine\r\nvsync  = true # why\r\nview_distance = 'far'\r\nhat = 3\r\n\r\n[keys]\r\nback = 'K'";
        let new = changed(text, |settings| {
            (settings.vsync, settings.mouse_speed, settings.keys[0]) = (false, 1.5, vec![Button::I]);
        });
        assert_eq!(
            new.unwrap(),
            "# mine\r\nvsync  = false # why\r\nview_distance = 'far'\r\nhat = 3\r\nmouse_speed = 1.5\r\n\r\n\
             [keys]\r\nback = 'K'\r\nforward = [\"I\"]\r\n"
        );
    }

    #[test]
    fn a_change_reads_back_from_any_layout() {
        for text in ["", "# only this", "[keys]", "keys.back = 'K'", "[other]\na = 1", "quality = high\n"] {
            let change = |settings: &mut Settings| {
                (settings.quality, settings.keys[0]) = ("low".parse().ok(), vec![Button::Backslash]);
            };
            let mut expected = read(text).0;
            change(&mut expected);
            assert_eq!(read(&changed(text, change).unwrap()).0, expected, "{text:?}");
        }
    }
}
