//! What a game hands over to be drawn beside the world: lines, models, meshes, lights, particles, labels and
//! shaders. It holds nothing on the GPU.

mod batches;
mod clip;
mod instance;
mod label;
mod light;
mod list;
mod model;
mod pose;
mod shader;
mod triangles;

pub(crate) use batches::Batch;
pub use clip::Clip;
pub(crate) use instance::Bounds;
pub use instance::Instance;
pub use label::Label;
pub use light::PointLight;
pub(crate) use list::GpuLine;
pub use list::{Added, Extras};
pub(crate) use model::ModelData;
pub use model::{Model, ModelError, Part};
pub use pose::{Pick, Pose};
pub(crate) use shader::{Hook, Program, linking};
pub use shader::{Shader, ShaderError, Uniform};
pub(crate) use triangles::{Facing, MeshData, MeshVertex};
pub use triangles::{Mesh, MeshError};
