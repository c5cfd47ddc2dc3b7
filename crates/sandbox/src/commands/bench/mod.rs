//! A fixed flight with no window.

mod course;
mod flight;
mod flock;
mod garden;
mod meters;
mod report;

use std::time::{Duration, Instant};

use anyhow::Result;
use tetravox::prelude::*;
use tetravox::scene::Size;
use tetravox::terrain::Preset;

use crate::arguments::{Graphics, preset_names};
use crate::output;
use flight::Flight;
use meters::{peak_memory_mib, timed};
use report::{Report, percentiles, thousandths};

const FRAME: Duration = Duration::from_micros(16_667);

/// Fly a fixed path with no window, and report the times, the faces and the memory
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// The land to fly over [default: hills, or wilds with --hamlet]
    #[arg(long, ignore_case = true, value_parser = preset_names())]
    preset: Option<Preset>,
    /// Build the hamlet, and start at a new player's first view of it
    #[arg(long)]
    hamlet: bool,
    /// The size of the frames
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,
    /// Draw the world at this share of each side, and stretch it
    #[arg(long, value_name = "SHARE", default_value_t = 1.0, value_parser = parse_scale)]
    scale: f32,
    /// How long each of the two flights lasts
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// In blocks a second
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(..=10_000))]
    speed: u32,
    /// How many moving models fly ahead of the camera
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    models: u32,
    /// How many props stand on the ground ahead of the start
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=100_000))]
    props: u32,
    /// Draw as on a real GPU, whatever the adapter, to time the main thread
    #[arg(long, hide = true)]
    as_gpu: bool,
    #[command(flatten)]
    graphics: Graphics,
}

fn parse_scale(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|scale| (0.25..=1.0).contains(scale)).ok_or("write a number from 0.25 to 1")
}

fn measure(arguments: &Arguments) -> Result<Report> {
    let start = Instant::now();
    let distance = arguments.graphics.view_distance.map_or(View::DEFAULT_DISTANCE, f64::from);
    let mut flight = Flight::new(arguments)?;
    flight.load(-20_000.0, 32.0);
    flight.draw();
    let first_picture = start.elapsed();
    let load = timed(|| flight.load(0.0, distance)).elapsed;
    let load_memory_mib = peak_memory_mib();
    let filled = Vec::from_iter(
        flight.world.chunks().filter(|(_, chunk)| **chunk != Chunk::AIR).map(|(_, chunk)| chunk.memory()),
    );

    let length = Duration::from_secs(arguments.seconds);
    let drawn = flight.fly(0.0, length, |flight| {
        (timed(|| flight.stream()), flight.draw(), flight.renderer.figures().faces)
    });
    let streamed = flight.fly(f64::from(arguments.speed) * length.as_secs_f64(), length, |flight| {
        let work = timed(|| {
            flight.stream();
            flight.gpu.queue().submit([]);
        });
        std::thread::sleep(FRAME.saturating_sub(work.elapsed));
        work.own
    });
    flight.gpu.check()?;
    Ok(Report {
        adapter: flight.gpu.name(),
        quality: flight.renderer.quality().to_string(),
        size: arguments.size.to_string(),
        scale: arguments.scale,
        preset: flight.world.generator().identity().name,
        hamlet: arguments.hamlet,
        view_distance: distance,
        models: arguments.models,
        props: arguments.props,
        first_picture_s: thousandths(first_picture.as_secs_f64()),
        load_s: thousandths(load.as_secs_f64()),
        frame_ms: percentiles(
            drawn.iter().map(|&(streaming, [cpu, gpu], _)| streaming.elapsed + cpu.elapsed + gpu.elapsed),
        ),
        draw_cpu_ms: percentiles(drawn.iter().map(|&(_, [cpu, _], _)| cpu.own)),
        gpu_ms: percentiles(drawn.iter().map(|&(_, [_, gpu], _)| gpu.elapsed)),
        streaming_ms: percentiles(streamed.into_iter()),
        most_faces: drawn.iter().map(|&(.., faces)| faces).max().unwrap_or(0),
        bytes_a_cell: thousandths(filled.iter().sum::<usize>() as f64 / (filled.len().max(1) << 15) as f64),
        load_memory_mib,
        peak_memory_mib: peak_memory_mib(),
    })
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    output::tell(format_args!("Loading, then flying for {} s.", 2 * arguments.seconds));
    let report = measure(&arguments)?;
    Ok(output::results(
        |out| if arguments.json { output::json_line(out, &report) } else { report.write(out) },
    )?)
}
