//! What a world should hold, in a hash map.

use std::collections::HashMap;

use fastrand::Rng;
use tetravox::chunk::PlacedProp;
use tetravox::edit::{Action, Editor};
use tetravox::prelude::*;
use tetravox::shape::{Fold, Solid};

/// Each takes one cell. Among them are some that join their neighbours, glow, sway and show a text.
const PROPS: [&str; 7] = ["fence", "pane", "lantern", "chair", "fern", "hatch", "sign:Soak"];

pub(super) type Blocks = HashMap<CellPos, Block>;

/// A block by its names, since a prop has another handle in each world.
#[derive(Clone, Copy)]
pub(super) enum Recipe {
    Solid(Solid, [&'static str; 2]),
    Prop(&'static str, Symmetry),
}

impl Recipe {
    pub(super) fn random(random: &mut Rng, materials: &[&'static str]) -> Self {
        let solid = match random.u8(..8) {
            0..2 => {
                let turn = Symmetry::all().nth(random.usize(..48)).unwrap();
                return Self::Prop(random.choice(PROPS).unwrap(), turn);
            }
            2..4 => Fold::all().nth(random.usize(..Fold::all().count())).unwrap().into(),
            4..7 => Shape::from_id(random.u16(..)).unwrap_or(Shape::SLOPE).into(),
            _ => Solid::CUBE,
        };
        Self::Solid(solid, [(); 2].map(|()| *random.choice(materials).unwrap()))
    }

    pub(super) fn block(self, world: &mut World) -> Block {
        match self {
            Self::Solid(solid, names) => {
                let [material, fill] = crate::materials(world, names);
                Block::from_solid(solid, material, fill)
            }
            Self::Prop(name, turn) => {
                let prop = world.prop(name).unwrap();
                world.materials().prop_block(PlacedProp::new(prop).transformed(turn))
            }
        }
    }
}

/// All that a block holds, in words that are the same in every world.
pub(super) fn describe(world: &World, block: Block) -> String {
    let list = world.materials();
    let prop = block
        .prop()
        .map(|placed| (&list.prop_definition(placed.prop()).name, placed.state(), placed.symmetry()));
    let names = [block.material(), block.fill()].map(|material| list.name(material));
    format!("{} {names:?} {prop:?} {}", block.solid().id(), block.liquid_volume())
}

pub(super) struct Model {
    /// It gives the generator's blocks, and the handles of all that are in the model.
    untouched: World,
    pub built: Blocks,
}

impl Model {
    pub(super) fn new(generator: impl Generator) -> Self {
        Self { untouched: World::new(generator).unwrap(), built: Blocks::new() }
    }

    pub(super) fn generated(&mut self, cell: CellPos) -> Block {
        self.untouched.load(cell.into()).unwrap();
        self.untouched.block(cell).unwrap()
    }

    fn block(&mut self, cell: CellPos) -> Block {
        self.built.get(&cell).copied().unwrap_or_else(|| self.generated(cell))
    }

    /// Whether a world has the model's block. One that has not loaded the cell is not wrong.
    pub(super) fn agrees(&mut self, world: &World, cell: CellPos) -> bool {
        let expected = self.block(cell);
        world.block(cell).is_none_or(|block| describe(world, block) == describe(&self.untouched, expected))
    }

    #[track_caller]
    pub(super) fn assert_all_in(&mut self, world: &mut World) {
        for cell in Vec::from_iter(self.built.keys().copied()) {
            world.load(cell.into()).unwrap();
            assert!(self.agrees(world, cell), "{cell} holds {}", describe(world, world.block(cell).unwrap()));
        }
    }
}

/// For each cell that an edit changed, the block that it found and the one that it left.
type Step = HashMap<CellPos, [Block; 2]>;

/// An editor, and the model of its history.
pub(super) struct Builder {
    editor: Editor,
    undo: Vec<Step>,
    redo: Vec<Step>,
}

impl Builder {
    pub(super) fn new(editor: Editor) -> Self {
        Self { editor, undo: Vec::new(), redo: Vec::new() }
    }

    pub(super) fn fill(&mut self, world: &mut World, model: &mut Model, region: Region, recipe: Recipe) {
        let block = recipe.block(world);
        self.editor.perform(world, &Action::Fill { region, block }).unwrap();

        let new = recipe.block(&mut model.untouched);
        let cells = region.cells().map(|cell| (cell, [model.block(cell), new]));
        let step = Step::from_iter(cells.filter(|(_, [old, new])| old != new));
        if !step.is_empty() {
            model.built.extend(step.keys().map(|&cell| (cell, new)));
            self.undo.push(step);
            self.redo.clear();
        }
    }

    pub(super) fn undo(&mut self, world: &mut World, model: &mut Model) {
        let Some(step) = self.undo.pop() else { return };
        self.editor.perform(world, &Action::Undo).unwrap();
        self.redo.push(take_back(model, step));
    }

    pub(super) fn redo(&mut self, world: &mut World, model: &mut Model) {
        let Some(step) = self.redo.pop() else { return };
        self.editor.perform(world, &Action::Redo).unwrap();
        self.undo.push(take_back(model, step));
    }
}

/// Restores the cells that nobody else has changed since, and returns the step the other way round.
fn take_back(model: &mut Model, mut step: Step) -> Step {
    for (&cell, blocks) in &mut step {
        if model.block(cell) == blocks[1] {
            model.built.insert(cell, blocks[0]);
        }
        blocks.reverse();
    }
    step
}
