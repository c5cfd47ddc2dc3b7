//! The distance to a cave's walls in and around one chunk, from samples four blocks apart.

use glam::{DVec3, IVec3};
use tetravox_chunk::CHUNK_SIZE;
use tetravox_fit::internal::MARGIN;

use super::{CaveSystem, Cavern, ROUGHNESS, Tunnel};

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
    pub(crate) const FAR: f64 = 6.0;

    /// `None` if the chunk that starts at a corner has no cave.
    pub(crate) fn new(caves: &CaveSystem, corner: IVec3) -> Option<Self> {
        let meets = |[min, max]: [DVec3; 2], [low, high]: [IVec3; 2], reach: f64| {
            (min - high.as_dvec3()).max(low.as_dvec3() - max).max_element() < reach
        };
        let mut parts =
            caves.caverns.iter().map(Cavern::bounds).chain(caves.tunnels.iter().map(Tunnel::bounds));
        parts.find(|&part| meets(part, [corner, corner + CHUNK_SIZE], ROUGHNESS))?;
        let (mut caverns, mut tunnels) = (Vec::new(), Vec::new());
        let row = |row: usize| {
            let first = corner - BORDER + IVec3::new(0, (row / SIDE) as i32, (row % SIDE) as i32) * STEP;
            let is_near = |part| {
                meets(part, [first, first + IVec3::X * (CHUNK_SIZE + 2 * BORDER)], Self::FAR + ROUGHNESS)
            };
            caverns.splice(.., caves.caverns.iter().filter(|cavern| is_near(cavern.bounds())));
            tunnels.splice(.., caves.tunnels.iter().filter(|tunnel| is_near(tunnel.bounds())));
            std::array::from_fn(|x| {
                let point = first + IVec3::X * x as i32 * STEP;
                caves.distance_to(point.as_dvec3(), caverns.iter().copied(), tunnels.iter().copied())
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
