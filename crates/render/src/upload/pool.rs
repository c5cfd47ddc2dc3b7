//! Room for faces on the GPU, in as many buffers as it takes.

use std::ops::Range;

use bytemuck::Pod;
use range_alloc::RangeAllocator;
use tetravox_mesh::internal::{PackedFace, PackedQuad, Quads};

/// 8 MiB, far below the smallest limit on a binding.
const FACES_PER_PAGE: u32 = 1 << 19;
const FACE_BYTES: u64 = size_of::<PackedFace>() as u64;

/// A quad takes the room of this many faces, and starts at a multiple of it.
const FACES_PER_QUAD: u32 = (size_of::<PackedQuad>() / size_of::<PackedFace>()) as u32;

#[derive(Debug)]
pub(crate) struct Allocation {
    pub page: usize,
    pub faces: Range<u32>,
}

impl Allocation {
    /// The number of the first quad in it, counted from the start of its page.
    pub(crate) fn first_quad(&self) -> u32 {
        self.faces.start.div_ceil(FACES_PER_QUAD)
    }
}

struct Page {
    buffer: wgpu::Buffer,
    bind_group: wgpu::BindGroup,
    space: RangeAllocator<u32>,
}

pub(crate) struct Pool {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layout: wgpu::BindGroupLayout,
    pages: Vec<Page>,
}

impl Pool {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue, layout: &wgpu::BindGroupLayout) -> Self {
        Self { device: device.clone(), queue: queue.clone(), layout: layout.clone(), pages: Vec::new() }
    }

    /// `None` when there is nothing to store.
    pub(crate) fn store(&mut self, faces: &[PackedFace]) -> Option<Allocation> {
        let allocation = self.allocate_anywhere(faces.len())?;
        self.write(allocation.page, allocation.faces.start, faces);
        Some(allocation)
    }

    /// Stores the groups one after another. `None` when they are all empty.
    pub(crate) fn store_quads(&mut self, groups: &Quads) -> Option<Allocation> {
        let quads = Some(groups.concat()).filter(|quads| !quads.is_empty())?;
        let allocation = self.allocate_anywhere((quads.len() + 1) * FACES_PER_QUAD as usize - 1)?;
        self.write(allocation.page, allocation.first_quad() * FACES_PER_QUAD, &quads);
        Some(allocation)
    }

    pub(crate) fn write(&self, page: usize, first: u32, items: &[impl Pod]) {
        let offset = u64::from(first) * FACE_BYTES;
        self.queue.write_buffer(&self.pages[page].buffer, offset, bytemuck::cast_slice(items));
    }

    pub(crate) fn free(&mut self, allocation: Allocation) {
        self.pages[allocation.page].space.free_range(allocation.faces);
    }

    pub(crate) fn bind_group(&self, page: usize) -> &wgpu::BindGroup {
        &self.pages[page].bind_group
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.pages.iter().map(|page| page.buffer.size()).sum()
    }

    fn allocate_anywhere(&mut self, count: usize) -> Option<Allocation> {
        let count = u32::try_from(count).ok().filter(|&count| count > 0)?;
        self.allocate(count).or_else(|| {
            self.add_page(count.max(FACES_PER_PAGE));
            self.allocate(count)
        })
    }

    fn allocate(&mut self, count: u32) -> Option<Allocation> {
        let mut pages = self.pages.iter_mut().enumerate();
        pages.find_map(|(page, Page { space, .. })| {
            Some(Allocation { page, faces: space.allocate_range(count).ok()? })
        })
    }

    fn add_page(&mut self, faces: u32) {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("faces"),
            size: u64::from(faces) * FACE_BYTES,
            usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let bind_group = crate::device::bind(&self.device, &self.layout, [buffer.as_entire_binding()]);
        self.pages.push(Page { buffer, bind_group, space: RangeAllocator::new(0..faces) });
    }
}
