use serde_json::{Value, json};
use tetravox::prelude::*;
use tetravox::store;
use tetravox::world::Identity;

use super::materials::assert_has_the_folders_materials;
use super::{SHOWN, spelling};
use crate::fingerprint::of_grid;
use crate::folder::Folder;

const EDGE: i32 = 1 << 30;

pub fn player(world: &World) -> Value {
    serde_json::from_slice(&world.data("tetravox.player").unwrap().unwrap()).unwrap()
}

/// As the game wrote it.
pub fn first_player() -> Value {
    let slot = |name: &str, id: u16| json!({ "material": name, "shape": id, "locked": false, "fill": null });
    json!({
        "position": [-0.5, 6.62, 2.5], "yaw": 0.748140417, "pitch": -0.5299714962,
        "walks": true, "no_clip": true,
        "overview": {
            "position": [10.377942735713734, 16.499119036474504, 14.22029183034454],
            "yaw": 0.748140417, "pitch": -0.55,
        },
        "hour": 15.544104622637512,
        "slot": 6,
        "hotbar": [
            slot("old_crate", 21140),
            { "material": "#aa3322", "shape": 21404, "locked": false, "fill": "old_jelly" },
            { "material": "roof_tiles", "shape": 29597, "locked": true, "fill": null },
            slot("roof_tiles", 63421), slot("planks", 20692), slot("brick", 53479),
            slot("dark_planks", 2690), slot("glass", 2708), slot("lamp", 23254),
        ],
    })
}

fn assert_is_whole(world: &World) {
    assert_eq!(world.generator().identity(), Identity::new("hills", 1, "seed=7"));
    assert_has_the_folders_materials(world.materials());
    assert_has_its_blocks(world);
    assert_has_its_data(world);
    assert!(crate::subset::holds(&first_player(), &player(world)), "{}", player(world));
}

fn assert_has_its_blocks(world: &World) {
    let far = [
        ([-5000, 140, 9000], ("gold", 23254, "air")),
        ([EDGE; 3], ("copper", 20764, "air")),
        ([-EDGE; 3], ("lamp", 2690, "air")),
    ];
    for (cell, expected) in SHOWN.into_iter().chain(far) {
        assert_eq!(spelling(world.read_block(cell).unwrap(), world.materials()), expected, "{cell:?}");
    }
    let uniform = |at: [i32; 3]| world.read_chunk(at.into()).unwrap().as_uniform();
    assert_eq!(uniform([2, 4, 2]), Some(world.materials().get("marble").unwrap().into()));
    assert_eq!(uniform([-2, -4, -2]), Some(Block::AIR));
    // The saved chunks at the start, and the generated ones around them.
    let around = world.read_grid(Region::new([-40, -8, -40], [39, 39, 39])).unwrap();
    assert_eq!(of_grid(&around, world.materials()), "c0dc662e75cfe167");
}

fn assert_has_its_data(world: &World) {
    let data = |key| world.data(key).unwrap().unwrap();
    assert_eq!([data("score"), data("Greeting")], [b"42", "grüß dich, Welt".as_bytes()]);
    assert_eq!([data("old_game.bytes"), data("old_game.empty")], [Vec::from_iter(0..=255), Vec::new()]);
    assert_eq!(world.data_keys("old_game.").unwrap().len(), 2);
    let at = |cell: [i32; 3]| world.cell_data(cell).unwrap().unwrap();
    assert_eq!(
        [at([-2, 5, -3]), at([40, 50, 60]), at([-EDGE; 3])],
        [&b"three apples"[..], &[0, 255, 7], b"far"]
    );
    assert_eq!(world.cells_with_data(Region::new([-64; 3], [64; 3])).unwrap().len(), 2);
}

#[test]
fn the_world_is_sound_and_whole_and_reading_leaves_it_alone() -> tetravox::Result<()> {
    let folder = Folder::new();
    let path = folder.path("world.tvx");
    let before = std::fs::read(&path).unwrap();
    let report = store::check(&path)?;
    assert_eq!((report.chunks, report.damage), (9, vec![]));
    assert_is_whole(&store::open_read_only(&path)?.0);
    assert!(std::fs::read(&path).unwrap() == before);
    Ok(())
}

#[test]
fn the_world_stays_whole_when_it_is_edited_saved_and_copied() -> tetravox::Result<()> {
    let folder = Folder::new();
    let (mut world, file) = store::open(folder.path("world.tvx"))?;
    let jelly = world.material("old_jelly")?;
    world.set([-5000, 141, 9000], jelly)?;
    world.save()?;
    file.save_copy(&world, folder.path("copy.tvx")).join().unwrap()?;
    drop((world, file));

    for path in ["world.tvx", "copy.tvx"].map(|name| folder.path(name)) {
        assert_eq!(store::check(&path)?.damage, []);
        let (world, _) = store::open(&path)?;
        assert_is_whole(&world);
        assert_eq!(spelling(world.read_block([-5000, 141, 9000])?, world.materials()).0, "old_jelly");
    }
    Ok(())
}
