//! The map, with the player and the named places on it.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use tetravox::console::Places;
use tetravox::egui::{
    self, Align2, Color32, Painter, Pos2, Rect, Sense, Stroke, TextEdit, TextureHandle, Ui, Vec2,
};
use tetravox::glam::{IVec2, Vec3Swizzles};
use tetravox::prelude::*;
use tetravox::scene::Looks;
use tetravox_platform::Instant;

use crate::game::Session;
use crate::game::chart::{Chart, TILE, Top};
use crate::game::ui::Screen;
use crate::game::widgets::{controls, icons, theme};

/// Each point of a tile is this many points of the interface wide.
const POINT: f32 = 3.0;
/// At the farthest zoom, a tile's points are 2 to this power blocks apart.
const FARTHEST: u32 = 6;
const TIME_A_FRAME: Duration = Duration::from_millis(25);
const MOST_TILES: usize = 2048;
const SIDE_WIDTH: f32 = 190.0;

pub(crate) struct MapPanel {
    chart: Chart,
    /// By zoom and place.
    tiles: HashMap<(u32, IVec2), TextureHandle>,
    center: DVec2,
    zoom: u32,
    /// The spot that was clicked.
    chosen: Option<DVec3>,
    name: String,
}

impl MapPanel {
    pub(crate) fn new(world: &World, session: &Session) -> Self {
        let center = session.avatar.feet().xz();
        Self {
            chart: Chart::new(world),
            tiles: HashMap::new(),
            center,
            zoom: 0,
            chosen: None,
            name: String::new(),
        }
    }

    pub(crate) fn show(
        &mut self,
        egui: &egui::Context,
        context: &mut Context,
        session: &mut Session,
    ) -> Result<Option<Screen>> {
        let size = (egui.content_rect().size() - Vec2::new(SIDE_WIDTH + 80.0, 70.0))
            .clamp(Vec2::splat(100.0), Vec2::new(860.0, 600.0));
        let mut places = Places::load(&context.world).unwrap_or_default();
        theme::panel(egui, "map", Align2::CENTER_CENTER, [0.0, 0.0], |ui| {
            let both = |ui: &mut Ui| {
                self.land(ui, size, context, session, &places);
                ui.vertical(|ui| self.controls(ui, size.y, &mut context.world, session, &mut places)).inner
            };
            ui.horizontal_top(both).inner
        })
    }

    fn spacing(&self) -> i32 {
        1 << self.zoom
    }

    fn land(&mut self, ui: &mut Ui, size: Vec2, context: &Context, session: &Session, places: &Places) {
        let (frame, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        let notches = if response.hovered() { ui.input(wheel_notches) } else { 0 };
        self.zoom = self.zoom.saturating_add_signed(-notches).min(FARTHEST);
        let blocks_a_point = f64::from(self.spacing()) / f64::from(POINT);
        let in_blocks = |step: Vec2| DVec2::new(step.x.into(), step.y.into()) * blocks_a_point;
        let limit = DVec2::splat(CellPos::LIMIT.into());
        self.center = (self.center - in_blocks(response.drag_delta())).clamp(-limit, limit);
        let center = self.center;
        let seen = |place: DVec2| {
            frame.center() + Vec2::from(((place - center) / blocks_a_point).as_vec2().to_array())
        };
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let place = (center + in_blocks(at - frame.center())).clamp(-limit, limit).floor();
            let top = self.chart.tops(&context.world, place.as_ivec2(), 1, 1)[0];
            let spot = DVec3::new(
                place.x + 0.5,
                top.map_or(session.avatar.feet().y, |top| top.height.ceil()),
                place.y + 0.5,
            );
            let near = places.iter().find(|(_, point)| seen(point.xz()).distance(at) < 10.0);
            (self.name, self.chosen) =
                near.map_or((String::new(), Some(spot)), |(name, point)| (name.into(), Some(point)));
        }
        let painter = ui.painter_at(frame);
        painter.rect_filled(frame, 0, Color32::from_gray(12));
        self.draw_tiles(&painter, context, in_blocks(size / 2.0), &seen);
        for (name, point) in places.iter() {
            painter.circle(seen(point.xz()), 4.5, theme::ACCENT, Stroke::new(1.5, Color32::BLACK));
            theme::tag(&painter, seen(point.xz()) - Vec2::Y * 18.0, name.into(), theme::ACCENT);
        }
        self.chosen.inspect(|spot| {
            _ = painter.circle_stroke(seen(spot.xz()), 8.0, Stroke::new(2.0, Color32::WHITE))
        });
        let (camera, at) = (session.camera(), seen(session.avatar.feet().xz()));
        let way = Vec2::new(-camera.yaw.sin() as f32, -camera.yaw.cos() as f32) * 8.0;
        let arrow = vec![at + way * 1.4, at - way - way.rot90() * 0.8, at - way + way.rot90() * 0.8];
        painter.add(egui::Shape::convex_polygon(arrow, Color32::WHITE, Stroke::new(1.5, Color32::BLACK)));
        let across = (f64::from(size.x) * blocks_a_point).round();
        theme::tag(&painter, frame.center_top() + Vec2::Y * 14.0, "North".into(), theme::TEXT);
        theme::tag(
            &painter,
            frame.center_bottom() - Vec2::Y * 14.0,
            format!("{across} blocks across"),
            theme::TEXT,
        );
    }

