//! Finding the shapes that continue the blocks around a cell.

use std::cmp::Reverse;
use std::sync::LazyLock;

use glam::IVec3;
use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::{CellPos, Material, neighbours};
use tetravox_shape::{Face, QUARTERS, Section, Shape, Solid};
use tetravox_world::World;

use super::family::Family;

/// The best `count` shapes for a cell, best first, judged by the solid blocks around it.
///
/// Those that continue the most neighbours' sections come first. Among them, the ones that stay in a
/// neighbour's plane lead, then the simplest. The list is empty when no shaped block leads into the cell.
pub fn matching_shapes(world: &World, cell: impl Into<CellPos>, count: usize) -> Vec<Shape> {
    best(world, cell.into(), count, |solid| solid.shape().is_some())
        .into_iter()
        .map(Solid::nearest_shape)
        .collect()
}

/// Like [`matching_shapes`], with the folds and the steep hips too.
pub fn matching_solids(world: &World, cell: impl Into<CellPos>, count: usize) -> Vec<Solid> {
    best(world, cell.into(), count, |_| true)
}

fn best(world: &World, cell: CellPos, count: usize, is_wanted: impl Fn(Solid) -> bool) -> Vec<Solid> {
    let around = Surroundings::of(world, cell);
    let wanted = CATALOGUE.solids.iter().filter(|candidate| is_wanted(candidate.solid));
    let mut ranked = Vec::from_iter(
        wanted.filter_map(|candidate| Some((Reverse(around.score(candidate)?), candidate.solid))),
    );
    if count < ranked.len() {
        ranked.select_nth_unstable(count);
        ranked.truncate(count);
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, solid)| solid).collect()
}

/// The outward normal and the offset, in quarters, of a plane that cuts a cell.
type Cut = (IVec3, i32);

struct Candidate {
    solid: Solid,
    sections: [Section; 6],
    /// Its cutting planes, as numbered in [`Catalogue::cut_numbers`].
    cuts: Box<[u16]>,
    is_familiar: bool,
}

/// Every solid but air and the cube.
struct Catalogue {
    solids: Vec<Candidate>,
    cut_numbers: FxHashMap<Cut, u16>,
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let familiar: FxHashSet<Solid> =
        Family::ALL.iter().flat_map(|family| family.members()).map(Solid::from).collect();
    let mut cut_numbers = FxHashMap::default();
    let mut number = |cut: Cut| {
        let next = cut_numbers.len() as u16;
        *cut_numbers.entry(cut).or_insert(next)
    };
    let solids = Solid::all()
        .filter(|&solid| solid != Solid::AIR && solid != Solid::CUBE)
        .map(|solid| Candidate {
            solid,
            sections: Face::ALL.map(|face| solid.section(face)),
            cuts: cuts(solid).into_iter().map(&mut number).collect(),
            is_familiar: familiar.contains(&solid),
        })
        .collect();
    Catalogue { solids, cut_numbers }
});

fn cuts(solid: Solid) -> Vec<Cut> {
    let pieces = solid.pieces();
    let planes = pieces.iter().flat_map(|piece| piece.planes().skip(Face::ALL.len()));
    planes.map(|plane| (plane.normal(), plane.offset())).collect()
}

struct Surroundings {
    /// Each neighbour's section on the face that it shares with the cell.
    sections: [Section; 6],
    /// For each numbered cut, how strongly the neighbours that lie in its plane call for it.
    votes: Vec<u32>,
}

/// How well a shape suits a cell. Scores compare field by field, and higher is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    sections_continued: usize,
    new_cuts: Reverse<usize>,
    cuts: Reverse<usize>,
    votes: u32,
    is_familiar: bool,
    /// The area that rests against neighbours, less the area that is left bare.
    snugness: i32,
}

impl Surroundings {
    fn of(world: &World, cell: CellPos) -> Self {
        let solid =
            |step: IVec3| world.block(cell + step).unwrap_or_default().solid_where(Material::is_solid);
        let mut votes = vec![0; CATALOGUE.cut_numbers.len()];
        for step in neighbours() {
            let axes_apart = step.abs().element_sum();
            for (normal, offset) in cuts(solid(step)) {
                // A slant leads on past an edge, but a level face only into the cell beside it.
                let leads_here = axes_apart == 1 || normal.abs().element_sum() > 1;
                let here = CATALOGUE.cut_numbers.get(&(normal, offset + QUARTERS * normal.dot(step)));
                if let Some(&number) = here.filter(|_| leads_here) {
                    votes[usize::from(number)] += 1 << (2 * (3 - axes_apart));
                }
            }
        }
        Self { sections: Face::ALL.map(|face| solid(face.normal()).section(face.opposite())), votes }
    }

    fn score(&self, solid: &Candidate) -> Option<Score> {
        let facing = || solid.sections.into_iter().zip(self.sections);
        let is_outline = |section| section != Section::EMPTY && section != Section::FULL;
        let sections_continued = facing().filter(|&(own, other)| own == other && is_outline(own)).count();
        let votes = || solid.cuts.iter().map(|&cut| self.votes[usize::from(cut)]);
        if sections_continued == 0 && votes().any(|votes| votes == 0) {
            return None;
        }
        let rests =
            |(own, other): (Section, Section)| own.area() as i32 * if other.covers(own) { 1 } else { -1 };
        Some(Score {
            sections_continued,
            new_cuts: Reverse(votes().filter(|&votes| votes == 0).count()),
            cuts: Reverse(solid.cuts.len()),
            votes: votes().sum(),
            is_familiar: solid.is_familiar,
            snugness: facing().map(rests).sum(),
        })
    }
}
