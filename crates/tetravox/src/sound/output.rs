//! The kira backend: an audio device, or an offline mixer.

use kira::backend::cpal::CpalBackend;
use kira::backend::{Backend, Renderer};

use super::{SoundError, Speakers};

pub(super) enum Output {
    Device(Box<CpalBackend>),
    /// Nothing is mixed until it is asked for.
    Offline(Option<Box<Renderer>>),
}

fn no_device(error: impl ToString) -> SoundError {
    SoundError::NoDevice(error.to_string())
}

impl Backend for Output {
    /// Whether to open the system's device.
    type Settings = bool;
    type Error = SoundError;

    fn setup(opens_device: bool, buffer_size: usize) -> Result<(Self, u32), SoundError> {
        if !opens_device {
            return Ok((Self::Offline(None), Speakers::OFFLINE_RATE));
        }
        let (device, rate) = CpalBackend::setup(Default::default(), buffer_size).map_err(no_device)?;
        Ok((Self::Device(device.into()), rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), SoundError> {
        match self {
            Self::Device(device) => device.start(renderer).map_err(no_device)?,
            Self::Offline(place) => *place = Some(renderer.into()),
        }
        Ok(())
    }
}