    /// New tiles are drawn from the middle outwards, a few in each frame.
    fn draw_tiles(
        &mut self,
        painter: &Painter,
        context: &Context,
        reach: DVec2,
        seen: &impl Fn(DVec2) -> Pos2,
    ) {
        let (side, start) = (f64::from(TILE * self.spacing()), Instant::now());
        let [low, high] =
            [self.center - reach, self.center + reach].map(|corner| (corner / side).floor().as_ivec2());
        let mut wanted =
            Vec::from_iter((low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| IVec2::new(x, z))));
        wanted.sort_by_key(|tile| (2 * tile - low - high).length_squared());
        if self.tiles.len() > MOST_TILES {
            self.tiles.clear();
        }
        for tile in wanted {
            let (key, corner) = ((self.zoom, tile), tile.as_dvec2() * side);
            if let Some(looks) = icons::looks(context)
                .filter(|_| !self.tiles.contains_key(&key) && start.elapsed() < TIME_A_FRAME)
            {
                // One more row and column to the north and the west, for the shading.
                let tops = self.chart.tops(
                    &context.world,
                    corner.as_ivec2() - self.spacing(),
                    self.spacing(),
                    TILE + 1,
                );
                let pixels = Vec::from_iter((0..TILE * TILE).map(|index| self.pixel(looks, &tops, index)));
                let image = egui::ColorImage::new([TILE as usize; 2], pixels);
                self.tiles
                    .insert(key, painter.ctx().load_texture("map", image, egui::TextureOptions::NEAREST));
            }
            if let Some(texture) = self.tiles.get(&key) {
                painter.image(
                    texture.id(),
                    Rect::from_min_max(seen(corner), seen(corner + side)),
                    icons::WHOLE,
                    Color32::WHITE,
                );
            }
        }
    }

    /// Hill shading, lit from the north-west.
    fn pixel(&self, looks: &Looks, tops: &[Option<Top>], index: i32) -> Color32 {
        let top = |x: i32, z: i32| tops[(index % TILE + x + (index / TILE + z) * (TILE + 1)) as usize];
        let Some(own) = top(1, 1) else { return Color32::TRANSPARENT };
        let rise: f64 =
            [top(0, 1), top(1, 0)].into_iter().flatten().map(|before| own.height - before.height).sum();
        let color = looks.mean_color(own.material)
            * (1.0 + 0.6 * (rise / f64::from(self.spacing()) / 1.5).tanh() as f32);
        egui::Rgba::from_rgb(color.x, color.y, color.z).into()
    }

    fn controls(
        &mut self,
        ui: &mut Ui,
        height: f32,
        world: &mut World,
        session: &mut Session,
        places: &mut Places,
    ) -> Result<Option<Screen>> {
        ui.set_width(SIDE_WIDTH);
        let mut next = ui
            .horizontal(|ui| (ui.heading("Map"), ui.button("Close")).1.clicked())
            .inner
            .then_some(Screen::Playing);
        ui.label(theme::faint("Drag to move, scroll to zoom, and click to choose a spot."));
        let spot = self.chosen.unwrap_or(session.avatar.feet());
        let DVec3 { x, y, z } = (spot + 1e-6).floor() + 0.0;
        ui.label(format!("{} {x} {y} {z}", if self.chosen.is_some() { "The spot:" } else { "You:" }));
        if ui.add_enabled(self.chosen.is_some(), egui::Button::new("Go there")).clicked() {
            session.travel(spot);
            next = Some(Screen::Playing);
        }
        let field = ui.add(TextEdit::singleline(&mut self.name).hint_text("A name for it"));
        let is_entered = controls::is_submitted(&field, ui);
        let (name, is_known) = (self.name.trim().to_owned(), places.get(self.name.trim()).is_some());
        let buttons = [("Mark", !name.is_empty()), ("Forget", is_known)];
        let [marks, forgets] = ui
            .horizontal(|ui| {
                buttons.map(|(label, is_on)| ui.add_enabled(is_on, egui::Button::new(label)).clicked())
            })
            .inner;
        let marks = marks || is_entered && !name.is_empty();
        if marks || forgets {
            // A record that cannot be read is not written over.
            *places = Places::load(world)?;
            if marks {
                places.set(&name, spot)?
            } else {
                _ = places.remove(&name)
            }
            places.store(world);
            self.name.clear();
        }
        ui.separator();
        egui::ScrollArea::vertical().max_height((height - 240.0).max(40.0)).show(ui, |ui| {
            for (name, point) in places.iter() {
                if ui.add(egui::Button::selectable(self.chosen == Some(point), name).truncate()).clicked() {
                    (self.chosen, self.center, self.name) = (Some(point), point.xz(), name.into());
                }
            }
        });
        Ok(next)
    }
}

fn wheel_notches(input: &egui::InputState) -> i32 {
    let notch = |event: &egui::Event| match event {
        egui::Event::MouseWheel { delta, .. } if delta.y != 0.0 => delta.y.signum() as i32,
        _ => 0,
    };
    input.events.iter().map(notch).sum::<i32>().signum()
}
