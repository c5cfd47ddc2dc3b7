use std::collections::HashSet;
use std::f64::consts::PI;

use glam::{DVec3, IVec3};
use tetravox_chunk::internal::MaterialsPropExt;
use tetravox_chunk::{Block, CellPos, Grid, Material, Region};
use tetravox_edit::{Brush, Pitch, Plan, RoofStyle};
use tetravox_shape::{Axis, Face, Solid, Symmetry};
use tetravox_world::{World, WorldError};

use crate::{shape, void};

/// A box of this size that lies across chunk borders.
pub(crate) fn sized(x: i32, y: i32, z: i32) -> Region {
    Region::new([-2, -1, -3], [x - 3, y - 2, z - 4])
}

pub(crate) fn drawn(world: &World, brush: Brush) -> Grid {
    let plan = brush.add(world, world.materials().get("brick").unwrap()).unwrap();
    let mut grid = Grid::new(brush.region().size().as_uvec3());
    for (cell, block) in plan.blocks() {
        grid.set(cell - brush.region().min(), block).expect("a cell is outside the brush's region");
    }
    grid
}

fn volume(grid: &Grid) -> f64 {
    grid.blocks().map(|(_, block)| f64::from(block.solid().volume()) / 384.0).sum()
}

/// Whether air from above and around a hollow brush gets into the room that it has over a solid one.
pub(crate) fn leaks(world: &World, solid: &Grid, hollow: &Grid, open: &[Face]) -> bool {
    let around = hollow.region().grown(1);
    let section = |cell, face| world.materials().light_section(hollow.get(cell), face);
    let (mut seen, mut frontier) = (HashSet::from([around.max()]), vec![around.max()]);
    while let Some(cell) = frontier.pop() {
        if solid.get(cell) != hollow.get(cell) {
            return true;
        }
        for face in Face::ALL {
            let next = cell + face.normal();
            let is_lid = !hollow.region().contains(cell)
                && hollow.region().contains(next)
                && open.contains(&face.opposite());
            let is_sealed = section(cell, face).seals_with(section(next, face.opposite()));
            if around.contains(next) && !is_lid && !is_sealed && seen.insert(next) {
                frontier.push(next);
            }
        }
    }
    false
}

/// Each round brush of a diameter, with the faces at which its shell is open.
fn round_brushes(d: i32) -> Vec<(Brush, &'static [Face])> {
    let mut brushes = vec![
        (Brush::sphere(sized(d, d, d)), &[][..]),
        (Brush::cylinder(sized(d, 3, d), Axis::Y), &[Face::NegY, Face::PosY]),
        (Brush::sphere(sized(d, 2 * d, d)), &[]),
        (Brush::dome(sized(d, (d + 1) / 2, d)), &[Face::NegY]),
    ];
    brushes.extend((1..=3).map(|pitch| (Brush::cone(sized(d, d * pitch / 2, d)), &[Face::NegY][..])));
    brushes
}

#[test]
fn round_brushes_are_symmetric_and_their_shells_are_tight() {
    let (world, _) = void();
    for diameter in (4..=16).chain([25, 30]) {
        for (brush, open) in round_brushes(diameter) {
            let (solid, hollow) = (drawn(&world, brush), drawn(&world, brush.hollow()));
            assert!(!leaks(&world, &solid, &hollow, open), "{brush:?}");
            assert!(diameter < 8 || volume(&hollow) < volume(&solid), "{brush:?}");
            for symmetry in [Symmetry::turn(Axis::Y), Symmetry::mirror(Axis::X)] {
                assert!(
                    solid.transformed(symmetry) == solid && hollow.transformed(symmetry) == hollow,
                    "{brush:?}"
                );
            }
        }
    }
}

#[test]
fn a_missing_block_counts_as_a_leak() {
    let (world, _) = void();
    let ball = Brush::sphere(sized(9, 9, 9));
    let mut hollow = drawn(&world, ball.hollow());
    hollow.set([4, 8, 4], Block::AIR);
    assert!(leaks(&world, &drawn(&world, ball), &hollow, &[]));
}

#[test]
fn volumes_are_those_of_the_true_solids() {
    let (world, _) = void();
    for (d, tolerance) in [(9, 0.2), (16, 0.08), (40, 0.03)] {
        let side = f64::from(d);
        let shares = [
            (Brush::sphere(sized(d, d, d)), PI / 6.0),
            (Brush::dome(sized(d, d, d)), PI / 6.0),
            (Brush::cylinder(sized(d, d, d), Axis::X), PI / 4.0),
            (Brush::cone(sized(d, d / 2, d)), PI / 24.0),
            (Brush::arch(sized(d, d, d), Axis::Z), 0.5 + PI / 8.0),
            (Brush::ramp([0; 3], [d - 1; 3], d as u16), 0.5),
        ];
        for (brush, share) in shares {
            let ratio = volume(&drawn(&world, brush)) / (share * side.powi(3));
            assert!((ratio - 1.0).abs() < tolerance, "{ratio} for {brush:?}");
        }
    }
}

