use std::collections::BTreeMap;
use std::fmt;

use glam::DVec3;
use kira::listener::ListenerHandle;
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{SpatialTrackBuilder, SpatialTrackHandle};
use kira::{AudioManager, AudioManagerSettings, Tween};

use super::output::Output;
use super::{Sound, SoundError, decibels};
use crate::scene::Camera;

/// A handle to one playback of a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Voice(u64);

struct Playing {
    sound: StaticSoundHandle,
    place: Option<(DVec3, SpatialTrackHandle)>,
}

/// Plays sounds as a camera hears them: at one time, up to 128 positional sounds and 128 others. Any more are left out.
pub struct Speakers {
    manager: AudioManager<Output>,
    /// It never moves. Sounds are placed from the camera, which is as exact far from the origin as near it.
    listener: ListenerHandle,
    camera: Camera,
    playing: BTreeMap<Voice, Playing>,
    voices: u64,
}

impl Speakers {
    /// How many frames [`mix`](Self::mix) gives for a second.
    pub const OFFLINE_RATE: u32 = 48_000;

    /// Plays on the system's default device.
    ///
    /// # Errors
    /// When there is none, or it cannot be opened.
    pub fn open() -> Result<Self, SoundError> {
        Self::new(true)
    }

    /// Plays on no device: for tests, and for a machine that has none. Time passes only in [`mix`](Self::mix).
    pub fn offline() -> Self {
        Self::new(false).expect("only a device can fail")
    }

    fn new(opens_device: bool) -> Result<Self, SoundError> {
        let mut manager =
            AudioManager::new(AudioManagerSettings { backend_settings: opens_device, ..Default::default() })?;
        let listener = manager.add_listener([0.0; 3], [0.0, 0.0, 0.0, 1.0]).expect("a new manager has room");
        Ok(Self { manager, listener, camera: Camera::default(), playing: BTreeMap::new(), voices: 0 })
    }

    /// Puts the ears at a camera. Call it every frame, after moving the camera.
    pub fn listen(&mut self, camera: &Camera) {
        self.camera = *camera;
        self.forget_finished();
        for (place, track) in self.playing.values_mut().filter_map(|playing| playing.place.as_mut()) {
            track.set_position(heard_at(camera, *place), Tween::default());
        }
    }

    /// Plays a sound that has no place, such as music.
    pub fn play(&mut self, sound: &Sound) -> Voice {
        let playing = self.manager.play(sound.data.clone()).ok().map(|sound| Playing { sound, place: None });
        self.add(playing)
    }

    /// Plays a sound at a point of the world.
    pub fn play_at(&mut self, sound: &Sound, place: impl Into<DVec3>) -> Voice {
        let place = place.into();
        let settings =
            SpatialTrackBuilder::new().distances([1.0, sound.reach]).sound_capacity(1).sub_track_capacity(1);
        let track =
            self.manager.add_spatial_sub_track(&self.listener, heard_at(&self.camera, place), settings);
        let playing = track.ok().and_then(|mut track| {
            Some(Playing { sound: track.play(sound.data.clone()).ok()?, place: Some((place, track)) })
        });
        self.add(playing)
    }

    /// Moves a voice that has a place, from the next [`listen`](Self::listen) on.
    pub fn move_to(&mut self, voice: Voice, place: impl Into<DVec3>) {
        if let Some((known, _)) = self.playing.get_mut(&voice).and_then(|playing| playing.place.as_mut()) {
            *known = place.into();
        }
    }

    /// Ends a voice, just gently enough that it does not click.
    pub fn stop(&mut self, voice: Voice) {
        if let Some(playing) = self.playing.get_mut(&voice) {
            playing.sound.stop(Tween::default());
        }
    }

    /// Whether a voice is still playing.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.playing.get(&voice).is_some_and(Playing::goes_on)
    }

    /// Sets the master volume, as a factor of the amplitude.
    pub fn set_volume(&mut self, factor: f32) {
        self.manager.main_track().set_volume(decibels(factor), Tween::default());
    }

    /// Lets up to a minute pass for [offline](Self::offline) speakers, and returns what the left and right
    /// ears hear. With a device it returns nothing.
    pub fn mix(&mut self, seconds: f64) -> Vec<[f32; 2]> {
        let Output::Offline(Some(renderer)) = self.manager.backend_mut() else { return Vec::new() };
        let mut frames =
            vec![[0.0; 2]; (seconds.clamp(0.0, 60.0) * f64::from(Self::OFFLINE_RATE)).round() as usize];
        renderer.on_start_processing();
        renderer.process(frames.as_flattened_mut(), 2);
        frames
    }

    fn add(&mut self, playing: Option<Playing>) -> Voice {
        self.forget_finished();
        self.voices += 1;
        self.playing.extend(playing.map(|playing| (Voice(self.voices), playing)));
        Voice(self.voices)
    }

    fn forget_finished(&mut self) {
        self.playing.retain(|_, playing| playing.goes_on());
    }
}

impl Playing {
    fn goes_on(&self) -> bool {
        self.sound.state() != PlaybackState::Stopped
    }
}

/// A place in the camera's own axes. One that is not finite is out of earshot.
fn heard_at(camera: &Camera, place: DVec3) -> [f32; 3] {
    let offset = camera.rotation().inverse() * (place - camera.position);
    if offset.length() < 1e12 { offset.as_vec3().into() } else { [1e12; 3] }
}

impl fmt::Debug for Speakers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Speakers")
            .field("camera", &self.camera)
            .field("playing", &self.playing.len())
            .finish()
    }
}
