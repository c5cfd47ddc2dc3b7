//! What stands on the sites.

use std::f64::consts::TAU;

use tetravox::chunk::MaterialError;
use tetravox::modelling::{lathe, profile};
use tetravox::prelude::*;

use crate::land::{GROVE, HEADLAND, ISLET, MILL, Mesa, SITES, STONES, SUMMIT, WRECK};
use crate::woods::{stand, tree};

/// The corner in the middle of the lighthouse's lamp, from its site.
pub(crate) const LAMP: [i32; 3] = [4, 22, 4];
/// The hub of the mill's sails, from its site.
pub(crate) const HUB: [i32; 3] = [0, 10, -2];

type Built<T = ()> = Result<T, MaterialError>;

pub(crate) fn build(scenery: &mut Grid, materials: &Materials) -> Built {
    let (stone, mossy, paving) =
        (materials.get("stone")?, materials.get("mossy_cobblestone")?, materials.get("paving")?);
    stand(scenery, HEADLAND.cell([LAMP[0], 0, LAMP[2]]), &lighthouse(materials)?);
    stand(scenery, HEADLAND.cell([-8, 0, 6]), &cottage(materials)?);
    stand(scenery, MILL.cell([0, 0, -6]), &mill(materials)?);
    stand(scenery, WRECK.cell([7, -1, 3]), &ship(materials, Material::AIR)?);
    stand(scenery, SUMMIT.cell([-3, 0, -3]), &lathe(&[2, 2, 1, 1, 1, 0], |_| stone));

    for (number, foot) in ring(STONES, 9, 8.5).enumerate() {
        let rows = [".11", "111", "111", "111", "111", "111", "111"];
        stand(
            scenery,
            foot,
            &profile(&rows[..5 + number % 3], |cell| if cell.y == 0 { mossy } else { stone }),
        );
    }
    let cherry = tree(4, &[3, 4, 4, 3, 2], materials.get("log")?, materials.get("blossom")?);
    ring(GROVE, 7, 11.0).for_each(|foot| stand(scenery, foot, &cherry));
    let marble = materials.get("marble")?;
    for (foot, height) in ring(ISLET, 6, 6.5).zip([7, 7, 3, 7, 2, 5]) {
        stand(
            scenery,
            foot,
            &lathe(&[&[2][..], &vec![1; height], &[2, 2][..height / 7 * 2]].concat(), |_| marble),
        );
    }
    for site in &SITES[1..] {
        stand(scenery, site.cell([0, -1, 0]), &Grid::from_fn([4, 1, 4], |_| paving.into()));
    }
    Ok(())
}

fn ring(site: Mesa, count: i32, radius: f64) -> impl Iterator<Item = CellPos> {
    (0..count).map(move |number| {
        let step =
            (DVec2::from_angle(TAU * f64::from(number) / f64::from(count)) * radius).round().as_ivec2();
        site.cell([step.x, 0, step.y])
    })
}

fn lighthouse(materials: &Materials) -> Built<Grid> {
    let get = |name| materials.get(name);
    let (white, red, base, glass, iron) =
        (get("whitewash")?, get("red_paint")?, get("stone_brick")?, get("glass")?, get("slate")?);
    let radii = [&[5, 5, 5][..], &[4; 8], &[3; 8], &[4, 5, 3, 3, 3, 3, 4, 3, 2, 1, 0]].concat();
    let mut tower = lathe(&radii, |cell| match cell.y {
        ..3 => base,
        3..19 if (cell.y + 1) / 4 % 2 == 1 => white,
        3..19 | 25.. => red,
        21..=23 => glass,
        _ => iron,
    });
    tower.fill(Region::new([4, 0, 0], [5, 2, 0]), get("dark_planks")?);
    for (y, z) in [(8, 1), (16, 2)] {
        tower.fill(Region::new([4, y, z], [5, y, 9 - z]), iron);
        tower.fill(Region::new([z, y, 4], [9 - z, y, 5]), iron);
    }
    Ok(tower)
}

