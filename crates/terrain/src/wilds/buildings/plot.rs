//! A canvas of cells, and movable frames of reference to draw on it in.

use std::cell::RefCell;

use glam::IVec3;
use tetravox_chunk::{Block, Region};
use tetravox_shape::internal::SymmetryExt;
use tetravox_shape::{Axis, Symmetry};

use super::kit::{Kit, Piece};
use super::palette::Palette;
use crate::random::Rng;

// The sides, as quarter turns from the front.
pub(super) const SOUTH: usize = 0;
pub(super) const EAST: usize = 1;
pub(super) const NORTH: usize = 2;
pub(super) const WEST: usize = 3;

/// A box of cells that includes its walls. Its lowest layer is its floor.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub min: IVec3,
    pub max: IVec3,
}

impl Room {
    pub(super) fn new(min: [i32; 3], max: [i32; 3]) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    pub(super) fn height(self) -> i32 {
        self.max.y - self.min.y
    }

    /// The middle of its floor.
    pub(super) fn middle(self) -> IVec3 {
        ((self.min + self.max) >> 1_i32).with_y(self.min.y)
    }
}

struct Canvas {
    /// For each cell, its index in `blocks`. Cells that were never drawn on share the first.
    slots: Vec<u16>,
    blocks: Vec<(IVec3, Option<Block>)>,
    rng: Rng,
}

impl Canvas {
    /// Coordinates wrap around, in a box that is larger than any building.
    fn slot(&mut self, cell: IVec3) -> &mut u16 {
        &mut self.slots[((cell.y & 63) << 10 | (cell.z & 31) << 5 | cell.x & 31) as usize]
    }
}

/// A view of a building under way, from some cell and turned some way.
///
/// A cell is *free* until something is put there. Air that is put there keeps it clear of [`add`](Self::add).
#[derive(Clone, Copy)]
pub(super) struct Plot<'a> {
    canvas: &'a RefCell<Canvas>,
    origin: IVec3,
    pub turn: Symmetry,
    pub kit: &'a Kit,
    pub palette: Palette,
}

