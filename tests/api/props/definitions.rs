use std::fs;

use tetravox::chunk::{Collision, PropDef};
use tetravox::formats::{Blueprint, ExportFormat, Exporter, load_props};
use tetravox::materials::{builtin, builtin_props};
use tetravox::prelude::*;

use super::{built, try_run};

fn loaded(files: &[(&str, &[u8])]) -> Result<Materials, String> {
    let (folder, mut materials) = (tempfile::tempdir().unwrap(), builtin());
    fs::create_dir(folder.path().join("props")).unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join("props").join(name), bytes).unwrap());
    let outcome = load_props(folder.path(), &mut materials).map_err(|error| error.to_string());
    assert!(outcome.is_ok() || materials.props().len() == builtin().props().len(), "a refusal adds nothing");
    outcome.map(|()| materials)
}

fn definition<'a>(materials: &'a Materials, name: &str) -> &'a PropDef {
    materials.prop_definition(materials.find_prop(name).expect(name))
}

/// Saves hold these names and the places of the states, so a later release may only add to them.
#[test]
fn the_built_in_props_keep_their_names_sizes_and_states() {
    let builtin = builtin_props();
    for line in include_str!("builtin.txt").lines() {
        let definition = definition(&builtin, line.split(' ').next().unwrap());
        let states = Vec::from_iter(definition.states.iter().map(|state| state.name.as_str()));
        let found = format!("{} {} {} ", definition.name, definition.size(0), states.join(" "));
        assert!(found.starts_with(&format!("{line} ")), "{found}");
    }
    assert_eq!(builtin.props().len(), include_str!("builtin.txt").lines().count());
}

#[test]
fn a_folder_defines_props_by_scripts_blueprints_and_vox_files() {
    let model =
        Blueprint::copy(&built("fill 0 0 0 3 1 3 brick\nset 0 2 0 gold"), Region::new([0; 3], [3; 3]))
            .unwrap();
    let folder = tempfile::tempdir().unwrap();
    Exporter::new(ExportFormat::Vox).save(&model, folder.path().join("a.vox")).unwrap();
    let script = "resolution = 4\ncollision = 'passable'\nbuild = '''\nfill 0 0 0 1 1 3 brick\nmirror x\nset 0 2 0 gold\n'''\n";
    let as_saved_on_windows = format!("\u{feff}{}", script.replace('\n', "\r\n"));
    let materials = loaded(&[
        ("typed.toml", script.as_bytes()),
        ("Windows Copy.TOML", as_saved_on_windows.as_bytes()),
        ("copied.tvb", &model.to_bytes().unwrap()),
        ("voxels.vox", &fs::read(folder.path().join("a.vox")).unwrap()),
    ])
    .unwrap();
    for name in ["typed", "windows_copy", "copied"] {
        assert!(definition(&materials, name).states[0].grid == *model.grid(), "{name}");
    }
    assert_eq!(definition(&materials, "typed").collision, Collision::Passable);
    assert!(definition(&materials, "voxels").states[0].grid.blocks().count() >= 33);
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_the_cause() {
    let with_prop =
        Blueprint::copy(&built("prop 0 0 0 chair"), Region::new([0; 3], [0; 3])).unwrap().to_bytes().unwrap();
    let mistakes: [(&str, &[u8], &str); 10] = [
        ("a.toml", b"resolution = 32\nbuild = 'set 0 0 0 stone'", "too fine"),
        ("a.toml", b"size = [5, 1, 1]\nbuild = 'set 0 0 0 stone'", "too large"),
        ("a.toml", b"size = [99999999999, 1, 1]", "too large"),
        ("a.toml", b"tags = []", "it is empty"),
        ("a.toml", b"build = '''\nset 0 0 0 stone\nset 0 16 0 stone'''", ":3"),
        ("a.toml", b"build = 'set 0 0 0 ston'", "did you mean stone"),
        ("a.toml", b"model = 'a.toml'", "a.toml"),
        ("a.toml", b"build = 'set 0 0 0 stone'\narm = 'cross stone'", "no sheets"),
        ("chair.tvb", &with_prop, "only plain blocks"),
        ("a.tvb", &with_prop[..with_prop.len() - 9], "damaged"),
    ];
    for (name, bytes, cause) in mistakes {
        let message = loaded(&[(name, bytes)]).map(drop).unwrap_err();
        assert!(message.contains(name) && message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn a_bad_command_names_its_cause_and_changes_nothing() {
    let mut world = built("fill 0 0 0 1 1 1 brick\nshrink 0 0 0 1 1 1 seat\nprop 4 0 0 seat");
    let (revision, too_long) = (world.blocks_revision(), format!("prop 0 5 0 sign:{}", "a".repeat(121)));
    let mistakes = [
        ("shrink 0 0 0 16 1 1 big", "too fine"),
        ("shrink 0 0 0 9 1 1 big 2", "too large"),
        ("shrink 0 0 0 2000 2000 2000 big 16", "too large"),
        ("shrink 4 0 0 5 1 1 seat", "it holds itself"),
        ("shrink 0 9 0 1 9 1 nothing", "it is empty"),
        ("shrink 0 0 0 1 1 1 a:b", "colons"),
        ("prop 0 5 0 dor", "did you mean door"),
        ("prop 0 5 0 door opne", "shut, open"),
        ("prop 0 5 0 door air", "made of air"),
        ("prop 0 5 0 door:Welcome", "no room for a text"),
        (&too_long, "at most 120"),
        ("use 4 0 0", "nothing at"),
        ("expand 0 0 0 9 9 9", "no prop"),
    ];
    for (line, cause) in mistakes {
        let message = try_run(&mut world, line).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(world.blocks_revision(), revision);
}
