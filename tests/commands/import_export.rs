//! `import` and `export`, on the command line and in the console.

use std::fs;

use serde_json::json;

use crate::program::Folder;

const HUT: &str = "fill 0 0 0 2 0 1 brick\nset 1 1 0 #ff8000 slope water\n";

fn folder_with_a_hut() -> Folder {
    let folder = Folder::new();
    folder.run("new hut --preset void").text();
    folder.feed("edit hut", HUT).text();
    folder
}

#[test]
fn a_blueprint_goes_from_one_world_into_a_new_one_whatever_its_name() {
    let folder = folder_with_a_hut();
    folder.run("export hut hut.TVB --from 9,9,9 --to -5,-5,-5").text();
    fs::rename(folder.path("hut.TVB"), folder.path("hut.png")).unwrap();
    let report = json!({
        "read": 7, "placed": 7, "skipped": {}, "size": [3, 2, 2], "stairs": 0, "slabs": 0, "approximated": {},
    });
    assert_eq!(folder.run("import hut.png copy --at -40,-3,-1 --json").json(), [report]);
    let count = json!({ "blocks": 7, "shaped": 1, "min": [-40, -3, -1], "max": [-38, -2, 0] });
    assert_eq!(folder.feed("edit copy", "count -50 -50 -50 9 9 9").json(), [count]);
    assert_eq!(folder.feed("edit copy", "get -39 -2 -1").json(), folder.feed("edit hut", "get 1 1 0").json());
}

#[test]
fn options_reach_the_importer_and_the_exporter() {
    let folder = folder_with_a_hut();
    folder.run("export hut hut.vox --from 0,0,0 --to 2,1,1 --voxels 4").text();
    assert_eq!(folder.run("import hut.vox fine --json").json()[0]["size"], json!([12, 8, 8]));
    folder.run("export hut floor.stl --from 0,0,0 --to 2,0,1").text();
    assert_eq!(
        folder.run("import floor.stl a --height 4 --material sand").text(),
        "placed 384 of 384 blocks, 12 × 4 × 8\n"
    );
    assert_eq!(folder.feed("edit a", "get 1 1 1").json()[0]["material"], "sand");

    folder
        .feed(
            "edit hut",
            "set 0 1 1 stone\nset 1 1 1 stone stairs\nset 0 2 1 stone\nexport steps.tvb 0 0 1 2 2 1",
        )
        .text();
    let shaped = |option: &str| {
        folder.run(&format!("import steps.tvb world{option} {option}")).text();
        let blocks = folder.feed(&format!("edit world{option}"), "blocks 0 0 0 2 2 0").json();
        blocks.iter().filter(|block| block["shape"] == 21404).count()
    };
    assert_eq!(["", "--slopes", "--smooth"].map(shaped), [0, 1, 3]);
}

#[test]
fn an_import_in_the_console_is_one_step_of_undo() {
    let folder = folder_with_a_hut();
    let script = "export \"my hut.tvb\" 0 0 0 2 1 1\nimport \"my hut.tvb\" -9 0 0\n\
                  count -9 0 0 9 9 9\nundo\ncount -9 0 0 9 9 9";
    let counts = folder.feed("edit hut", script).json();
    assert_eq!([&counts[0]["blocks"], &counts[1]["blocks"]], [14, 7]);
    let pasted = folder.feed("edit hut", "import \"my hut.tvb\"\npaste 0 20 0\nget 1 21 0").json();
    assert_eq!(pasted, folder.feed("edit hut", "get 1 1 0").json());
    folder.feed("edit hut", "import \"my hut.tvb\" 0 0 0 smoth").fails(1, "did you mean smooth");
}

