//! How much liquid a block holds, and the room that its shape leaves for it.

mod amount;
mod profile;
mod vessel;

pub use amount::BlockLiquidExt;
pub use vessel::Vessel;

/// Amounts and heights of liquid are whole numbers, so that none is lost to rounding. A block is this many of each.
pub const LIQUID_UNITS: i32 = 384 * 16;
