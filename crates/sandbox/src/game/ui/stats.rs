//! The statistics overlay, which players know as "Figures": the frame rate, the position and what is drawn.

use std::collections::VecDeque;

use tetravox::egui::{self, Align2};
use tetravox::prelude::*;
use tetravox_platform::Instant;

use crate::game::Session;
use crate::game::slot::Piece;
use crate::game::ui::{hud, toolbar};
use crate::game::widgets::theme;

const FRAMES_AVERAGED: usize = 30;

#[derive(Default)]
pub(crate) struct StatsOverlay {
    frames: VecDeque<Instant>,
}

impl StatsOverlay {
    pub(crate) fn count_frame(&mut self) {
        self.frames.push_front(Instant::now());
        self.frames.truncate(FRAMES_AVERAGED);
    }

    pub(crate) fn show(&self, egui: &egui::Context, context: &Context, session: &Session) {
        let elapsed = self.frames.back().map_or(0.0, |oldest| oldest.elapsed().as_secs_f64());
        let frame = elapsed / (self.frames.len().max(2) - 1) as f64;
        let (drawn, world, eye) = (context.figures(), &context.world, context.view.camera.position);
        let memory: usize = world.chunks().map(|(_, chunk)| chunk.memory()).sum();
        let [width, height] = drawn.resolution;
        let scale = f64::from(width) / f64::from(context.window_size()[0]);
        let lines = [
            format!("{:.0} frames a second, {:.1} ms", frame.recip(), frame * 1e3),
            format!("eye at {:.1}, {:.1}, {:.1}", eye.x, eye.y, eye.z),
            format!("{} faces in {} chunks", drawn.faces, drawn.chunks),
            format!("{} chunks loaded, {} MiB", world.chunks().len(), memory >> 20),
            format!("waiting for {} columns, {} meshes", world.pending_columns(), drawn.meshing),
            context.gpu().map(|gpu| gpu.name()).unwrap_or_default(),
            context.renderer().map(|renderer| format!("{} quality", renderer.quality())).unwrap_or_default(),
            format!("drawn at {width} × {height}, {:.0}%", scale * 100.0),
        ];
        let margin = if session.workshop.is_open() { toolbar::WIDTH + 54.0 } else { 10.0 };
        theme::overlay("figures", Align2::RIGHT_TOP, [-margin, 10.0]).show(egui, |ui| {
            theme::glass().show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.spacing_mut().item_spacing.y = 2.0;
                lines.into_iter().for_each(|line| drop(ui.monospace(line)));
                if let Some(blocks) = drawn.budget_cutoff {
                    ui.monospace(format!("mesh memory is full at {blocks} blocks"));
                }
                if let Some(aim) = session.hands.aim() {
                    ui.add_space(8.0);
                    ui.monospace(format!(
                        "{} at {}",
                        world.materials().name(aim.crossing().into),
                        aim.crossing().cell
                    ));
                    match (aim.crossing().block.prop(), aim.solid().shape()) {
                        (Some(placed), _) => _ = ui.monospace(Piece::Prop(placed).name(world.materials())),
                        (None, Some(shape)) => hud::describe(ui, shape),
                        (None, None) => _ = ui.monospace(aim.solid().to_string()),
                    }
                }
            });
        });
    }
}
