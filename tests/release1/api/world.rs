use std::sync::Arc;

use tetravox::chunk::Crossing;
use tetravox::light::Light;
use tetravox::prelude::*;
use tetravox::world::{Change, Edit, Snapshot, ViewerId, Workers, WorldBuilder, WorldError};

use super::{assert_near, down_from, yard};

#[test]
fn a_closure_is_a_generator_and_what_is_not_loaded_is_not_air() -> tetravox::Result<()> {
    let mut materials = Materials::new();
    let chalk = materials.add(MaterialDef::colored("chalk", [235, 232, 220]))?;
    let plain = move |at: ChunkPos| if at.y < 0 { Chunk::uniform(chalk.into()) } else { Chunk::AIR };
    let builder: WorldBuilder = World::builder(plain).materials(materials).workers(Workers::new(1)?);
    let mut world: World = builder.build()?;
    assert_eq!((world.block([0, -1, 0]), world.read_block([0, -1, 0])?), (None, chalk.into()));
    assert!(matches!(world.cast(down_from([0.3, 5.0, 0.6]), 9.0), Err(WorldError::NotLoaded(_))));
    assert_eq!(world.read_cast(down_from([0.3, 5.0, 0.6]), 9.0)?.unwrap().into, chalk);

    let region = Region::new([0, -1, 0], [1, 0, 1]);
    world.load(region)?;
    assert!(world.is_loaded(region) && world.chunk(ChunkPos::new(0, -1, 0)).is_some());
    assert_eq!((world.blocks(region)?.count(), world.workers().threads()), (4, 1));
    assert!(!world.can_save() && matches!(world.save(), Err(WorldError::NoStore)));
    Ok(())
}

#[test]
fn viewers_load_chunks_and_events_tell_of_it() -> Result<(), WorldError> {
    let mut world = World::new(Flat::new())?;
    let (events, home): (Events, _) = (world.subscribe(), ChunkPos::new(0, -1, 0));
    let viewer: ViewerId = world.add_viewer(Area::sphere([8.0, 0.0, 8.0], 16.0));
    world.finish_loading();
    assert!(events.drain().any(|event| matches!(event, Event::ChunkReady(at) if at == home)));
    assert_eq!(world.pending_columns(), 0);

    world.move_viewer(viewer, Area::sphere([5000.0, 0.0, 0.0], 16.0));
    world.update();
    world.finish_loading();
    world.unload_unwanted();
    assert!(events.drain().any(|event| matches!(event, Event::ChunkGone(at) if at == home)));

    world.set([5000, -1, 0], Block::AIR)?;
    assert!(
        events.drain().any(|event| matches!(event, Event::BlocksChanged(at) if at.contains([5000, -1, 0])))
    );
    world.remove_viewer(viewer);
    world.unload_unwanted();
    assert_eq!(world.read_block([5000, -1, 0])?, Block::AIR);
    Ok(())
}

#[test]
fn an_edit_is_one_change_that_can_be_reversed() -> Result<(), WorldError> {
    let (mut world, brick) = yard();
    let row = Region::new([-2, 0, 0], [1, 0, 0]);
    let mut edit: Edit<'_> = world.edit();
    let sand = edit.material("sand")?;
    edit.fill(row, brick)?;
    edit.map(row, |cell: CellPos, block: Block| if cell.x < 0 { sand.into() } else { block })?;
    assert_eq!((edit.set([1, 0, 0], sand)?, edit.block([-1, 0, 0])?), (brick.into(), sand.into()));
    let change: Change = edit.commit();
    assert!(!change.is_empty() && row.cells().all(|cell| change.region().unwrap().contains(cell)));

    let before: Snapshot = world.snapshot();
    world.apply(&change.clone().reversed())?;
    assert_eq!((world.blocks(row)?.count(), before.blocks(row).count()), (0, 4));
    world.apply(&change)?;
    assert_eq!(world.read_region(row)?.block([0, 0, 0]), Some(brick.into()));
    assert_eq!(world.read_grid(row)?.get([3, 0, 0]), sand.into());
    Ok(())
}

