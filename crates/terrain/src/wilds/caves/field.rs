//! The distance to a cave's walls in and around one chunk, from samples four blocks apart.

use glam::{DVec3, IVec3};
use tetravox_chunk::CHUNK_SIZE;
use tetravox_fit::internal::MARGIN;

use super::{CaveSystem, ROUGHNESS};

const STEP: i32 = 4;
/// The samples start this far before the chunk, and end as far after it.
const BORDER: i32 = (MARGIN + STEP) / STEP * STEP;
const SIDE: usize = ((CHUNK_SIZE + 2 * BORDER) / STEP + 1) as usize;

pub(crate) struct CaveField {
    /// By y, z and x.
    samples: Vec<[f64; SIDE]>,
}

impl CaveField {
    /// No distance is given as more than this.
    pub(crate) const FAR: f64 = 8.0;

    /// `None` if the chunk that starts at a corner has no cave.
    pub(crate) fn new(caves: &CaveSystem, corner: IVec3) -> Option<Self> {
        let reach = f64::from(CHUNK_SIZE / 2 + MARGIN) + ROUGHNESS;
        let middle = (corner + CHUNK_SIZE / 2).as_dvec3();
        let is_near = |min: DVec3, max: DVec3| (min - middle).max(middle - max).max_element() < reach;
        let caverns =
            caves.caverns.iter().map(|cavern| [cavern.middle - cavern.radii, cavern.middle + cavern.radii]);
        let tunnels = caves.tunnels.iter().map(|tunnel| {
            let [from, to] = tunnel.ends;
            [from.min(to) - tunnel.radius, from.max(to) + tunnel.radius]
        });
        caverns.chain(tunnels).find(|&[min, max]| is_near(min, max))?;
        let row = |row: usize| {
            std::array::from_fn(|x| {
                let step = IVec3::new(x as i32, (row / SIDE) as i32, (row % SIDE) as i32);
                caves.distance((corner - BORDER + step * STEP).as_dvec3())
            })
        };
        let samples = Vec::from_iter((0..SIDE * SIDE).map(row));
        samples.as_flattened().iter().any(|&distance| distance < 0.0).then_some(Self { samples })
    }

    /// Gives each of a row of values the distance at its point, by trilinear interpolation. The row runs along x from
    /// a point in the chunk's own coordinates, whose x is a multiple of four.
    #[inline]
    pub(crate) fn along_row<T>(&self, first: IVec3, row: &mut [T], mut give: impl FnMut(&mut T, f64)) {
        let (at, part) = ((first + BORDER) / STEP, ((first + BORDER) % STEP).as_dvec3() / f64::from(STEP));
        let rows =
            [0, 1, SIDE, SIDE + 1].map(|step| &self.samples[at.z as usize + SIDE * at.y as usize + step]);
        let weights = [
            (1.0 - part.y) * (1.0 - part.z),
            (1.0 - part.y) * part.z,
            part.y * (1.0 - part.z),
            part.y * part.z,
        ];
        let line: [f64; SIDE] =
            std::array::from_fn(|x| (0..4).map(|near| rows[near][x] * weights[near]).sum());
        for (values, ends) in row.chunks_mut(STEP as usize).zip(line[at.x as usize..].windows(2)) {
            for (step, value) in (0..).zip(values) {
                give(value, ends[0] + (ends[1] - ends[0]) * (f64::from(step) / f64::from(STEP)));
            }
        }
    }
}
