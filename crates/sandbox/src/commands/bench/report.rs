use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;

/// In milliseconds.
#[derive(Serialize)]
pub(super) struct Percentiles {
    p50: f64,
    p90: f64,
    p99: f64,
}

#[derive(Serialize)]
pub(super) struct Report {
    pub adapter: String,
    pub quality: String,
    pub size: String,
    pub scale: f32,
    pub preset: String,
    pub hamlet: bool,
    pub view_distance: f64,
    pub models: u32,
    pub props: u32,
    /// From the start to a drawn frame with the nearest 32 blocks in it.
    pub first_picture_s: f64,
    /// Generating, lighting, meshing and uploading a whole view from nothing, without drawing.
    pub load_s: f64,
    /// The whole of a frame, in a flight that draws.
    pub frame_ms: Percentiles,
    /// Placing the models, culling and encoding, on the main thread.
    pub draw_cpu_ms: Percentiles,
    /// From submitting a frame until the device has finished it.
    pub gpu_ms: Percentiles,
    /// The main thread's streaming and uploading, in a flight at 60 frames a second that does not draw.
    pub streaming_ms: Percentiles,
    pub most_faces: usize,
    /// The mean memory of a cell, in the chunks that hold any block. Light is not stored.
    pub bytes_a_cell: f64,
    /// The most memory until the whole view was there.
    pub load_memory_mib: Option<u64>,
    pub peak_memory_mib: Option<u64>,
}

pub(super) fn percentiles(times: impl Iterator<Item = Duration>) -> Percentiles {
    let mut times = Vec::from_iter(times);
    times.sort_unstable();
    let at = |percent: usize| {
        times.get(times.len() * percent / 100).map_or(0.0, |time| thousandths(time.as_secs_f64() * 1e3))
    };
    Percentiles { p50: at(50), p90: at(90), p99: at(99) }
}

pub(super) fn thousandths(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}

impl Report {
    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "adapter        {}", self.adapter)?;
        writeln!(
            out,
            "land           {}{}",
            self.preset,
            if self.hamlet { ", with the hamlet" } else { "" }
        )?;
        writeln!(
            out,
            "settings       {} quality, {} at scale {}, view distance {}, {} models, {} props",
            self.quality, self.size, self.scale, self.view_distance, self.models, self.props
        )?;
        writeln!(out, "first picture  {:.2} s\nwhole view     {:.2} s", self.first_picture_s, self.load_s)?;
        writeln!(out, "in ms            median     90%     99%")?;
        let rows = [
            ("frame", &self.frame_ms),
            ("drawing, CPU", &self.draw_cpu_ms),
            ("drawing, GPU", &self.gpu_ms),
            ("streaming", &self.streaming_ms),
        ];
        for (name, Percentiles { p50, p90, p99 }) in rows {
            writeln!(out, "  {name:<13}{p50:>8.2}{p90:>8.2}{p99:>8.2}")?;
        }
        writeln!(
            out,
            "faces          {} at most\nchunks         {:.2} bytes a cell",
            self.most_faces, self.bytes_a_cell
        )?;
        let Some((loaded, peak)) = self.load_memory_mib.zip(self.peak_memory_mib) else { return Ok(()) };
        writeln!(out, "memory         {loaded} MiB once loaded, {peak} MiB at most")
    }
}
