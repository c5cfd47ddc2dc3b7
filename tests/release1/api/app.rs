use tetravox::app::{Desktop, Headless, WindowSettings};
use tetravox::input::Input;
use tetravox::prelude::*;
use tetravox::scene::Size;
use tetravox::{Error, Result, egui, store};

use super::assert_near;
use super::scene::{hues, two_colours};
use crate::folder::Folder;

/// Keeps the camera over one cell.
struct Hovering;

impl Rig for Hovering {
    fn steer(&mut self, camera: &mut Camera, _world: &World, _input: &Input, _seconds: f64) {
        *camera = Camera::new([0.3, 3.0, 0.6]).looking_at([0.4, 0.0, 0.5]);
    }
}

/// Has every method of a game.
#[derive(Default)]
struct Digging {
    steps: u32,
    dug: u32,
}

impl Game for Digging {
    fn start(&mut self, context: &mut Context) -> Result<()> {
        context.input.bind("dig", [Button::E]);
        context.view.distance = 16.0;
        Ok(())
    }

    fn step(&mut self, _context: &mut Context) -> Result<()> {
        self.steps += 1;
        Ok(())
    }

    fn frame(&mut self, context: &mut Context) -> Result<()> {
        context.steer(&mut Hovering);
        if let Some(hit) = context.pointed_at(6.0) {
            context.extras.outline(hit.cell, hit.block.shape(), [1.0; 4]);
            if context.input.pressed("dig") {
                context.world.set(hit.cell, Block::AIR)?;
                self.dug += 1;
            }
        }
        Ok(())
    }

    fn interface(&mut self, context: &mut Context, ui: &mut egui::Ui) -> Result<()> {
        ui.heading(format!("{} dug", self.dug));
        if ui.button("Leave").clicked() {
            context.quit();
        }
        Ok(())
    }

    fn may_close(&mut self, _context: &mut Context) -> bool {
        true
    }

    fn stop(&mut self, context: &mut Context) -> Result<()> {
        context.world.set_data("dug", self.dug.to_string());
        Ok(())
    }
}

/// Has none.
struct Idle;

impl Game for Idle {}

struct Failing;

impl Game for Failing {
    fn frame(&mut self, _context: &mut Context) -> Result<()> {
        Err(Error::other("lost"))
    }
}

// These need a window, so only their signatures are held.
const _: fn(App) -> Result<()> = App::run;
const _: fn(App, Idle) -> Result<()> = App::play;
const _: fn(App, Desktop, Idle) -> Result<()> = App::play_on;
const _: fn() -> Result<Desktop> = Desktop::connect;

#[test]
fn a_game_is_played_without_a_window_and_saved_when_it_stops() -> Result<()> {
    let folder = Folder::new();
    let (world, _) = store::create(folder.path("game.tvx"), Flat::new())?;
    let mut run: Headless<Digging> = App::new(world).title("Digging").headless(Digging::default())?;
    run.wait(0.5)?;
    assert!((29..=31).contains(&run.game().steps) && Context::STEP == 1.0 / 60.0);
    run.point_at([0.4, 0.0, 0.5])?;
    run.tap(Button::E)?;
    run.hold(Button::E, 0.1)?;
    assert!(run.shows("2 dug") && run.context().window.title == "Digging" && !run.has_quit());
    run.click("Leave")?;
    assert!(run.has_quit());
    run.stop()?;

    let (world, _) = store::open_read_only(folder.path("game.tvx"))?;
    assert_eq!((world.data("dug")?, world.read_block([0, -2, 0])?), (Some(b"2".to_vec()), Block::AIR));
    Ok(())
}

#[test]
fn the_context_points_takes_pictures_and_changes_worlds() -> Result<()> {
    let ((world, view), mut window) = (two_colours(), WindowSettings::default());
    window.vsync = false;
    let mut run = App::new(world).view(view).window(window).headless(Idle)?;
    run.point_at([6.5, 9.5, 1.0])?;
    let context: &mut Context = run.context();
    assert_near(
        context.pointer_ray().unwrap().at(context.pointed_at(9.0).unwrap().distance),
        [6.5, 9.5, 1.0],
    );
    assert_eq!(hues(&context.picture(Size::new(32, 24)?)?), ['r', 'g', 'g']);
    assert!(context.gpu().is_none() && context.renderer().is_none() && !context.window.vsync);
    context.capture_pointer(true);
    assert!(context.pointer_is_captured());
    let old: World = context.replace_world(World::new(Void::new())?);
    assert!(!old.read_block([0; 3])?.is_air() && context.world.read_block([0; 3])?.is_air());
    run.stop()
}

#[test]
fn a_games_own_error_comes_back() -> Result<()> {
    let (world, view) = two_colours();
    let mut run = App::new(world).view(view).headless(Failing)?;
    assert!(matches!(run.frame(), Err(Error::Other(cause)) if cause.to_string() == "lost"));
    Ok(())
}
