use glam::DVec3;

/// What a body tries to do. The default is to stand still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// Where to go, in the world's axes. A length of 1 or more is full speed. Walking ignores its y.
    pub direction: DVec3,
    /// Jump, or rise when swimming or flying.
    pub jump: bool,
    /// Go low and slow and stop at edges, or sink when swimming or flying.
    pub crouch: bool,
    /// Go faster.
    pub sprint: bool,
    /// The velocity of what carries it along, such as a wind or a crowd, in blocks a second. Walking ignores its y.
    pub drift: DVec3,
}

impl Intent {
    /// The intent to go in a direction, and nothing else.
    pub fn towards(direction: impl Into<DVec3>) -> Self {
        Self { direction: direction.into(), ..Self::default() }
    }

    /// The horizontal direction, of length 1 at most.
    pub(crate) fn ground_direction(self) -> DVec3 {
        limited(self.direction.with_y(0.0))
    }

    /// The direction for flying or swimming, of length 1 at most.
    pub(crate) fn free_direction(self) -> DVec3 {
        limited(self.direction + DVec3::Y * (f64::from(self.jump) - f64::from(self.crouch)))
    }
}

fn limited(direction: DVec3) -> DVec3 {
    if direction.is_finite() { direction.clamp_length_max(1.0) } else { DVec3::ZERO }
}
