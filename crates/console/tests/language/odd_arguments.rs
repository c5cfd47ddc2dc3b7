//! Every command with each of its words left out, or replaced by one that is huge, negative or no number.

use std::collections::BTreeSet;

use tetravox_console::Console;

use crate::session::Session;

/// Something for each command to work on.
const SCENE: &str = "fill 0 0 0 3 1 3 brick\nwalls 10 0 0 21 2 11 planks\nroof 10 3 0 21 3 11 slate gabled\n\
                     fill -8 -2 0 -5 -1 3 air\nset -8 -2 0 water\nprop 0 0 6 door\ncopy 0 0 0 1 1 1\n\
                     mark home 0 0 9\ntp 0 9 9\nset 0 9 0 gold\nundo";

/// Each is sound as it stands. `FILE` is a blueprint.
const LINES: &str = "
    set 0 2 0 log slope water
    fill 0 2 0 1 3 1 brick hip air
    undo
    redo
    save
    get 0 0 0
    blocks 0 0 0 1 1 1
    count 0 0 0 1 1 1
    light 0 2 0
    ray 1 5 1 0 -1 0 9
    data key text
    materials
    help set
    place 1.5 5 1.5 0 -1 0 brick slope
    paint 1.5 5 1.5 0 -1 0 gold
    sculpt 1.2 5 1.2 0 -1 0 push corner
    match 0 2 0
    sphere 0 5 0 2 stone hollow
    dome 0 5 0 2 2 stone
    cone 0 5 0 2 2 stone
    cylinder 0 5 0 2 2 stone x
    arch 0 2 0 3 4 1 stone z
    ramp 0 2 0 4 3 0 2 stone
    stairs 0 2 0 3 4 1 east stone
    spiral 0 2 0 4 5 4 east stone
    roof 0 2 0 3 2 3 slate hipped 1:2
    cover 0 0 0 3 1 3 slate hipped 1:2 overhang 1
    dormer 15 4 2 planks 4
    box 0 2 0 2 4 2 stone
    walls 0 2 0 2 4 2 stone
    line 0 2 0 5 4 2 stone
    replace 0 0 0 3 1 3 brick gold
    move 0 0 0 3 1 3 0 4 0
    stack 0 0 0 3 1 3 up 2
    turn 0 0 0 3 1 3 90 y
    flip 0 0 0 3 1 3 x
    copy 0 0 0 1 1 1
    cut 0 0 0 1 1 1
    paste 0 5 0 90 air
    mirror x 0 0 0
    raise 0 0 -9 3 2 on grass slope 0 40
    lower 0 0 -9 3 2
    smooth 0 0 -9 3
    flatten 0 0 -9 3
    spray 0 0 -9 3 sand gravel
    scatter 0 0 -9 3 50 fern poppy
    flood -6 -1 2 water
    drain -8 -2 0
    tick 2
    spring -6 -2 2 water
    liquid -8 -2 0 -5 -1 3
    route 0 0 -3 4 0 -3
    prop 0 2 0 chair planks east
    use 0 0 6
    shrink 0 0 0 3 1 3 stump 4 low
    expand 0 0 6 0 9 0
    props
    wall 1 2 stone 0 0 -4 4 0 -4 grounded
    beam 1 log 0 3 0 4 5 2
    row 2 lantern 0 0 -4 4 0 -4
    road 2 paving 0 0 -9 5 0 -9
    stream 2 water 0 0 -9 5 0 -9
    tunnel 2 2 paving 0 -9 -9 5 -9 -9
    tp 0 5 0
    mark hut 0 5 0
    unmark home
    marks
    time 17:30
    weather rain
    blueprints
    blueprint oak 0 0 -9
    export FILE 0 0 0 1 1 1
    import FILE 0 5 0 size 4 height 4
";

const ODD_WORDS: [&str; 13] = [
    "",
    "0",
    "-1",
    "0.001",
    "nan",
    "-inf",
    "1e300",
    "16777216",
    "-1073741824",
    "4294967296",
    "~1e30",
    "9:0",
    "世界",
];

fn lines() -> impl Iterator<Item = Vec<&'static str>> {
    LINES.trim().lines().map(|line| line.split_whitespace().collect())
}

#[test]
fn every_command_has_a_line() {
    let help = Session::void().json("help");
    let commands = BTreeSet::from_iter(help.iter().map(|entry| entry["command"].as_str().unwrap()));
    assert_eq!(commands, lines().map(|words| words[0]).collect());
}

#[test]
fn an_odd_word_gives_a_result_or_a_message_and_no_change() {
    let folder = tempfile::tempdir().unwrap();
    let file = format!("\"{}\"", folder.path().join("a.tvb").display());
    for sound in lines() {
        let (mut scene, line) = (Session::flat(), |words: &[&str]| words.join(" ").replace("FILE", &file));
        scene.run(SCENE);
        for place in (1..sound.len()).filter(|&place| sound[place] != "FILE") {
            for odd in ODD_WORDS {
                let mut words = sound.clone();
                words[place] = odd;
                assert_ends_in_order(&scene, &line(&words));
            }
        }
        // A world in memory has nowhere to save.
        if sound != ["save"] {
            scene.run(&line(&sound));
        }
    }
}

fn assert_ends_in_order(scene: &Session, line: &str) {
    let (mut world, mut console) = (scene.world.fork().unwrap(), Console::new());
    *console.editor_mut() = scene.console.editor().fork();
    let revision = world.revision();
    if let Err(error) = console.run(&mut world, line, &mut Vec::new()) {
        assert!(!error.to_string().contains("panicked") && world.revision() == revision, "{line}: {error}");
    }
}
