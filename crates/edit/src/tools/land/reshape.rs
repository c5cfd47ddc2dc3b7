//! Giving the ground new heights. Buildings hold it in place, plants and trunks go with it, and water follows it.

use std::collections::{BTreeMap, VecDeque};

use glam::{IVec2, IVec3};
use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::{Block, CellPos, Material, Region};
use tetravox_fit::internal::folded;
use tetravox_shape::Solid;
use tetravox_world::WorldError;

use super::survey::{CORNERS, Column, Land, in_column, layers, square};
use crate::plan::Plan;
use crate::tools::combine::liquid;
use crate::tools::water::spill;

/// How far the ground may move for each block of distance from a building.
const EASING: f64 = 0.6;
/// Columns are fitted in squares this wide, so that a long road needs no large box.
const TILE: i32 = 32;

/// What the ground should become.
#[derive(Default)]
pub(crate) struct Target {
    /// The new height at each corner that has one.
    pub heights: FxHashMap<IVec2, f64>,
    /// The corners that take their height even beside a building.
    pub exact: FxHashSet<IVec2>,
    /// The columns that are rebuilt even if none of their corners moves, and any new material for their surface.
    pub surfaces: FxHashMap<IVec2, Option<Material>>,
}

/// The heights that the ground gets, at every corner of the columns that are rebuilt.
struct Reshaping {
    heights: FxHashMap<IVec2, f64>,
    rebuilt: FxHashSet<IVec2>,
}