/// The root mean square of the angle between a solid's open faces and its true surface, in degrees. Terraces give 45
/// or more.
fn roughness(grid: &Grid, outwards: impl Fn(DVec3) -> DVec3) -> f64 {
    let (mut sum, mut area) = (0.0, 0.0);
    for (cell, block) in grid.blocks() {
        let is_hidden = |face: Face| {
            let is_base = face == Face::NegY && cell.y == 0;
            is_base
                || grid
                    .get(cell + face.normal())
                    .opaque_section(face.opposite())
                    .covers(block.opaque_section(face))
        };
        for polygon in block.solid().polygons().filter(|polygon| !polygon.face().is_some_and(is_hidden)) {
            let middle = cell.corner()
                + polygon.vertices().sum::<IVec3>().as_dvec3() / (4 * polygon.vertices().len()) as f64;
            sum += polygon.area() * polygon.normal().angle_between(outwards(middle)).to_degrees().powi(2);
            area += polygon.area();
        }
    }
    (sum / area).sqrt()
}

#[test]
fn balls_domes_and_cones_of_every_size_have_no_terraces() {
    let (world, _) = void();
    for d in (4..=26).chain([40]) {
        let (radius, size) = (f64::from(d) / 2.0, |height: i32| sized(d, height, d));
        let from_base = |point: DVec3| point - DVec3::new(radius, 0.0, radius);
        let ball = roughness(&drawn(&world, Brush::sphere(size(d))), |point| point - radius);
        let dome = roughness(&drawn(&world, Brush::dome(size(d))), |point| {
            from_base(point) * DVec3::new(4.0, 1.0, 4.0)
        });
        let cones = [d / 4, d / 2, d].map(|height| {
            let outwards =
                |point| (from_base(point).with_y(0.0).normalize_or_zero() * f64::from(height)).with_y(radius);
            roughness(&drawn(&world, Brush::cone(size(height))), outwards)
        });
        assert!(
            ball < 15.0 && dome < 16.0 && cones.iter().all(|&cone| cone < 24.0),
            "{d}: {ball}, {dome}, {cones:?}"
        );
    }
}

#[test]
fn a_ramp_is_the_same_from_either_end_and_made_of_long_pieces() {
    let (world, brick) = void();
    let ramp = Brush::ramp([3, 0, 0], [-4, 1, 0], 3);
    assert_eq!(
        (ramp, ramp.region()),
        (Brush::ramp([-4, 1, 0], [3, 0, 0], 3), Region::new([-4, 0, -1], [3, 1, 1]))
    );
    let plan = ramp.add(&world, brick).unwrap();
    for step in 0..8 {
        let piece = shape(&format!("x0+4/y{}+1/z4", step % 4));
        assert_eq!(plan.get([3 - step, step / 4, 1]), Some(Block::new(piece, brick)));
    }
}

#[test]
fn a_brush_is_the_same_at_the_edge_of_the_world() {
    let (world, _) = void();
    let far = IVec3::splat(CellPos::LIMIT - 61);
    for d in [11, 28] {
        let brushes: [fn(Region) -> Brush; 3] =
            [Brush::sphere, Brush::cone, |region| Brush::arch(region, Axis::X)];
        for brush in brushes {
            assert!(drawn(&world, brush(sized(d, d, d))) == drawn(&world, brush(sized(d, d, d).moved(far))));
        }
    }
}

#[test]
fn carving_leaves_the_rest_and_adding_keeps_what_is_around() {
    let (mut world, brick) = void();
    let [stone, water] = ["stone", "water"].map(|name| world.material(name).unwrap());
    let ball = Brush::sphere(sized(9, 9, 9));
    let shapes = ball.add(&world, brick).unwrap();
    let expect = |material, fill| -> Plan {
        shapes
            .blocks()
            .map(|(cell, block)| (cell, Block::from_solid(block.solid(), material, fill)))
            .collect()
    };
    for around in [water, stone] {
        world.fill(ball.region(), around).unwrap();
        assert_eq!(ball.add(&world, brick).unwrap(), expect(brick, around));
    }
    assert_eq!(ball.carve(&world).unwrap(), expect(Material::AIR, stone));
}

#[test]
fn solids_that_meet_lose_nothing_and_a_carving_leaves_nothing() {
    let (mut world, brick) = void();
    let (tower, ball) =
        (Brush::cylinder(sized(9, 9, 9), Axis::Y), Brush::sphere(sized(8, 8, 8).moved([4, 0, 3].into())));
    let alone = ball.add(&world, brick).unwrap();
    tower.add(&world, brick).unwrap().apply(&mut world).unwrap();
    let (joined, carved) = (ball.add(&world, brick).unwrap(), ball.carve(&world).unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    for (cell, block) in alone.blocks() {
        let [old, joined, carved]: [Solid; 3] =
            [world.block(cell), joined.get(cell), carved.get(cell)].map(|block| block.unwrap().solid());
        for point in (0..200).map(|_| [(); 3].map(|()| random.f64()).into()) {
            assert!(joined.contains(point) || !old.contains(point) && !block.solid().contains(point));
            assert!(!carved.contains(point) || old.contains(point) && !block.solid().contains(point));
        }
    }
}

#[test]
fn a_brush_past_the_limits_is_refused() {
    let (world, brick) = void();
    let huge = Brush::sphere(sized(513, 513, 513)).add(&world, brick);
    assert!(matches!(huge, Err(WorldError::RegionTooLarge(_))));
    let everywhere = Region::new([i32::MIN; 3], [i32::MAX; 3]);
    assert!(Brush::roof(everywhere, Pitch::default(), RoofStyle::Hipped).add(&world, brick).is_err());
    assert!(Brush::ramp(everywhere.min(), everywhere.max(), u16::MAX).carve(&world).is_err());
    assert_eq!([Pitch::new(2, 2), Pitch::new(0, 0), Pitch::new(3, 2)], [Some(Pitch::default()), None, None]);
}
