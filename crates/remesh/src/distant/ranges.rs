//! At what distance each level is used.

use tetravox_chunk::ColumnPos;
use tetravox_scene::View;
use tetravox_world::World;

use crate::node::Node;

pub(super) const COARSEST: u8 = 7;
/// A node of level 1 splits within this many blocks, where all its children are loaded. Each level doubles it.
pub(super) const SPLIT: f64 = 136.0;

/// A level, and a column of its nodes. Nodes are made a column at a time.
pub(super) type ColumnKey = (u8, ColumnPos);

pub(super) fn split_distance(node: Node) -> f64 {
    SPLIT * f64::from(1 << node.level) / 2.0
}

/// The coarsest level that a view needs, or 0 when it is all loaded.
pub(super) fn top_level(world: &World, view: &View) -> u8 {
    let reaches = |level: &u8| SPLIT * f64::from(1 << level) >= view.distance;
    let is_needed = world.has_overview() && world.detail_distance(view.distance) < view.distance;
    if is_needed { (1..COARSEST).find(reaches).unwrap_or(COARSEST) } else { 0 }
}

/// How far a column is along the ground. `None` when the view has no use for it, even if every range were
/// `slack` times as long.
pub(super) fn distance_if_needed(
    (level, column): ColumnKey,
    view: &View,
    top: u8,
    slack: f64,
) -> Option<f64> {
    let node = Node { level, position: column.chunk(0) };
    let along_ground = |node: Node| node.gap(view.camera.position).with_y(0.0).length();
    let has_use =
        level == top || level < top && along_ground(node.parent()) < split_distance(node.parent()) * slack;
    Some(along_ground(node)).filter(|&far| has_use && far < view.distance * slack)
}
