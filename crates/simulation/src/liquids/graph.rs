//! The cells that one step of the liquids looks at, read on demand, with their openings to one another.

use glam::IVec3;
use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::internal::{BlockLiquidExt, ChunkExt, Vessel};
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, LocalPos, Material, Materials};
use tetravox_shape::Face;

use super::terrain::Terrain;

/// An index into [`Graph::nodes`].
pub(super) type NodeId = usize;

/// Stands for every cell that has no room, or is not loaded. It also marks what has not been looked up.
const UNKNOWN: u32 = 0;
const SHUT: u32 = 1;

/// A cell that has room. Amounts and heights are in [units](tetravox_chunk::internal::LIQUID_UNITS).
pub(super) struct Node {
    pub vessel: Vessel,
    pub cell: CellPos,
    page: u32,
    /// It is air until some comes.
    pub liquid: Material,
    pub amount: i32,
    /// What it held before this step.
    pub first_amount: i32,
    pub kind: Kind,
    /// The last pass that has dealt with it.
    pub pass: u8,
    /// Its place in the body that is being levelled.
    pub place: u32,
    links: [u32; 6],
    sills: [i16; 6],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// It keeps its volume.
    Finite,
    Spring,
    /// The liquid that the generator has put there. It gives without end, and takes what comes down on it.
    Sea,
}

impl Node {
    #[inline]
    pub(super) fn is_endless(&self) -> bool {
        self.kind != Kind::Finite
    }

    #[inline]
    pub(super) fn room(&self) -> i32 {
        self.vessel.capacity() - self.amount
    }

    /// The height of its liquid over the cell's floor.
    #[inline]
    pub(super) fn height(&self) -> i32 {
        self.vessel.height_of(self.amount)
    }

    /// Two liquids do not mix.
    #[inline]
    pub(super) fn takes(&self, liquid: Material) -> bool {
        self.amount == 0 || self.liquid == liquid
    }
}

pub(super) struct Page {
    pub position: ChunkPos,
    pub chunk: Chunk,
    generated: Option<Chunk>,
    /// The node of each cell, by layer. Most layers are never looked at.
    layers: [Option<Box<[u32; 1024]>>; 32],
}

pub(super) struct Graph<'a> {
    terrain: &'a dyn Terrain,
    pub materials: &'a Materials,
    pub nodes: Vec<Node>,
    pub pages: Vec<Page>,
    page_numbers: FxHashMap<ChunkPos, Option<u32>>,
    /// The chunks that were wanted, and are not loaded.
    pub missing: FxHashSet<ChunkPos>,
    /// The nodes whose amounts have been touched, some more than once.
    pub touched: Vec<NodeId>,
}

impl<'a> Graph<'a> {
    pub(super) fn new(terrain: &'a dyn Terrain, materials: &'a Materials, expected: usize) -> Self {
        let mut nodes = Vec::with_capacity(expected + 2);
        nodes.extend([UNKNOWN, SHUT].map(|_| new_node(Vessel::shut(), CellPos::default(), 0, Block::AIR)));
        let (pages, page_numbers, missing, touched) = Default::default();
        Self { terrain, materials, nodes, pages, page_numbers, missing, touched }
    }

    pub(super) fn page(&mut self, position: ChunkPos) -> Option<u32> {
        *self.page_numbers.entry(position).or_insert_with(|| {
            let Some(chunk) = self.terrain.chunk(position).filter(|_| position.origin().is_in_world()) else {
                self.missing.insert(position);
                return None;
            };
            self.pages.push(Page {
                position,
                chunk: chunk.unpacked(),
                generated: None,
                layers: Default::default(),
            });
            Some(self.pages.len() as u32 - 1)
        })
    }

    pub(super) fn page_of(&self, node: &Node) -> usize {
        node.page as usize
    }

    /// A cell's node, if it holds any liquid.
    #[inline]
    pub(super) fn wet_node(&mut self, page: u32, cell: LocalPos) -> Option<NodeId> {
        let Page { chunk, position, .. } = &self.pages[page as usize];
        let (material, fill) = chunk.material_and_fill(cell);
        let cell = (material.is_liquid() || fill.is_liquid()).then(|| position.cell(cell))?;
        Some(self.node_in(page, cell)).filter(|&id| id != SHUT).map(|id| id as NodeId)
    }

    /// The neighbour behind a face and the height at which the opening to it begins, unless the face is sealed.
    #[inline]
    pub(super) fn across(&mut self, id: NodeId, face: Face) -> Option<(NodeId, i32)> {
        if self.nodes[id].links[face.index()] == UNKNOWN {
            self.link(id, face);
        }
        let node = &self.nodes[id];
        let next = node.links[face.index()];
        (next != SHUT).then(|| (next as NodeId, node.sills[face.index()].into()))
    }

