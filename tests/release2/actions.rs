//! Actions that a game stored with release 2, as in a replay, still mean the same.

use std::sync::Arc;

use tetravox::edit::{
    Action, Brush, Cover, Family, GroundBrush, Mask, Mirror, Paste, Pitch, Relief, RoofStyle, Sculpt, Sweep,
};
use tetravox::prelude::*;

pub fn every_action(world: &mut World) -> Vec<Action> {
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
        Brush::roof(at(-3), Pitch::new(1, 2).unwrap(), RoofStyle::CrossGabled),
        Brush::stairs(at(-4), Face::NegZ),
        Brush::spiral(at(4), Face::PosX),
    ];
    let door = world.prop("door").unwrap();
    let door = world.materials().prop_block(door);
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
            cover: Cover::new(yard, Pitch::new(1, 1).unwrap(), RoofStyle::Hipped).with_overhang(1).with_courtyards(),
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
        Action::SetProp { cell: corner, block: door },
        Action::PlaceProp { ray, block: door },
        Action::Use(corner),
        Action::Expand { cell: corner, corner: region.min() },
        Action::Shrink { region, name: "seat".into(), resolution: Some(4), state: Some("low".into()) },
        Action::Sculpt { ray, stroke: Sculpt::PullSharedCorner },
        Action::Undo,
        Action::Redo,
    ]);
    actions
}

#[test]
fn every_kind_of_action_is_read_as_it_was_written() {
    let mut world = World::new(Void::new()).unwrap();
    let mut rest = &include_bytes!("files/actions.bin")[..];
    for expected in every_action(&mut world) {
        let (length, after) = rest.split_first_chunk().unwrap();
        let bytes;
        (bytes, rest) = after.split_at(u32::from_le_bytes(*length) as usize);
        assert_eq!(Action::decode(&mut world, bytes).unwrap(), expected);
    }
    assert!(rest.is_empty());
}
