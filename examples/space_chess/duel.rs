//! Two players at one screen: choosing with the mouse, and drawing the game.

use tetravox::prelude::*;
use tetravox::render::Extras;
use tetravox::{Result, egui};

use crate::board::{Square, axes_between};
use crate::panel;
use crate::piece::Kind;
use crate::rules::{Chess, Standing, WIDTH, promotes};
use crate::stack::Stack;
use crate::stage::{GOLD, RED, Stage, axes_color};

const MOVE_SECONDS: f64 = 0.5;
const GLASS: Vec3 = Vec3::new(0.16, 0.36, 0.72);

pub(crate) struct Duel {
    pub chess: Chess,
    pub stack: Stack,
    stage: Stage,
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

impl Duel {
    pub(crate) fn new(stage: Stage) -> Self {
        Self {
            chess: Chess::new(),
            stack: Stack::new(),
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
        self.moves = square.iter().flat_map(|square| self.chess.board.moves(square)).collect();
        (self.chosen, self.promoting, self.refusal, self.flight) = (square, None, None, 0.0);
    }

    pub(crate) fn undo(&mut self) {
        self.chess.undo();
        self.choose(None);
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
        let side = self.chess.board.pieces.get(&square).map(|piece| piece.side);
        match &self.chosen {
            Some(chosen) if *chosen == square => self.choose(None),
            _ if side == Some(self.chess.turn()) => self.choose(Some(square)),
            None => self.refusal = side.and(self.chess.judge(&square, &square).err()),
            Some(chosen) => match self.chess.judge(chosen, &square) {
                Ok(piece) if promotes(piece, &square) => self.promoting = Some(square),
                _ => self.play(&square, Kind::Queen),
            },
        }
    }

    /// Glass never hides a man or a lit square: they come first, and then the nearest square.
    fn pick(&self, ray: Ray) -> Option<Square> {
        let men = self.chess.board.pieces.iter().filter_map(|(square, &piece)| {
            let (model, instance) = self.stage.man(piece, self.stack.place(square));
            Some((model.pick(instance, ray)?.distance, square))
        });
        let gems = self.moves.iter().filter_map(|square| {
            let middle = self.stack.place(square) + DVec3::Y * 0.25;
            let distance = middle.distance(ray.origin());
            (ray.at(distance).distance(middle) < 0.25).then_some((distance, square))
        });
        let crossed = self.stack.crossed(ray);
        let nearest = men.chain(gems).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, square)| square);
        nearest.or(crossed.iter().find(|square| self.moves.contains(square))).or(crossed.first()).cloned()
    }

    fn light_up(&mut self, extras: &mut Extras, square: &Square, color: Vec3, alpha: f32) -> Result<()> {
        let pane = Instance::at(self.stack.place(square) + DVec3::Y * 0.01).scaled(0.92);
        self.stage.pane(extras, pane.tinted(color.extend(alpha)), 1)
    }

    fn draw_levels(&mut self, extras: &mut Extras) -> Result<()> {
        for level in 0..WIDTH {
            // A quarter turn swaps the checks, so that a bishop keeps to its colour between levels too.
            let turn = Quat::from_rotation_y(level as f32 * std::f32::consts::FRAC_PI_2);
            let is_pointed = self.pointed.as_ref().is_some_and(|square| square[2] == level);
            let tint = GLASS.extend(if is_pointed { 0.62 } else { 0.45 });
            let pane = Instance::at(self.stack.level(level)).scaled(WIDTH as f32).turned(turn).tinted(tint);
            self.stage.pane(extras, pane, WIDTH)?;
        }
        Ok(())
    }

    fn draw_men(&self, extras: &mut Extras, seconds: f64) {
        let last = self.chess.history.last();
        for (square, &piece) in &self.chess.board.pieces {
            let mut foot = self.stack.place(square);
            if let Some(last) = last.filter(|last| last.to == *square) {
                let left = self.flight * self.flight * (3.0 - 2.0 * self.flight);
                foot = foot.lerp(self.stack.place(&last.from), left) + DVec3::Y * 2.0 * left * (1.0 - left);
            }
            if self.chosen.as_ref() == Some(square) {
                foot.y += 0.15 + 0.06 * (4.0 * seconds).sin();
            }
            let (model, instance) = self.stage.man(piece, foot);
            extras.model(model, instance);
        }
    }

    fn draw_moves(&mut self, extras: &mut Extras) -> Result<()> {
        let Some(from) = self.chosen.clone() else { return Ok(()) };
        self.light_up(extras, &from, Vec3::ONE, 0.7)?;
        for to in self.moves.clone() {
            let (is_capture, is_pointed) =
                (self.chess.board.pieces.contains_key(&to), self.pointed.as_ref() == Some(&to));
            let color = if is_capture { RED } else { axes_color(axes_between(&from, &to)) };
            self.light_up(extras, &to, color, if is_capture { 0.9 } else { 0.5 })?;
            if !is_capture {
                self.stage.gem(extras, self.stack.place(&to), if is_pointed { 0.5 } else { 0.32 }, color);
            }
            if self.stack.is_tower() || is_pointed {
                let [start, end] = [&from, &to].map(|square| self.stack.place(square) + DVec3::Y * 0.22);
                extras.line(start, end, color.extend(if is_pointed { 1.0 } else { 0.13 }));
            }
        }
        Ok(())
    }

    fn draw_marks(&mut self, extras: &mut Extras) -> Result<()> {
        let last = self.chess.history.last().map(|last| [last.from.clone(), last.to.clone()]);
        for square in last.iter().flatten() {
            self.light_up(extras, square, GOLD * 0.5, 0.15)?;
        }
        if matches!(self.chess.standing, Standing::Check | Standing::Checkmate)
            && let Some(king) = self.chess.board.checked_king(self.chess.turn()).cloned()
        {
            self.light_up(extras, &king, RED * 2.0, 0.9)?;
        }
        // The same file and rank on every level, to judge depth by.
        if let Some(pointed) = self.pointed.clone() {
            for level in 0..WIDTH {
                let brightness = if level == pointed[2] { 1.0 } else { 0.22 };
                self.light_up(extras, &vec![pointed[0], pointed[1], level], Vec3::splat(brightness), 0.2)?;
            }
        }
        Ok(())
    }
}

impl Game for Duel {
    fn start(&mut self, context: &mut Context) -> Result<()> {
        context.input.bind("choose", [Button::MouseLeft]);
        context.input.bind("cancel", [Button::Escape]);
        context.input.bind("undo", [Button::U, Button::Backspace]);
        context.input.bind("spread", [Button::S]);
        context.view.camera.turn(Stack::TOWER_VIEW.0, Stack::TOWER_VIEW.1);
        Ok(())
    }

    fn frame(&mut self, context: &mut Context) -> Result<()> {
        self.stack.is_spread ^= context.input.pressed("spread");
        self.stack.glide(context, self.pointed.as_ref());
        self.flight = (self.flight - context.seconds() / MOVE_SECONDS).max(0.0);
        self.pointed = context.pointer_ray().and_then(|ray| self.pick(ray));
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
        self.draw_levels(extras)?;
        self.draw_moves(extras)?;
        self.draw_marks(extras)
    }

    fn interface(&mut self, context: &mut Context, ui: &mut egui::Ui) -> Result<()> {
        panel::show(self, context, ui);
        Ok(())
    }
}
