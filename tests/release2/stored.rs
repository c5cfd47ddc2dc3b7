//! The worlds, the blueprint and the folder of materials of release 2 open whole.

use serde::{Deserialize, Serialize};
use tetravox::chunk::{Collision, Mount};
use tetravox::console::Places;
use tetravox::formats::{Blueprint, load_props};
use tetravox::materials::{builtin, load_folder};
use tetravox::prelude::*;
use tetravox::simulation::{EntityData, EntityId, Simulation, Travel, Trigger};
use tetravox::store;

use crate::fingerprint::{of_grid, of_region, of_texts};
use crate::folder::Folder;

/// All that `files/world.txt` built.
pub const SITE_HASH: &str = "6303cee745ea2598";

pub fn site() -> Region {
    Region::new([-4, -3, -4], [27, 5, 15])
}

#[derive(Serialize, Deserialize)]
struct Courier {
    parcels: u32,
}

impl EntityData for Courier {
    const NAME: &'static str = "courier";
}

/// What `files/materials` says.
fn assert_has_the_definitions(list: &Materials) {
    let [tar, ash, haze, cane, bamboo] =
        ["tar", "ash", "haze", "cane", "bamboo"].map(|name| list.definition(list.get(name).unwrap()).unwrap());
    assert_eq!((tar.liquid, tar.viscosity), (true, 9));
    assert_eq!((ash.loose, ash.natural, ash.relief, ash.solid), (true, true, -0.5, true));
    assert_eq!((haze.solid, bamboo.grain, cane.sway), (false, true, 0.75));

    let [board, rope] = ["lamp_board", "rope"].map(|name| list.prop_definition(list.find_prop(name).unwrap()));
    assert_eq!((board.resolution, board.size(0).to_array(), list.name(board.material)), (8, [1, 2, 1], "planks"));
    assert_eq!((board.collision, board.mount), (Collision::Climbable, Mount::Wall));
    assert!(board.usable && board.seamless && board.takes_material && board.tags == ["notice", "test"]);
    let states = Vec::from_iter(board.states.iter().map(|state| (&state.name[..], state.light, state.sheets.len())));
    assert_eq!(states, [("dim", [3, 2, 1], 2), ("bright", [15, 9, 0], 2)]);
    let text = board.lettering.as_ref().unwrap();
    assert_eq!((text.corner.to_array(), text.size.to_array()), ([1.0, 9.0, 2.0], [6.0, 4.0]));
    assert_eq!(list.name(text.ink), "#101010");
    let joins = rope.joins.as_ref().unwrap();
    assert_eq!((rope.collision, rope.mount, &joins.group[..], joins.spans), (Collision::Passable, Mount::Free, "fence", true));

    let grids = board.states.iter().chain(&rope.states).map(|state| &state.grid).chain(&joins.arm);
    assert_eq!(of_texts(grids.map(|grid| of_grid(grid, list))), "26a5a4cd6143e986");
}

#[test]
fn the_folder_gives_the_same_materials_and_props() {
    let (folder, mut list) = (Folder::new(), builtin());
    assert_eq!(load_folder(folder.path("materials"), &mut list).unwrap(), []);
    load_props(folder.path("materials"), &mut list).unwrap();
    assert_has_the_definitions(&list);
}

#[test]
fn the_world_has_every_block_and_definition_and_keeps_them_through_a_save() {
    let folder = Folder::new();
    for _ in 0..2 {
        assert_eq!(store::check(folder.path("world.tvx")).unwrap().damage, []);
        let (mut world, _file) = store::open(folder.path("world.tvx")).unwrap();
        assert_has_the_definitions(world.materials());
        assert_eq!(of_region(&world, site()), SITE_HASH);
        assert_eq!(Places::load(&world).unwrap().get("Home"), Some(DVec3::new(5.0, 0.0, 6.0)));
        let gold = world.material("gold").unwrap();
        world.set([0, 20, 0], gold).and_then(|_| world.save()).unwrap();
    }
}

#[test]
fn the_simulation_goes_on_where_it_was_saved() {
    let folder = Folder::new();
    let (mut world, _file) = store::open(folder.path("world.tvx")).unwrap();
    world.load(site().grown(20)).unwrap();
    let mut simulation = Simulation::new(&mut world).unwrap();
    let [haze, gold] = ["haze", "gold"].map(|name| world.material(name).unwrap());
    simulation.on(Trigger::Scheduled, haze, move |update| Ok(update.set(update.cell(), gold)?));
    let saved_at = simulation.ticks();
    assert_eq!(saved_at, 18);

    simulation.tick(&mut world).unwrap();
    let courier = |simulation: &mut Simulation| {
        let mut entities = simulation.entities();
        assert_eq!((entities.len(), entities.data_mut::<Courier>(EntityId(1)).unwrap().parcels), (1, 3));
        let entity = entities.get_mut(EntityId(1)).unwrap();
        assert_eq!((entity.swims, entity.may_stop_short, entity.max_nodes), (false, true, 5000));
        assert_eq!(entity.body.settings().height, 1.25);
        (entity.travel(), entity.body.position())
    };
    assert_eq!(courier(&mut simulation).0, Travel::Walking);
    for _ in 0..200 {
        simulation.tick(&mut world).unwrap();
    }
    let (travel, feet) = courier(&mut simulation);
    assert!(travel == Travel::Arrived && feet.distance(DVec3::new(18.5, 0.0, 20.5)) < 1.0, "{feet}");
    assert_eq!(world.block([3, 0, 0]), Some(gold.into()));
}

#[test]
fn the_blueprint_has_every_block_and_definition() {
    let blueprint = Blueprint::open(Folder::new().path("build.tvb")).unwrap();
    assert_has_the_definitions(blueprint.materials());
    assert_eq!(of_grid(blueprint.grid(), blueprint.materials()), SITE_HASH);
}

/// The file holds only the edited chunks, so this needs version 1 of the wilds too.
#[test]
fn the_default_world_comes_back_whole() {
    let folder = Folder::new();
    let (world, _file) = store::open(folder.path("wilds.tvx")).unwrap();
    let spawn = CellPos::containing(world.generator().spawn());
    let region = Region::new(spawn + IVec3::new(-80, -12, -80), spawn + IVec3::new(80, 30, 80));
    assert_eq!(of_region(&world, region), "e562170c2bb2bfc8");
}

#[test]
fn a_change_gives_the_same_blocks() {
    let folder = Folder::new();
    let (saved, _file) = store::open_read_only(folder.path("world.tvx")).unwrap();
    let mut world = World::builder(Flat::new()).materials(Materials::clone(saved.materials())).build().unwrap();
    let change = world.decode_change(include_bytes!("files/change.bin")).unwrap();
    world.apply(&change).unwrap();
    assert_eq!(of_region(&world, site()), SITE_HASH);
}
