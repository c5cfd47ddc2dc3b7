//! The whole table against its definition, point by point.

mod definition;
mod ids;
mod sections;
mod solids;
