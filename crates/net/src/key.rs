//! Who a player is: an Ed25519 key.

use std::fmt;
use std::str::FromStr;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use ring::digest::{SHA256, digest};
use ring::rand::{SecureRandom, SystemRandom};
use ring::signature::{ED25519, Ed25519KeyPair, KeyPair, UnparsedPublicKey};
use serde::{Deserialize, Serialize};
use tetravox_world::Author;

use crate::error::NetError;

/// Bytes that nobody can guess.
pub(crate) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    SystemRandom::new().fill(&mut bytes).expect("the system gives random numbers");
    bytes
}

/// A player's ID, which is the same in every world. It is derived from their [`PlayerKey`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u64);

impl PlayerId {
    pub(crate) fn of(public_key: &[u8; 32]) -> Self {
        let hash = digest(&SHA256, public_key);
        Self(hash.as_ref()[..8].iter().fold(0, |id, &byte| id << 8 | u64::from(byte)).max(1))
    }
}

/// The author of the changes that the player makes.
impl From<PlayerId> for Author {
    fn from(player: PlayerId) -> Self {
        Self(player.0)
    }
}

/// Sixteen hexadecimal digits.
impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A player's private key, which proves who they are. Keep its [text](Self::to_secret_text), and `parse` that next
/// time.
#[derive(Clone)]
pub struct PlayerKey([u8; 32]);

impl PlayerKey {
    /// Makes a random key, for a new player.
    pub fn generate() -> Self {
        Self(random())
    }

    /// The ID of the player who has this key.
    pub fn id(&self) -> PlayerId {
        PlayerId::of(&self.public())
    }

    /// The key as one line of text. Whoever has that can play as this player.
    pub fn to_secret_text(&self) -> String {
        BASE64.encode(self.0)
    }

    pub(crate) fn public(&self) -> [u8; 32] {
        self.pair().public_key().as_ref().try_into().expect("an Ed25519 key has 32 bytes")
    }

    pub(crate) fn sign(&self, message: &[u8]) -> Vec<u8> {
        self.pair().sign(message).as_ref().to_vec()
    }

    fn pair(&self) -> Ed25519KeyPair {
        Ed25519KeyPair::from_seed_unchecked(&self.0).expect("any 32 bytes are a seed")
    }
}

pub(crate) fn is_signed(public_key: &[u8; 32], message: &[u8], signature: &[u8]) -> bool {
    UnparsedPublicKey::new(&ED25519, public_key).verify(message, signature).is_ok()
}

impl FromStr for PlayerKey {
    type Err = NetError;

    fn from_str(text: &str) -> Result<Self, NetError> {
        let seed = BASE64.decode(text.trim()).ok().and_then(|bytes| bytes.try_into().ok());
        seed.map(Self).ok_or_else(|| NetError::Invalid("that is not a player's key".into()))
    }
}

/// It shows only the ID.
impl fmt::Debug for PlayerKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PlayerKey({})", self.id())
    }
}
