//! The rules of hidden face culling between materials.

use tetravox_chunk::{Block, Material};
use tetravox_shape::{Face, Section};

/// Whether a surface of one material is left out where it touches another.
#[inline]
pub(crate) fn is_hidden_by(own: Material, other: Material) -> bool {
    // Two cut-outs in one plane would z-fight, so only one is drawn.
    other.is_opaque() || other == own || own.is_cutout() && other.is_cutout() && other > own
}

/// The part of a cell's face on which a neighbour hides a material.
#[inline]
pub(crate) fn hidden_section(own: Material, face: Face, neighbour: Block) -> Section {
    neighbour.solid_where(|other| is_hidden_by(own, other)).section(face.opposite())
}
