use glam::DVec3;

/// Three corners, in blocks.
#[derive(Clone, Copy)]
pub(super) struct Triangle(pub [DVec3; 3]);

impl Triangle {
    /// The normal, as long as twice the area.
    pub(super) fn normal(&self) -> DVec3 {
        let [a, b, c] = self.0;
        (b - a).cross(c - a)
    }

    pub(super) fn edges(&self) -> [(DVec3, DVec3); 3] {
        let [a, b, c] = self.0;
        [(a, b), (b, c), (c, a)]
    }

    /// The lowest and the highest corner of the box around it.
    pub(super) fn bounds(&self) -> (DVec3, DVec3) {
        let [a, b, c] = self.0;
        (a.min(b).min(c), a.max(b).max(c))
    }
}

/// A triangle with what is needed to measure many points against it.
pub(super) struct TriangleQuery {
    corners: [DVec3; 3],
    /// Of unit length.
    pub normal: DVec3,
    /// How the weights of the second and the third corner grow with a step from the first.
    gradients: [DVec3; 2],
}

impl TriangleQuery {
    pub(super) fn new(triangle: &Triangle) -> Self {
        let (corners @ [a, b, c], normal) = (triangle.0, triangle.normal());
        let scaled = normal / normal.length_squared();
        Self {
            corners,
            normal: normal.normalize_or_zero(),
            gradients: [(c - a).cross(scaled), scaled.cross(b - a)],
        }
    }

    /// The weights of its corners that give the nearest point of its plane.
    #[inline]
    pub(super) fn barycentric(&self, point: DVec3) -> DVec3 {
        let [second, third] = [0, 1].map(|corner| self.gradients[corner].dot(point - self.corners[0]));
        DVec3::new(1.0 - second - third, second, third)
    }

    /// The distance to a point, if that is under a limit.
    #[inline]
    pub(super) fn distance_under(&self, point: DVec3, limit: f64) -> Option<f64> {
        let to_plane = (point - self.corners[0]).dot(self.normal).abs();
        if to_plane >= limit {
            return None;
        }
        let (weights, mut squared) = (self.barycentric(point), f64::MAX);
        if weights.min_element() >= 0.0 {
            return Some(to_plane);
        }
        // The nearest point is on an edge that the point lies beyond.
        for opposite in (0..3).filter(|&corner| weights[corner] < 0.0) {
            let from = self.corners[(opposite + 1) % 3];
            let (edge, step) = (self.corners[(opposite + 2) % 3] - from, point - from);
            squared = squared.min(
                (step - edge * (step.dot(edge) / edge.length_squared()).clamp(0.0, 1.0)).length_squared(),
            );
        }
        (squared < limit * limit).then(|| squared.sqrt())
    }
}
