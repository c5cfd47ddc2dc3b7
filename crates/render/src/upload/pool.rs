//! Room for faces on the GPU, in as many buffers as it takes.

use std::ops::Range;

use bytemuck::Pod;
use range_alloc::RangeAllocator;
use tetravox_mesh::internal::PackedFace;

/// 8 MiB, far below the smallest limit on a binding.
const FACES_PER_PAGE: u32 = 1 << 19;
const FACE_BYTES: u64 = size_of::<PackedFace>() as u64;

#[derive(Debug)]
pub(crate) struct Allocation {
    pub page: usize,
    pub faces: Range<u32>,
}

/// `N` groups of items that are larger than a face, one after another.
#[derive(Debug)]
pub(crate) struct StoredGroups<const N: usize> {
    pub allocation: Allocation,
    /// Counted in items from the start of the page.
    groups: [Range<u32>; N],
}

impl<const N: usize> StoredGroups<N> {
    /// The place of its first item in its page.
    pub(crate) fn first(&self) -> u32 {
        self.groups[0].start
    }

    /// The page that holds a group, and the group's items in it. `None` if it has none.
    #[inline]
    pub(crate) fn get(&self, group: usize) -> Option<(usize, Range<u32>)> {
        (!self.groups[group].is_empty()).then(|| (self.allocation.page, self.groups[group].clone()))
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

    /// `None` when the groups are all empty. An item starts at a multiple of its size.
    pub(crate) fn store_groups<T: Pod, const N: usize>(
        &mut self,
        groups: &[Vec<T>; N],
    ) -> Option<StoredGroups<N>> {
        let faces_per_item = size_of::<T>() / size_of::<PackedFace>();
        let items = Some(groups.concat()).filter(|items| !items.is_empty())?;
        let allocation = self.allocate_anywhere((items.len() + 1) * faces_per_item - 1)?;
        let mut next = allocation.faces.start.div_ceil(faces_per_item as u32);
        self.write(allocation.page, next * faces_per_item as u32, &items);
        let groups = groups.each_ref().map(|group| {
            next += group.len() as u32;
            next - group.len() as u32..next
        });
        Some(StoredGroups { allocation, groups })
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
