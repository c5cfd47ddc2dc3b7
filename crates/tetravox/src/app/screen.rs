//! A window's surface, kept usable through resizing, minimising and loss.

use std::rc::Rc;

use tetravox_platform::block_on;
use wgpu::CurrentSurfaceTexture as Current;

use crate::render::Gpu;
use crate::{Error, Result};

/// Gives the window or the canvas, each time that a surface is made for it.
pub(crate) type SurfaceSource = Rc<dyn Fn() -> wgpu::SurfaceTarget<'static>>;

pub(crate) struct Screen {
    instance: wgpu::Instance,
    source: SurfaceSource,
    /// `None` once it has been lost.
    surface: Option<wgpu::Surface<'static>>,
    pub gpu: Gpu,
    pub format: wgpu::TextureFormat,
    /// The surface's current configuration. `None` when it has to be configured again.
    configured: Option<wgpu::SurfaceConfiguration>,
    /// The texture that the surface gave for this frame.
    acquired: Option<wgpu::Texture>,
    was_suboptimal: bool,
}

pub(crate) fn window_error(error: impl std::fmt::Display) -> Error {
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
        // With 1, the processor would wait for the GPU in every frame.
        desired_maximum_frame_latency: 2,
        alpha_mode: wgpu::CompositeAlphaMode::Auto,
        view_formats: Vec::new(),
    })
}

impl Screen {
    /// Replaces the device and the surface.
    pub(crate) fn renew(&mut self) -> Result<()> {
        // A window can have only one swapchain.
        self.drop_surface();
        *self = Self::new(self.instance.clone(), self.source.clone())?;
        Ok(())
    }

    pub(crate) fn new(instance: wgpu::Instance, source: SurfaceSource) -> Result<Self> {
        // With no driver at all there is no surface either, and the missing adapter is the better message.
        let surface = instance.create_surface(source());
        let gpu = Gpu::request(&instance, surface.as_ref().ok())?;
        let surface = surface.map_err(window_error)?;
        let formats = surface.get_capabilities(gpu.adapter()).formats;
        // egui blends best into a format that is not sRGB, and the renderer can write either kind.
        let plain = formats.iter().find(|format| {
            matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm)
        });
        let format =
            *plain.or(formats.first()).ok_or_else(|| window_error("the adapter cannot draw to it"))?;
        Ok(Self {
            instance,
            source,
            surface: Some(surface),
            gpu,
            format,
            configured: None,
            acquired: None,
            was_suboptimal: false,
        })
    }

    fn drop_surface(&mut self) {
        // A lost device neither presents nor discards its texture, and wgpu panics at a surface that still has one.
        self.acquired.take().inspect(|texture| texture.destroy());
        (self.surface, self.configured) = (None, None);
    }

    /// The texture to draw this frame in, unless the frame is to be skipped.
    pub(crate) fn next_texture(
        &mut self,
        size: [u32; 2],
        vsync: bool,
    ) -> Result<Option<wgpu::SurfaceTexture>> {
        match self.acquire(size, vsync)? {
            // It was outdated, and a skipped frame would be taken for a hidden window.
            None if self.configured.is_none() => self.acquire(size, vsync),
            texture => Ok(texture),
        }
    }

    fn acquire(&mut self, size: [u32; 2], vsync: bool) -> Result<Option<wgpu::SurfaceTexture>> {
        self.acquired = None;
        let longest_side = self.gpu.device().limits().max_texture_dimension_2d;
        let Some(wanted) = configuration(self.format, size, longest_side, vsync) else {
            return Ok(None);
        };
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(self.instance.create_surface((self.source)()).map_err(window_error)?),
        };
        if self.configured.as_ref() != Some(&wanted) {
            // A window that changes again meanwhile makes this fail, and the next frame tries anew.
            let scope = self.gpu.device().push_error_scope(wgpu::ErrorFilter::Validation);
            surface.configure(self.gpu.device(), &wanted);
            // On a lost device it fails with no error, and asking for a texture would then panic.
            if block_on(scope.pop()).is_some() || self.gpu.is_lost() {
                self.configured = None;
                return Ok(None);
            }
            self.configured = Some(wanted);
        }
        let current = surface.get_current_texture();
        // Some drivers call every frame suboptimal, so only the first of a run has the surface configured again.
        let is_suboptimal = matches!(current, Current::Suboptimal(_));
        if !std::mem::replace(&mut self.was_suboptimal, is_suboptimal) && is_suboptimal {
            self.configured = None;
        }
        match current {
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
