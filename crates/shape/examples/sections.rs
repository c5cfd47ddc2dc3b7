//! Prints the manual's picture of cross-sections and culling as SVG. Every outline and verdict is a look-up.

use glam::{DVec2, DVec3, IVec3};
use tetravox_shape::{Axis, Face, QUARTERS, Section, Shape};

const OWN: [f64; 3] = [232.0, 138.0, 70.0];
const NEIGHBOUR: [f64; 3] = [96.0, 150.0, 214.0];
/// The length of a cell's side in the picture.
const SIDE: f64 = 64.0;

fn text(at: DVec2, words: &str, anchor: &str) {
    println!(r#"<text x="{}" y="{}" text-anchor="{anchor}">{words}</text>"#, at.x, at.y);
}

fn polygon(points: impl Iterator<Item = DVec2>, color: [f64; 3], style: &str) {
    let points = Vec::from_iter(points.map(|point| format!("{:.1},{:.1}", point.x, point.y))).join(" ");
    let [red, green, blue] = color.map(f64::round);
    println!(r#"<polygon points="{points}" fill="rgb({red},{green},{blue})" {style}/>"#);
}

/// A shape in an oblique view, with its cell's corner at −x, −y and +z on a point.
fn solid(at: DVec2, shape: Shape, color: [f64; 3]) {
    let towards_eye = DVec3::new(0.5, 0.35, 1.0);
    let place = |vertex: IVec3| {
        let point = vertex.as_dvec3() / f64::from(QUARTERS) - DVec3::Z;
        at + (point - towards_eye * point.z).truncate() * DVec2::new(SIDE, -SIDE)
    };
    let mut faces = Vec::from_iter(shape.polygons().filter(|face| face.normal().dot(towards_eye) > 0.0));
    faces.sort_by_key(|face| face.face() == Some(Face::PosZ));
    for face in faces {
        let light = 0.72 + 0.28 * face.normal().dot(DVec3::new(-0.2, 0.6, 0.75));
        polygon(face.vertices().map(place), color.map(|channel| channel * light), "");
    }
}

/// Sections along z, one on top of the other, in their square.
fn outlines(at: DVec2, sections: &[(Section, [f64; 3])]) {
    let place =
        |vertex: IVec3| at + vertex.truncate().as_dvec2() * DVec2::new(SIDE, -SIDE) / f64::from(QUARTERS);
    for &(section, color) in sections {
        let parts = section.polygons(Face::PosZ);
        parts.for_each(|part| polygon(part.vertices().map(place), color, r#"shape-rendering="crispEdges""#));
    }
    println!(
        r#"<rect x="{}" y="{}" width="{SIDE}" height="{SIDE}" fill="none" stroke="gray"/>"#,
        at.x,
        at.y - SIDE
    );
}

fn main() {
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 860 560" font-family="sans-serif" font-size="14">"#
    );
    println!(r#"<rect width="860" height="560" fill="white"/>"#);

    text(
        DVec2::new(20.0, 26.0),
        "Five of the 30 shapes on the line x0+4/y0+4 of the table, and the one cross-section that they share",
        "start",
    );
    let is_shown =
        |shape: &Shape| matches!(shape.extent(Axis::Z), along if !along.is_flipped() && along.reach() == 4);
    for (column, shape) in (0..).zip(Shape::SLOPE.line(Axis::Z).filter(is_shown)) {
        let at = DVec2::new(40.0 + 130.0 * f64::from(column), 130.0);
        solid(at, shape, OWN);
        text(
            at + DVec2::new(SIDE / 2.0, 20.0),
            shape.to_string().rsplit('/').next().unwrap_or_default(),
            "middle",
        );
    }
    outlines(DVec2::new(740.0, 130.0), &[(Shape::SLOPE.cross_section(Axis::Z), OWN)]);
    text(DVec2::new(740.0 + SIDE / 2.0, 150.0), "cross_section(Z)", "middle");

    let columns = [40.0, 190.0, 320.0, 470.0, 600.0];
    for (x, title) in
        columns.into_iter().zip(["A block", "Its section", "Its neighbour", "Its section", "covers?"])
    {
        text(DVec2::new(x + SIDE / 2.0, 205.0), title, "middle");
    }
    for (row, neighbour) in (0..).zip([Shape::SLOPE, Shape::STAIRS, Shape::SLAB]) {
        let at = |column: usize| DVec2::new(columns[column], 310.0 + 112.0 * f64::from(row));
        let (own, theirs) = (Shape::SLOPE.section(Face::PosZ), neighbour.section(Face::NegZ));
        solid(at(0), Shape::SLOPE, OWN);
        outlines(at(1), &[(own, OWN)]);
        solid(at(2), neighbour, NEIGHBOUR);
        outlines(at(3), &[(theirs, NEIGHBOUR)]);
        outlines(at(4), &[(own, OWN), (theirs, NEIGHBOUR)]);
        let verdict = if theirs.covers(own) { "Yes: the face is culled" } else { "No: the face is drawn" };
        text(at(4) + DVec2::new(SIDE + 16.0, -SIDE / 2.0 + 5.0), verdict, "start");
    }
    println!("</svg>");
}
