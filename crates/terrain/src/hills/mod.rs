use std::ops::RangeInclusive;

use glam::DVec3;
use noise::{NoiseFn, Perlin};
use tetravox_chunk::{Block, Chunk, ChunkPos, ColumnPos, Material, MaterialError, Materials, Region};
use tetravox_shape::{Extent, Shape};
use tetravox_world::{BoxError, Generator, Identity};

use crate::Preset;

const CLEARING_LEVEL: i32 = 4;

/// Endless land in fitted shapes.
#[derive(Clone, Debug)]
pub struct Hills {
    seed: u64,
    cubes: bool,
    noise: Perlin,
    grass: Material,
    stone: Material,
}

impl Hills {
    /// The land that grows from a seed.
    pub fn new(seed: u64) -> Self {
        let noise = Perlin::new((seed ^ seed >> 32) as u32);
        Self { seed, cubes: false, noise, grass: Material::AIR, stone: Material::AIR }
    }

    /// The same land in cubes only.
    #[must_use]
    pub fn cubes(self) -> Self {
        Self { cubes: true, ..self }
    }

    /// The hills that a save recorded, or `None` for another generator, version or settings.
    pub fn from_identity(identity: &Identity) -> Option<Self> {
        let seed = identity.settings.split(' ').next()?.strip_prefix("seed=")?.parse().ok()?;
        [Self::new(seed), Self::new(seed).cubes()].into_iter().find(|hills| hills.identity() == *identity)
    }

    /// The layer of air over a level, treeless lawn of 80 × 64 cells, north of the spawn.
    pub fn clearing(&self) -> Region {
        Region::new([-40, CLEARING_LEVEL, -32], [39, CLEARING_LEVEL, 31])
    }

    /// The height of the smooth ground that the blocks are fitted to.
    pub fn height_at(&self, x: f64, z: f64) -> f64 {
        let wild = ((x.abs() - 40.0).max(z.abs() - 32.0) / 40.0).clamp(0.0, 1.0);
        let hills =
            20.0 * self.noise.get([x / 110.0, z / 110.0]) + 4.0 * self.noise.get([z / 37.0, x / 37.0]);
        f64::from(CLEARING_LEVEL) + wild * hills
    }

    /// The solid under the corners that are raised, which are ordered by x and then z.
    fn shape_under(&self, raised: [bool; 4]) -> Shape {
        let taper = |flipped| Extent::ALL[28 + usize::from(flipped)];
        let corner = |at: usize, down| Shape::new([taper(at % 2 == 1), taper(down), taper(at >= 2)]);
        let first = |wanted| raised.iter().position(|&up| up == wanted).unwrap_or(0);
        match (raised.iter().filter(|&&up| up).count(), self.cubes) {
            (0, _) | (1, true) => Shape::AIR,
            (1, false) => corner(first(true), false),
            (2, false) if raised[0] == raised[1] => {
                Shape::new([Extent::FULL, taper(false), taper(raised[2])])
            }
            (2, false) if raised[0] == raised[2] => {
                Shape::new([taper(raised[1]), taper(false), Extent::FULL])
            }
            (3, false) => corner(first(false), true).inverted(),
            _ => Shape::CUBE,
        }
    }
}

impl Generator for Hills {
    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        match position.y {
            1.. => return Ok(Chunk::AIR),
            ..-1 => return Ok(Chunk::uniform(self.stone.into())),
            _ => {}
        }
        let origin = position.origin().corner();
        let heights: [[i32; 33]; 33] = std::array::from_fn(|z| {
            std::array::from_fn(|x| {
                (self.height_at(origin.x + x as f64, origin.z + z as f64) - origin.y).round() as i32
            })
        });
        Ok(Chunk::from_fn(|cell| {
            let at = cell.to_ivec3();
            let depths = [0, 1, 2, 3].map(|i| heights[at.z as usize + i / 2][at.x as usize + i % 2] - at.y);
            let material = if depths.iter().all(|&depth| depth > 2) { self.stone } else { self.grass };
            Block::new(self.shape_under(depths.map(|depth| depth > 0)), material)
        }))
    }

    fn bind(&mut self, materials: &mut Materials) -> Result<(), MaterialError> {
        (self.grass, self.stone) = (materials.get("grass")?, materials.get("stone")?);
        Ok(())
    }

    fn skyline(&self, _column: ColumnPos) -> RangeInclusive<i32> {
        -32..=31
    }

    fn spawn(&self) -> DVec3 {
        DVec3::new(0.5, CLEARING_LEVEL.into(), 29.5)
    }

    fn identity(&self) -> Identity {
        let cubes = if self.cubes { " cubes" } else { "" };
        Identity::new(Preset::Hills.name(), 1, format!("seed={}{cubes}", self.seed))
    }
}
