//! Narrowing the world's draws to the faces that [occlusion culling](crate::occlusion) picks.

use std::ops::Range;

use super::list::{Draw, DrawList, DrawLists, QUAD_CORNERS};
use super::placement::Placement;
use crate::occlusion::{FaceTest, Visibility};
use crate::upload::StoredWorld;

/// The lists that occlusion culling narrows, as they were.
pub(crate) struct Candidates([DrawList; LISTS]);

const LISTS: usize = 7;

#[derive(Clone, Copy)]
struct Role {
    /// Whether it is drawn before the test, and hides other faces.
    is_occluder: bool,
    is_one_sided: bool,
}

impl DrawLists {
    /// Keeps the occluders that showed in the last frame, with the models among them.
    pub(crate) fn pick_shown(&mut self, world: &mut StoredWorld) -> Candidates {
        let candidates = Candidates(self.narrowed().map(|(list, _)| std::mem::take(list)));
        self.pick(&candidates, world, |role, mesh, faces, picks| match mesh {
            _ if !role.is_occluder => {}
            Some((visibility, _)) => visibility.pick_shown(faces, picks.adder()),
            None => picks.add_all(faces),
        });
        candidates
    }

    /// Lists the faces that pass a test instead, but for those that [`pick_shown`](Self::pick_shown) kept.
    pub(crate) fn pick_revealed(
        &mut self,
        candidates: &Candidates,
        world: &mut StoredWorld,
        test: FaceTest<'_>,
    ) {
        self.occluders = self.narrowed().iter().map(|(list, _)| list.faces()).sum();
        self.pick(candidates, world, |role, mesh, faces, picks| match mesh {
            Some((visibility, placement)) => {
                let test = test.placed(placement.offset(), placement.scale(), role.is_one_sided);
                visibility.pick_passing(faces, &test, role.is_occluder, picks.adder());
            }
            None if role.is_occluder => {}
            None => picks.add_all(faces),
        });
    }

    fn narrowed(&mut self) -> [(&mut DrawList, Role); LISTS] {
        let solid = Role { is_occluder: true, is_one_sided: true };
        [
            (&mut self.world.solids.opaque, solid),
            (&mut self.world.solids.cutout, Role { is_one_sided: false, ..solid }),
            (&mut self.foliage, solid),
            (&mut self.hazy, solid),
            (&mut self.distant, solid),
            (&mut self.distant_liquids, Role { is_occluder: false, ..solid }),
            (&mut self.world.translucent, Role { is_occluder: false, is_one_sided: false }),
        ]
    }

    /// Fills the lists with what `choose` picks of each draw. It gets no visibility for a model.
    fn pick(
        &mut self,
        candidates: &Candidates,
        world: &mut StoredWorld,
        mut choose: impl FnMut(Role, Option<(&mut Visibility, &Placement)>, Range<u32>, &mut Picks<'_>),
    ) {
        self.indices.clear();
        for (number, list) in candidates.0.iter().enumerate() {
            let (role, mut draws) = (self.narrowed()[number].1, Vec::new());
            for draw in &list.draws {
                let (start, placement) = (self.indices.len() as u32, draw.placements.start);
                let node = self.nodes.binary_search_by_key(&placement, |&(known, _)| known).ok();
                let visibility =
                    node.and_then(|at| world.get_mut(self.nodes[at].1)?.visibility(draw.source.geometry));
                let mesh = visibility.map(|visibility| (visibility, &self.placements[placement as usize]));
                let mut picks = Picks { indices: &mut self.indices, first: draw.first_face, count: 0 };
                choose(role, mesh, draw.first_face..draw.first_face + draw.face_count, &mut picks);
                if picks.count > 0 {
                    draws.push(Draw {
                        face_count: picks.count,
                        indices: start..self.indices.len() as u32,
                        ..draw.clone()
                    });
                }
            }
            *self.narrowed()[number].0 = DrawList { draws, is_picked: true, first: 0 };
        }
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
    /// What adds a face, given whether it is a triangle.
    #[inline]
    fn adder(&mut self) -> impl FnMut(u32, bool) {
        |face, is_triangle| {
            self.indices.extend(QUAD_CORNERS.map(|corner| 4 * (face - self.first) as u16 + corner));
            self.indices.truncate(self.indices.len() - 3 * usize::from(is_triangle));
            self.count += 1;
        }
    }

    fn add_all(&mut self, faces: Range<u32>) {
        let mut add = self.adder();
        faces.for_each(|face| add(face, false));
    }
}
