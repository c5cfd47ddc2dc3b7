//! How the cube is shown: its glass levels, their letters and their controls.

use tetravox::Result;
use tetravox::egui::{self, Align2, FontId, Ui};
use tetravox::prelude::*;
use tetravox::render::Extras;

use super::{Cube, Stack};
use crate::board::{Square, WIDTH};
use crate::duel::Duel;
use crate::flat;
use crate::layout::{Layout, Spot};
use crate::panel::PALE;
use crate::piece::Piece;
use crate::rules::Rules;
use crate::stage::GLASS;

impl Layout for Stack {
    type Rules = Cube;

    const LEGEND: &[&str] = &["1 axis, as a rook", "2 axes, as a bishop", "3 axes, as a unicorn"];
    const HELP: &str = "Right drag or arrows turn, the wheel zooms, S spreads, U undoes.";
    const MOVES_PER_ROW: usize = 2;

    fn start(context: &mut Context) {
        context.input.bind("spread", [Button::S]);
        context.view.camera.turn(Self::TOWER_VIEW.0, Self::TOWER_VIEW.1);
    }

    fn steer(duel: &mut Duel<Self>, context: &mut Context) {
        duel.layout.is_spread ^= context.input.pressed("spread");
        duel.layout.glide(context, duel.pointed.as_ref());
    }

    fn spot(&self, square: &Square) -> Option<Spot> {
        Some(Spot { middle: self.place(square), size: 1.0 })
    }

    fn men(&self, cube: &Cube) -> Vec<(Square, Piece)> {
        flat::pieces(&[], &cube.board)
    }

    fn crossed(&self, _: &Cube, ray: Ray) -> Vec<Square> {
        self.squares_along(ray)
    }

    fn trace_alpha(&self, _: &Square, _: &Square) -> Option<f32> {
        self.is_tower().then_some(0.13)
    }

    fn draw_boards(duel: &mut Duel<Self>, extras: &mut Extras) -> Result<()> {
        for level in 0..WIDTH {
            // A quarter turn swaps the checks, so that a bishop keeps to its colour between levels too.
            let turn = Quat::from_rotation_y(level as f32 * std::f32::consts::FRAC_PI_2);
            let is_pointed = duel.pointed.as_ref().is_some_and(|square| square[2] == level);
            let tint = GLASS.extend(if is_pointed { 0.62 } else { 0.45 });
            let pane = Instance::at(duel.layout.level(level)).scaled(WIDTH as f32).turned(turn).tinted(tint);
            duel.stage.pane(extras, pane, WIDTH)?;
            // The same file and rank on every other level, to judge depth by.
            if let Some(pointed) = duel.pointed.as_ref().filter(|_| !is_pointed) {
                duel.light_up(extras, &vec![pointed[0], pointed[1], level], Vec3::splat(0.22), 0.2)?;
            }
        }
        Ok(())
    }

    fn controls(duel: &mut Duel<Self>, ui: &mut Ui) {
        let stack = &mut duel.layout;
        ui.horizontal(|ui| {
            ui.selectable_value(&mut stack.is_spread, false, "Tower");
            ui.selectable_value(&mut stack.is_spread, true, "Side by side");
        });
        let spacing = egui::Slider::new(&mut stack.gap, 2.0..=6.0).show_value(false).text("Spacing");
        ui.add_enabled(!stack.is_spread, spacing);
    }

    fn labels(duel: &mut Duel<Self>, context: &Context, ui: &Ui) {
        for level in 0..WIDTH {
            let corner = vec![0, 0, level];
            if let Some(at) = context.on_screen(ui, duel.layout.place(&corner) + DVec3::new(-1.0, 0.0, 0.8)) {
                let letter = &Cube::name(&corner)[..1];
                ui.painter().text(at, Align2::CENTER_CENTER, letter, FontId::proportional(18.0), PALE);
            }
        }
    }
}
