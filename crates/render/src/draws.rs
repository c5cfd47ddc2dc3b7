//! Lists of faces to draw, and where.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, IVec3, Mat4, Vec3, Vec4};
use tetravox_light::Light;
use tetravox_mesh::internal::Group;
use tetravox_shape::Face;
use wgpu::util::DrawIndexedIndirectArgs;

use crate::meshes::StoredMesh;
use crate::pool::Pool;
use crate::stream::{self, Stream};

/// The most quads that 16-bit indices reach.
const FACES_PER_DRAW: u32 = 1 << 14;

/// `Placement` in the shaders.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Placement {
    rows: [[f32; 4]; 3],
    origin: [i32; 4],
    tint: [f32; 4],
    style: u32,
}

impl Placement {
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Sint32x4, 4 => Float32x4, 8 => Uint32];

    /// `to_eye` takes the faces from their chunk to where they lie from the eye.
    #[inline]
    pub(crate) fn new(to_eye: Affine3A, texture_origin: IVec3, tint: Vec4, light: Light) -> Self {
        let rows = Mat4::from(to_eye).transpose().to_cols_array_2d();
        let levels = light.rgb().into_iter().rev().chain([light.sky()]);
        let light = levels.fold(0, |packed, level| packed << 4 | i32::from(level));
        Self {
            rows: [rows[0], rows[1], rows[2]],
            origin: texture_origin.extend(light).to_array(),
            tint: tint.to_array(),
            style: 0,
        }
    }

    /// For a chunk whose cells are `2^level` blocks wide, whose textures keep their size.
    pub(crate) fn at_level(mut self, level: u8) -> Self {
        self.origin[3] |= i32::from(level) << 16;
        self
    }

    /// With the place of a game's shader in the table of styles.
    #[inline]
    pub(crate) fn styled(mut self, style: u16) -> Self {
        self.style = style.into();
        self
    }
}

/// Draws in order, each with the page of the pool that holds its faces.
#[derive(Default)]
pub(crate) struct DrawList(Vec<(usize, DrawIndexedIndirectArgs)>);

impl DrawList {
    #[inline]
    pub(crate) fn add(&mut self, mesh: &StoredMesh, group: Group, placements: Range<u32>) {
        let Some((page, mut faces)) = mesh.faces(group) else { return };
        // Neighbouring groups of a chunk make one draw.
        if let Some((last_page, last)) = self.0.last()
            && (*last_page, last.first_instance, last.instance_count)
                == (page, placements.start, placements.len() as u32)
            && last.base_vertex as u32 / 4 + last.index_count / 6 == faces.start
        {
            faces.start = last.base_vertex as u32 / 4;
            self.0.pop();
        }
        for first in faces.clone().step_by(FACES_PER_DRAW as usize) {
            let draw = DrawIndexedIndirectArgs {
                index_count: 6 * FACES_PER_DRAW.min(faces.end - first),
                instance_count: placements.len() as u32,
                first_index: 0,
                base_vertex: 4 * first as i32,
                first_instance: placements.start,
            };
            self.0.push((page, draw));
        }
    }

    /// Adds a mesh's opaque faces, but for those that look along an axis and fail a test.
    #[inline]
    pub(crate) fn add_opaque(
        &mut self,
        mesh: &StoredMesh,
        placements: Range<u32>,
        may_show: impl Fn(Vec3) -> bool,
    ) {
        let facing =
            Face::ALL.into_iter().filter(|face| may_show(face.normal().as_vec3())).map(Group::Facing);
        facing.chain([Group::Slanted]).for_each(|group| self.add(mesh, group, placements.clone()));
    }

    /// For lists whose order only saves work: fewer changes of page save more.
    pub(crate) fn group_by_page(&mut self) {
        self.0.sort_by_key(|&(page, _)| page);
    }

    pub(crate) fn faces(&self) -> usize {
        self.0.iter().map(|(_, draw)| draw.index_count as usize / 6 * draw.instance_count as usize).sum()
    }
}

/// Sends lists to the GPU and draws them: many draws at a call where the device can, or else one by one.
pub(crate) struct Drawer {
    quad_indices: wgpu::Buffer,
    placements: Stream,
    indirect: Option<Stream>,
}

/// A list with the place of its first draw in the indirect buffer.
pub(crate) struct SentList<'a> {
    list: &'a DrawList,
    first: usize,
}

impl SentList<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.list.0.is_empty()
    }
}

impl Drawer {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let indices =
            (0..FACES_PER_DRAW as u16).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner));
        let quad_indices =
            stream::create_holding(device, queue, wgpu::BufferUsages::INDEX, &Vec::from_iter(indices));
        let can_multi_draw = device.features().contains(wgpu::Features::INDIRECT_FIRST_INSTANCE);
        Self {
            quad_indices,
            placements: Stream::new(device, wgpu::BufferUsages::VERTEX),
            indirect: can_multi_draw.then(|| Stream::new(device, wgpu::BufferUsages::INDIRECT)),
        }
    }

    pub(crate) fn send<'a, const N: usize>(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        placements: &[Placement],
        lists: [&'a DrawList; N],
    ) -> [SentList<'a>; N] {
        self.placements.write(device, queue, placements);
        let mut draws = Vec::new();
        let sent = lists.map(|list| {
            let first = draws.len();
            draws.extend(list.0.iter().map(|&(_, draw)| draw));
            SentList { list, first }
        });
        if let Some(indirect) = &mut self.indirect {
            indirect.write(device, queue, &draws);
        }
        sent
    }

    pub(crate) fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        pipeline: &wgpu::RenderPipeline,
        pool: &Pool,
        sent: &SentList<'_>,
    ) {
        pass.set_pipeline(pipeline);
        pass.set_index_buffer(self.quad_indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.placements.buffer().slice(..));
        let mut next = sent.first;
        for run in sent.list.0.chunk_by(|a, b| a.0 == b.0) {
            pass.set_bind_group(1, pool.bind_group(run[0].0), &[]);
            match &self.indirect {
                Some(indirect) => {
                    let offset = (next * size_of::<DrawIndexedIndirectArgs>()) as u64;
                    pass.multi_draw_indexed_indirect(indirect.buffer(), offset, run.len() as u32);
                }
                None => run.iter().for_each(|(_, draw)| {
                    let instances = draw.first_instance..draw.first_instance + draw.instance_count;
                    pass.draw_indexed(0..draw.index_count, draw.base_vertex, instances);
                }),
            }
            next += run.len();
        }
    }
}
