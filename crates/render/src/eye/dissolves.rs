//! Dithered cross-fading between levels of detail. For a moment both are drawn, each in the pixels that the other leaves.

use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::ChunkPos;
use tetravox_remesh::Node;

/// In seconds.
const DURATION: f64 = 0.6;

/// A node's fade runs from −1 to 0 while it comes, and from 0 to 1 while it goes.
pub(crate) struct Dissolves {
    shown: FxHashSet<Node>,
    /// By level and position, so that a chunk can find the node over it.
    fades: FxHashMap<(u8, ChunkPos), (Node, f32)>,
}

impl Dissolves {
    pub(super) fn new(shown: &[Node]) -> Self {
        Self { shown: shown.iter().copied().collect(), fades: FxHashMap::default() }
    }

    pub(super) fn advance(&mut self, shown: &[Node], seconds: f64) {
        let before = std::mem::replace(&mut self.shown, shown.iter().copied().collect());
        for &node in self.shown.symmetric_difference(&before) {
            let start = if before.contains(&node) { 0.0 } else { -1.0 };
            // One that turns back goes on from the share of it that shows.
            let fade =
                self.fades.entry((node.level(), node.position())).and_modify(|(_, fade)| *fade = -*fade);
            fade.or_insert((node, start));
        }
        self.fades.retain(|_, (node, fade)| {
            *fade += (seconds / DURATION) as f32;
            *fade < if self.shown.contains(node) { 0.0 } else { 1.0 }
        });
    }

    /// The fade of a node of a level of detail, if it is dissolving.
    #[inline]
    pub(crate) fn of_node(&self, node: Node) -> Option<f32> {
        self.fades.get(&(node.level(), node.position())).map(|&(_, fade)| fade)
    }

    /// A chunk comes as the node over it goes, and goes as that comes.
    #[inline]
    pub(crate) fn of_chunk(&self, position: ChunkPos) -> Option<f32> {
        let &(_, fade) = self.fades.get(&(1, (position.to_ivec3() >> 1u8).into()))?;
        Some(fade - fade.signum())
    }

    /// The nodes that are no longer chosen, but still show.
    pub(crate) fn going(&self) -> impl Iterator<Item = Node> {
        self.fades.values().map(|&(node, _)| node).filter(|node| !self.shown.contains(node))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_fades_in_and_out_and_turns_back_without_a_jump() {
        let node = Node::from(ChunkPos::new(3, 0, -2));
        let shown =
            |dissolves: &Dissolves| dissolves.of_node(node).map(|fade| (100.0 * (1.0 - fade.abs())).round());
        let mut dissolves = Dissolves::new(&[]);
        dissolves.advance(&[node], DURATION * 0.75);
        assert_eq!((shown(&dissolves), dissolves.going().count()), (Some(75.0), 0));
        dissolves.advance(&[], DURATION * 0.25);
        assert_eq!((shown(&dissolves), dissolves.going().count()), (Some(50.0), 1));
        dissolves.advance(&[], DURATION);
        assert_eq!((shown(&dissolves), dissolves.going().count()), (None, 0));
    }
}
