//! Positions of cells in the world, of chunks, of chunk columns, and of cells in a chunk.

use std::fmt;
use std::ops::{Add, Sub};

use glam::{DVec3, IVec3};

use crate::{CHUNK_SIZE, Region};

const CHUNK_BITS: u32 = CHUNK_SIZE.ilog2();

macro_rules! grid_position {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            /// East.
            pub x: i32,
            /// Up.
            pub y: i32,
            /// South.
            pub z: i32,
        }

        impl $name {
            /// The position with these coordinates.
            pub const fn new(x: i32, y: i32, z: i32) -> Self {
                Self { x, y, z }
            }

            /// The coordinates as a vector.
            pub const fn to_ivec3(self) -> IVec3 {
                IVec3::new(self.x, self.y, self.z)
            }

            /// The coordinates as an array.
            pub const fn to_array(self) -> [i32; 3] {
                [self.x, self.y, self.z]
            }
        }

        impl From<IVec3> for $name {
            fn from(vector: IVec3) -> Self {
                Self::new(vector.x, vector.y, vector.z)
            }
        }

        impl From<[i32; 3]> for $name {
            fn from([x, y, z]: [i32; 3]) -> Self {
                Self::new(x, y, z)
            }
        }

        /// Saturates, so that a position outside the world stays outside.
        impl Add<IVec3> for $name {
            type Output = Self;

            #[inline]
            fn add(self, step: IVec3) -> Self {
                self.to_ivec3().saturating_add(step).into()
            }
        }

        /// Saturates.
        impl Sub for $name {
            type Output = IVec3;

            #[inline]
            fn sub(self, other: Self) -> IVec3 {
                self.to_ivec3().saturating_sub(other.to_ivec3())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{},{},{}", self.x, self.y, self.z)
            }
        }
    };
}

grid_position! {
    /// A cell of the world. It spans one block from these coordinates up.
    CellPos
}

grid_position! {
    /// A chunk of the world, counted in chunks.
    ChunkPos
}

impl CellPos {
    /// The world reaches this far from the origin along every axis.
    pub const LIMIT: i32 = 1 << 30;

    /// The cell that holds a point.
    pub fn containing(point: DVec3) -> Self {
        point.floor().as_ivec3().into()
    }

    /// Whether no coordinate is past [`LIMIT`](Self::LIMIT).
    pub fn is_in_world(self) -> bool {
        Region::WORLD.contains(self)
    }

    /// The cell's lowest corner.
    pub fn corner(self) -> DVec3 {
        self.to_ivec3().as_dvec3()
    }

    /// The middle of the cell.
    pub fn center(self) -> DVec3 {
        self.corner() + 0.5
    }

    /// The chunk that holds the cell.
    #[inline]
    pub const fn chunk(self) -> ChunkPos {
        ChunkPos::new(self.x >> CHUNK_BITS, self.y >> CHUNK_BITS, self.z >> CHUNK_BITS)
    }

    /// The cell's position in its chunk.
    #[inline]
    pub const fn local(self) -> LocalPos {
        LocalPos::wrapping(self.to_ivec3())
    }
}

impl ChunkPos {
    /// The chunk's lowest cell.
    pub const fn origin(self) -> CellPos {
        CellPos::new(
            self.x.saturating_mul(CHUNK_SIZE),
            self.y.saturating_mul(CHUNK_SIZE),
            self.z.saturating_mul(CHUNK_SIZE),
        )
    }

    /// One of the chunk's cells.
    #[inline]
    pub fn cell(self, local: LocalPos) -> CellPos {
        self.origin() + local.to_ivec3()
    }

    /// All of the chunk's cells.
    pub fn region(self) -> Region {
        Region::new(self.origin(), self.origin() + IVec3::splat(CHUNK_SIZE - 1))
    }

    /// The column that the chunk is in.
    pub const fn column(self) -> ColumnPos {
        ColumnPos::new(self.x, self.z)
    }
}

/// All the chunks above and below one another, counted in chunks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColumnPos {
    /// East.
    pub x: i32,
    /// South.
    pub z: i32,
}

impl ColumnPos {
    /// The column with these coordinates.
    pub const fn new(x: i32, z: i32) -> Self {
        Self { x, z }
    }

    /// The column's chunk at a height, counted in chunks.
    pub const fn chunk(self, y: i32) -> ChunkPos {
        ChunkPos::new(self.x, y, self.z)
    }
}

/// A cell within a chunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalPos(u16);

impl LocalPos {
    /// How many cells a chunk has.
    pub const COUNT: usize = 1 << (3 * CHUNK_BITS);

    /// The cell at these coordinates, each taken modulo 32.
    #[inline]
    pub const fn wrapping(at: IVec3) -> Self {
        const MASK: i32 = CHUNK_SIZE - 1;
        Self((at.x & MASK | (at.z & MASK) << CHUNK_BITS | (at.y & MASK) << (2 * CHUNK_BITS)) as u16)
    }

    /// Every cell in the order of its [index](Self::index).
    pub fn all() -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator {
        (0..Self::COUNT as u16).map(Self)
    }

    /// The cell with an [index](Self::index), which is taken modulo [`COUNT`](Self::COUNT).
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u16)
    }

    /// `x + 32 z + 1024 y`.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    /// The coordinates, each from 0 to 31.
    #[inline]
    pub const fn to_ivec3(self) -> IVec3 {
        let index = self.index() as i32;
        IVec3::new(index % CHUNK_SIZE, index >> (2 * CHUNK_BITS), (index >> CHUNK_BITS) % CHUNK_SIZE)
    }
}
