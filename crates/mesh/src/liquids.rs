//! The surface of a liquid that does not fill its cell. Cells that it joins share the heights of their corners, so
//! it slopes smoothly from one to the next.

use glam::{DVec2, DVec3, IVec3};
use tetravox_chunk::internal::{BlockLiquidExt, LIQUID_UNITS, Vessel, clip};
use tetravox_chunk::{Material, Materials, Neighbourhood};
use tetravox_shape::internal::PolygonCutExt;
use tetravox_shape::{Axis, Face};

/// A smaller amount is not drawn, so that what a drained pool leaves behind does not show.
const LEAST_DRAWN: i32 = LIQUID_UNITS / 256;
/// A surface is at least this far over the floor, which would otherwise flicker through it.
const LEAST_HEIGHT: f64 = 1.0 / 128.0;
/// A liquid that is this deep is as dense as a full block, in blocks.
const DEEP: f64 = 0.4;
/// The fraction of its depth that a liquid seems to have beside dry ground.
const EDGE_DEPTH: f64 = 0.4;
/// How shallow the thinnest waterfall looks.
const THINNEST_FALL: f64 = 0.4;
/// How far the free sides of a waterfall are drawn in.
const NARROWING: f64 = 0.36;

/// The x and z of a cell's corners, anticlockwise from above.
const CORNERS: [[i32; 2]; 4] = [[0, 0], [0, 1], [1, 1], [1, 0]];

/// A convex part of the surface, and the face of its cell that it lies on. Each corner has its shallowness and its foam.
pub(crate) type Patch = (Vec<(DVec3, DVec2)>, Option<Face>);

/// What one liquid's surface takes from a cell.
#[derive(Clone, Copy)]
struct Sample {
    vessel: Vessel,
    /// `None` where it is dry. Under more of the liquid, it is the top of the cell.
    height: Option<i32>,
    /// How much there is over the ground, in blocks.
    depth: f64,
    is_covered: bool,
    is_falling: bool,
}

/// A vertical edge of a cell.
#[derive(Clone, Copy, Default)]
struct Corner {
    height: f64,
    shift: DVec3,
    look: DVec2,
}

/// The side of a layer with the cells around it.
const SIDE: usize = 34;

pub(crate) struct LiquidSurface<'a> {
    chunks: &'a Neighbourhood,
    materials: &'a Materials,
    pub liquid: Material,
    /// For each layer from the one under the chunk. Nine cells share each sample.
    samples: [Vec<Option<Sample>>; SIDE],
}

impl<'a> LiquidSurface<'a> {
    pub(crate) fn new(chunks: &'a Neighbourhood, materials: &'a Materials, liquid: Material) -> Self {
        Self { chunks, materials, liquid, samples: [const { Vec::new() }; SIDE] }
    }

    /// The patches of a cell, in its own space.
    pub(crate) fn patches(&mut self, cell: IVec3) -> Vec<Patch> {
        let own = self.sample(cell);
        if own.height.is_none() {
            return Vec::new();
        }
        let tops = self.corners(cell);
        let is_over_liquid = own.is_falling && self.sample(cell - IVec3::Y).height.is_some();
        let bottoms = if is_over_liquid { self.corners(cell - IVec3::Y) } else { tops };
        let shifted = |point: DVec3| {
            let (top, bottom) = (between(tops, point), between(bottoms, point));
            let up = point.y / top.height;
            (point + bottom.shift.lerp(top.shift, up), bottom.look.lerp(top.look, up))
        };
        let mut patches = Vec::new();
        if !own.is_covered {
            let top = |([x, z], corner): ([i32; 2], Corner)| DVec3::new(x.into(), corner.height, z.into());
            patches.push((CORNERS.into_iter().zip(tops).map(top).map(shifted).collect(), None));
        }
        for face in Face::ALL.into_iter().filter(|&face| face != Face::PosY) {
            let (room, next) = (own.vessel.section(face).complement(), cell + face.normal());
            if self.sample(next).height.is_some() {
                continue;
            }
            let cover = self.chunks.block(next).opaque_section(face.opposite());
            if cover.covers(room) {
                continue;
            }
            for ring in room.polygons(face).flat_map(|polygon| polygon.minus(cover)) {
                let ring = Vec::from_iter(ring.into_iter().map(|point| (point.to_blocks(), DVec2::ZERO)));
                let wetted = clip(&ring, |point| point.y - between(tops, point).height);
                patches.push((wetted.into_iter().map(|(point, _)| shifted(point)).collect(), Some(face)));
            }
        }
        patches
    }

    fn is_wet(&self, cell: IVec3) -> bool {
        let block = self.chunks.block(cell);
        block.liquid() == Some(self.liquid) && (!block.has_partial_level() || block.amount() >= LEAST_DRAWN)
    }

    fn vessel(&self, cell: IVec3) -> Vessel {
        Vessel::of(self.chunks.block(cell), self.materials).unwrap_or_else(Vessel::shut)
    }

    #[inline]
    fn sample(&mut self, cell: IVec3) -> Sample {
        let [x, y, z] = (cell + 1).as_uvec3().to_array().map(|along| along as usize);
        self.samples[y].get(x + SIDE * z).copied().flatten().unwrap_or_else(|| {
            let sample = self.read(cell);
            self.samples[y].resize(SIDE * SIDE, None);
            *self.samples[y][x + SIDE * z].insert(sample)
        })
    }

