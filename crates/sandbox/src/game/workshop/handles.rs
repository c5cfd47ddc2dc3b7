//! The dots that resize a draft, and the arrows that move it.

use tetravox::glam::DVec2;
use tetravox::prelude::*;

use super::draft::{Draft, extruded, middle};
use super::tool::Tool;
use crate::game::hands::BUILD_MODE_REACH;

/// How near the cursor must be to a handle, as a share of the window's height.
const GRIP: f64 = 0.02;
/// How far outside the box a dot and an arrow are, as shares of their distance from the eye.
const DOT_GAP: f64 = 0.012;
const ARROW_GAP: f64 = 0.075;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Handle {
    pub face: Face,
    /// Whether it moves the whole box, and not one face.
    pub moves: bool,
    pub point: DVec3,
}

/// Where a point is seen, from (0, 0) at the window's top left to (1, 1), unless it is behind the eye.
pub(crate) fn on_screen(context: &Context, point: DVec3) -> Option<DVec2> {
    let camera = &context.view.camera;
    camera.project(point, aspect(context)).filter(|_| camera.forward().dot(point - camera.position) > 0.1)
}

fn aspect(context: &Context) -> f64 {
    let [width, height] = context.window_size().map(f64::from);
    width / height
}

impl Handle {
    pub(super) fn all(draft: &Draft, tool: Tool, eye: DVec3) -> Vec<Self> {
        let (centre, size) = (middle(draft.region), draft.region.size().as_dvec3());
        let handle = |face: Face, moves: bool| {
            let normal = face.normal().as_dvec3();
            let gap = centre.distance(eye) * if moves { ARROW_GAP } else { DOT_GAP };
            Self { face, moves, point: centre + normal * (size / 2.0 + gap) }
        };
        let resizes = |face: &Face| match tool {
            Tool::Roof => face.axis() != Axis::Y,
            Tool::Ground => *face != Face::NegY,
            _ => !tool.carries(),
        };
        let is_near = |face: &Face| match face.axis() {
            Axis::Y => face.is_positive(),
            axis => face.is_positive() == (eye - centre)[axis.index()].is_sign_positive(),
        };
        let dots = Face::ALL.into_iter().filter(resizes).map(|face| handle(face, false));
        let arrows = Face::ALL.into_iter().filter(is_near).map(|face| handle(face, true));
        dots.chain(arrows.filter(|_| tool != Tool::Stack)).collect()
    }

    pub(super) fn under_cursor(context: &Context, handles: &[Self]) -> Option<Self> {
        let (cursor, scale) = (context.input.cursor()?, DVec2::new(aspect(context), 1.0));
        let distance =
            |handle: &Self| Some((((on_screen(context, handle.point)? - cursor) * scale).length(), *handle));
        let near = handles.iter().filter_map(distance).filter(|&(distance, _)| distance < GRIP);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, handle)| handle)
    }

    /// The position on the handle's axis that is nearest to a ray, in blocks outwards from the handle.
    pub(super) fn reading(&self, ray: Ray) -> Option<f64> {
        let normal = self.face.normal().as_dvec3();
        let across = normal.reject_from_normalized(ray.direction());
        let reading = (ray.origin() - self.point).dot(across) / across.length_squared();
        (reading.abs() <= 2.0 * BUILD_MODE_REACH).then_some(reading)
    }

    /// The region after the handle has been pulled out by some blocks.
    pub(super) fn pulled(&self, draft: &Draft, tool: Tool, blocks: f64) -> Region {
        let (region, normal) = (draft.region, self.face.normal());
        let size = |region: Region| region.size()[self.face.axis().index()] as i32;
        let upright = if tool == Tool::Cylinder { draft.facing.axis() } else { Axis::Y };
        if self.moves {
            return region.moved(normal * blocks.round() as i32);
        }
        if let Some(source) = draft.source {
            let copies =
                ((f64::from(size(region) - size(source)) + blocks) / f64::from(size(source))).round();
            return extruded(source, self.face, copies as i32 * size(source) + 1);
        }
        if tool.is_round() && self.face.axis() != upright {
            let growth = ((2.0 * blocks).round() as i32).max(1 - size(region));
            let across = 1 - IVec3::AXES[upright.index()];
            let rise =
                IVec3::Y * if tool == Tool::Sphere { growth.max(1 - region.size().y as i32) } else { 0 };
            let (low, high) =
                (region.min() + across * -(growth / 2), region.max() + across * (growth - growth / 2));
            return Region::new(low, high + rise);
        }
        let step = normal * (blocks.round() as i32).max(1 - size(region));
        match self.face.is_positive() {
            true => Region::new(region.min(), region.max() + step),
            false => Region::new(region.min() + step, region.max()),
        }
    }
}
