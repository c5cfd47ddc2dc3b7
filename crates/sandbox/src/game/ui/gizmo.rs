//! A draft's hidden edges, dimensions and handles, drawn over the world.

use tetravox::egui::{self, Color32, FontId, Painter, Pos2, Rect, Stroke, Vec2};
use tetravox::prelude::*;

use crate::game::ui::theme;
use crate::game::workshop::{Tool, Workshop, middle, on_screen};

const RIM: Stroke = Stroke { width: 1.5, color: Color32::from_black_alpha(200) };

pub(crate) fn show(egui: &egui::Context, context: &Context, workshop: &Workshop) {
    let Some(request) = workshop.request() else { return };
    let (painter, window) = (egui.layer_painter(egui::LayerId::background()), egui.content_rect());
    let seen =
        |point| on_screen(context, point).map(|at| window.lerp_inside(Vec2::from(at.as_vec2().to_array())));
    let region = request.draft.region;
    let (low, size) = (region.min().corner(), region.size().as_dvec3());
    let (handles, active) = workshop.handles(context);
    let is_clear = |place: &Pos2| {
        handles.iter().filter_map(|handle| seen(handle.point)).all(|at| at.distance(*place) > 22.0)
    };
    for axis in Axis::ALL {
        let edge = |across| {
            let [from, to] = [0, 1].map(|along| seen(low + axis.point(along, across).as_dvec3() * size));
            Some([from?, to?])
        };
        let edges = Vec::from_iter([[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().filter_map(edge));
        edges.iter().for_each(|&ends| {
            _ = painter.line_segment(ends, Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.4)))
        });
        // The lowest of the level edges and the leftmost of the upright ones are on the outline.
        let outwards = if axis == Axis::Y { Vec2::LEFT } else { Vec2::DOWN };
        // Off the middle, where the handles are.
        let places = edges.iter().map(|[from, to]| from.lerp(*to, 0.3));
        if let Some(at) = places.max_by(|a, b| (*a - *b).dot(outwards).total_cmp(&0.0)) {
            let cells =
                if request.tool == Tool::Roof { request.bounds() } else { region }.size()[axis.index()];
            let away = seen(middle(region)).map_or(outwards, |centre| (at - centre).normalized());
            let place = (2..12).map(|step| at + away * 10.0 * step as f32).find(is_clear);
            tag(&painter, place.unwrap_or(at), cells.to_string(), theme::AXES[axis.index()]);
        }
    }
    for handle in handles {
        let (Some(at), Some(ahead)) =
            (seen(handle.point), seen(handle.point + handle.face.normal().as_dvec3() * 0.1))
        else {
            continue;
        };
        let is_active =
            active.is_some_and(|active| (active.face, active.moves) == (handle.face, handle.moves));
        let (color, radius) =
            if is_active { (Color32::WHITE, 8.5) } else { (theme::AXES[handle.face.axis().index()], 6.5) };
        if handle.moves {
            let way = (ahead - at).normalized() * radius * 1.3;
            let corners = vec![at + way * 1.3, at - way * 0.8 - way.rot90(), at - way * 0.8 + way.rot90()];
            painter.add(egui::Shape::convex_polygon(corners, color, RIM));
        } else {
            painter.circle(at, radius, color, RIM);
        }
    }
}

fn tag(painter: &Painter, at: Pos2, text: String, color: Color32) {
    let text = painter.layout_no_wrap(text, FontId::proportional(15.0), color);
    let place = Rect::from_center_size(at, text.size());
    painter.rect_filled(place.expand2(Vec2::new(6.0, 2.0)), 5, Color32::from_black_alpha(205));
    painter.galley(place.min, text, color);
}
