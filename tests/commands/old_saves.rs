//! Every later version must open the worlds in `tests/saves`. They are never made again.

use std::collections::BTreeMap;
use std::fs;

use serde_json::json;
use tetravox::chunk::{Opacity, Region};
use tetravox::materials::Image;
use tetravox::store::open_read_only;

use crate::program::Folder;

const FORMAT_1: &[u8] = include_bytes!("../saves/format-1.tvx");
/// The commands that built it.
const SCRIPT: &str = include_str!("../saves/format-1.txt");

fn old_world() -> Folder {
    let folder = Folder::new();
    fs::write(folder.path("w"), FORMAT_1).unwrap();
    folder
}

#[test]
fn a_world_of_format_1_has_what_its_script_builds() {
    let (old, new) = (old_world(), Folder::new());
    old.run("check w").text();
    fs::create_dir(new.path("own")).unwrap();
    fs::write(new.path("own/materials.toml"), "[jelly]").unwrap();
    new.run("new w --preset flat --materials own").text();
    new.feed("edit w", SCRIPT).text();

    let queries = "blocks -8 -3 -8 8 40 8\ncount -64 -64 -64 64 64 64\nget 1073741824 -1073741824 -1073741824\ndata score";
    let answers = old.feed("edit w", queries).json();
    assert!(answers == new.feed("edit w", queries).json());
    let [.., far, score] = &answers[..] else { panic!() };
    assert_eq!(
        [far, &score["value"]],
        [&json!({ "material": "lamp", "shape": 2690, "fill": "air" }), &json!("42")]
    );
}

#[test]
fn a_world_of_format_1_has_its_material_and_player_and_takes_edits() {
    let folder = old_world();
    let (world, _) = open_read_only(folder.path("w")).unwrap();
    let jelly = world.materials().definition(world.materials().get("jelly").unwrap()).unwrap();
    assert_eq!((jelly.color, jelly.span, jelly.opacity), ([0x40, 0xff, 0x80, 0xc0], 2, Opacity::Translucent));
    assert_eq!((jelly.liquid, jelly.light, jelly.variation, jelly.gloss), (true, [0, 9, 3], 0.25, 0.75));
    assert_eq!(Image::decode(jelly.top.as_ref().unwrap()).unwrap().pixels(), [[255, 0, 0, 255]]);
    assert_eq!(Image::decode(jelly.side.as_ref().unwrap()).unwrap().pixels(), [[0, 0, 255, 255]]);
    assert_eq!(jelly.bottom, None);
    assert_eq!(world.data("tetravox.player").unwrap().unwrap(), br#"{"position":[0.5,6.5,9.5]}"#);

    folder.feed("edit w", "set 0 20 0 jelly").text();
    assert_eq!(folder.materials_at(&["0 20 0", "0 0 0"]), ["jelly", "brick"]);
}

/// The file holds only the edited chunks, so this needs the generator's version 1 too.
#[test]
fn edited_hills_of_version_1_come_back_whole() {
    let (old, new) = (Folder::new(), Folder::new());
    fs::write(old.path("w"), include_bytes!("../saves/hills-1.tvx")).unwrap();
    old.run("check w").text();
    let (world, _) = open_read_only(old.path("w")).unwrap();
    let mut tally = BTreeMap::new();
    for (_, block) in world.read_grid(Region::new([160, -32, -64], [255, 95, 31])).unwrap().blocks() {
        *tally.entry(world.materials().name(block.material())).or_insert(0) += 1;
    }
    let expected = json!({
        "autumn_leaves": 1022, "birch_leaves": 1370, "birch_log": 276, "dirt": 5863, "dry_grass": 548,
        "forest_floor": 1262, "grass": 365, "leaves": 8491, "log": 916, "moss": 5547, "pine_leaves": 2496,
        "red_rock": 44, "sand": 3075, "slate": 56, "stone": 318_347, "water": 6274,
    });
    assert_eq!(json!(tally), expected);

    new.run("new w --seed 7").text();
    new.feed("edit w", include_str!("../saves/hills-1.txt")).text();
    let queries = "blocks 190 -25 -45 230 75 -20\nget -5000 40 9000\ndata tetravox.player";
    assert!(old.feed("edit w", queries).text() == new.feed("edit w", queries).text());
}
