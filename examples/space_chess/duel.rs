//! Two players at one screen: choosing with the mouse, and drawing the men and their moves.

use tetravox::prelude::*;
use tetravox::render::Extras;
use tetravox::{Result, egui};

use crate::board::{Space, Square};
use crate::chess::{Chess, promotes};
use crate::layout::{Layout, Spot};
use crate::panel;
use crate::piece::Kind;
use crate::stage::{GOLD, RED, Stage, axes_color};

const MOVE_SECONDS: f64 = 0.5;

pub(crate) struct Duel<L: Layout> {
    pub chess: Chess<L::Rules>,
    pub layout: L,
    pub stage: Stage,
    pub chosen: Option<Square>,
    /// Where the chosen piece may go.
    pub moves: Vec<Square>,
    pub pointed: Option<Square>,
    /// Where the chosen pawn will go, once its player has said what it becomes.
    pub promoting: Option<Square>,
    pub refusal: Option<String>,
    /// How far the piece that moved last has yet to fly, from 1 to 0.
    flight: f64,
}

impl<L: Layout> Duel<L> {
    pub(crate) fn new(stage: Stage, layout: L) -> Self {
        Self {
            chess: Chess::new(),
            layout,
            stage,
            chosen: None,
            moves: Vec::new(),
            pointed: None,
            promoting: None,
            refusal: None,
            flight: 0.0,
        }
    }

    pub(crate) fn choose(&mut self, square: Option<Square>) {
        self.moves = square.iter().flat_map(|square| self.chess.moves(square)).collect();
        (self.chosen, self.promoting, self.refusal, self.flight) = (square, None, None, 0.0);
    }

    pub(crate) fn undo(&mut self) {
        self.chess.undo();
        self.choose(None);
    }

    /// Moves the chosen piece, or first asks what it is promoted to.
    pub(crate) fn send(&mut self, to: Square) {
        match self.chosen.as_ref().map(|from| self.chess.judge(from, &to)) {
            Some(Ok(piece)) if promotes(piece, &to) => self.promoting = Some(to),
            _ => self.play(&to, Kind::Queen),
        }
    }

    /// Moves the chosen piece.
    pub(crate) fn play(&mut self, to: &Square, promotion: Kind) {
        let Some(from) = &self.chosen else { return };
        self.refusal = self.chess.play(from, to, promotion).err();
        if self.refusal.is_none() {
            self.choose(None);
            self.flight = 1.0;
        }
    }

    fn click(&mut self, square: Square) {
        match (&self.chosen, self.chess.movable(&square)) {
            (Some(chosen), _) if *chosen == square => self.choose(None),
            (_, Ok(_)) => self.choose(Some(square)),
            (None, Err(reason)) => self.refusal = self.chess.position.piece(&square).map(|_| reason),
            (Some(_), Err(_)) => self.send(square),
        }
    }

