//! Trees, bushes and boulders.

use tetravox::chunk::MaterialError;
use tetravox::modelling::lathe;
use tetravox::prelude::*;
use tetravox::terrain::Dice;

use crate::land::{BEACH, HEADLAND, Land, SITES, scatter};

/// Puts the middle of a grid's underside on a cell's lowest corner.
pub(crate) fn stand(scenery: &mut Grid, foot: CellPos, grid: &Grid) {
    scenery.paste(foot + -(grid.size().as_ivec3().with_y(0) / 2), grid);
}

/// A trunk as high as `bare`, and a crown of these radii.
pub(crate) fn tree(bare: usize, crown: &[u8], wood: Material, leaves: Material) -> Grid {
    let mut tree = lathe(&[&vec![1; bare], crown].concat(), |_| leaves);
    let (middle, rounded) =
        (tree.size().x as i32 / 2, Extent::new(1, 1, false).expect("half a block fits in one"));
    let quarter = Block::new(Shape::new([rounded, Extent::FULL, rounded]), wood);
    for _ in 0..4 {
        tree.fill(Region::new([middle, 0, middle], [middle, bare as i32 - 2, middle]), quarter);
        tree = tree.transformed(Symmetry::turn(Axis::Y));
    }
    tree
}

pub(crate) fn plant(scenery: &mut Grid, land: &Land, materials: &Materials) -> Result<(), MaterialError> {
    let get = |name| materials.get(name);
    let (log, birch, needles, stone) = (get("log")?, get("birch_log")?, get("pine_leaves")?, get("stone")?);
    let (leaves, birch_leaves, autumn) = (get("leaves")?, get("birch_leaves")?, get("autumn_leaves")?);
    let pines = [
        tree(4, &[4, 3, 2, 3, 2, 1, 2, 1, 0], log, needles),
        tree(4, &[4, 3, 4, 3, 2, 3, 2, 1, 2, 1, 0], log, needles),
        tree(3, &[3, 2, 3, 2, 1, 2, 1, 0], log, needles),
    ];
    let broad = |leaves| {
        [
            tree(5, &[2, 3, 4, 4, 4, 3, 2], log, leaves),
            tree(4, &[2, 3, 3, 3, 2], log, leaves),
            tree(5, &[2, 3, 3, 3, 3, 2, 2, 1], birch, birch_leaves),
        ]
    };
    let (green, golden) = (broad(leaves), broad(autumn));
    let low = [lathe(&[2, 2, 1], |_| stone), lathe(&[2, 1], |_| stone), lathe(&[2, 2, 1], |_| leaves)];

    let mut dice = Dice::new(5);
    let thickness = dice.noise(48.0, 2);
    for point in scatter(7, &mut dice) {
        let is_open = SITES.iter().all(|site| site.fall(point) > 2) && HEADLAND.fall(point) > 20;
        let Some(foot) = land.footing(point).filter(|foot| is_open && foot.y >= BEACH) else { continue };
        let is_wooded = foot.y > BEACH && dice.chance(0.36 + 2.4 * thickness.at(point.as_dvec2()));
        let kinds = match is_wooded {
            false if !dice.chance(0.09) => continue,
            false if foot.y == BEACH => &low[..2],
            false => &low,
            true if foot.y > BEACH + 9 => &pines,
            true if foot.z < 115 => &golden,
            true => &green,
        };
        stand(scenery, foot, &kinds[dice.below(kinds.len())]);
    }
    Ok(())
}
