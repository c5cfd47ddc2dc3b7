use tetravox::egui;
use tetravox::prelude::*;

const SIGN: DVec3 = DVec3::new(3.0, 2.0, -9.0);

#[derive(Default)]
struct Counter {
    clicks: u32,
    sign: Option<egui::Pos2>,
}

impl Game for Counter {
    fn interface(&mut self, context: &mut Context, ui: &mut egui::Ui) -> tetravox::Result<()> {
        egui::Window::new("Counter").show(ui.ctx(), |ui| {
            self.clicks += u32::from(ui.button("More").clicked());
            ui.label(format!("{} so far", self.clicks));
        });
        self.sign = context.on_screen(ui, SIGN);
        Ok(())
    }
}

#[test]
fn a_script_clicks_buttons_and_reads_labels() {
    let mut run = App::new(World::new(Void::new()).unwrap()).headless(Counter::default()).unwrap();
    run.click("More").unwrap();
    run.click("More").unwrap();
    assert!(run.shows("2 so") && !run.shows("1 so"));
    assert!(run.click("Less").unwrap_err().to_string().contains("\"More\""));
    run.context().capture_pointer(true);
    assert!(run.click("More").is_err());
}

#[test]
fn a_place_shows_where_the_pointers_ray_goes_through_it() {
    let view = View::new(Camera::new([1.0, 5.0, 2.0]).looking_at([4.0, 0.0, -7.0]));
    let mut run = App::new(World::new(Void::new()).unwrap()).view(view).headless(Counter::default()).unwrap();
    run.point_at(SIGN).unwrap();
    let ray = run.context().pointer_ray().unwrap();
    assert!(ray.at(SIGN.distance(ray.origin())).distance(SIGN) < 1e-9);
    let pixel = (run.context().input.cursor().unwrap() * DVec2::new(1280.0, 720.0)).as_vec2();
    assert!(run.game().sign.unwrap().distance(pixel.to_array().into()) < 0.01);
    assert!(run.point_at(-SIGN).is_err() && run.point_at([900.0, 0.0, -9.0]).is_err());
}
