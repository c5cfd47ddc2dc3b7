//! The bytes of keys and records, as docs/files/save-format.md describes them. Nothing here touches a file.

pub(crate) mod chunk;
pub(crate) mod fuzzing;
pub(crate) mod key;
pub(crate) mod material;
pub(crate) mod prop;
pub(crate) mod record;
pub(crate) mod small;
