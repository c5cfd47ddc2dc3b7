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
    let (mut standing, mut frontier) = (Vec::new(), Vec::new());
    let mut limits = [[None; 32]; 32];
    for cell in plot.cells().into_iter().filter(|cell| cell.y >= 0) {
        let column = cell.xz().as_dvec2();
        let limit = &mut limits[(cell.x & 31) as usize][(cell.z & 31) as usize];
        let limit = *limit.get_or_insert_with(|| (height(column) + roughness * noise.at(column)) as i32);
        let block = plot.get(cell);
        if cell.y > limit {
            plot.erase(cell, cell);
        } else if cell.y == limit && block.solid() == Solid::CUBE {
            let broken = fold([(); 4].map(|()| plot.roll(1, 4)));
            plot.set_block(cell, Block::from_solid(broken, block.material(), block.fill()));
        }
        standing.push(cell);
    }
    // A flood fill from the ground finds what is held up.
    let mut is_held = vec![false; 1 << 15];
    let index = |cell: IVec3| ((cell.y & 31) << 10 | (cell.z & 31) << 5 | cell.x & 31) as usize;
    frontier.extend(standing.iter().filter(|cell| cell.y == 0));
    while let Some(cell) = frontier.pop() {
        if !is_held[index(cell)] && cell.y >= 0 && !plot.is_air(cell) {
            is_held[index(cell)] = true;
            frontier.extend(Face::ALL.map(|face| cell + face.normal()));
        }
    }
    for cell in standing.into_iter().filter(|&cell| !is_held[index(cell)] && !plot.is_air(cell)) {
        plot.erase(cell, cell);
    }
}

/// Adds rubble and, but for the desert, moss, ivy and weeds.
pub(super) fn overgrow(plot: Plot) {
    let (radius, is_green) = (Kind::Ruin.radius(), plot.palette.style != Style::Adobe);
    let (masonry, worn) = (plot.palette.masonry, if is_green { MossyCobblestone } else { Sandstone });
    let weathers = [masonry, Paving].map(|material| plot.kit.material(material));
    for cell in plot.cells() {
        let block = plot.get(cell);
        let is_worn = block.solid() == Solid::CUBE && plot.chance(if cell.y < 2 { 0.35 } else { 0.12 });
        if is_worn && weathers.contains(&block.material()) {
            plot.set(cell, if cell.y == -1 && is_green && plot.chance(0.5) { Moss } else { worn });
        }
        if is_green && block.solid() == Solid::CUBE && cell.y > 0 && plot.chance(0.1) {
            let face = plot.at(cell, plot.roll(0, 3) as usize);
            let is_bare = |y: &i32| face.get([0, -y, 0]).solid() == Solid::CUBE && cell.y >= *y;
            (0..plot.roll(2, 6)).take_while(is_bare).for_each(|y| _ = face.add([0, -y, 1], Ivy));
            if plot.is_air(cell + IVec3::Y) {
                plot.add(cell + IVec3::Y, plot.pick(&[Fern, Bush, TallGrass]));
            }
        }
    }
    for _ in 0..10 {
        // The way in stays clear.
        let (x, z) = (plot.roll(4, radius - 1) * plot.pick(&[-1, 1]), plot.roll(1 - radius, radius - 1));
        let height = plot.random(|rng| rng.between(0.6, 1.4));
        heap(plot.at([x, 0, z], SOUTH), 1, worn, |at| height - at.length_squared() * height / 2.0);
        let shard = masonry.cut(plot.pick(&["x2+2/y1+2/z2+1", "x1+2/y0+3/z3", "x3/y1+1/z0+3"]));
        plot.at([-x, 0, z], plot.roll(0, 3) as usize).add([0; 3], shard);
    }
    let weeds = [Pebbles, Fern, TallGrass, TallGrass, Bush];
    yard::scatter(plot, radius, 60, &weeds[..if is_green { weeds.len() } else { 1 }]);
}
