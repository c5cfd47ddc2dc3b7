//! A build's thumbnail: an orthographic view, ray traced through its true shapes.

use std::convert::Infallible;

use glam::{DVec3, DVec4};
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::{PropHits, RayExt};
use tetravox_chunk::{Crossing, Material, Ray};
use tetravox_materials::Image;

use crate::{Blueprint, colors, grids};

const SIDE: u32 = 128;
/// Rays for each pixel, along each of its sides.
const SAMPLES: u32 = 2;
const VIEW: DVec3 = DVec3::new(-0.62, -0.5, -0.8);
const SUN: DVec3 = DVec3::new(0.25, 0.8, 0.55);
/// A ray's cost follows its length, so of a vast build only the middle is shown.
const WIDEST: f64 = 2048.0;

/// A PNG file with a clear background.
pub(super) fn draw(blueprint: &Blueprint) -> Vec<u8> {
    let bounds = grids::bounds(blueprint.grid()).unwrap_or(blueprint.grid().region());
    let center = bounds.min().corner() + bounds.size().as_dvec3() / 2.0;
    let size = bounds.size().as_dvec3().min(DVec3::splat(WIDEST));
    let forward = VIEW.normalize();
    let right = forward.cross(DVec3::Y).normalize();
    let down = forward.cross(right);
    let width = 1.04 * size.dot(right.abs()).max(size.dot(down.abs()));
    let depth = size.dot(forward.abs()) + 2.0;

    let mut painter = Painter { blueprint, colors: FxHashMap::default() };
    let pixel = |x: u32, y: u32| {
        let sample = |sample: u32| {
            let offset = |pixel: u32, within: u32| {
                ((f64::from(pixel * SAMPLES + within) + 0.5) / f64::from(SIDE * SAMPLES) - 0.5) * width
            };
            let aside = right * offset(x, sample % SAMPLES) + down * offset(y, sample / SAMPLES);
            let ray = Ray::new(center + aside - forward * depth / 2.0, forward);
            ray.map_or(DVec4::ZERO, |ray| painter.trace(ray, depth))
        };
        let sum: DVec4 = (0..SAMPLES * SAMPLES).map(sample).sum();
        let color =
            (sum.truncate() / sum.w.max(f64::MIN_POSITIVE)).extend(sum.w / f64::from(SAMPLES * SAMPLES));
        (color * 255.0).round().to_array().map(|channel| channel as u8)
    };
    let image = Image::from_fn(SIDE, SIDE, pixel).expect("a thumbnail is within the limits of an image");
    image.to_texture().png().to_vec()
}

struct Painter<'a> {
    blueprint: &'a Blueprint,
    colors: FxHashMap<Material, DVec4>,
}

impl Painter<'_> {
    /// The colour along a ray, composited front to back, with premultiplied alpha.
    fn trace(&mut self, ray: Ray, reach: f64) -> DVec4 {
        let (grid, materials, mut seen) = (self.blueprint.grid(), self.blueprint.materials(), DVec4::ZERO);
        let blend = |crossing: &Crossing| {
            let color = self.color(crossing.into);
            let shade = if crossing.into.glows() { 1.0 } else { 0.7 + 0.4 * crossing.normal.dot(SUN) };
            seen += (color.truncate() * shade).extend(1.0) * color.w * (1.0 - seen.w);
            seen.w > 0.99
        };
        let Ok(_) = ray.trace_with_props(
            (materials, PropHits::Visible),
            reach,
            |position| Ok::<_, Infallible>(grid.chunk(position)),
            blend,
        );
        seen
    }

    fn color(&mut self, material: Material) -> DVec4 {
        *self.colors.entry(material).or_insert_with(|| {
            let color = self.blueprint.materials().definition(material).map_or([0; 4], colors::average);
            let color = DVec4::from_array(color.map(f64::from)) / 255.0;
            if material.is_opaque() || material.is_cutout() { color.with_w(1.0) } else { color }
        })
    }
}
