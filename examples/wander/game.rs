//! The game's state, and the order of a frame.

use tetravox::cameras::wished_direction;
use tetravox::prelude::*;
use tetravox::scene::Daylight;
use tetravox::{Result, egui};

use crate::beast::Beast;
use crate::breeds::FOX;
use crate::effects::{Effects, Sniff};
use crate::herds::Herds;
use crate::land::{HEADLAND, Land, MIDDLE};
use crate::meadow::Meadow;
use crate::quest::{self, EMBERS, Kind, Quest};
use crate::screens;

/// How far from the island's middle the current turns a swimmer back.
const CURRENT: f64 = 175.0;
const OPENING: &str = "Last night's gale blew the seven embers out of the lighthouse,\nand the keeper is still at sea. Find them before dark.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Screen {
    /// It is the pause too.
    Title,
    Playing,
    Ending,
}

pub(crate) struct Wander {
    pub screen: Screen,
    pub quest: Quest,
    pub fox: Body,
    fox_pose: Beast,
    pub herds: Herds,
    pub sniff: Option<Sniff>,
    pub has_set_out: bool,
    /// What is being told, and for how many more seconds.
    pub tale: (&'static str, f64),
    /// The seconds since the lighthouse was lit.
    pub lit_for: f64,
    hour: f64,
    orbit: Orbit,
    meadow: Meadow,
    effects: Effects,
    #[cfg(feature = "sound")]
    sounds: Option<crate::sounds::Sounds>,
}

impl Wander {
    pub(crate) fn new(world: &mut World, land: &Land) -> Result<Self> {
        let (quest, place) = (Quest::load(world, land)?, quest::saved_place(world)?);
        let mut orbit = Orbit::new(DVec3::ZERO, 5.0);
        (orbit.nearest, orbit.farthest, orbit.avoids_blocks) = (2.5, 14.0, true);
        Ok(Self {
            screen: Screen::Title,
            fox: FOX.body(place.unwrap_or(world.generator().spawn()), 1.0)?,
            fox_pose: Beast::new(&FOX, &FOX.model(world)?),
            herds: Herds::new(world)?,
            sniff: None,
            has_set_out: place.is_some(),
            tale: ("", 0.0),
            lit_for: 0.0,
            hour: hour(&quest),
            quest,
            orbit,
            meadow: Meadow::new(land)?,
            effects: Effects::new(world)?,
            #[cfg(feature = "sound")]
            sounds: None,
        })
    }

    /// Without a device to play on, the game is silent.
    #[cfg(feature = "sound")]
    pub(crate) fn with_sound(self) -> Result<Self> {
        let sounds = tetravox::sound::Speakers::open()
            .ok()
            .map(|speakers| crate::sounds::Sounds::new(speakers, &self.quest));
        Ok(Self { sounds: sounds.transpose()?, ..self })
    }

    pub(crate) fn set_out(&mut self, context: &mut Context) {
        if !self.has_set_out {
            (self.has_set_out, self.tale) = (true, (OPENING, 10.0));
        }
        self.screen = Screen::Playing;
        let feet = self.fox.position();
        context.view.camera = Camera::new(feet).looking_at(self.quest.scent(feet).unwrap_or(feet));
        context.view.camera.pitch = -0.25;
        context.capture_pointer(true);
    }

    pub(crate) fn start_again(&mut self, context: &mut Context) -> Result<()> {
        self.quest.forget(&mut context.world)?;
        self.fox.teleport(context.world.generator().spawn())?;
        (self.has_set_out, self.lit_for, self.hour) = (false, 0.0, hour(&self.quest));
        self.set_out(context);
        Ok(())
    }

