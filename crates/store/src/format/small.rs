//! The records of one section: a generator's identity, a column's heights and a plain value.

use std::collections::BTreeSet;

use tetravox_chunk::internal::codec::{Input, put_bytes};
use tetravox_world::Identity;

use super::key::{Key, Table};
use super::record::{Row, Sections, Tag};
use crate::error::Result;

const GENERATOR: Tag = *b"GENR";
const HEIGHTS: Tag = *b"HELD";
const VALUE: Tag = *b"VALU";

/// Every chunk that was never changed depends on the identity, so it is kept twice.
pub(crate) fn identity_keys() -> [Key; 2] {
    ["generator", "generator.spare"].map(|name| Key::named(Table::Meta, name))
}

pub(crate) fn identity_rows(identity: &Identity) -> Result<Vec<Row>> {
    let mut fields = identity.version.to_le_bytes().to_vec();
    put_bytes(&mut fields, identity.name.as_bytes());
    put_bytes(&mut fields, identity.settings.as_bytes());
    let sections = Sections::default().with(GENERATOR, &fields);
    identity_keys().into_iter().map(|key| sections.pack(key)).collect()
}

pub(crate) fn decode_identity(sections: &Sections) -> Result<Identity> {
    let [mut fields] = sections.find([GENERATOR])?;
    let version = u32::from_le_bytes(fields.array()?);
    Ok(Identity::new(fields.text()?, version, fields.text()?))
}

pub(crate) fn encode_heights(heights: &BTreeSet<i32>) -> Sections {
    Sections::default().with(HEIGHTS, &Vec::from_iter(heights.iter().flat_map(|y| y.to_le_bytes())))
}

pub(crate) fn decode_heights(sections: &Sections) -> Result<Vec<i32>> {
    let [fields] = sections.find([HEIGHTS])?;
    Ok(fields.list(|fields| fields.array().map(i32::from_le_bytes))?)
}

pub(crate) fn encode_value(value: &[u8]) -> Sections {
    Sections::default().with(VALUE, value)
}

pub(crate) fn decode_value(sections: &Sections) -> Result<Vec<u8>> {
    let [value] = sections.find([VALUE])?;
    Ok(value.0.to_vec())
}