#[test]
fn a_fork_works_on_another_thread_and_its_change_comes_back() -> Result<(), WorldError> {
    let (mut world, brick) = yard();
    let mut fork: World = world.fork()?;
    let change =
        std::thread::spawn(move || fork.fill(Region::new([0; 3], [99, 0, 0]), brick)).join().unwrap()?;
    assert_eq!(world.read_block([99, 0, 0])?, Block::AIR);
    world.apply(&change)?;
    assert_eq!(world.read_block([99, 0, 0])?, brick.into());
    Ok(())
}

#[test]
fn a_ray_passes_water_and_meets_the_true_shape() -> Result<(), WorldError> {
    let (mut world, brick) = yard();
    let water = world.material("water")?;
    world.set([0, 0, 0], Block::filled(Shape::SLOPE, brick, water))?;
    let ray = down_from([0.3, 5.0, 0.6]);
    let hit: Crossing = world.cast(ray, 9.0)?.unwrap();
    assert_eq!(
        (hit.cell, hit.from, hit.into, hit.block.shape()),
        ([0; 3].into(), water, brick, Shape::SLOPE)
    );
    assert_near(ray.at(hit.distance), [0.3, 0.7, 0.6]);
    assert_near(hit.normal, [0.7071, 0.7071, 0.0]);
    assert_eq!(world.cast(ray, 4.0)?, None);
    Ok(())
}

#[test]
fn light_comes_from_the_sky_and_from_lamps() -> Result<(), WorldError> {
    let (mut world, _) = yard();
    assert_eq!((world.light([0, 3, 0])?, world.light([0, -9, 0])?), (Light::OPEN_SKY, Light::DARK));
    let mut ember = MaterialDef::colored("old_ember", [255; 3]);
    ember.light = [15, 7, 1];
    let ember = world.add_material(ember)?;
    world.set([0, 0, 0], ember)?;
    let (light, materials): (Light, &Arc<Materials>) = (world.light([2, 0, 0])?, world.materials());
    assert_eq!((light.sky(), light.rgb(), materials.name(ember)), (Light::MAX, [13, 5, 0], "old_ember"));
    Ok(())
}

#[test]
fn data_belongs_to_keys_and_to_places() -> Result<(), WorldError> {
    let (mut world, brick) = yard();
    world.set_data("game.score", "42");
    world.set_data("game.gone", vec![1, 2]);
    world.remove_data("game.gone");
    assert_eq!((world.data("game.score")?, world.data("game.gone")?), (Some(b"42".to_vec()), None));
    assert_eq!(world.data_keys("game.")?, ["game.score"]);

    world.set_cell_data([-1, 2, 3], "full")?;
    world.set([-1, 2, 3], brick)?;
    assert_eq!(world.cell_data([-1, 2, 3])?, Some(b"full".to_vec()));
    assert_eq!(world.cells_with_data(Region::new([-9; 3], [9; 3]))?, [CellPos::new(-1, 2, 3)]);
    world.remove_cell_data([-1, 2, 3]);
    assert_eq!(world.cell_data([-1, 2, 3])?, None);
    Ok(())
}

#[test]
fn what_is_past_the_limits_is_an_error_that_converts() {
    let (mut world, brick) = yard();
    assert!(matches!(world.set([i32::MAX, 0, 0], brick), Err(WorldError::OutsideWorld(_))));
    assert!(matches!(world.fill(Region::WORLD, brick), Err(WorldError::RegionTooLarge(_))));
    assert!(World::check_region(Region::new([0; 3], [511; 3])).is_ok());
    let error: tetravox::Error = world.material("no_such_material").unwrap_err().into();
    assert!(matches!(error, tetravox::Error::World(WorldError::Material(_))));
    assert!(matches!(tetravox::Error::other("mine"), tetravox::Error::Other(_)));
}
