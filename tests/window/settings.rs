use crate::desk::{Desk, eventually, player};

const FLAT: &str = "play w.tvx --preset flat --view-distance 32";
const SETTINGS_PAGE: [f64; 2] = [676.0, 152.0];
const INVERT_MOUSE: [f64; 2] = [526.0, 469.0];

#[test]
#[ignore = "needs a display"]
fn settings_are_read_and_changed_without_harm_to_the_file_or_saving_the_flags() {
    let mut desk = Desk::new();
    let file = desk.path("config/tetravox/settings.toml");
    let text = "\u{feff}# mine\r\nfield_of_view = 'wide'\r\n[keys]\r\nslot_4 = '0' # nearer\r\n";
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::write(&file, text).unwrap();
    desk.start(FLAT);
    desk.send("key 0");
    desk.saved("w.tvx", "the rebound key", |world| (player(world)?["slot"] == 3).then_some(()));

    desk.send("key Escape");
    desk.let_appear();
    desk.click(SETTINGS_PAGE);
    desk.let_appear();
    desk.click(INVERT_MOUSE);
    let changed = eventually("the change", || std::fs::read_to_string(&file).ok().filter(|now| now != text));
    assert_eq!(changed, text.replace("[keys]", "invert_mouse = true\r\n[keys]"));
}
