//! All that a builder can ask for, as plain data.

use std::sync::Arc;

use glam::DVec3;
use tetravox_chunk::{Block, CellPos, Grid, Material, Ray, Region};
use tetravox_shape::{Face, Symmetry};

use crate::mirror::Mirror;
use crate::tools::{Brush, Cover, Family, GroundBrush, Paste, Sculpt, Sweep};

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
