//! The solid that cuts a cell's twelve edges at given quarters, where there is one: a corner, a prism or a fold.

use glam::{IVec3, Vec3};
use tetravox_shape::{Axis, Crease, Extent, Face, Fold, Shape, Solid};

/// A bit for each quarter of an edge that is inside, from its low end.
type Quarters = u8;
const WHOLE: Quarters = 0b1111;

/// For each of [`Face::ALL`], the corners A, B, C and D of the base of a fold that rises towards it.
const BASES: [[usize; 4]; 6] =
    [[1, 3, 7, 5], [0, 2, 6, 4], [2, 3, 7, 6], [0, 1, 5, 4], [4, 5, 7, 6], [0, 1, 3, 2]];

/// The density at a corner of a cell, which is inside from 0 up.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub value: i32,
    /// Whether the surface has been moved onto it.
    pub is_snapped: bool,
}

/// Corner `x + 2y + 4z` is at that index.
#[derive(Clone, Copy)]
pub(crate) struct CutCell(pub [Corner; 8]);

/// Each edge is listed twice, by its axis and by each of its ends.
#[derive(Clone, Copy)]
struct Edges([[Quarters; 8]; 3]);

impl CutCell {
    /// Whether a solid has just these cuts.
    pub(crate) fn has_solid(&self) -> bool {
        let edges = self.edges();
        Face::ALL.into_iter().any(|up| edges.heights(up).is_some()) || edges.table_piece().is_some()
    }

    /// That solid, or else the fold that rises the way the density falls.
    pub(crate) fn solid(&self) -> Solid {
        let edges = self.edges();
        let folds = Face::ALL.into_iter().filter_map(|up| Some((up, edges.heights(up)?)));
        edges.table_piece().or_else(|| self.smoothest(folds)).unwrap_or_else(|| self.nearest_fold(edges))
    }

    fn nearest_fold(&self, edges: Edges) -> Solid {
        let outwards = self.outwards();
        let steepest = outwards.abs().max_element();
        let ups = Face::ALL.into_iter().filter(|up| up.normal().dot(outwards) == steepest);
        let heights =
            |up: Face| BASES[up.index()].map(|corner| edges.0[up.axis().index()][corner].count_ones() as u8);
        self.smoothest(ups.map(|up| (up, heights(up)))).unwrap_or(Solid::CUBE)
    }

    /// A bit for each corner that is the nearer end of an edge which is cut between its ends.
    pub(crate) fn snappable(&self) -> u8 {
        let edges = self.edges();
        let is_near_a_cut = |&corner: &usize| {
            (0..3).any(|axis| {
                let [near, far] = [corner, corner ^ 1 << axis].map(|end| self.0[end].value.abs());
                near <= far && !matches!(edges.0[axis][corner], 0 | WHOLE)
            })
        };
        (0..8).filter(is_near_a_cut).fold(0, |bits, corner| bits | 1 << corner)
    }

    fn edges(&self) -> Edges {
        let mut edges = [[0; 8]; 3];
        for (along, up) in edges.iter_mut().zip([Face::PosX, Face::PosY, Face::PosZ]) {
            for low in BASES[up.index()] {
                let high = low | 1 << up.axis().index();
                along[low] = cut(self.0[low], self.0[high]);
                along[high] = along[low];
            }
        }
        Edges(edges)
    }

    /// The negative gradient.
    fn outwards(&self) -> IVec3 {
        let share = |corner: usize| {
            (1 - 2 * ((IVec3::splat(corner as i32) >> IVec3::new(0, 1, 2)) & 1)) * self.0[corner].value
        };
        (0..8).map(share).sum()
    }

    /// The fold whose worse triangle is turned least from the true surface. A tie goes to the ridge.
    fn smoothest(&self, folds: impl Iterator<Item = (Face, [u8; 4])>) -> Option<Solid> {
        let outwards = self.outwards().as_vec3().normalize_or_zero();
        let creased = |(up, heights)| [Crease::Ac, Crease::Bd].map(|crease| Fold::new(up, heights, crease));
        let scored = folds.flat_map(creased).flatten().map(|fold| {
            let (corners, first) = (fold.corners(), usize::from(fold.crease() == Crease::Bd));
            let agreement = |third: usize| {
                let normal = (corners[first] - corners[third]).cross(corners[first + 2] - corners[third]);
                let normal: Vec3 = (normal * normal.dot(fold.direction().normal()).signum()).as_vec3();
                (normal.normalize().dot(outwards) * 256.0).round() as i32
            };
            (agreement(first + 1).min(agreement((first + 3) % 4)), fold.solid())
        });
        scored.max_by_key(|&(agreement, solid)| (agreement, solid.volume())).map(|(_, solid)| solid)
    }
}

