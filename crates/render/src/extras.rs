//! What is drawn in a world besides its blocks.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, IVec3, Vec4};
use rustc_hash::FxHashMap;
use tetravox_chunk::{CellPos, Region};
use tetravox_shape::{Axis, QUARTERS, Shape};

use crate::{Instance, Model};

/// The width of a line in a picture 720 pixels high.
const LINE_WIDTH: f32 = 2.0;

/// Lines and models for one picture. Colours are linear, with alpha.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    lines: Vec<([DVec3; 2], Vec4)>,
    models: Vec<(Model, Vec<Instance>)>,
    model_places: FxHashMap<usize, usize>,
}

/// `Line` in the shaders.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GpuLine([Vec4; 3]);

impl GpuLine {
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 3] =
        wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4];
}

impl Extras {
    /// Nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a model.
    pub fn model(&mut self, model: &Model, instance: Instance) {
        let place = *self.model_places.entry(model.key()).or_insert_with(|| {
            self.models.push((model.clone(), Vec::new()));
            self.models.len() - 1
        });
        self.models[place].1.push(instance);
    }

    /// Adds a line.
    pub fn line(&mut self, from: impl Into<DVec3>, to: impl Into<DVec3>, color: impl Into<Vec4>) {
        self.lines.push(([from.into(), to.into()], color.into()));
    }

    /// Adds the twelve edges of a region.
    pub fn region(&mut self, region: Region, color: impl Into<Vec4>) {
        let (low, size, color) = (region.min().corner(), region.size().as_dvec3(), color.into());
        for axis in Axis::ALL {
            for across in [[0, 0], [0, 1], [1, 0], [1, 1]] {
                let [from, to] = [0, 1].map(|along| low + axis.point(along, across).as_dvec3() * size);
                self.line(from, to, color);
            }
        }
    }

    /// Adds the edges of a shape in a cell.
    pub fn outline(&mut self, cell: impl Into<CellPos>, shape: Shape, color: impl Into<Vec4>) {
        let (corner, color) = (cell.into().corner(), color.into());
        for ends in edges(shape) {
            let [from, to] = ends.map(|quarters| corner + quarters.as_dvec3() / f64::from(QUARTERS));
            self.line(from, to, color);
        }
    }

    pub(crate) fn models(&self) -> &[(Model, Vec<Instance>)] {
        &self.models
    }

    pub(crate) fn gpu_lines(&self, eye: DVec3, picture_height: u32) -> Vec<GpuLine> {
        let width = (LINE_WIDTH * picture_height as f32 / 720.0).max(1.5);
        let line = |(ends, color): &([DVec3; 2], Vec4)| {
            let [from, to] = ends.map(|end| (end - eye).as_vec3().extend(width));
            GpuLine([from, to, *color])
        };
        self.lines.iter().map(line).collect()
    }
}

/// Where a shape's surface bends, in pieces between grid points. The seams inside a flat face are left out.
fn edges(shape: Shape) -> Vec<[IVec3; 2]> {
    let mut sides = Vec::new();
    for polygon in shape.polygons() {
        for (from, to) in polygon.vertices().zip(polygon.vertices().cycle().skip(1)) {
            let pieces = (1..=QUARTERS).rfind(|&pieces| (to - from) % pieces == IVec3::ZERO).unwrap_or(1);
            let point = |piece: i32| from + (to - from) / pieces * piece;
            sides.extend((0..pieces).map(|piece| ([point(piece), point(piece + 1)], polygon.direction())));
        }
    }
    // Each piece is there once in each direction.
    let bends = |&&([from, to], normal): &&([IVec3; 2], IVec3)| {
        from.to_array() < to.to_array() && !sides.contains(&([to, from], normal))
    };
    sides.iter().filter(bends).map(|&(ends, _)| ends).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outline_has_every_bend_and_no_seam() {
        let length =
            |shape| edges(shape).iter().map(|[from, to]| (to - from).as_dvec3().length() / 4.0).sum::<f64>();
        assert_eq!(length(Shape::CUBE), 12.0);
        // Two L-shaped ends, and six edges between them.
        assert_eq!(length(Shape::STAIRS), 2.0 * 4.0 + 6.0);
        assert!((length(Shape::SLOPE) - (7.0 + 2.0 * 2f64.sqrt())).abs() < 1e-9);
    }
}
