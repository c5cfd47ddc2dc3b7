use glam::DVec3;
use tetravox_chunk::{Block, CellPos};
use tetravox_world::{World, WorldError};

use crate::queries::cell_of;
use crate::walking::Walker;
use crate::{Aabb, BodySettings, Intent, SettingError};

/// A body's movement mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Falls, walks, climbs and swims.
    #[default]
    Walk,
    /// Flies, and collides.
    Fly,
    /// Flies through everything.
    NoClip,
}

/// A kinematic character controller: a box that moves among the true shapes. Bodies do not collide with each other,
/// unless they are a simulation's entities.
///
/// Unloaded chunks are solid to it, and a body inside one waits. A body inside a block is pushed out, or upwards
/// if it is buried. In no mode does it leave the world.
#[derive(Clone, Debug)]
pub struct Body {
    pub(crate) settings: BodySettings,
    pub(crate) walker: Walker,
    pub(crate) mode: Mode,
    /// The feet are at `offset` from this cell's corner, so precision is the same anywhere in the world.
    pub(crate) origin: CellPos,
    pub(crate) offset: DVec3,
    pub(crate) velocity: DVec3,
    pub(crate) ground: Option<DVec3>,
    pub(crate) is_crouching: bool,
    pub(crate) is_swimming: bool,
    /// The direction to the ladder that it was beside after the last step.
    pub(crate) handhold: Option<DVec3>,
    /// Whether shut doors are open to it, as they are while a path is tried out.
    pub(crate) opens_doors: bool,
    /// The eye's vertical offset from its target after a ledge or a crouch. It decays, which smooths the camera.
    pub(crate) eye_lag: f64,
    /// How far the feet and the eye went in the last step.
    last_moves: [DVec3; 2],
    /// The fixed time step's accumulator: seconds that have passed but not been simulated.
    accumulator: f64,
    /// A jump was asked for between two steps.
    jump_is_buffered: bool,
}

impl Body {
    /// The fixed time step: a sixtieth of a second.
    pub const STEP: f64 = 1.0 / 60.0;
    /// The fastest that a body goes, in blocks a second.
    pub const MAX_SPEED: f64 = 512.0;

    /// A walking person, at rest with the middle of their feet at a point.
    ///
    /// # Errors
    /// When the point is outside the world.
    pub fn new(feet: impl Into<DVec3>) -> Result<Self, WorldError> {
        let (feet, settings) = (feet.into(), BodySettings::default());
        Ok(Self {
            settings,
            walker: Walker::new(&settings),
            mode: Mode::Walk,
            origin: cell_of(feet)?,
            offset: feet.fract_gl(),
            velocity: DVec3::ZERO,
            ground: None,
            is_crouching: false,
            is_swimming: false,
            handhold: None,
            opens_doors: false,
            eye_lag: 0.0,
            last_moves: [DVec3::ZERO; 2],
            accumulator: 0.0,
            jump_is_buffered: false,
        })
    }

    /// Puts the body somewhere else, at rest.
    ///
    /// # Errors
    /// When the point is outside the world.
    pub fn teleport(&mut self, feet: impl Into<DVec3>) -> Result<(), WorldError> {
        *self = Self { settings: self.settings, walker: self.walker, mode: self.mode, ..Self::new(feet)? };
        Ok(())
    }

    /// Lets time pass, in as many [steps](Self::step) as have come due. Call it every frame. More than a
    /// second counts as one second.
    pub fn advance(&mut self, world: &World, mut intent: Intent, seconds: f64) {
        self.accumulator += if seconds > 0.0 { seconds.min(1.0) } else { 0.0 };
        self.jump_is_buffered |= intent.jump;
        let is_held = intent.jump;
        while self.accumulator >= Self::STEP {
            self.accumulator -= Self::STEP;
            intent.jump = std::mem::take(&mut self.jump_is_buffered) || is_held;
            self.step(world, intent);
        }
    }

    /// Makes one [`STEP`](Self::STEP).
    pub fn step(&mut self, world: &World, intent: Intent) {
        self.stride(world, intent, 1);
    }

    /// The middle of the feet after the last step.
    pub fn position(&self) -> DVec3 {
        self.origin.corner() + self.offset
    }

    /// Where to draw the feet: interpolated between the last two steps by the time left over in
    /// [`advance`](Self::advance).
    pub fn drawn_position(&self) -> DVec3 {
        self.position_at(self.accumulator / Self::STEP)
    }

    /// Where to put the camera. It also glides over ledges and into a crouch.
    pub fn drawn_eye(&self) -> DVec3 {
        self.eye_at(self.accumulator / Self::STEP)
    }

