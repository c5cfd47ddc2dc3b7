//! Letting players in and out.

use bytes::Bytes;
use tetravox_physics::Body;
use tetravox_platform::Instant;
use tetravox_world::{World, WorldError};

use super::access::{self, MemberRecord};
use super::avatar::Avatar;
use super::peer::Peer;
use super::publishing::Origin;
use super::receipts::Receipts;
use super::{Server, ServerEvent};
use crate::error::{NetError, Result};
use crate::key::PlayerId;
use crate::players::Role;
use crate::protocol::{Closing, Login, Presence, ToClient, Welcome, encode};
use crate::sync::keys;
use crate::transport::Arrival;

/// The most connections of one player's tools.
const MOST_TOOLS: usize = 16;

/// What a player is let in with.
struct Admission {
    record: MemberRecord,
    body: Body,
    personal_data: Vec<ToClient>,
    receipts: Receipts,
}

impl Server {
    /// Lets in those who have come, at least one of them.
    pub(super) fn admit(&mut self, world: &mut World, deadline: Instant) {
        while let Some(mut arrival) = self.listener.next_arrival() {
            // Where bodies count, nobody may act without one.
            arrival.login.is_unseen &= self.rules.moves_freely;
            match self.check(world, &arrival) {
                Ok(admission) => self.welcome(world, arrival, admission),
                Err(error) => {
                    let (reason, name) = (client_safe_message(&error), &arrival.login.name);
                    tracing::info!(?name, address = %arrival.address, ?reason, "refused");
                    let may_resume = !matches!(error, NetError::Refused(_) | NetError::Invalid(_));
                    arrival.pipe.send(encode(&ToClient::Closed(Closing { reason, may_resume })));
                }
            }
            if Instant::now() > deadline {
                break;
            }
        }
    }

    fn check(&mut self, world: &World, Arrival { login, address, .. }: &Arrival) -> Result<Admission> {
        let (record, player) = (self.access.admit(login)?, PlayerId::of(&login.key));
        if login.game != self.rules.game {
            let games =
                format!("the server runs the game {:?}, and this is {:?}", self.rules.game, login.game);
            return Err(NetError::Refused(format!("{games}: update the older of the two")));
        }
        let others = self.peers.iter().filter(|peer| !replaces(login, peer));
        let (own, others): (Vec<_>, Vec<_>) = others.partition(|peer| peer.player() == player);
        let later = |reason: &str| Err(NetError::Unreachable(reason.into()));
        // An owner may have to make room.
        if others.len() >= self.rules.max_players && record.role != Role::Owner || own.len() >= MOST_TOOLS {
            return later("the server is full");
        } else if self.others.is_away() {
            return later("the server's database is away");
        } else if !self.access.members.contains_key(&player) && !self.newcomers.allows(address.ip()) {
            return later("too many new players have come from your address: try again in a minute");
        }
        let personal = |key: &String| Ok(ToClient::Data(key.clone(), personal_value(world, player, key)?));
        let personal_data = self.rules.personal_keys.iter().map(personal).collect::<Result<_>>()?;
        let present = self.peers.iter().find(|peer| peer.player() == player && !peer.is_unseen);
        let saved = world.data(&keys::body(player))?.and_then(|json| serde_json::from_slice(&json).ok());
        let body =
            present.map(|peer| peer.avatar.body.clone()).or(saved).unwrap_or_else(|| self.first_body.clone());
        Ok(Admission { record, body, personal_data, receipts: Receipts::of(world, player, login.session)? })
    }

    fn welcome(
        &mut self,
        world: &mut World,
        Arrival { login, address, pipe }: Arrival,
        admission: Admission,
    ) {
        let (Admission { record, body, personal_data, receipts }, player) =
            (admission, PlayerId::of(&login.key));
        let mut was_here = false;
        for old in self.peers.iter_mut().filter(|peer| replaces(&login, peer)) {
            was_here |= !std::mem::replace(&mut old.is_unseen, true);
            old.close("you have joined from somewhere else", false);
        }
        if self.access.members.get(&player) != Some(&record) {
            access::write(world, keys::member(player), &record);
        }
        self.publish(world, Origin::Elsewhere);

        let (identity, name) = (world.generator().identity(), record.name);
        match login.is_unseen {
            true => tracing::debug!(?name, %player, role = %record.role, %address, "a tool has joined"),
            false => tracing::info!(?name, %player, role = %record.role, %address, "joined"),
        }
        self.connections += 1;
        let presence = Presence { id: player, name: name.clone(), role: record.role };
        let mut peer =
            Peer::new(self.connections, presence, login.session, pipe, Avatar::new(body.clone()), receipts);
        peer.is_unseen = login.is_unseen;
        peer.send(&ToClient::Welcome(Welcome {
            name,
            generator: (identity.name, identity.version, identity.settings),
            lists_edited: self.shared.lists_edited,
            spawn: self.first_body.position().into(),
            body: body.into(),
            moves_freely: self.rules.moves_freely,
        }));
        peer.send(&ToClient::Access(record.role, self.access.regions.values().cloned().collect()));
        self.shared.tell_all(&mut peer);
        personal_data.iter().for_each(|message| peer.send(message));
        self.interest.present.values().for_each(|other| peer.send(&ToClient::Present(other.clone())));
        peer.send(&ToClient::Ready);
        self.events.extend((!was_here && !peer.is_unseen).then_some(ServerEvent::Joined(player)));
        self.peers.push(peer);
    }

    /// Drops the connections that have ended. Their last messages must have been flushed.
    pub(super) fn remove_ended(&mut self, world: &mut World) {
        for mut peer in self.peers.extract_if(.., |peer| peer.ending.is_some()) {
            let (name, reason) = (&peer.presence.name, peer.ending.as_deref().unwrap_or_default());
            match peer.is_unseen {
                true => tracing::debug!(?name, ?reason, "a tool has left"),
                false => tracing::info!(?name, ?reason, "left"),
            }
            store_body(world, &mut peer);
            self.events.extend((!peer.is_unseen).then_some(ServerEvent::Left(peer.player())));
        }
    }
}

/// A player's own value of a key, which starts as the world's.
pub(super) fn personal_value(world: &World, player: PlayerId, key: &str) -> Result<Option<Bytes>> {
    let own = world.data(&keys::personal(player, key))?;
    Ok(own.map_or_else(|| world.data(key), |own| Ok(Some(own)))?.map(Bytes::from))
}

/// A store's error is only for the log, since it may name the server's files.
pub(super) fn client_safe_message(error: &NetError) -> String {
    if !matches!(error, NetError::World(WorldError::Store(_) | WorldError::Unavailable { .. })) {
        return error.to_string();
    }
    tracing::warn!(%error);
    "the server cannot read its store".into()
}

/// A client that resumes takes the place of its old connection, and a player has one body.
fn replaces(login: &Login, peer: &Peer) -> bool {
    let are_both_seen = !login.is_unseen && !peer.is_unseen;
    peer.player() == PlayerId::of(&login.key) && (peer.session == login.session || are_both_seen)
}

pub(super) fn store_body(world: &mut World, peer: &mut Peer) {
    if std::mem::take(&mut peer.avatar.has_moved) && !peer.is_unseen {
        access::write(world, keys::body(peer.player()), &peer.avatar.body);
    }
}
