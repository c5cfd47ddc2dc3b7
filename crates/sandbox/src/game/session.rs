//! All that belongs to the world being played, and is replaced with it.

use std::ffi::OsStr;
use std::path::PathBuf;

use anyhow::Context as _;
use tetravox::console::{Console, ConsoleError, Outcome, WeatherChoice};
use tetravox::edit::Editor;
use tetravox::formats::Blueprint;
use tetravox::prelude::*;
use tetravox::render::Figures;
use tetravox::store::{StoreError, WorldFile};
use tetravox::world::{Event, Events, Job};

use crate::clock::Clock;
use crate::game::avatar::Avatar;
use crate::game::console_log::{ConsoleLog, LineKind};
use crate::game::hands::Hands;
use crate::game::home::Home;
use crate::game::hotbar::Hotbar;
use crate::game::life::Life;
use crate::game::together::{Outage, Together};
use crate::game::transfers::{Finished, Transfers, import_notice, losses_line};
use crate::game::widgets::{Icons, Notices};
use crate::game::workshop::{BuildCamera, Workshop};
use crate::player::{SavedCamera, SavedPlayer};
use crate::weather::Forecast;
use crate::{folders, gallery, output};

/// How often a player who moves is written to the world, in seconds. A save follows within one more.
const STORE_PLAYER_INTERVAL: f64 = 0.5;
/// A world with an unknown generator has thousands of unavailable chunks.
const MOST_FAILURES_REPORTED: usize = 3;
const WORK_LIGHT: f32 = 0.45;

pub(crate) struct Session {
    pub home: Home,
    pub console: Console,
    pub console_log: ConsoleLog,
    pub hotbar: Hotbar,
    pub hands: Hands,
    pub avatar: Avatar,
    pub workshop: Workshop,
    pub transfers: Transfers,
    pub clock: Clock,
    forecast: Forecast,
    pub life: Life,
    pub icons: Icons,
    pub has_work_light: bool,
    /// The point that build mode's cursor was last on.
    pub cursor: Option<DVec3>,
    stored: SavedPlayer,
    since_stored: f64,
    events: Events,
    failures: usize,
    /// The rescued copy that standard error has been told of.
    told_rescue: Option<PathBuf>,
    /// Whether the player has been told that the meshes do not all fit.
    has_told_of_budget: bool,
    copy: Option<(PathBuf, Job<Result<(), StoreError>>)>,
}

impl Session {
    /// Resumes the context's world where its player left it.
    pub(crate) fn begin(context: &mut Context, mut home: Home) -> Self {
        let (mut stored, mut console) =
            (SavedPlayer::of(&context.world), Console::interactive().deferring_imports());
        let id = home.together_mut().map(|together| together.client.id());
        stored.player = id.map(|id| id.to_string());
        *console.editor_mut() = Editor::new().with_author(id.map(Into::into).unwrap_or_default());
        let (avatar, mut workshop) = (Avatar::restore(&context.world, &stored), Workshop::default());
        workshop.build_camera = stored.overview.map(SavedCamera::camera).map(BuildCamera::new);
        context.view.camera = avatar.camera;
        context.window.title = format!("Tetravox - {}", home.name());
        Self {
            home,
            console,
            console_log: ConsoleLog::default(),
            avatar,
            workshop,
            transfers: Transfers::new(context.world.workers()),
            hotbar: Hotbar::restore(&mut context.world, &stored),
            hands: Hands::default(),
            clock: Clock { hour: stored.hour() },
            forecast: Forecast::new(stored.weather()),
            life: Life::of(&context.world),
            icons: Icons::default(),
            has_work_light: false,
            cursor: None,
            stored,
            since_stored: 0.0,
            events: context.world.subscribe(),
            failures: 0,
            told_rescue: None,
            has_told_of_budget: false,
            copy: None,
        }
    }

    /// The world's file, unless the world is shared.
    pub(crate) fn file(&self) -> Option<&WorldFile> {
        if let Home::File(file) = &self.home { Some(file) } else { None }
    }

    pub(crate) fn rescue_path(&self) -> Option<PathBuf> {
        self.file()?.rescue_path()
    }

    pub(crate) fn together(&self) -> Option<&Together> {
        if let Home::Shared(together) = &self.home { Some(together) } else { None }
    }

    pub(crate) fn together_mut(&mut self) -> Option<&mut Together> {
        self.home.together_mut()
    }

    /// The player as they were last remembered.
    pub(crate) fn saved_player(&self) -> &SavedPlayer {
        &self.stored
    }

