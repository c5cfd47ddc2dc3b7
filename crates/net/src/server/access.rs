//! Who may come in, and as what. It is all in the world's data, and this follows the changes to that.

use std::collections::BTreeMap;

use ring::digest::{SHA256, digest};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tetravox_world::World;

use crate::command::ProtectedRegion;
use crate::error::{NetError, Result};
use crate::invite::Secret;
use crate::key::{PlayerId, random};
use crate::players::Role;
use crate::protocol::Login;
use crate::sync::keys;
use crate::text::{MAX_NAME_LENGTH, check_name, confusable_key};

const MOST_MEMBERS: usize = 65_536;
/// How many of a player's clients can resume after their invite has been revoked.
const SESSIONS_KEPT: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct MemberRecord {
    /// An ID is too short to be proof.
    pub key: [u8; 32],
    pub name: String,
    pub role: Role,
    #[serde(default)]
    pub banned: bool,
    /// For each role, a hash of the invite that has last been used. Using it again does not undo a demotion.
    #[serde(default)]
    pub invites: BTreeMap<Role, u64>,
    #[serde(default)]
    pub sessions: Vec<u64>,
}

/// Who has defined a material or a prop.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct DefinitionRecord {
    pub by: PlayerId,
    pub bytes: usize,
}

pub(super) fn write(world: &mut World, key: String, record: &impl Serialize) {
    world.set_data(key, serde_json::to_vec(record).expect("every record can be written as JSON"));
}

fn hash(secret: &Secret) -> [u8; 32] {
    digest(&SHA256, secret).as_ref().try_into().expect("SHA-256 gives 32 bytes")
}

#[derive(Default)]
pub(super) struct Access {
    /// An owner whatever their record says.
    pub host: Option<PlayerId>,
    pub secrets: BTreeMap<Role, Secret>,
    pub members: BTreeMap<PlayerId, MemberRecord>,
    /// The members, by the confusable key of their names.
    names: FxHashMap<String, PlayerId>,
    /// By their keys.
    pub regions: BTreeMap<String, ProtectedRegion>,
    /// By their keys.
    pub defined: BTreeMap<String, DefinitionRecord>,
}

/// Whose access a change has touched.
pub(super) enum Touched {
    Player(PlayerId),
    Everyone,
}

impl Access {
    /// Reads it, and makes the invites that the world lacks.
    pub(super) fn of(world: &mut World, host: Option<PlayerId>) -> Result<Self> {
        let mut access = Self { host, ..Self::default() };
        for prefix in [keys::INVITE, keys::MEMBER, keys::REGION, keys::DEFINED] {
            for key in world.data_keys(prefix)? {
                access.follow(&key, world.data(&key)?.as_deref());
            }
        }
        for &role in Role::ALL {
            access.secrets.entry(role).or_insert_with(|| Self::new_secret(world, role));
        }
        Ok(access)
    }

    pub(super) fn new_secret(world: &mut World, role: Role) -> Secret {
        let secret = random();
        world.set_data(keys::invite(role), secret);
        secret
    }

    pub(super) fn follow(&mut self, key: &str, value: Option<&[u8]>) -> Option<Touched> {
        fn update<T: for<'a> Deserialize<'a>>(
            records: &mut BTreeMap<String, T>,
            key: &str,
            value: Option<&[u8]>,
        ) {
            match value.and_then(|json| serde_json::from_slice(json).ok()) {
                Some(record) => records.insert(key.into(), record),
                None => records.remove(key),
            };
        }
        if let Some(role) = key.strip_prefix(keys::INVITE) {
            self.secrets.insert(role.parse().ok()?, value?.try_into().ok()?);
        } else if key.starts_with(keys::DEFINED) {
            update(&mut self.defined, key, value);
        } else if key.starts_with(keys::REGION) {
            update(&mut self.regions, key, value);
            return Some(Touched::Everyone);
        } else if key.starts_with(keys::MEMBER) {
            let record: MemberRecord = serde_json::from_slice(value?).ok()?;
            let (player, name) = (PlayerId::of(&record.key), confusable_key(&record.name));
            if let Some(old) = self.members.insert(player, record) {
                self.names.remove(&confusable_key(&old.name));
            }
            self.names.insert(name, player);
            return Some(Touched::Player(player));
        }
        None
    }

    pub(super) fn named(&self, name: &str) -> Result<(PlayerId, MemberRecord)> {
        let found =
            self.names.get(&confusable_key(name)).and_then(|&id| Some((id, self.members.get(&id)?.clone())));
        found.ok_or_else(|| NetError::Refused(format!("nobody named {name:?} has joined this world")))
    }

    /// The record that a player has once they are let in.
    pub(super) fn admit(&self, login: &Login) -> Result<MemberRecord> {
        let (player, refused) =
            (PlayerId::of(&login.key), |reason: &str| Err(NetError::Refused(reason.into())));
        // Comparing hashes takes a time that tells nothing of the secrets.
        let shown = hash(&login.secret);
        let invited = self.secrets.iter().find(|(_, secret)| hash(secret) == shown).map(|(&role, _)| role);
        let mut record = match (self.members.get(&player), invited) {
            (Some(known), _) if known.key != login.key => return refused("another key has this player's ID"),
            (Some(known), _) if known.banned && self.host != Some(player) => {
                return refused("you are banned from this world");
            }
            (Some(known), _) if invited.is_some() || known.sessions.contains(&login.session) => known.clone(),
            (_, None) => return refused("this invite has been revoked: ask for a new one"),
            _ if self.members.len() >= MOST_MEMBERS => {
                return refused("this world has no room for another player");
            }
            (_, Some(role)) => {
                let (name, banned, invites, sessions) = Default::default();
                MemberRecord { key: login.key, name, role, banned, invites, sessions }
            }
        };
        // 48 bits, which JSON holds exactly.
        let mark = shown[..6].iter().fold(0, |mark, &byte| mark << 8 | u64::from(byte));
        if let Some(role) = invited.filter(|&role| record.invites.insert(role, mark) != Some(mark)) {
            record.role = record.role.max(role);
        }
        if self.host == Some(player) {
            (record.role, record.banned) = (Role::Owner, false);
        }
        if !login.is_unseen || record.name.is_empty() {
            check_name(&login.name)?;
            record.name = self.free_name(&login.name, player);
        }
        if !record.sessions.contains(&login.session) {
            record.sessions.insert(0, login.session);
            record.sessions.truncate(SESSIONS_KEPT);
        }
        Ok(record)
    }

    /// A name, with a number after it if another player has one like it.
    fn free_name(&self, wanted: &str, player: PlayerId) -> String {
        let is_free =
            |name: &String| self.names.get(&confusable_key(name)).is_none_or(|&owner| owner == player);
        let numbered = |number: u64| {
            let room = MAX_NAME_LENGTH - number.to_string().len();
            format!("{}{number}", String::from_iter(wanted.chars().take(room)))
        };
        // After a few tries the numbers are the player's own, so that a popular name costs no long search.
        let numbers = (2..10).chain(player.0 % 1_000_000..);
        [wanted.to_owned()].into_iter().chain(numbers.map(numbered)).find(is_free).unwrap_or_default()
    }
}
