//! The numbered blocks of `.schematic` files. Each must give what its state of today does.

use fastnbt::{ByteArray, nbt};

use crate::kit::nbt::{file, legacy, sponge, with};
use crate::kit::{import, material_at};

#[track_caller]
fn assert_same(size: [i32; 3], blocks: &[(u8, u8, &str)]) {
    let old = import(&file(&legacy(size, &Vec::from_iter(blocks.iter().map(|&(id, data, _)| (id, data))))));
    let new = import(&file(&sponge(2, size, &Vec::from_iter(blocks.iter().map(|block| block.2)))));
    assert_eq!(old.report, new.report);
    assert_eq!(old.blueprint.to_bytes().unwrap(), new.blueprint.to_bytes().unwrap(), "{blocks:?}");
}

#[test]
fn data_gives_kinds_colours_and_directions() {
    for block in [
        (1, 3, "diorite"),
        (5, 5, "dark_oak_planks"),
        (17, 6, "birch_log[axis=x]"),
        (162, 9, "dark_oak_log[axis=z]"),
        (18, 13, "spruce_leaves"),
        (35, 11, "blue_wool"),
        (160, 14, "red_stained_glass_pane"),
        (44, 12, "brick_slab[type=top]"),
        (53, 6, "oak_stairs[facing=south,half=top]"),
        (50, 2, "wall_torch[facing=west]"),
        (65, 5, "ladder[facing=east]"),
        (96, 13, "oak_trapdoor[facing=south,open=true,half=top]"),
        (183, 7, "spruce_fence_gate[facing=east,open=true]"),
        (63, 4, "oak_sign[rotation=4]"),
        (78, 3, "snow[layers=4]"),
        (106, 8, "vine[east=true]"),
        (66, 7, "rail[shape=south_west]"),
        (251, 15, "black_concrete"),
    ] {
        assert_same([1; 3], &[block]);
    }
}

#[test]
fn doors_and_tall_plants_take_from_their_other_half() {
    let [lower, upper] =
        ["lower", "upper"].map(|half| format!("birch_door[facing=west,open=true,hinge=right,half={half}]"));
    assert_same([1, 2, 1], &[(194, 6, &lower), (194, 9, &upper)]);
    assert_same([1, 2, 1], &[(175, 4, "rose_bush[half=lower]"), (175, 10, "rose_bush[half=upper]")]);
}

#[test]
fn stairs_find_their_corners() {
    let stairs = |facing, shape| format!("oak_stairs[facing={facing},shape={shape}]");
    let (north, east, west) = (3, 0, 1);
    assert_same(
        [1, 1, 2],
        &[(53, west, &stairs("west", "straight")), (53, north, &stairs("north", "outer_left"))],
    );
    assert_same(
        [1, 1, 2],
        &[(53, north, &stairs("north", "inner_right")), (53, east, &stairs("east", "straight"))],
    );
    let straight = stairs("north", "straight");
    assert_same(
        [2, 1, 2],
        &[
            (53, west, &stairs("west", "straight")),
            (0, 0, "air"),
            (53, north, &straight),
            (53, north, &straight),
        ],
    );
}

#[test]
fn every_number_is_read_and_only_those_of_mods_are_guessed() {
    let all = Vec::from_iter((1..=252).flat_map(|id| (0..16).map(move |data| (id, data))));
    let report = import(&file(&legacy([16, 1, 252], &all))).report;
    assert_eq!(Vec::from_iter(report.skipped.keys()), ["barrier", "moving_piston"]);
    assert!(report.read == 251 * 16 && report.approximated.keys().all(|name| !name.starts_with("block_")));

    let modded = with(legacy([2, 1, 1], &[(1, 0); 2]), "AddBlocks", nbt!(ByteArray::new(vec![0x20])));
    assert_eq!(Vec::from_iter(import(&file(&modded)).report.approximated.keys()), ["block_513"]);
}

#[test]
fn a_bed_has_the_colour_of_its_block_entity() {
    let bed =
        with(legacy([1; 3], &[(26, 0)]), "TileEntities", nbt!([{ "x": 0, "y": 0, "z": 0, "color": 11 }]));
    assert_eq!(material_at(&import(&file(&bed)).blueprint, [0; 3]), "#35399d");
}
