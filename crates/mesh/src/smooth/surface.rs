//! The smooth surface of one kind in a chunk, and where it has creases.

use glam::{DVec3, IVec3, Vec3A};
use tetravox_chunk::{Materials, Neighbourhood};
use tetravox_shape::QUARTERS;
use tetravox_shape::internal::PolygonExt;

use super::Scale;
use super::blend::{Blend, is_mixed};
use super::face::Corners;
use super::normals::Normals;
use super::occupancy::Kind;
use super::patches::{Patches, REACH};
use crate::internal::{Quad, TablePolygon};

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

#[derive(Default)]
pub(super) struct Surface {
    kind: Kind,
    is_coarse: bool,
    is_surveyed: bool,
    patches: Patches,
    normals: Normals,
}

impl Surface {
    pub(super) fn reset(&mut self, kind: Kind, scale: Scale) {
        (self.kind, self.is_coarse, self.is_surveyed) = (kind, scale == Scale::Coarse, false);
    }

    /// Only the first call after a reset does anything, and most chunks need none.
    #[inline]
    pub(super) fn survey(&mut self, chunks: &Neighbourhood, materials: &Materials) {
        if !std::mem::replace(&mut self.is_surveyed, true) {
            self.patches.survey(chunks, materials, self.kind, self.scale());
            self.normals.prepare(&self.patches, self.scale());
        }
    }

    pub(super) fn scale(&self) -> Scale {
        if self.is_coarse { Scale::Coarse } else { Scale::Blocks }
    }

    pub(super) fn has_patch(&self, cell: IVec3) -> bool {
        self.is_surveyed && self.patches.get(cell).is_some()
    }

    /// For a face of a material over a box of cells.
    pub(super) fn nearby(&self, [low, high]: [IVec3; 2], material: u16) -> Nearby {
        Nearby {
            shapes: self.patches.has_shapes([low - REACH, high + REACH]),
            other_materials: self.kind == Kind::Ground
                && is_mixed(&self.patches, [low - 1, high + 1], material),
        }
    }

    /// The corners of a polygon that starts in a cell and is stretched from there, and whose own normal is `flat`.
    /// `None` where it is no part of the surface.
    pub(super) fn corners(
        &mut self,
        [cell, stretch]: [IVec3; 2],
        polygon: &TablePolygon,
        flat: Vec3A,
        nearby: Nearby,
    ) -> Option<Corners> {
        let (polygon, patch) = (polygon.polygon(), self.patches.get(cell).copied());
        let crease = match (patch, polygon.face()) {
            _ if self.is_coarse || self.kind == Kind::Foliage => NO_CREASE,
            (None, _) => return None,
            (Some(patch), Some(face)) if patch.seams >> face.index() & 1 == 1 => NO_CREASE,
            (Some(patch), Some(_)) if patch.square.dot(flat) > 0.0 => SQUARE_CREASE,
            _ => SHAPED_CREASE,
        };
        let points = polygon.corners().map(|corner| (cell + corner / QUARTERS * stretch) * QUARTERS + corner);
        let (mut normals, mut smoothness) = ([flat; 4], 0.0);
        for (normal, &point) in normals.iter_mut().zip(&points).filter(|_| nearby.shapes) {
            let (bent, share) = bend(flat, self.normals.at(point), crease);
            (*normal, smoothness) = (bent, smoothness + share / 4.0);
        }
        // Level ground always blends, and a crisp wall never.
        let own = patch.map_or(0, |patch| patch.material);
        let blends = nearby.other_materials && own != 0 && (flat.y == 1.0 || smoothness > 0.5);
        let blend = if blends { Blend::of(&self.patches, own, points, normals) } else { Blend::default() };
        Some(Corners::new(normals, blend))
    }

    /// The normal at the middle of a quad that lies on the surface.
    pub(super) fn normal_of_quad(&mut self, quad: &Quad) -> DVec3 {
        let middle = quad.corners.into_iter().sum::<DVec3>() / 4.0 * f64::from(QUARTERS);
        let point =
            quad.cell * QUARTERS + middle.round().as_ivec3().clamp(IVec3::ZERO, IVec3::splat(QUARTERS));
        let smooth = self.normals.at(point);
        bend(quad.normal.as_vec3a(), smooth, SHAPED_CREASE).0.as_dvec3()
    }
}

/// A normal between a face's own and the smooth one, and how far it has gone.
#[inline]
fn bend(flat: Vec3A, smooth: Vec3A, [crisp, round]: Crease) -> (Vec3A, f32) {
    let share = ((flat.dot(smooth) - crisp) / (round - crisp)).clamp(0.0, 1.0);
    (flat.lerp(smooth, share).normalize_or(flat), share)
}
