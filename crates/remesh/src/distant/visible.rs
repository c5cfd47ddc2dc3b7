//! Choosing one level of detail for each place.

use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::ChunkPos;
use tetravox_scene::View;
use tetravox_world::World;

use super::ranges::{SPLIT, distance_if_needed, split_distance, top_level};
use super::upkeep::DistantMeshes;
use crate::node::Node;

/// Within this, nothing coarse is drawn even while the chunks are not ready: it would bury the player.
const NEVER_COARSE: f64 = 48.0;

/// The nodes to draw for one view. They neither overlap nor leave a gap where a mesh is ready.
#[derive(Clone, Debug, Default)]
pub struct VisibleNodes {
    distant: Vec<Node>,
    /// The same as a set. `None` when the view has no levels of detail.
    distant_set: Option<FxHashSet<Node>>,
    eye: DVec3,
}

impl VisibleNodes {
    /// Whether a node's mesh is to be drawn.
    #[inline]
    pub fn contains(&self, node: impl Into<Node>) -> bool {
        let node = node.into();
        match (&self.distant_set, node.level) {
            (None, level) => level == 0,
            (Some(distant), 0) => {
                node.parent().gap(self.eye).length() < SPLIT && !distant.contains(&node.parent())
            }
            (Some(distant), _) => distant.contains(&node),
        }
    }

    /// The visible nodes above level 0, nearest first.
    pub fn distant(&self) -> &[Node] {
        &self.distant
    }
}

impl DistantMeshes {
    /// `is_ready` says whether one of the world's own chunks can be drawn.
    pub(crate) fn visible(
        &self,
        world: &World,
        view: &View,
        is_ready: impl Fn(ChunkPos) -> bool,
    ) -> VisibleNodes {
        let (eye, top) = (view.camera.position, top_level(world, view));
        if top == 0 {
            return VisibleNodes::default();
        }
        let splits = |node: Node| {
            let far = node.gap(eye).length();
            let is_child_ready = |child: ChunkPos| match (node.level - 1, child.column()) {
                (0, _) => is_ready(child),
                key => self.columns.contains_key(&key) || distance_if_needed(key, view, top, 1.0).is_none(),
            };
            let must = far < if node.level == 1 { NEVER_COARSE } else { SPLIT };
            must || far < split_distance(node) && node.children().all(is_child_ready)
        };
        let mut open = FxHashMap::default();
        let is_drawn = |&node: &Node| {
            is_open(node.parent(), top, &splits, &mut open)
                && node.gap(eye).length() < view.distance
                && !splits(node)
        };
        let made = self.columns.values().flatten().copied().filter(|node| node.level <= top);
        let mut distant = Vec::from_iter(made.filter(is_drawn));
        distant.sort_by_cached_key(|node| node.gap(eye).length_squared() as u64);
        VisibleNodes { distant_set: Some(distant.iter().copied().collect()), distant, eye }
    }
}

/// Whether a node and all above it have given way to their children. `known` remembers the answers.
fn is_open(node: Node, top: u8, splits: &impl Fn(Node) -> bool, known: &mut FxHashMap<Node, bool>) -> bool {
    if node.level > top {
        return true;
    }
    known.get(&node).copied().unwrap_or_else(|| {
        let answer = splits(node) && is_open(node.parent(), top, splits, known);
        known.insert(node, answer);
        answer
    })
}
