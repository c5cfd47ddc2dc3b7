//! Biomes as ragged Voronoi cells, each chosen by the climate at its middle.

use glam::{DVec2, IVec2};

use super::erosion::Eroded;
use crate::arithmetic::{cell_of, smoothstep, tiles};
use crate::random::Rng;
use crate::wilds::biome::Biome;
use crate::wilds::land::Climate;
use crate::wilds::land::grid::{self, COUNT, SIDE};
use crate::wilds::land::relief::Landform;

const CELL: f64 = 960.0;
const CELLS: i32 = SIDE / CELL as i32;

/// Each node's climate and landform. Around the start, if there is one, the land is mild and gentle.
pub(super) fn climates_and_landforms(
    eroded: &Eroded,
    start: Option<DVec2>,
    rng: &mut Rng,
) -> (Vec<Climate>, Vec<Landform>) {
    let (warm_side, moisture) =
        (DVec2::new(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0)), rng.noise(2300.0, 1));
    let (warm_side, warmth_noise) = (warm_side.normalize_or(DVec2::X), rng.noise(3300.0, 1));
    let from_start = |point: DVec2| start.map_or(f64::MAX, |start| start.distance(point));
    let warmth = |point: DVec2| {
        let latitude = (point / f64::from(SIDE) - 0.5).dot(warm_side) * 2.3;
        (latitude + warmth_noise.at(point)).clamp(-1.0, 1.0) * smoothstep(400.0, 1900.0, from_start(point))
    };
    let sites = Vec::from_iter(tiles(IVec2::ZERO, IVec2::splat(CELLS - 1), IVec2::ONE).map(|cell| {
        let point = (cell.as_dvec2() + DVec2::new(rng.between(0.15, 0.85), rng.between(0.15, 0.85))) * CELL;
        let moisture = 1.3 * moisture.at(point) + rng.between(-0.35, 0.35);
        let is_low =
            (-4.0..12.0).contains(&eroded.heights[grid::nearest(point)]) && from_start(point) > 1100.0;
        (point, Biome::of_climate(warmth(point) + rng.between(-0.15, 0.15), moisture, is_low))
    }));
    let (warp, cliffs) = ([rng.noise(520.0, 2), rng.noise(520.0, 2)], rng.noise(800.0, 1));
    let biome = |point: DVec2| {
        let point = point + DVec2::from(warp.each_ref().map(|noise| noise.at(point))) * 240.0;
        let (own, last) = (cell_of(point / CELL), IVec2::splat(CELLS - 1));
        let near = tiles((own - 1).clamp(IVec2::ZERO, last), (own + 1).clamp(IVec2::ZERO, last), IVec2::ONE);
        let near = near.map(|cell| sites[(cell.x + cell.y * CELLS) as usize]);
        let nearest = near.min_by_key(|(site, _)| site.distance_squared(point) as u64);
        nearest.filter(|_| from_start(point) > 330.0).map_or(Biome::Meadow, |(_, biome)| biome)
    };
    let describe = |node| {
        let (point, height) = (grid::position(node), eroded.heights[node]);
        let is_deep = height < -14.0;
        let biome = if is_deep { Biome::Sea } else { biome(point) };
        let is_coast = height < 12.0 && grid::around(node, 1).any(|near| eroded.heights[near] < 0.0);
        let crags = smoothstep(0.45, 1.7, eroded.steepness[node].into()) as f32;
        let share = |wanted: Biome| f32::from(biome == wanted) * (1.0 - crags);
        let may_have_cliffs = !is_deep && biome != Biome::Marsh && from_start(point) > 300.0;
        let landform = Landform {
            height: eroded.sharpened(node),
            crags,
            dunes: share(Biome::Desert),
            mesas: share(Biome::Badlands),
            marsh: share(Biome::Marsh),
            sea_cliffs: if may_have_cliffs { smoothstep(0.1, 0.4, cliffs.at(point)) as f32 } else { 0.0 },
        };
        (Climate { biome, warmth: warmth(point) as f32, is_coast }, landform)
    };
    (0..COUNT).map(describe).unzip()
}
