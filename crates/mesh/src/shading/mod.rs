//! Smooth lighting and per-vertex ambient occlusion.
//!
//! Both are computed at the corners of cells and interpolated trilinearly. Light is the mean of those of the
//! eight cells at a corner that are open to one another, so none leaks through a thin roof. Occlusion begins
//! where more than half of their volume is opaque, so no open plane is darkened, at any slope.

mod cell_light;
mod corner;
mod lit;
mod prop_sections;
mod sunlit;

use glam::IVec3;
use tetravox_chunk::Block;
use tetravox_shape::Face;

pub(crate) use self::cell_light::CellLight;
pub(crate) use self::lit::{CornerCache, Lit};
use crate::cells::PaddedCells;
use crate::internal::CornerLight;
use crate::polygons::TablePolygon;

pub(crate) trait Shading {
    /// Whether two faces can differ in their light.
    const VARIES: bool;

    /// The light at the corners of a polygon that lies on a face of its cell, or inside it.
    fn corners(
        &mut self,
        cells: &PaddedCells,
        cell: IVec3,
        on: Option<Face>,
        polygon: &TablePolygon,
    ) -> [CornerLight; 4];
}

/// The light of the quads of props and turned grain, whose corners lie anywhere.
pub(crate) trait QuadShading {
    /// The light in a cell, or on one of its faces as the neighbour there sees it.
    fn cell_light(&mut self, cell: IVec3, seen_from: Option<Face>) -> CellLight;

    /// For each face of its cell, whether a block lets no light through.
    fn shut_faces(&self, block: Block) -> [bool; 6];
}

pub(crate) struct Unlit;

impl Shading for Unlit {
    const VARIES: bool = false;

    #[inline]
    fn corners(&mut self, _: &PaddedCells, _: IVec3, _: Option<Face>, _: &TablePolygon) -> [CornerLight; 4] {
        [CornerLight::OPEN_SKY; 4]
    }
}

impl QuadShading for Unlit {
    fn cell_light(&mut self, _: IVec3, _: Option<Face>) -> CellLight {
        CellLight::OPEN_SKY
    }

    fn shut_faces(&self, _: Block) -> [bool; 6] {
        [false; 6]
    }
}
