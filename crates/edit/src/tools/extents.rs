//! Putting shapes together from their extents.

use tetravox_shape::{Axis, Extent, Section, Shape};

/// An extent whose lengths are known to fit.
pub(crate) fn extent(extrude: u8, scale: u8, flipped: bool) -> Extent {
    Extent::new(extrude, scale, flipped).unwrap_or_else(|error| unreachable!("{error}"))
}

/// A section on a face of an axis, extruded along that axis.
pub(crate) fn extruded(section: Section, axis: Axis, along: Extent) -> Shape {
    let (prism, [u, v]) = (section.prism(), axis.others());
    prism.with_extent(u, prism.extent(Axis::X)).with_extent(v, prism.extent(Axis::Y)).with_extent(axis, along)
}
