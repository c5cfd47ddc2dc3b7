use std::path::PathBuf;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use indicatif::{ProgressBar, ProgressStyle};
use tetravox::console::WeatherChoice;
use tetravox::prelude::*;
use tetravox::render::{Extras, Gpu, Quality, Renderer};
use tetravox::scene::{Daylight, Looks, Picture, Size, Tracer};
use tetravox::world::Event;

use crate::arguments::{Graphics, MaterialFolders, Terrain, parse_point};
use crate::player::SavedPlayer;
use crate::sharing::WorldSource;
use crate::{buried, gallery, output, showcase, weather};

/// Ray casts know no levels of detail, so all that they show has to be loaded. In blocks.
const FARTHEST_RAY: f64 = 512.0;

/// Draw a picture to a PNG file, with no window
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The world's file, which is not changed, or an invite; without it, a new world
    #[arg(value_parser = WorldSource::parser())]
    world: Option<WorldSource>,
    /// The picture's file
    #[arg(long, value_name = "F.png")]
    out: PathBuf,
    /// Where the eye is [default: the player's]
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true)]
    camera: Option<DVec3>,
    /// The point in the middle of the picture [default: the way that the player looks]
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true)]
    look_at: Option<DVec3>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,
    /// Draw by ray casts, which needs no graphics adapter
    #[arg(long)]
    cpu: bool,
    /// The hour of the day, from 0 to 24 [default: the world's]
    #[arg(long, value_name = "HOUR", value_parser = parse_hour)]
    time: Option<f64>,
    /// The weather [default: the world's, or clear]
    #[arg(long, value_parser = PossibleValuesParser::new(["clear", "rain", "snow"]))]
    weather: Option<String>,
    #[command(flatten)]
    terrain: Terrain,
    #[command(flatten)]
    graphics: Graphics,
    #[command(flatten)]
    materials: MaterialFolders,
}

fn parse_hour(text: &str) -> Result<f64, &'static str> {
    let hour = text.parse().ok().filter(|hour| (0.0..=24.0).contains(hour));
    hour.ok_or("an hour is a number from 0 to 24, such as 17.5")
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    let (mut world, _tool) = match &arguments.world {
        Some(source) => source.read(&arguments.materials, &arguments.out)?,
        None => (new_world(&arguments.terrain, &arguments.materials)?, None),
    };
    let player = SavedPlayer::of(&world);
    let mut view = View::new(player.camera(&world));
    view.camera.position = arguments.camera.unwrap_or(view.camera.position);
    view.camera = arguments.look_at.map_or(view.camera, |target| view.camera.looking_at(target));
    view.distance = arguments.graphics.view_distance.map_or(view.distance, f64::from);
    view.daylight = Daylight::at_hour(arguments.time.unwrap_or(player.hour()));
    let choice = arguments.weather.as_deref().and_then(|name| name.parse::<WeatherChoice>().ok());
    view.weather = weather::fixed(choice.unwrap_or(player.weather())).unwrap_or_default();
    if arguments.time.is_none() {
        gallery::light(&world, &mut view);
    }
    if let Some(warning) = buried::warning(&world, view.camera.position) {
        output::tell(format_args!("warning: {warning}"));
    }
    // One picture can afford the best, even on a software adapter.
    let quality = (!arguments.cpu).then(|| arguments.graphics.quality.unwrap_or(Quality::High));
    Ok(draw(&mut world, &view, arguments.size, quality)?.save_png(&arguments.out)?)
}

/// The world that a new player would get, kept only in memory.
pub(crate) fn new_world(terrain: &Terrain, materials: &MaterialFolders) -> Result<World> {
    let terrain = &terrain.or_demo();
    let mut world = World::builder(terrain.generator()).materials(materials.load()?).build()?;
    showcase::stamp(&mut world, terrain)?;
    Ok(world)
}

/// Draws on the GPU at a quality, or by ray casts when there is no quality or no adapter.
pub(crate) fn draw(world: &mut World, view: &View, size: Size, quality: Option<Quality>) -> Result<Picture> {
    match quality.map(|quality| Gpu::headless().map(|gpu| (gpu, quality))) {
        Some(Ok((gpu, quality))) => {
            load(world, view.camera.position, world.detail_distance(view.distance));
            let mut renderer = Renderer::new(gpu.device(), gpu.queue(), world, quality);
            renderer.finish(world, view);
            if let Some(blocks) = renderer.figures().budget_cutoff {
                output::tell(format_args!(
                    "warning: the view has too much detail to keep in memory, so what is more than about {blocks} \
                     blocks away is left out of the picture"
                ));
            }
            let picture = renderer.picture(world, view, &Extras::new(), size);
            gpu.check()?;
            return Ok(picture?);
        }
        Some(Err(error)) => output::tell(format_args!("{error}\nDrawing by ray casts instead.")),
        None => {}
    }
    let mut view = *view;
    view.distance = view.distance.min(FARTHEST_RAY);
    load(world, view.camera.position, view.distance);
    let progress = progress_bar("drawing", size.height().into());
    let picture = Tracer::new(&Looks::new(world.materials())).world(world, &view, size, || progress.inc(1));
    progress.finish_and_clear();
    Ok(picture)
}

fn load(world: &mut World, eye: DVec3, distance: f64) {
    let events = world.subscribe();
    world.add_viewer(Area::sphere(eye, distance));
    world.update();
    let columns = world.pending_columns();
    let progress = progress_bar("loading", columns as u64);
    while !progress.is_hidden() && world.pending_columns() > 0 {
        std::thread::sleep(std::time::Duration::from_millis(10));
        world.update();
        progress.set_position(columns.saturating_sub(world.pending_columns()) as u64);
    }
    world.finish_loading();
    progress.finish_and_clear();

    let mut failures = events.drain().filter_map(|event| match event {
        Event::ChunkFailed(_, error) => Some(error),
        _ => None,
    });
    if let Some(first) = failures.next() {
        output::tell(format_args!("warning: {first}"));
        output::tell(format_args!("warning: chunks left out of the picture: {}", 1 + failures.count()));
    }
}

fn progress_bar(step: &'static str, length: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {bar:40} {percent}%").unwrap_or(ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_message(step)
}
