//! How the multiverse is shown: its boards, the links between them, and the names of turns and timelines.

use tetravox::Result;
use tetravox::egui::{Align2, Ui};
use tetravox::prelude::*;
use tetravox::render::Extras;

use super::map::{Framing, PITCH, place};
use super::rules::{Address, address, side_at, timeline_name, turn_name};
use super::{Map, Multiverse};
use crate::board::{Space, Square, WIDTH};
use crate::duel::Duel;
use crate::flat::{self, split};
use crate::layout::{Layout, Spot};
use crate::panel::{PALE, RIGHT_EDGE, tag};
use crate::piece::Piece;
use crate::rules::Rules;
use crate::stage::{GLASS, GOLD, RED, Stage, ink, side_color};
use crate::table;

const SLATE: Vec3 = Vec3::new(0.085, 0.14, 0.27);
const BRANCH: Vec3 = Vec3::new(0.55, 0.25, 1.0);
/// From the middle of a board to the middle of its frame, in squares.
const FRAME: f64 = 4.15;

impl Map {
    fn shows(&self, board: Address) -> bool {
        table::is_in_view(&self.on_table(place(board)).scaled(PITCH.z))
    }

    /// Draws a band through some points of the map, in straight runs along its axes.
    fn band(
        &self,
        stage: &mut Stage,
        extras: &mut Extras,
        points: &[DVec3],
        width: f64,
        color: Vec3,
    ) -> Result<()> {
        for run in points.windows(2) {
            let spot = self.on_table(run[0].midpoint(run[1]));
            let size = ((run[1] - run[0]).abs() + width) * spot.size;
            stage.pane(extras, spot.pane().stretched(size.as_vec3()).tinted(color.extend(0.9)), 1)?;
        }
        Ok(())
    }
}

impl Layout for Map {
    type Rules = Multiverse;

    const LEGEND: &[&str] = &["1 axis, as a rook", "2 axes, as a bishop", "3 axes", "4 axes"];
    const HELP: &str = "Right drag or arrows slide, the wheel zooms, U undoes.";

    fn start(context: &mut Context) {
        context.input.bind("drag", [Button::MouseRight]);
        table::look_down(&mut context.view.camera);
    }

    fn steer(duel: &mut Duel<Self>, context: &mut Context) {
        duel.layout.follow_input(context);
        duel.layout.glide(context, &duel.chess);
    }

    fn spot(&self, square: &Square) -> Option<Spot> {
        Some(self.on_table(place(address(square)) + table::offset(split(square).1)))
    }

    fn stand(&self, square: &Square) -> Option<Spot> {
        self.spot(square).map(|spot| spot.scaled(table::MAN_SIZE))
    }

    fn men(&self, multiverse: &Multiverse) -> Vec<(Square, Piece)> {
        let shown = multiverse.boards().filter(|&(address, _)| self.shows(address));
        shown.flat_map(|(address, board)| flat::pieces(&address, board)).collect()
    }

    fn crossed(&self, multiverse: &Multiverse, ray: Ray) -> Vec<Square> {
        let square = self.square_at(table::point_under(ray));
        Vec::from_iter(multiverse.contains(&square).then_some(square))
    }

    /// Lines lead to the moves on other boards, which may be out of view.
    fn trace_alpha(&self, from: &Square, to: &Square) -> Option<f32> {
        (address(from) != address(to)).then_some(0.3)
    }

    fn draw_boards(duel: &mut Duel<Self>, extras: &mut Extras) -> Result<()> {
        let (multiverse, map, stage) = (&duel.chess.position, &duel.layout, &mut duel.stage);
        let is_open = !duel.chess.standing.is_over();
        for (board @ [ply, line], _) in multiverse.boards() {
            let middle = place(board);
            let is_playable = is_open && multiverse.playable(multiverse.turn()).any(|other| other == board);
            let pane = map.on_table(middle).scaled(WIDTH.into()).pane();
            stage.board(extras, pane, SLATE * if is_playable { 1.0 } else { 0.55 })?;

            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
            let frame = corners.map(|(x, z)| middle + DVec3::new(x, 0.0, z) * FRAME);
            let (width, color) =
                if is_playable { (0.3, GOLD) } else { (0.1, side_color(side_at(ply)) * 0.3) };
            map.band(stage, extras, &frame, width, color)?;

            let timeline = &multiverse.timelines[&line];
            let (source, color) = match timeline.parent {
                _ if ply > timeline.first_ply => (line, GLASS),
                Some(parent) => (parent, BRANCH),
                None => continue,
            };
            let edge = DVec3::X * (FRAME + 0.3);
            let (start, end) = (place([ply - 1, source]) + edge, middle - edge);
            let between = start.midpoint(end).x;
            let bend = [start, start.with_x(between), end.with_x(between), end];
            let link = if source == line { &[start, end][..] } else { &bend };
            map.band(stage, extras, link, 0.35, color)?;
        }
        for played in &duel.chess.history {
            if played.from[1] != played.arrival[1] {
                duel.trace(extras, [&played.from, &played.arrival], side_color(played.before.turn()), 0.35);
            }
        }
        for check in &duel.chess.checks {
            duel.trace(extras, [&check.attacker, &check.king], RED, 1.0);
        }
        Ok(())
    }

    fn controls(duel: &mut Duel<Self>, ui: &mut Ui) {
        let multiverse = &duel.chess.position;
        if !duel.chess.standing.is_over() {
            let lines =
                Vec::from_iter(multiverse.playable(multiverse.turn()).map(|[_, line]| timeline_name(line)));
            ui.label(format!("Still to play: {}", lines.join(", ")));
        }
        ui.horizontal(|ui| {
            ui.selectable_value(&mut duel.layout.framing, Framing::Recent, "Recent");
            ui.selectable_value(&mut duel.layout.framing, Framing::Whole, "All boards");
        });
    }

    /// Names stay at the edge of the window when their rows and columns go beyond it.
    fn labels(duel: &mut Duel<Self>, context: &Context, ui: &Ui) {
        let multiverse = &duel.chess.position;
        let on_screen = |point| context.on_screen(ui, duel.layout.on_table(point).middle);
        let mut named = Vec::new();
        for (board @ [ply, line], _) in multiverse.boards() {
            if !named.contains(&ply)
                && let Some(at) = on_screen(place(board) - DVec3::Z * (FRAME + 0.9))
            {
                named.push(ply);
                let at = [at.x, (at.y - 6.0).max(28.0)].into();
                tag(ui, at, Align2::CENTER_BOTTOM, turn_name(ply), ink(side_color(side_at(ply))));
            }
            if ply == multiverse.timelines[&line].first_ply
                && let Some(at) = on_screen(place(board) - DVec3::X * (PITCH.x / 2.0 + 0.2))
            {
                let at = [(at.x - 8.0).max(RIGHT_EDGE + 32.0), at.y].into();
                tag(ui, at, Align2::RIGHT_CENTER, timeline_name(line), PALE);
            }
        }
    }
}
