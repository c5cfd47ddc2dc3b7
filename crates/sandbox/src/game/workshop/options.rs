//! The options of build mode's tools. Each tool keeps its own.

use std::ops::RangeInclusive;

use tetravox::edit::{Pitch, RoofStyle, Sculpt};

use super::tool::{Effect, Tool};
use crate::game::hands::{Hand, Stroke};

/// The materials that Spray offers beside the slot's.
pub(crate) const SOILS: [&str; 8] =
    ["grass", "dry_grass", "forest_floor", "dirt", "path", "gravel", "sand", "stone"];

/// What Plant offers: a label, and the props or the starter blueprints.
pub(crate) const PLANTINGS: [(&str, &[&str]); 8] = [
    ("Meadow", &["short_grass", "short_grass", "tall_grass", "tall_grass", "daisy", "buttercup"]),
    ("Flowers", &["poppy", "daisy", "bluebell", "buttercup", "lavender"]),
    ("Ferns", &["fern", "fern", "fern", "bush", "red_mushroom", "brown_mushroom"]),
    ("Wood", &["oak", "tall_oak", "birch", "maple"]),
    ("Pines", &["pine", "tall_pine"]),
    ("Cherries", &["cherry"]),
    ("Boulders", &["boulder"]),
    ("What I hold", &[]),
];

/// The slopes that a brush can be kept to, in degrees.
pub(crate) const SLOPES: [(&str, RangeInclusive<u8>); 3] =
    [("Any", 0..=90), ("Gentle", 0..=25), ("Steep", 26..=90)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    pub stroke: Stroke,
    pub effect: Effect,
    pub hollow: bool,
    pub with_air: bool,
    pub pitch: Pitch,
    pub style: RoofStyle,
    pub with_courtyards: bool,
    /// The values of the tool's [sliders](Tool::sliders).
    pub sizes: [u8; 2],
    /// Which of the [`SOILS`] are sprayed, and then whether the slot's material is.
    pub mix: [bool; SOILS.len() + 1],
    /// An index into [`PLANTINGS`].
    pub planting: usize,
    /// An index into [`SLOPES`].
    pub slopes: usize,
    /// Whether a stroke keeps to the material that it starts on.
    pub keeps_to_material: bool,
}

pub(crate) struct Slider {
    pub label: &'static str,
    pub range: RangeInclusive<u8>,
    pub step: u8,
    first: u8,
}

impl Tool {
    pub(crate) fn sliders(self) -> Vec<Slider> {
        let slider = |label, range, first| Slider { label, range, step: 1, first };
        match self {
            Self::Wall => vec![slider("Thickness", 1..=8, 1), slider("Height", 1..=16, 4)],
            Self::Beam => vec![slider("Thickness", 1..=8, 1)],
            Self::Fence => vec![slider("Spacing", 1..=16, 1)],
            Self::Road | Self::Stream => vec![slider("Width", 2..=16, 3)],
            Self::Tunnel => vec![slider("Width", 2..=16, 4), slider("Height", 3..=16, 4)],
            Self::Roof => vec![slider("Overhang", 0..=4, 1)],
            Self::Dormer => vec![Slider { step: 2, ..slider("Width", 4..=10, 4) }],
            Self::Ground => vec![slider("Radius", 2..=32, 8), slider("Strength", 1..=8, 1)],
            Self::Spray => vec![slider("Radius", 1..=32, 3)],
            Self::Plant => vec![slider("Radius", 1..=32, 7), slider("Density", 1..=100, 40)],
            _ => Vec::new(),
        }
    }

    pub(crate) fn default_options(self) -> Options {
        Options {
            stroke: match self {
                Self::Hand(Hand::Sculpt) => Stroke::Sculpt(Sculpt::Bevel),
                Self::Hand(Hand::Paint) => Stroke::Paint,
                _ => Stroke::Place,
            },
            effect: self.effects()[0],
            hollow: false,
            with_air: false,
            pitch: Pitch::default(),
            style: RoofStyle::default(),
            with_courtyards: true,
            sizes: [0, 1].map(|place| self.sliders().get(place).map_or(0, |slider| slider.first)),
            mix: std::array::from_fn(|place| SOILS.get(place) == Some(&"path")),
            planting: 0,
            slopes: 0,
            keeps_to_material: false,
        }
    }
}
