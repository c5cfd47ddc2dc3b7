//! The menu's page for playing together: inviting, joining, and looking after the players.

use std::time::Duration;

use anyhow::Result;
use tetravox::egui::{self, RichText, TextEdit, Ui};
use tetravox::net::{Client, Command, Invite, MAX_NAME_LENGTH, Member, Role, sanitize_name};
use tetravox::prelude::*;
use tetravox::web;
use tetravox::world::Job;
use tetravox_platform::Instant;

use crate::game::together::Together;
use crate::game::ui::chat;
use crate::game::widgets::{Notices, controls, theme};
use crate::game::{Session, WorldLibrary, travel};

const REFRESH_INTERVAL: Duration = Duration::from_secs(1);
/// How far from a friend "Go to" puts the player, in blocks.
const GREETING_DISTANCE: f64 = 2.0;

#[derive(Default)]
pub(crate) struct FriendsPage {
    opens_to_network: bool,
    pasted: String,
    joining: Option<Job<Result<(World, Client, Invite)>>>,
    /// What the invite is for. `None` is a builder.
    role: Option<Role>,
    /// What the invite is to name in place of the server's own address.
    address: String,
    /// Whether the next invite that comes is copied.
    copies: bool,
    refreshed: Option<Instant>,
}

impl FriendsPage {
    /// Says whether the player is to go back to playing.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        session: &mut Session,
        library: &WorldLibrary,
        notices: &mut Notices,
    ) -> Result<bool> {
        let Some(together) = session.together_mut() else {
            return self.show_alone(ui, context, session, library).map(|()| false);
        };
        if together.client.is_connected()
            && self.refreshed.is_none_or(|last| last.elapsed() >= REFRESH_INTERVAL)
        {
            self.refreshed = Some(Instant::now());
            together.client.command(Command::Players)?;
            if together.client.role() == Role::Owner {
                together.client.command(Command::Invite(self.role.unwrap_or(Role::Builder)))?;
            }
        }
        let leaves = heading(ui, together);
        if together.client.role() == Role::Owner {
            self.invite_form(ui, together, notices)?;
        }
        ui.separator();
        let target = players(ui, together)?;
        if leaves && together.host.is_some() {
            travel::stop_hosting(context, session)?;
        } else if leaves {
            travel::enter(context, session, || library.open_latest().map(travel::alone))?;
        } else if let Some(feet) = target {
            session.travel(feet);
            return Ok(true);
        }
        Ok(false)
    }

    fn show_alone(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        session: &mut Session,
        library: &WorldLibrary,
    ) -> Result<()> {
        ui.horizontal(|ui| {
            ui.label("Your name");
            ui.add(
                TextEdit::singleline(&mut library.identity().name)
                    .char_limit(MAX_NAME_LENGTH)
                    .desired_width(200.0),
            );
        });
        ui.separator();
        ui.label(theme::faint("Share this world, and get a line to send to your friends"));
        let invites = ui.horizontal(|ui| {
            if web::IS_BROWSER {
                ui.label("A browser cannot host. Download the world, and share it from a desktop.");
                return false;
            }
            let invites = ui.add_enabled(self.joining.is_none(), egui::Button::new("Invite")).clicked();
            ui.checkbox(&mut self.opens_to_network, "Let other computers in");
            invites
        });
        ui.separator();
        ui.label(theme::faint("Go to a friend's world"));
        let joins = ui.add_enabled_ui(self.joining.is_none(), |ui| {
            ui.horizontal(|ui| {
                let field =
                    TextEdit::singleline(&mut self.pasted).hint_text("Paste their invite: tetravox://…");
                let field = ui.add(field.desired_width(410.0));
                let is_entered = controls::is_submitted(&field, ui);
                ui.button(if self.joining.is_some() { "Joining…" } else { "Join" }).clicked() || is_entered
            })
        });
        if invites.inner || joins.inner.inner {
            let mut identity = library.identity();
            identity.name =
                sanitize_name(&identity.name.trim().replace(' ', "_")).unwrap_or_else(|| "player".into());
            identity.save_name().unwrap_or_else(|error| tracing::warn!(%error));
        }
        if invites.inner {
            travel::invite(context, session, library, self.opens_to_network)?;
            (self.copies, self.refreshed) = (true, None);
        } else if joins.inner.inner {
            let (invite, options) =
                (self.pasted.parse()?, travel::join_options(&library.identity(), library.materials()));
            self.joining =
                Some(context.world.workers().spawn_blocking(move |_| travel::join(invite, options)));
        }
        Ok(())
    }

    /// Enters the world that is being joined once it is there, whatever is on screen. It says whether it has.
    pub(crate) fn finish_joining(&mut self, context: &mut Context, session: &mut Session) -> Result<bool> {
        let Some(job) = self.joining.take_if(|job| job.is_finished()) else { return Ok(false) };
        let joined = job.wait()??;
        self.pasted.clear();
        travel::enter(context, session, || Ok(travel::as_guest(joined))).map(|()| true)
    }

    fn invite_form(&mut self, ui: &mut Ui, together: &mut Together, notices: &mut Notices) -> Result<()> {
        let (role, mut command) = (self.role.get_or_insert(Role::Builder), None);
        ui.horizontal(|ui| {
            ui.label("Invite as");
            for &offered in Role::ALL {
                command = ui
                    .selectable_value(role, offered, offered.to_string())
                    .changed()
                    .then_some(Command::Invite(offered))
                    .or(command.take());
            }
            ui.label("at");
            let own = together.offered.as_ref().map(Invite::address).unwrap_or_default();
            ui.add(TextEdit::singleline(&mut self.address).hint_text(own).desired_width(170.0))
                .on_hover_text(
                    "For friends outside your network: your router's address, with this UDP port forwarded.",
                );
        });
        let moved = |invite: &Invite| {
            if self.address.trim().is_empty() { Some(invite.clone()) } else { invite.at(&self.address).ok() }
        };
        let line = together.offered.as_ref().and_then(moved).map(|invite| invite.to_string());
        ui.add_enabled_ui(line.is_some(), |ui| {
            ui.horizontal(|ui| {
                ui.add(
                    TextEdit::singleline(&mut line.as_deref().unwrap_or_default())
                        .code_editor()
                        .desired_width(350.0),
                );
                self.copies |= ui.button("Copy").clicked();
                let revoke = ui.button("Revoke").on_hover_text("Makes a new invite. Whoever is here stays.");
                command = revoke.clicked().then_some(Command::Revoke(*role)).or(command.take());
            })
        });
        if let Some(line) = line.filter(|_| self.copies) {
            self.copies = false;
            ui.ctx().copy_text(line);
            notices.tell("The invite is copied. Send it to your friends.");
        }
        if let Some(command) = command {
            together.offered = None;
            together.client.command(command)?;
        }
        Ok(())
    }
}

