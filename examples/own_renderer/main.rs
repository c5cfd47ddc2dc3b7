//! A world among a program's own triangles, on its own wgpu device and textures, from two cameras:
//! `cargo run --example own_renderer` writes `front.png` and `above.png`.

mod canvas;
mod sheet;

use tetravox::prelude::*;
use tetravox::render::{Extras, Quality, Renderer, Target};
use tetravox::wgpu;
use tetravox::world::BoxError;

use canvas::Canvas;
use sheet::Sheet;

fn main() -> Result<(), BoxError> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let (canvas, sheet) = (Canvas::new(&device), Sheet::new(&device));

    // One pillar stands before the sheet, and one behind it.
    let mut world = World::new(Flat::new())?;
    let brick = world.material("brick")?;
    world.fill(Region::new([-2, 0, 1], [-2, 3, 1]), brick)?;
    world.fill(Region::new([1, 0, -2], [1, 5, -2]), brick)?;
    let mut renderer = Renderer::new(&device, &queue, &mut world, Quality::Medium);

    for (name, eye) in [("front.png", [0.0, 2.0, 9.0]), ("above.png", [7.0, 8.0, 6.0])] {
        let mut view = View::new(Camera::new(eye).looking_at([0.0, 2.0, 0.0]));
        view.distance = 96.0;
        world.add_viewer(Area::sphere(eye, view.distance));
        // A loop that cannot wait calls `world.update()` and `renderer.update(..)` in each frame instead.
        renderer.finish(&mut world, &view);

        renderer.draw(&world, &view, &Extras::new(), &Target::new(&canvas.color).with_depth(&canvas.depth));
        sheet.draw(&device, &queue, &canvas, &view.camera);
        canvas.read(&device, &queue)?.save_png(name)?;
        println!("wrote {name}");
    }
    Ok(())
}
