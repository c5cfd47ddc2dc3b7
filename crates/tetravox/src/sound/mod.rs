//! Sounds that come from places in the world, mixed by kira.
//!
//! ```
//! use tetravox::prelude::*;
//! use tetravox::sound::{Sound, Speakers};
//!
//! let beep = Sound::from_samples(8000, (0..800).map(|at| (at as f32 * 0.4).sin()))?;
//! let mut speakers = Speakers::offline();
//! speakers.listen(&Camera::new([0.0, 0.0, 0.0]));
//! speakers.play_at(&beep, [-2.0, 0.0, 0.0]);
//! let heard = speakers.mix(0.1);
//! let [left, right] = [0, 1].map(|ear| heard.iter().map(|frame| frame[ear].abs()).sum::<f32>());
//! assert!(left > 2.0 * right);
//! # Ok::<(), tetravox::Error>(())
//! ```

mod output;
mod speakers;

use std::io::Cursor;

use kira::sound::static_sound::StaticSoundData;
use kira::{Decibels, Frame};

pub use speakers::{Speakers, Voice};

/// Why there is no sound.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SoundError {
    /// The system has no device to play on.
    #[error("no audio device could be opened ({0}): connect one, or use `Speakers::offline`")]
    NoDevice(String),
    /// A file or samples cannot be played.
    #[error("the sound is unusable ({0}): give a mono or stereo WAV or Ogg Vorbis file, or finite samples")]
    Unusable(String),
}

/// Samples in memory, and how to play them. Clones share the samples.
#[derive(Clone, Debug)]
pub struct Sound {
    data: StaticSoundData,
    reach: f32,
}

impl Sound {
    /// Decodes the bytes of a WAV or Ogg Vorbis file.
    ///
    /// # Errors
    /// When they are neither, have more than two channels, or hold no sound.
    pub fn decode(bytes: &[u8]) -> Result<Self, SoundError> {
        let data = StaticSoundData::from_cursor(Cursor::new(bytes.to_vec()));
        Self::of(data.map_err(|error| SoundError::Unusable(error.to_string()))?)
    }

    /// A mono sound from samples between −1 and 1, of which `rate` make a second.
    ///
    /// # Errors
    /// When there are none, one is not finite, or the rate is not from 1 to 768,000.
    pub fn from_samples(rate: u32, samples: impl IntoIterator<Item = f32>) -> Result<Self, SoundError> {
        let frames = samples.into_iter().map(Frame::from_mono).collect();
        Self::of(StaticSoundData { sample_rate: rate, frames, settings: Default::default(), slice: None })
    }

    /// The sound repeated until it is stopped.
    #[must_use]
    pub fn looping(self) -> Self {
        Self { data: self.data.loop_region(..), ..self }
    }

    /// The sound with its samples multiplied by a factor.
    #[must_use]
    pub fn with_volume(self, factor: f32) -> Self {
        Self { data: self.data.volume(decibels(factor)), ..self }
    }

    /// The sound with another distance at which it has faded to nothing: 48 blocks at first, and at least 2.
    #[must_use]
    pub fn with_reach(self, blocks: f32) -> Self {
        Self { reach: if blocks > 2.0 { blocks.min(1e9) } else { 2.0 }, ..self }
    }

    fn of(data: StaticSoundData) -> Result<Self, SoundError> {
        let cause = if !(1..=768_000).contains(&data.sample_rate) {
            format!("its rate is {}", data.sample_rate)
        } else if data.frames.is_empty() {
            "it has no samples".into()
        } else if !data.frames.iter().all(|frame| frame.left.is_finite() && frame.right.is_finite()) {
            "a sample is not finite".into()
        } else {
            return Ok(Self { data, reach: 48.0 });
        };
        Err(SoundError::Unusable(cause))
    }
}

fn decibels(factor: f32) -> Decibels {
    Decibels(if factor > 1e-3 { 20.0 * factor.min(1e3).log10() } else { Decibels::SILENCE.0 })
}

#[cfg(test)]
mod tests;
