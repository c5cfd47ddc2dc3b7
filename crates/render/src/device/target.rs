//! Making textures, and choosing those that a picture is drawn into.

use wgpu::util::DeviceExt;

use super::lru::LruCache;

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// Where to draw. The format, size and sample count are those of the textures. An 8-bit or 10-bit format
/// gets sRGB whether or not it says so, and a float format gets linear values.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    pub(crate) color: &'a wgpu::TextureView,
    pub(crate) format: wgpu::TextureFormat,
    pub(crate) depth: Option<&'a wgpu::TextureView>,
    pub(crate) keeps_contents: bool,
}

impl<'a> Target<'a> {
    /// A colour texture alone. The renderer brings its own depth and anti-aliasing.
    pub fn new(color: &'a wgpu::TextureView) -> Self {
        Self { color, format: color.texture().format(), depth: None, keeps_contents: false }
    }

    /// Says that the view's format is not its texture's.
    #[must_use]
    pub fn with_format(self, format: wgpu::TextureFormat) -> Self {
        Self { format, ..self }
    }

    /// Uses a depth texture of the same size and sample count, and leaves the world's depth in it.
    #[must_use]
    pub fn with_depth(self, depth: &'a wgpu::TextureView) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Draws among what the colour and [depth](Self::with_depth) textures hold, instead of clearing them.
    #[must_use]
    pub fn keeping_contents(self) -> Self {
        Self { keeps_contents: true, ..self }
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.color.texture().width(), self.color.texture().height()]
    }
}

/// A texture to draw into, with one sample and one level.
pub(crate) fn plain_texture(
    [width, height, layers]: [u32; 3],
    format: wgpu::TextureFormat,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    }
}

/// A texture that shaders only read. `bytes` has its mip levels one after another, the largest first.
pub(crate) fn texture_holding(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    mip_level_count: u32,
    bytes: &[u8],
) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        mip_level_count,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        ..plain_texture([width, height, 1], format)
    };
    device
        .create_texture_with_data(queue, &descriptor, Default::default(), bytes)
        .create_view(&Default::default())
}

/// A texture that one pass draws into and another reads.
pub(crate) fn readable_texture(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    sample_count: u32,
) -> wgpu::TextureView {
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
    let descriptor =
        wgpu::TextureDescriptor { sample_count, usage, ..plain_texture([width, height, 1], format) };
    device.create_texture(&descriptor).create_view(&Default::default())
}

/// OpenGL cannot be relied on to read a multisampled texture.
pub(crate) fn can_read_depth(device: &wgpu::Device, samples: u32) -> bool {
    samples == 1 || device.adapter_info().backend != wgpu::Backend::Gl
}

/// What a pass really draws into.
pub(crate) struct Attachments {
    pub color: wgpu::TextureView,
    pub resolve: Option<wgpu::TextureView>,
    pub depth: wgpu::TextureView,
}

/// The size, the format, the sample count and the usage.
type AttachmentKey = ([u32; 2], wgpu::TextureFormat, u32, wgpu::TextureUsages);

/// The depth and multisampled textures that targets lack. Four are enough for two cameras of different sizes.
#[derive(Default)]
pub(crate) struct AttachmentCache(LruCache<AttachmentKey, wgpu::TextureView, 4>);

impl AttachmentCache {
    /// For a picture of one pass they can be transient, which on a tiled GPU takes no memory.
    pub(crate) fn complete(
        &mut self,
        device: &wgpu::Device,
        target: &Target<'_>,
        wanted_samples: u32,
        is_transient: bool,
    ) -> Attachments {
        let given_samples = target.color.texture().sample_count();
        let is_ours = target.depth.is_none() && !target.keeps_contents && given_samples == 1;
        let samples = if is_ours { wanted_samples } else { given_samples };
        let mut cached = |format| self.get(device, target.size(), format, samples, is_transient);
        let depth = target.depth.cloned().unwrap_or_else(|| cached(DEPTH_FORMAT));
        if samples == given_samples {
            Attachments { color: target.color.clone(), resolve: None, depth }
        } else {
            Attachments { color: cached(target.format), resolve: Some(target.color.clone()), depth }
        }
    }

    fn get(
        &mut self,
        device: &wgpu::Device,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        sample_count: u32,
        is_transient: bool,
    ) -> wgpu::TextureView {
        let mut wanted =
            wgpu::TextureDescriptor { sample_count, ..plain_texture([width, height, 1], format) };
        wanted.usage.set(wgpu::TextureUsages::TRANSIENT_ATTACHMENT, is_transient);
        let is_readable = !is_transient && format == DEPTH_FORMAT && can_read_depth(device, sample_count);
        wanted.usage.set(wgpu::TextureUsages::TEXTURE_BINDING, is_readable);
        let key = ([width, height], format, sample_count, wanted.usage);
        self.0.get_or_make(key, || device.create_texture(&wanted).create_view(&Default::default()))
    }
}

/// Samples that are resolved are not kept.
pub(crate) fn color_attachment<'a>(
    view: &'a wgpu::TextureView,
    resolve_target: Option<&'a wgpu::TextureView>,
    keeps_contents: bool,
) -> wgpu::RenderPassColorAttachment<'a> {
    let load = if keeps_contents { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::BLACK) };
    let store = if resolve_target.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target,
        ops: wgpu::Operations { load, store },
    }
}

pub(crate) fn depth_attachment(
    view: &wgpu::TextureView,
    keeps_contents: bool,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let load = if keeps_contents { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(0.0) };
    let depth_ops = Some(wgpu::Operations { load, store: wgpu::StoreOp::Store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}
