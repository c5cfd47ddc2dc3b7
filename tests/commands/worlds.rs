//! `new`, `info` and `check`.

use std::fs;

use serde_json::json;

use crate::program::Folder;

#[test]
fn presets_are_what_they_say() {
    let folder = Folder::new();
    for (preset, below, above) in [("flat", 1000, 0), ("VOID", 0, 0)] {
        folder.run(&format!("new {preset} --preset {preset}")).text();
        let counts = folder.feed(&format!("edit {preset}"), "count 0 -10 0 9 -1 9\ncount 0 0 0 9 9 9").json();
        assert_eq!([&counts[0]["blocks"], &counts[1]["blocks"]], [below, above]);
    }
}

#[test]
fn every_new_world_lives_but_the_gallery() {
    let folder = Folder::new();
    for (preset, lives) in [("hills", true), ("flat", true), ("void", true), ("gallery", false)] {
        folder.run(&format!("new {preset} --preset {preset}")).text();
        let rules = folder.feed(&format!("edit {preset}"), "data sandbox.rules").json();
        assert_eq!(rules[0]["value"].as_str().is_some_and(|rules| rules.contains(r#""lives":true"#)), lives);
    }
}

#[test]
fn the_seed_decides_the_hills() {
    let folder = Folder::new();
    let ground = |name: &str, seed: i32| {
        folder.run(&format!("new {name} --seed {seed}")).text();
        folder.feed(&format!("edit {name}"), "count 0 -128 0 15 255 15").text()
    };
    let first = ground("a", -5);
    assert!(first == ground("b", -5) && first != ground("c", 6));
}

#[test]
fn new_never_overwrites() {
    let folder = Folder::with_world();
    fs::write(folder.path("empty"), "").unwrap();
    let before = folder.files();
    folder.run("new w").fails(1, "already exists");
    folder.run("new empty").fails(1, "already exists");
    folder.run("new x --preset hils").fails(2, "hills");
    folder.run("new x --seed many").fails(2, "whole number");
    folder.run("new x --materials nowhere").fails(1, "nowhere");
    assert!(folder.files() == before);
}

#[test]
fn what_is_not_a_whole_world_is_refused_by_every_subcommand() {
    let folder = Folder::with_world();
    let world = fs::read(folder.path("w")).unwrap();
    let mut newer = world.clone();
    newer[63] = 99;
    let files = [("empty", &[][..]), ("truncated", &world[..20_000]), ("not", b"a poem"), ("newer", &newer)];
    files.iter().for_each(|(name, bytes)| fs::write(folder.path(&name.to_uppercase()), bytes).unwrap());
    let before = folder.files();
    for cause in files.map(|(name, _)| name).into_iter().chain(["such"]) {
        for subcommand in ["edit", "info", "check", "check --repair"] {
            folder.feed(&format!("{subcommand} {}", cause.to_uppercase()), "set 0 0 0 stone").fails(1, cause);
        }
    }
    assert!(folder.files() == before);
}

#[test]
fn custom_materials_open_without_their_folder() {
    let folder = Folder::new();
    fs::create_dir(folder.path("mine")).unwrap();
    fs::write(folder.path("mine/materials.toml"), "[ember]\ntexture = 'gone.png'\nlight = [15, 0, 0]")
        .unwrap();
    folder.run("new w --preset void --materials mine").fails(0, "warning: mine");
    fs::write(folder.path("mine/materials.toml"), "[chalk]\ncolor = '#ffffff'").unwrap();
    folder.run("edit w --materials mine").text();
    fs::remove_dir_all(folder.path("mine")).unwrap();

    assert_eq!(folder.feed("edit w", "set 0 0 0 ember\nlight 0 1 0").json()[0]["rgb"], json!([14, 0, 0]));
    let info = &folder.run("info w --json").json()[0];
    assert_eq!(
        [&info["custom_materials"], &info["generator"]["name"]],
        [&json!(["chalk", "ember"]), &json!("void")]
    );
    assert!(folder.run("info w").text().contains("chalk ember"));
}

#[test]
fn check_names_a_damaged_chunk_and_repair_keeps_a_copy() {
    let folder = Folder::with_world();
    folder.feed("edit w", "set 0 0 0 brick\nset 32 0 0 brick").text();
    assert!(folder.run("check w").text().starts_with("ok"));

    // The chunk table's rows are the last page but one, and its first row is at the end of that page.
    let mut bytes = fs::read(folder.path("w")).unwrap();
    let offset = bytes.len() - 8192 - 5;
    bytes[offset] ^= 1;
    fs::write(folder.path("w"), &bytes).unwrap();
    let run = folder.run("check w");
    run.fails(1, "--repair");
    assert!(run.stdout.starts_with("chunk 0,0,0 (cells 0,0,0 to 31,31,31) is damaged"), "{run:?}");
    folder.feed("edit w", "fill 0 0 0 40 0 0 glass").fails(1, "chunk 0,0,0");
    assert_eq!(folder.materials_at(&["32 0 0"]), ["brick"]);

    assert!(folder.run("check w --repair").text().contains("w.damaged"));
    assert!(fs::read(folder.path("w.damaged")).unwrap() == bytes);
    folder.run("check w").text();
    assert_eq!(folder.materials_at(&["0 0 0", "32 0 0"]), ["air", "brick"]);
}
