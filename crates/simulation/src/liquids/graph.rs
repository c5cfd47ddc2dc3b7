//! The cells that one step of the liquids looks at, read on demand, with their openings to one another.

use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::internal::{BlockLiquidExt, ChunkExt, LIQUID_UNITS, Vessel};
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, LocalPos, Material, Materials};
use tetravox_shape::{Face, Solid};

use super::node::{Kind, Node, NodeId, SHUT, UNKNOWN};
use super::terrain::Terrain;

/// The four faces that a liquid spreads through.
pub(super) const SIDES: [Face; 4] = [Face::NegX, Face::PosX, Face::NegZ, Face::PosZ];

/// The vessel of a cell without a solid or a prop, which needs no look-up.
const EMPTY: u32 = 0;

pub(super) struct Page {
    pub position: ChunkPos,
    pub chunk: Chunk,
    /// `Some(None)` if the generator has put no liquid there.
    sea: Option<Option<Chunk>>,
    /// The node of each cell, by layer. Most layers are never looked at.
    layers: [Option<Box<[u32; 1024]>>; 32],
}

pub(super) struct Graph<'a> {
    terrain: &'a dyn Terrain,
    pub materials: &'a Materials,
    pub nodes: Vec<Node>,
    pub pages: Vec<Page>,
    page_numbers: FxHashMap<ChunkPos, Option<u32>>,
    vessels: Vec<Vessel>,
    /// The chunks that were wanted, and are not loaded.
    pub missing: FxHashSet<ChunkPos>,
    /// The nodes that have gained or lost anything.
    pub touched: Vec<NodeId>,
    /// For each node of a body that is being levelled, whether it is under a surface that sinks.
    pub sinks: Vec<Option<bool>>,
    /// For each node of a body that spills, how many cells it is from the nearest that goes over an edge.
    pub distances: Vec<u32>,
}

