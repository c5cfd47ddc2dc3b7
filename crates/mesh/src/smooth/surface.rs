//! The smooth surface of one kind in a chunk, and where it has creases.

use glam::{DVec3, IVec3, Vec3A, Vec4};
use tetravox_chunk::{Materials, Neighbourhood};
use tetravox_shape::QUARTERS;
use tetravox_shape::internal::PolygonExt;

use super::Scale;
use super::blend::Blend;
use super::face::Corners;
use super::grid::{self, CORNER_OFFSETS};
use super::normals::Normals;
use super::occupancy::{Kind, Occupancy};
use super::patches::Patches;
use crate::internal::{Quad, TablePolygon};
use crate::lanes::{Lanes, dot, gathered, repeated};
use crate::trilinear::GridPoint;

/// Crease angles, as the cosines between which a face goes from its own normal to the smooth one.
type Crease = [f32; 2];
/// 53° to 37°.
const SQUARE_CREASE: Crease = [0.6, 0.8];
/// 78° to 60°.
const SHAPED_CREASE: Crease = [0.2, 0.5];
/// Only what faces the other way keeps its normal.
const NO_CREASE: Crease = [-0.7, -0.3];

/// What there is around a face that could change it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Nearby {
    pub shapes: bool,
    pub other_materials: bool,
}

pub(super) struct Surface {
    kind: Kind,
    scale: Scale,
    is_built: bool,
    patches: Patches,
    normals: Normals,
}

impl Surface {
    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, scale: Scale::Blocks, is_built: false, patches: Patches::new(), normals: Normals::new() }
    }

    pub(super) fn reset(&mut self, scale: Scale) {
        (self.scale, self.is_built) = (scale, false);
    }

    /// Only the first call after a reset does anything, and most chunks need none.
    #[inline]
    pub(super) fn build(&mut self, occupancy: &mut Occupancy, chunks: &Neighbourhood, materials: &Materials) {
        if !std::mem::replace(&mut self.is_built, true) {
            occupancy.read(chunks);
            self.normals.remove(self.patches.all());
            self.patches.build(occupancy, (chunks, materials), self.kind, self.scale);
            self.normals.add(self.patches.all(), self.scale);
        }
    }

    pub(super) fn scale(&self) -> Scale {
        self.scale
    }

    pub(super) fn has_patch(&self, cell: IVec3) -> bool {
        self.is_built && self.patches.get(grid::index(cell)).is_some()
    }

    /// For a face of a material over a box of cells.
    #[inline]
    pub(super) fn nearby(&self, cells: [IVec3; 2], material: u16) -> Nearby {
        Nearby {
            shapes: self.patches.has_shapes_near(cells),
            other_materials: self.kind == Kind::Ground && self.patches.is_mixed_near(cells, material),
        }
    }

    /// The corners of a polygon that starts in a cell and is stretched from there. `None` where it is no part of
    /// the surface.
    #[inline]
    pub(super) fn corners(
        &mut self,
        [cell, stretch]: [IVec3; 2],
        polygon: &TablePolygon,
        nearby: Nearby,
    ) -> Option<Corners> {
        let (index, flat) = (grid::index(cell), Vec3A::from(polygon.normal));
        let (patch, face) = (self.patches.get(index), polygon.face.map_or(0, |face| 1 << face.index()));
        let crease = match patch {
            _ if self.scale == Scale::Coarse || self.kind == Kind::Foliage => NO_CREASE,
            None => return None,
            Some(patch) if patch.seams & face != 0 => NO_CREASE,
            Some(patch) if patch.squares & face != 0 => SQUARE_CREASE,
            _ => SHAPED_CREASE,
        };
        let own = patch.map_or(0, |patch| patch.material);
        let cells = match stretch {
            IVec3::ZERO => [index; 4],
            _ => polygon.polygon().corners().map(|corner| grid::index(cell + corner / QUARTERS * stretch)),
        };
        let (mut normals, mut smoothness) = (repeated(flat), Vec4::ZERO);
        if nearby.shapes {
            let [a, b, c, d] = polygon.points;
            let smooth = [
                self.normals.at(cells[0], a),
                self.normals.at(cells[1], b),
                self.normals.at(cells[2], c),
                self.normals.at(cells[3], d),
            ];
            (normals, smoothness) = bend(normals, gathered(smooth), crease);
        }
        // Level ground always blends, and a crisp wall never.
        if !(nearby.other_materials && own != 0 && (flat.y == 1.0 || smoothness.element_sum() / 4.0 > 0.5)) {
            return Some(Corners::new(normals, Blend::default()));
        }
        let nearest =
            |at: usize| cells[at] + CORNER_OFFSETS[usize::from(polygon.points[at].stencil().nearest % 8)];
        Some(Corners::new(normals, Blend::of(&self.patches, own, std::array::from_fn(nearest), normals)))
    }

    /// The normal at the middle of a quad that lies on the surface.
    pub(super) fn normal_of_quad(&mut self, quad: &Quad) -> DVec3 {
        let middle = quad.corners.into_iter().sum::<DVec3>() / 4.0 * f64::from(QUARTERS);
        let point = GridPoint::new(middle.round().as_ivec3().clamp(IVec3::ZERO, IVec3::splat(QUARTERS)));
        let smooth = self.normals.at(grid::index(quad.cell), point);
        let ([x, y, z], _) = bend(repeated(quad.normal.as_vec3a()), repeated(smooth), SHAPED_CREASE);
        Vec3A::new(x.x, y.x, z.x).normalize().as_dvec3()
    }
}

/// Normals between a face's own and the smooth ones, and how far each has gone. Of them all, only `flat` has unit length.
#[inline(always)]
fn bend(flat: Lanes, smooth: Lanes, [crisp, round]: Crease) -> (Lanes, Vec4) {
    let squared = dot(smooth, smooth);
    let (is_known, length) = (squared.cmpgt(Vec4::ZERO), squared.sqrt());
    // Written so that the divisions need not wait for the square root.
    let cosine = Vec4::select(is_known, dot(flat, smooth) / squared * length, Vec4::ZERO);
    let share = ((cosine - crisp) * (round - crisp).recip()).clamp(Vec4::ZERO, Vec4::ONE);
    let kept = Vec4::select(is_known, (1.0 - share) * length, Vec4::ONE);
    let between = |axis: usize| flat[axis] * kept + smooth[axis] * share;
    ([between(0), between(1), between(2)], share)
}
