//! A hash of blocks that depends on nothing but shape IDs and material names: FNV-1a, in 64 bits.

use tetravox::chunk::{Block, CellPos, Grid, Materials};
use tetravox::shape::Shape;

pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    pub fn number(&mut self, number: impl Into<i64>) {
        self.bytes(&number.into().to_le_bytes());
    }

    pub fn shape(&mut self, shape: Shape) {
        self.bytes(&shape.canonical().id().to_le_bytes());
    }

    pub fn block(&mut self, block: Block, materials: &Materials) {
        self.shape(block.shape());
        for material in [block.material(), block.fill()] {
            self.bytes(materials.name(material).as_bytes());
            self.bytes(b" ");
        }
    }

    pub fn text(&self) -> String {
        format!("{:016x}", self.0)
    }
}

/// The cells are put in order first, since the order in which they come is not promised.
pub fn of_shapes(shapes: impl Iterator<Item = (CellPos, Shape)>) -> String {
    let mut shapes = Vec::from_iter(shapes.map(|(cell, shape)| (cell.to_array(), shape)));
    shapes.sort_by_key(|&(cell, _)| cell);
    let mut print = Fingerprint::new();
    for (cell, shape) in shapes {
        cell.into_iter().for_each(|coordinate| print.number(coordinate));
        print.shape(shape);
    }
    print.text()
}

pub fn of_grid(grid: &Grid, materials: &Materials) -> String {
    let (mut print, size) = (Fingerprint::new(), grid.size().as_ivec3());
    size.to_array().into_iter().for_each(|side| print.number(side));
    for y in 0..size.y {
        for z in 0..size.z {
            for x in 0..size.x {
                print.block(grid.get([x, y, z]), materials);
            }
        }
    }
    print.text()
}
