//! The single-block modes (place, sculpt and paint), and the stroke that each of three buttons makes in them.

use tetravox::edit::Sculpt;

/// The actions that make a [`Hand`]'s three strokes.
pub(crate) const STROKE_ACTIONS: [&str; 3] = ["remove", "place", "pick"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Hand {
    #[default]
    Place,
    Sculpt,
    Paint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    Remove,
    Place,
    Pick,
    Sculpt(Sculpt),
    Paint,
    Fill,
}

impl Hand {
    pub(crate) fn strokes(self) -> [(Stroke, &'static str); 3] {
        match self {
            Self::Place => [(Stroke::Remove, "Remove"), (Stroke::Place, "Place"), (Stroke::Pick, "Pick")],
            Self::Sculpt => [(Sculpt::Push, "Push"), (Sculpt::Pull, "Pull"), (Sculpt::Bevel, "Bevel")]
                .map(|(stroke, name)| (Stroke::Sculpt(stroke), name)),
            Self::Paint => [(Stroke::Paint, "Paint"), (Stroke::Fill, "Fill"), (Stroke::Pick, "Pick")],
        }
    }

    pub(crate) fn next(self) -> Self {
        match self {
            Self::Place => Self::Sculpt,
            Self::Sculpt => Self::Paint,
            Self::Paint => Self::Place,
        }
    }
}
