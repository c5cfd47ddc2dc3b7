//! Each tool's command against its library function.

use glam::DVec3;
use tetravox_chunk::{Block, Grid, Material, Region};
use tetravox_edit::{Brush, Pitch, Plan, Relief, RoofStyle, Selection};
use tetravox_shape::{Axis, Face, Shape, Symmetry};
use tetravox_world::{World, WorldError};

use crate::session::Session;

type Tool = fn(&World, Material) -> Result<Plan, WorldError>;

fn select(a: [i32; 3], b: [i32; 3]) -> Selection {
    Selection::new(Region::new(a, b)).unwrap()
}

fn scene(session: &Session) -> Grid {
    select([-12; 3], [12; 3]).copy(&session.world).unwrap()
}

/// Flat ground with a few blocks on it that no symmetry leaves as they are.
fn yard() -> Session {
    let mut session = Session::flat();
    session.run("set 0 0 0 planks slope\nset 2 1 1 sand stairs");
    session
}

fn pile() -> Selection {
    select([0, 0, 0], [2, 1, 1])
}

fn shape_at(session: &mut Session, cell: &str) -> Shape {
    session.json(&format!("get {cell}"))[0]["shape"].to_string().parse().unwrap()
}

#[test]
fn each_command_is_its_tool_and_one_step_of_undo() {
    let tools: &[(&str, Tool)] = &[
        ("box 3 0 3 6 4 7 brick", |_, brick| Ok(select([3, 0, 3], [6, 4, 7]).shell(brick))),
        ("walls 3 0 3 6 4 7 brick", |_, brick| Ok(select([3, 0, 3], [6, 4, 7]).walls(brick))),
        ("line 5 0 -3 -4 6 2 brick slab", |_, brick| {
            Plan::line([5, 0, -3], [-4, 6, 2], Block::new(Shape::SLAB, brick))
        }),
        ("replace 0 0 0 2 1 1 air brick", |world, brick| pile().replace(world, Material::AIR, brick)),
        ("move 0 0 0 2 1 1 1 2 -3", |world, _| pile().moved(world, [1, 2, -3].into())),
        ("stack 0 0 0 2 1 1 north 3", |world, _| pile().stacked(world, Face::NegZ, 3)),
        ("turn 0 0 0 2 1 1 -90", |world, _| pile().transformed(world, Symmetry::turn(Axis::Y).inverse())),
        ("turn 0 0 0 2 1 1 90 X", |world, _| pile().transformed(world, Symmetry::turn(Axis::X))),
        ("flip 0 0 0 2 1 1 z", |world, _| pile().transformed(world, Symmetry::mirror(Axis::Z))),
        ("cut 0 0 0 2 1 1", |_, _| Ok(pile().fill(Block::AIR))),
        ("sphere 0 0 0 5 air", |world, _| Brush::sphere(Region::new([-5; 3], [4; 3])).carve(world)),
        ("sphere .5 .5 .5 3.5 brick hollow", |world, brick| {
            Brush::sphere(Region::new([-3; 3], [3; 3])).hollow().add(world, brick)
        }),
        ("dome 0 1 0 4 3 brick", |world, brick| {
            Brush::dome(Region::new([-4, 1, -4], [3, 3, 3])).add(world, brick)
        }),
        ("cone 0 1 0 4 8 brick", |world, brick| {
            Brush::cone(Region::new([-4, 1, -4], [3, 8, 3])).add(world, brick)
        }),
        ("cylinder 1 5 0 3 7 brick x hollow", |world, brick| {
            Brush::cylinder(Region::new([1, 2, -3], [7, 7, 2]), Axis::X).hollow().add(world, brick)
        }),
        ("arch 5 0 -3 6 5 3 brick", |world, brick| {
            Brush::arch(Region::new([5, 0, -3], [6, 5, 3]), Axis::X).add(world, brick)
        }),
        ("stairs 0 0 0 3 3 1 west brick", |world, brick| {
            Brush::stairs(Region::new([0; 3], [3, 3, 1]), Face::NegX).add(world, brick)
        }),
        ("spiral 0 0 0 4 6 4 north brick", |world, brick| {
            Brush::spiral(Region::new([0; 3], [4, 6, 4]), Face::NegZ).add(world, brick)
        }),
        ("ramp 5 0 -4 5 1 3 3 brick", |world, brick| Brush::ramp([5, 0, -4], [5, 1, 3], 3).add(world, brick)),
        ("roof -4 3 -3 4 3 3 brick hollow 2:1 gabled", |world, brick| {
            let eaves = Region::new([-4, 3, -3], [4, 3, 3]);
            Brush::roof(eaves, Pitch::new(2, 1).unwrap(), RoofStyle::Gabled).hollow().add(world, brick)
        }),
        ("raise 0 0 0 8 3", |world, _| Relief::Raise(3).plan(world, DVec3::ZERO, 8)),
        ("lower 0 0 0 8", |world, _| Relief::Lower(1).plan(world, DVec3::ZERO, 8)),
    ];
    let before = scene(&yard());
    for &(line, tool) in tools {
        let (mut typed, mut called) = (yard(), yard());
        let brick = called.world.material("brick").unwrap();
        tool(&called.world, brick).unwrap().apply(&mut called.world).unwrap();
        assert_eq!(typed.run(line), "");
        assert!(scene(&typed) == scene(&called) && scene(&typed) != before, "{line}");
        typed.run("undo");
        assert!(scene(&typed) == before, "{line}");
    }
}

