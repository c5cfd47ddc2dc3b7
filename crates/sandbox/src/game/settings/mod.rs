//! The player's settings, and keeping them from one run to the next.

mod reading;
mod writing;

use std::io::{ErrorKind, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use tetravox::console::WeatherChoice;
use tetravox::physics::BodySettings;
use tetravox::prelude::*;
use tetravox::render::{Quality, Resolution};
use tetravox_files::text::{self, Encoding};

use crate::arguments::Graphics;
use crate::folders;
use crate::game::{actions, gamepad};

/// In bytes.
const LARGEST_FILE: u64 = 1 << 16;
const RESOLUTION_SCALES: RangeInclusive<f64> = 0.25..=1.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    view_distance: f64,
    /// What `view_distance` is until the player chooses.
    suggested_distance: f64,
    quality: Option<Quality>,
    /// `None` is automatic.
    resolution_scale: Option<f64>,
    /// The frames a second that an automatic resolution holds.
    frame_rate: u32,
    pub weather: WeatherChoice,
    /// In degrees.
    field_of_view: f64,
    pub mouse_speed: f64,
    pub invert_mouse: bool,
    pub interface_scale: f64,
    /// In degrees.
    pub slope_limit: f64,
    vsync: bool,
    full_screen: bool,
    /// The buttons bound to each of [`actions::all`].
    pub keys: Vec<Vec<Button>>,
}

/// One setting, for the file and the menu alike.
pub(crate) struct Entry<'a> {
    pub name: &'static str,
    pub label: &'static str,
    pub field: Field<'a>,
}

