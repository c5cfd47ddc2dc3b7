//! What time does to a ruin.

use glam::{DVec2, IVec3, Vec3Swizzles};
use tetravox_chunk::Block;
use tetravox_shape::{Face, Solid};

use super::kit::Item::*;
use super::kit::Mat::*;
use super::plot::{Plot, SOUTH};
use super::round::{fold, heap};
use super::{Kind, Style, yard};

/// Breaks off all that is above a ragged surface, and then all that this leaves hanging in the air.
///
/// `height` gives the surface over a column, and `roughness` scales the noise that is added to it.
pub(super) fn collapse(plot: Plot, roughness: f64, height: impl Fn(DVec2) -> f64) {
    let noise = plot.random(|rng| rng.noise(9.0, 2));
    let (mut limits, mut loose) = ([[None; 32]; 32], vec![false; 1 << 15]);
    let index = |cell: IVec3| ((cell.y & 31) << 10 | (cell.z & 31) << 5 | cell.x & 31) as usize;
    let mut blocks = plot.blocks();
    blocks.retain(|(cell, _)| cell.y >= 0);
    for &(cell, block) in &blocks {
        let (column, limit) =
            (cell.xz().as_dvec2(), &mut limits[(cell.x & 31) as usize][(cell.z & 31) as usize]);
        let limit = *limit.get_or_insert_with(|| (height(column) + roughness * noise.at(column)) as i32);
        if cell.y == limit {
            chip(plot, cell, block);
        }
        loose[index(cell)] = cell.y <= limit;
    }
    // A flood fill from the ground finds what is held up.
    let mut held = vec![false; loose.len()];
    let mut frontier = Vec::from_iter(blocks.iter().map(|&(cell, _)| cell).filter(|cell| cell.y == 0));
    while let Some(cell) = frontier.pop() {
        if std::mem::take(&mut loose[index(cell)]) {
            held[index(cell)] = true;
            frontier.extend(Face::ALL.map(|face| cell + face.normal()));
        }
    }
    blocks.into_iter().filter(|&(cell, _)| !held[index(cell)]).for_each(|(cell, _)| plot.erase(cell, cell));
}

/// Gives a block that is more or less a cube a broken top.
fn chip(plot: Plot, cell: IVec3, block: Block) {
    if block.solid().volume() > 350 {
        let broken = fold([(); 4].map(|()| plot.roll(1, 4)));
        plot.replace(cell, Block::from_solid(broken, block.material(), block.fill()));
    }
}

/// Adds rubble and, but for the desert, moss, ivy and weeds.
pub(super) fn overgrow(plot: Plot) {
    let (radius, is_green) = (Kind::Ruin.radius(), plot.palette.style != Style::Adobe);
    let (masonry, worn) = (plot.palette.masonry, if is_green { MossyCobblestone } else { Sandstone });
    let weathers = [masonry, Paving].map(|material| plot.kit.material(material));
    for (cell, block) in plot.blocks() {
        let luck = plot.roll(0, 99);
        // The damp ground wears most.
        if luck < if cell.y < 2 { 35 } else { 14 } && weathers.contains(&block.material()) {
            let material = if matches!(cell.y, -1 | 0) && is_green && luck < 12 { Moss } else { worn };
            plot.replace(cell, block.with_materials(plot.kit.material(material), block.fill()));
        } else if luck >= if is_green { 94 } else { 75 } && cell.y >= 0 && plot.is_air(cell + IVec3::Y) {
            chip(plot, cell, block);
        } else if luck >= 80 && is_green && cell.y > 0 && block.solid() == Solid::CUBE {
            let face = plot.at(cell, luck as usize % 4);
            let is_bare = |&y: &i32| face.get([0, -y, 0]).solid() == Solid::CUBE && cell.y >= y;
            (0..plot.roll(2, 6)).take_while(is_bare).for_each(|y| _ = face.add([0, -y, 1], Ivy));
            plot.add(cell + IVec3::Y, plot.pick(&[Fern, Bush, TallGrass]));
        }
    }
    for _ in 0..10 {
        // The way in stays clear.
        let (x, z) = (plot.roll(4, radius - 1) * plot.pick(&[-1, 1]), plot.roll(1 - radius, radius - 1));
        let height = plot.random(|rng| rng.between(0.6, 1.3));
        heap(plot.at([x, 0, z], SOUTH), 1, worn, |at| height - at.length_squared() * height / 2.0);
        let shard = masonry.cut(plot.pick(&["x2+2/y1+2/z2+1", "x1+2/y0+3/z3", "x3/y1+1/z0+3"]));
        plot.at([-x, 0, z], plot.roll(0, 3) as usize).add([0; 3], shard);
    }
    let weeds =
        if is_green { [Fern, TallGrass, TallGrass, Bush] } else { [Pebbles, DryTuft, DryTuft, DeadBush] };
    yard::scatter(plot, radius, 60, &weeds);
}
