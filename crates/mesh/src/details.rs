//! The quads of a chunk's turned grain, reveals and shallow liquids, and of its [props](crate::props).

use glam::{DVec3, IVec3};
use tetravox_chunk::internal::{
    BlockLiquidExt, ChunkExt, PropFace, SitedProp, TextureAxes, parts_over, set_bits,
};
use tetravox_chunk::{Block, CellPos, LocalPos, Material, Materials, Neighbourhood, Side};
use tetravox_shape::internal::PolygonExt;
use tetravox_shape::{Axis, Face, Polygon, QUARTERS, Section, Solid};

use crate::lanes::gathered;
use crate::liquids::LiquidSurface;
use crate::quad::{PackedQuad, Quad, QuadGroup};
use crate::shading::QuadShading;

/// How far down the material of a reveal is looked for, in cells.
const DEEPEST_REVEAL: i32 = 4;
/// How far a reveal lies over its block, and how much it is enlarged to hide the gap under its edges.
const REVEAL_LIFT: f64 = 0.006;
const REVEAL_SPREAD: f64 = 1.04;

/// A chunk's quads, in the order of [`QuadGroup::ALL`].
pub type Quads = [Vec<PackedQuad>; QuadGroup::ALL.len()];

/// Whether a material's part of a block is drawn with quads.
#[inline]
pub(crate) fn is_turned(block: Block, material: Material) -> bool {
    material.has_grain() && block.grain() != Axis::Y
}

/// The quads of the middle chunk, whose lowest cell is at `origin`.
pub(crate) fn quads(
    chunks: &Neighbourhood,
    origin: CellPos,
    materials: &Materials,
    shading: &mut impl QuadShading,
) -> Quads {
    let mut mesher = DetailMesher { chunks, origin, shading, quads: Quads::default() };
    let mut surface = None::<LiquidSurface<'_>>;
    for (number, row) in (0..).zip(chunks.center().rows()) {
        for cell in set_bits(row.shaped()).map(|x| IVec3::new(x, number / 32, number % 32)) {
            let block = chunks.center().get(LocalPos::wrapping(cell));
            if let Some(liquid) = block.liquid().filter(|_| block.has_partial_level()) {
                surface.take_if(|surface| surface.liquid != liquid);
                mesher.add_liquid(
                    cell,
                    surface.get_or_insert_with(|| LiquidSurface::new(chunks, materials, liquid)),
                );
            }
            if block.prop().is_some() {
                if let Some(sited) = SitedProp::new(materials, block, |step| chunks.block(cell + step)) {
                    mesher.add_prop(cell, block, &sited);
                }
            } else if block.grain() != Axis::Y {
                let parts = block.solids().filter(|&(_, material)| is_turned(block, material));
                parts.for_each(|(solid, material)| mesher.add_grained(cell, block, solid, material));
            } else if block.reveal() != Section::EMPTY {
                mesher.add_reveal(cell, block);
            }
        }
    }
    mesher.quads
}

pub(crate) struct DetailMesher<'a, S> {
    chunks: &'a Neighbourhood,
    pub origin: CellPos,
    pub shading: &'a mut S,
    pub quads: Quads,
}

