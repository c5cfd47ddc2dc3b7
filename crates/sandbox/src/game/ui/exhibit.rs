//! The gallery's lesson: the three lines of the table through a shape, and the cross-section that each shares.

use tetravox::egui::{self, Align2, Color32, Pos2, Rect, RichText, Sense, Ui, Vec2};
use tetravox::glam::Vec4;
use tetravox::prelude::*;

use crate::gallery::{self, SPACING};
use crate::game::Session;
use crate::game::hands::grid_of;
use crate::game::ui::gizmo::Overlay;
use crate::game::ui::hud;
use crate::game::widgets::theme;

const NAMES: [&str; 3] = ["x", "y", "z"];
/// How many shapes on each side of the one aimed at are labelled.
const LABELLED: i32 = 2;
const SECTION_SIDE: f32 = 56.0;
/// The lit lines are this many times as bright as the other shapes.
const TINT: f32 = 5.0;

#[derive(Default)]
pub(crate) struct GalleryOverlay {
    /// The shape that was last aimed at, with a model of each of its lines and one of itself. They stay lit until another is.
    lit: Option<(CellPos, Shape, [Model; 3], Model)>,
}

impl GalleryOverlay {
    pub(crate) fn show(&mut self, egui: &egui::Context, context: &mut Context, session: &Session) {
        if !gallery::is_gallery(&context.world) {
            return self.lit = None;
        }
        let aimed = session
            .hands
            .aim()
            .and_then(|aim| Some((aim.crossing().cell, gallery::exhibit(&context.world, aim)?)));
        if let Some((cell, shape)) =
            aimed.filter(|&(cell, _)| self.lit.as_ref().is_none_or(|lit| lit.0 != cell))
        {
            let white = context.world.material("#ffffff").unwrap_or_default();
            let lines = Axis::ALL.map(|axis| line_model(shape, axis, white));
            self.lit = Some((cell, shape, lines, Model::new(&grid_of(Block::new(shape, white)))));
        }
        let Some((cell, shape, models, own)) = &self.lit else { return };
        for (axis, model) in Axis::ALL.into_iter().zip(models) {
            let color = Vec4::from(egui::Rgba::from(theme::AXES[axis.index()]).to_array());
            let cells = Vec::from_iter(gallery::line(*cell, *shape, axis).map(|(cell, _)| cell));
            context.extras.model(model, Instance::at(cells[0].corner()).tinted((color * TINT).with_w(0.95)));
            // In short pieces, since a line that passes the eye is not drawn well.
            cells.windows(2).for_each(|ends| context.extras.line(ends[0].center(), ends[1].center(), color));
        }
        context.extras.model(
            own,
            Instance::at(cell.corner()).tinted(Vec3::new(0.9, 0.75, 0.45).extend(0.95 / TINT) * TINT),
        );
        labels(&Overlay::new(egui, context), *cell, *shape);
        if !session.workshop.is_open() {
            theme::overlay("exhibit", Align2::RIGHT_TOP, [-10.0, 10.0])
                .show(egui, |ui| theme::glass().show(ui, |ui| explain(ui, context, *shape)));
        }
    }
}

/// The other shapes of a line, from its first cell.
fn line_model(shape: Shape, axis: Axis, material: Material) -> Model {
    let step = IVec3::AXES[axis.index()] * SPACING;
    let mut grid = Grid::new((step * (Extent::ALL.len() as i32 - 1) + 1).as_uvec3());
    for (place, other) in (0..).zip(shape.line(axis)).filter(|&(_, other)| other != shape) {
        grid.set(step * place, Block::new(other, material));
    }
    Model::new(&grid)
}

/// The extent of each near shape of the lines, along its own line.
fn labels(overlay: &Overlay<'_>, aimed: CellPos, shape: Shape) {
    for axis in Axis::ALL {
        let is_near = |&(cell, _): &(CellPos, Shape)| {
            cell != aimed && (cell - aimed).abs().max_element() <= LABELLED * SPACING
        };
        for (cell, other) in gallery::line(aimed, shape, axis).filter(is_near) {
            let (extent, name) = (other.extent(axis), NAMES[axis.index()]);
            let text = format!(
                "{name} {}+{}{}",
                extent.extrude(),
                extent.scale(),
                if extent.is_flipped() { "f" } else { "" }
            );
            let above = overlay.seen(cell.center() + DVec3::Y * 0.8);
            above.inspect(|&at| theme::tag(&overlay.painter, at, text, theme::AXES[axis.index()]));
        }
    }
}

fn explain(ui: &mut Ui, context: &Context, shape: Shape) {
    ui.set_width(270.0);
    ui.label(RichText::new("The table of shapes").size(17.0));
    ui.label(theme::faint(
        "Along each axis, a shape has one of 30 extents: so many quarters extruded, plus so many scaled, flipped or not. \
         The inverted table stands to the east.",
    ));
    ui.scope(|ui| hud::describe(ui, shape));
    ui.label(theme::faint("Along a line only one extent changes, so all its shapes share a cross-section:"));
    ui.horizontal(|ui| {
        for axis in Axis::ALL {
            ui.vertical(|ui| {
                cross_section(ui, shape, axis);
                ui.label(
                    RichText::new(format!("seen along {}", NAMES[axis.index()]))
                        .size(13.0)
                        .color(theme::AXES[axis.index()]),
                );
            });
        }
    });
    ui.horizontal(|ui| {
        theme::key_caps(ui, context.input.buttons("remove"));
        ui.label("Take it in hand");
    });
}

/// As it is seen from the high side of its axis, with north at the top when that is y.
fn cross_section(ui: &mut Ui, shape: Shape, axis: Axis) {
    let (square, _): (Rect, _) = ui.allocate_exact_size(Vec2::splat(SECTION_SIDE), Sense::hover());
    ui.painter().rect_filled(square, 0, Color32::from_white_alpha(30));
    let place = |vertex: IVec3| -> Pos2 {
        let Vec3 { x, y, z } = vertex.as_vec3() / 4.0;
        square.lerp_inside([[1.0 - z, 1.0 - y], [x, z], [x, 1.0 - y]][axis.index()])
    };
    for polygon in shape.cross_section(axis).polygons(axis.faces()[1]) {
        let corners = polygon.vertices().map(place).collect();
        ui.painter().add(egui::Shape::convex_polygon(
            corners,
            theme::AXES[axis.index()],
            egui::Stroke::new(0.6, theme::AXES[axis.index()]),
        ));
    }
}