#[test]
fn a_failure_leaves_no_world_no_output_and_no_change() {
    let folder = folder_with_a_hut();
    folder.run("export hut hut.vox --from 0,0,0 --to 2,1,1").text();
    fs::write(folder.path("cut.vox"), &fs::read(folder.path("hut.vox")).unwrap()[..60]).unwrap();
    let before = fs::read(folder.path("hut")).unwrap();
    for world in ["hut", "new"] {
        folder.run(&format!("import cut.vox {world}")).fails(1, "cut.vox: the file is damaged");
        folder.run(&format!("import absent.vox {world}")).fails(1, "absent.vox");
        folder.run(&format!("import hut.vox {world} --at 1073741824,0,0")).fails(1, "outside the world");
    }
    folder.run("export hut air.glb --from 0,5,0 --to 2,6,1").fails(1, "nothing to export");
    folder.run("export hut vast.glb --from 0,0,0 --to 999,999,999").fails(1, "too large");
    folder.run("export hut hut.fbx --from 0,0,0 --to 1,1,1").fails(2, "must end in .glb");
    folder.run("import hut.vox new --at 1,2").fails(2, "three whole numbers");

    let mut left =
        Vec::from_iter(fs::read_dir(folder.path("")).unwrap().map(|file| file.unwrap().file_name()));
    left.sort();
    assert_eq!(left, ["cut.vox", "hut", "hut.vox"]);
    assert!(fs::read(folder.path("hut")).unwrap() == before);
}

#[test]
fn a_killed_export_leaves_nothing_behind() {
    use std::io::{BufRead, BufReader};

    let folder = Folder::with_world();
    folder.feed("edit w", "fill 0 0 0 99 99 99 stone chamfer").text();
    let (before, mut export) = (folder.files(), folder.start("export w a.obj --from 0,0,0 --to 99,99,99"));
    // Its first word of progress comes after it has begun the file.
    BufReader::new(export.stderr.as_mut().unwrap())
        .lines()
        .map(Result::unwrap)
        .find(|line| line.ends_with('%'))
        .unwrap();
    export.kill().and_then(|()| export.wait()).unwrap();
    assert!(folder.files() == before);
}

#[test]
fn the_options_for_meshes_and_maps_reach_the_importer_and_what_is_lost_is_told() {
    let folder = folder_with_a_hut();
    folder.feed("edit hut", "fill 10 0 0 13 3 3 brick\nexport cube.obj 10 0 0 13 3 3").text();
    let placed = |arguments: &str| {
        folder.run(&format!("import cube.obj w --json {arguments}")).json()[0]["placed"].clone()
    };
    assert_eq!(["--size 4", "--size 4 --shell", "--prop die --at 9,9,9"].map(placed), [64, 56, 4096]);
    assert_eq!(folder.feed("edit w", "get 9 9 9").json()[0]["prop"], "die");

    fs::write(folder.path("flat.r16"), [0, 0, 1, 0, 1, 0, 2, 0]).unwrap();
    assert!(folder.run("import flat.r16 w").text().contains("warning: it uses 0.0% of the range"));
    assert_eq!(
        folder.run("import flat.r16 w --heights stretch --height 9 --json").json()[0]["size"],
        json!([2, 9, 2])
    );
    folder.run("import flat.r16 w --heights steep").fails(2, "terrain-rgb");
    folder.run("import flat.r16 w --from 0,0,0").fails(2, "--to");

    fs::remove_file(folder.path("cube.mtl")).unwrap();
    let script =
        folder.feed("edit w", "import cube.obj 0 20 0 size 4 shell area 0 0 0 1 1 1\ncount 0 20 0 9 29 9");
    assert!(
        script.stderr.contains("line 1: ")
            && script.stderr.contains("cube.mtl")
            && script.stderr.contains("--from does nothing"),
        "{script:?}"
    );
    assert_eq!(script.json()[0]["blocks"], 56);
}

#[test]
fn a_schematic_is_written_with_a_report_of_what_was_approximated() {
    let folder = folder_with_a_hut();
    let arguments = "export hut hut.schem --from 0,0,0 --to 2,1,1";
    let report =
        json!({ "written": 7, "skipped": {}, "approximated": { "#ff8000 shape → red_sandstone_stairs": 1 } });
    assert_eq!(folder.run(&format!("{arguments} --json")).json(), [report]);
    assert!(folder.run(arguments).stderr.contains("approximated: 1 #ff8000"));
    assert_eq!(folder.run("import hut.schem back --json").json()[0]["stairs"], 1);
}
