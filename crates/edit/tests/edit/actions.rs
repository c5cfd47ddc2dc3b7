use std::sync::Arc;

use fastrand::Rng;
use glam::DVec3;
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, Grid, Material, Ray, Region};
use tetravox_edit::{
    Action, ActionError, Brush, Cover, Editor, Family, GroundBrush, Mask, Mirror, Paste, Pitch, Relief,
    RoofStyle, Sculpt, Sweep,
};
use tetravox_shape::{Axis, Face, Shape, Symmetry};
use tetravox_world::{Author, Progress, World};

use crate::void;

/// Ground in a plain colour, which is listed after so many others.
fn plain(colors_before: u32) -> World {
    let mut materials = void().0.materials().as_ref().clone();
    (0..colors_before).for_each(|color| _ = materials.resolve(&format!("#{color:06x}")).unwrap());
    let soil = materials.resolve("#806040").unwrap();
    let ground = move |chunk: ChunkPos| if chunk.y < 0 { Chunk::uniform(soil.into()) } else { Chunk::AIR };
    World::builder(ground).materials(materials).build().unwrap()
}

/// One of each kind, in an order in which each can be performed.
fn every_action(world: &mut World) -> Vec<Action> {
    let [material, other] = ["#aa3322", "glass"].map(|name| world.material(name).unwrap());
    let (block, region) = (Block::filled(Shape::SLOPE, material, other), Region::new([2, 0, 2], [6, 3, 5]));
    let (symmetry, corner) =
        (Symmetry::turn(Axis::Y).then(Symmetry::mirror(Axis::X)), CellPos::new(-9, 1, 3));
    let ray = Ray::new([20.3, 4.0, 20.2], [0.03, -1.0, 0.07]).unwrap();
    let grid = Arc::new(Grid::from_fn([3, 2, 34], |cell| if cell.z % 3 == 0 { block } else { Block::AIR }));
    let at = |x: i32| region.moved([8 * x, 0, -12].into());
    let brushes = [
        Brush::sphere(at(0)).hollow(),
        Brush::dome(at(1)),
        Brush::cone(at(2)),
        Brush::cylinder(at(3), Axis::Z),
        Brush::arch(at(-1), Axis::X),
        Brush::ramp(at(-2).min(), at(-2).max(), 3),
        Brush::ramp(at(5).min(), at(5).max(), 4),
        Brush::roof(at(-3), Pitch::ALL[1], RoofStyle::CrossGabled),
        Brush::stairs(at(-4), Face::NegZ),
        Brush::spiral(at(4), Face::PosX),
    ];
    let mut actions = Vec::from(brushes.map(|brush| Action::Brush { brush, material }));
    let (water, yard) = (world.material("water").unwrap(), Region::new([40, 0, 40], [55, 2, 55]));
    let line = |z: f64| [[-40.0, 0.0, z], [-30.0, 0.0, z + 3.0], [-20.0, 0.0, z]];
    let sweeps = [
        (Sweep::wall(line(40.0), 1.0, 2.0).on_ground(), material),
        (Sweep::beam(line(46.0), 2.0), material),
        (Sweep::row(line(52.0), 2.0), material),
        (Sweep::road(line(60.0), 3.0), material),
        (Sweep::stream(line(70.0), 3.0), water),
        (Sweep::tunnel(line(80.0), 3.0, 3.0), material),
    ];
    actions.extend(sweeps.map(|(sweep, material)| Action::Sweep { sweep, block: material.into() }));
    let dabs = [
        GroundBrush::relief(Relief::Flatten, 4).masked(Mask::new().slope(0..=80)),
        GroundBrush::scatter([Arc::new(Grid::from_fn([1; 3], |_| block))], 20, 5),
        GroundBrush::paint([material, other], 3).masked(Mask::new().on(world.material("#806040").unwrap())),
    ];
    actions.extend(dabs.map(|brush| Action::Dab { brush, center: DVec3::new(0.0, 1.0, 60.0) }));
    actions.extend([
        Action::Walls { region: yard, block: material.into() },
        Action::Flood { cell: CellPos::new(44, 1, 44), material: water },
        Action::Drain(CellPos::new(44, 0, 44)),
        Action::Cover {
            cover: Cover::new(yard, Pitch::default(), RoofStyle::Hipped).with_overhang(1).with_courtyards(),
            material,
        },
        Action::Dormer { cell: CellPos::new(47, 5, 41), width: 4, walls: material, window: other.into() },
        Action::Walls { region, block },
        Action::Shell { region, block: other.into() },
        Action::Fill { region, block },
        Action::Replace { region, old: other, new: Material::AIR },
        Action::Match { cell: CellPos::new(6, 3, 6), material },
        Action::Place { ray, material, family: Family::Slab },
        Action::Paint { ray, material: other },
        Action::PaintFill { ray, fill: world.material("water").unwrap() },
        Action::Sculpt { ray, stroke: Sculpt::Push },
        Action::Remove { ray },
        Action::SetMirror(Some(Mirror::four_way(DVec3::splat(0.5)))),
        Action::Line { from: corner, to: region.max(), block },
        Action::SetMirror(Some(Mirror::across(&[Axis::X, Axis::Z], DVec3::splat(0.5)))),
        Action::Set(vec![(corner, other.into()), (region.min(), block)]),
        Action::Stack { region, towards: Face::PosY, copies: 2 },
        Action::Transform { region, symmetry },
        Action::Copy(region),
        Action::Move { region, symmetry, corner, paste: Paste::WithAir },
        Action::Insert { grid: grid.clone(), corner },
        Action::Cut(at(0)),
        Action::Paste { symmetry, corner, paste: Paste::SkipAir },
        Action::SetClipboard(grid),
        Action::Clear(at(1)),
        Action::Undo,
        Action::Redo,
    ]);
    actions
}

