//! The dots that resize a draft or move its points, and the arrows that move it.

use tetravox::glam::DVec2;
use tetravox::prelude::*;

use super::draft::{Draft, extruded, middle};
use super::options::Options;
use super::tool::{Effect, Tool};
use crate::game::hands::BUILD_MODE_REACH;

/// How near the cursor must be to a handle, and how near two may be, as shares of the window's height.
const GRIP: f64 = 0.02;
const APART: f64 = 0.03;
/// How far outside the box a dot and an arrow are, as shares of their distance from the eye.
const DOT_GAP: f64 = 0.012;
const ARROW_GAP: f64 = 0.075;
/// An axis is seen end on when the sine of its angle to the line of sight is under this.
const END_ON: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Resize,
    Move,
    /// Moves a point of the path over the surface.
    Point(usize),
    /// Moves a point of the path up and down.
    Lift(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Handle {
    pub face: Face,
    pub role: Role,
    pub point: DVec3,
}

/// A handle, and where in the window it is shown.
pub(crate) type ShownHandle = (Handle, DVec2);

/// The top left and the bottom right corner of a panel, as shares of the window.
pub(crate) type Panel = [DVec2; 2];

/// Where a point is seen, from (0, 0) at the window's top left to (1, 1), unless it is behind the eye.
pub(crate) fn on_screen(context: &Context, point: DVec3) -> Option<DVec2> {
    let camera = &context.view.camera;
    camera.project(point, scale(context).x).filter(|_| camera.forward().dot(point - camera.position) > 0.1)
}

/// From shares of the window to shares of its height.
fn scale(context: &Context) -> DVec2 {
    let [width, height] = context.window_size().map(f64::from);
    DVec2::new(width / height, 1.0)
}

/// Shows each handle at the nearest place that is clear of the panels and of the handles before it.
pub(super) fn laid_out(context: &Context, handles: Vec<Handle>, panels: &[Panel]) -> Vec<ShownHandle> {
    let mut shown: Vec<ShownHandle> = Vec::new();
    for (handle, at) in
        handles.into_iter().filter_map(|handle| Some((handle, on_screen(context, handle.point)?)))
    {
        let taken = Vec::from_iter(shown.iter().map(|&(_, at)| at));
        shown.push((handle, clear_place(at, &taken, panels, scale(context))));
    }
    shown
}

fn clear_place(wanted: DVec2, taken: &[DVec2], panels: &[Panel], scale: DVec2) -> DVec2 {
    let (margin, is_in_window) =
        (APART / 2.0 / scale, |at: DVec2| at.min_element() >= 0.0 && at.max_element() <= 1.0);
    let is_clear = |&at: &DVec2| {
        is_in_window(at)
            && !panels
                .iter()
                .any(|&[low, high]| at.cmpgt(low - margin).all() && at.cmplt(high + margin).all())
            && taken.iter().all(|&other| ((at - other) * scale).length() >= APART)
    };
    let ways = [DVec2::NEG_Y, DVec2::NEG_X, DVec2::X, DVec2::Y];
    let mut outwards = (0..60).flat_map(|steps| ways.map(|way| wanted + way * margin * f64::from(steps)));
    outwards.find(is_clear).filter(|_| is_in_window(wanted)).unwrap_or(wanted)
}

pub(super) fn under_cursor(context: &Context, shown: &[ShownHandle]) -> Option<Handle> {
    let cursor = context.input.cursor()?;
    let distances = shown.iter().map(|&(handle, at)| (((at - cursor) * scale(context)).length(), handle));
    distances
        .filter(|&(distance, _)| distance < GRIP)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, handle)| handle)
}

