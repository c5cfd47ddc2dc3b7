//! A window's surface, kept usable through resizing, minimising and loss.

use std::sync::Arc;

use wgpu::CurrentSurfaceTexture as Current;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::render::Gpu;
use crate::{Error, Result};

pub(crate) struct Screen {
    instance: wgpu::Instance,
    window: Arc<Window>,
    /// `None` once it has been lost.
    surface: Option<wgpu::Surface<'static>>,
    pub gpu: Gpu,
    pub format: wgpu::TextureFormat,
    /// The surface's current configuration. `None` when it has to be configured again.
    configured: Option<wgpu::SurfaceConfiguration>,
    /// The texture that the surface gave for this frame.
    acquired: Option<wgpu::Texture>,
}

pub(crate) fn refused(error: impl std::fmt::Display) -> Error {
    Error::Window(error.to_string())
}

/// How to configure a surface, or `None` while its window has no area, which wgpu would panic at.
fn configuration(
    format: wgpu::TextureFormat,
    [width, height]: [u32; 2],
    longest_side: u32,
    vsync: bool,
) -> Option<wgpu::SurfaceConfiguration> {
    (width > 0 && height > 0).then(|| wgpu::SurfaceConfiguration {
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        format,
        color_space: Default::default(),
        width: width.min(longest_side),
        height: height.min(longest_side),
        present_mode: if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync },
        desired_maximum_frame_latency: 1,
        alpha_mode: wgpu::CompositeAlphaMode::Auto,
        view_formats: Vec::new(),
    })
}

impl Screen {
    pub(crate) fn new(event_loop: &ActiveEventLoop, window: Arc<Window>) -> Result<Self> {
        let display = Box::new(event_loop.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        Self::on_instance(instance, window)
    }

    /// Replaces the device and the surface.
    pub(crate) fn renew(&mut self) -> Result<()> {
        // A window can have only one swapchain.
        self.drop_surface();
        *self = Self::on_instance(self.instance.clone(), self.window.clone())?;
        Ok(())
    }

    fn on_instance(instance: wgpu::Instance, window: Arc<Window>) -> Result<Self> {
        // With no driver at all there is no surface either, and the missing adapter is the better message.
        let surface = instance.create_surface(window.clone());
        let gpu = Gpu::request(&instance, surface.as_ref().ok())?;
        let surface = surface.map_err(refused)?;
        let formats = surface.get_capabilities(gpu.adapter()).formats;
        // egui blends best into a format that is not sRGB, and the renderer can write either kind.
        let plain = formats.iter().find(|format| {
            matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm)
        });
        let format = *plain.or(formats.first()).ok_or_else(|| refused("the adapter cannot draw to it"))?;
        Ok(Self { instance, window, surface: Some(surface), gpu, format, configured: None, acquired: None })
    }

    fn drop_surface(&mut self) {
        // A lost device neither presents nor discards its texture, and wgpu panics at a surface that still has one.
        self.acquired.take().inspect(|texture| texture.destroy());
        (self.surface, self.configured) = (None, None);
    }

    /// The texture to draw this frame in, unless the frame is to be skipped.
    pub(crate) fn next_texture(&mut self, vsync: bool) -> Result<Option<wgpu::SurfaceTexture>> {
        self.acquired = None;
        let longest_side = self.gpu.device().limits().max_texture_dimension_2d;
        let Some(wanted) = configuration(self.format, self.window.inner_size().into(), longest_side, vsync)
        else {
            return Ok(None);
        };
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(self.instance.create_surface(self.window.clone()).map_err(refused)?),
        };
        if self.configured.as_ref() != Some(&wanted) {
            // A window that changes again meanwhile makes this fail, and the next frame tries anew.
            let scope = self.gpu.device().push_error_scope(wgpu::ErrorFilter::Validation);
            surface.configure(self.gpu.device(), &wanted);
            // On a lost device it fails with no error, and asking for a texture would then panic.
            if pollster::block_on(scope.pop()).is_some() || self.gpu.is_lost() {
                self.configured = None;
                return Ok(None);
            }
            self.configured = Some(wanted);
        }
        match surface.get_current_texture() {
            Current::Success(texture) | Current::Suboptimal(texture) => {
                self.acquired = Some(texture.texture.clone());
                return Ok(Some(texture));
            }
            Current::Timeout | Current::Occluded => {}
            Current::Outdated | Current::Validation => self.configured = None,
            Current::Lost => self.drop_surface(),
        }
        Ok(None)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.drop_surface();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_surface_is_never_configured_empty_or_past_the_limit() {
        let size = |size| {
            configuration(wgpu::TextureFormat::Bgra8Unorm, size, 8192, true)
                .map(|found| [found.width, found.height])
        };
        assert_eq!(
            [[0, 0], [640, 0], [640, 480], [9000, 1]].map(size),
            [None, None, Some([640, 480]), Some([8192, 1])]
        );
    }
}