impl Plot<'_> {
    /// The blocks that a function draws on an empty plot, which is mirrored half of the time.
    pub(super) fn draw(kit: &Kit, palette: Palette, rng: &mut Rng, draw: fn(Plot)) -> Vec<(IVec3, Block)> {
        let (slots, blocks) = (vec![0; 1 << 16], vec![(IVec3::ZERO, None)]);
        let turn = if rng.chance(0.5) { Symmetry::mirror(Axis::X) } else { Symmetry::IDENTITY };
        let canvas = RefCell::new(Canvas { slots, blocks, rng: rng.clone() });
        draw(Plot { canvas: &canvas, origin: IVec3::ZERO, turn, kit, palette });
        let canvas = canvas.into_inner();
        *rng = canvas.rng;
        let drawn = canvas.blocks.into_iter().filter_map(|(cell, block)| Some((cell, block?)));
        drawn.filter(|(cell, block)| cell.y < 0 || !block.is_air()).collect()
    }

    pub(super) fn transformed(self, turn: Symmetry) -> Self {
        Self { turn: turn.then(self.turn), ..self }
    }

    /// The view from a cell towards a side.
    pub(super) fn at(self, cell: impl Into<IVec3>, side: usize) -> Self {
        Self { origin: self.locate(cell), ..self }.transformed(Symmetry::quarter_turns(Axis::Y, side))
    }

    /// This view turned to each side.
    pub(super) fn around(self) -> [Self; 4] {
        [SOUTH, EAST, NORTH, WEST].map(|side| self.at([0; 3], side))
    }

    /// This view and its mirror image in x.
    pub(super) fn mirrored(self) -> [Self; 2] {
        [self, self.transformed(Symmetry::mirror(Axis::X))]
    }

    /// For each side, a view out of a room from the foot of that wall, which runs from x = 0 to the number given.
    pub(super) fn walls(self, Room { min, max }: Room) -> [(Self, i32); 4] {
        let corners = [[min.x, max.z], [max.x, max.z], [max.x, min.z], [min.x, min.z]];
        [SOUTH, EAST, NORTH, WEST].map(|side| {
            (self.at([corners[side][0], min.y, corners[side][1]], side), (max - min)[2 * (side % 2)])
        })
    }

    fn locate(self, cell: impl Into<IVec3>) -> IVec3 {
        self.origin + self.turn.apply(cell.into())
    }

    fn read(self, cell: IVec3) -> Option<Block> {
        let mut canvas = self.canvas.borrow_mut();
        let index = usize::from(*canvas.slot(cell));
        canvas.blocks[index].1
    }

    fn write(self, cell: IVec3, block: Option<Block>) {
        let mut canvas = self.canvas.borrow_mut();
        match usize::from(*canvas.slot(cell)) {
            0 if block.is_none() => {}
            0 => {
                *canvas.slot(cell) = canvas.blocks.len() as u16;
                canvas.blocks.push((cell, block));
            }
            index => canvas.blocks[index].1 = block,
        }
    }

    /// Every cell that is not air, with what [`get`](Self::get) gives for it.
    pub(super) fn blocks(self) -> Vec<(IVec3, Block)> {
        let (canvas, back) = (self.canvas.borrow(), self.turn.inverse());
        let drawn =
            canvas.blocks.iter().filter_map(|&(cell, block)| Some((back.apply(cell - self.origin), block?)));
        drawn.filter(|(_, block)| !block.is_air()).collect()
    }

    /// What a cell holds. It is not turned to suit this view.
    pub(super) fn get(self, cell: impl Into<IVec3>) -> Block {
        self.read(self.locate(cell)).unwrap_or_default()
    }

    /// The inverse of [`get`](Self::get).
    pub(super) fn replace(self, cell: impl Into<IVec3>, block: Block) {
        self.write(self.locate(cell), Some(block));
    }

    pub(super) fn is_air(self, cell: impl Into<IVec3>) -> bool {
        self.get(cell).is_air()
    }

    /// Whether a cell holds a block, and not a prop.
    pub(super) fn is_built(self, cell: impl Into<IVec3>) -> bool {
        self.get(cell).solid().volume() > 0
    }

    pub(super) fn set(self, cell: impl Into<IVec3>, piece: impl Into<Piece>) {
        let cell = self.locate(cell);
        self.kit
            .blocks(piece.into(), self.turn)
            .for_each(|(step, block)| self.write(cell + step, Some(block)));
    }

    pub(super) fn fill(self, a: impl Into<IVec3>, b: impl Into<IVec3>, piece: impl Into<Piece>) {
        let region = Region::new(self.locate(a), self.locate(b));
        for (step, block) in self.kit.blocks(piece.into(), self.turn) {
            region.cells().for_each(|cell| self.write(cell.to_ivec3() + step, Some(block)));
        }
    }

    /// Puts a piece if all its cells are free, and tells whether it did.
    pub(super) fn add(self, cell: impl Into<IVec3>, piece: impl Into<Piece>) -> bool {
        let (cell, piece) = (cell.into(), piece.into());
        let fits = self.kit.steps(piece).all(|step| self.read(self.locate(cell + step)).is_none());
        if fits {
            self.set(cell, piece);
        }
        fits
    }

    /// Makes the cells of a box free again.
    pub(super) fn erase(self, a: impl Into<IVec3>, b: impl Into<IVec3>) {
        Region::new(self.locate(a), self.locate(b))
            .cells()
            .for_each(|cell| self.write(cell.to_ivec3(), None));
    }

    pub(super) fn random<T>(self, roll: impl FnOnce(&mut Rng) -> T) -> T {
        roll(&mut self.canvas.borrow_mut().rng)
    }

    pub(super) fn chance(self, probability: f64) -> bool {
        self.random(|rng| rng.chance(probability))
    }

    /// A number from `low` to `high`, both included.
    pub(super) fn roll(self, low: i32, high: i32) -> i32 {
        low + self.random(|rng| rng.below((high - low + 1) as usize)) as i32
    }

    pub(super) fn pick<T: Copy>(self, choices: &[T]) -> T {
        choices[self.random(|rng| rng.below(choices.len()))]
    }
}
