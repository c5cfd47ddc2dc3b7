//! Dormers: a window under a small gable, which stands out of a roof.

use glam::{IVec2, IVec3};
use tetravox_chunk::{Block, CellPos, Material};
use tetravox_shape::internal::SolidExt;
use tetravox_shape::{Crease, Face, Fold, Solid};
use tetravox_world::World;

use crate::error::ActionError;
use crate::plan::Plan;
use crate::tools::blocks::Blocks;
use crate::tools::land::{CORNERS, corner_heights, floor_of, in_column};

const WIDEST: u8 = 16;
/// How far a dormer is moved down the roof and along it to find room, in cells.
const SLIDE_DOWN: usize = 8;
const SLIDE_ALONG: [i32; 7] = [0, 1, -1, 2, -2, 3, -3];
/// A roof of 4:1 is this many cells thick.
const THICKEST_ROOF: i32 = 4;

/// A column in which a roof is one plane that rises along x or z.
#[derive(Clone, Copy)]
struct Slope {
    top: CellPos,
    uphill: IVec2,
    low: f64,
    high: f64,
}

struct Dormer {
    /// For each column along its front, the roof from there back to where it meets the dormer's own.
    rows: Vec<Vec<Slope>>,
    /// The layer of its eaves.
    eaves: i32,
}

impl Plan {
    /// A dormer on the roof at a cell, or as near to that as there is room. Its width is even, from 4 to 16. It has
    /// walls of a material, a window of a block such as a pane, and the roof's own covering.
    ///
    /// # Errors
    /// When there is no sloping roof there, or the dormer would stand over its ridge or a hip.
    pub fn dormer(
        world: &World,
        cell: impl Into<CellPos>,
        width: u8,
        walls: Material,
        window: Block,
    ) -> Result<Self, ActionError> {
        if !(4..=WIDEST).contains(&width) || width % 2 == 1 {
            return Err(ActionError::OutOfRange("a dormer's width must be even, from 4 to 16"));
        }
        let (cell, blocks) = (cell.into(), Blocks::new(world));
        world.read_block(cell)?;
        let below = |slope: &Slope| slope.step(&blocks, -slope.uphill);
        // One row of the roof stays in front of it.
        let fronts = std::iter::successors(Slope::at(&blocks, cell + IVec3::Y), below).take(SLIDE_DOWN);
        let fronts = Vec::from_iter(fronts.filter(|front| below(front).is_some()));
        let fitted = |height: i32| {
            let mut places = fronts.iter().flat_map(|&front| SLIDE_ALONG.map(|along| (front, along)));
            places.find_map(|(front, along)| Dormer::fitted(&blocks, front, along, width.into(), height))
        };
        let plan = fitted(2).or_else(|| fitted(1)).map(|dormer| dormer.plan(&blocks, walls, window));
        blocks.check()?;
        plan.ok_or(ActionError::NoRoomForDormer)
    }
}

impl Slope {
    fn at(blocks: &Blocks<'_>, near: CellPos) -> Option<Self> {
        let solid = |cell: CellPos| blocks.get(cell).solid_where(Material::is_solid);
        let top = floor_of(near, THICKEST_ROOF + 1, |cell| solid(cell) != Solid::AIR)?;
        let [a, b, c, d] = corner_heights(top, solid);
        let uphill = match (a == d && b == c, a == b && c == d) {
            (true, false) => IVec2::X * (b - a).signum() as i32,
            (false, true) => IVec2::Y * (d - a).signum() as i32,
            _ => return None,
        };
        Some(Self { top, uphill, low: a.min(c), high: a.max(c) })
    }

    /// The same plane, some columns away.
    fn step(self, blocks: &Blocks<'_>, step: IVec2) -> Option<Self> {
        let next = Self::at(blocks, self.top + IVec3::new(step.x, 1, step.y))
            .filter(|next| next.uphill == self.uphill)?;
        let meets = match step.dot(self.uphill) {
            0 => next.low == self.low,
            1.. => next.low == self.high,
            _ => next.high == self.low,
        };
        meets.then_some(next)
    }
}

impl Dormer {
    fn fitted(blocks: &Blocks<'_>, middle: Slope, along: i32, width: i32, height: i32) -> Option<Self> {
        let eaves = middle.low.ceil() as i32 + height;
        let row = |column: i32| {
            let ridge = f64::from(eaves + column.min(width - 1 - column) + 1);
            let mut row = vec![middle.step(blocks, middle.uphill.perp() * (along + column - width / 2))?];
            while let Some(last) = row.last().filter(|last| last.high < ridge) {
                row.push(last.step(blocks, middle.uphill)?);
            }
            Some(row)
        };
        Some(Self { rows: (0..width).map(row).collect::<Option<_>>()?, eaves })
    }

    fn plan(&self, blocks: &Blocks<'_>, walls: Material, window: Block) -> Plan {
        let (mut plan, width) = (Plan::new(), self.rows.len());
        for (column, row) in self.rows.iter().enumerate() {
            let inset = column.min(width - 1 - column) as i32;
            let inwards = row[0].uphill.perp() * if column < width / 2 { 1 } else { -1 };
            let slope = Solid::roof_cell(0, 4, CORNERS.map(|corner| (2 * corner - 1).dot(inwards) > 0));
            let (covering, top) =
                (blocks.get(row[0].top).solid_material().unwrap_or(walls), self.eaves + inset);
            for (back, roof) in row.iter().enumerate() {
                let (cell, surface) =
                    (|y| in_column(IVec2::new(roof.top.x, roof.top.z), y), roof.low.floor() as i32);
                let old = blocks.get(cell(top)).solid_where(Material::is_solid);
                plan.set(cell(top), Block::from_solid(valley(slope, old), covering, Material::AIR));
                let thickness = if inset > 0 && back > 0 { (roof.high - roof.low).ceil() as i32 } else { 0 };
                for y in (surface - thickness..top).filter(|_| surface < top) {
                    let is_window = inset > 0 && f64::from(y) >= roof.low && y < self.eaves;
                    let wall = if inset == 0 || back == 0 { walls } else { Material::AIR };
                    plan.set(
                        cell(y),
                        match () {
                            () if inset > 0 && y == top - 1 => {
                                Block::from_solid(slope.inverted(), covering, wall)
                            }
                            () if is_window && back == 0 => window,
                            () => wall.into(),
                        },
                    );
                }
            }
        }
        plan
    }
}

/// What lies under either of two sloping surfaces.
fn valley(slope: Solid, roof: Solid) -> Solid {
    let (Some(own), Some(other)) = (slope.fold(Face::PosY), roof.fold(Face::PosY)) else {
        return Solid::CUBE;
    };
    let heights = [0, 1, 2, 3].map(|corner| own.heights()[corner].max(other.heights()[corner]));
    let folds =
        [Crease::Ac, Crease::Bd].into_iter().flat_map(|crease| Fold::new(Face::PosY, heights, crease));
    folds.map(Fold::solid).min_by_key(|solid| solid.volume()).unwrap_or(Solid::CUBE)
}
