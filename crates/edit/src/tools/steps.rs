//! Straight and winding stairs, built exactly rather than fitted.

use std::f64::consts::TAU;

use glam::DVec3;
use tetravox_chunk::{CellPos, Region};
use tetravox_shape::{Axis, Face, Shape, Symmetry};

use super::extents::extent;
use super::layer::Layer;

/// How far a spiral climbs in one turn, in quarters. Around the thinnest newel that is half a block a cell.
const TURN: f64 = 16.0;

/// A cell of a flight that climbs a block a cell towards a side, and goes on level at the region's top.
pub(crate) fn straight(region: Region, top: Face, cell: CellPos, layer: Layer) -> Shape {
    let foot = if top.is_positive() { region.min() } else { region.max() };
    let below = (cell - foot).dot(top.normal()) - (cell.y - region.min().y);
    match (layer, below) {
        (Layer::Inside, 2..) if cell.y < region.max().y => Shape::CUBE,
        (Layer::Outside, 1..) => Shape::CUBE,
        (Layer::Outside, 0) => {
            let turns = std::iter::successors(Some(Symmetry::IDENTITY), |turn| {
                Some(turn.then(Symmetry::turn(Axis::Y)))
            });
            let turn = turns.take(4).find(|turn| turn.apply(Face::NegX.normal()) == top.normal());
            turn.map_or(Shape::CUBE, |turn| Shape::STAIRS.transformed(turn))
        }
        _ => Shape::AIR,
    }
}

/// A cell of treads that wind about a newel, and end at the region's top on one side.
pub(crate) fn spiral(region: Region, top: Face, cell: CellPos) -> Shape {
    let size = region.size().as_dvec3();
    let offset = (cell.center() - region.min().corner() - size / 2.0).with_y(0.0);
    if offset.abs().max_element() < 1.0 {
        return Shape::CUBE;
    }
    // The ring of cells around the newel stays whole, or its treads would meet only at their corners.
    if (offset / size * 2.0).length() > 1.0 && offset.abs().max_element() >= 2.0 {
        return Shape::AIR;
    }
    let way = top.normal().as_dvec3();
    let (across, ahead) = (offset.dot(way.cross(DVec3::Y)), offset.dot(way));
    let part = |quarters: f64, hangs| Shape::CUBE.with_extent(Axis::Y, extent(quarters as u8, 0, hangs));
    // A thin landing widens the last tread to the newel's width, so that it meets all of a doorway.
    if cell.y == region.max().y && ahead > 0.0 && (-0.5..0.0).contains(&across) {
        return part(1.0, true);
    }
    let angle = across.atan2(ahead);
    let drop = (angle / TAU * TURN).round().rem_euclid(TURN);
    // Each tread is a block thick, so it has a part in the cell of its surface and a part in the cell below.
    let floor = f64::from(cell.y - region.min().y) * 4.0;
    let surface = size.y * 4.0 - drop - floor;
    match surface.rem_euclid(TURN) {
        _ if surface <= 0.0 => Shape::AIR,
        height @ 1.0..=4.0 => part(height, false),
        height @ 5.0..=7.0 => part(8.0 - height, true),
        _ => Shape::AIR,
    }
}