impl Handle {
    pub(super) fn all(draft: &Draft, tool: Tool, options: Options, eye: DVec3) -> Vec<Self> {
        let (centre, size) = (middle(draft.region), draft.region.size().as_dvec3());
        let handle = |face: Face, role: Role| {
            let gap = centre.distance(eye) * if role == Role::Move { ARROW_GAP } else { DOT_GAP };
            Self { face, role, point: centre + face.normal().as_dvec3() * (size / 2.0 + gap) }
        };
        if tool.follows_points() {
            let points = draft.path.snapped(tool, options);
            let lifted = points.get(draft.path.active).filter(|_| !matches!(tool, Tool::Fence | Tool::Wall));
            let lift = lifted.map(|&point| Self {
                face: Face::PosY,
                role: Role::Lift(draft.path.active),
                point: point + DVec3::Y * point.distance(eye) * ARROW_GAP,
            });
            let dots = points.into_iter().enumerate().map(|(index, point)| Self {
                face: Face::PosY,
                role: Role::Point(index),
                point,
            });
            return dots.chain(lift).collect();
        }
        if tool.takes_spot() {
            return Vec::from_iter((options.effect == Effect::Flood).then(|| handle(Face::PosY, Role::Move)));
        }
        let resizes = |face: &Face| if tool == Tool::Roof { face.axis() != Axis::Y } else { !tool.carries() };
        let is_near = |face: &Face| match face.axis() {
            Axis::Y => face.is_positive(),
            axis => face.is_positive() == (eye - centre)[axis.index()].is_sign_positive(),
        };
        let dots = Face::ALL.into_iter().filter(resizes).map(|face| handle(face, Role::Resize));
        let arrows = Face::ALL.into_iter().filter(is_near).map(|face| handle(face, Role::Move));
        dots.chain(arrows.filter(|_| tool != Tool::Stack)).collect()
    }

    /// The position on the handle's axis that is nearest to a ray, in blocks outwards from the handle. Along an axis
    /// that is seen end on, down the window is towards the eye.
    pub(super) fn reading(&self, ray: Ray, camera: &Camera) -> Option<f64> {
        let (normal, sight) =
            (self.face.normal().as_dvec3(), (self.point - camera.position).normalize_or_zero());
        let is_end_on = normal.cross(sight).length() < END_ON;
        let axis = if is_end_on { camera.rotation() * DVec3::Y * normal.dot(sight).signum() } else { normal };
        let across = axis.reject_from_normalized(ray.direction());
        let reading = (ray.origin() - self.point).dot(across) / across.length_squared();
        (reading.abs() <= 2.0 * BUILD_MODE_REACH).then_some(reading)
    }

    /// The region after the handle has been pulled out by some blocks.
    pub(super) fn pulled(&self, draft: &Draft, tool: Tool, blocks: f64) -> Region {
        let (region, normal) = (draft.region, self.face.normal());
        let size = |region: Region| region.size()[self.face.axis().index()] as i32;
        let upright = if tool == Tool::Cylinder { draft.facing.axis() } else { Axis::Y };
        if self.role == Role::Move {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn handles_at_one_place_behind_a_panel_come_out_apart_and_in_sight() {
        let (hotbar, scale) = ([DVec2::new(0.3, 0.82), DVec2::new(0.7, 0.99)], DVec2::new(16.0 / 9.0, 1.0));
        let mut taken = Vec::new();
        for _ in 0..9 {
            let at = clear_place(DVec2::new(0.5, 0.9), &taken, &[hotbar], scale);
            assert!(at.cmplt(hotbar[0]).any() || at.cmpgt(hotbar[1]).any(), "{at}");
            assert!(taken.iter().all(|&other| ((at - other) * scale).length() > GRIP) && at.y < 1.0, "{at}");
            taken.push(at);
        }
        assert_eq!(clear_place(DVec2::splat(0.2), &taken, &[hotbar], scale), DVec2::splat(0.2));
    }

    #[test]
    fn a_handle_that_is_seen_end_on_follows_the_cursor_up_and_down() {
        let (camera, handle) = (
            Camera::new([0.0, 0.0, 20.0]),
            Handle { face: Face::PosZ, role: Role::Resize, point: DVec3::ZERO },
        );
        let reading =
            handle.reading(Ray::new(camera.position, [0.0, -3.0, -20.0]).unwrap(), &camera).unwrap();
        assert!((reading - 3.0).abs() < 1e-9, "{reading}");
    }
}