/// Linear interpolation, with halves rounded towards the outside so that a mirror image is cut alike.
fn cut(low: Corner, high: Corner) -> Quarters {
    let (inner, outer) = match (low.value >= 0, high.value >= 0) {
        (true, true) => return WHOLE,
        (false, false) => return 0,
        (true, false) => (low, high),
        (false, true) => (high, low),
    };
    let span = inner.value - outer.value;
    let length = match (inner.is_snapped, outer.is_snapped) {
        (false, false) => (8 * inner.value + span) / (2 * span),
        (true, true) if 2 * inner.value >= span => 4,
        (true, _) => 0,
        (false, true) => 4,
    };
    if low.value >= 0 { WHOLE >> (4 - length) } else { WHOLE << (4 - length) & WHOLE }
}

impl Edges {
    fn inverted(mut self) -> Self {
        self.0.as_flattened_mut().iter_mut().for_each(|quarters| *quarters ^= WHOLE);
        self
    }

    /// How far the inside reaches from a corner along an axis, if it is all at that end.
    fn reach(&self, corner: usize, axis: usize) -> Option<u8> {
        let quarters = self.0[axis][corner];
        let from_corner = if corner >> axis & 1 == 1 { quarters.reverse_bits() >> 4 } else { quarters };
        (from_corner & (from_corner + 1) == 0).then_some(from_corner.count_ones() as u8)
    }

    fn table_piece(&self) -> Option<Solid> {
        self.corner_piece().or_else(|| self.inverted().corner_piece().map(Solid::inverted))
    }

    /// A tetrahedron at a corner, or a prism along an edge, if no other edge has any part inside.
    fn corner_piece(&self) -> Option<Solid> {
        let total = self.0.as_flattened().iter().map(|quarters| quarters.count_ones()).sum::<u32>() / 2;
        // A prism has at most one whole edge and four parts.
        (0..8).take_while(|_| total <= 20).find_map(|corner| {
            let reaches = [self.reach(corner, 0)?, self.reach(corner, 1)?, self.reach(corner, 2)?];
            let own = reaches.iter().sum::<u8>();
            if total != own.into() && total + 4 != u32::from(2 * own) {
                return None;
            }
            let taper = |axis: usize| Extent::new(0, reaches[axis], corner >> axis & 1 == 1).ok();
            let tip = Shape::new([taper(0)?, taper(1)?, taper(2)?]);
            if total == own.into() {
                return Some(tip.into());
            }
            let is_drawn_out = |&along: &Axis| {
                let is_alike = |side: Axis| {
                    self.reach(corner ^ 1 << along.index(), side.index()) == Some(reaches[side.index()])
                };
                reaches[along.index()] == 4 && along.others().into_iter().all(is_alike)
            };
            Axis::ALL.into_iter().find(is_drawn_out).map(|along| tip.with_extent(along, Extent::FULL).into())
        })
    }

    /// The heights of the fold that rises towards a face, if its base and its top agree with the other edges.
    fn heights(&self, up: Face) -> Option<[u8; 4]> {
        let (corners, axis) = (BASES[up.index()], up.axis().index());
        let reach = |corner: usize| self.reach(corners[corner], axis);
        let heights = [reach(0)?, reach(1)?, reach(2)?, reach(3)?];
        let agrees = |side: usize| {
            let (corner, ends) = (corners[side], [heights[side], heights[(side + 1) % 4]]);
            let along = &self.0[(corner ^ corners[(side + 1) % 4]).trailing_zeros() as usize];
            let (bottom, top) = (along[corner], along[corner ^ 1 << axis]);
            (bottom == WHOLE || bottom == 0 && ends == [0; 2]) && (top == 0 || top == WHOLE && ends == [4; 2])
        };
        (0..4).all(agrees).then_some(heights)
    }
}
