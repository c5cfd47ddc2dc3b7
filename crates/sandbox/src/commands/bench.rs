//! A fixed flight over the hills of seed 1, with no window.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Serialize;
use tetravox::prelude::*;
use tetravox::render::{Extras, Gpu, Renderer, Target};
use tetravox::scene::Size;
use tetravox::wgpu;
use tetravox::world::ViewerId;

use crate::arguments::Graphics;
use crate::output;

/// In blocks a second.
const SPEED: f64 = 100.0;
/// How far the eye keeps above the ground or the sea, in blocks.
const CLEARANCE: f64 = 30.0;
const FRAME: Duration = Duration::from_micros(16_667);

/// Fly a fixed path with no window, and report the times, the faces and the memory
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// The size of the frames
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,
    /// How long each of the two flights lasts, at 100 blocks a second
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u64).range(1..=3600))]
    seconds: u64,
    #[command(flatten)]
    graphics: Graphics,
}

/// In milliseconds.
#[derive(Serialize)]
struct Percentiles {
    p50: f64,
    p90: f64,
    p99: f64,
}

#[derive(Serialize)]
struct Report {
    adapter: String,
    quality: String,
    size: String,
    view_distance: f64,
    /// From the start to a drawn frame with the nearest 32 blocks in it.
    first_picture_s: f64,
    /// Generating, lighting, meshing and uploading a whole view from nothing, without drawing.
    load_s: f64,
    /// The whole of a frame, in a flight that draws.
    frame_ms: Percentiles,
    /// Culling and encoding, on the main thread.
    draw_cpu_ms: Percentiles,
    /// From submitting a frame until the device has finished it.
    gpu_ms: Percentiles,
    /// The main thread's streaming and uploading, in a flight at 60 frames a second that does not draw.
    streaming_ms: Percentiles,
    most_faces: usize,
    /// Of the chunks that hold any block. Light is not stored.
    bytes_a_cell: f64,
    peak_memory_mib: Option<u64>,
}

fn percentiles(times: impl Iterator<Item = Duration>) -> Percentiles {
    let mut times = Vec::from_iter(times);
    times.sort_unstable();
    let at = |percent: usize| {
        times.get(times.len() * percent / 100).map_or(0.0, |time| thousandths(time.as_secs_f64() * 1e3))
    };
    Percentiles { p50: at(50), p90: at(90), p99: at(99) }
}

