//! Computes the sky and lamp light of one chunk, with a flood fill for each channel.

use glam::IVec3;
use tetravox_chunk::internal::set_bits;
use tetravox_chunk::{Materials, Neighbourhood};

use crate::Light;
use crate::flood::FloodFill;
use crate::lamps::{self, LightSource};
use crate::level::{Channel, SKY};
use crate::occupancy::Occupancy;
use crate::surroundings::Surroundings;
use crate::window::{self, CORE, CORE_BITS, SkyHeights, WindowRow};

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
        let (chunks, sky) = (surroundings.chunks(), window::sky_heights(surroundings));
        let mut light = Self::under_open_sky(&sky);
        let sources = lamps::sources(chunks, materials);
        let sees_sky = sky.as_flattened().iter().any(|&lowest| usize::from(lowest) < window::SIDE);
        let sky_spreads = sees_sky && has_shade(chunks, &sky);
        if !sky_spreads && sources.is_empty() {
            return light;
        }
        let mut occupancy = Occupancy::of(chunks, materials);
        if sky_spreads {
            light.spread_sky(&sky, &mut occupancy);
        }
        for color in (0..3).filter(|&color| sources.iter().any(|source| source.rgb[color] > 0)) {
            light.spread_lamps(color, &sources, &mut occupancy);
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

    /// Only the cells that see the sky are lit.
    fn under_open_sky(sky: &SkyHeights) -> Self {
        let mut rows = vec![[Light::DARK; SIDE]; SIDE * SIDE];
        for (y, layer) in CORE.zip(rows.chunks_exact_mut(SIDE)) {
            for (row, heights) in layer.iter_mut().zip(&sky[CORE]) {
                for (light, &lowest) in row.iter_mut().zip(&heights[CORE]) {
                    *light = if lowest <= y as u8 { Light::OPEN_SKY } else { Light::DARK };
                }
            }
        }
        Self { rows }
    }

    fn spread_sky(&mut self, sky: &SkyHeights, occupancy: &mut Occupancy<'_>) {
        let mut flood = FloodFill::new(occupancy, window::open_sky(sky, 0..window::SIDE));
        for level in (1..Light::MAX).rev() {
            flood.spread(level);
            self.add(SKY, level, flood.reached());
        }
    }

    fn spread_lamps(&mut self, color: usize, sources: &[LightSource], occupancy: &mut Occupancy<'_>) {
        let mut flood = FloodFill::new(occupancy, window::empty_mask());
        for level in (1..=Light::MAX).rev() {
            flood.spread(level);
            for source in sources.iter().filter(|source| source.rgb[color] == level) {
                flood.seed(WindowRow::of(source.cell));
            }
            self.add(color + 1, level, flood.reached());
        }
    }

    /// Gives a level to those of the window's cells that are in the core.
    fn add(&mut self, channel: Channel, level: u8, rows: &[WindowRow]) {
        for &WindowRow { y, z, cells } in
            rows.iter().filter(|row| CORE.contains(&row.y) && CORE.contains(&row.z))
        {
            let row = &mut self.rows[z - CORE.start + SIDE * (y - CORE.start)];
            set_bits((cells & CORE_BITS) >> CORE.start).for_each(|x| row[x as usize].add(channel, level));
        }
    }
}

/// Whether light could be in any cell of the core that does not see the sky.
fn has_shade(chunks: &Neighbourhood, sky: &SkyHeights) -> bool {
    let lit = window::open_sky(sky, CORE);
    CORE.into_iter().any(|y| {
        let open = window::layer(chunks, y, |row| !row.opaque_cubes());
        CORE.fold(0, |shade, z| shade | open[z] & !lit[y][z]) & CORE_BITS != 0
    })
}
