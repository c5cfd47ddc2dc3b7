//! A prop's record, in the table `meta`. A built-in prop, or one with a text, has only its key.

use super::key::{Key, Table};
use super::record::{Row, Sections, Tag};
use crate::error::Result;

const PREFIX: &str = "prop.";
const DEFINITION: Tag = *b"PDEF";

pub(crate) fn key(name: &str) -> Key {
    Key::named(Table::Meta, &format!("{PREFIX}{name}"))
}

/// The name of the prop that a key is for, if it is for one.
pub(crate) fn name_in(key: &Key) -> Option<String> {
    key.to_name().strip_prefix(PREFIX).filter(|_| key.table == Table::Meta).map(str::to_owned)
}

/// `definition` is an encoded one, or empty.
pub(crate) fn row(name: &str, definition: &[u8]) -> Result<Row> {
    let sections = Sections::default();
    if definition.is_empty() { sections } else { sections.with(DEFINITION, definition) }.pack(key(name))
}

pub(crate) fn definition(sections: &Sections) -> Result<Vec<u8>> {
    let [definition] = sections.find([DEFINITION])?;
    Ok(definition.0.to_vec())
}