    fn control_fox(&mut self, context: &mut Context) {
        context.look_around();
        let (feet, now) = (self.fox.position(), context.view.seconds);
        let mut intent = Intent::towards(wished_direction(&context.view.camera, &context.input).with_y(0.0));
        // A fox swims with its head up.
        intent.jump = context.input.held("up") || self.fox.is_swimming();
        intent.sprint = context.input.held("faster");
        let inwards = DVec3::new(MIDDLE.x - feet.x, 0.0, MIDDLE.y - feet.z);
        if inwards.length() > CURRENT {
            (intent.direction, self.tale) = (inwards, ("The current is too strong out here.", 3.0));
        }
        if context.input.pressed("sniff") {
            self.sniff = self.quest.scent(feet).map(|towards| Sniff { from: feet, towards, at: now });
        }
        self.fox.advance(&context.world, intent, context.seconds());

        self.orbit.target = self.fox.drawn_eye() + DVec3::Y * 0.6;
        context.steer(&mut self.orbit);
        // Esc frees the pointer, and so does a change of window.
        if !context.pointer_is_captured() {
            self.screen = Screen::Title;
        }
    }

    /// Drifts to and fro off the headland, with the lighthouse to the right of the words.
    fn admire(&self, context: &mut Context) {
        // Once it is lit, the view is from the sea, into the sunset.
        let (bearing, height) = if self.quest.is_lit() { (0.38, 0.0) } else { (1.45, 12.0) };
        let around = DVec2::from_angle(bearing + 0.1 * (context.view.seconds / 12.0).sin()) * 96.0;
        let eye = HEADLAND.foot() + DVec3::new(around.x, height, around.y);
        context.view.camera = Camera::new(eye).looking_at(HEADLAND.foot() + DVec3::Y * 7.0);
        context.view.camera.field_of_view = 45f64.to_radians();
        context.view.camera.turn(0.16, 0.0);
    }
}

/// The sun sinks as the embers are found.
fn hour(quest: &Quest) -> f64 {
    if quest.is_lit() { 18.5 } else { 15.4 + 2.35 * quest.embers() as f64 / EMBERS.len() as f64 }
}

impl Game for Wander {
    fn start(&mut self, context: &mut Context) -> Result<()> {
        context.input.bind("sniff", [Button::E, Button::MouseLeft]);
        context.input.bind("faster", [Button::Shift, Button::Control]);
        context.input.bind("go on", [Button::Enter]);
        self.admire(context);
        Ok(())
    }

    fn step(&mut self, context: &mut Context) -> Result<()> {
        self.tale.1 -= Context::STEP;
        self.lit_for += Context::STEP * f64::from(self.quest.is_lit());
        self.hour += (hour(&self.quest) - self.hour) * 0.4 * Context::STEP;
        for find in self.quest.finds.iter_mut().filter(|find| find.kind == Kind::CarriedEmber) {
            find.place = self.herds.antlers.unwrap_or(find.place);
        }
        match self.quest.take(&mut context.world, self.fox.position())? {
            Some((Kind::Lighthouse, _)) => {
                self.screen = Screen::Ending;
                context.capture_pointer(false);
            }
            Some((_, tale)) => self.tale = (tale, 6.0),
            None => {}
        }
        Ok(())
    }

    fn frame(&mut self, context: &mut Context) -> Result<()> {
        match self.screen {
            Screen::Playing => self.control_fox(context),
            _ if context.input.pressed("go on") => self.set_out(context),
            _ => self.admire(context),
        }
        context.view.daylight = Daylight::at_hour(self.hour);

        let fox = self.fox.drawn_position();
        let warmth = if self.quest.is_lit() { 0.0 } else { 0.06 * self.quest.embers().pow(2) as f32 };
        let noses = self.sniff.is_some_and(|sniff| context.view.seconds - sniff.at < 0.6);
        self.fox_pose.draw(context, &self.fox, fox, noses)?;
        self.herds.frame(context, fox)?;
        self.meadow.draw(context);
        self.effects.draw(context, &self.quest, fox, self.lit_for);
        self.effects.draw_senses(context, fox, self.sniff, warmth)?;
        #[cfg(feature = "sound")]
        if let Some(sounds) = &mut self.sounds {
            sounds.follow(&context.view, &self.quest, &mut self.herds);
        }
        Ok(())
    }

    fn interface(&mut self, context: &mut Context, ui: &mut egui::Ui) -> Result<()> {
        screens::show(self, context, ui)
    }

    fn stop(&mut self, context: &mut Context) -> Result<()> {
        if self.has_set_out {
            quest::save_place(&mut context.world, self.fox.position());
        }
        Ok(())
    }
}
