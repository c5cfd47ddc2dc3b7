//! Bringing a texture back from the device.

use std::sync::mpsc::channel;

use bytemuck::Pod;

use super::buffers::create_buffer;
use super::error::RenderError;

/// Submits an encoder, and waits for the texels that it leaves in a texture, row by row.
pub(crate) fn read_back<T: Pod>(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    mut encoder: wgpu::CommandEncoder,
    texture: &wgpu::Texture,
) -> Result<Vec<T>, RenderError> {
    let row_bytes = size_of::<T>() as u32 * texture.width();
    let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let buffer = create_buffer(device, usage, u64::from(stride * texture.height()));
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    queue.submit([encoder.finish()]);

    let failed = |error: &dyn std::error::Error| RenderError::Device(error.to_string());
    let (sender, mapped) = channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
    device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
    mapped.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
    let bytes = buffer.get_mapped_range(..).map_err(|error| failed(&error))?;
    let rows = bytes.chunks(stride as usize).map(|row| bytemuck::cast_slice(&row[..row_bytes as usize]));
    Ok(Vec::<&[T]>::from_iter(rows).concat())
}
