//! The ground and its caves in one chunk, with their water and undergrowth.

use std::ops::Range;

use glam::{IVec2, IVec3, Vec3Swizzles};
use tetravox_chunk::{Block, CHUNK_SIZE, LocalPos, Material, Region};
use tetravox_fit::internal::Lattice;
use tetravox_shape::internal::SymmetryExt;
use tetravox_shape::{Axis, Solid, Symmetry};

use super::Canvas;
use crate::random::Rng;
use crate::wilds::caves::{CaveField, Place, Theme};
use crate::wilds::column::Line;
use crate::wilds::cover::Layers;
use crate::wilds::flora::{Tuft, pick_weighted};
use crate::wilds::palette::{Matter, Plant};

const SIDE: usize = CHUNK_SIZE as usize;
const LAYER: usize = SIDE * SIDE;
/// Rock this near a cave is its wall.
const WALL: f64 = 3.2;
/// Falling water does not quite fill its cells, which is what makes it foam.
const FALLING: f64 = 0.8;
/// The least volume, of 384, that bears a plant at the middle of its cell.
const LEAST_SOIL: u32 = 80;

/// The solids of some layers of a chunk, and of one more at each end. Below them are cubes, and above them is air.
struct Solids {
    layers: Range<i32>,
    solids: Vec<Solid>,
}

impl Solids {
    #[inline]
    fn at(&self, line: usize, y: i32) -> Solid {
        match usize::try_from(y - self.layers.start) {
            Ok(layer) => self.solids.get(line + layer * LAYER).copied().unwrap_or(Solid::AIR),
            Err(_) => Solid::CUBE,
        }
    }
}

