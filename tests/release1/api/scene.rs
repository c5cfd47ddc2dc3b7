use tetravox::chunk::Texture;
use tetravox::materials::Image;
use tetravox::prelude::*;
use tetravox::scene::{Daylight, Looks, Picture, PictureError, Shading, Size, Tracer};

use super::assert_near;
use crate::folder::Folder;

/// A view of a wall that is red on the left and green on the right.
pub fn two_colours() -> (World, View) {
    let mut world = World::new(Void::new()).unwrap();
    for (name, x) in [("#ff0000", 0), ("#00ff00", 8)] {
        let colour = world.material(name).unwrap();
        world.fill(Region::new([x, 0, 0], [x + 7, 15, 0]), colour).unwrap();
    }
    world.add_viewer(Area::sphere([8.0, 8.0, 6.0], 48.0));
    world.finish_loading();
    let mut view = View::new(Camera::new([8.1, 8.3, 6.0]));
    (view.distance, view.daylight) = (32.0, Daylight::at_hour(12.0));
    (world, view)
}

/// The strongest channel at the left, in the middle and at the right. Exact pixels are not promised.
pub fn hues(picture: &Picture) -> [char; 3] {
    let (width, height) = (picture.size().width() as usize, picture.size().height() as usize);
    [width / 8, width / 2 + 2, width * 7 / 8].map(|x| {
        let pixel: [u8; 4] = picture.pixels()[height / 2 * width + x];
        ['r', 'g', 'b'][(0..3).max_by_key(|&channel| pixel[channel]).unwrap()]
    })
}

#[test]
fn a_camera_looks_north_at_first_and_projects_what_its_rays_meet() {
    let mut camera: Camera = Camera::new([1.0, 2.0, 3.0]);
    assert_near(camera.forward(), [0.0, 0.0, -1.0]);
    camera.turn(std::f64::consts::FRAC_PI_2, 0.0);
    assert_near(camera.rotation() * DVec3::NEG_Z, [-1.0, 0.0, 0.0]);
    let camera = camera.looking_at([1.0, 5.0, 7.0]);
    assert_near(camera.forward(), [0.0, 0.6, 0.8]);
    let point: DVec2 = camera.project(camera.ray([0.25, 0.75], 2.0).unwrap().at(9.0), 2.0).unwrap();
    assert_near(point.extend(0.0), [0.25, 0.75, 0.0]);
    assert_eq!(camera.project([1.0, -1.0, -1.0], 2.0), None);
}

#[test]
fn noon_is_brighter_than_midnight() {
    let [noon, midnight] = [12.0, 0.0].map(Daylight::at_hour);
    assert!(
        noon.sun.y > 0.0 && noon.ambient.length() > midnight.ambient.length() && noon.stars < midnight.stars
    );
}

#[test]
fn the_tracer_draws_worlds_and_grids() -> tetravox::Result<()> {
    let (world, mut view) = two_colours();
    let (looks, size) = (Looks::new(world.materials()), Size::new(32, 24)?);
    for shading in [Shading::Lit, Shading::Albedo] {
        view.shading = shading;
        assert_eq!(hues(&Tracer::new(&looks).world(&world, &view, size, || ())), ['r', 'g', 'g']);
    }
    let grid = world.read_grid(Region::new([0; 3], [15, 15, 0]))?;
    let icon = Tracer::new(&looks).grid(&grid, view.camera, size);
    let opaque = || icon.pixels().iter().filter(|pixel| pixel[3] == 255);
    assert!(opaque().any(|[red, green, ..]| red > green) && opaque().any(|[red, green, ..]| green > red));
    assert_eq!(icon.pixels()[0][3], 0);
    Ok(())
}

#[test]
fn a_picture_is_saved_as_a_png() -> tetravox::Result<()> {
    let (folder, size): (_, Size) = (Folder::new(), "3x2".parse()?);
    assert!(size.aspect() == 1.5 && matches!(Size::new(0, 1), Err(PictureError::Size(_))));
    let mut picture = Picture::new(size);
    picture.rows_mut().enumerate().for_each(|(y, row)| row.fill([y as u8, 20, 30, 255]));
    picture.save_png(folder.path("a.png"))?;
    let read = Image::decode(&Texture::from_png(std::fs::read(folder.path("a.png")).unwrap()))?;
    assert_eq!((read.width(), read.pixels()), (3, picture.pixels()));
    Ok(())
}
