//! Block states, and the palette that numbers them.

use rustc_hash::FxHashMap;

use super::nbt::Tag;
use crate::error::{Result, damaged, quoted};
use crate::limits;

const EMPTY: [&str; 5] = ["air", "cave_air", "void_air", "structure_void", "__reserved__"];
const LONGEST_NAME: usize = 256;

/// A block's name, without the `minecraft:` namespace, and its properties.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub name: String,
    properties: Vec<(String, String)>,
}

impl State {
    fn new<'a>(name: &str, properties: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let tidy = |text: &str| text.trim().to_lowercase();
        let mut properties = Vec::from_iter(properties.map(|(key, value)| (tidy(key), tidy(value))));
        properties.sort();
        let name = tidy(name);
        Self { name: name.strip_prefix("minecraft:").unwrap_or(&name).to_owned(), properties }
    }

    /// Reads `minecraft:oak_stairs[facing=east,half=top]`.
    pub(super) fn parse(text: &str) -> Self {
        let (name, rest) = text.split_once('[').unwrap_or((text, ""));
        let properties = rest.split(']').next().unwrap_or_default();
        Self::new(name, properties.split(',').filter_map(|property| property.split_once('=')).take(64))
    }

    /// Reads a compound of `Name` and `Properties`.
    pub(super) fn from_tag(tag: &Tag) -> Result<Self> {
        if let Some(text) = tag.as_text() {
            return Ok(Self::parse(text));
        }
        let properties = tag.get("Properties").map_or(&[][..], Tag::entries).iter().take(64);
        let properties = properties.filter_map(|(key, value)| Some((key.as_str(), value.as_text()?)));
        Ok(Self::new(tag.need("Name", Tag::as_text)?, properties))
    }

    /// The name without a mod's namespace.
    pub(super) fn path(&self) -> &str {
        self.name.rsplit(':').next().unwrap_or_default()
    }

    /// A property's value, or the empty text.
    pub(super) fn get(&self, key: &str) -> &str {
        self.properties.iter().find(|(known, _)| known == key).map_or("", |(_, value)| value)
    }

    pub(super) fn has_properties(&self) -> bool {
        !self.properties.is_empty()
    }

    /// Whether this state has every property of another.
    pub(super) fn has_properties_of(&self, other: &Self) -> bool {
        other.properties.iter().all(|(key, value)| self.get(key) == value)
    }
}

/// Gives each state of a file one canvas entry. Every kind of air is 0.
#[derive(Default)]
pub(super) struct Palette(FxHashMap<State, u16>);

impl Palette {
    pub(super) fn entry(&mut self, state: State) -> Result<u16> {
        if state.name.is_empty() || state.name.len() > LONGEST_NAME {
            return Err(damaged(format!("{} is not the name of a block", quoted(&state.name))));
        }
        if EMPTY.contains(&state.name.as_str()) {
            return Ok(0);
        }
        let next = self.0.len() + 1;
        let entry = *self.0.entry(state).or_insert(next as u16);
        limits::STATES.check(self.0.len()).map(|()| entry)
    }

    /// The entries for a list of states.
    pub(super) fn entries(&mut self, states: &[Tag]) -> Result<Vec<u16>> {
        states.iter().map(|tag| self.entry(State::from_tag(tag)?)).collect()
    }

    /// The states in the order of their entries.
    pub(super) fn into_states(self) -> Vec<State> {
        let mut states = vec![State::default(); self.0.len() + 1];
        self.0.into_iter().for_each(|(state, entry)| states[usize::from(entry)] = state);
        states
    }
}

pub(super) fn not_in_palette(index: impl std::fmt::Display) -> crate::FormatError {
    damaged(format!("a block refers to palette entry {index}, which does not exist"))
}
