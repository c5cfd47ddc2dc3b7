//! Sculpting a model's parts from bevelled boxes.

use tetravox::modelling::profile;
use tetravox::prelude::*;

/// A bevelled box across the middle of a model: how far it reaches to either side, from where to where along y and
/// along z, and the width of its bevel.
#[derive(Clone, Copy)]
pub(crate) struct Lump(pub i32, pub [i32; 2], pub [i32; 2], pub i32);

impl Lump {
    /// How far it reaches to either side at a corner of cells.
    fn reach(self, y: i32, z: i32) -> Option<i32> {
        let Self(half_width, [bottom, top], [front, back], bevel) = self;
        let (in_y, in_z) = ((y - bottom).min(top - y), (z - front).min(back - z));
        let reach = half_width - (bevel - in_y).max(0) - (bevel - in_z).max(0);
        (in_y >= 0 && in_z >= 0 && in_y + in_z >= bevel && reach >= 0).then_some(reach)
    }
}

/// Lumps that have been joined, and where they are in the model.
pub(crate) struct Form {
    grid: Grid,
    corner: Vec3,
}

impl Form {
    /// `paint` gets a cell's place in the model, with x counted outwards from the middle on both sides.
    pub(crate) fn of(lumps: &[Lump], paint: impl Fn((i32, i32, i32)) -> Material) -> Self {
        let (mut low, mut high) = (IVec3::MAX, IVec3::MIN);
        for &Lump(half_width, [bottom, top], [front, back], _) in lumps {
            low = low.min(IVec3::new(-half_width, bottom, front));
            high = high.max(IVec3::new(half_width, top, back));
        }
        let digit = |y, z| {
            let reach = lumps.iter().filter_map(|lump| lump.reach(y, z)).max();
            reach.and_then(|reach| char::from_digit(reach as u32, 10)).unwrap_or('.')
        };
        let row = |y| String::from_iter((low.z..=high.z).map(|z| digit(y, z)));
        let rows = Vec::from_iter((low.y..=high.y).rev().map(row));
        let grid = profile(&Vec::from_iter(rows.iter().map(String::as_str)), |cell| {
            let IVec3 { x, y, z } = cell.to_ivec3() + low;
            paint((x.max(-1 - x), y, z))
        });
        Self::at(grid, low.as_vec3())
    }

    pub(crate) fn at(grid: Grid, corner: Vec3) -> Self {
        Self { grid, corner }
    }

    /// A part that turns about a point of the model.
    pub(crate) fn part(&self, name: &str, pivot: [f32; 3]) -> Part {
        Part::new(name, &self.grid).at(self.corner).about(Vec3::from(pivot) - self.corner)
    }

    /// A left and a right part, each `out` from the middle. The pivot is the right one's.
    pub(crate) fn pair(&self, name: &str, parent: &str, out: f32, [x, y, z]: [f32; 3]) -> [Part; 2] {
        SIDES.map(|(side, sign)| {
            let moved = Self::at(self.grid.clone(), self.corner + Vec3::X * out * sign);
            moved.part(&format!("{side} {name}"), [x * sign, y, z]).child_of(parent)
        })
    }
}

/// The names of the sides, and their signs along x.
pub(crate) const SIDES: [(&str, f32); 2] = [("left", -1.0), ("right", 1.0)];
