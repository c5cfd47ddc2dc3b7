//! A player's side: input becomes orders, and news becomes things to see.

use tetravox::cameras::wished_direction;
use tetravox::net::{Client, ClientEvent, Invite, JoinOptions, PlayerKey};
use tetravox::prelude::*;
use tetravox::scene::Daylight;
use tetravox::{Result, egui};

use crate::figures::Figures;
use crate::hud;
use crate::land::{HEARTH, Valley};
use crate::state::*;

const TOOL_KEYS: [Button; 7] = [
    Button::Digit1,
    Button::Digit2,
    Button::Digit3,
    Button::Digit4,
    Button::Digit5,
    Button::Digit6,
    Button::Digit7,
];
const SWING_SECONDS: f64 = 0.4;

pub(crate) struct Outpost {
    pub client: Client,
    pub progress: Progress,
    pub tool: Tool,
    /// What is being told, and until when.
    pub notice: (String, f64),
    pub is_at_chest: bool,
    pub figures: Figures,
    /// From 1 at a wound to 0 a moment later.
    pub pain: f64,
    /// From 1 as a tool is used to 0 when it is ready again.
    swing: f64,
    hour: Option<f64>,
}

pub(crate) fn join(invite: &Invite, key: PlayerKey, name: &str) -> Result<(App, Outpost)> {
    let (mut world, client) =
        Client::join(invite, JoinOptions::new(key, name).game(GAME).generator(Valley::new()))?;
    let notice = (format!("Keep the hearth in the cabin burning for {NIGHTS} nights."), 10.0);
    let (figures, (progress, is_at_chest, pain, swing, hour)) =
        (Figures::new(&mut world)?, Default::default());
    let mut view = View::new(Camera::new(client.drawn_eye()).looking_at(HEARTH.center()));
    view.distance = 128.0;
    let game = Outpost { client, progress, tool: Tool::Axe, notice, is_at_chest, figures, pain, swing, hour };
    Ok((App::new(world).title("Outpost").view(view), game))
}

impl Outpost {
    /// An order is lost while the connection is down.
    pub(crate) fn order(&mut self, order: Order) {
        if let Err(error) = self.client.send(&order) {
            self.notice.0 = error.to_string();
        }
    }

    fn control(&mut self, context: &mut Context) {
        let (input, camera) = (&context.input, context.view.camera);
        let mut intent = Intent::towards(wished_direction(&camera, input).with_y(0.0));
        (intent.jump, intent.crouch, intent.sprint) =
            (input.held("up"), input.held("down"), input.held("faster"));
        self.client.advance(&context.world, intent, context.seconds());
        self.client.set_look(camera.yaw, camera.pitch);

        let chosen = TOOL_KEYS.iter().position(|key| input.pressed_buttons().contains(key));
        let turned = (self.tool as i32 - input.wheel()).rem_euclid(Tool::ALL.len() as i32) as usize;
        self.tool = Tool::ALL[chosen.unwrap_or(turned)];
        self.swing = (self.swing - context.seconds() / SWING_SECONDS).max(0.0);
        if self.swing == 0.0 && (input.pressed("wield") || input.held("wield")) {
            self.swing = 1.0;
            self.order(Order::Wield(self.tool, camera.forward().into()));
        } else if input.pressed("use") {
            self.order(Order::Use(camera.forward().into()));
        } else if input.pressed("eat") {
            self.order(Order::Eat);
        }
    }

    fn follow_server(&mut self, context: &mut Context) -> Result<()> {
        for event in self.client.update(&mut context.world)? {
            let news = match event {
                ClientEvent::Message(payload) => payload.read(),
                ClientEvent::Joined(player) => Some(News::Notice(format!("{} has come.", player.name))),
                ClientEvent::Lost(cause) => Some(News::Notice(format!("Waiting for the host: {cause}"))),
                _ => None,
            };
            match news {
                Some(News::Notice(words)) => self.notice = (words, context.view.seconds + 6.0),
                Some(News::ChestOpened) => self.is_at_chest = true,
                Some(sight) => self.figures.show(sight),
                None => {}
            }
        }
        let wounds = self.progress.keeper(self.client.id()).wounds;
        self.progress = Progress::read(&context.world)?.unwrap_or_default();
        let is_hit = self.progress.keeper(self.client.id()).wounds > wounds;
        self.pain = if is_hit { 1.0 } else { (self.pain - 2.0 * context.seconds()).max(0.0) };
        Ok(())
    }

    /// The sun hurries on to where the server has it.
    fn move_sun(&mut self, context: &mut Context) {
        let (dawn, span, seconds) =
            if self.progress.is_night { (19.0, 9.0, NIGHT_SECONDS) } else { (8.0, 9.8, DAY_SECONDS) };
        let due = dawn + span * f64::from(self.progress.seconds) / f64::from(seconds);
        let hour = self.hour.get_or_insert(due);
        *hour += ((due - *hour + 1.0).rem_euclid(24.0) - 1.0) * context.seconds().min(1.0);
        context.view.daylight = Daylight::at_hour(*hour % 24.0);
    }
}

impl Game for Outpost {
    fn start(&mut self, context: &mut Context) -> Result<()> {
        context.input.bind("wield", [Button::MouseLeft, Button::Q]);
        context.input.bind("use", [Button::MouseRight, Button::E]);
        context.input.bind("eat", [Button::F]);
        Ok(())
    }

    fn frame(&mut self, context: &mut Context) -> Result<()> {
        if self.is_at_chest {
            self.is_at_chest =
                !context.input.pressed("use") && !context.input.pressed_buttons().contains(&Button::Escape);
            context.capture_pointer(!self.is_at_chest);
        } else {
            context.look_around();
            self.control(context);
        }
        self.follow_server(context)?;
        self.move_sun(context);
        context.view.camera.position = self.client.drawn_eye();
        if let Some(at) = context.pointed_at(REACH).filter(|_| !matches!(self.tool, Tool::Bow | Tool::Bomb)) {
            context.extras.outline_solid(at.cell, at.block.solid(), [1.0, 1.0, 1.0, 0.5]);
        }
        self.figures.draw_hands(context, self.tool, self.swing as f32, self.progress.is_night);
        self.figures.draw(context, &self.client, self.progress.is_night)
    }

    fn interface(&mut self, context: &mut Context, ui: &mut egui::Ui) -> Result<()> {
        hud::show(self, context, ui);
        Ok(())
    }
}
