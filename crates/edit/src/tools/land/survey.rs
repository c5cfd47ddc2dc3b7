//! Measuring the ground in columns of cells, and finding what stands on it.

use std::ops::Range;

use glam::{DVec3, IVec2, IVec3};
use rustc_hash::FxHashMap;
use tetravox_chunk::{Block, CellPos, Material};
use tetravox_shape::Solid;
use tetravox_shape::internal::SolidRayExt;
use tetravox_world::WorldError;

use super::soil::Soil;
use crate::tools::blocks::Blocks;
use crate::tools::combine::liquid;

/// The corners of a column, in the order of a fold's.
pub(crate) const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];
/// How far up a roof or a tree's crown is looked for, and how far down a corner's ground, in cells.
const SEARCH_HEIGHT: i32 = 24;
/// A ridge of ground that is at most two cells wide is a wall if it is this high.
const LOWEST_WALL: i32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    Nothing,
    Tree,
    /// Something built that does not touch the ground.
    Roof,
    Building,
    /// It is itself a wall, of stone or earth.
    Wall,
}

#[derive(Clone, Copy)]
pub(crate) struct Column {
    /// The highest cell with ground in it.
    pub top: CellPos,
    /// At each of its [`CORNERS`], to the nearest quarter.
    pub heights: [f64; 4],
    pub surface: Material,
    pub standing: Standing,
}

/// Some columns of the ground, by their x and z.
pub(crate) struct Land<'a> {
    pub blocks: &'a Blocks<'a>,
    pub soil: Soil<'a>,
    pub columns: FxHashMap<IVec2, Column>,
}

pub(crate) fn in_column(place: IVec2, y: i32) -> CellPos {
    CellPos::new(place.x, y, place.y)
}

/// The top cell of the floor that is nearest to the bottom of a cell, and within a reach of it.
pub(crate) fn floor_of(near: CellPos, reach: i32, is_floor: impl Fn(CellPos) -> bool) -> Option<CellPos> {
    let outwards = (0..reach).flat_map(|step| [-1 - step, step]).map(|step| near + IVec3::Y * step);
    outwards.into_iter().find(|&cell| is_floor(cell) && !is_floor(cell + IVec3::Y))
}

/// The height of a floor just inside each of a column's [`CORNERS`], to the nearest quarter.
pub(crate) fn corner_heights(top: CellPos, solid_in: impl Fn(CellPos) -> Solid) -> [f64; 4] {
    CORNERS.map(|corner| {
        let inside = corner.as_dvec2() * 0.998 + 0.001;
        let height_in = |cell: CellPos| {
            let passage = match solid_in(cell) {
                Solid::CUBE => return Some(f64::from(cell.y) + 1.0),
                solid => solid.passage(DVec3::new(inside.x, 1.0, inside.y), DVec3::NEG_Y, 0.0..1.0),
            };
            let depth = if passage.starts_inside() { 0.0 } else { passage.crossings().first()?.distance };
            Some(f64::from(cell.y) + ((1.0 - depth) * 4.0).round() / 4.0)
        };
        (0..SEARCH_HEIGHT).find_map(|depth| height_in(top + IVec3::Y * -depth)).unwrap_or(top.y.into())
    })
}

impl<'a> Land<'a> {
    /// Measures the column of each cell, at the floor that is nearest to that cell.
    pub(crate) fn survey(
        blocks: &'a Blocks<'a>,
        soil: Soil<'a>,
        cells: &[CellPos],
        reach: i32,
    ) -> Result<Self, WorldError> {
        let mut land = Self { blocks, soil, columns: FxHashMap::default() };
        for (done, some) in cells.chunks(4096).enumerate() {
            blocks.report(done * 4096, cells.len())?;
            for &cell in some {
                let column = floor_of(cell, reach, |cell| land.ground(cell) != Solid::AIR)
                    .map(|top| land.measure(top));
                land.columns.extend(column.map(|column| (IVec2::new(cell.x, cell.z), column)));
            }
        }
        land.find_walls();
        Ok(land)
    }

    pub(crate) fn ground(&self, cell: CellPos) -> Solid {
        self.soil.ground_in(self.blocks.get(cell), cell)
    }

    /// Whether a cell holds anything but ground, liquid and plants.
    pub(crate) fn is_taken(&self, cell: CellPos) -> bool {
        let block = self.blocks.get(cell);
        let is_other = |(_, part): (Solid, Material)| !part.is_liquid() && !self.soil.is_ground(part, cell);
        if block.prop().is_some() { !self.blocks.is_plant(block) } else { block.solids().any(is_other) }
    }

    /// Whether there is liquid in a column's top cell, or on it.
    pub(crate) fn is_under_liquid(&self, column: &Column) -> bool {
        [column.top, column.top + IVec3::Y].into_iter().any(|cell| !liquid(self.blocks.get(cell)).is_air())
    }

