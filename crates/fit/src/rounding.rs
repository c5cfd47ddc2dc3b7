//! Fast rounding for hot loops.

/// Rounds down to an integer. On the baseline of x86-64, [`f64::floor`] is a slow library call.
#[inline]
pub fn floor_i32(value: f64) -> i32 {
    let whole = value as i32;
    whole - i32::from(f64::from(whole) > value)
}
