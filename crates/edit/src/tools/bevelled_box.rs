//! Small balls as convex polyhedra.
//!
//! Fitted to a true sphere, a ball a few blocks wide is jagged and terraced. A box with its edges and corners
//! cut off at 45° has only faces that shapes can match exactly, and at these sizes it is as round.

use glam::DVec3;
use tetravox_chunk::{CellPos, Region};
use tetravox_shape::Shape;

use super::layer::Layer;

/// Past this radius, flat faces stray more than a block or so from the curve.
pub(crate) const LARGEST_RADIUS: f64 = 10.0;
/// A ball whose radii differ by more than this factor is not approximated by a bevelled box.
const MOST_STRETCH: f64 = 1.4;

#[derive(Clone, Copy)]
pub(crate) struct BevelledBox {
    radii: DVec3,
    /// How far in from the box the bevels reach along each axis.
    bevels: DVec3,
    /// How far into the bevels a point may lie, summed over the axes.
    allowance: f64,
}

impl BevelledBox {
    /// The closest match to an ellipsoid, unless the ellipsoid is too large or too stretched.
    pub(crate) fn like(radii: DVec3) -> Option<Self> {
        let largest = radii.max_element();
        if largest > LARGEST_RADIUS || largest > radii.min_element() * MOST_STRETCH {
            return None;
        }
        let candidates = (0..=largest as u8).flat_map(|bevel| {
            let bevels = (radii * f64::from(bevel) / largest).round().min(radii.floor());
            (bevel..=2 * bevel).map(move |allowance| Self { radii, bevels, allowance: allowance.into() })
        });
        candidates.min_by_key(|bevelled| bevelled.misfit())
    }

    /// The shape in a cell. `from_middle` gives a point's distance from the middle along each axis.
    pub(crate) fn shape(self, cell: CellPos, layer: Layer, from_middle: impl Fn(DVec3) -> DVec3) -> Shape {
        // A facet passes through two cells in a row.
        let (wall, facet_wall) = if layer == Layer::Inside { (1.0, 2.0) } else { (0.0, 0.0) };
        if from_middle(cell.center()).cmpgt(self.radii - wall).any() {
            return Shape::AIR;
        }
        tetravox_fit::facet_of(cell, |corner| self.depth(from_middle(corner.as_dvec3())) - facet_wall)
    }

    fn depth(self, from_middle: DVec3) -> f64 {
        self.allowance - (from_middle - self.radii + self.bevels).max(DVec3::ZERO).element_sum()
    }

    /// How many samples of an octant are in the bevelled box or the ellipsoid but not in both.
    fn misfit(self) -> usize {
        let shares = Region::new([0; 3], [12; 3]).cells().map(|sample| sample.center() / 13.0);
        shares
            .filter(|share| (share.length_squared() <= 1.0) != (self.depth(share * self.radii) >= 0.0))
            .count()
    }
}