    pub(crate) fn update(&mut self, context: &mut Context, weather: WeatherChoice, notices: &mut Notices) {
        if let Some(together) = self.home.together_mut() {
            together.sync_sky(
                &mut context.world,
                (&mut self.clock, &mut self.forecast),
                self.life.rules.time_passes,
            );
        }
        context.view.daylight = self.clock.daylight();
        let eye = context.view.camera.position;
        context.view.weather = self.forecast.advance(context.seconds(), weather, &context.world, eye);
        context.view.work_light = if self.has_work_light { WORK_LIGHT } else { 0.0 };
        gallery::light(&context.world, &mut context.view);
        self.hotbar.renew(&mut context.world);
        self.tell_of_rescue(&context.world);
        self.tell_of_budget(context.figures(), notices);
        self.since_stored += context.seconds();
        // The hour alone is not worth a write to the disk every second, unless it has been stopped there.
        let has_new_hour = !self.life.rules.time_passes && self.stored.hour != Some(self.clock.hour);
        if self.since_stored >= STORE_PLAYER_INTERVAL && (has_new_hour || self.player(context) != self.stored)
        {
            self.remember_player(context);
        }
        for event in self.events.drain() {
            if let Event::ChunkFailed(_, error) = event {
                self.failures += 1;
                if self.failures <= MOST_FAILURES_REPORTED
                    && self.together().is_none_or(|shared| shared.outage.is_none())
                {
                    output::tell(format_args!("warning: {error}"));
                    notices.warn(error);
                }
            }
        }
        if self.copy.as_ref().is_some_and(|(_, job)| job.is_finished()) {
            notices.report(self.finish_copy().map(|path| folders::saved_message(&path)));
        }
    }

    /// Tells once each time that the mesh budget runs out.
    fn tell_of_budget(&mut self, figures: Figures, notices: &mut Notices) {
        match figures.budget_cutoff {
            Some(_) if !std::mem::replace(&mut self.has_told_of_budget, true) => notices.warn(
                "There is too much detail here to draw it all. The farthest blocks show as you come closer.",
            ),
            None if figures.meshing == 0 => self.has_told_of_budget = false,
            _ => {}
        }
    }

    /// Reports a rescue on standard error too, since the notice on screen is gone once the window closes.
    fn tell_of_rescue(&mut self, world: &World) {
        let rescue = self.rescue_path();
        if let Some(error) = world.save_error().filter(|_| rescue.is_some() && rescue != self.told_rescue) {
            output::tell(format_args!("warning: {error}"));
            self.told_rescue = rescue;
        }
    }

    pub(crate) fn update_console(&mut self, context: &mut Context) -> Result<(), ConsoleError> {
        if self.together().is_some() {
            self.console_log.add_shared_help();
        }
        if let Some(request) = self.console_log.take_request(&context.world, &self.console) {
            let together =
                self.home.together_mut().context("that is for a shared world: choose Invite in the menu");
            let sent = together.and_then(|together| together.request(request?));
            sent.unwrap_or_else(|error| self.console_log.note(error, LineKind::Mistake));
            return Ok(());
        }
        if self.console_log.has_waiting() {
            // Commands read the saved player, and the hour with it.
            self.remember_player(context);
            self.console.set_origin(self.cursor.filter(|_| self.workshop.is_open()));
        }
        match self.console_log.advance(&mut context.world, &mut self.console).transpose()? {
            Some(Outcome::Teleport(eye)) => self.teleport(eye),
            Some(Outcome::Time(hour)) => self.clock.hour = hour,
            Some(Outcome::Weather(choice)) => {
                (self.forecast.choice, self.stored.weather) = (choice, Some(choice.name().into()));
            }
            Some(Outcome::Imported) => self.begin_paste(&context.world),
            _ => {}
        }
        Ok(())
    }

    /// Hands a build to the cursor.
    pub(crate) fn carry(&mut self, world: &mut World, build: &Blueprint) -> anyhow::Result<()> {
        self.console.set_clipboard(build.bind(world)?.grid().clone());
        self.begin_paste(world);
        Ok(())
    }

    fn begin_paste(&mut self, world: &World) {
        self.enter_build_mode(world);
        self.workshop.begin_paste(self.console.editor());
    }

    /// Stands the player on a spot, and has build mode's camera look at it.
    pub(crate) fn travel(&mut self, feet: DVec3) {
        self.avatar.put_feet(feet);
        if let Some(build_camera) = &mut self.workshop.build_camera {
            build_camera.center_on(feet);
        }
    }