impl Land<'_> {
    /// If liquid would run out through the new ground, its shores stay as they are.
    pub(crate) fn reshape(&self, target: &Target) -> Result<Plan, WorldError> {
        let built =
            || self.columns.iter().filter(|(_, column)| column.is_built_on()).map(|(&place, _)| place);
        let mut plan = self.rebuild(target, &built().collect())?;
        if spill(self.blocks, &mut plan).is_err() {
            let wet = self.columns.iter().filter(|(_, column)| self.is_under_liquid(column));
            plan =
                self.rebuild(target, &wet.flat_map(|(&place, _)| square(place, 1)).chain(built()).collect())?;
        }
        self.blocks.check().map(|()| plan)
    }

    fn rebuild(&self, target: &Target, held: &FxHashSet<IVec2>) -> Result<Plan, WorldError> {
        let Reshaping { heights, rebuilt } = self.reshaping(target, held);
        let tiles = tiles(rebuilt.iter().copied());
        let mut plan = Plan::new();
        for (done, places) in tiles.iter().enumerate() {
            self.blocks.report(done, tiles.len())?;
            let corners = |place: IVec2| CORNERS.map(|step| heights[&(place + step)]);
            let cells = |&place: &IVec2| {
                let crossed = layers(corners(place));
                Region::new(in_column(place, crossed.start - 1), in_column(place, crossed.end))
            };
            let Some(region) = places.iter().map(cells).reduce(Region::union) else { continue };
            let solids = self.fit(region, &heights, &rebuilt);
            for &place in places {
                let solid = |cell: CellPos| solids.get(&cell).copied().unwrap_or(Solid::AIR);
                let surface = target.surfaces.get(&place).copied().flatten();
                self.rebuild_column(place, corners(place), surface, solid, &mut plan);
            }
        }
        Ok(plan)
    }

    fn reshaping(&self, target: &Target, held: &FxHashSet<IVec2>) -> Reshaping {
        let distances = distances_from(held, |corner| target.heights.contains_key(&corner));
        let (mut heights, mut rebuilt) =
            (FxHashMap::default(), FxHashSet::from_iter(target.surfaces.keys().copied()));
        for (&corner, &wanted) in &target.heights {
            let old = self.corner(corner).unwrap_or(wanted);
            let distance = distances.get(&corner).filter(|_| !target.exact.contains(&corner));
            let new =
                distance.map_or(wanted, |&steps| wanted.clamp(old - EASING * steps, old + EASING * steps));
            if (new - old).abs() >= 0.125 {
                rebuilt.extend(
                    CORNERS
                        .map(|step| corner - step)
                        .into_iter()
                        .filter(|place| self.columns.contains_key(place)),
                );
            }
            heights.insert(
                corner,
                if (new - old).abs() >= 0.125 || target.exact.contains(&corner) { new } else { old },
            );
        }
        rebuilt.retain(|place| !held.contains(place));
        for corner in rebuilt.iter().flat_map(|place| CORNERS.map(|step| place + step)) {
            heights.entry(corner).or_insert_with(|| self.corner(corner).unwrap_or_default());
        }
        Reshaping { heights, rebuilt }
    }

    /// Corners that touch a column which stays are not snapped, so that the new ground meets the old.
    fn fit(
        &self,
        region: Region,
        heights: &FxHashMap<IVec2, f64>,
        rebuilt: &FxHashSet<IVec2>,
    ) -> FxHashMap<CellPos, Solid> {
        let around = region.grown(4);
        let (first, size) = (IVec2::new(around.min().x, around.min().z), around.size().as_ivec3() + 1);
        let corners = (0..size.z).flat_map(|z| (0..size.x).map(move |x| first + IVec2::new(x, z)));
        let known = Vec::from_iter(corners.map(|corner| heights.get(&corner).copied()));
        let density = |point: IVec3| {
            let height = known[(point.x - first.x + (point.z - first.y) * size.x) as usize];
            height.map_or(f64::MIN, |height| height - f64::from(point.y))
        };
        let is_fixed = |point: IVec3| {
            CORNERS.iter().any(|step| !rebuilt.contains(&(IVec2::new(point.x, point.z) - step)))
        };
        folded(region, density, is_fixed).collect()
    }

    /// A column without ground gets a deck about a block thick.
    fn rebuild_column(
        &self,
        place: IVec2,
        heights: [f64; 4],
        surface: Option<Material>,
        solid: impl Fn(CellPos) -> Solid,
        plan: &mut Plan,
    ) {
        let (column, new) = (self.columns.get(&place), layers(heights));
        let old = column.map_or(new.clone(), |column| layers(column.heights).start..column.top.y + 1);
        let own = column.map(|column| column.surface).or(surface).unwrap_or_default();
        let under = in_column(place, old.start - 2);
        let subsoil =
            self.blocks.get(under).solid_material().filter(|&under_it| self.soil.is_ground(under_it, under));
        let mut top = new.start - 1;
        for y in old.start.min(new.start) - 1..old.end.max(new.end) {
            let (cell, is_deep) = (in_column(place, y), y < new.start - 1);
            let (solid, material) = match () {
                () if is_deep => (Solid::CUBE, subsoil.unwrap_or(own)),
                () if y >= new.end => (Solid::AIR, own),
                () if column.is_none() && y < new.start => (Solid::CUBE, own),
                () => (solid(cell), surface.unwrap_or(own)),
            };
            top = if solid == Solid::AIR { top } else { y };
            let around = liquid(self.blocks.get(cell));
            if let Some((trunk, wood)) =
                column.filter(|_| y >= new.start).and_then(|column| self.trunk(column, cell))
            {
                // A cell cannot hold a trunk, sloping ground and air.
                let around = if 2 * solid.volume() > Solid::CUBE.volume() { material } else { around };
                plan.set(cell, Block::from_solid(trunk, wood, around));
            } else if !self.is_taken(cell) || column.and_then(|column| self.trunk(column, cell)).is_some() {
                plan.set(cell, Block::from_solid(solid, material, around));
            }
        }
        if let Some(column) = column {
            self.move_plant(column, in_column(place, top), surface.is_none(), plan);
        }
    }

    /// Moves a plant to the new top of its column, unless the ground is paved.
    fn move_plant(&self, column: &Column, top: CellPos, keeps_plants: bool, plan: &mut Plan) {
        let (from, to) = (column.top + IVec3::Y, top + IVec3::Y);
        let standing = self.blocks.get(from);
        if self.blocks.is_plant(standing) && (from != to || !keeps_plants) {
            let parts = self.blocks.materials().prop_cells(from, standing);
            let left = Vec::from_iter(parts.iter().filter(|&&(cell, _)| plan.get(cell).is_none()));
            plan.extend(left.into_iter().map(|&(cell, part)| (cell, Block::cube(part.fill()))));
            let moved = parts.iter().map(|&(cell, part)| (cell + (to - from), part));
            if keeps_plants && moved.clone().all(|(cell, _)| !self.is_taken(cell)) {
                plan.extend(moved.map(|(cell, part)| {
                    (cell, part.with_materials(part.material(), liquid(self.blocks.get(cell))))
                }));
            }
        }
    }
}

/// Columns in groups that lie close together.
pub(crate) fn tiles(places: impl Iterator<Item = IVec2>) -> Vec<Vec<IVec2>> {
    let mut tiles = BTreeMap::<[i32; 2], Vec<IVec2>>::new();
    places
        .for_each(|place| tiles.entry(place.div_euclid(IVec2::splat(TILE)).into()).or_default().push(place));
    tiles.into_values().collect()
}

/// How many steps each corner of an area is from the nearest corner of some columns, by breadth-first search.
fn distances_from(columns: &FxHashSet<IVec2>, is_in_area: impl Fn(IVec2) -> bool) -> FxHashMap<IVec2, f64> {
    let mut distances =
        FxHashMap::from_iter(columns.iter().flat_map(|place| CORNERS.map(|step| (place + step, 0.0))));
    let mut queue = VecDeque::from_iter(distances.keys().copied());
    while let Some(corner) = queue.pop_front() {
        let distance = distances[&corner] + 1.0;
        for next in square(corner, 1).filter(|&next| is_in_area(next)) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        }
    }
    distances
}