#[test]
fn every_action_does_the_same_after_it_has_been_sent() {
    let (mut here, mut there, mut editors) = (plain(0), plain(9), [Editor::new(), Editor::new()]);
    for action in every_action(&mut here) {
        let bytes = action.encode(&here).unwrap();
        assert_eq!(Action::decode(&mut here, &bytes).unwrap(), action);
        let received = Action::decode(&mut there, &bytes).unwrap();
        let made =
            editors[0].perform(&mut here, &action).unwrap_or_else(|error| panic!("{action:?}: {error}"));
        let made_there = editors[1].perform(&mut there, &received).unwrap();
        assert!(
            here.encode_change(&made).unwrap() == there.encode_change(&made_there).unwrap(),
            "{action:?}"
        );
        let builds = !matches!(action, Action::Copy(_) | Action::SetClipboard(_) | Action::SetMirror(_));
        assert_eq!(made.cell_count() > 0, builds, "{action:?}");
    }
}

#[test]
fn a_damaged_action_is_refused_or_planned_and_never_a_panic() {
    let (mut rng, mut world, cancelled) = (Rng::with_seed(3), plain(0), Progress::new());
    // This keeps an action that has become huge from being worked out.
    cancelled.cancel();
    for action in every_action(&mut world) {
        let sound = action.encode(&world).unwrap();
        assert!((0..sound.len()).all(|length| Action::decode(&mut world, &sound[..length]).is_err()));
        for _ in 0..40 {
            let mut bytes = sound.clone();
            bytes[rng.usize(..sound.len())] ^= 1 << rng.u8(..8);
            if let Ok(action) = Action::decode(&mut world, &bytes) {
                drop(world.with_progress(&cancelled, |world| Editor::new().plan(world, &action)));
            }
        }
    }
}

#[test]
fn a_rule_keeps_out_blocks_and_their_mirror_images() {
    let ((mut world, brick), mut editor) = (void(), Editor::new().with_author(Author(3)));
    editor.set_mirror(Some(Mirror::across(&[Axis::X], DVec3::ZERO)));
    let row = Action::Fill { region: Region::new([0; 3], [2, 0, 0]), block: brick.into() };
    let change = editor.perform_where(&mut world, &row, |cell, _| cell.x != 1 && cell.x != -3).unwrap();
    assert_eq!(
        (Vec::from_iter(change.cells().map(|change| change.cell.x)), change.author()),
        (vec![-1, 0, 2], Author(3))
    );
    assert_eq!(editor.perform(&mut world, &Action::Undo).unwrap().cell_count(), 3);
    assert!(matches!(editor.perform(&mut world, &Action::Undo), Err(ActionError::NothingToUndo)));
}

#[test]
fn a_rule_refuses_the_whole_of_a_move_or_an_undo() {
    let ((mut world, brick), mut editor, region) = (void(), Editor::new(), Region::new([0; 3], [2, 0, 0]));
    editor.perform(&mut world, &Action::Fill { region, block: brick.into() }).unwrap();
    let carry = Action::Move {
        region,
        symmetry: Symmetry::IDENTITY,
        corner: CellPos::new(8, 0, 0),
        paste: Paste::SkipAir,
    };
    for (action, forbidden) in [(&carry, 1), (&carry, 9), (&Action::Undo, 2)] {
        let refused = editor.perform_where(&mut world, action, |cell, _| cell.x != forbidden);
        assert!(matches!(refused, Err(ActionError::NotAllowed(cell)) if cell.x == forbidden));
    }
    assert_eq!(world.revision().0, 1);
}

#[test]
fn an_authors_undo_leaves_what_another_has_built_since() {
    let ((mut world, brick), cell) = (void(), CellPos::new(1, 0, 0));
    let [mut first, mut second] = [1, 2].map(|number| Editor::new().with_author(Author(number)));
    first
        .perform(&mut world, &Action::Fill { region: Region::new([0; 3], [2, 0, 0]), block: brick.into() })
        .unwrap();
    second.perform(&mut world, &Action::Set(vec![(cell, Block::new(Shape::SLAB, brick))])).unwrap();
    assert_eq!(first.perform(&mut world, &Action::Undo).unwrap().cell_count(), 2);
    assert_eq!(world.block(cell), Some(Block::new(Shape::SLAB, brick)));
}

#[test]
fn every_step_of_a_fork_is_adopted_and_reaches_the_feed() {
    let (mut world, mut editor) = (plain(0), Editor::new());
    let (feed, mut fork, mut forked) = (world.subscribe_changes(), world.fork().unwrap(), editor.fork());
    for y in [-20, -9] {
        forked.perform(&mut fork, &Action::Clear(Region::new([0, y, 0], [9, y + 5, 9]))).unwrap();
    }
    editor.adopt(&mut world, &forked, &fork).unwrap();
    assert_eq!(
        (Vec::from_iter(feed.drain().map(|change| change.cell_count())), editor.history().undo_count()),
        (vec![600; 2], 2)
    );
}

#[test]
fn cells_in_too_many_chunks_are_refused_at_once() {
    let (mut world, brick) = void();
    let scattered =
        Action::Set((0..=32_768).map(|chunk| (CellPos::new(32 * chunk, 0, 0), brick.into())).collect());
    assert!(Editor::new().perform(&mut world, &scattered).unwrap_err().to_string().contains("too large"));
}
