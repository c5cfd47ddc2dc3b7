//! Blocks and materials as bytes, for saves, blueprints and messages alike. It does no I/O and no compression.

mod blocks;
mod definitions;
mod fields;
mod message;
mod props;
mod values;

pub use blocks::{NumberedBlock, RunLayout, is_in_format_1, put_block, put_runs, read_runs};
pub use definitions::{flags, put_flags, put_properties, read_flags, read_properties};
pub use fields::{Fields, Input, Malformed, put_bytes, put_number};
pub use message::{Message, MessageKind, Reader, Wire, Writer};
pub use props::{decode_prop, encode_prop};

pub use crate::numbering::Numbering;
