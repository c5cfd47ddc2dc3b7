//! A CPU ray tracer: one primary ray for each sample, and shadow rays towards the sun.

use std::convert::Infallible;

use glam::{DVec2, DVec3, Vec3, Vec4};
use tetravox_chunk::internal::{CrossingExt, PropHits, RayExt, TextureAxes};
use tetravox_chunk::{Chunk, ChunkPos, Crossing, Grid, Material, Materials, Ray, Side};
use tetravox_shape::Axis;
use tetravox_world::World;

use crate::color::{self, smoothstep, tone_map};
use crate::internal::ViewExt;
use crate::{Camera, Daylight, Looks, Picture, Shading, Size, View, Weather};

/// How far away something can be and still cast a shadow, in blocks.
const SHADOW_REACH: f64 = 128.0;
const MAGENTA: Vec3 = Vec3::new(1.0, 0.0, 1.0);

/// Draws the true shapes and their textures with sun shadows and haze, and needs no GPU. It knows nothing
/// of lamps, or of how dark a cave is.
#[derive(Clone, Copy, Debug)]
pub struct Tracer<'a> {
    looks: &'a Looks,
}

impl<'a> Tracer<'a> {
    /// A tracer for blocks whose materials have these looks.
    pub fn new(looks: &'a Looks) -> Self {
        Self { looks }
    }

    /// Draws the loaded part of a world on its workers. `row_done` is called once for each row.
    pub fn world(self, world: &World, view: &View, size: Size, row_done: impl Fn() + Sync) -> Picture {
        static AIR: Chunk = Chunk::AIR;
        let view = &view.weathered();
        let pixel_angle = 2.0 * (view.camera.field_of_view / 2.0).tan() / f64::from(size.height());
        let scene = Scene {
            looks: self.looks,
            props: world.materials(),
            view,
            pixel_angle,
            chunk_at: |at| world.chunk(at).unwrap_or(&AIR),
        };
        let mut picture = Picture::new(size);
        world.workers().map((0..).zip(picture.rows_mut()).collect(), |(y, row)| {
            for (x, pixel) in (0..).zip(row) {
                let ray = view.camera.ray(point(size, DVec2::new(x.into(), y.into()) + 0.5), size.aspect());
                *pixel = ray.map_or([0, 0, 0, u8::MAX], |ray| scene.pixel_color(ray));
            }
            row_done();
        });
        picture
    }

    /// Draws all of a grid on a transparent background with 4× supersampling, as for an icon. The camera gives
    /// the direction to look in, and its position is not used.
    pub fn grid(self, grid: &Grid, camera: Camera, size: Size) -> Picture {
        let middle = grid.size().as_dvec3() / 2.0;
        let field_of_view = 0.2f64;
        let back = middle.length() / (field_of_view / 2.0).sin() / size.aspect().min(1.0);
        let mut view =
            View::new(Camera { position: middle - camera.forward() * back, field_of_view, ..camera });
        view.distance = f64::INFINITY;
        view.daylight = Daylight::with_sun(
            (camera.rotation() * DVec3::new(-0.45, 0.6, 0.65)).as_vec3().max(Vec3::new(-1.0, 0.5, -1.0)),
        );
        let pixel_angle = field_of_view / f64::from(2 * size.height());
        let scene = Scene {
            looks: self.looks,
            props: self.looks.prop_list(),
            view: &view,
            pixel_angle,
            chunk_at: |at| grid.chunk(at),
        };

        let mut picture = Picture::new(size);
        for (y, row) in (0..).zip(picture.rows_mut()) {
            for (x, pixel) in (0..).zip(row) {
                let samples =
                    [[0.375, 0.125], [0.875, 0.375], [0.125, 0.625], [0.625, 0.875]].map(|offset| {
                        let at = point(size, DVec2::new(x.into(), y.into()) + DVec2::from(offset));
                        view.camera
                            .ray(at, size.aspect())
                            .map_or(Vec4::ZERO, |ray| scene.ray_color(ray, 2.0 * back))
                    });
                let sum: Vec4 = samples.into_iter().sum();
                *pixel = color::to_bytes((sum / sum.w.max(1e-6)).with_w(sum.w / 4.0));
            }
        }
        picture
    }
}

fn point(size: Size, pixel: DVec2) -> DVec2 {
    pixel / DVec2::new(size.width().into(), size.height().into())
}

struct Scene<'a, F> {
    looks: &'a Looks,
    props: &'a Materials,
    view: &'a View,
    pixel_angle: f64,
    chunk_at: F,
}

/// The surfaces at a crossing with their outward normals: the back face of the material that the ray leaves,
/// unless the next hides it, and the front face of the one that it enters.
fn surfaces(crossing: &Crossing) -> impl Iterator<Item = (Material, DVec3)> {
    let Crossing { from, into, normal, distance, .. } = *crossing;
    let back = (!from.is_opaque() && !into.is_opaque()).then_some((from, -normal));
    let front = (distance > 0.0 && !from.is_opaque()).then_some((into, normal));
    back.into_iter().chain(front).filter(|(material, _)| !material.is_air())
}

