//! What the camera and the sun can see.

mod cascades;
mod chunks;
mod instance_lights;
mod instances;
mod lens;

pub(crate) use cascades::{CASCADES, Cascade, fit_cascades};
pub(crate) use chunks::{ChunkSearch, Frustum, HALF_CHUNK, chunk_middle};
pub(crate) use instance_lights::InstanceLights;
pub(crate) use instances::{InstanceCuller, MAIN_PASS, PassMask};
pub(crate) use lens::Lens;
pub use lens::projection;
