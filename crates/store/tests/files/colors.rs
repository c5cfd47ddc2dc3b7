//! Plain colours that no block uses give up their places in a full list.

use tetravox_chunk::{Block, Material, MaterialDef, MaterialError, Region};
use tetravox_materials::builtin;
use tetravox_store::{Options, check, create, info, open};
use tetravox_terrain::Void;
use tetravox_world::{Change, World, WorldError};

use crate::place::{Place, at, put};

const SIDE: i32 = 64;

fn color(pass: i32, x: i32, z: i32) -> String {
    format!("#{pass:02x}{x:02x}{z:02x}")
}

/// Paints a picture at a height in 4,096 colours of the pass's own, as one edit.
fn paint(world: &mut World, y: i32, pass: i32) -> Result<Change, WorldError> {
    let mut edit = world.edit();
    for cell in Region::new([0, y, 0], [SIDE - 1, y, SIDE - 1]).cells() {
        let material = edit.material(&color(pass, cell.x, cell.z))?;
        edit.set(cell, material)?;
    }
    Ok(edit.commit())
}

#[track_caller]
fn assert_shows(world: &World, y: i32, pass: i32) {
    let picture = world.read_grid(Region::new([0, y, 0], [SIDE - 1, y, SIDE - 1])).unwrap();
    for cell in picture.region().cells() {
        assert_eq!(world.materials().name(picture.get(cell).material()), color(pass, cell.x, cell.z));
    }
}

#[test]
fn a_picture_can_be_repainted_for_ever_while_unloaded_ones_keep_their_colours() {
    for reopens in [false, true] {
        let place = Place::empty();
        let (mut world, _) = create(&place.path, Void::new()).unwrap();
        paint(&mut world, 100, 100).unwrap();
        for pass in 0..9 {
            paint(&mut world, 0, pass).unwrap();
            if reopens || pass % 2 == 0 {
                world.save().unwrap();
            }
            world.unload_unwanted();
            if reopens {
                drop(world);
                (world, _) = open(&place.path).unwrap();
            }
            assert_shows(&world, 0, pass);
            assert_shows(&world, 100, 100);
        }
        assert_shows(&place.read(), 0, 8);
        assert_eq!(check(&place.path).unwrap().damage, []);
        assert!(info(&place.path).unwrap().materials.len() < Material::LIMIT);
    }
}

#[test]
fn undoing_brings_back_colours_that_have_lost_their_places() {
    let place = Place::empty();
    let (mut world, _) = create(&place.path, Void::new()).unwrap();
    let changes = Vec::from_iter((0..8).map(|pass| {
        let change = paint(&mut world, 0, pass).unwrap();
        world.save().map(|()| change).unwrap()
    }));
    for pass in (0..7).rev() {
        world.apply(&changes[pass as usize + 1].clone().reversed()).unwrap();
        world.save().unwrap();
        assert_shows(&world, 0, pass);
        assert_shows(&place.read(), 0, pass);
    }
}

#[test]
fn an_old_handle_keeps_its_colour_and_one_that_was_never_placed_keeps_its_place() {
    let mut world = World::new(Void::new()).unwrap();
    let [of_a_model, painted_over] = ["#ffeedd", "#ffccbb"].map(|name| world.material(name).unwrap());
    world.set([0, 0, 0], painted_over).unwrap();
    (0..9).for_each(|pass| drop(paint(&mut world, 0, pass).unwrap()));
    assert_eq!([of_a_model, painted_over].map(|old| world.materials().name(old)), ["#ffeedd", "?"]);

    let mut edit = world.edit();
    edit.map(Region::new([0, 9, 0], [40, 9, 0]), |_, _| Block::cube(painted_over)).unwrap();
    edit.commit();
    world.set([0, 8, 0], painted_over).unwrap();
    assert_eq!([at(&world, [40, 9, 0]), at(&world, [0, 8, 0])], ["#ffccbb"; 2]);
    assert_eq!(world.renew_material(painted_over).unwrap(), world.material("#ffccbb").unwrap());
}

#[test]
fn colours_in_use_still_fill_the_list_and_then_nothing_changes() {
    let mut world = World::new(Void::new()).unwrap();
    (0..3).for_each(|pass| drop(paint(&mut world, 100 * pass, pass).unwrap()));
    assert!(matches!(paint(&mut world, 300, 3), Err(WorldError::Material(MaterialError::TooMany))));
    (0..3).for_each(|pass| assert_shows(&world, 100 * pass, pass));
    assert_eq!(at(&world, [0, 300, 0]), "air");
}

#[test]
fn a_file_that_lists_a_full_list_of_old_colours_opens_with_more_materials() {
    let place = Place::empty();
    let (mut world, _) = create(&place.path, Void::new()).unwrap();
    let room = Material::LIMIT - world.materials().iter().len();
    (0..room as i32)
        .for_each(|number| put(&mut world, [number % 128, 0, number / 128], &format!("#{number:06x}")));
    world.save().unwrap();
    world.fill(Region::new([1, 0, 0], [127, 0, 127]), Block::AIR).unwrap();
    world.save().unwrap();
    drop(world);

    let mut materials = builtin();
    materials.add(MaterialDef::colored("chalk", [250; 3])).unwrap();
    let (mut world, _) = Options::new().materials(materials).open(&place.path).unwrap();
    world.save().unwrap();
    assert_eq!(at(&place.read(), [0, 0, 1]), "#000080");
    assert_eq!(info(&place.path).unwrap().materials.len(), room.div_ceil(128) + 1);
}
