//! The time that tools take, from nothing to an applied change, and on to its lit meshes.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::DVec3;
use tetravox_chunk::{Block, Chunk, ChunkPos, Grid, Material, Region};
use tetravox_edit::{
    ActionError, Brush, Cover, GroundBrush, Pitch, Plan, Relief, RoofStyle, Selection, Sweep, matching_shapes,
};
use tetravox_remesh::WorldMeshes;
use tetravox_scene::{Camera, View};
use tetravox_shape::{Axis, Shape};
use tetravox_world::{Area, World};

fn main() -> Result<(), ActionError> {
    let mut world = World::new(|_: ChunkPos| Chunk::AIR)?;
    let [stone, brick] = [world.material("stone")?, world.material("brick")?];
    world.load(Region::new([-96; 3], [95; 3]))?;
    world.add_viewer(Area::region(Region::new([-96; 3], [95; 3]))?);
    world.fill(Region::new([-96; 3], [95, -1, 95]), stone)?;

    // Off the chunk borders and half in the ground, as a builder would put it.
    let ball = Region::new([-21, -27, -19], [42, 36, 44]);
    let roof = Brush::roof(Region::new([-32, 0, -32], [31, 0, 31]), Pitch::default(), RoofStyle::Hipped);
    let small = Region::new([-9, -5, -7], [14, 18, 16]);
    tool("sphere of radius 12", &mut world, |world| Brush::sphere(small).add(world, brick))?;
    tool("sphere of radius 32", &mut world, |world| Brush::sphere(ball).add(world, brick))?;
    tool("hollow sphere of radius 32", &mut world, |world| Brush::sphere(ball).hollow().add(world, brick))?;
    tool("cylinder of radius 32", &mut world, |world| Brush::cylinder(ball, Axis::Y).add(world, brick))?;
    tool("roof 64 wide", &mut world, |world| roof.add(world, brick))?;
    tool("move 64 cubed", &mut world, |world| Selection::new(ball)?.moved(world, [5, 5, 5].into()))?;

    strokes(&mut world)?;

    world.set([0, 0, -1], Block::new(Shape::SLOPE, brick))?;
    report("match", || {
        let start = Instant::now();
        black_box(matching_shapes(&world, [0, 0, 0], 9));
        Ok([start.elapsed(); 2])
    })
}

/// What one click or one dab of build mode asks for, on rolling ground.
fn strokes(world: &mut World) -> Result<(), ActionError> {
    let [brick, water, sand] = [world.material("brick")?, world.material("water")?, world.material("sand")?];
    for (relief, x, z) in
        [(Relief::Raise(12), 0.0, 0.0), (Relief::Raise(6), 30.0, 24.0), (Relief::Lower(6), -50.0, 50.0)]
    {
        relief.plan(world, DVec3::new(x, 0.0, z), 28)?.apply(world)?;
    }
    let walls = Region::new([40, 0, -80], [71, 3, -49]);
    Selection::new(walls)?.walls(brick).apply(world)?;
    let cover = Cover::new(walls, Pitch::default(), RoofStyle::Hipped).with_overhang(1);
    tool("cover 32 wide", world, |world| cover.plan(world, brick))?;
    cover.plan(world, brick)?.apply(world)?;
    tool("dormer", world, |world| Plan::dormer(world, [55, 8, -52], 4, brick, sand.into()))?;

    let points = [[-48.0, 0.0, -14.0], [-16.0, 5.0, 10.0], [16.0, 6.0, -8.0], [44.0, 2.0, 12.0]];
    let sweeps = [
        ("wall", Sweep::wall(points, 1.0, 4.0).on_ground(), brick),
        ("beam", Sweep::beam(points, 2.0), brick),
        ("row", Sweep::row(points, 1.0), brick),
        ("road", Sweep::road(points, 4.0), brick),
        ("stream", Sweep::stream(points, 4.0), water),
        ("tunnel", Sweep::tunnel(points, 4.0, 4.0), brick),
    ];
    for (name, sweep, material) in sweeps {
        tool(&format!("{name} 110 long"), world, |world| sweep.plan(world, material))?;
    }
    let tree = Arc::new(Grid::from_fn([7, 9, 7], |cell| {
        Block::cube(if cell.y > 3 || (cell.x, cell.z) == (3, 3) { brick } else { Material::AIR })
    }));
    for radius in [8, 32] {
        let brushes = [
            ("raise", GroundBrush::relief(Relief::Raise(2), radius)),
            ("flatten", GroundBrush::relief(Relief::Flatten, radius)),
            ("smooth", GroundBrush::relief(Relief::Smooth, radius)),
            ("spray", GroundBrush::paint([sand, brick], radius)),
            ("scatter", GroundBrush::scatter([tree.clone()], 100, radius)),
        ];
        for (name, brush) in brushes {
            tool(&format!("{name} of radius {radius}"), world, |world| {
                brush.plan(world, DVec3::new(10.0, 9.0, 4.0))
            })?;
        }
    }
    tool("flood 56 wide", world, |world| Plan::flood(world, [-50, -1, 50], water))?;
    tool("flood that is refused", world, |world| {
        Ok::<_, ActionError>(Plan::flood(world, [-50, 0, 50], water).unwrap_or_default())
    })?;
    Plan::flood(world, [-50, -1, 50], water)?.apply(world)?;
    tool("drain 56 wide", world, |world| Plan::drain(world, [-50, -1, 50]))
}

fn tool<E>(name: &str, world: &mut World, plan: impl Fn(&World) -> Result<Plan, E>) -> Result<(), ActionError>
where
    ActionError: From<E>,
{
    let (view, mut meshes) = (View::new(Camera::new([0.0, 40.0, 40.0])), WorldMeshes::new(world));
    let mut show = |world: &mut World| {
        meshes.finish(world, &view);
        meshes.drain().for_each(drop);
    };
    report(name, || {
        show(world);
        let start = Instant::now();
        let change = plan(world)?.apply(world).map_err(ActionError::World)?;
        let applied = start.elapsed();
        show(world);
        let shown = start.elapsed();
        world.apply(&change.reversed()).map(|()| [applied, shown]).map_err(ActionError::World)
    })
}

/// Prints the medians of 15 runs.
fn report(
    name: &str,
    mut run: impl FnMut() -> Result<[Duration; 2], ActionError>,
) -> Result<(), ActionError> {
    let mut runs = (0..15).map(|_| run()).collect::<Result<Vec<_>, _>>()?;
    let [applied, shown] = [0, 1]
        .map(|stage| runs.select_nth_unstable_by_key(7, |times| times[stage]).1[stage].as_secs_f64() * 1e3);
    println!(r#"{{"name":"{name}","applied_ms":{applied:.2},"shown_ms":{shown:.2}}}"#);
    Ok(())
}
