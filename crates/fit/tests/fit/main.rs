//! Fits are measured by sampling points, which shares no code with them.

mod folds;
mod ground;
mod measure;
mod solids;