    /// The neighbour behind a face, if the two may exchange liquid.
    #[inline]
    pub(super) fn open_to(&mut self, id: NodeId, face: Face) -> Option<(NodeId, i32)> {
        let (next, sill) = self.across(id, face)?;
        let (own, other) = (&self.nodes[id], &self.nodes[next]);
        let is_open = match (own.kind, other.kind) {
            _ if !other.takes(own.liquid) => false,
            (Kind::Finite, _) => true,
            (Kind::Spring, kind) => kind == Kind::Finite,
            // What the generator has left dry beside its sea stays dry.
            (Kind::Sea, kind) => {
                kind == Kind::Finite && !(other.amount == 0 && self.is_shore(id, face, next))
            }
        };
        is_open.then_some((next, sill))
    }

    /// Whether the generator itself has made a dry cell that is open to this cell of its sea.
    pub(super) fn is_shore(&mut self, sea: NodeId, face: Face, other: NodeId) -> bool {
        let generated = self.generated(self.nodes[other].page, self.nodes[other].cell);
        let vessel = Vessel::of(generated, self.materials).filter(|_| generated.liquid().is_none());
        vessel.is_some_and(|vessel| self.nodes[sea].vessel.sill(face, &vessel).is_some())
    }

    /// Gives a node some liquid, or takes some. An endless one stays as it is.
    #[inline]
    pub(super) fn add(&mut self, id: NodeId, liquid: Material, amount: i32) {
        let node = &mut self.nodes[id];
        if amount != 0 && !node.is_endless() {
            if node.amount == node.first_amount {
                self.touched.push(id);
            }
            (node.liquid, node.amount) = (liquid, node.amount + amount);
        }
    }

    fn link(&mut self, id: NodeId, face: Face) {
        let Node { cell, page, vessel, .. } = self.nodes[id];
        let there = cell + face.normal();
        let page = if there.chunk() == cell.chunk() { Some(page) } else { self.page(there.chunk()) };
        let next = page.map_or(SHUT, |page| self.node_in(page, there));
        let sill = (next != SHUT).then(|| vessel.sill(face, &self.nodes[next as usize].vessel)).flatten();
        let mut join = |from: usize, face: Face, to: u32| {
            self.nodes[from].links[face.index()] = if sill.is_some() { to } else { SHUT };
            self.nodes[from].sills[face.index()] = sill.unwrap_or(0) as i16;
        };
        join(id, face, next);
        join(next as usize, face.opposite(), id as u32);
    }

    #[inline]
    fn node_in(&mut self, page: u32, cell: CellPos) -> u32 {
        let index = cell.local().index();
        let known = self.pages[page as usize].layers[index / 1024].as_ref().map(|layer| layer[index % 1024]);
        known.filter(|&id| id != UNKNOWN).unwrap_or_else(|| {
            let id = self.read(page, cell);
            self.pages[page as usize].layers[index / 1024].get_or_insert_with(|| Box::new([UNKNOWN; 1024]))
                [index % 1024] = id;
            id
        })
    }

    fn read(&mut self, page: u32, cell: CellPos) -> u32 {
        let block = self.pages[page as usize].chunk.get(cell.local());
        let Some(vessel) = Vessel::of(block, self.materials) else { return SHUT };
        let mut node = new_node(vessel, cell, page, block);
        if block.is_spring() {
            node.kind = Kind::Spring;
        } else if node.amount > 0 && self.generated(page, cell) == block {
            node.kind = Kind::Sea;
        }
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    fn generated(&mut self, page: u32, cell: CellPos) -> Block {
        let Page { position, generated, .. } = &mut self.pages[page as usize];
        generated.get_or_insert_with(|| self.terrain.generated(*position)).get(cell.local())
    }
}

#[inline]
fn new_node(vessel: Vessel, cell: CellPos, page: u32, block: Block) -> Node {
    let (liquid, amount) = (block.liquid().unwrap_or_default(), block.amount());
    let (links, sills) = ([UNKNOWN; 6], [0; 6]);
    Node {
        vessel,
        cell,
        page,
        liquid,
        amount,
        first_amount: amount,
        kind: Kind::Finite,
        pass: 0,
        place: 0,
        links,
        sills,
    }
}

/// The four faces that a liquid spreads through.
pub(super) const SIDES: [Face; 4] = [Face::NegX, Face::PosX, Face::NegZ, Face::PosZ];

/// The order in which cells are dealt with, from the bottom up, so that no result depends on how they were found.
#[inline]
pub(super) fn order(cell: CellPos) -> (i32, i32, i32) {
    let IVec3 { x, y, z } = cell.to_ivec3();
    (y, z, x)
}
