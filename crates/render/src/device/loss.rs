//! Noticing that a device is lost, on one whose callbacks may be the host's.

use super::error::RenderError;

pub(super) const LOST: &str = "it was lost";

/// wgpu has no query for it, and tells of a destroyed device only when that is polled. But no buffer that a lost
/// device makes can be mapped. In a browser it can, but there the use of a lost device is no error.
pub(crate) fn is_lost(device: &wgpu::Device) -> bool {
    if tetravox_platform::IS_BROWSER {
        return false;
    }
    let probe = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("probe"),
        size: wgpu::MAP_ALIGNMENT,
        // Vulkan does not count mapping as a usage, and needs one.
        usage: wgpu::BufferUsages::MAP_WRITE | wgpu::BufferUsages::COPY_SRC,
        mapped_at_creation: true,
    });
    probe.get_mapped_range_mut(..).is_err()
}

pub(crate) fn check_device(device: &wgpu::Device) -> Result<(), RenderError> {
    if is_lost(device) { Err(RenderError::Device(LOST.into())) } else { Ok(()) }
}

/// All that a lost device makes is invalid, and wgpu's default error handler panics when that is used. Until the
/// guard is dropped, such errors reach no handler. Those of a working device still do.
pub(crate) fn mute_errors_if_lost(device: &wgpu::Device) -> Option<wgpu::ErrorScopeGuard> {
    is_lost(device).then(|| device.push_error_scope(wgpu::ErrorFilter::Validation))
}
