//! What is known of each cell and corner of a mesh's box.

use glam::IVec3;
use tetravox_chunk::Region;
use tetravox_shape::{Axis, Solid};

use crate::mesh_import::paint::Paint;

/// The flags of a cell or a corner. The lowest two bits count the axes along which it is inside.
pub(super) mod flag {
    pub(in super::super) const VOTES: u8 = 3;
    /// Of a cell: the faces around it look inwards, as a room's do.
    pub(in super::super) const INWARD: u8 = 4;
    /// Of a cell: the surface passes through it, and not only along its sides.
    pub(in super::super) const CROSSED: u8 = 8;
    /// Of a cell: it stays a cube whatever else is found.
    pub(in super::super) const CUBE: u8 = 16;
    /// Of a cell: it is inside, and has been hollowed out.
    pub(in super::super) const HOLLOW: u8 = 32;
    /// Of a cell: it has a [`Skin`](super::Skin).
    pub(in super::super) const SKINNED: u8 = 64;
    /// Of a corner: it is on a side of a crossed cell that the surface lies in.
    pub(in super::super) const ON_CROSSED: u8 = 4;
    /// Of a corner: it is on such a side of a cube.
    pub(in super::super) const ON_CUBE: u8 = 8;
}

/// A distance of one block. Greater ones are clamped to it: no edge of a cell is longer.
pub(super) const FAR: u8 = 240;

/// The steps from a cell to its corners.
pub(super) const CORNERS: [IVec3; 8] = [
    IVec3::ZERO,
    IVec3::X,
    IVec3::Y,
    IVec3::Z,
    IVec3::new(1, 1, 0),
    IVec3::new(1, 0, 1),
    IVec3::new(0, 1, 1),
    IVec3::ONE,
];

const BRICK_SIDE: i32 = 8;
const BRICK_CELLS: usize = BRICK_SIDE.pow(3) as usize;

/// A cell at the surface.
#[derive(Clone, Copy)]
pub(super) struct Skin {
    pub paint: Paint,
    /// How large the piece of the surface is that gave the paint.
    pub weight: u16,
    /// The axis that that piece lies most nearly across.
    pub axis: Axis,
    pub solid: Solid,
}

/// Bytes for the points of a box, with x running fastest, then z.
pub(super) struct ByteGrid {
    pub size: IVec3,
    pub values: Vec<u8>,
}

impl ByteGrid {
    fn new(size: IVec3, value: u8) -> Self {
        Self { size, values: vec![value; size.as_i64vec3().element_product() as usize] }
    }

    #[inline]
    pub(super) fn index(&self, point: IVec3) -> Option<usize> {
        let is_within = point.as_uvec3().cmplt(self.size.as_uvec3()).all();
        is_within.then(|| (point.x + self.size.x * (point.z + self.size.z * point.y)) as usize)
    }

    pub(super) fn stride(&self, axis: Axis) -> usize {
        [1, self.size.x * self.size.z, self.size.x][axis.index()] as usize
    }

    /// 0 outside the box.
    #[inline]
    pub(super) fn get(&self, point: IVec3) -> u8 {
        self.index(point).map_or(0, |index| self.values[index])
    }

    /// A row along x, or nothing outside the box.
    #[inline]
    pub(super) fn row(&self, y: i32, z: i32) -> &[u8] {
        self.index(IVec3::new(0, y, z)).map_or(&[], |start| &self.values[start..][..self.size.x as usize])
    }

    #[inline]
    pub(super) fn has(&self, point: IVec3, flags: u8) -> bool {
        self.get(point) & flags != 0
    }

    #[inline]
    pub(super) fn mark(&mut self, point: IVec3, flags: u8) {
        if let Some(index) = self.index(point) {
            self.values[index] |= flags;
        }
    }
}

/// Whether two of the three axes find a point inside.
#[inline]
pub(super) fn is_inside(flags: u8) -> bool {
    flags & flag::VOTES >= 2
}

pub(super) struct Volume {
    pub cells: ByteGrid,
    pub corners: ByteGrid,
    /// From each corner to the nearest piece that crosses a cell.
    pub distances: ByteGrid,
    /// The cells that have a skin, in the order that they got it.
    pub skinned: Vec<IVec3>,
    bricks: Vec<Option<Box<[Option<Skin>; BRICK_CELLS]>>>,
    brick_counts: IVec3,
}

impl Volume {
    pub(super) fn new(size: IVec3) -> Self {
        let brick_counts = (size + BRICK_SIDE - 1) / BRICK_SIDE;
        Self {
            cells: ByteGrid::new(size, 0),
            corners: ByteGrid::new(size + 1, 0),
            distances: ByteGrid::new(size + 1, FAR),
            skinned: Vec::new(),
            bricks: vec![None; brick_counts.element_product() as usize],
            brick_counts,
        }
    }

    pub(super) fn region(&self) -> Region {
        Region::new(IVec3::ZERO, self.cells.size - 1)
    }

    #[inline]
    fn place(&self, cell: IVec3) -> (usize, usize) {
        let (brick, within) = (cell >> BRICK_SIDE.ilog2(), cell & (BRICK_SIDE - 1));
        let brick = brick.x + self.brick_counts.x * (brick.z + self.brick_counts.z * brick.y);
        (brick as usize, (within.x + BRICK_SIDE * (within.z + BRICK_SIDE * within.y)) as usize)
    }

    /// Takes a cell of the box.
    #[inline]
    pub(super) fn skin(&self, cell: IVec3) -> Option<Skin> {
        let (brick, within) = self.place(cell);
        self.bricks[brick].as_ref()?[within]
    }

    /// The skin of a cell of the box, which gets one if it has none.
    #[inline]
    pub(super) fn skin_mut(&mut self, cell: IVec3) -> &mut Skin {
        let (brick, within) = self.place(cell);
        self.bricks[brick].get_or_insert_with(|| Box::new([None; _]))[within].get_or_insert_with(|| {
            self.skinned.push(cell);
            self.cells.mark(cell, flag::SKINNED);
            Skin { paint: Paint::Unpainted, weight: 0, axis: Axis::Y, solid: Solid::AIR }
        })
    }
}