    /// The feet between the last two [steps](Self::step), at a blend from 0 to 1. It is for a game that makes the
    /// steps itself.
    pub fn position_at(&self, blend: f64) -> DVec3 {
        self.blended(self.offset, self.last_moves[0], blend)
    }

    /// Like [`position_at`](Self::position_at), for the eye.
    pub fn eye_at(&self, blend: f64) -> DVec3 {
        self.blended(self.eye_offset(), self.last_moves[1], blend)
    }

    /// The box after the last step.
    pub fn aabb(&self) -> Aabb {
        self.local_aabb().moved(self.origin.corner())
    }

    /// Whether a block in a cell would overlap the body, and so should not be placed. Nothing is in the way
    /// of a body in [`Mode::NoClip`].
    pub fn overlaps_block(&self, cell: impl Into<CellPos>, block: Block) -> bool {
        self.mode != Mode::NoClip && self.local_aabb().overlaps_block(cell.into() - self.origin, block)
    }

    /// Its velocity, in blocks a second. On the ground it is level.
    pub fn velocity(&self) -> DVec3 {
        self.velocity
    }

    /// Throws the body, no faster than [`MAX_SPEED`](Self::MAX_SPEED). A velocity that is not finite stops it.
    pub fn set_velocity(&mut self, velocity: impl Into<DVec3>) {
        let velocity = Some(velocity.into()).filter(|velocity| velocity.is_finite()).unwrap_or_default();
        self.velocity = velocity.clamp_length_max(Self::MAX_SPEED);
        self.ground = None;
    }

    /// The normal of the ground that the body stands on.
    pub fn ground(&self) -> Option<DVec3> {
        self.ground
    }

    /// Whether it stands on something.
    pub fn is_on_ground(&self) -> bool {
        self.ground.is_some()
    }

    /// Whether it crouches, by intent or for lack of room to stand.
    pub fn is_crouching(&self) -> bool {
        self.is_crouching
    }

    /// Whether a walking body is up to its waist in liquid.
    pub fn is_swimming(&self) -> bool {
        self.is_swimming
    }

    /// Whether a walking body hangs on a [climbable](tetravox_chunk::Collision::Climbable) prop. It goes up when it
    /// jumps or walks against that, holds on when it crouches, and otherwise slides down slowly.
    pub fn is_climbing(&self) -> bool {
        self.mode == Mode::Walk && self.handhold.is_some() && self.ground.is_none() && !self.is_swimming
    }

    /// Its movement mode.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Changes its movement mode.
    pub fn set_mode(&mut self, mode: Mode) {
        if mode != self.mode {
            (self.mode, self.ground) = (mode, None);
        }
    }

    /// Its size and abilities.
    pub fn settings(&self) -> BodySettings {
        self.settings
    }

    /// Changes its size and abilities.
    ///
    /// # Errors
    /// When a value is out of range.
    pub fn set_settings(&mut self, settings: BodySettings) -> Result<(), SettingError> {
        settings.check()?;
        (self.settings, self.walker) = (settings, Walker::new(&settings));
        Ok(())
    }

    pub(crate) fn height(&self) -> f64 {
        self.settings.height * if self.is_crouching { 0.8 } else { 1.0 }
    }

    pub(crate) fn eye_height(&self) -> f64 {
        self.height() * 0.9
    }

    pub(crate) fn local_aabb(&self) -> Aabb {
        Aabb::standing(self.offset, self.settings.width, self.height())
    }

    fn eye_offset(&self) -> DVec3 {
        self.offset + DVec3::Y * (self.eye_height() + self.eye_lag)
    }

    fn blended(&self, offset: DVec3, last_move: DVec3, blend: f64) -> DVec3 {
        let behind = if blend < 1.0 { 1.0 - blend.max(0.0) } else { 0.0 };
        self.origin.corner() + (offset - last_move * behind)
    }
}

/// Engine-internal methods of [`Body`].
#[easy_ext::ext(BodyExt)]
#[doc(hidden)]
pub impl Body {
    /// Makes one step that lasts as long as several [`STEP`](Body::STEP)s.
    fn stride(&mut self, world: &World, intent: Intent, steps: u8) {
        let (feet, eye) = (self.offset, self.eye_offset());
        self.simulate(world, intent, steps);
        self.last_moves = [self.offset - feet, self.eye_offset() - eye];
        // Dropping the last bits puts feet that are a rounding error from a floor exactly on it.
        const STEPS_PER_BLOCK: f64 = (1u64 << 44) as f64;
        let offset = (self.offset * STEPS_PER_BLOCK).round() / STEPS_PER_BLOCK;
        (self.origin, self.offset) = (self.origin + offset.floor().as_ivec3(), offset.fract_gl());
    }
}
