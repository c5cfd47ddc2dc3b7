//! The tools of build mode, and their options.

use tetravox::edit::{Pitch, RoofStyle, Sculpt};

use crate::game::hands::{Hand, Stroke};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Tool {
    Hand(Hand),
    Select,
    Box,
    #[default]
    Walls,
    Line,
    Replace,
    Roof,
    Stairs,
    Spiral,
    Ramp,
    Arch,
    Cylinder,
    Cone,
    Dome,
    Sphere,
    Ground,
    Paste,
    Move,
    Stack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Add,
    Carve,
    /// Adds in place of the blocks pointed at, instead of in front of them.
    Inlay,
    Raise,
    Lower,
    Smooth,
}

/// A tool's options. Each tool keeps its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    pub stroke: Stroke,
    pub effect: Effect,
    pub hollow: bool,
    pub with_air: bool,
    pub pitch: Pitch,
    pub style: RoofStyle,
}

impl Tool {
    /// The tool bar. `Move` and `Stack` are not on it: they start from a selection.
    pub(crate) const BAR: &[Self] = &[
        Self::Hand(Hand::Place),
        Self::Hand(Hand::Sculpt),
        Self::Hand(Hand::Paint),
        Self::Replace,
        Self::Walls,
        Self::Box,
        Self::Line,
        Self::Roof,
        Self::Arch,
        Self::Stairs,
        Self::Spiral,
        Self::Ramp,
        Self::Cylinder,
        Self::Cone,
        Self::Dome,
        Self::Sphere,
        Self::Ground,
        Self::Select,
        Self::Paste,
    ];

    pub(crate) fn name(self) -> String {
        if let Self::Hand(hand) = self { format!("{hand:?}") } else { format!("{self:?}") }
    }

    /// A hint on how to start using the tool.
    pub(crate) fn hint(self) -> &'static str {
        match self {
            Self::Hand(Hand::Place) => "Click for a block, or hold and drag for a row.",
            Self::Hand(Hand::Sculpt) => "Click a face, an edge or a corner to move it a quarter.",
            Self::Hand(Hand::Paint) => "Click a block to give it the slot's material.",
            Self::Select => "Drag from one block to another, or on the ground around a build.",
            Self::Line => "Drag from one block to another.",
            Self::Replace => "Drag from a block of the material to be replaced.",
            Self::Box => "Drag a rectangle. To make a window, inlay glass in a wall.",
            Self::Walls | Self::Roof => "Drag a rectangle.",
            Self::Arch => "Drag on a wall for a doorway, or on the ground.",
            Self::Stairs | Self::Ramp => "Drag from the foot towards the top.",
            Self::Paste => "Click where it goes.",
            Self::Move => "Drag the arrows.",
            Self::Stack => "Drag a dot the way that the copies go.",
            _ => "Drag outwards from the middle.",
        }
    }

    pub(crate) fn effects(self) -> &'static [Effect] {
        match self {
            Self::Box => &[Effect::Add, Effect::Carve, Effect::Inlay],
            Self::Ground => &[Effect::Raise, Effect::Lower, Effect::Smooth],
            Self::Arch => &[Effect::Carve, Effect::Add],
            Self::Ramp | Self::Cylinder | Self::Cone | Self::Dome | Self::Sphere => {
                &[Effect::Add, Effect::Carve]
            }
            _ => &[Effect::Add],
        }
    }

    pub(crate) fn can_be_hollow(self) -> bool {
        self == Self::Roof || self.effects().contains(&Effect::Carve)
    }

    /// Whether it is drawn from its middle, and stays as wide as it is deep.
    pub(crate) fn is_round(self) -> bool {
        matches!(self, Self::Spiral | Self::Cylinder | Self::Cone | Self::Dome | Self::Sphere | Self::Ground)
    }

    /// Whether it builds in the slot's shape, and not only in its material.
    pub(crate) fn uses_shape(self) -> bool {
        matches!(self, Self::Hand(Hand::Place) | Self::Box | Self::Walls | Self::Line)
    }

    /// Whether it puts down blocks that were copied.
    pub(crate) fn carries(self) -> bool {
        matches!(self, Self::Paste | Self::Move)
    }

    pub(crate) fn first_options(self) -> Options {
        Options {
            stroke: match self {
                Self::Hand(Hand::Sculpt) => Stroke::Sculpt(Sculpt::Bevel),
                Self::Hand(Hand::Paint) => Stroke::Paint,
                _ => Stroke::Place,
            },
            effect: self.effects()[0],
            hollow: self == Self::Roof,
            with_air: false,
            pitch: Pitch::default(),
            style: RoofStyle::default(),
        }
    }
}
