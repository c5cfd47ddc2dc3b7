//! The adapter, and the plain buffers, textures and bind groups that the later stages are built of.

mod adapter;
mod bind_groups;
mod buffers;
mod error;
mod loss;
mod lru;
mod quality;
mod read_back;
mod target;

pub use adapter::Gpu;
pub(crate) use adapter::TIMESTAMPS;
pub(crate) use bind_groups::{Layouts, bind, layout};
pub(crate) use buffers::{StreamBuffer, buffer_holding, create_buffer};
pub use error::RenderError;
pub(crate) use loss::{check_device, is_lost, mute_errors_if_lost};
pub(crate) use lru::LruCache;
pub use quality::{Quality, UnknownQuality};
pub(crate) use read_back::read_back;
pub use target::Target;
pub(crate) use target::{
    AttachmentCache, Attachments, DEPTH_FORMAT, can_read_depth, color_attachment, depth_attachment,
    plain_texture, readable_texture, texture_holding,
};
