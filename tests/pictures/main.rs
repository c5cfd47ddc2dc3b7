//! Pictures from the GPU, checked against ray casts on the CPU and against one another. No reference
//! picture is stored, since drivers differ.

mod air;
mod backends;
mod device_loss;
mod distance;
mod effects;
mod extras;
mod frames;
mod geometry;
mod lighting;
mod lights;
mod props;
mod resolution;
mod soak;
mod stalls;
mod streaming;
mod surfaces;
mod texture_sizes;
mod water;

use std::sync::LazyLock;

use tetravox::glam::Vec3;
use tetravox::prelude::*;
use tetravox::render::internal::RendererExt;
use tetravox::render::{Extras, Gpu, Quality, Renderer, Target};
use tetravox::scene::{Picture, Shading, Size, Tracer};
use tetravox::shape::Solid;
use tetravox::wgpu;

const MAGENTA: [u8; 4] = [255, 0, 255, 255];

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());

/// A world with a renderer, and a view of it.
struct Studio {
    world: World,
    renderer: Renderer,
    view: View,
    size: Size,
    viewer: tetravox::world::ViewerId,
}

impl Studio {
    fn new(mut world: World, quality: Quality, shading: Shading) -> Self {
        let renderer = Renderer::new(GPU.device(), GPU.queue(), &mut world, quality);
        let mut view = View::new(Camera::default());
        (view.shading, view.distance) = (shading, 64.0);
        let viewer = world.add_viewer(Area::sphere(DVec3::ZERO, 0.0));
        Self { world, renderer, view, size: Size::new(320, 200).unwrap(), viewer }
    }

    /// A flat world after a console script.
    fn after(script: &str, quality: Quality, shading: Shading) -> Self {
        let mut studio = Self::new(World::new(Flat::new()).unwrap(), quality, shading);
        script.lines().for_each(|line| studio.run(line));
        studio
    }

    fn run(&mut self, command: &str) {
        tetravox::console::Console::new().run(&mut self.world, command, &mut std::io::sink()).unwrap();
    }

    fn aim(&mut self, from: impl Into<DVec3>, at: impl Into<DVec3>) -> &mut Self {
        self.view.camera = Camera::new(from).looking_at(at);
        self.world.move_viewer(
            self.viewer,
            Area::sphere(self.view.camera.position, self.world.detail_distance(self.view.distance)),
        );
        self.renderer.finish(&mut self.world, &self.view);
        self
    }

    fn gpu(&mut self) -> Picture {
        self.with(|_| ())
    }

    fn with(&mut self, add: impl FnOnce(&mut Extras)) -> Picture {
        let mut extras = Extras::new();
        add(&mut extras);
        let picture = self.renderer.picture(&self.world, &self.view, &extras, self.size);
        GPU.check().unwrap();
        picture.unwrap()
    }

    /// What a game would draw next.
    fn frame(&mut self) -> Picture {
        self.frame_with(&Extras::new())
    }

    fn frame_with(&mut self, extras: &Extras) -> Picture {
        let color = color_target(GPU.device(), [self.size.width(), self.size.height()]);
        self.renderer.draw(&self.world, &self.view, extras, &Target::new(&color));
        let picture = self.renderer.read_picture(color.texture(), self.size);
        GPU.check().unwrap();
        picture.unwrap()
    }

    /// The colour of a picture of this view where it shows a point.
    fn color_at(&self, picture: &Picture, point: impl Into<DVec3>) -> Vec3 {
        let [width, height] = [picture.size().width(), picture.size().height()].map(f64::from);
        let at = self.view.camera.project(point, width / height).unwrap();
        rgb(picture.pixels()[((at.y * height).floor() * width + at.x * width) as usize])
    }

    fn cpu(&self) -> Picture {
        Tracer::new(self.renderer.looks()).world(&self.world, &self.view, self.size, || ())
    }
}

/// Fails when more than a share of the pixels differ by more than some steps, and keeps both pictures.
#[track_caller]
fn assert_alike(first: &Picture, second: &Picture, steps: u8, share: f64) {
    let found = share_unlike(first, second, steps);
    if found > share {
        let place = std::panic::Location::caller();
        let stem = format!("{}/line-{}", env!("CARGO_TARGET_TMPDIR"), place.line());
        first.save_png(format!("{stem}-first.png")).unwrap();
        second.save_png(format!("{stem}-second.png")).unwrap();
        panic!("{found:.4} of the pixels differ, and {share} may: see {stem}-*.png");
    }
}

/// A texture to draw frames into.
fn color_target(device: &wgpu::Device, [width, height]: [u32; 2]) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

fn gpu_on(backends: wgpu::Backends) -> Gpu {
    let descriptor =
        wgpu::InstanceDescriptor { backends, ..wgpu::InstanceDescriptor::new_without_display_handle() };
    let gpu = Gpu::request(&wgpu::Instance::new(descriptor), None).unwrap();
    assert_eq!(wgpu::Backends::from(gpu.adapter().get_info().backend), backends);
    gpu
}

fn middle(picture: &Picture) -> [u8; 4] {
    let size = picture.size();
    picture.pixels()[(size.height() / 2 * size.width() + size.width() / 2) as usize]
}

/// The mean red, green and blue.
fn mean(picture: &Picture) -> Vec3 {
    let sum: Vec3 = picture.pixels().iter().map(|&pixel| rgb(pixel)).sum();
    sum / picture.pixels().len() as f32
}

fn rgb([red, green, blue, _]: [u8; 4]) -> Vec3 {
    Vec3::from([red, green, blue].map(f32::from))
}

/// The share of the pixels that differ by more than some steps.
fn share_unlike(first: &Picture, second: &Picture, steps: u8) -> f64 {
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > steps);
    first.pixels().iter().zip(second.pixels()).filter(differs).count() as f64 / first.pixels().len() as f64
}

fn share_of_sky(picture: &Picture) -> f64 {
    picture.pixels().iter().filter(|&&pixel| pixel == MAGENTA).count() as f64 / picture.pixels().len() as f64
}

/// Any shape of these materials in a third of a region's cells.
fn scatter(world: &mut World, region: Region, materials: &[Material]) {
    let mut rng = fastrand::Rng::with_seed(1);
    for cell in region.cells() {
        let shape = Solid::from_id(rng.u16(..)).unwrap_or(Solid::CUBE);
        if rng.u8(..3) == 0 {
            world
                .set(
                    cell,
                    Block::from_solid(shape, *rng.choice(materials).unwrap(), Material::AIR)
                        .with_grain(Axis::ALL[rng.usize(..3)]),
                )
                .unwrap();
        }
    }
}

fn materials<const N: usize>(world: &mut World, names: [&str; N]) -> [Material; N] {
    names.map(|name| world.material(name).unwrap())
}