    /// Glass never hides a man or a lit square: they come first, and then the nearest square.
    fn pick(&self, ray: Ray) -> Option<Square> {
        let men = self.layout.men(&self.chess.position);
        let men = men.iter().filter_map(|(square, piece)| {
            let (model, instance) = self.stage.man(*piece, self.layout.stand(square)?);
            Some((model.pick(instance, ray)?.distance, square))
        });
        let gems = self.moves.iter().filter_map(|square| {
            let spot = self.layout.stand(square)?;
            let middle = spot.above(0.25);
            let distance = middle.distance(ray.origin());
            (ray.at(distance).distance(middle) < 0.25 * spot.size).then_some((distance, square))
        });
        let crossed = self.layout.crossed(&self.chess.position, ray);
        let nearest = men.chain(gems).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, square)| square);
        nearest.or(crossed.iter().find(|square| self.moves.contains(square))).or(crossed.first()).cloned()
    }

    pub(crate) fn light_up(
        &mut self,
        extras: &mut Extras,
        square: &Square,
        color: Vec3,
        alpha: f32,
    ) -> Result<()> {
        let Some(spot) = self.layout.spot(square) else { return Ok(()) };
        // A large square has a board in it, which must show through.
        let alpha = alpha / (spot.size as f32).max(1.0).powi(2);
        let pane = Spot { middle: spot.middle + DVec3::Y * 0.01, size: spot.size * 0.92 }.pane();
        self.stage.pane(extras, pane.tinted(color.extend(alpha)), 1)
    }

    /// Draws a line from one square to another.
    pub(crate) fn trace(&self, extras: &mut Extras, ends: [&Square; 2], color: Vec3, alpha: f32) {
        if let [Some(start), Some(end)] = ends.map(|square| self.layout.stand(square)) {
            extras.line(start.above(0.22), end.above(0.22), color.extend(alpha));
        }
    }

    fn draw_men(&self, extras: &mut Extras, seconds: f64) {
        let last = self.chess.history.last();
        for (square, piece) in &self.layout.men(&self.chess.position) {
            let Some(mut spot) = self.layout.stand(square) else { continue };
            let start =
                last.filter(|last| last.arrival == *square).and_then(|last| self.layout.stand(&last.from));
            if let Some(start) = start {
                let left = self.flight * self.flight * (3.0 - 2.0 * self.flight);
                spot.middle = spot.above(2.0 * left * (1.0 - left)) + (start.middle - spot.middle) * left;
                spot.size += (start.size - spot.size) * left;
            }
            if self.chosen.as_ref() == Some(square) {
                spot.middle = spot.above(0.15 + 0.06 * (4.0 * seconds).sin());
            }
            let (model, instance) = self.stage.man(*piece, spot);
            extras.model(model, instance);
        }
    }

    fn draw_moves(&mut self, extras: &mut Extras) -> Result<()> {
        let Some(from) = self.chosen.clone() else { return Ok(()) };
        self.light_up(extras, &from, Vec3::ONE, 0.7)?;
        for to in self.moves.clone() {
            let position = &self.chess.position;
            let (is_capture, is_pointed) =
                (position.piece(&to).is_some(), self.pointed.as_ref() == Some(&to));
            let color = if is_capture { RED } else { axes_color(L::legend_line(position, &from, &to)) };
            self.light_up(extras, &to, color, if is_capture { 0.9 } else { 0.5 })?;
            if let Some(spot) = self.layout.stand(&to).filter(|_| !is_capture) {
                // Gems shrink less than their squares, to be seen on a small board.
                let size = spot.size.sqrt().min(2.5 * spot.size) * if is_pointed { 0.5 } else { 0.32 };
                self.stage.gem(extras, spot.middle, size as f32, color);
            }
            let alpha = if is_pointed { Some(1.0) } else { self.layout.trace_alpha(&from, &to) };
            if let Some(alpha) = alpha {
                self.trace(extras, [&from, &to], color, alpha);
            }
        }
        Ok(())
    }

    fn draw_marks(&mut self, extras: &mut Extras) -> Result<()> {
        let last = self.chess.history.last().map(|last| [last.from.clone(), last.arrival.clone()]);
        for square in last.iter().flatten() {
            self.light_up(extras, square, GOLD * 0.5, 0.15)?;
        }
        for check in self.chess.checks.clone() {
            self.light_up(extras, &check.king, RED * 2.0, 0.9)?;
        }
        self.pointed.clone().map_or(Ok(()), |pointed| self.light_up(extras, &pointed, Vec3::ONE, 0.2))
    }
}

impl<L: Layout> Game for Duel<L> {
    fn start(&mut self, context: &mut Context) -> Result<()> {
        context.input.bind("choose", [Button::MouseLeft]);
        context.input.bind("cancel", [Button::Escape]);
        context.input.bind("undo", [Button::U, Button::Backspace]);
        L::start(context);
        Ok(())
    }

    fn frame(&mut self, context: &mut Context) -> Result<()> {
        self.pointed = context.pointer_ray().and_then(|ray| self.pick(ray));
        L::steer(self, context);
        self.flight = (self.flight - context.seconds() / MOVE_SECONDS).max(0.0);
        if context.input.pressed("undo") {
            self.undo();
        } else if context.input.pressed("cancel") {
            self.choose(None);
        } else if context.input.pressed("choose") {
            match self.pointed.clone() {
                Some(square) => self.click(square),
                None => self.choose(None),
            }
        }

        let extras = &mut context.extras;
        self.stage.sky(extras);
        self.draw_men(extras, context.view.seconds);
        L::draw_boards(self, extras)?;
        self.draw_moves(extras)?;
        self.draw_marks(extras)
    }

    fn interface(&mut self, context: &mut Context, ui: &mut egui::Ui) -> Result<()> {
        panel::show(self, context, ui);
        Ok(())
    }
}