impl<'a> Graph<'a> {
    pub(super) fn new(terrain: &'a dyn Terrain, materials: &'a Materials, expected: usize) -> Self {
        let mut nodes = Vec::with_capacity(expected + 2);
        nodes.extend([UNKNOWN, SHUT].map(|_| Node::default()));
        let (pages, page_numbers, missing, touched, sinks, distances) = Default::default();
        let vessels = Vec::from_iter(Vessel::of(Block::AIR, materials));
        Self { terrain, materials, nodes, pages, page_numbers, vessels, missing, touched, sinks, distances }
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
                sea: None,
                layers: Default::default(),
            });
            Some(self.pages.len() as u32 - 1)
        })
    }

    #[inline]
    pub(super) fn cell(&self, id: NodeId) -> CellPos {
        let node = &self.nodes[id];
        self.pages[node.page as usize].position.cell(node.cell)
    }

    /// A height over a cell's floor, as one in the world.
    #[inline]
    pub(super) fn head(&self, id: NodeId, height: i32) -> i64 {
        let node = &self.nodes[id];
        let y = 32 * i64::from(self.pages[node.page as usize].position.y) + node.cell.index() as i64 / 1024;
        y * i64::from(LIQUID_UNITS) + i64::from(height)
    }

    /// A key that puts the cells of a body in one order, however they were found.
    #[inline]
    pub(super) fn order(&self, id: NodeId) -> u64 {
        let CellPos { x, y, z } = self.cell(id);
        [y, z, x].into_iter().fold(0, |key, along| key << 21 | u64::from(along.cast_unsigned() % (1 << 21)))
    }

    /// How much a node holds when it is flooded to a height from 0 to a whole block.
    #[inline]
    pub(super) fn volume_below(&self, node: &Node, height: i32) -> i32 {
        if node.vessel == EMPTY { height } else { self.vessels[node.vessel as usize].volume_below(height) }
    }

    #[inline]
    pub(super) fn height_of(&self, node: &Node, amount: i32) -> i32 {
        if node.vessel == EMPTY { amount } else { self.vessels[node.vessel as usize].height_of(amount) }
    }

    /// A cell's node, if it holds any liquid.
    #[inline(always)]
    pub(super) fn wet_node(&mut self, page: u32, cell: LocalPos) -> Option<NodeId> {
        let chunk = &self.pages[page as usize].chunk;
        (chunk.rows()[cell.index() / 32].occupied() >> (cell.index() % 32) & 1 == 1).then_some(())?;
        let (material, fill) = chunk.material_and_fill(cell);
        let id = (material.is_liquid() || fill.is_liquid()).then(|| self.node_in(page, cell))?;
        (id != SHUT).then_some(id as NodeId)
    }

    /// The neighbour behind a face and the height at which the opening to it begins, unless the face is sealed.
    #[inline(always)]
    pub(super) fn across(&mut self, id: NodeId, face: Face) -> Option<(NodeId, i32)> {
        if self.nodes[id].links[face.index()] == UNKNOWN {
            self.link(id, face);
        }
        let node = &self.nodes[id];
        let next = node.links[face.index()];
        (next != SHUT).then(|| (next as NodeId, node.sills[face.index()].into()))
    }

    /// Whether a node may give liquid to its neighbour behind a face that is not sealed.
    #[inline(always)]
    pub(super) fn may_give(&mut self, id: NodeId, face: Face, next: NodeId) -> bool {
        let (own, other) = (&self.nodes[id], &self.nodes[next]);
        match own.kind {
            _ if !other.takes(own.liquid) => false,
            Kind::Finite => true,
            Kind::Spring => !other.is_endless(),
            // What the generator has left dry beside its sea stays dry.
            Kind::Sea => !(other.is_endless() || other.is_dry() && self.is_shore(id, face, next)),
        }
    }

    /// Whether the generator itself has made a dry cell that is open to this cell of its sea.
    pub(super) fn is_shore(&self, sea: NodeId, face: Face, other: NodeId) -> bool {
        let cell = self.cell(other);
        let generated = self.terrain.generated(cell.chunk()).get(cell.local());
        let vessel = Vessel::of(generated, self.materials).filter(|_| generated.liquid().is_none());
        vessel
            .is_some_and(|vessel| self.vessels[self.nodes[sea].vessel as usize].sill(face, &vessel).is_some())
    }

    /// Gives a node some liquid, or takes some. An endless one stays as it is.
    #[inline(always)]
    pub(super) fn add(&mut self, id: NodeId, liquid: Material, amount: i32) {
        let node = &self.nodes[id];
        if amount != 0 && !node.is_endless() {
            let amount = node.amount() + amount;
            let (height, node) = (self.height_of(node, amount), &mut self.nodes[id]);
            if !std::mem::replace(&mut node.is_touched, true) {
                self.touched.push(id);
            }
            (node.liquid, node.amount, node.height) = (liquid, amount as i16, height as i16);
        }
    }

    #[inline(always)]
    fn link(&mut self, id: NodeId, face: Face) {
        let Node { cell, page, vessel, .. } = self.nodes[id];
        let (shift, is_positive) = ([0, 10, 5][face.axis().index()], face.is_positive());
        let is_at_border = cell.index() >> shift & 31 == if is_positive { 31 } else { 0 };
        let step = if is_at_border { 31 << shift } else { 1 << shift };
        let there = LocalPos::from_index(if is_positive != is_at_border {
            cell.index() + step
        } else {
            cell.index() - step
        });
        let page = if is_at_border {
            self.page(self.pages[page as usize].position + face.normal())
        } else {
            Some(page)
        };
        let next = page.map_or(SHUT, |page| self.node_in(page, there));
        let sill = match self.nodes[next as usize].vessel {
            _ if next == SHUT => None,
            EMPTY if vessel == EMPTY => Some(0),
            other => self.vessels[vessel as usize].sill(face, &self.vessels[other as usize]),
        };
        let mut join = |from: usize, face: Face, to: u32| {
            let node = &mut self.nodes[from];
            (node.links[face.index()], node.sills[face.index()]) =
                sill.map_or((SHUT, 0), |sill| (to, sill as i16));
        };
        join(id, face, next);
        join(next as usize, face.opposite(), id as u32);
    }

    #[inline(always)]
    fn node_in(&mut self, page: u32, cell: LocalPos) -> u32 {
        match &self.pages[page as usize].layers[cell.index() / 1024] {
            Some(layer) if layer[cell.index() % 1024] != UNKNOWN => layer[cell.index() % 1024],
            _ => self.read(page, cell),
        }
    }

    #[inline(never)]
    fn read(&mut self, page: u32, cell: LocalPos) -> u32 {
        let block = self.pages[page as usize].chunk.get(cell);
        let id = match block.walls() {
            Solid::CUBE => SHUT,
            _ => self.add_node(page, cell, block).unwrap_or(SHUT),
        };
        let layer = &mut self.pages[page as usize].layers[cell.index() / 1024];
        layer.get_or_insert_with(|| Box::new([UNKNOWN; 1024]))[cell.index() % 1024] = id;
        id
    }

    #[inline(always)]
    fn add_node(&mut self, page: u32, cell: LocalPos, block: Block) -> Option<u32> {
        let (liquid, amount) = (block.liquid().unwrap_or_default(), block.amount());
        let (vessel, capacity, height) = if block.is_shaped() {
            let vessel = self.vessels.push_mut(Vessel::of(block, self.materials)?);
            let (capacity, height) = (vessel.capacity(), vessel.height_of(amount));
            (self.vessels.len() as u32 - 1, capacity, height)
        } else {
            (EMPTY, LIQUID_UNITS, amount)
        };
        let kind = match amount {
            _ if block.is_spring() => Kind::Spring,
            1.. if self.sea(page).is_some_and(|sea| sea.get(cell) == block) => Kind::Sea,
            _ => Kind::Finite,
        };
        let [amount, capacity, height] = [amount, capacity, height].map(|units| units as i16);
        self.nodes.push(Node {
            page,
            vessel,
            liquid,
            amount,
            capacity,
            height,
            cell,
            kind,
            ..Node::default()
        });
        Some(self.nodes.len() as u32 - 1)
    }

    #[inline]
    fn sea(&mut self, page: u32) -> Option<&Chunk> {
        let Page { position, sea, .. } = &mut self.pages[page as usize];
        let generate = || {
            Some(self.terrain.generated(*position))
                .filter(|chunk| chunk.may_have_material(Material::is_liquid))
        };
        sea.get_or_insert_with(generate).as_ref()
    }
}