/// Which of a material's textures shows at a crossing, and the place on it.
fn texel(crossing: &Crossing, material: Material, point: DVec3, normal: DVec3) -> (Side, DVec2) {
    crossing.prop_texel().unwrap_or_else(|| {
        let grain = if material.has_grain() { crossing.block.grain() } else { Axis::Y };
        let (side, axes) = TextureAxes::along_grain(normal, grain);
        (side, axes.project(point))
    })
}

impl<'a, F: Fn(ChunkPos) -> &'a Chunk> Scene<'a, F> {
    fn trace(&self, ray: Ray, reach: f64, stops: impl FnMut(&Crossing) -> bool) -> bool {
        let Ok(hit) = ray.trace_with_props::<_, Infallible>(
            (self.props, PropHits::Visible),
            reach,
            |at| Ok((self.chunk_at)(at)),
            stops,
        );
        hit.is_some()
    }

    fn pixel_color(&self, ray: Ray) -> [u8; 4] {
        let seen = self.ray_color(ray, self.view.distance.min(World::FARTHEST));
        let sky = match self.view.shading {
            Shading::Lit => color::to_srgb(tone_map(self.view.daylight.sky(ray.direction().as_vec3(), 1.0))),
            _ => MAGENTA,
        };
        color::to_bytes((seen.truncate() + sky * (1.0 - seen.w)).extend(1.0))
    }

    /// The colour along a ray, as sRGB with premultiplied alpha. It blends in sRGB, as the GPU does in a window.
    fn ray_color(&self, ray: Ray, reach: f64) -> Vec4 {
        let mut seen = Vec4::ZERO;
        self.trace(ray, reach, |crossing| {
            for (material, normal) in surfaces(crossing) {
                let color = self.surface(ray, crossing, material, normal);
                seen += color.with_w(1.0) * color.w * (1.0 - seen.w);
            }
            seen.w > 0.999
        });
        seen
    }

    fn surface(&self, ray: Ray, crossing: &Crossing, material: Material, normal: DVec3) -> Vec4 {
        let point = ray.at(crossing.distance);
        let slant = normal.dot(ray.direction()).abs().max(0.05).sqrt();
        let footprint = (crossing.distance * self.pixel_angle / slant) as f32;
        let albedo = self.looks.surface(material, point, texel(crossing, material, point, normal), footprint);
        let alpha = match material {
            _ if material.is_opaque() => 1.0,
            _ if material.is_cutout() => f32::from(albedo.w >= 0.5),
            _ => albedo.w,
        };
        match self.view.shading {
            Shading::Normals => (normal.as_vec3() * 0.5 + 0.5).extend(f32::from(!material.is_translucent())),
            Shading::Lit if alpha > 0.0 => {
                let lit = albedo.truncate() * self.light(material, point, crossing.normal);
                color::to_srgb(tone_map(through_air(self.view, lit, ray, crossing.distance))).extend(alpha)
            }
            _ => color::to_srgb(albedo.truncate()).extend(alpha),
        }
    }

    fn light(&self, material: Material, point: DVec3, normal: DVec3) -> Vec3 {
        let daylight = &self.view.daylight;
        let facing = normal.as_vec3().dot(daylight.source());
        let sun = if facing > 0.0 && !self.is_shadowed(point + normal * 1e-3) { facing } else { 0.0 };
        let emission = self.looks.all().get(material.index()).map_or(0.0, |look| look.emission);
        let least = self.view.work_light * (0.8 + 0.2 * normal.y + 0.1 * normal.x.abs()) as f32;
        daylight.sky_light(normal.as_vec3()).max(Vec3::splat(least)) + daylight.direct * sun + emission
    }

    fn is_shadowed(&self, point: DVec3) -> bool {
        Ray::new(point, self.view.daylight.source().as_dvec3()).is_some_and(|ray| {
            self.trace(ray, SHADOW_REACH, |crossing| {
                let blocks = |(material, normal): (Material, DVec3)| {
                    let point = ray.at(crossing.distance);
                    material.is_cutout()
                        && self
                            .looks
                            .surface(material, point, texel(crossing, material, point, normal), 0.0)
                            .w
                            >= 0.5
                };
                crossing.into.is_opaque() || surfaces(crossing).any(blocks)
            })
        })
    }
}

/// What is left of a light at a distance along a ray, with the haze before it. Keep it equal to `through_air` in the
/// shaders, which has mist too.
fn through_air(view: &View, light: Vec3, ray: Ray, distance: f64) -> Vec3 {
    if view.distance.is_infinite() {
        return light;
    }
    let Weather { overcast, rain, snow } = view.weather;
    let air = 450.0 / 7000.0 / (450.0 + ray.at(distance / 2.0).y.max(0.0) as f32);
    let droplets = 0.0004 * overcast + 0.0012 * rain + 0.003 * snow;
    let depth = (Vec3::new(0.7, 1.05, 1.45) * air + droplets) * (distance as f32 - 40.0).max(0.0);
    let kept = (1.0 - smoothstep(0.82, 1.0, (distance / view.distance) as f32))
        / (1.0 + depth * (1.0 + 0.5 * depth));
    light * kept + view.daylight.sky(ray.direction().as_vec3(), 1.0 - 0.8 * kept.y) * (1.0 - kept)
}
