use tetravox_chunk::CellPos;
use tetravox_world::WorldError;

use crate::action::Action;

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
