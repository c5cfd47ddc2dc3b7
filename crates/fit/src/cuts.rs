//! The solids that cut a cell's twelve edges at given quarters: corners, prisms and folds.

use std::sync::LazyLock;

use glam::Vec3;
use rustc_hash::FxHashMap;
use tetravox_shape::{Axis, Crease, Extent, Face, Fold, Shape, Solid};

/// A bit for each quarter of an edge that is inside, from its low end.
pub(crate) type Quarters = u8;
pub(crate) const WHOLE: Quarters = 0b1111;

/// For each of [`Face::ALL`], the corners A, B, C and D of the base of a fold that rises towards it. A cell's corner
/// is numbered `x + 2y + 4z`.
const BASES: [[usize; 4]; 6] =
    [[1, 3, 7, 5], [0, 2, 6, 4], [2, 3, 7, 6], [0, 1, 5, 4], [4, 5, 7, 6], [0, 1, 3, 2]];

/// The low and the high corner of each edge: four along x, then y, then z.
pub(crate) const EDGES: [[usize; 2]; 12] =
    [[0, 1], [2, 3], [4, 5], [6, 7], [0, 2], [1, 3], [4, 6], [5, 7], [0, 4], [1, 5], [2, 6], [3, 7]];

/// The [`Quarters`] of a cell's twelve edges.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Cuts(u64);

/// A solid, with the normals of its surface's two triangles.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub solid: Solid,
    pub normals: [Vec3; 2],
}

static CANDIDATES: LazyLock<FxHashMap<Cuts, Vec<Candidate>>> = LazyLock::new(|| {
    let mut candidates = FxHashMap::<Cuts, Vec<Candidate>>::default();
    for fold in Fold::all() {
        let candidate = Candidate::from(fold);
        for cuts in Cuts::of_fold(fold) {
            let known = candidates.entry(cuts).or_default();
            known.extend(known.iter().all(|known| known.solid != fold.solid()).then_some(candidate));
        }
    }
    // One flat cut is smoother than any fold with the same edges.
    let pieces = Vec::from_iter(corner_pieces());
    let rests = pieces.iter().map(|&(cuts, solid)| (cuts.inverted(), solid.inverted()));
    for (cuts, solid) in rests.chain(pieces.iter().copied()) {
        candidates.insert(cuts, vec![Candidate { solid, normals: [Vec3::ZERO; 2] }]);
    }
    candidates
});

/// Which of the [`EDGES`] runs from a corner along an axis.
fn edge_from(corner: usize, axis: usize) -> usize {
    4 * axis + (corner >> (axis + 1) << axis | corner & ((1 << axis) - 1))
}

impl Cuts {
    pub(crate) const NONE: Self = Self(0);

    /// The solids that have just these cuts.
    #[inline]
    pub(crate) fn candidates(self) -> &'static [Candidate] {
        CANDIDATES.get(&self).map_or(&[], Vec::as_slice)
    }

    /// Those of one of the [`EDGES`].
    #[inline]
    pub(crate) fn edge(self, edge: usize) -> Quarters {
        (self.0 >> (4 * edge)) as u8 & WHOLE
    }

    #[inline]
    pub(crate) const fn with_edge(self, edge: usize, quarters: Quarters) -> Self {
        Self(self.0 | (quarters as u64) << (4 * edge))
    }

    fn with(self, corner: usize, axis: usize, quarters: Quarters) -> Self {
        self.with_edge(edge_from(corner, axis), quarters)
    }

    /// With the inside reaching some quarters from a corner along an axis.
    fn with_reach(self, corner: usize, axis: usize, reach: u8) -> Self {
        let is_high = corner >> axis & 1 == 1;
        self.with(corner, axis, if is_high { WHOLE << (4 - reach) & WHOLE } else { WHOLE >> (4 - reach) })
    }

    fn inverted(self) -> Self {
        Self(self.0 ^ ((1 << 48) - 1))
    }

    /// An edge that lies in the fold's surface may count as inside or outside, so a fold has several.
    fn of_fold(fold: Fold) -> Vec<Self> {
        let (corners, heights) = (BASES[fold.direction().index()], fold.heights());
        let up = fold.direction().axis().index();
        let upright = (0..4).fold(Self::NONE, |cuts, at| cuts.with_reach(corners[at], up, heights[at]));
        (0..4).fold(vec![upright], |all, side| {
            let (corner, next) = (corners[side], (side + 1) % 4);
            let along = (corner ^ corners[next]).trailing_zeros() as usize;
            let choices = |cuts: Self| {
                let with_base = cuts.with(corner, along, WHOLE);
                let other = match [heights[side], heights[next]] {
                    [0, 0] => Some(cuts),
                    [4, 4] => Some(with_base.with(corner ^ 1 << up, along, WHOLE)),
                    _ => None,
                };
                other.into_iter().chain([with_base])
            };
            all.into_iter().flat_map(choices).collect()
        })
    }
}

/// Each tetrahedron at a corner, and each prism along an edge.
fn corner_pieces() -> impl Iterator<Item = (Cuts, Solid)> {
    (0..8 * 125usize).flat_map(|number| {
        let (corner, reaches) =
            (number / 125, [number / 25, number / 5, number].map(|digit| (digit % 5) as u8));
        let tripod = move |cuts: Cuts, corner| {
            (0..3).fold(cuts, |cuts, axis| cuts.with_reach(corner, axis, reaches[axis]))
        };
        let taper =
            |axis: usize| Extent::new(0, reaches[axis], corner >> axis & 1 == 1).unwrap_or(Extent::FULL);
        let (cuts, tip) = (tripod(Cuts::NONE, corner), Shape::new([0, 1, 2].map(taper)));
        let prisms =
            Axis::ALL.into_iter().filter(move |along| reaches[along.index()] == 4).map(move |along| {
                (tripod(cuts, corner ^ 1 << along.index()), tip.with_extent(along, Extent::FULL).into())
            });
        prisms.chain([(cuts, tip.into())])
    })
}

impl From<Fold> for Candidate {
    fn from(fold: Fold) -> Self {
        let (corners, first) = (fold.corners(), usize::from(fold.crease() == Crease::Bd));
        let normals = [first + 1, (first + 3) % 4].map(|third| {
            let normal = (corners[first] - corners[third]).cross(corners[first + 2] - corners[third]);
            (normal * normal.dot(fold.direction().normal()).signum()).as_vec3().normalize()
        });
        Self { solid: fold.solid(), normals }
    }
}

/// The folds that rise towards a face, and cut the edges along its axis as nearly as they can.
pub(crate) fn folds_towards(up: Face, cuts: Cuts) -> impl Iterator<Item = Candidate> {
    let heights =
        BASES[up.index()].map(|corner| cuts.edge(edge_from(corner, up.axis().index())).count_ones() as u8);
    [Crease::Ac, Crease::Bd]
        .into_iter()
        .flat_map(move |crease| Fold::new(up, heights, crease))
        .map(Candidate::from)
}
