use std::fs;

use tetravox::chunk::PropDef;
use tetravox::formats::{Blueprint, ExportFormat, Exporter};
use tetravox::prelude::*;
use tetravox::store;
use tetravox::world::Progress;

use super::{built, distance, run};

/// One of everything that a cell can hold beyond the table's shapes.
const SCRIPT: &str = include_str!("../../saves/props-1.txt");
/// What it built, in the first release that had props. They are never made again.
const WORLD: &[u8] = include_bytes!("../../saves/props-1.tvx");
const BLUEPRINT: &[u8] = include_bytes!("../../saves/props-1.tvb");

fn site() -> Region {
    Region::new([-4, 0, -4], [11, 3, 11])
}

/// The site's blocks by name, and where rays meet them.
fn survey(world: &mut World) -> (String, Vec<f64>) {
    let columns = Region::new([-16, 0, -16], [47, 0, 47]).cells();
    let heights = columns
        .map(|at| distance(world, at.corner() / 4.0 + DVec3::new(0.1, 4.0, 0.13), DVec3::NEG_Y))
        .collect();
    (run(world, "blocks -4 0 -4 11 3 11"), heights)
}

/// A world whose own handles are not those of one that ran the script.
fn other_world() -> World {
    built("prop 30 0 30 barrel\nset 31 0 30 #123456")
}

#[test]
fn a_save_keeps_them_all() {
    let (folder, expected) = (tempfile::tempdir().unwrap(), survey(&mut built(SCRIPT)));
    let (mut world, file) = store::create(folder.path().join("new"), Flat::new()).unwrap();
    run(&mut world, SCRIPT);
    world.save().unwrap();
    drop((world, file));
    fs::write(folder.path().join("old"), WORLD).unwrap();
    for path in ["new", "old"].map(|name| folder.path().join(name)) {
        assert_eq!(
            (store::check(&path).unwrap().damage, store::info(&path).unwrap().custom_props),
            (vec![], vec!["seat".into()])
        );
        assert!(survey(&mut store::open(&path).unwrap().0) == expected, "{path:?}");
    }
}

#[test]
fn a_blueprint_carries_them_to_another_world() {
    let mut world = built(SCRIPT);
    for bytes in [&Blueprint::copy(&world, site()).unwrap().to_bytes().unwrap(), BLUEPRINT] {
        let mut other = other_world();
        Blueprint::from_bytes(bytes).unwrap().paste(&mut other, site().min(), &Progress::default()).unwrap();
        assert!(survey(&mut other) == survey(&mut world));
    }
}

#[test]
fn the_reveals_of_a_road_are_saved_carried_and_turned_with_it() {
    let (folder, site) = (tempfile::tempdir().unwrap(), Region::new([-4, -3, -4], [23, 6, 15]));
    let reveals = |world: &World| {
        Vec::from_iter(world.blocks(site).unwrap().map(|(cell, block)| (cell, block.reveal())))
    };
    let (mut world, file) = store::create(folder.path().join("w"), Flat::new()).unwrap();
    run(&mut world, "road 3 paving 0 0 0 10 2 8 20 4 6");
    let (expected, bytes) = (reveals(&world), Blueprint::copy(&world, site).unwrap().to_bytes().unwrap());
    assert!(expected.iter().filter(|(_, reveal)| reveal.area() > 0).count() > 30);
    run(&mut world, "flip -4 -3 -4 23 6 15 x\nturn -4 -3 -4 23 6 15 180\nflip -4 -3 -4 23 6 15 z\n");
    world.save().unwrap();
    drop((world, file));
    let mut other = other_world();
    Blueprint::from_bytes(&bytes).unwrap().paste(&mut other, site.min(), &Progress::default()).unwrap();
    assert!(
        reveals(&store::open(folder.path().join("w")).unwrap().0) == expected && reveals(&other) == expected
    );
}

#[test]
fn a_blueprint_does_not_change_a_worlds_own_prop_of_the_same_name() {
    let mut world = built("set 20 0 0 gold\nshrink 20 0 0 20 0 0 seat\nprop 22 0 0 seat");
    Blueprint::from_bytes(BLUEPRINT).unwrap().paste(&mut world, site().min(), &Progress::default()).unwrap();
    assert_eq!(distance(&world, [22.5, 3.0, 0.5], DVec3::NEG_Y), 2.0);
    assert!(survey(&mut world).1 == survey(&mut built(SCRIPT)).1);
}

#[test]
fn the_feed_of_changes_carries_them_to_another_world() {
    let (mut world, mut other) = (built(""), other_world());
    let feed = world.subscribe_changes();
    run(&mut world, SCRIPT);
    for change in feed.drain() {
        let received = other.decode_change(&world.encode_change(&change).unwrap()).unwrap();
        other.apply(&received).unwrap();
    }
    assert!(survey(&mut other) == survey(&mut world));
}

#[test]
fn a_blueprint_that_uses_nothing_new_is_of_the_first_version() {
    let version = |script| Blueprint::copy(&built(script), site()).unwrap().to_bytes().unwrap()[8];
    let scripts = [
        "set 0 0 0 log slope\nprop 20 0 0 door",
        "set 0 0 0 log x",
        "set 0 0 0 brick hip",
        "prop 0 0 0 door",
    ];
    assert_eq!(scripts.map(version), [1, 2, 2, 2]);
}

#[test]
fn exports_hold_the_volume_of_folds_and_props() {
    let mut world = built("set 0 0 0 brick hip");
    let brick = world.material("brick").unwrap();
    let prop = world
        .add_prop(PropDef::new("teeth", 2, Grid::from_fn([2; 3], |_| Block::new(Shape::SLOPE, brick))))
        .unwrap();
    world.set([2, 0, 0], world.materials().prop_block(prop)).unwrap();
    let (blueprint, folder) = (Blueprint::copy(&world, site()).unwrap(), tempfile::tempdir().unwrap());
    let export = |format, name| {
        Exporter::new(format).save(&blueprint, folder.path().join(name)).unwrap();
        fs::read(folder.path().join(name)).unwrap()
    };
    // For printing, a prop is a little larger, and its teeth are joined by bridges.
    let assert_volume = |corners: Vec<Vec3>| {
        let volume: f32 = corners.as_chunks().0.iter().map(|&[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
        assert!((volume - 1.0 / 3.0 - 0.5).abs() < 4e-3, "{volume}");
    };

    let point =
        |bytes: &[u8]| Vec3::from([0, 1, 2].map(|axis| f32::from_le_bytes(bytes.as_chunks().0[axis])));
    assert_volume(
        export(ExportFormat::Stl, "a.stl")[84..]
            .chunks(50)
            .flat_map(|facet| facet[12..48].chunks(12).map(point))
            .collect(),
    );

    let text = String::from_utf8(export(ExportFormat::Obj, "a.obj")).unwrap();
    let lines = |start| {
        text.lines().filter_map(move |line| Some(Vec::from_iter(line.strip_prefix(start)?.split(' '))))
    };
    let points = Vec::from_iter(
        lines("v ").map(|words| Vec3::from([0, 1, 2].map(|axis| words[axis].parse().unwrap()))),
    );
    let corner = |word: &str| points[word.split('/').next().unwrap().parse::<usize>().unwrap() - 1];
    assert_volume(
        lines("f ")
            .flat_map(|words| (2..words.len()).flat_map(move |at| [words[0], words[at - 1], words[at]]))
            .map(corner)
            .collect(),
    );
}