impl Canvas<'_> {
    pub(super) fn lay_ground(&mut self, field: Option<&CaveField>) {
        let (solids, column, palette) = (self.fit(field), self.column, self.palette);
        let highest_water = column.lines.iter().map(|line| line.water).fold(i32::MIN, i32::max);
        for y in self.corner.y..self.corner.y + CHUNK_SIZE {
            let layer = y - self.corner.y;
            if y < column.surface.start() - 5 || y > *column.surface.end() && y >= highest_water {
                let plain = if y < *column.surface.start() {
                    Block::cube(palette[Matter::Stone])
                } else {
                    Block::AIR
                };
                self.blocks.resize(self.blocks.len() + LAYER, plain);
                continue;
            }
            self.blocks.extend(column.lines.iter().enumerate().map(|(index, line)| {
                let solid = solids.at(index, layer);
                let is_wet = y < line.water && y >= line.lowest_near - 1;
                if solid == Solid::AIR && !is_wet {
                    return Block::AIR;
                }
                let water = if is_wet { palette[Matter::Water] } else { Material::AIR };
                let block = Block::from_solid(solid, palette[Layers::banded(matter(line, y), y)], water);
                if is_wet && y >= line.fall { block.flooded(water, FALLING) } else { block }
            }));
        }
        field.into_iter().for_each(|field| self.furnish_caves(field, &solids));
        self.sow(&solids);
    }

    fn fit(&self, field: Option<&CaveField>) -> Solids {
        let surface = &self.column.surface;
        let start =
            if field.is_some() { -1 } else { (surface.start() - self.corner.y).clamp(-1, CHUNK_SIZE + 1) };
        let layers = start..(surface.end() + 1 - self.corner.y).clamp(-1, CHUNK_SIZE + 1);
        if layers.is_empty() {
            return Solids { layers, solids: Vec::new() };
        }
        let cells = Region::new([0, layers.start, 0], [CHUNK_SIZE - 1, layers.end - 1, CHUNK_SIZE - 1]);
        let mut lattice = Lattice::from_rows(cells, |first, row| {
            let (y, heights) = (f64::from(self.corner.y + first.y), self.column.heights_from(first.xz()));
            row.iter_mut().zip(heights).for_each(|(depth, height)| *depth = height - y);
            if let Some(field) = field {
                // Only what is near a wall counts, so that a chunk without a field agrees.
                field.along_row(first, row, |depth, wall| {
                    *depth = if wall < WALL && wall < *depth { wall } else { *depth }
                });
            }
        });
        lattice.snap(|_| false);
        Solids { layers, solids: lattice.solids() }
    }

    /// Gives caves their own rock, their pools and their small growths.
    fn furnish_caves(&mut self, field: &CaveField, solids: &Solids) {
        let (column, palette) = (self.column, self.palette);
        let Some(caves) = column.caves.as_ref() else { return };
        let place = |index: usize| column.corner + IVec2::new((index % SIDE) as i32, (index / SIDE) as i32);
        let caverns = Vec::from_iter((0..LAYER).map(|index| caves.cavern_at(place(index).as_dvec2() + 0.5)));
        let (mut walls, mut props) = ([0.0; SIDE], Vec::new());
        for (layer, z) in (0..CHUNK_SIZE).flat_map(|layer| (0..SIDE).map(move |z| (layer, z))) {
            field.along_row(IVec3::new(0, layer, z as i32), &mut walls, |wall, distance| *wall = distance);
            let y = self.corner.y + layer;
            for index in (z * SIDE..).zip(walls).filter(|&(_, wall)| wall < WALL).map(|(index, _)| index) {
                let (line, [below, solid, above]) =
                    (&column.lines[index], [-1, 0, 1].map(|up| solids.at(index, layer + up)));
                if y >= line.floor - 1 {
                    continue;
                }
                let (theme, is_wet) =
                    (Theme::of(caverns[index]), caverns[index].is_some_and(|cavern| y < cavern.pool_level()));
                let is_floor = above != Solid::CUBE && below == Solid::CUBE;
                let water = if is_wet { palette[Matter::Water] } else { Material::AIR };
                self.blocks[index + layer as usize * LAYER] = Block::from_solid(
                    solid,
                    palette[theme.matters(line.patch)[usize::from(is_floor)]],
                    water,
                );
                let on = (below.volume() >= LEAST_SOIL).then_some(Place::Floor);
                let on = on
                    .or((above.volume() >= 320).then_some(Place::Ceiling))
                    .filter(|_| solid == Solid::AIR && !is_wet);
                props.extend(on.map(|on| (place(index).extend(y).xzy(), theme, on)));
            }
        }
        for (cell, theme, on) in props {
            let rng = &mut column.sites.rng(cell.x ^ cell.y << 16, cell.z);
            let Some(plant) = pick_weighted(theme.props(on), rng.between(0.0, 1.0)) else { continue };
            let (block, is_vine) = (self.turned(plant, rng), matches!(plant, Plant::Vine | Plant::GlowVine));
            let hangs = on == Place::Ceiling && !is_vine;
            let block = if hangs { block.transformed(Symmetry::mirror(Axis::Y)) } else { block };
            self.hang(cell, block, if is_vine { 2 + rng.below(6) as i32 } else { 1 });
        }
    }

    fn sow(&mut self, solids: &Solids) {
        let column = self.column;
        for (cell, (index, line)) in LocalPos::all().zip(column.lines.iter().enumerate()) {
            let Some(tuft) = line.tuft else { continue };
            let (plant, cells) = match tuft {
                Tuft::Floating(plant) => (plant, line.water..line.water + 1),
                Tuft::Rooted(plant, 1) => {
                    let is_soil = |y: &i32| solids.at(index, y - self.corner.y).volume() >= LEAST_SOIL;
                    let known = (line.floor - 1).max(self.corner.y - 1)
                        ..(line.floor + 2).min(self.corner.y + CHUNK_SIZE);
                    let Some(soil) = known.rev().find(is_soil) else { continue };
                    (plant, soil + 1..soil + 2)
                }
                Tuft::Rooted(plant, height) => (plant, line.floor..line.floor + 1 + height),
            };
            let place = column.corner + cell.to_ivec3().xz();
            let block = self.turned(plant, &mut column.sites.rng(!place.x, place.y));
            for y in cells {
                let is_open =
                    |old: Block| old.is_air() || old == Block::cube(old.liquid().unwrap_or_default());
                self.put(place.extend(y).xzy(), |old| {
                    if is_open(old) { block.with_materials(block.material(), old.material()) } else { old }
                });
            }
        }
    }

    /// A prop in any of its eight upright turns.
    pub(super) fn turned(&self, plant: Plant, rng: &mut Rng) -> Block {
        let turn = Symmetry::quarter_turns(Axis::Y, rng.below(4));
        self.palette[plant].transformed(if rng.chance(0.5) {
            turn
        } else {
            turn.then(Symmetry::mirror(Axis::X))
        })
    }
}

#[inline]
fn matter(line: &Line, y: i32) -> Matter {
    match line.floor - y {
        ..=1 => line.layers.cover,
        2..=3 => line.layers.soil,
        _ if y >= line.lowest_near - 4 => line.layers.rock,
        _ => Matter::Stone,
    }
}
