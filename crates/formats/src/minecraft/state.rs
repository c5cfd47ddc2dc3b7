//! Block states, and the palette that numbers them.

use rustc_hash::FxHashMap;
use tetravox_shape::Face;

use super::outline::Tag;
use crate::error::{Result, damaged, quoted};
use crate::limits;

const EMPTY: [&str; 5] = ["air", "cave_air", "void_air", "structure_void", "__reserved__"];
const LONGEST_NAME: usize = 256;

/// Minecraft's names for the directions.
pub(super) const DIRECTIONS: [(&str, Face); 6] = [
    ("north", Face::NegZ),
    ("east", Face::PosX),
    ("south", Face::PosZ),
    ("west", Face::NegX),
    ("up", Face::PosY),
    ("down", Face::NegY),
];

pub(super) fn direction(name: &str) -> Option<Face> {
    DIRECTIONS.iter().find(|(known, _)| *known == name).map(|&(_, face)| face)
}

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

    /// Reads a text, or a compound of `Name` and `Properties`. From 26.3 on, those are `id` and `properties`, and a list
    /// of both kinds wraps each text in a compound with an empty key.
    pub(super) fn from_tag(tag: &Tag) -> Result<Self> {
        if let Some(text) = tag.get("").unwrap_or(tag).as_text() {
            return Ok(Self::parse(text));
        }
        let properties =
            tag.get("Properties").or(tag.get("properties")).map_or(&[][..], Tag::entries).iter().take(64);
        let properties = properties.filter_map(|(key, value)| Some((key.as_str(), value.as_text()?)));
        Ok(Self::new(tag.need(if tag.has("id") { "id" } else { "Name" }, Tag::as_text)?, properties))
    }

    /// The name without a mod's namespace.
    pub(super) fn path(&self) -> &str {
        self.name.rsplit(':').next().unwrap_or_default()
    }

    /// A property's value, or the empty text.
    pub(super) fn get(&self, key: &str) -> &str {
        self.properties.iter().find(|(known, _)| known == key).map_or("", |(_, value)| value)
    }

    pub(super) fn is(&self, key: &str) -> bool {
        self.get(key) == "true"
    }

    /// Sea plants do not say that they stand in water, and coral says so only when it does not.
    pub(super) fn is_waterlogged(&self) -> bool {
        let is_coral = self.name.contains("_coral") && !self.name.ends_with("_block");
        let is_usually_wet = is_coral
            || ["kelp", "kelp_plant", "seagrass", "tall_seagrass", "sea_pickle"].contains(&&*self.name);
        self.is("waterlogged") || is_usually_wet && self.get("waterlogged").is_empty()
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
pub(super) struct Palette {
    entries: FxHashMap<State, u16>,
    states: Vec<State>,
}

impl Default for Palette {
    fn default() -> Self {
        Self { entries: FxHashMap::default(), states: vec![State::default()] }
    }
}

impl Palette {
    pub(super) fn entry(&mut self, state: State) -> Result<u16> {
        if state.name.is_empty() || state.name.len() > LONGEST_NAME {
            return Err(damaged(format!("{} is not the name of a block", quoted(&state.name))));
        }
        if EMPTY.contains(&state.name.as_str()) {
            return Ok(0);
        }
        if let Some(&known) = self.entries.get(&state) {
            return Ok(known);
        }
        let next = self.states.len();
        limits::STATES.check(next)?;
        self.entries.insert(state.clone(), next as u16);
        self.states.push(state);
        Ok(next as u16)
    }

    /// The entries for a list of states.
    pub(super) fn entries(&mut self, states: &[Tag]) -> Result<Vec<u16>> {
        states.iter().map(|tag| self.entry(State::from_tag(tag)?)).collect()
    }

    /// The states in the order of their entries.
    pub(super) fn states(&self) -> &[State] {
        &self.states
    }
}

pub(super) fn not_in_palette(index: impl std::fmt::Display) -> crate::FormatError {
    damaged(format!("a block refers to palette entry {index}, which does not exist"))
}