#[test]
fn aimed_commands_work_where_nothing_was_loaded() {
    let mut session = Session::flat();
    session.run("place 1002.5 2 0.5 -1 -1 0 brick slope");
    assert_eq!(shape_at(&mut session, "1000 0 0"), Shape::SLOPE);
    assert_eq!(session.json("match 1000 0 1")[0]["form"], Shape::SLOPE.to_string());
    session.run("match 1000 0 1 brick\nsculpt 1000.1 5 1.5 0 -1 0 push");
    assert_eq!(shape_at(&mut session, "1000 0 1"), "x0+3/y0+3/z4".parse().unwrap());
    session.run("paint 1000.5 5 0.5 0 -1 0 sand\npaint 1000.5 5 0.5 0 -1 0 water fill");
    assert_eq!(session.run("get 1000 0 0"), r#"{"material":"sand","shape":21404,"fill":"water"}"#);
}

#[test]
fn smoothing_gives_a_step_a_slope() {
    let mut session = Session::flat();
    session.run("fill -20 0 -20 -1 0 20 stone\nsmooth 0 0 0 5");
    let [high, low] = ["-1 0 0", "1 0 0"].map(|cell| shape_at(&mut session, cell));
    assert!(high != Shape::CUBE && high.volume() > low.volume() && low != Shape::AIR, "{high} and {low}");
}

#[test]
fn a_paste_is_turned_and_then_flipped() {
    let mut session = yard();
    let copied = pile().copy(&session.world).unwrap();
    session.run("copy 0 0 0 2 1 1\npaste 5 -2 5 90 x air");
    let expected = copied.transformed(Symmetry::turn(Axis::Y).then(Symmetry::mirror(Axis::X)));
    assert_eq!(select([5, -2, 5], [6, -1, 7]).copy(&session.world).unwrap(), expected);
}

#[test]
fn a_mirror_repeats_what_is_built_until_it_is_off() {
    let mut session = Session::void();
    session.run("mirror x 0 0 0\nset 3 0 0 brick slope");
    assert_eq!(shape_at(&mut session, "-4 0 0"), Shape::SLOPE.transformed(Symmetry::mirror(Axis::X)));
    session.run("mirror four 0.5 0 0.5\nline 2 5 0 4 5 0 brick\nmirror off\nset 1 5 1 brick");
    assert_eq!(session.json("count -9 5 -9 9 5 9")[0]["blocks"], 13);
}

#[test]
fn a_tool_that_cannot_work_says_why_and_changes_nothing() {
    let mut session = yard();
    let before = scene(&session);
    let mistakes = [
        ("paste 0 0 0", "copy or cut first"),
        ("sphere 0 0 0 300 brick", "too large"),
        ("sphere 0 0 0 1e300 brick", "too large"),
        ("sphere 0 0 0 -1 brick", "at least 0.5"),
        ("sphere 0 0 0 3 brick holow", "one word too many"),
        ("cone 0 0 0 3 0 brick", "HEIGHT must be from 1"),
        ("roof 0 0 0 9 0 9 brick 3:2", "one of 1:4, 1:3"),
        ("stack 0 0 0 2 1 1 left", "one of west, east"),
        ("stack 0 0 0 2 1 1 up 1000000", "too large"),
        ("raise 0 0 0 9999", "from 1 to 250"),
        ("place 0 5 0 0 1 0 brick", "meets nothing"),
        ("place 0 5 0 0 -1 0 brick roof", "one of cube, slab"),
        ("sculpt 0.5 -0.5 0.5 0 1 0 push", "no block has a shape"),
        ("match 9 9 9 brick", "no shaped block"),
        ("mirror x", "X is missing"),
    ];
    for (line, cause) in mistakes {
        let message = session.refusal(line);
        assert!(message.contains(cause), "{line}: {message}");
    }
    assert!(scene(&session) == before && session.console.history().undo_count() == 2);
}

#[test]
fn a_block_can_be_placed_by_aiming_at_the_very_corner_of_a_hole() {
    let mut session = Session::flat();
    let placed = session.json("set -2 -1 -2 air\nplace 0.5 1.62 0.5 -2 -1.62 -2 brick\nget -2 -1 -2");
    assert_eq!(placed[0]["material"], "brick");
}