fn cottage(materials: &Materials) -> Built<Grid> {
    let (wall, thatch, lamp) =
        (materials.get("whitewash")?, materials.get("thatch")?, materials.get("lamp")?);
    let mut cottage = Grid::new([8, 8, 10]);
    let roof = ["00000000000", "11111111111", "22222222222", "33333333333", "44444444444"];
    cottage.paste([0, 3, 0], &profile(&roof, |_| thatch));
    cottage.fill(Region::new([1, 0, 1], [6, 2, 8]), wall);
    cottage.fill(Region::new([2, 0, 1], [2, 1, 1]), materials.get("dark_planks")?);
    cottage.fill(Region::new([4, 4, 7], [4, 7, 7]), materials.get("brick")?);
    for window in [[4, 1, 1], [1, 1, 3], [1, 1, 6], [6, 1, 3], [6, 1, 6], [3, 1, 8]] {
        cottage.set(window, lamp);
    }
    Ok(cottage)
}

fn mill(materials: &Materials) -> Built<Grid> {
    let (base, wall, cap) =
        (materials.get("cobblestone")?, materials.get("whitewash")?, materials.get("shingles")?);
    let mut mill = lathe(&[4, 4, 4, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 2, 1, 0], |cell| match cell.y {
        ..3 => base,
        3..9 => wall,
        _ => cap,
    });
    mill.fill(Region::new([3, 0, 7], [4, 1, 7]), materials.get("dark_planks")?);
    Ok(mill)
}

/// The mill's four sails, in the plane of x and y.
pub(crate) fn sails(materials: &Materials) -> Built<Grid> {
    let (spar, cloth) = (materials.get("dark_planks")?, materials.get("whitewash")?);
    let mut sails = Grid::new([30, 30, 1]);
    for _ in 0..4 {
        sails.fill(Region::new([14, 14, 0], [29, 14, 0]), spar);
        sails.fill(Region::new([18, 15, 0], [29, 18, 0]), cloth);
        sails = sails.transformed(Symmetry::turn(Axis::Z));
    }
    Ok(sails)
}

/// With air for its canvas, it is a wreck.
pub(crate) fn ship(materials: &Materials, canvas: Material) -> Built<Grid> {
    let (dark, deck) = (materials.get("dark_planks")?, materials.get("planks")?);
    let hull = ["0123333333333333322", ".012333333333333322", "..01233333333333221", "...012222222222211."];
    let mut ship = Grid::new([6, 17, 18]);
    ship.paste([0; 3], &profile(&hull, |cell| if cell.y == 2 { deck } else { dark }));
    ship.fill(Region::new([1, 2, 5], [4, 2, 13]), Block::AIR);
    ship.fill(
        Region::new([3, 2, 8], [3, if canvas.is_air() { 8 } else { 15 }, 8]),
        Block::new(Shape::POST, dark),
    );
    if canvas.is_air() {
        // Only the ribs are left of one side.
        [6, 7, 9, 11, 12]
            .into_iter()
            .for_each(|z| ship.fill(Region::new([0, 1 + z % 2, z], [1, 2, z]), Block::AIR));
    }
    // A jib and a mainsail: triangles, each with a row of slopes along its edge.
    for (rows, step, edge) in [(8, -1, Symmetry::turn(Axis::Y)), (9, 1, Symmetry::turn(Axis::Y).inverse())] {
        let slope = Shape::SLOPE.with_extent(Axis::Z, Shape::PANEL.extent(Axis::Z)).transformed(edge);
        let whole = slope.with_extent(Axis::Y, Extent::FULL).with_extent(Axis::Z, Extent::FULL);
        for (row, length) in (0..rows).map(|row| (row, rows - row)) {
            for along in 1..=length {
                let block = Block::new(if along == length { slope } else { whole }, canvas);
                ship.set([if step < 0 { 3 } else { 2 }, 5 + row, 8 + step * along], block);
            }
        }
    }
    Ok(ship)
}