impl<S: QuadShading> DetailMesher<'_, S> {
    /// What hides a face of a cell.
    pub(crate) fn cover(&self, cell: IVec3, face: Face) -> Section {
        self.chunks.block(cell + face.normal()).opaque_section(face.opposite())
    }

    fn add_grained(&mut self, cell: IVec3, block: Block, solid: Solid, material: Material) {
        let is_whole = block.solid_where(Material::is_opaque) == Solid::CUBE;
        for polygon in solid.polygons() {
            if polygon.face().map_or(is_whole, |face| self.cover(cell, face).covers(solid.section(face))) {
                continue;
            }
            let (normal, corners) =
                (polygon.normal(), polygon.corners().map(|at| at.as_dvec3() / f64::from(QUARTERS)));
            let (side, axes) = TextureAxes::along_grain(normal, block.grain());
            self.add_opaque(cell, polygon, corners, material, (side, axes));
        }
    }

    /// A reveal lies just over the block's own faces, since cutting those would leave cracks at the T-junctions.
    fn add_reveal(&mut self, cell: IVec3, block: Block) {
        let mut below = (1..=DEEPEST_REVEAL).map(|depth| self.chunks.block(cell - IVec3::Y * depth));
        let shown = below.find(|block| block.reveal() == Section::EMPTY).and_then(Block::solid_material);
        let Some(material) = shown.filter(|material| material.is_opaque()) else { return };
        let solid = block.solid_where(Material::is_opaque);
        for polygon in solid.polygons().filter(|polygon| polygon.normal().y > 0.0) {
            if polygon.face().is_some_and(|face| self.cover(cell, face).covers(solid.section(face))) {
                continue;
            }
            let ring = Vec::from_iter(polygon.vertices().map(|at| at.as_dvec3() / f64::from(QUARTERS)));
            let (middle, normal) = (ring.iter().sum::<DVec3>() / ring.len() as f64, polygon.normal());
            let lifted = |point: DVec3| middle + (point - middle) * REVEAL_SPREAD + normal * REVEAL_LIFT;
            for part in parts_over(block.reveal(), &ring) {
                for quad in PropFace::fan(part.len()) {
                    let mapping = (Side::of(normal), TextureAxes::of(normal));
                    self.add_opaque(cell, polygon, quad.map(|at| lifted(part[at])), material, mapping);
                }
            }
        }
    }

    /// A quad in the plane of one of a block's polygons.
    fn add_opaque(
        &mut self,
        cell: IVec3,
        polygon: Polygon,
        corners: [DVec3; 4],
        material: Material,
        (side, axes): (Side, TextureAxes),
    ) {
        let quad = Quad {
            cell,
            corners,
            normal: polygon.normal(),
            uvs: corners.map(|corner| axes.project((self.origin + cell).corner() + corner)),
            lights: self
                .shading
                .cell_light(cell, polygon.face())
                .at(gathered(corners.map(|at| at.as_vec3a()))),
            material: material.index(),
            side,
            is_sheet: false,
            fades: false,
            is_modelled: false,
            liquid: None,
            flex: [0.0; 4],
        };
        self.quads[QuadGroup::Opaque as usize].push(quad.pack());
    }

    fn add_liquid(&mut self, cell: IVec3, surface: &mut LiquidSurface<'_>) {
        let group = match surface.liquid {
            liquid if liquid.is_translucent() => QuadGroup::Translucent,
            _ => QuadGroup::Cutout,
        };
        for (ring, face) in surface.patches(cell) {
            for vertices in PropFace::fan(ring.len()).map(|quad| quad.map(|at| ring[at])) {
                let corners = vertices.map(|(corner, _)| corner);
                let Some(normal) = (corners[2] - corners[0]).cross(corners[3] - corners[1]).try_normalize()
                else {
                    continue;
                };
                // A texture that followed every tilt would jump from cell to cell.
                let upright = face.map_or(DVec3::Y, |face| face.normal().as_dvec3());
                let (axes, place) = (TextureAxes::of(upright), (self.origin + cell).corner());
                let quad = Quad {
                    cell,
                    corners,
                    normal,
                    uvs: corners.map(|corner| axes.project(place + corner)),
                    lights: self.shading.cell_light(cell, None).at(gathered(corners.map(|at| at.as_vec3a()))),
                    material: surface.liquid.index(),
                    side: Side::of(upright),
                    is_sheet: false,
                    fades: false,
                    is_modelled: false,
                    liquid: Some(vertices.map(|(_, look)| look)),
                    flex: [0.0; 4],
                };
                self.quads[group as usize].push(quad.pack());
            }
        }
    }
}
