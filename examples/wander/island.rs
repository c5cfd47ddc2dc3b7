//! The generator: land and sea, with the scenery on top.

use std::ops::RangeInclusive;
use std::sync::Arc;

use tetravox::chunk::{ColumnPos, MaterialError};
use tetravox::fit::Ground;
use tetravox::glam::IVec2;
use tetravox::prelude::*;
use tetravox::world::{BoxError, Identity};

use crate::land::{BEACH, HEADLAND, Land, SEA, SIDE};
use crate::{landmarks, palette, woods};

const HEIGHT: i32 = 64;
/// From here up, every slope is bare rock.
const CRAGS: i32 = BEACH + 15;
/// What the ground is made of up to each height.
const BANDS: [(i32, &str); 5] =
    [(1, "deep"), (SEA - 3, "shoal"), (BEACH, "shell_sand"), (BEACH + 18, "meadow"), (HEIGHT, "moor")];

pub(crate) struct Island {
    land: Arc<Land>,
    scenery: Grid,
    /// For each height.
    cover: Vec<Material>,
    cliff: Material,
    water: Material,
    open_sea: Chunk,
}

impl Island {
    pub(crate) fn new(land: Arc<Land>) -> Self {
        let scenery = Grid::new([SIDE, HEIGHT, SIDE].map(i32::unsigned_abs));
        Self {
            land,
            scenery,
            cover: Vec::new(),
            cliff: Material::AIR,
            water: Material::AIR,
            open_sea: Chunk::AIR,
        }
    }

    fn terrain(&self, position: ChunkPos) -> Chunk {
        let post = |x, z| self.land.post(IVec2::new(x, z));
        let ground = Ground::faceted(position.column(), |x, z| post(x as i32, z as i32).height.into());
        Chunk::from_fn(|local| {
            let cell = position.cell(local);
            let (surface, cover) = (ground.surface(cell.x, cell.z), self.cover[cell.y as usize]);
            let fill = if cell.y < SEA { self.water } else { Material::AIR };
            match cell.y {
                y if y < surface.start => cover.into(),
                y if y >= surface.end => fill.into(),
                y => {
                    let brow =
                        [[0, 0], [0, 1], [1, 0], [1, 1]].map(|[x, z]| post(cell.x + x, cell.z + z).brow);
                    let is_cliff = y >= CRAGS || y >= BEACH && brow.iter().any(|brow| brow - y > 3);
                    Block::filled(ground.shape(cell), if is_cliff { self.cliff } else { cover }, fill)
                }
            }
        })
    }
}

impl Generator for Island {
    fn bind(&mut self, materials: &mut Materials) -> Result<(), MaterialError> {
        palette::add(materials)?;
        for (top, name) in BANDS {
            self.cover.resize(top as usize, materials.get(name)?);
        }
        (self.cliff, self.water) = (materials.get("chalk")?, materials.get("lagoon")?);
        self.open_sea = self.terrain(ChunkPos::new(-1, 0, -1));
        woods::plant(&mut self.scenery, &self.land, materials)?;
        landmarks::build(&mut self.scenery, materials)
    }

    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        Ok(match position.y {
            ..0 => Chunk::uniform(self.cover[0].into()),
            _ if self.scenery.region().contains(position.origin()) => {
                let (terrain, scenery) = (self.terrain(position), self.scenery.chunk(position));
                let upper = |cell| Some(scenery.get(cell)).filter(|block| !block.is_air());
                Chunk::from_fn(|cell| upper(cell).unwrap_or_else(|| terrain.get(cell)))
            }
            0 => self.open_sea.clone(),
            _ => Chunk::AIR,
        })
    }

    fn skyline(&self, _: ColumnPos) -> RangeInclusive<i32> {
        -1..=HEIGHT - 1
    }

    fn spawn(&self) -> DVec3 {
        HEADLAND.cell([-8, 0, -9]).corner()
    }

    fn identity(&self) -> Identity {
        Identity::new("wander", 1, "")
    }
}
