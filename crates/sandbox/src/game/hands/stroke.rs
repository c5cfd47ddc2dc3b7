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

/// What a push or a pull takes hold of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Grip {
    /// The face, edge or corner aimed at, within the table's shapes.
    #[default]
    Shape,
    /// The nearest corner, which makes a fold.
    Corner,
    /// That corner of all the blocks that meet there.
    SharedCorner,
}

impl Grip {
    pub(crate) const ALL: [(Self, &str); 3] =
        [(Self::Shape, "Faces"), (Self::Corner, "One corner"), (Self::SharedCorner, "Shared corner")];

    pub(crate) fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub(crate) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()].0
    }

    pub(super) fn applied_to(self, stroke: Stroke) -> Stroke {
        Stroke::Sculpt(match (self, stroke) {
            (Self::Corner, Stroke::Sculpt(Sculpt::Push)) => Sculpt::PushCorner,
            (Self::Corner, Stroke::Sculpt(Sculpt::Pull)) => Sculpt::PullCorner,
            (Self::SharedCorner, Stroke::Sculpt(Sculpt::Push)) => Sculpt::PushSharedCorner,
            (Self::SharedCorner, Stroke::Sculpt(Sculpt::Pull)) => Sculpt::PullSharedCorner,
            _ => return stroke,
        })
    }
}