    fn read(&self, cell: IVec3) -> Sample {
        let (block, vessel) = (self.chunks.block(cell), self.vessel(cell));
        if !self.is_wet(cell) {
            return Sample { vessel, height: None, depth: 0.0, is_covered: false, is_falling: false };
        }
        let is_open = |face: Face| vessel.sill(face, &self.vessel(cell + face.normal())).is_some();
        let is_covered = self.is_wet(cell + IVec3::Y) && is_open(Face::PosY);
        let below = self.chunks.block(cell - IVec3::Y);
        let has_room_below = below.liquid().is_none() || below.has_partial_level();
        let is_falling = block.has_partial_level() && has_room_below && is_open(Face::NegY);
        let depth = if has_room_below || !is_open(Face::NegY) { block.liquid_volume() } else { 1.0 };
        Sample {
            vessel,
            height: Some(if is_covered { LIQUID_UNITS } else { block.surface() }),
            depth,
            is_covered,
            is_falling,
        }
    }

    fn corners(&mut self, cell: IVec3) -> [Corner; 4] {
        CORNERS.map(|[x, z]| {
            let [x, z] = [2 * x - 1, 2 * z - 1];
            let steps = [IVec3::ZERO, IVec3::X * x, IVec3::new(x, 0, z), IVec3::Z * z];
            corner_of(
                &steps.map(|step| (step, self.sample(cell + step))),
                DVec3::new(x.into(), 0.0, z.into()) / 2.0,
            )
        })
    }
}

/// From the four cells around an edge, each with its step from the first. Only those count that the liquid in the
/// first reaches. `edge` is the step to the edge from the middle of the first.
fn corner_of(ring: &[(IVec3, Sample); 4], edge: DVec3) -> Corner {
    // A dry cell counts with the height of the sill that leads to it.
    let mut heights = [ring[0].1.height, None, None, None];
    for (from, to) in [(0, 1), (0, 3), (1, 2), (3, 2), (2, 1), (2, 3)] {
        let ((here, own), (there, next)) = (ring[from], ring[to]);
        let Some(height) = own.height.filter(|_| heights[from].is_some() && heights[to].is_none()) else {
            continue;
        };
        let axis = if here.x == there.x { Axis::Z } else { Axis::X };
        let sill = own.vessel.sill(axis.faces()[usize::from((there - here).element_sum() > 0)], &next.vessel);
        heights[to] = sill
            .filter(|&sill| sill < height.max(next.height.unwrap_or(0)))
            .map(|sill| next.height.unwrap_or(sill));
    }
    let reached =
        || ring.iter().zip(heights).filter_map(|(&(step, sample), height)| Some((step, sample, height?)));
    // A cell that is full under a low ceiling tells nothing of the surface.
    let is_capped = |sample: Sample, height: i32| {
        height == LIQUID_UNITS
            && !sample.is_covered
            && sample.vessel.height_of(sample.vessel.capacity()) < height
    };
    let free =
        || reached().filter(|&(_, sample, height)| !is_capped(sample, height)).map(|(.., height)| height);
    let mean = f64::from(free().sum::<i32>()) / free().count().max(1) as f64 / f64::from(LIQUID_UNITS);
    let height = if free().any(|height| height == LIQUID_UNITS) { 1.0 } else { mean.max(LEAST_HEIGHT) };

    let is_in_fall = reached().all(|(_, sample, _)| sample.height.is_none() || sample.is_falling);
    let dry = reached().filter(|(_, sample, _)| is_in_fall && sample.height.is_none());
    let to_dry: DVec3 = dry.map(|(step, ..)| step.as_dvec3() - edge).sum();
    let wet = || reached().map(|(_, sample, _)| sample).filter(|sample| sample.height.is_some());
    let share = |of: fn(Sample) -> f64| wet().map(of).sum::<f64>() / wet().count().max(1) as f64;
    let (foam, depth) = (share(|sample| sample.is_falling.into()), share(|sample| sample.depth));
    // The edge of a puddle fades out, which hides the corners of its cells.
    let is_edge = wet().count() < reached().count();
    let depth = if wet().any(|sample| sample.depth == 1.0) && !is_edge {
        DEEP
    } else if is_edge {
        depth * EDGE_DEPTH
    } else {
        depth
    };
    let shallowness = 1.0 - (depth / DEEP).min(1.0).sqrt();
    let look = DVec2::new(shallowness + (shallowness * THINNEST_FALL - shallowness) * foam, foam);
    Corner { height, look, shift: -(to_dry * 2.0).clamp(DVec3::NEG_ONE, DVec3::ONE) * NARROWING }
}

/// Bilinear interpolation at a point's x and z.
fn between(corners: [Corner; 4], point: DVec3) -> Corner {
    let mix = |a: Corner, b: Corner, share: f64| Corner {
        height: a.height + (b.height - a.height) * share,
        shift: a.shift.lerp(b.shift, share),
        look: a.look.lerp(b.look, share),
    };
    mix(mix(corners[0], corners[1], point.z), mix(corners[3], corners[2], point.z), point.x)
}
