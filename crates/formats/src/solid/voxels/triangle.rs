use glam::{DVec3, Vec3};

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

    /// The triangle's point that is nearest to another.
    pub(super) fn nearest(&self, point: DVec3) -> DVec3 {
        let normal = self.normal();
        let is_within = |(from, to): (DVec3, DVec3)| (to - from).cross(point - from).dot(normal) > 0.0;
        if self.edges().into_iter().all(is_within) {
            return point - (point - self.0[0]).project_onto(normal);
        }
        let [a, b, c] = self.edges().map(|(from, to)| {
            let along = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
            from.lerp(to, along.clamp(0.0, 1.0))
        });
        let nearer =
            |a: DVec3, b: DVec3| if a.distance_squared(point) < b.distance_squared(point) { a } else { b };
        nearer(nearer(a, b), c)
    }

    /// The weights of its corners that give a point of its plane.
    pub(super) fn barycentric(&self, point: DVec3) -> Vec3 {
        let ([a, b, c], normal) = (self.0.map(|corner| corner - point), self.normal());
        (DVec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|part| part.dot(normal)))
            / normal.length_squared())
        .as_vec3()
    }
}
