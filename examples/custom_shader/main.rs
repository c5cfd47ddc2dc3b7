//! Lava, a waving flag and a sonar sweep from a game's own WGSL: `cargo run --example custom_shader`.

use tetravox::materials::Image;
use tetravox::mesh::Triangles;
use tetravox::prelude::*;

struct Show {
    orbit: Orbit,
    lava: Material,
    flag: Mesh,
    spark: Mesh,
    flow: Shader,
    wave: Shader,
    sonar: Shader,
}

impl Game for Show {
    fn frame(&mut self, context: &mut Context) -> tetravox::Result<()> {
        context.steer(&mut self.orbit);
        let seconds = context.view.seconds;
        context.extras.shade(self.lava, &self.flow);
        context.extras.mesh(&self.flag, Instance::at([-4.75, 3.0, -3.9])).shader(&self.wave);
        for number in (0..24).map(f64::from) {
            let (age, angle) = ((seconds / 3.0 + number * 0.37).fract(), number * 2.4);
            let place = DVec3::new(2.0 * angle.cos(), 4.0 * age, 2.0 * angle.sin());
            context.extras.mesh(&self.spark, Instance::at(place).scaled(0.4 * (1.0 - age as f32)));
        }
        self.sonar.set("middle", (-context.view.camera.position).as_vec3())?;
        context.extras.pass(&self.sonar);
        Ok(())
    }
}

/// A striped sheet of 3 × 2 blocks, in strips narrow enough to bend.
fn flag() -> tetravox::Result<Mesh> {
    let mut sheet = Triangles::default();
    for u in (0..=24).map(|strip| strip as f32 / 24.0) {
        sheet.positions.extend([[3.0 * u, 0.0, 0.0], [3.0 * u, 2.0, 0.0]]);
        sheet.uvs.extend([[u, 1.0], [u, 0.0]]);
    }
    sheet.indices.extend((0..24).flat_map(|strip| [0, 2, 1, 1, 2, 3].map(|corner| 2 * strip + corner)));
    let stripes = Image::from_fn(1, 8, |_, row| if row % 2 == 0 { [30, 70, 200, 255] } else { [255; 4] })?;
    Ok(Mesh::new(&sheet)?.textured(&stripes))
}

fn spark() -> tetravox::Result<Mesh> {
    let alpha = |x: u32, y: u32| (255.0 - 34.0 * (x as f32 - 7.5).hypot(y as f32 - 7.5)) as u8;
    Ok(Mesh::billboard(&Image::from_fn(16, 16, |x, y| [255, 220, 120, alpha(x, y)])?).translucent())
}

fn main() -> tetravox::Result<()> {
    let mut world = World::new(Flat::new())?;
    let mut lava = MaterialDef::colored("lava", [255, 90, 10]);
    lava.light = [14, 7, 2];
    let (lava, stone) = (world.add_material(lava)?, world.material("dark_stone")?);
    world.fill(Region::new([-4, -1, -4], [3, -1, 3]), stone)?;
    world.fill(Region::new([-3, -1, -3], [2, -1, 2]), lava)?;
    world.fill(Region::new([-5, 0, -4], [-5, 4, -4]), Block::new(Shape::POST, stone))?;

    let mut wave = Shader::new("wave.wgsl", include_str!("wave.wgsl"))?;
    wave.set("wind", 0.12)?;
    let show = Show {
        orbit: Orbit::new([0.0, 1.5, 0.0], 12.0),
        lava,
        flag: flag()?,
        spark: spark()?,
        flow: Shader::new("lava.wgsl", include_str!("lava.wgsl"))?,
        wave,
        sonar: Shader::new("sonar.wgsl", include_str!("sonar.wgsl"))?,
    };
    let view = View::new(Camera::new([2.0, 4.0, 9.0]).looking_at(DVec3::ZERO));
    App::new(world).title("Tetravox shaders").view(view).play(show)
}