    /// The top cell of what covers a column, if that is thin, bare, and part of something broad.
    pub(crate) fn paving(&self, column: &Column) -> Option<CellPos> {
        let over = |cells: i32| column.top + IVec3::Y * cells;
        let thickness = (1..SEARCH_HEIGHT).take_while(|&cells| self.is_taken(over(cells))).last()?;
        let cubes = (1..=thickness).filter(|&cells| !self.blocks.get(over(cells)).is_shaped()).count();
        let sides = [IVec3::X, IVec3::Z, -IVec3::X, -IVec3::Z].map(|side| self.blocks.get(over(1) + side));
        let is_broad = sides.iter().filter(|beside| beside.solid_material().is_some()).count() >= 3;
        let is_bare = (thickness + 1..SEARCH_HEIGHT).all(|cells| !self.is_taken(over(cells)));
        let is_prop = self.blocks.get(over(thickness)).prop().is_some();
        (thickness <= 3
            && cubes <= 1
            && is_broad
            && is_bare
            && !is_prop
            && column.standing == Standing::Building)
            .then(|| over(thickness))
    }

    /// Lets the ground under roofs be changed, for a builder who is under one.
    pub(crate) fn ignore_roofs(&mut self) {
        let roofed = self.columns.values_mut().filter(|column| column.standing == Standing::Roof);
        roofed.for_each(|column| column.standing = Standing::Nothing);
    }

    /// The height at a corner: the second highest of four columns, so that a single outlier is ignored.
    pub(crate) fn corner(&self, corner: IVec2) -> Option<f64> {
        let height = |which: usize| {
            let column = self.columns.get(&(corner - CORNERS[which]));
            column
                .filter(|column| !matches!(column.standing, Standing::Building | Standing::Wall))
                .map(|column| column.heights[which])
        };
        let mut heights = [0, 1, 2, 3].map(|which| height(which).unwrap_or(f64::INFINITY));
        heights.sort_by(f64::total_cmp);
        Some(heights[heights.iter().filter(|height| height.is_finite()).count() / 2])
            .filter(|height| height.is_finite())
    }

    fn measure(&self, top: CellPos) -> Column {
        let heights = corner_heights(top, |cell| self.ground(cell));
        let parts = self.blocks.get(top).solids().filter(|&(_, part)| self.soil.is_ground(part, top));
        let surface = parts.max_by_key(|(solid, _)| solid.volume()).unwrap_or((Solid::AIR, Material::AIR)).1;
        Column { top, heights, surface, standing: self.standing_on(top) }
    }

    fn standing_on(&self, top: CellPos) -> Standing {
        let over = || (0..SEARCH_HEIGHT).map(|step| (step, top + IVec3::Y * step));
        let Some((first, lowest)) = over().find(|&(_, cell)| self.is_taken(cell)) else {
            return Standing::Nothing;
        };
        let is_of_tree = |block: Block| self.soil.is_wood(block) || Soil::is_leaves(block);
        let taken = || over().filter(|&(_, cell)| self.is_taken(cell)).map(|(_, cell)| self.blocks.get(cell));
        match taken().all(is_of_tree) && taken().any(Soil::is_leaves) {
            true if first <= 1 && self.soil.is_wood(self.blocks.get(lowest)) => Standing::Tree,
            true => Standing::Nothing,
            false if first <= 1 => Standing::Building,
            false => Standing::Roof,
        }
    }

    /// Walls of stone or earth are what a morphological opening with a 3 × 3 square takes off the ground.
    fn find_walls(&mut self) {
        let top = |place: IVec2| self.columns.get(&place).map(|column| column.top.y);
        let is_wall = |&(&place, column): &(&IVec2, &Column)| {
            let is_far_below = |place| top(place).is_some_and(|y| y <= column.top.y - LOWEST_WALL);
            column.heights == [f64::from(column.top.y + 1); 4]
                && square(place, 1).all(|middle| square(middle, 1).any(is_far_below))
        };
        for place in Vec::from_iter(self.columns.iter().filter(is_wall).map(|(&place, _)| place)) {
            self.columns.entry(place).and_modify(|column| column.standing = Standing::Wall);
        }
    }
}

impl Column {
    pub(crate) fn is_built_on(&self) -> bool {
        matches!(self.standing, Standing::Roof | Standing::Building | Standing::Wall)
    }

    /// The tilt of its surface, in degrees.
    pub(crate) fn slope(&self) -> f64 {
        let [a, b, c, d] = self.heights;
        ((b + c - a - d).hypot(c + d - a - b) / 2.0).atan().to_degrees()
    }
}

/// The layers that a surface with these heights passes through.
pub(crate) fn layers(heights: [f64; 4]) -> Range<i32> {
    let (lowest, highest) =
        (heights.into_iter().fold(f64::MAX, f64::min), heights.into_iter().fold(f64::MIN, f64::max));
    lowest.floor() as i32..highest.ceil() as i32
}

pub(crate) fn square(middle: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..=reach).flat_map(move |z| (-reach..=reach).map(move |x| middle + IVec2::new(x, z)))
}
