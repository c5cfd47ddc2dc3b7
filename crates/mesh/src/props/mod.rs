//! The quads of props. A variant is meshed once, and its faces are copied into each chunk that has it, so a frame
//! does no work for a prop.

mod baking;

use glam::{DVec3, IVec3, Vec4};
use tetravox_chunk::internal::{BlockLiquidExt, SitedProp, TextureAxes};
use tetravox_chunk::{Block, Side};
use tetravox_shape::internal::SymmetryExt;
use tetravox_shape::{Axis, Face, Section, Symmetry};

use crate::details::DetailMesher;
use crate::lanes::Lanes;
use crate::quad::{PackedQuad, QuadGroup};
use crate::shading::{CellLight, QuadShading};

/// Past this many quads in a chunk, which take 12 MiB, its remaining props are drawn as boxes.
const MOST_QUADS: usize = 1 << 18;

/// A symmetry in the form that is quickest to apply: for each axis, the one that it comes from and its sign.
struct Turn {
    sources: [usize; 3],
    signs: IVec3,
}

impl Turn {
    fn new(symmetry: Symmetry) -> Self {
        let turned = symmetry.apply(IVec3::new(1, 2, 3));
        Self {
            sources: turned.to_array().map(|axis| (axis.unsigned_abs() as usize - 1) % 3),
            signs: turned.signum(),
        }
    }

    #[inline(always)]
    fn vector(&self, vector: IVec3) -> IVec3 {
        let ([x, y, z], vector) = (self.sources, vector.to_array());
        IVec3::new(vector[x], vector[y], vector[z]) * self.signs
    }

    #[inline(always)]
    fn lanes(&self, lanes: &Lanes) -> Lanes {
        let ([x, y, z], signs) = (self.sources, self.signs.as_vec3());
        [lanes[x] * signs.x, lanes[y] * signs.y, lanes[z] * signs.z]
    }
}

impl<S: QuadShading> DetailMesher<'_, S> {
    pub(crate) fn add_prop(&mut self, cell: IVec3, block: Block, sited: &SitedProp<'_>) {
        // Most props have air above them, and need to ask no further.
        let mut buried = [None; 6];
        let mut is_buried = |mesher: &Self, face: Face| {
            *buried[face.index()].get_or_insert_with(|| mesher.cover(cell, face) == Section::FULL)
        };
        if block.fill().is_opaque() && !block.has_partial_level()
            || is_buried(self, Face::PosY) && Face::ALL.into_iter().all(|face| is_buried(self, face))
        {
            return;
        }
        let stand_in;
        let faces = if self.quads.iter().map(Vec::len).sum::<usize>() < MOST_QUADS {
            baking::faces(sited)
        } else {
            stand_in = baking::bounding_box(sited);
            &stand_in
        };
        let (turn, is_reflection) = (Turn::new(sited.symmetry), sited.symmetry.is_reflection());
        let (is_shut, fades) = (self.shading.shut_faces(block), sited.definition.is_foliage());
        let mut lights: [Option<CellLight>; 7] = [const { None }; 7];
        let (has_shut_face, mut mapping) = (is_shut.contains(&true), None);
        for face in faces {
            let mut quad: PackedQuad = bytemuck::cast(face.packed);
            let ([x, y, z], normal) = (turn.lanes(&face.corners), turn.vector(quad.rounded_normal()));
            let level = [x + 0.5, y + (0.5 - sited.drop) as f32, z + 0.5];
            let corners = [level[0], level[1] + sited.lift(x, z), level[2]];
            let mut seen_from = None;
            if has_shut_face || may_be_on_wall(corners) {
                let axis = normal.abs().max_position();
                let towards = Axis::ALL[axis].faces()[usize::from(normal[axis] > 0)];
                let is_on_wall = corners[axis] == Vec4::splat(towards.is_positive().into());
                if is_on_wall && is_buried(self, towards) {
                    continue;
                }
                // The outside of a shut door is in the light of the cell before it.
                seen_from = Some(towards).filter(|towards| is_on_wall || is_shut[towards.index()]);
            }
            if sited.definition.seamless && !face.is_sheet {
                // The faces that have one normal mostly come together.
                mapping.take_if(|(normal, _)| *normal != face.normal);
                let (_, (side, axes)) =
                    *mapping.get_or_insert_with(|| (face.normal, world_mapping(sited, face.normal)));
                quad.map_texture(side, axes, self.origin + cell, level);
            }
            let light = lights[seen_from.map_or(6, Face::index)]
                .get_or_insert_with(|| self.shading.cell_light(cell, seen_from));
            let material = sited.material_of(face.material);
            quad.place(cell, corners, normal, material, light.at(corners));
            let group = match () {
                () if material.is_translucent() => QuadGroup::Translucent,
                () if fades => QuadGroup::Fading,
                () if face.is_sheet || material.is_cutout() => QuadGroup::Cutout,
                () => QuadGroup::Opaque,
            };
            self.quads[group as usize].push(if is_reflection { quad.reversed() } else { quad });
        }
    }
}

/// Whether all four corners are at the sides of the cell along some axis. For most faces that rules out a wall.
#[inline(always)]
fn may_be_on_wall([x, y, z]: Lanes) -> bool {
    let is_at_sides = |along: Vec4| (along - 0.5).abs() == Vec4::splat(0.5);
    is_at_sides(x) | is_at_sides(y) | is_at_sides(z)
}

/// How a seamless prop's face is textured, which is as a block's would be there.
fn world_mapping(sited: &SitedProp<'_>, normal: DVec3) -> (Side, TextureAxes) {
    let normal = sited.symmetry.apply_f64(normal);
    (Side::of(normal), TextureAxes::of(normal))
}
