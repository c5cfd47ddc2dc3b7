//! The quads of a chunk's props, turned grain, reveals and shallow liquids. A prop's variant is meshed once, and its faces are copied into
//! each chunk that has it, so a frame does no work for a prop.

use glam::{DVec3, IVec3};
use tetravox_chunk::internal::{
    BlockLiquidExt, ChunkExt, PropFace, SitedProp, TextureAxes, Variant, parts_over, set_bits,
};
use tetravox_chunk::{Block, CellPos, Chunk, LocalPos, Material, Materials, Mount, Neighbourhood, Side};
use tetravox_shape::internal::{PolygonExt, SymmetryExt};
use tetravox_shape::{Axis, Face, Polygon, QUARTERS, Section, Solid};

use crate::Mesher;
use crate::liquids::LiquidSurface;
use crate::quad::{PackedQuad, Quad, QuadGroup};
use crate::shading::QuadShading;

/// Past this many quads in a chunk, which take 12 MiB, its remaining props are drawn as boxes.
const MOST_QUADS: usize = 1 << 18;

/// How far down the material of a reveal is looked for, in cells.
const DEEPEST_REVEAL: i32 = 4;
/// How far a reveal lies over its block, and how much it is enlarged to hide the gap under its edges.
const REVEAL_LIFT: f64 = 0.006;
const REVEAL_SPREAD: f64 = 1.04;

/// The wind moves a plant the more the higher up, as far as 2 blocks.
const FLEX_PER_BLOCK: f64 = 0.5;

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
            if let Some(sited) = SitedProp::new(materials, block, |step| chunks.block(cell + step)) {
                mesher.add_prop(cell, block, sited);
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

struct DetailMesher<'a, S> {
    chunks: &'a Neighbourhood,
    origin: CellPos,
    shading: &'a mut S,
    quads: Quads,
}

impl<S: QuadShading> DetailMesher<'_, S> {
    /// What hides a face of a cell.
    fn cover(&self, cell: IVec3, face: Face) -> Section {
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
            lights: corners.map(|corner| self.shading.light_at(cell, polygon.face(), corner)),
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
                    lights: corners.map(|corner| self.shading.light_at(cell, None, corner)),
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

    fn add_prop(&mut self, cell: IVec3, block: Block, sited: SitedProp<'_>) {
        let is_buried = Face::ALL.map(|face| self.cover(cell, face) == Section::FULL);
        if block.fill().is_opaque() && !block.has_partial_level() || is_buried == [true; 6] {
            return;
        }
        let stand_in;
        let (faces, sheets) = if self.quads.iter().map(Vec::len).sum::<usize>() < MOST_QUADS {
            (faces_of(sited.variant, sited.material.is_opaque()), &sited.variant.sheets[..])
        } else {
            stand_in = bounding_box(&sited);
            (&stand_in[..], &[][..])
        };
        let is_shut = Face::ALL.map(|face| self.shading.is_shut(block, face));
        let fades = sited.definition.is_foliage();
        let is_plant = fades && !sheets.is_empty() && sited.definition.mount == Mount::Floor;
        let flex_per_block = if is_plant { FLEX_PER_BLOCK } else { 0.0 };
        let order = if sited.symmetry.is_reflection() { [1, 0, 3, 2] } else { [0, 1, 2, 3] };
        for face in faces.iter().chain(sheets) {
            let order = if face.corners[2] == face.corners[3] { [order[0], order[1], 2, 3] } else { order };
            let (corners, normal) =
                (order.map(|at| sited.to_picture(face.corners[at])), sited.symmetry.apply_f64(face.normal));
            let axis = normal.abs().max_position();
            let towards = Axis::ALL[axis].faces()[usize::from(normal[axis] > 0.0)];
            let is_on_wall = corners.iter().all(|corner| corner[axis] == f64::from(towards.is_positive()));
            if is_on_wall && is_buried[towards.index()] {
                continue;
            }
            // The outside of a shut door is in the light of the cell before it.
            let seen_from = Some(towards).filter(|towards| is_on_wall || is_shut[towards.index()]);
            let (side, project) = sited.mapping(face.normal, (self.origin + cell).corner());
            let (material, is_sheet) = (sited.material_of(face.material), face.uvs.is_some());
            let quad = Quad {
                cell,
                corners,
                normal,
                uvs: order.map(|at| face.uvs.map_or_else(|| project(face.corners[at]), |uvs| uvs[at])),
                lights: corners.map(|corner| self.shading.light_at(cell, seen_from, corner)),
                material: material.index(),
                side: if is_sheet { Side::Wall } else { side },
                is_sheet,
                fades,
                is_modelled: !is_sheet && !sited.definition.is_seamless,
                liquid: None,
                flex: order.map(|at| (sited.height_of(face.corners[at]) * flex_per_block).clamp(0.0, 1.0)),
            };
            let group = match () {
                () if material.is_translucent() => QuadGroup::Translucent,
                () if fades => QuadGroup::Fading,
                () if is_sheet || material.is_cutout() => QuadGroup::Cutout,
                () => QuadGroup::Opaque,
            };
            self.quads[group as usize].push(quad.pack());
        }
    }
}

/// The faces of a variant's blocks, merged as a chunk's are.
fn faces_of(variant: &Variant, is_opaque: bool) -> &[PropFace] {
    variant.faces[usize::from(is_opaque)].get_or_init(|| {
        let (blocks, scale) = (variant.blocks_for(is_opaque), f64::from(variant.resolution));
        let alone =
            Neighbourhood::from_fn(|step| if step == IVec3::ZERO { blocks.clone() } else { Chunk::AIR });
        let materials = blocks.materials_where(|material| !material.is_air());
        let mut faces = Vec::new();
        for face in Mesher::new().mesh(&alone).faces() {
            let material = materials.iter().find(|material| material.index() == face.material_index());
            let (material, normal) =
                (material.copied().unwrap_or_default(), face.polygon().polygon().normal());
            for ring in face.rings() {
                let quads = PropFace::fan(ring.len()).map(|quad| quad.map(|at| ring[at] / scale));
                faces.extend(quads.map(|corners| PropFace { corners, normal, uvs: None, material }));
            }
        }
        faces
    })
}

fn bounding_box(sited: &SitedProp<'_>) -> Vec<PropFace> {
    let Some([low, high]) = sited.variant.bounds else { return Vec::new() };
    let place = |quarters: IVec3| DVec3::select(quarters.cmpeq(IVec3::ZERO), low, high);
    let side = |polygon: Polygon| PropFace {
        corners: polygon.corners().map(place),
        normal: polygon.normal(),
        uvs: None,
        material: sited.material,
    };
    Solid::CUBE.polygons().map(side).collect()
}
