//! A game's own messages.

use bytes::Bytes;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{NetError, Result};

/// A type that a game sends. Both sides must have the same definition of it, so change the
/// [game's name](crate::Rules::game) when it changes.
pub trait Message: Serialize + DeserializeOwned {
    /// A name that tells this type from the game's other messages.
    const NAME: &'static str;
}

/// A [`Message`] of any type, as it was received.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payload {
    name: String,
    bytes: Bytes,
}

impl Payload {
    /// The most bytes in a message.
    pub const LIMIT: usize = 64 << 10;
    /// The most bytes that describe a player or an entity.
    pub const APPEARANCE_LIMIT: usize = 1 << 10;

    pub(crate) fn new<T: Message>(message: &T, limit: usize) -> Result<Self> {
        let invalid = |cause| NetError::Invalid(format!("the message {:?} cannot be sent: {cause}", T::NAME));
        let bytes = postcard::to_stdvec(message).map_err(|cause| invalid(cause.to_string()))?;
        let payload = Self { name: T::NAME.into(), bytes: bytes.into() };
        (payload.size() <= limit)
            .then_some(payload)
            .ok_or_else(|| invalid(format!("it is over {limit} bytes")))
    }

    /// The message, if it is a whole one of this type.
    pub fn read<T: Message>(&self) -> Option<T> {
        let (message, rest) =
            (self.name == T::NAME).then(|| postcard::take_from_bytes(&self.bytes).ok())??;
        rest.is_empty().then_some(message)
    }

    pub(crate) fn size(&self) -> usize {
        self.name.len() + self.bytes.len()
    }
}