#[derive(PartialEq)]
pub(crate) enum Field<'a> {
    Number(&'a mut f64, RangeInclusive<f64>),
    Switch(&'a mut bool),
    Quality(&'a mut Option<Quality>),
    /// A share of each side of the window, or `None` for automatic.
    Scale(&'a mut Option<f64>),
    Weather(&'a mut WeatherChoice),
    Buttons(&'a mut Vec<Button>),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            view_distance: View::DEFAULT_DISTANCE,
            suggested_distance: View::DEFAULT_DISTANCE,
            quality: None,
            resolution_scale: Some(1.0),
            frame_rate: 60,
            weather: WeatherChoice::Automatic,
            field_of_view: 60.0,
            mouse_speed: 1.0,
            invert_mouse: false,
            interface_scale: 1.0,
            slope_limit: BodySettings::default().slope_limit,
            vsync: true,
            full_screen: false,
            keys: actions::all().map(|(.., buttons)| buttons.to_vec()).collect(),
        }
    }
}

impl Settings {
    /// The defaults on an adapter that suggests a quality. A real GPU shows the mountains from the start, and
    /// a software adapter gives up pixels for frames.
    fn for_adapter(suggested: Quality) -> Self {
        let distance = match suggested {
            Quality::Low => return Self { resolution_scale: None, frame_rate: 30, ..Self::default() },
            Quality::Medium => 3584.0,
            _ => 4096.0,
        };
        Self { view_distance: distance, suggested_distance: distance, ..Self::default() }
    }

    pub(crate) fn entries(&mut self) -> Vec<Entry<'_>> {
        use Field::{Number, Switch};
        let general = [
            ("view_distance", "View distance", Number(&mut self.view_distance, 16.0..=World::FARTHEST)),
            ("quality", "Quality", Field::Quality(&mut self.quality)),
            ("resolution_scale", "Resolution", Field::Scale(&mut self.resolution_scale)),
            ("weather", "Weather", Field::Weather(&mut self.weather)),
            ("field_of_view", "Field of view", Number(&mut self.field_of_view, 30.0..=110.0)),
            ("interface_scale", "Interface scale", Number(&mut self.interface_scale, 0.5..=2.0)),
            ("vsync", "Vsync", Switch(&mut self.vsync)),
            ("full_screen", "Full screen", Switch(&mut self.full_screen)),
            ("mouse_speed", "Mouse speed", Number(&mut self.mouse_speed, 0.1..=10.0)),
            ("invert_mouse", "Invert the mouse", Switch(&mut self.invert_mouse)),
            ("slope_limit", "Steepest walk", Number(&mut self.slope_limit, 10.0..=85.0)),
        ];
        let keys = actions::all().zip(&mut self.keys);
        let keys = keys.map(|(&(name, label, _), buttons)| (name, label, Field::Buttons(buttons)));
        general.into_iter().chain(keys).map(|(name, label, field)| Entry { name, label, field }).collect()
    }

    pub(crate) fn apply(&self, context: &mut Context) {
        // A world without levels of detail would have to load all of a long view.
        let is_too_far = self.view_distance == self.suggested_distance && !context.world.has_overview();
        context.view.distance = if is_too_far { View::DEFAULT_DISTANCE } else { self.view_distance };
        context.view.camera.field_of_view = self.field_of_view.to_radians();
        let window = &mut context.window;
        (window.quality, window.vsync, window.fullscreen) = (self.quality, self.vsync, self.full_screen);
        let automatic = Resolution::Automatic(self.frame_rate);
        window.resolution = self.resolution_scale.map_or(automatic, |scale| Resolution::Scaled(scale as f32));
        for ((name, ..), buttons) in actions::all().zip(&self.keys) {
            let pad =
                gamepad::default_button(name, buttons, &self.keys).filter(|_| cfg!(feature = "gamepad"));
            let buttons = buttons.iter().copied().chain(pad);
            if !context.input.buttons(name).iter().copied().eq(buttons.clone()) {
                context.input.bind(*name, buttons);
            }
        }
    }
}

/// The settings in force. Only what the player changes is written, so the command line's flags never are.
#[derive(Default)]
pub(crate) struct SettingsFile {
    pub settings: Settings,
    unchanged: Settings,
}

impl SettingsFile {
    /// Reads the settings, and returns a message for each mistake in the file.
    pub(crate) fn load(flags: &Graphics, suggested: Quality) -> (Self, Vec<String>) {
        let defaults = Settings::for_adapter(suggested);
        let loaded = folders::settings().and_then(|path| {
            let (settings, mistakes) = reading::read_over(defaults.clone(), &read_file(&path)?.1);
            Ok((settings, mistakes.iter().map(|mistake| format!("{}, {mistake}", path.display())).collect()))
        });
        let (mut settings, mistakes) = loaded.unwrap_or_else(|error| (defaults, vec![format!("{error:#}")]));
        settings.view_distance = flags.view_distance.map_or(settings.view_distance, f64::from);
        settings.quality = flags.quality.or(settings.quality);
        (Self { unchanged: settings.clone(), settings }, mistakes)
    }

    /// Writes the changes into the file as it is now, which an editor may have changed too.
    pub(crate) fn save(&mut self) -> Result<()> {
        if self.settings == self.unchanged {
            return Ok(());
        }
        let mut before = std::mem::replace(&mut self.unchanged, self.settings.clone());
        let path: PathBuf = folders::settings()?;
        let (encoding, mut contents) = read_file(&path)?;
        let mut outcome = Ok(());
        for (old, new) in before.entries().iter().zip(self.settings.entries()) {
            match (old.field != new.field).then(|| writing::with_entry(&contents, &new)) {
                Some(Ok(changed)) => contents = changed,
                Some(Err(error)) => outcome = Err(error.context(path.display().to_string())),
                None => {}
            }
        }
        folders::replace_file(&path, &encoding.encode(&contents)).and(outcome)
    }
}

/// A file that is missing is empty.
fn read_file(path: &Path) -> Result<(Encoding, String)> {
    let mut bytes = Vec::new();
    match tetravox_files::fs::File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
    {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        read => _ = read.with_context(|| format!("cannot read {}", path.display()))?,
    }
    ensure!(bytes.len() as u64 <= LARGEST_FILE, "{} is over 64 KiB, so it is ignored", path.display());
    let decoded = text::decode(&bytes);
    ensure!(!decoded.has_errors, "{} is damaged UTF-16, so it is ignored", path.display());
    Ok((decoded.encoding, decoded.text.into_owned()))
}
