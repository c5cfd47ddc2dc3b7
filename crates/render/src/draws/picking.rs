//! Narrowing the world's draws to the faces that [occlusion culling](crate::occlusion) picks.

use std::ops::Range;

use super::list::{Draw, DrawList, DrawLists, QUAD_CORNERS};
use super::placement::Placement;
use crate::occlusion::{FaceTest, Visibility};
use crate::upload::StoredWorld;

/// The lists that occlusion culling narrows, as they were.
pub(crate) struct Candidates {
    solids: [DrawList; 5],
    distant_liquids: DrawList,
}

impl DrawLists {
    /// Keeps the solid faces that showed in the last frame, and all models.
    pub(crate) fn pick_shown(&mut self, world: &mut StoredWorld) -> Candidates {
        let solids = self.solids().map(std::mem::take);
        let picked = solids.each_ref().map(|list| {
            self.picked(list, world, true, |visibility, _, faces, picks| {
                visibility.pick_shown(faces, |face, is_triangle| picks.add(face, is_triangle));
            })
        });
        self.solids().into_iter().zip(picked).for_each(|(list, picked)| *list = picked);
        Candidates { solids, distant_liquids: std::mem::take(&mut self.distant_liquids) }
    }

    /// Lists the faces that pass a test instead, but for those that [`pick_shown`](Self::pick_shown) kept.
    pub(crate) fn pick_revealed(
        &mut self,
        candidates: &Candidates,
        world: &mut StoredWorld,
        test: FaceTest<'_>,
    ) {
        self.occluders = self.solids().iter().map(|list| list.faces()).sum();
        self.indices.clear();
        let mut revealed = |list, is_one_sided, is_drawn_early| {
            self.picked(list, world, false, |visibility, placement, faces, picks| {
                let test = test.placed(placement.offset(), placement.scale(), is_one_sided);
                let pick = |face, is_triangle| picks.add(face, is_triangle);
                if is_drawn_early {
                    visibility.pick_revealed(faces, &test, pick);
                } else {
                    visibility.pick_revealed(faces.clone(), &test, |_, _| ());
                    visibility.pick_shown(faces, pick);
                }
            })
        };
        let solids: [_; 5] = std::array::from_fn(|at| revealed(&candidates.solids[at], at > 0, true));
        self.distant_liquids = revealed(&candidates.distant_liquids, true, false);
        self.solids().into_iter().zip(solids).for_each(|(list, picked)| *list = picked);
    }

    /// Only the first has two sides.
    fn solids(&mut self) -> [&mut DrawList; 5] {
        [
            &mut self.world.solids.cutout,
            &mut self.world.solids.opaque,
            &mut self.foliage,
            &mut self.hazy,
            &mut self.distant,
        ]
    }

    fn picked(
        &mut self,
        list: &DrawList,
        world: &mut StoredWorld,
        keeps_models: bool,
        mut pick: impl FnMut(&mut Visibility, &Placement, Range<u32>, &mut Picks<'_>),
    ) -> DrawList {
        let mut picked = DrawList { is_picked: true, ..DrawList::default() };
        for draw in &list.draws {
            let (start, faces, placement) = (
                self.indices.len(),
                draw.first_face..draw.first_face + draw.face_count,
                draw.placements.start,
            );
            let mut picks = Picks { indices: &mut self.indices, first: faces.start, count: 0 };
            let node = self.nodes.binary_search_by_key(&placement, |&(known, _)| known);
            let mesh = node.ok().and_then(|at| world.get_mut(self.nodes[at].1));
            match mesh.and_then(|mesh| mesh.visibility(draw.source.geometry)) {
                Some(visibility) => pick(visibility, &self.placements[placement as usize], faces, &mut picks),
                None if keeps_models => faces.for_each(|face| picks.add(face, false)),
                None => {}
            }
            if picks.count > 0 {
                let (face_count, indices) = (picks.count, start as u32..self.indices.len() as u32);
                picked.draws.push(Draw { face_count, indices, ..draw.clone() });
            }
        }
        picked
    }
}

/// The indices of one draw's faces.
struct Picks<'a> {
    indices: &'a mut Vec<u16>,
    /// The face that they count from.
    first: u32,
    count: u32,
}

impl Picks<'_> {
    #[inline]
    fn add(&mut self, face: u32, is_triangle: bool) {
        let corners = QUAD_CORNERS.map(|corner| 4 * (face - self.first) as u16 + corner);
        self.indices.extend_from_slice(&corners);
        self.indices.truncate(self.indices.len() - 3 * usize::from(is_triangle));
        self.count += 1;
    }
}
