//! An app that draws into an image.

use std::sync::mpsc::channel;

use bevy::camera::RenderTarget;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_tetravox::VoxelStats;
use bevy_tetravox::prelude::*;

use crate::app::{Run, started};

pub(crate) const SIZE: UVec2 = uvec2(320, 240);
pub(crate) const SKY: [u8; 3] = [255, 0, 255];

pub(crate) struct Studio {
    pub app: App,
    camera: Entity,
    target: Handle<Image>,
}

pub(crate) struct Photo {
    pub pixels: Vec<[u8; 3]>,
    camera: Camera,
    eye: GlobalTransform,
}

impl Studio {
    /// It has no light at first, and a magenta sky.
    pub(crate) fn new(world: VoxelWorld, distance: f32, eye: Vec3, looking_at: Vec3) -> Self {
        let plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<LogPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, TetravoxPlugin)).insert_resource(world);
        app.insert_resource(GlobalAmbientLight::NONE)
            .insert_resource(ClearColor(Srgba::from_u8_array_no_alpha(SKY).into()));
        let target = app.world_mut().add_asset(Image::new_target_texture(
            SIZE.x,
            SIZE.y,
            TextureFormat::Rgba8UnormSrgb,
            None,
        ));
        let place = Transform::from_translation(eye).looking_at(looking_at, Vec3::Y);
        let plain = (Tonemapping::None, DebandDither::Disabled, Msaa::Off);
        let camera = app
            .world_mut()
            .spawn((VoxelCamera::new(distance), RenderTarget::from(target.clone()), place, plain))
            .id();
        Self { app: started(app), camera, target }
    }

    pub(crate) fn camera(&mut self) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(self.camera)
    }

    /// Waits for all meshes, and takes a picture.
    pub(crate) fn photo(&mut self) -> Photo {
        // Drawing would slow the wait.
        self.camera().get_mut::<Camera>().unwrap().is_active = false;
        self.app.run_until("the meshes", |app| app.world().resource::<VoxelStats>().pending == 0);
        self.camera().get_mut::<Camera>().unwrap().is_active = true;
        // Bevy takes some frames to load its shaders.
        (0..6).for_each(|_| self.app.update());

        let (sender, receiver) = channel();
        let keep = move |shot: On<ScreenshotCaptured>| sender.send(shot.image.data.clone()).unwrap();
        self.app.world_mut().spawn(Screenshot::image(self.target.clone())).observe(keep);
        let mut bytes = None;
        self.app.run_until("the picture", |_| {
            bytes = receiver.try_recv().ok().flatten();
            bytes.is_some()
        });
        let pixels =
            bytes.unwrap().as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
        let camera = self.camera();
        Photo { pixels, camera: camera.get::<Camera>().unwrap().clone(), eye: *camera.get().unwrap() }
    }
}

impl Photo {
    /// The colour at which a point of the world shows.
    pub(crate) fn at(&self, point: impl Into<Vec3>) -> [u8; 3] {
        let pixel = self.camera.world_to_viewport(&self.eye, point.into()).unwrap().as_uvec2();
        assert!(pixel.cmplt(SIZE).all());
        self.pixels[(pixel.x + pixel.y * SIZE.x) as usize]
    }

    /// The share of the squares of 4 × 4 pixels whose mean colours differ from another picture's by at most so much
    /// of 255. Single pixels depend on how textures are filtered.
    pub(crate) fn agreement(&self, other: &[[u8; 3]], tolerance: f32) -> f32 {
        let mut differences = vec![Vec3::ZERO; other.len() / 16];
        for (at, pair) in (0..).zip(self.pixels.iter().zip(other)) {
            let [ours, theirs] = [pair.0, pair.1].map(|pixel| Vec3::from(pixel.map(f32::from)));
            differences[(at % SIZE.x / 4 + at / SIZE.x / 4 * (SIZE.x / 4)) as usize] +=
                (ours - theirs) / 16.0;
        }
        let agreeing = differences.iter().filter(|difference| difference.abs().max_element() <= tolerance);
        agreeing.count() as f32 / differences.len() as f32
    }
}
