//! Making the large arrays that serve as buffers and tables.

/// An array that is too large to be made on the stack.
pub(crate) fn boxed_array<T: Clone, const LENGTH: usize>(value: T) -> Box<[T; LENGTH]> {
    vec![value; LENGTH].try_into().unwrap_or_else(|_| unreachable!("the length is the array's"))
}

/// For each byte of a mask, one value for each of its bits that is set, and another for the rest.
pub(crate) const fn expanded_bytes<T: Copy>(set: T, unset: T) -> [[T; 8]; 256] {
    let (mut rows, mut cell) = ([[unset; 8]; 256], 0);
    while cell < 256 * 8 {
        if (cell / 8) >> (cell % 8) & 1 == 1 {
            rows[cell / 8][cell % 8] = set;
        }
        cell += 1;
    }
    rows
}
