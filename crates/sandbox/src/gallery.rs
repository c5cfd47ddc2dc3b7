//! A visit to the gallery: where it starts, how it is lit, and which shape of the table is aimed at.

use tetravox::edit::Aim;
use tetravox::prelude::*;
use tetravox::scene::Daylight;
use tetravox::terrain::Gallery;

/// The distance between two shapes, in cells.
pub(crate) const SPACING: i32 = 3;
/// The codes of the shape that a visit starts at, which is bevelled in all three axes.
const FIRST: IVec3 = IVec3::new(16, 24, 16);
/// From its middle to the eye, which is in a gangway between the shapes.
const TO_EYE: DVec3 = DVec3::new(4.4, 1.7, 6.4);
/// How far one sees inside the grid, in blocks.
const DEPTH: f64 = 44.0;

pub(crate) fn is_gallery(world: &World) -> bool {
    world.generator().identity() == Gallery::new().identity()
}

/// Inside the grid, the sky gives way to a dark ground into which the far shapes fade, so that the near ones show.
pub(crate) fn light(world: &World, view: &mut View) {
    if Gallery::region().grown(SPACING as u16).contains(CellPos::containing(view.camera.position))
        && is_gallery(world)
    {
        let mut light = Daylight::with_sun(Vec3::new(0.35, 0.8, 0.6));
        (light.zenith, light.horizon) = (Vec3::new(0.006, 0.008, 0.022), Vec3::new(0.016, 0.02, 0.045));
        (light.ambient, light.direct, light.glow, light.clouds) =
            (Vec3::new(0.12, 0.13, 0.2), Vec3::new(0.34, 0.3, 0.26), Vec3::ZERO, 0.0);
        (view.daylight, view.distance, view.work_light) =
            (light, view.distance.min(DEPTH), view.work_light.max(0.1));
    }
}

pub(crate) fn first_camera() -> Camera {
    let middle = (Gallery::region().min() + FIRST * SPACING).center();
    Camera::new(middle + TO_EYE).looking_at(middle - 0.1)
}

/// The table's own ID of the shape aimed at, unless that has been changed.
pub(crate) fn exhibit(world: &World, aim: &Aim) -> Option<Shape> {
    Gallery::shape_at(aim.crossing().cell)
        .filter(|shape| shape.canonical() == aim.shape() && is_gallery(world))
}

/// The cells of a shape's line of the table, with the shapes in them.
pub(crate) fn line(cell: CellPos, shape: Shape, axis: Axis) -> impl Iterator<Item = (CellPos, Shape)> {
    let step =
        move |other: Shape| i32::from(other.extent(axis).code()) - i32::from(shape.extent(axis).code());
    shape.line(axis).map(move |other| (cell + IVec3::AXES[axis.index()] * SPACING * step(other), other))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_visit_starts_inside_the_grid_aimed_at_a_shape_whose_lines_are_where_the_table_has_them() {
        let (mut world, camera) = (World::new(Gallery::new()).unwrap(), first_camera());
        world.load(Region::from(CellPos::containing(camera.position)).grown(12)).unwrap();
        assert!(Gallery::region().contains(CellPos::containing(camera.position)));
        let aim = Aim::cast(&world, Ray::new(camera.position, camera.forward()).unwrap(), 10.0).unwrap();
        let shape = exhibit(&world, &aim).unwrap();
        for (cell, other) in Axis::ALL.into_iter().flat_map(|axis| line(aim.crossing().cell, shape, axis)) {
            assert_eq!(Gallery::shape_at(cell), Some(other));
        }
    }
}
