use glam::DVec2;

/// A pyramid with eight faces, which have exactly the pitches of slopes and corners.
///
/// All its dimensions are integers, so any union of pyramids is fitted with large, clean facets.
#[derive(Clone, Copy)]
pub(super) struct Pyramid {
    pub center: DVec2,
    pub top: f64,
    /// Half the width of the four faces that look along the axes.
    bevel: f64,
}

impl Pyramid {
    pub(super) fn new(center: DVec2, top: f64, bevel: f64) -> Self {
        Self { center: center.floor(), top: top.floor(), bevel: bevel.floor() }
    }

    /// How far below the top the faces are, at a distance from the centre along x and z.
    #[inline]
    pub(super) fn fall(&self, away: DVec2) -> f64 {
        away.max_element().max(away.element_sum() - self.bevel)
    }

    #[inline]
    pub(super) fn height(&self, point: DVec2) -> f64 {
        self.top - self.fall((point - self.center).abs())
    }

    /// The least height within a rectangle.
    pub(super) fn lowest(&self, min: DVec2, max: DVec2) -> f64 {
        self.top - self.fall((min - self.center).abs().max((max - self.center).abs()))
    }

    /// The greatest height within a rectangle.
    pub(super) fn highest(&self, min: DVec2, max: DVec2) -> f64 {
        self.height(self.center.clamp(min, max))
    }
}
