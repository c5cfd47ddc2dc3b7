use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use tetravox_platform::block_on;

use super::error::RenderError;
use super::loss::{LOST, is_lost};
use super::quality::Quality;

/// With these, a software adapter rasterises while it shades vertices.
pub(crate) const TIMESTAMPS: wgpu::Features =
    wgpu::Features::TIMESTAMP_QUERY.union(wgpu::Features::TIMESTAMP_QUERY_INSIDE_PASSES);

/// An adapter with a device and a queue that suit the renderer. Clones share them.
#[derive(Clone, Debug)]
pub struct Gpu {
    adapter: wgpu::Adapter,
    device: wgpu::Device,
    queue: wgpu::Queue,
    failures: Arc<Failures>,
}

/// The first of each kind that wgpu has reported.
#[derive(Debug, Default)]
struct Failures {
    loss_or_exhaustion: OnceLock<String>,
    /// After a loss, this is only a symptom.
    misuse: OnceLock<String>,
    is_lost: AtomicBool,
}

impl Gpu {
    /// The best adapter for drawing without a window. `WGPU_BACKEND` narrows the choice.
    ///
    /// # Errors
    /// When there is none, or it gives no device.
    pub fn headless() -> Result<Self, RenderError> {
        Self::request(
            &wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()),
            None,
        )
    }

    /// The best of an instance's adapters that can show a surface. If that gives no device, any other that does.
    ///
    /// # Errors
    /// When there is none, or none gives a device.
    pub fn request(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, RenderError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let best = block_on(instance.request_adapter(&options))
            .map_err(|error| RenderError::NoAdapter(error.to_string()))?;
        // A card has an adapter for each of its drivers, and one may work where another fails.
        Self::open(best).or_else(|error| {
            let mut adapters = block_on(instance.enumerate_adapters(wgpu::Backends::all()));
            adapters.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
            adapters.sort_by_key(|adapter| adapter.get_info().device_type == wgpu::DeviceType::Cpu);
            adapters.into_iter().find_map(|adapter| Self::open(adapter).ok()).ok_or(error)
        })
    }

    fn open(adapter: wgpu::Adapter) -> Result<Self, RenderError> {
        let needs = wgpu::DownlevelFlags::VERTEX_STORAGE | wgpu::DownlevelFlags::BASE_VERTEX;
        if !adapter.get_downlevel_capabilities().flags.contains(needs) {
            return Err(RenderError::NoAdapter(format!("{} is too old", adapter.get_info().name)));
        }
        let mut wanted = wgpu::Features::INDIRECT_FIRST_INSTANCE;
        wanted.set(TIMESTAMPS, adapter.get_info().device_type == wgpu::DeviceType::Cpu);
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("tetravox"),
            required_features: adapter.features() & wanted,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = block_on(adapter.request_device(&descriptor))
            .map_err(|error| RenderError::Device(error.to_string()))?;

        // wgpu's own handler panics, which would lose the player's last changes.
        let failures = Arc::new(Failures::default());
        let (on_error, on_loss) = (failures.clone(), failures.clone());
        device.on_uncaptured_error(Arc::new(move |error| {
            match error {
                wgpu::Error::OutOfMemory { .. } => on_error
                    .loss_or_exhaustion
                    .get_or_init(|| "it ran out of memory, so lower the view distance or the quality".into()),
                error => on_error.misuse.get_or_init(|| error.to_string()),
            };
        }));
        device.set_device_lost_callback(move |_, cause| {
            let described = || if cause.is_empty() { LOST.into() } else { format!("{LOST} ({cause})") };
            on_loss.loss_or_exhaustion.get_or_init(described);
            on_loss.is_lost.store(true, Ordering::Relaxed);
        });
        Ok(Self { adapter, device, queue, failures })
    }

    /// The adapter.
    pub fn adapter(&self) -> &wgpu::Adapter {
        &self.adapter
    }

    /// The device.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// The queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// The adapter's name and back end, for people.
    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        // A browser keeps the name to itself.
        format!("{} on {}", if info.name.is_empty() { "an adapter" } else { &info.name }, info.backend)
    }

    /// The quality to start at: low on a software adapter, and high on a GPU with memory of its own.
    pub fn suggested_quality(&self) -> Quality {
        match self.adapter.get_info().device_type {
            wgpu::DeviceType::Cpu => Quality::Low,
            wgpu::DeviceType::DiscreteGpu => Quality::High,
            _ => Quality::Medium,
        }
    }

    /// Whether the device still works.
    ///
    /// # Errors
    /// Once it has been lost, has run out of memory or has been misused.
    pub fn check(&self) -> Result<(), RenderError> {
        let Failures { loss_or_exhaustion, misuse, .. } = &*self.failures;
        if self.is_lost() {
            loss_or_exhaustion.get_or_init(|| LOST.into());
        }
        let failure = loss_or_exhaustion.get().or(misuse.get());
        failure.map_or(Ok(()), |failure| Err(RenderError::Device(failure.clone())))
    }

    /// Whether the device is gone, as after a reset of its driver. A new `Gpu` with a new
    /// [`Renderer`](crate::Renderer) can then take over.
    pub fn is_lost(&self) -> bool {
        self.failures.is_lost.load(Ordering::Relaxed) || is_lost(&self.device)
    }
}
