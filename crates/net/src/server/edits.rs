//! Deciding on a client's edit. It comes as the blocks that it puts, so no tool runs here, and its cost is bounded by
//! its size.

use tetravox_chunk::internal::MaterialsPropExt;
use tetravox_chunk::internal::codec::MessageKind;
use tetravox_chunk::{Block, CellPos, Materials, Prop};
use tetravox_world::internal::{ChangeExt, WorldReplicaExt, cell_of_key};
use tetravox_world::{CellChange, Change, OnConflict, World, WorldError};

use super::Server;
use super::arrivals::client_safe_message;
use super::peer::Work;
use super::publishing::Origin;
use super::residency::Need;
use crate::error::{NetError, Result};
use crate::players::Role;
use crate::protocol::{
    CHUNKS_PER_EDIT, KEY_BYTES, KEYS_PER_EDIT, Outcome, PROPS_PER_EDIT, ToClient, VALUE_BYTES,
};
use crate::sync::{codec, keys, permission};

/// Clients may not make the shared data larger than this, since every newcomer is sent all of it.
const MOST_SHARED_BYTES: usize = 8 << 20;
/// Clients need room in their lists for props of their own, such as those on a hotbar.
const MOST_PROPS: usize = Prop::LIMIT - 1024;
/// A reach is to a cell's nearest corner, and a prop's other cells lie further still.
const REACH_TOLERANCE: f64 = 2.0;

pub(super) fn refused<T>(reason: impl ToString) -> Result<T> {
    Err(NetError::Refused(reason.to_string()))
}

impl Server {
    /// An edit's change, unless it has been answered already.
    pub(super) fn read_edit(
        &mut self,
        world: &mut World,
        index: usize,
        serial: u64,
        bytes: &[u8],
    ) -> Option<Change> {
        let peer = &mut self.peers[index];
        let refusal = peer.refusal.take().map(Outcome::Refused);
        if let Some(outcome) = peer.receipts.earlier(serial).or(refusal) {
            self.answer_edit(world, index, serial, outcome);
            return None;
        }
        let outcome = match decode(world, bytes, peer.role()) {
            Ok(change) => return Some(change),
            Err(error @ (NetError::Malformed(_) | NetError::World(WorldError::Malformed(_)))) => {
                peer.close(format_args!("the server has ended the connection: {error}"), false);
                return None;
            }
            Err(error) => Outcome::Refused(client_safe_message(&error)),
        };
        self.answer_edit(world, index, serial, outcome);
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
                Some(Ok(())) => self.apply(world, index, &change),
                Some(failure) if !self.others.is_away() => failure,
                _ => return Some(Work::Edit { serial, change }),
            },
            refusal => refusal,
        };
        let outcome =
            made.map_or_else(|error| Outcome::Refused(client_safe_message(&error)), |()| Outcome::Applied);
        self.answer_edit(world, index, serial, outcome);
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

    pub(super) fn may_write_data(&self, role: Role) -> bool {
        role == Role::Owner || role == Role::Builder && self.rules.builders_write_data
    }

    fn apply(&mut self, world: &mut World, index: usize, change: &Change) -> Result {
        let peer = &self.peers[index];
        let (player, role, number) = (peer.player(), peer.role(), peer.number);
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

        let mut own = change.only_blocks();
        for (key, value) in change.data() {
            let key = if self.rules.is_personal(key) { keys::personal(player, key) } else { key.into() };
            own = own.with_data(key, value.map(Vec::from));
        }
        let made = world.with_author(player.into(), |world| world.apply_with(&own, OnConflict::Overwrite))?;
        self.log.record(world, player, &made);
        self.publish(world, Origin::Client(number));
        // Its copy of a chunk is true even if the edit changed nothing.
        change.chunks().for_each(|position| self.peers[index].hold(position));
        Ok(())
    }

    fn answer_edit(&mut self, world: &World, index: usize, serial: u64, outcome: Outcome) {
        let peer = &mut self.peers[index];
        peer.receipts.note(serial, &outcome);
        peer.send(&ToClient::Answered(serial, outcome));
        peer.when_saved.push_back((world.save_revisions()[1], ToClient::Saved(serial)));
    }
}

pub(super) fn check_room_for_props(list: &Materials, count: usize) -> Result {
    if count > 0 && list.prop_count() + count > MOST_PROPS {
        return refused("the world has no room for more props and signs");
    }
    Ok(())
}

/// A visitor's edit may add nothing to the world's list.
fn decode(world: &mut World, bytes: &[u8], role: Role) -> Result<Change> {
    let named = codec::parse(MessageKind::Change, bytes)?.props;
    if named.len() > PROPS_PER_EDIT {
        return refused(format_args!(
            "an edit may hold {PROPS_PER_EDIT} different props and signs in one place"
        ));
    }
    let known: &Materials = world.materials();
    let change: Change = match codec::decode(MessageKind::Change, bytes, known) {
        Err(NetError::World(_)) if role == Role::Visitor => {
            return refused(permission::VISITORS_DO_NOT_BUILD);
        }
        Err(NetError::World(_)) => {
            check_room_for_props(known, named.iter().filter(|name| known.find_prop(name).is_none()).count())?;
            world.decode_change(bytes)?
        }
        decoded => decoded?,
    };
    let is_small = change.chunks().count() <= CHUNKS_PER_EDIT && change.data().count() <= KEYS_PER_EDIT;
    let is_plain = change.definitions().is_empty() && change.defined_props().next().is_none();
    (is_small && is_plain)
        .then_some(change)
        .ok_or_else(|| NetError::malformed("an edit holds more than it may"))
}
