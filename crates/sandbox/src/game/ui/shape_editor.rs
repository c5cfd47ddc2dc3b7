//! Any shape in ten clicks: two handles and a flip for each axis, and invert.

use tetravox::egui::{self, Align2, Color32, FontId, Pos2, Rect, Sense, Stroke, Ui, Vec2, pos2};
use tetravox::prelude::*;

use crate::game::hands::grid_of;
use crate::game::widgets::{icons, theme};

const PREVIEW: f32 = 176.0;
const SLIDER: Vec2 = Vec2::new(196.0, 44.0);
/// Radians for each point that the preview is dragged.
const SPIN: f64 = 0.012;

pub(crate) struct ShapeEditor {
    camera: Camera,
    /// The cached preview, with the block and the camera that it was drawn for.
    picture: Option<((Block, Camera), egui::TextureHandle)>,
}

impl Default for ShapeEditor {
    fn default() -> Self {
        Self { camera: icons::camera(), picture: None }
    }
}

impl ShapeEditor {
    /// Gives the shape as it has been changed.
    pub(crate) fn show(&mut self, ui: &mut Ui, context: &Context, block: Block, mut shape: Shape) -> Shape {
        ui.horizontal_top(|ui| {
            self.preview(ui, context, block);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for axis in Axis::ALL {
                    ui.horizontal(|ui| {
                        shape = shape.with_extent(axis, axis_row(ui, axis, shape.extent(axis)))
                    });
                }
                ui.add_space(6.0);
                ui.horizontal(|ui| {
                    if ui.checkbox(&mut shape.is_inverted(), "Invert").clicked() {
                        shape = shape.inverted();
                    }
                    ui.label(theme::faint(format!("ID {}", shape.id())));
                });
            });
        });
        ui.label(
            theme::faint("Solid up to the upper handle, tapering to the lower. Drag the picture to turn it.")
                .size(12.0),
        );
        shape
    }

    fn preview(&mut self, ui: &mut Ui, context: &Context, block: Block) {
        let (place, response) = ui.allocate_exact_size(Vec2::splat(PREVIEW), Sense::drag());
        let drag = response.drag_delta();
        self.camera.turn(f64::from(-drag.x) * SPIN, f64::from(-drag.y) * SPIN);
        let wanted = (block, self.camera);
        if self.picture.as_ref().is_none_or(|(shown, _)| *shown != wanted) {
            let picture = icons::looks(context).and_then(|looks| {
                icons::trace(ui.ctx(), looks, &grid_of(block), self.camera, PREVIEW as u32)
            });
            self.picture = picture.map(|picture| (wanted, picture));
        }
        let painter = ui.painter_at(place);
        painter.rect_filled(place, 6, theme::WELL);
        // The cell's edges go under the picture, which hides the ones behind the block.
        for axis in Axis::ALL {
            for across in [[0, 0], [0, 1], [1, 0], [1, 1]] {
                let ends = [0, 1].map(|along| self.seen(place, axis.point(along, across).as_dvec3()));
                painter.line_segment(ends, Stroke::new(1.0, theme::AXES[axis.index()].gamma_multiply(0.7)));
            }
        }
        if let Some((_, picture)) = &self.picture {
            painter.image(picture.id(), place, icons::WHOLE, Color32::WHITE);
        }
    }

    /// Where the picture shows a point of the cell. It is framed by the ball around the cell.
    fn seen(&self, picture: Rect, point: DVec3) -> Pos2 {
        const HALF_ANGLE: f64 = 0.1;
        let turned = self.camera.rotation().inverse() * (point - 0.5);
        let depth = DVec3::splat(0.5).length() / HALF_ANGLE.sin() - turned.z;
        let offset = (turned / (depth * HALF_ANGLE.tan())).as_vec3();
        picture.center() + Vec2::new(offset.x, -offset.y) * picture.size() / 2.0
    }
}

fn axis_row(ui: &mut Ui, axis: Axis, extent: Extent) -> Extent {
    let (place, response) = ui.allocate_exact_size(SLIDER, Sense::click_and_drag());
    let track = Rect::from_center_size(place.center() + Vec2::X * 8.0, Vec2::new(SLIDER.x - 40.0, 14.0));
    let (mut extrude, mut reach) = (extent.extrude(), extent.reach());
    if let Some(pointer) = response.interact_pointer_pos() {
        let quarter = ((pointer.x - track.left()) / track.width() * 4.0).round().clamp(0.0, 4.0) as u8;
        let start = ui.input(|input| input.pointer.press_origin());
        (extrude, reach) = match start {
            Some(start) if start.y < track.center().y => (quarter, reach.max(quarter)),
            Some(_) => (extrude.min(quarter), quarter),
            None => (extrude, reach),
        };
    }
    let (painter, color) = (ui.painter(), theme::AXES[axis.index()]);
    let name = ["x", "y", "z"][axis.index()];
    painter.text(place.left_center(), Align2::LEFT_CENTER, name, FontId::proportional(16.0), color);
    let x = |quarter: u8| track.left() + track.width() * f32::from(quarter) / 4.0;
    painter.rect_filled(track, 0, theme::WELL);
    let profile = [
        track.left_bottom(),
        track.left_top(),
        pos2(x(extrude), track.top()),
        pos2(x(reach), track.bottom()),
    ];
    let mut outline = profile.to_vec();
    outline.dedup();
    if reach > 0 {
        painter.add(egui::Shape::convex_polygon(outline, color, Stroke::NONE));
    }
    for quarter in 0..=4 {
        for (y, value) in [(track.top() - 5.0, extrude), (track.bottom() + 5.0, reach)] {
            let (radius, color) = if quarter == value { (6.5, theme::TEXT) } else { (1.5, theme::FAINT) };
            painter.circle_filled(pos2(x(quarter), y), radius, color);
        }
    }
    let mut is_flipped = extent.is_flipped();
    ui.checkbox(&mut is_flipped, "Flip");
    Extent::new(extrude, reach - extrude, is_flipped).unwrap_or(extent)
}
