//! The whole table against its definition, point by point.

mod definition;
mod folds;
mod ids;
mod sections;
mod solids;