    /// Starts reading a file that was dropped or named, and hands one that has been read to the cursor.
    /// Says whether it has.
    pub(crate) fn update_transfers(
        &mut self,
        context: &mut Context,
        notices: &mut Notices,
    ) -> anyhow::Result<bool> {
        if let Some((importer, path)) = self.console.take_import() {
            self.transfers.import(importer, path)?;
        }
        // A mesh may come with the files of its materials.
        let dropped = context.input.dropped_files();
        let is_mesh = |end: &OsStr| end.eq_ignore_ascii_case("obj") || end.eq_ignore_ascii_case("gltf");
        let mesh = dropped.iter().find(|path| path.extension().is_some_and(is_mesh));
        for path in mesh.map_or(dropped, std::slice::from_ref) {
            self.transfers.import_chosen(&context.world, path.clone())?;
        }
        match self.transfers.finished().transpose()? {
            Some(Finished::Written(message, report)) if report.is_exact() => notices.tell(message),
            Some(Finished::Written(message, report)) => {
                notices.tell_at_length(format!(
                    "{message}{}",
                    losses_line(&report.skipped, &report.approximated)
                ));
                self.console_log.note(report, LineKind::Answer);
            }
            Some(Finished::Read(import)) => {
                self.carry(&mut context.world, &import.blueprint)?;
                notices.tell_at_length(import_notice(&import.report));
                self.console_log.note(import.report, LineKind::Answer);
                return Ok(true);
            }
            None => {}
        }
        Ok(false)
    }

    pub(crate) fn enter_build_mode(&mut self, world: &World) {
        self.workshop.build_camera.get_or_insert_with(|| BuildCamera::above(world, &self.avatar));
    }

    fn teleport(&mut self, eye: DVec3) {
        self.avatar.put_eye(eye);
        if let Some(build_camera) = &mut self.workshop.build_camera {
            build_camera.camera.position = eye;
        }
    }

    /// The camera in use: the player's, or build mode's.
    pub(crate) fn camera(&self) -> Camera {
        self.workshop.build_camera.as_ref().map_or(self.avatar.camera, |build_camera| build_camera.camera)
    }

    pub(crate) fn remember_player(&mut self, context: &mut Context) {
        self.stored = self.player(context);
        self.stored.hour = Some(self.clock.hour);
        match self.together() {
            // It would count as a change that is not saved.
            Some(together) if together.outage.is_some() => {}
            _ => self.stored.store(&mut context.world),
        }
        if let Some(host) = self.together().and_then(|together| together.host.as_ref()) {
            host.remember_player(&self.stored);
        }
        self.life.store_rules(&mut context.world);
        self.since_stored = 0.0;
    }

    fn player(&self, context: &Context) -> SavedPlayer {
        let mut player = self.stored.clone();
        self.avatar.save(&mut player);
        player.overview =
            self.workshop.build_camera.as_ref().map(|build_camera| SavedCamera::of(&build_camera.camera));
        self.hotbar.save(context.world.materials(), &mut player);
        player
    }

    pub(crate) fn is_copying(&self) -> bool {
        self.copy.is_some()
    }

    /// Starts writing a copy that has the unsaved changes too.
    pub(crate) fn begin_copy(&mut self, context: &mut Context, target: PathBuf) {
        self.remember_player(context);
        self.copy = self.file().map(|file| (target.clone(), file.start_copy(&context.world, target)));
    }

    /// Waits for the copy that is being written, and says where it is.
    pub(crate) fn finish_copy(&mut self) -> anyhow::Result<PathBuf> {
        let (path, job) = self.copy.take().ok_or_else(|| anyhow::anyhow!("no copy was begun"))?;
        job.wait()??;
        Ok(path)
    }

    /// Saves everything, before the world is left. A world whose file has been taken counts as saved once its
    /// rescued copy has it all.
    pub(crate) fn save(&mut self, context: &mut Context) -> anyhow::Result<()> {
        if let Some(Err(error)) = self.console_log.finish(&mut context.world, &mut self.console) {
            output::tell(format_args!("warning: {error}"));
        }
        let built = self.workshop.wait_for_confirmed(&mut context.world, self.console.editor_mut());
        let copied = self.is_copying().then(|| self.finish_copy().map(drop));
        let outcomes = [Some(built), copied, self.transfers.finish_writing()];
        for error in outcomes.into_iter().flatten().filter_map(Result::err) {
            output::tell(format_args!("warning: {error:#}"));
        }
        self.remember_player(context);
        // Without a connection, a save would only wait.
        if let Some(Outage { reason, .. }) = self.together().and_then(|together| together.outage.as_ref()) {
            let has_unsent = self.together().is_some_and(|together| !together.has_ended())
                && context.world.has_unsaved_changes();
            anyhow::ensure!(!has_unsent, "your last changes have not reached the server: {reason}");
            return Ok(());
        }
        let saved = context.world.save();
        self.tell_of_rescue(&context.world);
        Ok(saved.or_else(|error| self.rescue_path().map(drop).ok_or(error))?)
    }
}
