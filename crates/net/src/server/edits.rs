//! Deciding on a client's edit. It comes as the blocks that it puts, so no tool runs here, and its cost is bounded by
//! its size.

use tetravox_chunk::internal::codec::MessageKind;
use tetravox_chunk::{Block, CellPos, Materials};
use tetravox_world::internal::{ChangeExt, WorldReplicaExt, cell_of_key};
use tetravox_world::{CellChange, Change, OnConflict, World, WorldError};

use super::Server;
use super::access::{self, DefinitionRecord};
use super::peer::Work;
use super::residency::Need;
use super::spreading::Origin;
use crate::error::{NetError, Result};
use crate::players::Role;
use crate::protocol::{
    CHUNKS_PER_EDIT, Definition, KEY_BYTES, KEYS_PER_EDIT, Outcome, PROPS_PER_EDIT, ToClient, VALUE_BYTES,
};
use crate::sync::{codec, definitions, keys, permission};

/// Clients may not make the shared data larger than this, since every newcomer is sent all of it.
const MOST_SHARED_BYTES: usize = 8 << 20;
/// The same for their materials and props.
const MOST_DEFINED_BYTES: usize = 32 << 20;
const MOST_DEFINED: usize = 2048;
/// A reach is to a cell's nearest corner, and a prop's other cells lie further still.
const REACH_TOLERANCE: f64 = 2.0;

fn refused<T>(reason: impl ToString) -> Result<T> {
    Err(NetError::Refused(reason.to_string()))
}

impl Server {
    /// An edit's change, unless it has been answered already.
    pub(super) fn read_edit(
        &mut self,
        world: &mut World,
        index: usize,
        serial: u64,
        is_resent: bool,
        bytes: &[u8],
    ) -> Option<Change> {
        let peer = &mut self.peers[index];
        let (refusal, key) = (peer.refusal.take(), keys::edit(peer.player(), peer.session, serial));
        let read = decode(world, bytes, peer.role()).and_then(|change| {
            let is_duplicate = is_resent && world.data(&key)?.is_some();
            Ok((change, is_duplicate))
        });
        match (read, refusal) {
            (Err(error @ (NetError::Malformed(_) | NetError::World(WorldError::Malformed(_)))), _) => {
                peer.close(format_args!("the server has ended the connection: {error}"), false);
            }
            // Only the store can tell whether the edit has been made.
            (Err(NetError::World(error @ WorldError::Store(_))), _) => peer.close(error, true),
            (Ok((_, true)), _) => self.answer_edit(world, index, serial, Outcome::Duplicate),
            (Ok((change, _)), None) => return Some(change),
            (Ok((change, _)), Some(reason)) => self.refuse(world, index, serial, &change, reason),
            (Err(error), reason) => {
                self.answer_edit(world, index, serial, Outcome::Refused(reason.unwrap_or(error.to_string())));
            }
        }
        None
    }

    /// Gives the work back if it has to wait for a chunk.
    pub(super) fn make_edit(
        &mut self,
        world: &mut World,
        index: usize,
        serial: u64,
        change: Change,
    ) -> Option<Work> {
        let made = match self.check_places(world, index, &change) {
            Ok(()) => match self.residency.request_all(world, change.chunks(), Need::Edit) {
                Some(loaded) => loaded.and_then(|()| self.apply(world, index, serial, &change)),
                None => return Some(Work::Edit { serial, change }),
            },
            refusal => refusal,
        };
        match made {
            Ok(()) => self.answer_edit(world, index, serial, Outcome::Applied),
            Err(error) => self.refuse(world, index, serial, &change, error.to_string()),
        }
        None
    }

    /// What can be refused without loading a chunk.
    fn check_places(&self, world: &World, index: usize, change: &Change) -> Result {
        let peer = &self.peers[index];
        let (eye, reach) = (peer.avatar.body.eye_at(1.0), self.rules.reach + REACH_TOLERANCE);
        let is_too_far = |cell: &CellPos| cell.center().distance(eye) > reach;
        let mut cells =
            reach.is_finite().then(|| change.cells().map(|changed| changed.cell)).into_iter().flatten();
        if let Some(cell) = cells.find(is_too_far) {
            return refused(format_args!("{cell} is out of reach"));
        }
        let mut growth = 0;
        for (key, value) in change.data() {
            if key.len() > KEY_BYTES || value.is_some_and(|value| value.len() > VALUE_BYTES) {
                return refused(format_args!(
                    "a key may have {KEY_BYTES} bytes, and its value {VALUE_BYTES}"
                ));
            } else if self.rules.is_personal(key) {
                continue;
            } else if !self.rules.is_shared(key) || !self.may_write_data(peer.role()) {
                return refused(format_args!("a {} may not change the data {key:?}", peer.role()));
            }
            let of_cell = cell_of_key(key).map(|cell| CellChange::new(cell, Block::AIR, Block::AIR));
            permission::check(
                peer.role(),
                self.access.regions.values(),
                world.materials(),
                of_cell.into_iter(),
            )?;
            let old = self.shared.data(key).map_or(0, |old| key.len() + old.len());
            growth += value.map_or(0, |value| key.len() + value.len()).saturating_sub(old);
        }
        if growth > 0 && self.shared.data_bytes + growth > MOST_SHARED_BYTES {
            return refused(format_args!(
                "the world's shared data is full, at {} MiB",
                MOST_SHARED_BYTES >> 20
            ));
        }
        Ok(())
    }

    fn may_write_data(&self, role: Role) -> bool {
        role == Role::Owner || role == Role::Builder && self.rules.builders_write_data
    }

