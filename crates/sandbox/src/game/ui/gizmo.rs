//! A draft's hidden edges, dimensions and handles, drawn over the world.

use tetravox::edit::ActionError;
use tetravox::egui::{self, Color32, Painter, Pos2, Stroke, Vec2};
use tetravox::prelude::*;

use crate::game::widgets::theme::{self, tag};
use crate::game::workshop::{BuildRequest, Handle, Role, Tool, Workshop, middle, on_screen};

const RIM: Stroke = Stroke { width: 1.5, color: Color32::from_black_alpha(200) };

/// Draws over the world, under the panels.
pub(super) struct Overlay<'a> {
    pub painter: Painter,
    context: &'a Context,
}

impl<'a> Overlay<'a> {
    pub(super) fn new(egui: &egui::Context, context: &'a Context) -> Self {
        Self { painter: egui.layer_painter(egui::LayerId::background()), context }
    }

    pub(super) fn seen(&self, point: DVec3) -> Option<Pos2> {
        on_screen(self.context, point).map(|share| self.at(share))
    }

    pub(super) fn at(&self, share: DVec2) -> Pos2 {
        self.painter.ctx().content_rect().lerp_inside(Vec2::from(share.as_vec2().to_array()))
    }

    fn line(&self, from: DVec3, to: DVec3, stroke: Stroke) {
        self.seen(from)
            .zip(self.seen(to))
            .inspect(|&ends| _ = self.painter.line_segment(ends.into(), stroke));
    }

    /// A straight line's length, beside its middle.
    fn length(&self, from: DVec3, to: DVec3) {
        if let Some(at) = self.seen(from.midpoint(to)).filter(|_| from != to) {
            tag(&self.painter, at, ((from.distance(to) * 10.0).round() / 10.0).to_string(), theme::TEXT);
        }
    }
}

pub(crate) fn show(egui: &egui::Context, context: &Context, workshop: &Workshop) {
    let (Some(request), overlay) = (workshop.request(), Overlay::new(egui, context)) else { return };
    let (handles, active) = workshop.handles(context);
    if request.tool.follows_points() {
        path(&overlay, request, workshop.next_point());
    } else if request.tool.has_box() {
        dimensions(&overlay, request, &Vec::from_iter(handles.iter().map(|&(_, at)| overlay.at(at))));
    }
    if let Some(Err(error)) = workshop.cell_count()
        && let Some(ActionError::WouldEscape(cell)) = error.downcast_ref()
        && let Some(at) = overlay.seen(cell.center())
    {
        overlay.line(middle(request.draft.region), cell.center(), Stroke::new(2.0, theme::WARNING));
        overlay.painter.circle(
            at,
            11.0,
            Color32::from_rgba_unmultiplied(255, 60, 40, 170),
            Stroke::new(2.0, Color32::WHITE),
        );
        tag(&overlay.painter, at - Vec2::Y * 28.0, "It would run out here".into(), theme::WARNING);
    }
    for (own, at) in handles {
        handle(
            &overlay,
            own,
            overlay.at(at),
            active.is_some_and(|active| (active.face, active.role) == (own.face, own.role)),
        );
    }
}

fn path(overlay: &Overlay<'_>, request: &BuildRequest, next: Option<DVec3>) {
    let line = request.draft.path.sweep(request.tool, request.options).center_line();
    line.windows(2).for_each(|ends| overlay.line(ends[0], ends[1], Stroke::new(2.0, theme::ACCENT)));
    let points = request.draft.path.snapped(request.tool, request.options);
    if matches!(request.tool, Tool::Wall | Tool::Beam | Tool::Fence) {
        line.windows(2).for_each(|ends| overlay.length(ends[0], ends[1]));
    }
    if let Some((&last, next)) = points.last().zip(next) {
        overlay.line(last, next, Stroke::new(1.5, Color32::WHITE));
        overlay.length(last, next);
    }
}

fn dimensions(overlay: &Overlay<'_>, request: &BuildRequest, handles: &[Pos2]) {
    let region = request.draft.region;
    let (low, size) = (region.min().corner(), region.size().as_dvec3());
    let is_clear = |place: &Pos2| handles.iter().all(|at| at.distance(*place) > 22.0);
    for axis in Axis::ALL {
        let edge = |across| {
            let [from, to] =
                [0, 1].map(|along| overlay.seen(low + axis.point(along, across).as_dvec3() * size));
            Some([from?, to?])
        };
        let edges = Vec::from_iter([[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().filter_map(edge));
        edges.iter().for_each(|&ends| {
            _ = overlay.painter.line_segment(ends, Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.4)))
        });
        // The lowest of the level edges and the leftmost of the upright ones are on the outline.
        let outwards = if axis == Axis::Y { Vec2::LEFT } else { Vec2::DOWN };
        // Off the middle, where the handles are.
        let places = edges.iter().map(|[from, to]| from.lerp(*to, 0.3));
        // A roof's pitch sets its height.
        let is_told = request.tool != Tool::Roof || axis != Axis::Y;
        if let Some(at) = places.max_by(|a, b| (*a - *b).dot(outwards).total_cmp(&0.0)).filter(|_| is_told) {
            let away = overlay.seen(middle(region)).map_or(outwards, |centre| (at - centre).normalized());
            let place = (2..12).map(|step| at + away * 10.0 * step as f32).find(is_clear);
            tag(
                &overlay.painter,
                place.unwrap_or(at),
                region.size()[axis.index()].to_string(),
                theme::AXES[axis.index()],
            );
        }
    }
}

fn handle(overlay: &Overlay<'_>, handle: Handle, at: Pos2, is_active: bool) {
    let ahead = handle.point + handle.face.normal().as_dvec3() * 0.1;
    let (Some(own), Some(ahead)) = (overlay.seen(handle.point), overlay.seen(ahead)) else { return };
    let (color, radius) = match handle.role {
        _ if is_active => (Color32::WHITE, 8.5),
        Role::Point(_) => (theme::ACCENT, 6.5),
        _ => (theme::AXES[handle.face.axis().index()], 6.5),
    };
    // One that has made way shows where it belongs.
    overlay.painter.line_segment([own, at], Stroke::new(1.0, color));
    if matches!(handle.role, Role::Move | Role::Lift(_)) {
        let way = Some(ahead - own).filter(|way| way.length() > 0.05).map_or(Vec2::DOWN, Vec2::normalized)
            * radius
            * 1.3;
        let corners = vec![at + way * 1.3, at - way * 0.8 - way.rot90(), at - way * 0.8 + way.rot90()];
        overlay.painter.add(egui::Shape::convex_polygon(corners, color, RIM));
    } else {
        overlay.painter.circle(at, radius, color, RIM);
    }
}
