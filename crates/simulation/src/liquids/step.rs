//! One step of the liquids, as a pure function of the blocks. Which cells are awake decides only how much work it
//! takes: a cell at rest does not move when it is woken. So nothing but the blocks has to be saved.

use glam::IVec3;
use rustc_hash::FxHashSet;
use tetravox_chunk::internal::{BlockLiquidExt, ChunkExt};
use tetravox_chunk::{Chunk, ChunkPos, Materials, Region};
use tetravox_shape::Face;

use super::graph::{Graph, Page, SIDES};
use super::node::NodeId;
use super::terrain::Terrain;
use crate::cell_set::{CellMask, CellSet};

/// A step takes on no further chunk once it has this many cells of liquid. The others have their turn next.
const MOST_CELLS: usize = 1 << 16;

/// What a step starts from, beside the blocks.
#[derive(Clone, Default)]
pub(super) struct Request {
    pub awake: CellSet,
    /// The chunk to begin with.
    pub first: Option<ChunkPos>,
    pub sources_give: bool,
}

#[derive(Default)]
pub(super) struct Outcome {
    /// The chunks as they were read.
    pub read: Vec<(ChunkPos, Chunk)>,
    pub missing: FxHashSet<ChunkPos>,
    /// In order: the changed cells' region, the new chunk, and whether its light may differ.
    pub chunks: Vec<(Region, Chunk, bool)>,
    /// The cells to wake for the next step, and the chunk to begin with.
    pub awake: CellSet,
    pub first: Option<ChunkPos>,
    pub wetted_or_dried: CellSet,
    /// How many more cells are wet than before.
    pub wetted: i64,
    /// How many cells have changed.
    pub moved: usize,
}

pub(super) fn step(request: &Request, terrain: &dyn Terrain, materials: &Materials) -> Outcome {
    let _span = tracing::debug_span!("liquids").entered();
    let expected = request.awake.0.values().map(CellMask::len).sum::<usize>().min(2 * MOST_CELLS) * 2;
    let (mut graph, mut outcome) = (Graph::new(terrain, materials, expected), Outcome::default());
    let mut cells = wet_cells(&mut graph, request, &mut outcome);

    graph.fall(&cells, request.sources_give);
    add_neighbours(&mut graph, &mut cells);
    let fallen = graph.touched.len();
    graph.spread(&cells, request.sources_give);
    cells.extend_from_slice(&graph.touched[fallen..]);
    graph.level(&cells, request.sources_give);

    write_back(graph, &mut outcome);
    outcome
}

/// The awake cells that hold liquid, with each column's in order from the bottom up.
fn wet_cells(graph: &mut Graph<'_>, request: &Request, outcome: &mut Outcome) -> Vec<NodeId> {
    let is_early = |position: &ChunkPos| Some(*position) < request.first;
    let masks = || request.awake.0.iter();
    let in_turn = masks()
        .filter(|(position, _)| !is_early(position))
        .chain(masks().filter(|(position, _)| is_early(position)));
    let mut cells = Vec::new();
    for (&position, mask) in in_turn {
        if cells.len() >= MOST_CELLS {
            outcome.first.get_or_insert(position);
            outcome.awake.add_mask(position, mask);
        } else if let Some(page) = graph.page(position)
            && graph.pages[page as usize].chunk.may_have_material(|material| material.is_liquid())
        {
            mask.cells().for_each(|cell| cells.extend(graph.wet_node(page, cell)));
        }
    }
    cells
}

/// Adds the cells that have been touched, and those that this may have set moving.
fn add_neighbours(graph: &mut Graph<'_>, cells: &mut Vec<NodeId>) {
    for place in 0..graph.touched.len() {
        let id = graph.touched[place];
        cells.push(id);
        cells.extend(Face::ALL.into_iter().filter_map(|face| Some(graph.across(id, face)?.0)));
        if let Some((above, _)) =
            graph.across(id, Face::PosY).filter(|&(above, _)| graph.nodes[above].is_dry())
        {
            cells.extend(SIDES.into_iter().filter_map(|face| Some(graph.across(above, face)?.0)));
        }
    }
}

fn write_back(mut graph: Graph<'_>, outcome: &mut Outcome) {
    outcome.read = graph.pages.iter().map(|page| (page.position, page.chunk.clone())).collect();
    let mut changes = Vec::from_iter(graph.pages.iter().map(|_| None::<(CellMask, bool)>));
    let mut uncovered = CellSet::default();
    for node in graph.touched.iter().map(|&id| &graph.nodes[id]) {
        let Page { chunk, position, .. } = &mut graph.pages[node.page as usize];
        let old = chunk.get(node.cell);
        let new = old.with_amount(node.liquid, node.amount());
        if new == old {
            continue;
        }
        chunk.set(node.cell, new);
        let (mask, changes_light) = changes[node.page as usize].get_or_insert_default();
        mask.insert(node.cell);
        outcome.moved += 1;
        if old.liquid() != new.liquid() {
            *changes_light = true;
            outcome.wetted += i64::from(new.liquid().is_some()) - i64::from(old.liquid().is_some());
            outcome.wetted_or_dried.insert(position.cell(node.cell));
        }
        // A film beside the cell above may now run over an edge.
        if old.liquid().is_some() && !old.has_partial_level() {
            uncovered.insert(position.cell(node.cell) + IVec3::Y);
        }
    }
    uncovered.add(&outcome.wetted_or_dried);
    outcome.awake.add(&uncovered.grown());
    for (page, (mask, changes_light)) in
        graph.pages.into_iter().zip(changes).filter_map(|(page, change)| Some((page, change?)))
    {
        // A level that only rises or sinks changes nothing for the cell under it.
        outcome.awake.add_grown_towards(page.position, &mask, false);
        outcome.chunks.push((mask.bounds(page.position), page.chunk, changes_light));
    }
    outcome.chunks.sort_unstable_by_key(|(region, ..)| region.min().chunk());
    outcome.missing = graph.missing;
}
