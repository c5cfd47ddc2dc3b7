//! The outline of a building seen from above, and how far each point within it is from its eaves.
//!
//! For an outline along the grid, the Chebyshev distance to the eaves gives the roof of its straight skeleton.

use std::collections::VecDeque;

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::pitch::RoofStyle;
use crate::tools::land::{CORNERS, square};

const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// A space is a room if no more than this many cells of wall part it from the outside.
const THICKEST_WALL: i32 = 3;

/// Columns, by their x and z.
pub(super) struct Outline(pub FxHashSet<IVec2>);

impl Outline {
    /// Some walls and all that they enclose. An enclosed space that has no outer wall may be left open.
    pub(super) fn enclosing(walls: &FxHashSet<IVec2>, keeps_courtyards: bool) -> Self {
        let bounds =
            walls.iter().map(|&wall| (wall - 1, wall + 1)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = bounds.unwrap_or_default();
        let is_open =
            |place: IVec2| place.cmpge(low).all() && place.cmple(high).all() && !walls.contains(&place);
        let outside = flood_fill(low, is_open);
        let has_outer_wall = |&place: &IVec2| {
            let beyond = |side| {
                (1..=THICKEST_WALL + 1).map(|cells| place + side * cells).find(|next| !walls.contains(next))
            };
            SIDES.into_iter().filter_map(beyond).any(|beyond| outside.contains(&beyond))
        };
        let (mut inside, mut seen) = (walls.clone(), outside.clone());
        for place in (low.y..high.y).flat_map(|z| (low.x..high.x).map(move |x| IVec2::new(x, z))) {
            if is_open(place) && !seen.contains(&place) {
                let space = flood_fill(place, is_open);
                if !keeps_courtyards || space.iter().any(has_outer_wall) {
                    inside.extend(&space);
                }
                seen.extend(space);
            }
        }
        Self(inside)
    }

    pub(super) fn is_on_edge(&self, place: IVec2) -> bool {
        square(place, 1).any(|next| !self.0.contains(&next))
    }

    pub(super) fn grown(&self, cells: i32) -> Self {
        let edge = self.0.iter().filter(|&&place| self.is_on_edge(place));
        Self(edge.flat_map(|&place| square(place, cells)).chain(self.0.iter().copied()).collect())
    }

    /// The distance to the eaves at each corner and middle of the columns and their sides, all in half blocks.
    pub(super) fn distances(&self, style: RoofStyle) -> FxHashMap<IVec2, i32> {
        let mut distances = FxHashMap::default();
        for (first, outwards, length) in
            self.sides().filter(|&(first, outwards, length)| !self.is_gable(first, outwards, length, style))
        {
            let start = 2 * first + 1 + outwards - outwards.perp();
            distances.extend((0..=2 * length).map(|step| (start + outwards.perp() * step, 0)));
        }
        let is_within = |point: IVec2| CORNERS.iter().any(|step| self.0.contains(&((point - step) >> 1)));
        let mut queue = VecDeque::from_iter(distances.keys().copied());
        while let Some(point) = queue.pop_front() {
            let distance = distances[&point] + 1;
            for next in square(point, 1) {
                if !distances.contains_key(&next) && is_within(next) {
                    distances.insert(next, distance);
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// Each straight side: its first column, the way that it faces, and its length.
    fn sides(&self) -> impl Iterator<Item = (IVec2, IVec2, i32)> {
        let faces =
            |place: IVec2, outwards: IVec2| self.0.contains(&place) && !self.0.contains(&(place + outwards));
        let all = self.0.iter().flat_map(|&place| SIDES.map(|outwards| (place, outwards)));
        let firsts = all.filter(move |&(place, outwards)| {
            faces(place, outwards) && !faces(place - outwards.perp(), outwards)
        });
        firsts.map(move |(first, outwards)| {
            (
                first,
                outwards,
                (0..).take_while(|&step| faces(first + outwards.perp() * step, outwards)).count() as i32,
            )
        })
    }

    /// A side between two outer corners is the end of a wing if the wing is deeper than it is wide.
    fn is_gable(&self, first: IVec2, outwards: IVec2, length: i32, style: RoofStyle) -> bool {
        let along = outwards.perp();
        let is_end = || {
            let depth = length + i32::from(outwards.x == 0);
            (0..depth).all(|back| {
                (0..length).all(|step| self.0.contains(&(first + along * step - outwards * back)))
            })
        };
        let juts_out = [-1, length].iter().all(|&step| !self.0.contains(&(first + along * step)));
        match style {
            RoofStyle::Hipped | RoofStyle::Stepped => false,
            RoofStyle::Gabled => juts_out && is_end(),
            RoofStyle::CrossGabled => juts_out && !is_end(),
        }
    }
}

/// A flood fill through the sides of columns.
fn flood_fill(start: IVec2, is_open: impl Fn(IVec2) -> bool) -> FxHashSet<IVec2> {
    let (mut reached, mut frontier) = (FxHashSet::from_iter([start]), vec![start]);
    while let Some(place) = frontier.pop() {
        frontier.extend(
            SIDES.map(|side| place + side).into_iter().filter(|&next| is_open(next) && reached.insert(next)),
        );
    }
    reached
}
