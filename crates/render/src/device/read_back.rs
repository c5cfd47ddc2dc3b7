//! Bringing a texture back from the device.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use bytemuck::Pod;
use tetravox_platform::Instant;

use super::buffers::create_buffer;
use super::error::RenderError;
use super::loss::check_device;

const SHORTEST_WAIT: Duration = Duration::from_micros(250);

/// Submits an encoder, and waits for the texels that it leaves in a texture, row by row.
pub(crate) fn read_back<T: Pod>(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    mut encoder: wgpu::CommandEncoder,
    texture: &wgpu::Texture,
) -> Result<Vec<T>, RenderError> {
    check_device(device)?;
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

    let (sender, mapped) = channel();
    check_device(device)?;
    buffer.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
    wait_for(device, queue, &mapped)?.map_err(failed)?;
    let bytes = buffer.get_mapped_range(..).map_err(failed)?;
    let rows = bytes.chunks(stride as usize).map(|row| bytemuck::cast_slice(&row[..row_bytes as usize]));
    Ok(Vec::<&[T]>::from_iter(rows).concat())
}

fn failed(error: impl std::error::Error) -> RenderError {
    RenderError::Device(error.to_string())
}

/// Waits for a callback's message. `Device::poll` panics when a GPU's driver reports a loss, so there this runs the
/// callbacks with empty submissions instead.
fn wait_for<T>(device: &wgpu::Device, queue: &wgpu::Queue, callback: &Receiver<T>) -> Result<T, RenderError> {
    let started = Instant::now();
    if device.adapter_info().device_type == wgpu::DeviceType::Cpu {
        device.poll(wgpu::PollType::wait_indefinitely()).map_err(failed)?;
    }
    loop {
        match callback.try_recv() {
            Ok(message) => return Ok(message),
            Err(TryRecvError::Empty) => check_device(device)?,
            Err(error) => return Err(failed(error)),
        }
        // Backing off keeps the submissions few, and lengthens the wait by at most this share.
        tetravox_platform::sleep(SHORTEST_WAIT.max(started.elapsed() / 32));
        queue.submit([]);
    }
}
