//! Making and filling buffers.

use bytemuck::Pod;

/// A buffer that is written anew for every picture.
pub(crate) struct StreamBuffer {
    buffer: wgpu::Buffer,
}

impl StreamBuffer {
    pub(crate) fn new(device: &wgpu::Device, usage: wgpu::BufferUsages) -> Self {
        Self { buffer: create_buffer(device, usage | wgpu::BufferUsages::COPY_DST, 4096) }
    }

    /// Grows the buffer if it has to.
    pub(crate) fn write<T: Pod>(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, items: &[T]) {
        let size = size_of_val(items) as u64;
        if size > self.buffer.size() {
            self.buffer = create_buffer(device, self.buffer.usage(), size.next_power_of_two());
        }
        queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(items));
    }

    pub(crate) fn buffer(&self) -> &wgpu::Buffer {
        &self.buffer
    }
}

pub(crate) fn create_buffer(device: &wgpu::Device, usage: wgpu::BufferUsages, size: u64) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

/// Unlike wgpu's `create_buffer_init`, this does not panic on a device that is lost or out of memory.
pub(crate) fn buffer_holding<T: Pod>(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    usage: wgpu::BufferUsages,
    items: &[T],
) -> wgpu::Buffer {
    let buffer = create_buffer(device, usage | wgpu::BufferUsages::COPY_DST, size_of_val(items) as u64);
    queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
    buffer
}
