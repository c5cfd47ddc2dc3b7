use std::time::{Duration, Instant};

use anyhow::Result;
use tetravox::prelude::*;
use tetravox::render::internal::RendererExt;
use tetravox::render::{Extras, Gpu, Renderer, Resolution, Target};
use tetravox::wgpu;
use tetravox::world::ViewerId;

use super::course::Course;
use super::flock::Flock;
use super::meters::{Timing, timed};
use super::{Arguments, FRAME, garden};

pub(super) struct Flight {
    pub gpu: Gpu,
    course: Course,
    pub world: World,
    viewer: ViewerId,
    pub renderer: Renderer,
    view: View,
    target: wgpu::TextureView,
    speed: f64,
    flock: Flock,
    extras: Extras,
}

impl Flight {
    pub(super) fn new(arguments: &Arguments) -> Result<Self> {
        let (course, mut world) = Course::new(arguments.preset, arguments.hamlet)?;
        garden::plant(&mut world, &course, arguments.props)?;
        let gpu = Gpu::headless()?;
        let quality = arguments.graphics.quality.unwrap_or(gpu.suggested_quality());
        let target = gpu.device().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: arguments.size.width(),
                height: arguments.size.height(),
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        let mut renderer = Renderer::new(gpu.device(), gpu.queue(), &mut world, quality);
        renderer.set_resolution(Resolution::Scaled(arguments.scale));
        if arguments.as_gpu {
            renderer.treat_as_gpu();
        }
        gpu.check()?;
        Ok(Self {
            viewer: world.add_viewer(Area::sphere(DVec3::ZERO, 0.0)),
            renderer,
            view: View::new(Camera::default()),
            target: target.create_view(&Default::default()),
            speed: arguments.speed.into(),
            flock: Flock::new(&mut world, arguments.models)?,
            extras: Extras::new(),
            gpu,
            course,
            world,
        })
    }

    fn go_to(&mut self, along: f64) {
        self.view.camera = self.course.camera(along);
        let eye = self.view.camera.position;
        self.world
            .move_viewer(self.viewer, Area::sphere(eye, self.world.detail_distance(self.view.distance)));
    }

    pub(super) fn load(&mut self, along: f64, distance: f64) {
        self.view.distance = distance;
        self.go_to(along);
        self.world.update();
        while self.world.pending_columns() > 0 {
            self.stream();
            std::thread::sleep(FRAME / 4);
        }
        self.renderer.finish(&mut self.world, &self.view);
    }

    pub(super) fn stream(&mut self) {
        self.world.update();
        self.renderer.update(&self.world, &self.view);
    }

    /// The time to encode a frame, and the time that the device then takes.
    pub(super) fn draw(&mut self) -> [Timing; 2] {
        let encoding = timed(|| {
            self.extras.clear();
            self.flock.show(&self.view, &mut self.extras);
            self.renderer.draw(&self.world, &self.view, &self.extras, &Target::new(&self.target));
        });
        [encoding, timed(|| drop(self.gpu.device().poll(wgpu::PollType::wait_indefinitely())))]
    }

    /// Calls `frame` again and again while flying on from a place for a time.
    pub(super) fn fly<T>(
        &mut self,
        from: f64,
        length: Duration,
        mut frame: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let (start, mut frames) = (Instant::now(), Vec::new());
        while start.elapsed() < length {
            self.go_to(from + self.speed * start.elapsed().as_secs_f64());
            frames.push(frame(self));
        }
        frames
    }
}
