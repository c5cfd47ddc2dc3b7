//! All that a builder can ask for, as plain data.

use std::sync::Arc;

use glam::DVec3;
use tetravox_chunk::{Block, CellPos, Grid, Material, Ray, Region};
use tetravox_shape::{Face, Symmetry};
use tetravox_world::WorldError;

use crate::mirror::Mirror;
use crate::tools::{Brush, Cover, Family, GroundBrush, Paste, Relief, Sculpt, Sweep};

/// One step of building, for an [`Editor`](crate::Editor) to perform. A click, a console command and a message
/// from another player all become one. The editor's mirror repeats it, unless its page says otherwise.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's page explains its fields")]
pub enum Action {
    /// Puts blocks in cells, which may lie in as many chunks as a [region](tetravox_world::World::check_region).
    Set(Vec<(CellPos, Block)>),
    /// Puts a block in every cell of a region.
    Fill { region: Region, block: Block },
    /// Builds a region's four walls, floor and ceiling.
    Shell { region: Region, block: Block },
    /// Builds a region's four walls.
    Walls { region: Region, block: Block },
    /// Builds a straight line between two cells, as [`Plan::line`](crate::Plan::line) says.
    Line { from: CellPos, to: CellPos, block: Block },
    /// Adds a solid, or carves it out if the material is air.
    Brush { brush: Brush, material: Material },
    /// Changes the ground within a circle.
    Relief { relief: Relief, center: DVec3, radius: u16 },

    /// Puts a piece of a family where a ray meets a block, turned to suit.
    Place { ray: Ray, material: Material, family: Family },
    /// Removes the block that a ray meets.
    Remove { ray: Ray },
    /// Changes the material that a ray meets.
    Paint { ray: Ray, material: Material },
    /// Changes the material of the rest of that cell.
    PaintFill { ray: Ray, fill: Material },
    /// Moves the face, edge or corner that a ray meets.
    Sculpt { ray: Ray, stroke: Sculpt },
    /// Gives a cell the shape that best continues its neighbours.
    Match { cell: CellPos, material: Material },

    /// Puts one material in the place of another. It is not mirrored.
    Replace { region: Region, old: Material, new: Material },
    /// Empties a region. It is not mirrored.
    Clear(Region),
    /// Takes a region's blocks, turns them, and puts their lowest corner at a cell. It is not mirrored.
    Move { region: Region, symmetry: Symmetry, corner: CellPos, paste: Paste },
    /// Turns or flips a region's blocks about their middle. It is not mirrored.
    Transform { region: Region, symmetry: Symmetry },
    /// Adds copies of a region's blocks side by side.
    Stack { region: Region, towards: Face, copies: u32 },
    /// Puts a grid's blocks, such as an import's, with its lowest corner at a cell. It is not mirrored.
    Insert { grid: Arc<Grid>, corner: CellPos },

    /// Copies a region to the clipboard.
    Copy(Region),
    /// Copies a region to the clipboard, and empties it. It is not mirrored.
    Cut(Region),
    /// Puts the clipboard, turned, with its lowest corner at a cell.
    Paste { symmetry: Symmetry, corner: CellPos, paste: Paste },
    /// Puts a grid on the clipboard.
    SetClipboard(Arc<Grid>),
    /// Sets the mirror, or turns it off.
    SetMirror(Option<Mirror>),
    /// Takes back the editor's last step.
    Undo,
    /// Makes its last undone step again.
    Redo,
    /// Puts a block in a cell, with all the other cells of its prop.
    SetProp { cell: CellPos, block: Block },
    /// Puts a block's prop where a ray meets a block, turned to suit.
    PlaceProp { ray: Ray, block: Block },
    /// Takes the usable prop in a cell to its next state. It is not mirrored.
    Use(CellPos),
    /// Defines a prop as a region's blocks, as [`Selection::shrunk`](crate::Selection::shrunk) says. They stay, and
    /// the definition cannot be undone.
    Shrink { region: Region, name: String, resolution: Option<u8>, state: Option<String> },
    /// Puts the blocks of the prop in a cell at full size, with their lowest corner at another. It is not mirrored.
    Expand { cell: CellPos, corner: CellPos },

