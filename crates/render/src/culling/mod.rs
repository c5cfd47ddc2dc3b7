//! What the camera, the sun and the moving lights can see.

mod cascades;
mod chunks;
mod far_cascades;
mod instance_lights;
mod instances;
mod lens;
mod point_lights;

pub(crate) use cascades::{CASCADES, Cascade, fit_cascades};
pub(crate) use chunks::{ChunkSearch, Frustum, HALF_CHUNK, chunk_middle};
pub(crate) use far_cascades::{FAR_CASCADES, FarCascades};
pub(crate) use instance_lights::InstanceLights;
pub(crate) use instances::{HELD_PASS, InstanceCuller, MAIN_PASS, PassMask};
pub use lens::projection;
pub(crate) use lens::{Lens, NEAR};
pub(crate) use point_lights::{CUBE_FACES, LIGHT_MAP_SIDE, cube_face, visible_lights};
