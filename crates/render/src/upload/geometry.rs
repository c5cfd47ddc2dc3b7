//! The forms of faces that have pipelines of their own.

use tetravox_mesh::internal::{SmoothFace, SmoothGroup};

/// The most cells past its first that a simple face goes on for.
const LONGEST_STRETCH: i32 = 3;

/// What a vertex shader expands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Geometry {
    Faces,
    Quads,
    SmoothFaces,
    /// Smooth faces that are small, whole and of one material, as most are. They need less work in each pixel.
    SimpleFaces,
}

impl Geometry {
    pub(crate) const ALL: [Self; 4] = [Self::Faces, Self::Quads, Self::SmoothFaces, Self::SimpleFaces];
}

/// The place of a group of smooth faces among those that [`split_smooth`] gives.
#[inline]
pub(super) fn smooth_index(group: SmoothGroup, geometry: Geometry) -> usize {
    2 * group as usize + usize::from(geometry == Geometry::SimpleFaces)
}

/// Sets the simple faces of each group apart.
pub(super) fn split_smooth(groups: &[Vec<SmoothFace>; 2]) -> [Vec<SmoothFace>; 4] {
    let mut split = <[Vec<_>; 4]>::default();
    for (group, faces) in SmoothGroup::ALL.into_iter().zip(groups) {
        for &smooth in faces {
            // What is cut from an opaque face is hidden anyway.
            let is_simple = !smooth.is_blended()
                && smooth.face().stretch().max_element() <= LONGEST_STRETCH
                && (group == SmoothGroup::Opaque || smooth.face().cut().is_none());
            let geometry = if is_simple { Geometry::SimpleFaces } else { Geometry::SmoothFaces };
            split[smooth_index(group, geometry)].push(smooth);
        }
    }
    split
}
