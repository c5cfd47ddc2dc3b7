//! Which of the table's sections a grid of smaller blocks covers on a face.

use glam::{IVec2, IVec3};
use tetravox_shape::internal::ShapeExt;
use tetravox_shape::{Face, QUARTERS, Section, Symmetry};

use crate::{Block, Region};

type Outline = Vec<IVec2>;

/// The section of the largest area that lies wholly within what a grid's opaque blocks cover. Those within a
/// quarter of the face count, so that a door with sunken panels still shuts out the light.
pub(super) fn largest_section(block_at: impl Fn(IVec3) -> Block, resolution: i32, face: Face) -> Section {
    let covered = |across: [i32; 2]| {
        let depths = 0..(resolution / QUARTERS).max(1);
        let layers = depths.map(|depth| if face.is_positive() { resolution - 1 - depth } else { depth });
        let sections = layers.map(|layer| block_at(face.axis().point(layer, across)).opaque_section(face));
        sections.max_by_key(|section| section.area()).unwrap_or(Section::EMPTY)
    };
    let columns = Region::new([0; 3], [resolution - 1, resolution - 1, 0]).cells();
    let columns = Vec::from_iter(columns.map(|at| (IVec2::new(at.x, at.y), covered([at.x, at.y]))));
    let gaps = columns.iter().flat_map(|&(at, section)| outlines(section.complement(), 1, at * QUARTERS));
    let gaps = Vec::from_iter(gaps);
    let area: u32 = columns.iter().map(|(_, section)| section.area()).sum();
    let is_covered = |section: &Section| {
        section.area() * resolution.pow(2) as u32 <= area
            && outlines(*section, resolution, IVec2::ZERO)
                .all(|own| gaps.iter().all(|gap| are_apart(&own, gap)))
    };
    Section::all().filter(is_covered).max_by_key(|section| section.area()).unwrap_or(Section::EMPTY)
}

/// A section as anticlockwise convex polygons, scaled and then moved.
fn outlines(section: Section, scale: i32, corner: IVec2) -> impl Iterator<Item = Outline> {
    let place = move |vertex: IVec3| vertex.truncate() * scale + corner;
    section.polygons(Face::PosZ).map(move |polygon| polygon.vertices().map(place).collect())
}

/// The separating axis test. Polygons that only touch are apart.
fn are_apart(a: &Outline, b: &Outline) -> bool {
    let has_separating_edge = |own: &Outline, other: &Outline| {
        let mut edges = own.iter().zip(own.iter().cycle().skip(1));
        edges.any(|(&from, &to)| other.iter().all(|&point| (to - from).perp_dot(point - from) <= 0))
    };
    has_separating_edge(a, b) || has_separating_edge(b, a)
}

/// The section on one face of a cell that has been turned, given those on all six before.
pub(super) fn section_after(sections: &[Section; 6], symmetry: Symmetry, face: Face) -> Section {
    let own_face = symmetry.inverse().face(face);
    turned(sections[own_face.index()], own_face, symmetry)
}

/// What a section on a face becomes when its cell is turned.
fn turned(section: Section, face: Face, symmetry: Symmetry) -> Section {
    if section == Section::EMPTY || section == Section::FULL {
        return section;
    }
    section.prism().prism_along(face.axis()).transformed(symmetry).section(symmetry.face(face))
}
