//! Carrying out commands.

use tetravox_chunk::Region;
use tetravox_platform::Instant;
use tetravox_world::World;
use tetravox_world::internal::WorldReplicaExt;

use super::Server;
use super::access::{self, Access, MemberRecord};
use super::cluster::Relay;
use super::publishing::Origin;
use crate::command::{Answer, Command, Member, ProtectedRegion};
use crate::error::{NetError, Result};
use crate::key::PlayerId;
use crate::players::Role;
use crate::protocol::ToClient;
use crate::sync::keys;
use crate::text::check_name;

const MOST_REGIONS: usize = 1024;
const MOST_ROLLBACKS: usize = 16;

/// The number of the connection that waits for an answer, and that of its command.
pub(super) type ReplyTo = Option<(u64, u32)>;

impl Server {
    /// Carries out a command as an owner would. A rollback goes on in the next updates.
    ///
    /// # Errors
    /// When it names no player or region of this world, or the store cannot be read.
    pub fn command(&mut self, world: &mut World, command: &Command) -> Result<Answer, NetError> {
        self.execute(world, command, None).map(|answer| answer.unwrap_or(Answer::Done))
    }

    pub(super) fn answer_command(&mut self, world: &mut World, index: usize, ticket: u32, command: &Command) {
        let peer = &self.peers[index];
        let (reply_to, is_question) = (
            Some((peer.number, ticket)),
            matches!(command, Command::Players | Command::Regions | Command::Status),
        );
        let is_against_self = matches!(command, Command::Ban(name) | Command::SetRole(name, Role::Visitor | Role::Builder)
            if self.access.named(name).is_ok_and(|(named, _)| named == peer.player()));
        let answer = if is_question {
            let answer = self.command(world, command).map_err(|error| error.to_string());
            return self.peers[index].send(&ToClient::Answer(ticket, answer));
        } else if peer.role() != Role::Owner {
            Err(NetError::Refused("only an owner may do that".into()))
        } else if is_against_self {
            Err(NetError::Refused("you would lock yourself out: another owner has to do that".into()))
        } else {
            if !matches!(command, Command::Invite(_)) {
                tracing::info!(name = ?peer.presence.name, ?command, "command");
            }
            self.execute(world, command, reply_to)
        };
        if let Some(answer) = answer.transpose() {
            self.answer_once_saved(world, reply_to, answer);
        }
    }

    fn answer_once_saved(&mut self, world: &World, reply_to: ReplyTo, answer: Result<Answer>) {
        let Some((number, ticket)) = reply_to else { return };
        if let Some(peer) = self.peers.iter_mut().find(|peer| peer.number == number) {
            let message = ToClient::Answer(ticket, answer.map_err(|error| error.to_string()));
            peer.when_saved.push_back((world.save_revisions()[1], message));
        }
    }

    /// `None` when the answer comes later.
    fn execute(&mut self, world: &mut World, command: &Command, reply_to: ReplyTo) -> Result<Option<Answer>> {
        match command {
            Command::Players => return Ok(Some(Answer::Players(self.members()))),
            Command::Regions => {
                return Ok(Some(Answer::Regions(self.access.regions.values().cloned().collect())));
            }
            Command::Status => return Ok(Some(Answer::Status(self.status()))),
            Command::Invite(_) => {}
            Command::Revoke(role) => self.revoke(world, *role),
            Command::SetRole(name, role) => {
                self.change_member(world, name, |record| record.role = *role)?;
            }
            Command::Kick(name) => {
                let player = self.change_member(world, name, |record| record.sessions.clear())?;
                self.kick(player, "an owner has put you out");
            }
            Command::Ban(name) => _ = self.change_member(world, name, |record| record.banned = true)?,
            Command::Unban(name) => _ = self.change_member(world, name, |record| record.banned = false)?,
            Command::Protect(name, region) => self.protect(world, name, *region)?,
            Command::Unprotect(name) if self.access.regions.contains_key(&keys::region(name)) => {
                world.remove_data(keys::region(name));
            }
            Command::Unprotect(name) => {
                return Err(NetError::Refused(format!("no region is named {name:?}")));
            }
            Command::RollBack(_) if self.rollbacks.len() >= MOST_ROLLBACKS => {
                return Err(NetError::Refused("too many rollbacks are under way".into()));
            }
            Command::RollBack(name) => {
                let rollback = self.log.begin_rollback(world, self.access.named(name)?.0)?;
                self.rollbacks.push_back((rollback, reply_to));
                return Ok(None);
            }
        }
        self.publish(world, Origin::Elsewhere);
        self.save_up_to = world.revision();
        Ok(Some(match command {
            Command::Invite(role) | Command::Revoke(role) => Answer::Invite(self.invite(*role).to_string()),
            _ => Answer::Done,
        }))
    }

    fn members(&self) -> Vec<Member> {
        let member = |(id, record): (&PlayerId, &MemberRecord)| Member {
            name: record.name.clone(),
            role: record.role,
            online: self.interest.present.contains_key(id),
            banned: record.banned,
        };
        let mut members = Vec::from_iter(self.access.members.iter().map(member));
        members.sort_by_cached_key(|member| member.name.to_lowercase());
        members
    }

    fn change_member(
        &self,
        world: &mut World,
        name: &str,
        change: impl FnOnce(&mut MemberRecord),
    ) -> Result<PlayerId> {
        let (player, mut record) = self.access.named(name)?;
        if self.access.host == Some(player) {
            return Err(NetError::Refused(format!("{name} is the host")));
        }
        change(&mut record);
        access::write(world, keys::member(player), &record);
        Ok(player)
    }

    /// Those who have come with the old invite and are away cannot resume either.
    fn revoke(&self, world: &mut World, role: Role) {
        Access::new_secret(world, role);
        let is_here = |player| {
            self.interest.present.contains_key(&player)
                || self.peers.iter().any(|peer| peer.player() == player)
        };
        for (&player, record) in &self.access.members {
            if record.invites.contains_key(&role) && !record.sessions.is_empty() && !is_here(player) {
                access::write(
                    world,
                    keys::member(player),
                    &MemberRecord { sessions: Vec::new(), ..record.clone() },
                );
            }
        }
    }

    fn protect(&self, world: &mut World, name: &str, region: Region) -> Result {
        check_name(name)?;
        [region.min(), region.max()].into_iter().try_for_each(|corner| World::check_region(corner.into()))?;
        if self.access.regions.len() >= MOST_REGIONS && !self.access.regions.contains_key(&keys::region(name))
        {
            return Err(NetError::Refused(format!("a world may have {MOST_REGIONS} protected regions")));
        }
        access::write(world, keys::region(name), &ProtectedRegion { name: name.into(), region });
        Ok(())
    }

    /// Ends a player's connections, on every server, with a reason for them. They can join again.
    pub fn kick(&mut self, player: PlayerId, reason: &str) {
        self.relay(Relay::Kick(player, reason.into()));
    }

    pub(super) fn advance_rollbacks(&mut self, world: &mut World, deadline: Instant) {
        let Some((rollback, reply_to)) = self.rollbacks.front_mut().filter(|_| !self.others.is_away()) else {
            return;
        };
        if let Some(outcome) = rollback.advance(world, &mut self.residency, deadline).transpose() {
            tracing::info!(?outcome, "a rollback has ended");
            let reply_to = *reply_to;
            self.rollbacks.pop_front();
            self.answer_once_saved(world, reply_to, outcome.map(Answer::RolledBack));
            self.save_up_to = world.revision();
        }
        self.publish(world, Origin::Elsewhere);
    }
}