fn thousandths(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

struct Flight {
    gpu: Gpu,
    hills: Hills,
    world: World,
    viewer: ViewerId,
    renderer: Renderer,
    view: View,
    target: wgpu::TextureView,
}

impl Flight {
    fn new(arguments: &Arguments) -> Result<Self> {
        let (gpu, hills) = (Gpu::headless()?, Hills::new(1));
        let mut world = World::new(hills.clone())?;
        let quality = arguments.graphics.quality.unwrap_or(gpu.suggested_quality());
        let target = gpu.device().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: arguments.size.width(),
                height: arguments.size.height(),
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        gpu.check()?;
        Ok(Self {
            viewer: world.add_viewer(Area::sphere(DVec3::ZERO, 0.0)),
            renderer: Renderer::new(gpu.device(), gpu.queue(), &mut world, quality),
            view: View::new(Camera::default()),
            target: target.create_view(&Default::default()),
            gpu,
            hills,
            world,
        })
    }

    /// Puts the camera some blocks along the path, which runs north-east from the origin.
    fn go_to(&mut self, along: f64) {
        let heading = DVec3::new(0.6, 0.0, -0.8);
        let ground = |along: f64| self.hills.height_at(heading.x * along, heading.z * along).max(0.0);
        let eye = (heading * along).with_y(ground(along) + CLEARANCE);
        self.view.camera = Camera::new(eye).looking_at(eye + heading.with_y(-0.15));
        self.world
            .move_viewer(self.viewer, Area::sphere(eye, self.world.detail_distance(self.view.distance)));
    }

    fn load(&mut self, along: f64, distance: f64) {
        self.view.distance = distance;
        self.go_to(along);
        self.world.update();
        while self.world.pending_columns() > 0 {
            self.stream();
            std::thread::sleep(FRAME / 4);
        }
        self.renderer.finish(&mut self.world, &self.view);
    }

    fn stream(&mut self) {
        self.world.update();
        self.renderer.update(&self.world, &self.view);
    }

    /// The time to encode a frame, and the time that the device then takes.
    fn draw(&mut self) -> [Duration; 2] {
        let encoding =
            timed(|| self.renderer.draw(&self.world, &self.view, &Extras::new(), &Target::new(&self.target)));
        [encoding, timed(|| drop(self.gpu.device().poll(wgpu::PollType::wait_indefinitely())))]
    }

    /// Calls `frame` again and again while flying on from a place for a time.
    fn fly<T>(&mut self, from: f64, length: Duration, mut frame: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let (start, mut frames) = (Instant::now(), Vec::new());
        while start.elapsed() < length {
            self.go_to(from + SPEED * start.elapsed().as_secs_f64());
            frames.push(frame(self));
        }
        frames
    }
}

fn measure(arguments: &Arguments) -> Result<Report> {
    let start = Instant::now();
    let distance = arguments.graphics.view_distance.map_or(View::DEFAULT_DISTANCE, f64::from);
    let mut flight = Flight::new(arguments)?;
    flight.load(-20_000.0, 32.0);
    flight.draw();
    let first_picture = start.elapsed();
    let load = timed(|| flight.load(0.0, distance));
    let filled = Vec::from_iter(
        flight.world.chunks().filter(|(_, chunk)| **chunk != Chunk::AIR).map(|(_, chunk)| chunk.memory()),
    );

    let length = Duration::from_secs(arguments.seconds);
    let drawn = flight.fly(0.0, length, |flight| {
        (timed(|| flight.stream()), flight.draw(), flight.renderer.figures().faces)
    });
    let streamed = flight.fly(SPEED * length.as_secs_f64(), length, |flight| {
        let work = timed(|| {
            flight.stream();
            flight.gpu.queue().submit([]);
        });
        std::thread::sleep(FRAME.saturating_sub(work));
        work
    });
    flight.gpu.check()?;
    Ok(Report {
        adapter: flight.gpu.name(),
        quality: flight.renderer.quality().to_string(),
        size: arguments.size.to_string(),
        view_distance: distance,
        first_picture_s: thousandths(first_picture.as_secs_f64()),
        load_s: thousandths(load.as_secs_f64()),
        frame_ms: percentiles(drawn.iter().map(|&(streaming, [cpu, gpu], _)| streaming + cpu + gpu)),
        draw_cpu_ms: percentiles(drawn.iter().map(|&(_, [cpu, _], _)| cpu)),
        gpu_ms: percentiles(drawn.iter().map(|&(_, [_, gpu], _)| gpu)),
        streaming_ms: percentiles(streamed.into_iter()),
        most_faces: drawn.iter().map(|&(.., faces)| faces).max().unwrap_or(0),
        bytes_a_cell: thousandths(filled.iter().sum::<usize>() as f64 / (filled.len().max(1) << 15) as f64),
        peak_memory_mib: peak_memory_mib(),
    })
}

/// The most that the process has had resident. Only Linux tells.
fn peak_memory_mib() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().strip_suffix("kB")?.trim().parse::<u64>().ok()? / 1024)
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    output::tell(format_args!("Loading, then flying for {} s.", 2 * arguments.seconds));
    let report = measure(&arguments)?;
    Ok(output::results(|out| {
        if arguments.json {
            return output::json_line(out, &report);
        }
        writeln!(out, "adapter        {}", report.adapter)?;
        writeln!(
            out,
            "settings       {} quality, {}, view distance {}",
            report.quality, report.size, report.view_distance
        )?;
        writeln!(
            out,
            "first picture  {:.2} s\nwhole view     {:.2} s",
            report.first_picture_s, report.load_s
        )?;
        writeln!(out, "in ms            median     90%     99%")?;
        let rows = [
            ("frame", &report.frame_ms),
            ("drawing, CPU", &report.draw_cpu_ms),
            ("drawing, GPU", &report.gpu_ms),
            ("streaming", &report.streaming_ms),
        ];
        for (name, Percentiles { p50, p90, p99 }) in rows {
            writeln!(out, "  {name:<13}{p50:>8.2}{p90:>8.2}{p99:>8.2}")?;
        }
        writeln!(
            out,
            "faces          {} at most\nchunks         {:.2} bytes a cell",
            report.most_faces, report.bytes_a_cell
        )?;
        report.peak_memory_mib.map_or(Ok(()), |memory| writeln!(out, "peak memory    {memory} MiB"))
    })?)
}
