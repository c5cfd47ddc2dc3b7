/// Why a value is not a shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// One of the ID's three 5-bit codes is 30 or 31.
    #[error("{0} (0x{0:04x}) is not a shape ID: each of its three 5-bit axis codes must be below 30")]
    InvalidId(u16),
    /// An extent reaches past the cell.
    #[error("extrude {extrude} and scale {scale} reach past the cell: together they may be at most 4")]
    #[non_exhaustive]
    TooLong {
        /// The extrusion asked for, in quarters.
        extrude: u8,
        /// The scale asked for, in quarters.
        scale: u8,
    },
    /// A corner of a fold is past the cell.
    #[error("a fold's corner cannot be {0} quarters high: it may be at most 4")]
    TooHigh(u8),
    /// Text that starts like a fold or a hip, and is not one.
    #[error("{0:?} is not a solid: write a fold as fold/+y/4000/ac, or a steep hip as hip/+y/2+2/a")]
    UnreadableSolid(String),
    /// Text that is neither a name, an ID nor the readable form.
    #[error(
        "{0:?} is not a shape: use a name such as slope, an ID from 0 to 65535, \
         or axes such as x0+4/y1+1/z4+0"
    )]
    Unreadable(String),
}
