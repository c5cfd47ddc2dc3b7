//! The tools of build mode.

use crate::game::hands::Hand;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Tool {
    Hand(Hand),
    Replace,
    Select,
    #[default]
    Room,
    Wall,
    Box,
    Line,
    Beam,
    Roof,
    Dormer,
    Arch,
    Stairs,
    Spiral,
    Ramp,
    Cylinder,
    Cone,
    Dome,
    Sphere,
    Ground,
    Spray,
    Plant,
    Water,
    Fence,
    Road,
    Stream,
    Tunnel,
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
    Flatten,
    Flood,
    Drain,
    Spring,
}

impl Tool {
    /// The tool bar, five to a row. `Move` and `Stack` are not on it: they start from a selection.
    #[rustfmt::skip]
    pub(crate) const BAR: &[Self] = &[
        Self::Hand(Hand::Place), Self::Hand(Hand::Sculpt), Self::Hand(Hand::Paint), Self::Replace, Self::Select,
        Self::Room, Self::Wall, Self::Box, Self::Line, Self::Beam,
        Self::Roof, Self::Dormer, Self::Arch, Self::Stairs, Self::Spiral,
        Self::Ramp, Self::Cylinder, Self::Cone, Self::Dome, Self::Sphere,
        Self::Ground, Self::Spray, Self::Plant, Self::Water, Self::Fence,
        Self::Road, Self::Stream, Self::Tunnel, Self::Paste,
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
            Self::Room => "Drag a rectangle for four walls.",
            Self::Wall => "Click each corner, at any angle. Click the first again to close the loop.",
            Self::Fence => "Click each corner. Hold a prop to line that up instead of a fence.",
            Self::Beam => "Click each end or bend.",
            Self::Road | Self::Stream => "Click points along the way. It curves through them.",
            Self::Tunnel => "Click where it goes in, and where it comes out.",
            Self::Roof => "Click a wall to roof its building, or drag a rectangle.",
            Self::Dormer => "Click a sloping roof. The walls are of the slot's material.",
            Self::Arch => "Drag on a wall for a doorway, or on the ground.",
            Self::Stairs | Self::Ramp => "Drag from the foot towards the top.",
            Self::Ground | Self::Spray | Self::Plant => "Drag over the ground. Buildings stay as they are.",
            Self::Water => "Click a hollow to flood it, or water to drain it.",
            Self::Paste => "Click where it goes.",
            Self::Move => "Drag the arrows.",
            Self::Stack => "Drag a dot the way that the copies go.",
            Self::Spiral | Self::Cylinder | Self::Cone | Self::Dome | Self::Sphere => {
                "Drag outwards from the middle."
            }
        }
    }

    pub(crate) fn effects(self) -> &'static [Effect] {
        match self {
            Self::Box => &[Effect::Add, Effect::Carve, Effect::Inlay],
            Self::Ground => &[Effect::Raise, Effect::Lower, Effect::Smooth, Effect::Flatten],
            Self::Water => &[Effect::Flood, Effect::Drain, Effect::Spring],
            Self::Arch => &[Effect::Carve, Effect::Add],
            Self::Ramp | Self::Cylinder | Self::Cone | Self::Dome | Self::Sphere => {
                &[Effect::Add, Effect::Carve]
            }
            _ => &[Effect::Add],
        }
    }

    pub(crate) fn can_be_hollow(self) -> bool {
        self.effects().contains(&Effect::Carve)
    }

    /// Whether it is drawn from its middle, and stays as wide as it is deep.
    pub(crate) fn is_round(self) -> bool {
        matches!(self, Self::Spiral | Self::Cylinder | Self::Cone | Self::Dome | Self::Sphere)
    }

    /// Whether it is drawn through points.
    pub(crate) fn follows_points(self) -> bool {
        matches!(self, Self::Wall | Self::Beam | Self::Fence | Self::Road | Self::Stream | Self::Tunnel)
    }

    /// Whether it acts while it is dragged, and has no draft.
    pub(crate) fn is_freehand(self) -> bool {
        matches!(self, Self::Ground | Self::Spray | Self::Plant)
    }

    /// Whether it works on the one spot that is clicked.
    pub(crate) fn takes_spot(self) -> bool {
        matches!(self, Self::Dormer | Self::Water)
    }

    /// Whether its draft is a box.
    pub(crate) fn has_box(self) -> bool {
        !(matches!(self, Self::Hand(_)) || self.follows_points() || self.is_freehand() || self.takes_spot())
    }

    /// Whether it builds in the slot's shape, and not only in its material.
    pub(crate) fn uses_shape(self) -> bool {
        matches!(self, Self::Hand(Hand::Place) | Self::Box | Self::Room | Self::Line)
    }

    /// Whether it puts down blocks that were copied.
    pub(crate) fn carries(self) -> bool {
        matches!(self, Self::Paste | Self::Move)
    }
}
