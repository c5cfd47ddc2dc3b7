//! A mesh as a narrow-band signed distance field, sampled at the corners of cells.
//!
//! The distance is to the nearest triangle. The sign is a majority vote of inside tests along the three axes.

use glam::IVec3;
use tetravox_chunk::{CellPos, Region};
use tetravox_shape::{Axis, Shape};

use super::inside::each_inside;
use super::triangle::Triangle;
use crate::error::Result;
use crate::stages::Stages;
use crate::{Progress, limits};

/// A distance of one block. Greater ones are clamped to it: the fit looks no farther.
const FAR: u8 = 200;
/// How many corners beyond a cell's own the fit reads.
const FIT_MARGIN: u16 = 3;

#[derive(Clone, Copy)]
struct Sample {
    distance: u8,
    /// The paint of the nearest triangle.
    paint: u8,
    /// How many of the three axes find the corner inside.
    votes: u8,
    /// Whether the surface crosses the cell that has this as its lowest corner.
    crossed: bool,
}

const OUTSIDE: Sample = Sample { distance: FAR, paint: 0, votes: 0, crossed: false };

pub(super) struct DistanceField {
    size: IVec3,
    corners: Region,
    samples: Vec<Sample>,
}

impl DistanceField {
    /// Takes triangles that lie within `size` cells from the origin, each with its paint.
    pub(super) fn new(
        size: IVec3,
        triangles: impl ExactSizeIterator<Item = (Triangle, u8)> + Clone,
        progress: &Progress,
    ) -> Result<Self> {
        let corners = Region::new(IVec3::ZERO, size);
        limits::CELLS.check(corners.volume() / 2)?;
        // A sliver costs by its length.
        let cost = |(triangle, _): (Triangle, u8)| {
            let (low, high) = triangle.bounds();
            triangle.normal().length() / 2.0 + (high - low).max_element()
        };
        limits::MESH_AREA.check(triangles.clone().map(cost).sum::<f64>() as u64)?;

        let mut field = Self { size, corners, samples: vec![OUTSIDE; corners.volume() as usize] };
        for (done, (triangle, paint)) in triangles.clone().enumerate() {
            progress.report("measuring", done, triangles.len())?;
            let (low, high) = triangle.bounds();
            field.measure(&triangle, paint, low.floor().as_ivec3(), high.ceil().as_ivec3().min(size));
        }
        progress.each("filling", Axis::ALL, |axis| {
            each_inside(axis, triangles.clone().map(|(triangle, _)| triangle), |corner| {
                field.sample_mut(corner).into_iter().for_each(|sample| sample.votes += 1);
            });
            Ok(())
        })?;
        field.paint_the_inside();
        Ok(field)
    }

    pub(super) fn cells(&self) -> Region {
        Region::new(IVec3::ZERO, self.size - 1)
    }

    /// Positive inside and negative outside.
    pub(super) fn density(&self, corner: IVec3) -> f64 {
        let sample = self.sample(corner);
        f64::from(sample.distance) * if sample.votes >= 2 { 1.0 } else { -1.0 }
    }

    /// Air or the cube, if no surface is near any of the cells.
    pub(super) fn shape_throughout(&self, cells: Region) -> Option<Shape> {
        let first = self.density(cells.min().to_ivec3());
        let is_level = cells.grown(FIT_MARGIN).cells().all(|corner| self.density(corner.to_ivec3()) == first);
        is_level.then_some(if first < 0.0 { Shape::AIR } else { Shape::CUBE })
    }

    /// The paint of the surface that is nearest to a corner of a cell.
    pub(super) fn paint(&self, cell: CellPos) -> u8 {
        let corner = |bits: i32| self.sample(cell.to_ivec3() + (IVec3::new(bits, bits >> 1, bits >> 2) & 1));
        (0..8).map(corner).min_by_key(|sample| sample.distance).map_or(0, |sample| sample.paint)
    }

    pub(super) fn crossed_cells(&self) -> impl Iterator<Item = CellPos> {
        self.corners.cells().zip(&self.samples).filter(|(_, sample)| sample.crossed).map(|(cell, _)| cell)
    }

    /// Records a triangle's distance at the corners in a box, halving the box recursively to skip the parts
    /// that are far from it.
    fn measure(&mut self, triangle: &Triangle, paint: u8, low: IVec3, high: IVec3) {
        let span = high - low;
        if span.max_element() <= 2 {
            let corners = Region::new(low, high).cells();
            return corners.for_each(|corner| self.measure_at(triangle, paint, corner));
        }
        let middle = (low + high).as_dvec3() / 2.0;
        if triangle.nearest(middle).distance(middle) < span.as_dvec3().length() / 2.0 + 1.0 {
            let axis = span.max_position();
            let (mut lower_end, mut upper_start) = (high, low);
            lower_end[axis] = low[axis] + span[axis] / 2;
            upper_start[axis] = lower_end[axis] + 1;
            self.measure(triangle, paint, low, lower_end);
            self.measure(triangle, paint, upper_start, high);
        }
    }

    fn measure_at(&mut self, triangle: &Triangle, paint: u8, corner: CellPos) {
        let nearest = triangle.nearest(corner.corner());
        let distance = (nearest.distance(corner.corner()) * f64::from(FAR)).round() as u8;
        if let Some(sample) = self.sample_mut(corner.to_ivec3()).filter(|sample| distance < sample.distance) {
            (sample.distance, sample.paint) = (distance, paint);
        }
        let cell = (nearest + 1e-6).as_ivec3().min(self.size - 1);
        if let Some(sample) = self.sample_mut(cell).filter(|_| distance < FAR) {
            sample.crossed = true;
        }
    }

    /// Corners that are far from every triangle take the paint of the last one before them.
    fn paint_the_inside(&mut self) {
        let mut paint = 0;
        for sample in &mut self.samples {
            paint = if sample.distance < FAR { sample.paint } else { paint };
            sample.paint = paint;
        }
    }

    #[inline]
    fn index(&self, corner: IVec3) -> Option<usize> {
        let sides = self.size + 1;
        self.corners.contains(corner).then(|| (corner.x + sides.x * (corner.z + sides.z * corner.y)) as usize)
    }

    #[inline]
    fn sample(&self, corner: IVec3) -> Sample {
        self.index(corner).map_or(OUTSIDE, |index| self.samples[index])
    }

    fn sample_mut(&mut self, corner: IVec3) -> Option<&mut Sample> {
        self.index(corner).map(|index| &mut self.samples[index])
    }
}
