//! The player's body and eyes.

use tetravox::cameras::{Look, wished_direction};
use tetravox::chunk::{Collision, Mount};
use tetravox::net::Client;
use tetravox::physics::{self, Body, BodySettings, Intent, Mode};
use tetravox::prelude::*;

use crate::game::settings::Settings;
use crate::player::SavedPlayer;

/// How many times faster `faster` is in flight.
const FLYING_BOOST: f64 = 4.0;
/// A smaller move is rounding error, which must not shift an eye that was put somewhere exactly.
const STILL: f64 = 1e-6;

pub(crate) struct Avatar {
    pub camera: Camera,
    pub walks: bool,
    /// Whether flying passes through blocks.
    pub no_clip: bool,
    body: Body,
    settings: BodySettings,
    eye_height: f64,
    /// After a teleport the body stays as it was put, even inside the ground, until it has reason to move.
    is_parked: bool,
    /// The mode and the settings that a client has been given, unless the body has been put elsewhere since.
    synced: Option<(Mode, BodySettings)>,
}

impl Avatar {
    pub(crate) fn restore(world: &World, player: &SavedPlayer) -> Self {
        let body = Body::new(DVec3::ZERO).expect("the origin is in the world");
        let (camera, eye_height) = (player.camera(world), body.drawn_eye().y);
        let mut avatar = Self {
            camera,
            walks: player.walks,
            no_clip: player.no_clip,
            settings: body.settings(),
            body,
            eye_height,
            is_parked: true,
            synced: None,
        };
        avatar.put_eye(camera.position);
        avatar
    }

    pub(crate) fn save(&self, player: &mut SavedPlayer) {
        player.set_camera(&self.camera);
        (player.walks, player.no_clip) = (self.walks, self.no_clip);
    }

    pub(crate) fn put_eye(&mut self, eye: DVec3) {
        let feet = (eye - DVec3::Y * self.eye_height).max(DVec3::splat((-CellPos::LIMIT).into()));
        if self.body.teleport(feet).is_ok() {
            (self.camera.position, self.is_parked, self.synced) = (eye, true, None);
        }
    }

    pub(crate) fn put_feet(&mut self, feet: DVec3) {
        self.put_eye(feet + DVec3::Y * self.eye_height);
    }

    /// Stands on a point, and looks level along a heading.
    pub(crate) fn stand_at(&mut self, feet: DVec3, yaw: f64) {
        self.put_feet(feet);
        (self.camera.yaw, self.camera.pitch, self.walks, self.is_parked) = (yaw, 0.0, true, false);
    }

    pub(crate) fn feet(&self) -> DVec3 {
        self.body.position()
    }

    /// Whether a block would be inside the player. A prop that stops a body counts as its whole cell,
    /// unless it hangs on a wall.
    pub(crate) fn is_in_the_way(&self, cell: CellPos, block: Block, materials: &Materials) -> bool {
        let block = match block.prop().map(|placed| materials.prop_definition(placed.prop())) {
            None => block,
            Some(prop) if prop.collision == Collision::Solid && prop.mount != Mount::Wall => {
                block.material().into()
            }
            Some(_) => block.fill().into(),
        };
        let blinds = cell == CellPos::containing(self.camera.position) && block.material().is_solid();
        self.body.overlaps_block(cell, block) || self.body.mode() == Mode::NoClip && blinds
    }

    pub(crate) fn steer(&mut self, context: &Context, settings: &Settings, mut client: Option<&mut Client>) {
        let (input, seconds) = (&context.input, context.seconds());
        look(settings).turn(&mut self.camera, context.look_motion(), input, seconds);
        self.walks ^= input.pressed("walk");
        if input.pressed("no_clip") {
            (self.no_clip, self.walks) = (self.walks || !self.no_clip, false);
        }
        self.configure_body(settings);
        if let Some(client) = &mut client {
            self.sync_client(client);
        }

        let mut intent = Intent::towards(wished_direction(&self.camera, input).with_y(0.0));
        (intent.jump, intent.crouch) = (input.held("up"), input.held("down"));
        let falls = || self.walks && matches!(physics::overlaps(&context.world, self.body.aabb()), Ok(false));
        self.is_parked = self.is_parked && intent == Intent::default() && !input.pressed("walk") && !falls();
        intent.sprint = input.held("faster");
        if self.is_parked {
            return;
        }
        let eye = match client {
            Some(client) => {
                client.advance(&context.world, intent, seconds);
                self.body.clone_from(client.body());
                client.drawn_eye()
            }
            None => {
                self.body.advance(&context.world, intent, seconds);
                self.body.drawn_eye()
            }
        };
        if eye.distance(self.camera.position) > STILL {
            self.camera.position = eye;
        }
    }

    /// Gives a client the look, and the body if it has changed by other means than steps.
    pub(crate) fn sync_client(&mut self, client: &mut Client) {
        client.set_look(self.camera.yaw, self.camera.pitch);
        let abilities = (self.mode(), self.settings);
        if self.synced.replace(abilities) != Some(abilities) {
            self.apply_abilities();
            client.set_body(self.body.clone());
        }
    }

    fn mode(&self) -> Mode {
        match (self.walks, self.no_clip) {
            (true, _) => Mode::Walk,
            (false, false) => Mode::Fly,
            (false, true) => Mode::NoClip,
        }
    }

    fn configure_body(&mut self, settings: &Settings) {
        let mut build = BodySettings::default();
        build.slope_limit = settings.slope_limit;
        build.sprint_factor = if self.walks { build.sprint_factor } else { FLYING_BOOST };
        self.settings = build;
        self.apply_abilities();
    }

    fn apply_abilities(&mut self) {
        self.body.set_mode(self.mode());
        self.body.set_settings(self.settings).expect("the settings allow no more than a body does");
    }
}

pub(crate) fn look(settings: &Settings) -> Look {
    let mut look = Look::default();
    (look.sensitivity, look.inverted) = (look.sensitivity * settings.mouse_speed, settings.invert_mouse);
    look
}
