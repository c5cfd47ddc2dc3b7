use std::ops::RangeInclusive;

use glam::IVec2;
use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, ColumnPos, MaterialError, Materials};
use tetravox_world::{BoxError, Generator, Identity, Surface};

use crate::Preset;

/// Level ground below y = 0: a layer of grass, three of dirt, then stone.
#[derive(Clone, Debug, Default)]
pub struct Flat {
    surface: Chunk,
    rock: Chunk,
}

impl Flat {
    /// An endless lawn.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Generator for Flat {
    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        Ok(match position.y {
            0.. => Chunk::AIR,
            -1 => self.surface.clone(),
            _ => self.rock.clone(),
        })
    }

    fn bind(&mut self, materials: &mut Materials) -> Result<(), MaterialError> {
        let (grass, dirt, stone) = (materials.get("grass")?, materials.get("dirt")?, materials.get("stone")?);
        self.rock = Chunk::uniform(stone.into());
        self.surface = Chunk::from_fn(|cell| {
            Block::cube(match ChunkPos::new(0, -1, 0).cell(cell).y {
                -1 => grass,
                -4..=-2 => dirt,
                _ => stone,
            })
        });
        Ok(())
    }

    fn skyline(&self, _column: ColumnPos) -> RangeInclusive<i32> {
        -1..=-1
    }

    fn overview(&self, _corner: IVec2, _spacing: i32, side: i32) -> Option<Vec<Surface>> {
        let top = CellPos::new(0, -1, 0).local();
        Some(vec![
            Surface::new(0.0, self.surface.material(top), self.rock.material(top));
            side.pow(2) as usize
        ])
    }

    fn identity(&self) -> Identity {
        Identity::new(Preset::Flat.name(), 1, "")
    }
}
