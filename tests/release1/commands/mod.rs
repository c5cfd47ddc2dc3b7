//! The command line and the console answer as they did in release 1.

mod replay;

use tetravox::chunk::Texture;
use tetravox::materials::Image;

use crate::folder::Folder;

#[test]
fn the_transcript_plays_out_the_same() {
    replay::replay(include_str!("transcript.txt"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_transcript_that_needs_an_adapter_plays_out_the_same() {
    replay::replay(include_str!("transcript-adapter.txt"));
}

#[test]
fn render_draws_what_the_camera_looks_at_in_the_size_asked_for() {
    let folder = Folder::new();
    // Straight at the replaced brick, which is blue.
    let arguments = "render world.tvx --out a.png --cpu --size 9x7 --view-distance 16 --time 12 \
                     --camera 2.3,7,-2.3 --look-at 2.3,6,-2.4";
    assert!(folder.program(arguments).output().unwrap().status.success());
    let picture = Image::decode(&Texture::from_png(std::fs::read(folder.path("a.png")).unwrap())).unwrap();
    let [red, green, blue, _] = picture.pixels()[3 * 9 + 4];
    assert_eq!((picture.width(), picture.height(), blue > red.max(green)), (9, 7, true));
}
