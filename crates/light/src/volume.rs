//! Computes the sky and lamp light of one chunk, with a flood fill for each channel.

use glam::IVec3;
use tetravox_chunk::internal::set_bits;
use tetravox_chunk::{ChunkPos, ColumnPos, Materials, Neighbourhood};

use crate::Light;
use crate::flood::FloodFill;
use crate::internal::SkyMap;
use crate::lamps::{self, LightSource};
use crate::level::{Channel, SKY};
use crate::window::{self, CORE, CORE_BITS, MARGIN, Mask, Occupancy};

/// Everything that a chunk's light and mesh depend on. It is a snapshot, cheap to send to a worker.
#[derive(Clone, Debug)]
pub struct Surroundings {
    position: ChunkPos,
    chunks: Neighbourhood,
    sky: Vec<SkyMap>,
}

impl Surroundings {
    /// Joins the chunks around a position with the sky of their nine columns.
    ///
    /// # Errors
    /// The first that `sky_of` returns.
    pub fn new<E>(
        position: ChunkPos,
        chunks: Neighbourhood,
        sky_of: impl FnMut(ColumnPos) -> Result<SkyMap, E>,
    ) -> Result<Self, E> {
        let columns = (0..9).map(|slot| ColumnPos::new(position.x + slot % 3 - 1, position.z + slot / 3 - 1));
        Ok(Self { position, chunks, sky: columns.map(sky_of).collect::<Result<_, E>>()? })
    }

    /// Where the middle chunk is.
    pub fn position(&self) -> ChunkPos {
        self.position
    }

    /// The 27 chunks.
    pub fn chunks(&self) -> &Neighbourhood {
        &self.chunks
    }

    pub(crate) fn sky(&self, step_x: i32, step_z: i32) -> &SkyMap {
        &self.sky[(step_x + 1 + 3 * (step_z + 1)) as usize]
    }
}

const SIDE: usize = CORE.end - CORE.start;

/// The light in a chunk and in the layer of cells around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChunkLight {
    /// Rows along x, indexed by `z + 34 y`.
    rows: Vec<[Light; SIDE]>,
}

impl ChunkLight {
    /// Spreads sky and lamp light through a chunk's surroundings.
    pub fn compute(surroundings: &Surroundings, materials: &Materials) -> Self {
        let mut light = Self { rows: vec![[Light::DARK; SIDE]; SIDE * SIDE] };
        let chunks = surroundings.chunks();
        let sources = lamps::sources(chunks, materials);
        let sky = window::open_sky(surroundings);
        let sees_sky = sky[window::SIDE - 1] != [0; window::SIDE];
        if !sees_sky && sources.is_empty() {
            return light;
        }
        let occupancy = Occupancy::of(chunks, materials);
        let has_shade =
            CORE.clone().any(|y| CORE.clone().any(|z| occupancy.open[y][z] & !sky[y][z] & CORE_BITS != 0));
        CORE.clone().for_each(|y| light.add(SKY, Light::MAX, y, &sky[y]));
        if sees_sky && has_shade {
            light.spread_sky(&sky, &occupancy);
        }
        if !sources.is_empty() {
            (0..3).for_each(|color| light.spread_lamps(color, &sources, &occupancy));
        }
        light
    }

    /// The light in a cell counted from the chunk's lowest one.
    ///
    /// # Panics
    /// It may, when a coordinate is outside −1 to 32.
    #[inline]
    pub fn get(&self, cell: IVec3) -> Light {
        let at = (cell + 1).as_uvec3();
        self.rows[at.z as usize + SIDE * at.y as usize][at.x as usize]
    }

    /// The light of all 34³ cells, from the one at −1, −1, −1: x runs fastest, then z, then y.
    #[inline]
    pub fn cells(&self) -> &[Light] {
        self.rows.as_flattened()
    }

    fn spread_sky(&mut self, sky: &Mask, occupancy: &Occupancy<'_>) {
        let mut flood = FloodFill::new(occupancy);
        for (y, layer) in sky.iter().enumerate() {
            layer.iter().enumerate().for_each(|(z, &row)| flood.seed(y, z, row));
        }
        for level in (1..Light::MAX).rev() {
            flood.spread(level);
            flood.frontier().for_each(|(y, layer)| self.add(SKY, level, y, layer));
        }
    }

    fn spread_lamps(&mut self, color: usize, sources: &[LightSource], occupancy: &Occupancy<'_>) {
        let mut flood = FloodFill::new(occupancy);
        for level in (1..=Light::MAX).rev() {
            flood.spread(level);
            for source in sources.iter().filter(|source| source.rgb[color] == level) {
                let at = (source.cell + MARGIN).as_uvec3();
                flood.seed(at.y as usize, at.z as usize, 1 << at.x);
            }
            flood.frontier().for_each(|(y, layer)| self.add(color + 1, level, y, layer));
        }
    }

    /// Gives a level to the cells of one of the window's layers.
    fn add(&mut self, channel: Channel, level: u8, y: usize, layer: &[u64; window::SIDE]) {
        if !CORE.contains(&y) {
            return;
        }
        for (row, &cells) in self.rows[SIDE * (y - CORE.start)..].iter_mut().zip(&layer[CORE]) {
            if cells & CORE_BITS == CORE_BITS {
                row.iter_mut().for_each(|light| light.add(channel, level));
            } else {
                set_bits((cells & CORE_BITS) >> CORE.start).for_each(|x| row[x as usize].add(channel, level));
            }
        }
    }
}
