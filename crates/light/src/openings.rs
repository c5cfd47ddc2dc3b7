//! Where light passes from one cell into the next.

use tetravox_chunk::internal::MaterialsPropExt;
use tetravox_chunk::{Block, Material, Materials};
use tetravox_shape::internal::SolidExt;
use tetravox_shape::{Face, Section, Solid};

/// The section that a neighbour presses against a cell's face.
#[inline]
pub(crate) fn facing_section(materials: &Materials, neighbour: Block, face: Face) -> Section {
    materials.light_section(neighbour, face.opposite())
}

/// The two hollows of a fold whose crease parts them. The cell has only one level of light, so it gets that of
/// the darker hollow, and none crosses from one to the other.
#[inline]
pub(crate) fn hollows(block: Block) -> Option<[Solid; 2]> {
    block.solid_where(Material::is_opaque).split_rest()
}

/// Whether a neighbour's section leaves some of a hollow's mouth open.
pub(crate) fn opens(hollow: Solid, face: Face, neighbours: Section) -> bool {
    !neighbours.covers(hollow.section(face))
}