    /// Builds a wall, a beam, a row, a road, a stream or a tunnel through points.
    Sweep { sweep: Sweep, block: Block },
    /// Builds a roof over an outline.
    Cover { cover: Cover, material: Material },
    /// Builds a dormer on the roof at a cell, as [`Plan::dormer`](crate::Plan::dormer) says.
    Dormer { cell: CellPos, width: u8, walls: Material, window: Block },
    /// Makes one dab of a brush on the ground.
    Dab { brush: GroundBrush, center: DVec3 },
    /// Pours a liquid into a hollow, up to the top of a cell. It is not mirrored.
    Flood { cell: CellPos, material: Material },
    /// Removes the body of liquid at a cell. It is not mirrored.
    Drain(CellPos),
}

impl Action {
    /// How far the ray of an action looks for a block.
    pub const REACH: f64 = 256.0;

    /// Whether doing only a part of it would lose blocks or double them.
    pub(crate) fn is_indivisible(&self) -> bool {
        matches!(self, Self::Move { .. } | Self::Transform { .. } | Self::Cut(_) | Self::Flood { .. })
    }

    pub(crate) fn is_mirrored(&self) -> bool {
        use Action::{Clear, Cut, Drain, Expand, Flood, Insert, Move, Replace, Transform, Use};
        !matches!(
            self,
            Replace { .. }
                | Clear(_)
                | Move { .. }
                | Transform { .. }
                | Insert { .. }
                | Cut(_)
                | Use(_)
                | Expand { .. }
                | Flood { .. }
                | Drain(_)
        )
    }
}

/// Why an action was not performed. Nothing has changed when one is returned.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ActionError {
    /// The ray meets no block within [`Action::REACH`].
    #[error("the ray meets nothing within {} blocks", Action::REACH)]
    NothingAimedAt,
    /// A piece has nowhere to go.
    #[error("there is no free cell in front of that face")]
    NoFreeCell,
    /// No solid is the result of a stroke.
    #[error("no block has a shape for that stroke: try another face")]
    NoShapeForStroke,
    /// A cell has no neighbour to continue.
    #[error("no shaped block leads into that cell")]
    NothingToMatch,
    /// The rule of [`perform_where`](crate::Editor::perform_where) refuses a block that cannot be left out.
    #[error("{0} may not be changed")]
    NotAllowed(CellPos),
    /// There is nothing to paste.
    #[error("the clipboard is empty: copy or cut first")]
    EmptyClipboard,
    /// The history has no step to take back.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// The history has no step that was taken back.
    #[error("there is nothing to redo")]
    NothingToRedo,
    /// The world refused.
    #[error(transparent)]
    World(#[from] WorldError),
    /// A cell holds no prop that has states to go through.
    #[error("there is nothing at {0} that opens or can be used")]
    NothingToUse(CellPos),
    /// A cell holds no prop that is made of blocks.
    #[error("there is no prop made of blocks at {0}")]
    NothingToExpand(CellPos),
    /// A size, a number of points or a material is not one that the tool takes. It holds the rule.
    #[error("{0}")]
    OutOfRange(&'static str),
    /// A roof has no walls.
    #[error("nothing stands in the top layer of that box: let it end at the top of the walls")]
    NothingToCover,
    /// A dormer has no plain slope to stand on.
    #[error(
        "there is no room for a dormer there: it needs a sloping roof that is wider and higher than itself"
    )]
    NoRoomForDormer,
    /// A flood or a stream is of a material that is not a liquid.
    #[error("that material is not a liquid")]
    NotALiquid,
    /// A flood starts in a full cell.
    #[error("{0} is solid: name a cell in the hollow")]
    NoRoom(CellPos),
    /// A liquid would not stay. It holds the cell where it would leave.
    #[error("the liquid would run out at {0}")]
    WouldEscape(CellPos),
    /// There is no liquid in a cell or straight below it.
    #[error("there is no liquid at {0} or below it")]
    NothingToDrain(CellPos),
    /// A body of liquid is too large.
    #[error("that liquid reaches more than 256 blocks or 2 million cells, which is too much to drain")]
    TooMuchToDrain,
    /// The editor's [guard](crate::Editor::set_guard) gave this reason.
    #[error("{0}")]
    Refused(String),
}