    fn apply(&mut self, world: &mut World, index: usize, serial: u64, change: &Change) -> Result {
        let peer = &self.peers[index];
        let (player, role, session, number) = (peer.player(), peer.role(), peer.session, peer.number);
        // What the client says was there counts for nothing.
        let truly = |mut changed: CellChange| {
            changed.before = world.block(changed.cell).unwrap_or_default();
            changed
        };
        let cells = || change.cells().map(truly).filter(|changed| changed.before != changed.after);
        let regions = permission::touched(self.access.regions.values(), change);
        permission::check(role, regions.iter().copied(), world.materials(), cells())?;
        if let Some(guard) = &mut self.guard {
            cells().try_for_each(|changed| guard(world, player, changed)).or_else(refused)?;
        }

        let blocks = change.chunks().filter_map(|position| change.in_chunk(position));
        let mut own = blocks.fold(Change::default(), |all, next| all.followed_by(&next));
        for (key, value) in change.data() {
            let key = if self.rules.is_personal(key) { keys::personal(player, key) } else { key.into() };
            own = own.with_data(key, value.map(Vec::from));
        }
        let made = world.with_author(player.into(), |world| world.apply_with(&own, OnConflict::Overwrite))?;
        self.log.record(world, player, keys::edit(player, session, serial), &made);
        self.publish(world, Origin::Client(number));
        // Its copy of a chunk is true even if the edit changed nothing.
        change.chunks().for_each(|position| self.peers[index].hold(position));
        Ok(())
    }

    /// The client fetches the chunks again by itself, and is told the true data.
    fn refuse(&mut self, world: &World, index: usize, serial: u64, change: &Change, reason: String) {
        self.answer_edit(world, index, serial, Outcome::Refused(reason));
        let peer = &mut self.peers[index];
        for (key, _) in change.data() {
            let own =
                self.rules.is_personal(key).then(|| world.data(&keys::personal(peer.player(), key)).ok()?);
            peer.send(&ToClient::Data(key.into(), own.flatten().map(Into::into).or(self.shared.data(key))));
        }
    }

    fn answer_edit(&mut self, world: &World, index: usize, serial: u64, outcome: Outcome) {
        let peer = &mut self.peers[index];
        peer.send(&ToClient::Answered(serial, outcome));
        peer.when_saved.push_back((world.save_revisions()[1], ToClient::Saved(serial)));
    }

    pub(super) fn define(&mut self, world: &mut World, index: usize, definition: &Definition) {
        let outcome = self.try_to_define(world, index, definition);
        self.publish(world, Origin::Elsewhere);
        if let Err(error) = outcome {
            let peer = &mut self.peers[index];
            peer.refusal.get_or_insert(error.to_string());
            if let Definition::Prop(name, _) = definition
                && let Some(truly) = definitions::of_prop_named(name, world.materials())
            {
                peer.send(&ToClient::Define(truly));
            }
        }
    }

    fn try_to_define(&self, world: &mut World, index: usize, definition: &Definition) -> Result {
        let (by, role) = (self.peers[index].player(), self.peers[index].role());
        let (key, bytes, is_taken) = match definition {
            Definition::Material(bytes) => {
                let name = definitions::material_in(bytes)?.name.to_lowercase();
                // A player's own folder of materials changes only how they see the world.
                if world.materials().find(&name).is_some() {
                    return Ok(());
                }
                (format!("{}material/{name}", keys::DEFINED), bytes.len(), false)
            }
            Definition::Prop(name, bytes) => {
                // A built-in one is in the list only once it has been asked for.
                drop(world.prop(name.split(':').next().unwrap_or_default()));
                let known = definitions::of_prop_named(name, world.materials());
                if known.as_ref() == Some(definition) {
                    return Ok(());
                }
                (format!("{}prop/{}", keys::DEFINED, name.to_lowercase()), bytes.len(), known.is_some())
            }
            Definition::Color(_) | Definition::KnownProp(_) => return Ok(()),
        };
        let others = self.access.defined.iter().filter(|(other, _)| **other != key);
        let total = others.map(|(_, record)| record.bytes).sum::<usize>() + bytes;
        if !self.may_write_data(role) {
            return refused(format_args!("a {role} may not add materials or props"));
        } else if is_taken
            && role != Role::Owner
            && self.access.defined.get(&key).is_none_or(|old| old.by != by)
        {
            return refused("that prop is built in or someone else's: give yours another name");
        } else if total > MOST_DEFINED_BYTES || !is_taken && self.access.defined.len() >= MOST_DEFINED {
            return refused("the world has no room for more of its players' materials and props");
        }
        definitions::apply(world, definition)?;
        access::write(world, key, &DefinitionRecord { by, bytes });
        Ok(())
    }
}

/// A visitor's edit may add nothing to the world's list.
fn decode(world: &mut World, bytes: &[u8], role: Role) -> Result<Change> {
    if codec::parse(MessageKind::Change, bytes)?.props.len() > PROPS_PER_EDIT {
        return refused(format_args!(
            "an edit may hold {PROPS_PER_EDIT} different props and signs in one place"
        ));
    }
    let known: &Materials = world.materials();
    let change: Change = match codec::decode(MessageKind::Change, bytes, known) {
        Err(NetError::World(_)) if role == Role::Visitor => {
            return refused(permission::VISITORS_DO_NOT_BUILD);
        }
        Err(NetError::World(_)) => world.decode_change(bytes)?,
        decoded => decoded?,
    };
    let is_small = change.chunks().count() <= CHUNKS_PER_EDIT && change.data().count() <= KEYS_PER_EDIT;
    let is_plain = change.definitions().is_empty() && change.defined_props().next().is_none();
    (is_small && is_plain)
        .then_some(change)
        .ok_or_else(|| NetError::malformed("an edit holds more than it may"))
}
