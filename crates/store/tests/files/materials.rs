use tetravox_chunk::{MaterialDef, Materials, Opacity, Texture};
use tetravox_materials::builtin;
use tetravox_store::{FilePart, Options, create, info, open, repair};
use tetravox_terrain::{Flat, Void};
use tetravox_world::World;

use crate::place::{Place, at, put};

fn jelly() -> MaterialDef {
    let mut jelly = MaterialDef::textured("jelly", Texture::from_png(*b"walls"));
    (jelly.top, jelly.color, jelly.span) = (Some(Texture::from_png(*b"lid")), [1, 2, 3, 4], 4);
    (jelly.opacity, jelly.liquid, jelly.light) = (Opacity::Translucent, true, [15, 0, 7]);
    (jelly.variation, jelly.gloss) = (0.1, 0.7);
    (jelly.natural, jelly.relief) = (true, -0.4);
    jelly
}

fn with(definition: MaterialDef) -> Options {
    let mut materials = builtin();
    materials.replace(definition).unwrap();
    Options::new().materials(materials)
}

fn definition(world: &World, name: &str) -> MaterialDef {
    world.materials().definition(world.materials().get(name).unwrap()).unwrap().clone()
}

#[test]
fn custom_materials_travel_in_the_file() {
    let place = Place::empty();
    with(jelly()).create(&place.path, Flat::new()).unwrap();
    assert_eq!(definition(&place.read(), "jelly"), jelly());

    let (mut world, _) = open(&place.path).unwrap();
    world.add_material(MaterialDef::colored("chalk", [250; 3])).unwrap();
    put(&mut world, [0, 0, 0], "brick");
    world.save().unwrap();
    let info = info(&place.path).unwrap();
    assert_eq!(info.materials, ["brick", "chalk", "jelly"]);
    assert_eq!(info.custom_materials, ["chalk", "jelly"]);
}

#[test]
fn the_callers_definition_wins_over_the_saved_one_and_that_over_the_built_in_one() {
    let place = Place::built();
    for colour in [[0, 0, 255], [0, 255, 0]] {
        let brick = MaterialDef::colored("brick", colour);
        let (mut world, _) = with(brick.clone()).open(&place.path).unwrap();
        assert_eq!((definition(&world, "brick"), at(&world, [0, 0, 0])), (brick.clone(), "brick".into()));
        world.save().unwrap();
        assert_eq!(definition(&place.read(), "brick"), brick);
    }
}

#[test]
fn a_programs_own_material_wins_over_a_newer_built_in_one_and_is_saved() {
    let (place, own) = (Place::empty(), MaterialDef::colored("glowcap", [90, 60, 30]));
    let (mut world, _) = create(&place.path, Flat::new()).unwrap();
    put(&mut world, [0, 0, 0], "glowcap");
    world.save().unwrap();
    drop(world);

    let (mut world, _) = open(&place.path).unwrap();
    assert!(!world.add_material(own.clone()).unwrap().glows());
    assert!(world.add_material(MaterialDef::colored("glowcap", [0; 3])).is_err());
    world.save().unwrap();
    assert_eq!((definition(&place.read(), "glowcap"), at(&place.read(), [0, 0, 0])), (own, "glowcap".into()));
}

#[test]
fn a_file_from_before_a_name_was_built_in_keeps_its_own_material() {
    let (place, own, mut older) =
        (Place::empty(), MaterialDef::colored("mud", [90, 60, 30]), Materials::new());
    older.add(own.clone()).unwrap();
    Options::new().materials(older).create(&place.path, Void::new()).unwrap();
    let (mut world, _) = open(&place.path).unwrap();
    put(&mut world, [0, 0, 0], "mud");
    world.save().unwrap();
    assert_eq!([definition(&world, "mud"), definition(&place.read(), "mud")], [own.clone(), own]);
}

#[test]
fn blocks_follow_names_when_the_list_is_another() {
    let place = Place::empty();
    let (mut world, _) = create(&place.path, Void::new()).unwrap();
    put(&mut world, [0, 0, 0], "lamp");
    world.save().unwrap();
    let mut own = Materials::new();
    own.add(jelly()).unwrap();
    let (again, _) = Options::new().materials(own).open_read_only(&place.path).unwrap();
    assert_eq!((at(&again, [0, 0, 0]), again.materials().iter().len()), ("lamp".into(), 3));
    assert_eq!(definition(&again, "lamp"), definition(&world, "lamp"));
}

#[test]
fn a_damaged_definition_costs_the_look_and_keeps_the_blocks() {
    let place = Place::empty();
    let (mut world, _) = with(jelly()).create(&place.path, Flat::new()).unwrap();
    put(&mut world, [0, 0, 0], "jelly");
    world.save().unwrap();
    drop(world);
    place.flip_bit("materials", "key = 'jelly'");

    let (mut world, _) = open(&place.path).unwrap();
    put(&mut world, [1, 0, 0], "jelly");
    world.save().unwrap();
    drop(world);
    assert_eq!(repair(&place.path).unwrap().damage[0].part, FilePart::Material("jelly".into()));
    assert_eq!([0, 1].map(|x| at(&place.read(), [x, 0, 0])), ["jelly"; 2]);
}