/// Says whether the player wants to leave.
fn heading(ui: &mut Ui, together: &Together) -> bool {
    let (name, role) = (together.client.name(), together.client.role());
    let (text, button) = match &together.host {
        Some(host) if host.is_open_to_network => {
            ("You are sharing this world with your network".into(), "Stop sharing")
        }
        Some(_) => ("You are sharing this world with this computer only".into(), "Stop sharing"),
        None => (format!("You are {name}, {role} at {}", together.address()), "Leave"),
    };
    egui::Sides::new()
        .shrink_left()
        .truncate()
        .show(ui, |ui| ui.label(text), |ui| ui.button(button).clicked())
        .1
}

/// Gives the place beside a player that has been chosen to go to.
fn players(ui: &mut Ui, together: &mut Together) -> Result<Option<DVec3>> {
    let (present, is_owner) =
        (Vec::from_iter(together.client.players()), together.client.role() == Role::Owner);
    let mut members = Vec::from_iter(together.members.iter().filter(|member| is_owner || member.online));
    members.sort_by_key(|member| !member.online);
    let (mut target, mut command) = (None, None);
    let list = controls::scrolling_list(200.0);
    list.show_rows(ui, ui.spacing().interact_size.y, members.len(), |ui, rows| {
        for member in &members[rows] {
            let player = present.iter().find(|player| player.name == member.name);
            let name = |ui: &mut Ui| {
                ui.label(
                    RichText::new(&member.name)
                        .color(player.map_or(theme::FAINT, |player| chat::tint(together.color(player.id)))),
                );
                ui.label(theme::faint(if member.banned { "banned".into() } else { member.role.to_string() }));
            };
            egui::Sides::new().show(ui, name, |ui| {
                if is_owner && member.name != together.client.name() {
                    ui.menu_button("Manage", |ui| command = manage(ui, member).or(command.take()));
                }
                if let Some(replica) = player.and_then(|player| player.replica.as_ref())
                    && ui.button("Go to").clicked()
                {
                    target = Some(
                        replica.position
                            + DVec3::new(replica.yaw.sin(), 0.0, replica.yaw.cos()) * GREETING_DISTANCE,
                    );
                }
            });
        }
    });
    command.map(|command| together.client.command(command)).transpose()?;
    Ok(target)
}

fn manage(ui: &mut Ui, member: &Member) -> Option<Command> {
    let name = || member.name.clone();
    let roles = Role::ALL.iter().filter(|&&role| role != member.role);
    let mut choices =
        Vec::from_iter(roles.map(|&role| (format!("Make {role}"), Command::SetRole(name(), role))));
    choices.extend(member.online.then(|| ("Kick".into(), Command::Kick(name()))));
    choices.push(if member.banned {
        ("Unban".into(), Command::Unban(name()))
    } else {
        ("Ban".into(), Command::Ban(name()))
    });
    let mut chosen = choices
        .into_iter()
        .fold(None, |chosen, (label, command)| ui.button(label).clicked().then_some(command).or(chosen));
    // In a menu of its own, since it cannot be undone.
    ui.menu_button("Take back all they built", |ui| {
        chosen = ui.button("Yes, for good").clicked().then(|| Command::RollBack(name())).or(chosen.take());
    });
    chosen
}
