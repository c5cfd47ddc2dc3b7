//! What is drawn in a world besides its blocks.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, IVec3, Vec4};
use tetravox_chunk::{CellPos, Material, Region};
use tetravox_scene::{Particle, Particles};
use tetravox_shape::internal::PolygonExt;
use tetravox_shape::{Axis, QUARTERS, Shape, Solid};

use super::batches::{Batches, Item};
use super::instance::Instance;
use super::label::Label;
use super::light::PointLight;
use super::model::{Model, ModelData};
use super::pose::Pose;
use super::shader::{Hook, Shader};
use super::triangles::{Mesh, MeshData};

/// The width of a line in a picture 720 pixels high.
const LINE_WIDTH: f32 = 2.0;

/// Lines, models, meshes, lights, particles, labels and shaders for one picture. Colours are linear, with alpha.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    lines: Vec<([DVec3; 2], Vec4)>,
    pub(crate) models: Batches<ModelData>,
    pub(crate) meshes: Batches<MeshData>,
    pub(crate) lights: Vec<PointLight>,
    pub(crate) particles: Vec<Particle>,
    pub(crate) labels: Vec<Label>,
    /// Items, `shaded` and `passes` refer to these by their places.
    pub(crate) shaders: Vec<Shader>,
    pub(crate) shaded: Vec<(Material, u32)>,
    pub(crate) passes: Vec<u32>,
}

/// A model or a mesh that has just been added to [`Extras`].
#[derive(Debug)]
pub struct Added<'a> {
    item: &'a mut Item,
    shaders: &'a mut Vec<Shader>,
}

impl Added<'_> {
    /// Draws it through a shader's `vertex` and `surface`, with the uniforms as they are now.
    pub fn shader(&mut self, shader: &Shader) -> &mut Self {
        self.item.shader = Some(listed(self.shaders, shader));
        self
    }
}

/// A shader's place in a list. Looking only at the latest few keeps thousands of different ones cheap.
fn listed(shaders: &mut Vec<Shader>, shader: &Shader) -> u32 {
    let known = (0..shaders.len()).rev().take(16).find(|&place| Arc::ptr_eq(&shaders[place].0, &shader.0));
    known.unwrap_or_else(|| {
        shaders.push(shader.clone());
        shaders.len() - 1
    }) as u32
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

    /// Empties it for the next picture, and keeps its memory.
    pub fn clear(&mut self) {
        self.lines.clear();
        self.models.clear();
        self.meshes.clear();
        self.lights.clear();
        self.particles.clear();
        self.labels.clear();
        self.shaders.clear();
        self.shaded.clear();
        self.passes.clear();
    }

    /// Adds a model at rest.
    #[inline]
    pub fn model(&mut self, model: &Model, instance: Instance) -> Added<'_> {
        let item = Item { instance, bounds: model.0.bounds, shader: None, first_joint: None };
        Added { item: self.models.of(&model.0).items.push_mut(item), shaders: &mut self.shaders }
    }

    /// Adds a model in a pose.
    pub fn posed(&mut self, pose: &Pose, instance: Instance) -> Added<'_> {
        let batch = self.models.of(&pose.model.0);
        let first_joint = Some(batch.joints.len() as u32);
        let item = Item { instance, bounds: pose.add_joints(&mut batch.joints), shader: None, first_joint };
        Added { item: batch.items.push_mut(item), shaders: &mut self.shaders }
    }

    /// Adds a mesh or a billboard.
    pub fn mesh(&mut self, mesh: &Mesh, instance: Instance) -> Added<'_> {
        let item = Item { instance, bounds: mesh.0.bounds, shader: None, first_joint: None };
        Added { item: self.meshes.of(&mesh.0).items.push_mut(item), shaders: &mut self.shaders }
    }

    /// Adds a light. One with no reach, or a position or colour that is not finite, is left out.
    pub fn light(&mut self, light: PointLight) {
        self.lights.extend(light.within_limits());
    }

    /// Adds particles as they are now.
    pub fn particles(&mut self, particles: &Particles) {
        self.particles.extend(particles.iter());
    }

    /// Adds a label. One with no text or size, or a number that is not finite, is left out.
    pub fn label(&mut self, label: Label) {
        self.labels.extend(label.can_be_drawn().then_some(label));
    }

    /// Draws a material through a shader's `vertex` and `surface`: in the world, and in the models that
    /// have no shader of their own.
    pub fn shade(&mut self, material: Material, shader: &Shader) {
        self.shaded.push((material, listed(&mut self.shaders, shader)));
    }

    /// Runs a shader's `pixel` over the finished picture, after the passes that were added before. A
    /// [`Target`](crate::Target) that brings its own depth or keeps its contents gets no passes.
    pub fn pass(&mut self, shader: &Shader) {
        if shader.0.program.hooks.contains(&Hook::Pixel) {
            self.passes.push(listed(&mut self.shaders, shader));
        }
    }

    /// Adds a line.
    pub fn line(&mut self, from: impl Into<DVec3>, to: impl Into<DVec3>, color: impl Into<Vec4>) {
        self.lines.push(([from.into(), to.into()], color.into()));
    }

    /// Adds the twelve edges of a region.
    pub fn region(&mut self, region: Region, color: impl Into<Vec4>) {
        self.cuboid(region.min().corner(), region.max().corner() + 1.0, color);
    }

    /// Adds the twelve edges of the box between two opposite corners.
    pub fn cuboid(&mut self, from: impl Into<DVec3>, to: impl Into<DVec3>, color: impl Into<Vec4>) {
        let (low, color) = (from.into(), color.into());
        let size = to.into() - low;
        for axis in Axis::ALL {
            for across in [[0, 0], [0, 1], [1, 0], [1, 1]] {
                let [from, to] = [0, 1].map(|along| low + axis.point(along, across).as_dvec3() * size);
                self.line(from, to, color);
            }
        }
    }

    /// Adds the edges of a shape in a cell.
    pub fn outline(&mut self, cell: impl Into<CellPos>, shape: Shape, color: impl Into<Vec4>) {
        self.outline_solid(cell, shape.into(), color);
    }

    /// Adds the edges of any solid in a cell.
    pub fn outline_solid(&mut self, cell: impl Into<CellPos>, solid: Solid, color: impl Into<Vec4>) {
        let (corner, color) = (cell.into().corner(), color.into());
        for ends in edges(solid) {
            let [from, to] = ends.map(|quarters| corner + quarters.as_dvec3() / f64::from(QUARTERS));
            self.line(from, to, color);
        }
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

/// Where a solid's surface bends, in pieces between grid points. The seams inside a flat face are left out.
fn edges(solid: Solid) -> Vec<[IVec3; 2]> {
    let mut sides = Vec::new();
    for polygon in solid.polygons() {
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
        let length = |shape: Shape| {
            edges(shape.into()).iter().map(|[from, to]| (to - from).as_dvec3().length() / 4.0).sum::<f64>()
        };
        assert_eq!(length(Shape::CUBE), 12.0);
        // Two L-shaped ends, and six edges between them.
        assert_eq!(length(Shape::STAIRS), 2.0 * 4.0 + 6.0);
        assert!((length(Shape::SLOPE) - (7.0 + 2.0 * 2f64.sqrt())).abs() < 1e-9);
    }
}
