//! The map of where rain and snow stop around the eye.

use glam::{DVec3, Vec3};
use tetravox_chunk::{CHUNK_SIZE, CellPos, ChunkPos};
use tetravox_light::internal::{SHELTER_SIDE, shelter};
use tetravox_world::World;
use tetravox_world::internal::WorldExt;

use crate::device::{Layouts, bind, create_buffer};

pub(crate) struct Shelter {
    heights: wgpu::Buffer,
    pub bind_group: wgpu::BindGroup,
    /// The middle chunk of the map, and the revision of the world's meshes when it was made.
    made_for: Option<(ChunkPos, u64)>,
}

impl Shelter {
    pub(crate) fn new(device: &wgpu::Device, layouts: &Layouts) -> Self {
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
        let heights = create_buffer(device, usage, (SHELTER_SIDE.pow(2) * size_of::<f32>()) as u64);
        Self {
            bind_group: bind(device, &layouts.faces, [heights.as_entire_binding()]),
            heights,
            made_for: None,
        }
    }

    /// Brings the map up to date, and returns where its corner lies from the eye. `None` until the chunks around
    /// the eye are loaded.
    pub(crate) fn follow(
        &mut self,
        queue: &wgpu::Queue,
        world: &World,
        eye: DVec3,
        revision: u64,
    ) -> Option<Vec3> {
        let home = CellPos::containing(eye).chunk();
        if self.made_for != Some((home, revision))
            && let Some(surroundings) = world.surroundings(home)
        {
            queue.write_buffer(&self.heights, 0, bytemuck::cast_slice(&shelter(&surroundings)));
            self.made_for = Some((home, revision));
        }
        let corner = home.origin().corner() - DVec3::new(1.0, 0.0, 1.0) * f64::from(CHUNK_SIZE);
        self.made_for.filter(|&(middle, _)| middle == home).map(|_| (corner - eye).as_vec3())
    }
}
