use tetravox::chunk::Texture;
use tetravox::materials::Image;

use crate::program::Folder;

fn picture(folder: &Folder, name: &str) -> Image {
    Image::decode(&Texture::from_png(std::fs::read(folder.path(name)).unwrap())).unwrap()
}

/// Draws a red block from a camera below zero on every axis, and checks that the world is left as it was.
fn draws_a_block(how: &str) {
    let folder = Folder::new();
    folder.run("new w.tvx --preset void").text();
    folder.feed("edit w.tvx", "fill -9 -9 -9 -7 -7 -7 #ff0000").text();
    let before = std::fs::read(folder.path("w.tvx")).unwrap();
    let view = "--camera -2,-1,-3.5 --look-at -7.5,-7.5,-7.5 --size 64x48 --view-distance 32 --time 12";
    assert_eq!(folder.run(&format!("render w.tvx --out a.png {view} {how}")).text(), "");
    let image = picture(&folder, "a.png");
    let [middle, corner] = [24 * 64 + 32, 0].map(|pixel| image.pixels()[pixel]);
    assert_eq!([image.width(), image.height()], [64, 48]);
    assert!(middle[0] / 2 > middle[2] && corner[2] > corner[0], "{middle:?} {corner:?}");
    assert_eq!(std::fs::read(folder.path("w.tvx")).unwrap(), before);
}

#[test]
fn render_draws_by_ray_casts() {
    draws_a_block("--cpu");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn render_draws_on_the_adapter_at_every_quality() {
    ["low", "medium", "high"].into_iter().for_each(|quality| draws_a_block(&format!("--quality {quality}")));
}

#[test]
fn render_never_writes_over_its_world() {
    let folder = Folder::with_world();
    let before = folder.files();
    folder.run("render w --out ./w --cpu --size 4x4").fails(1, "the world itself");
    assert!(folder.files() == before);
}

#[test]
fn render_refuses_bad_numbers_by_name() {
    let wrong = [
        ("--size 0x9", "size"),
        ("--size 99999x9", "16384"),
        ("--camera 1,2", "three numbers"),
        ("--look-at nan,0,0", "three numbers"),
        ("--camera 3e9,0,0", "1073741824"),
        ("--time 25", "hour"),
        ("--view-distance 20000", "16384"),
        ("--quality best", "medium"),
    ];
    for (arguments, words) in wrong {
        Folder::new().run(&format!("render --out a.png {arguments}")).fails(2, words);
    }
    Folder::new().run("render --cpu --preset void --size 8x8 --out missing/a.png").fails(1, "missing/a.png");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_play_says_so_and_the_plain_program_draws_a_picture() {
    let folder = Folder::new();
    let run = |arguments: &[&str]| {
        let mut command = folder.command();
        command.args(arguments).env_clear().env("HOME", folder.path(""));
        // With no adapter either, it comes down to ray casts.
        crate::program::Run::of(command.env("WGPU_BACKEND", "metal").spawn().unwrap())
    };
    run(&["play", "w.tvx"]).fails(1, "no display");
    assert!(!folder.path("w.tvx").exists());

    let plain = run(&[]);
    assert!(plain.stderr.contains("no display") && plain.stderr.contains("ray casts"), "{plain:?}");
    assert!(plain.text().trim().ends_with("tetravox.png"));
    let colors =
        std::collections::HashSet::<_>::from_iter(picture(&folder, "tetravox.png").pixels().iter().copied());
    assert!(colors.len() > 5_000);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn bench_reports_the_frames_and_the_faces_of_land_and_models() {
    let [bare, flock] = [0, 500].map(|models| {
        let options = "--json --seconds 1 --speed 0 --size 64x48 --view-distance 64";
        Folder::new().run(&format!("bench {options} --models {models}")).json().remove(0)
    });
    let [land, all] = [&bare, &flock].map(|report| report["most_faces"].as_u64().unwrap());
    assert!(land > 100 && all >= land + 500 * 6, "{bare} {flock}");
    assert!(
        bare["frame_ms"]["p99"].as_f64() > Some(0.0) && bare["bytes_a_cell"].as_f64() < Some(1.5),
        "{bare}"
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn bench_flies_over_any_preset_and_starts_before_the_hamlet_where_there_is_one() {
    let bench = |land| {
        Folder::new()
            .run(&format!("bench --json --seconds 1 --speed 0 --size 64x48 --view-distance 48 {land}"))
    };
    let [flat, hamlet] = ["--preset flat --scale 0.5", "--hamlet"].map(|land| bench(land).json().remove(0));
    assert!(flat["preset"] == "flat" && flat["most_faces"].as_u64() < Some(100), "{flat}");
    assert!(hamlet["preset"] == "wilds" && hamlet["most_faces"].as_u64() > Some(10_000), "{hamlet}");
    assert!(bench("--preset void --hamlet").stderr.contains("only in the hills and the wilds"));
}

#[test]
fn render_from_inside_a_block_says_so_and_where_the_ground_is() {
    let folder = Folder::with_world();
    folder.feed("edit w", "fill -3 -20 -3 3 -15 3 air\nset 0 0 0 brick slab").text();
    let warning = |camera: &str| {
        folder
            .run(&format!("render w --out a.png --cpu --size 4x4 --view-distance 16 --camera {camera}"))
            .stderr
    };
    let buried = warning("0.5,-30,0.5");
    assert!(
        buried.contains("inside a block of stone") && buried.contains("y = 0.5: try --camera 0.5,2.12,0.5"),
        "{buried}"
    );
    assert_eq!(["0.5,-17,0.5", "0.5,0.7,0.5", "0.5,0.5,0.5", "9,0,9"].map(warning), [""; 4]);
}

#[test]
fn a_world_that_an_import_makes_starts_facing_it() {
    let folder = Folder::new();
    folder.run("new w.tvx --preset void").text();
    folder.feed("edit w.tvx", "fill 0 0 0 8 2 4 #ff0000\nexport red.tvb 0 0 0 8 2 4").text();
    folder.run("import red.tvb new.tvx --at 300,-40,70").text();
    folder.run("render new.tvx --out a.png --size 64x48 --cpu").text();
    let is_red = |pixel: &[u8; 4]| pixel[0] / 2 > pixel[2];
    let image = picture(&folder, "a.png");
    assert!(is_red(&image.pixels()[24 * 64 + 32]) && !image.pixels()[47 * 64..].iter().any(is_red));
}
