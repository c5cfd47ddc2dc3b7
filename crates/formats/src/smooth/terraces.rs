//! Sloping the terraces of ground that is made of cubes, by interpolating between their contour lines.
//!
//! A terrace's top falls to the next one at its outer edge, and stays up where the ground rises or something stands on
//! it. Its cubes become folds, whose corners they share.

use glam::{IVec2, IVec3};
use tetravox_chunk::{Block, CHUNK_SIZE, LocalPos, Material, Materials, Neighbourhood, Region};
use tetravox_shape::{Crease, Face, Fold, Solid};

/// A fold's corners are in quarters, so a slope can be this many cells long.
const REACH: i32 = 4;
const FULL: u8 = 4;
/// The cells along a side of a layer, with the margin that its corners depend on.
const SIDE: i32 = CHUNK_SIZE + 2 * REACH + 2;
/// The corners of a cell's top, in a fold's order.
const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];

/// What a cell of a layer asks of its corners, as bits.
const FALLS: u8 = 1;
const RISES: u8 = 2;
/// It is built on, or is the shore, and must not be undercut.
const HOLDS: u8 = 4;

/// The ground in the middle of a neighbourhood that is sloped, as it is then.
pub(super) fn cut(around: &Neighbourhood, materials: &Materials) -> Vec<(LocalPos, Block)> {
    let land = Land { around, materials };
    let is_top = |cell: IVec3, block| !is_filled(around.block(cell + IVec3::Y)) && land.is_ground(block);
    let tops =
        Vec::from_iter(around.center().occupied().filter(|&(cell, block)| is_top(cell.to_ivec3(), block)));
    let mut sloped = Vec::from_iter(around.center().occupied().filter_map(|(cell, block)| {
        Some((cell, land.turf_over(cell.to_ivec3()).filter(|_| land.is_ground(block))?))
    }));
    for cells in tops.chunk_by(|a, b| a.0.to_ivec3().y == b.0.to_ivec3().y) {
        let layer = Layer::new(&land, cells[0].0.to_ivec3().y);
        sloped.extend(cells.iter().filter_map(|&(cell, block)| {
            let (solid, above) = (layer.solid(cell.to_ivec3())?, around.block(cell.to_ivec3() + IVec3::Y));
            Some((cell, Block::from_solid(solid, block.material(), above.liquid().unwrap_or(Material::AIR))))
        }));
    }
    sloped
}

/// A prop comes down onto a slope by itself.
fn is_filled(block: Block) -> bool {
    block.prop().is_none() && (block.material().is_solid() || block.fill().is_solid())
}

struct Land<'a> {
    around: &'a Neighbourhood,
    materials: &'a Materials,
}

impl Land<'_> {
    fn is_ground(&self, block: Block) -> bool {
        let material = block.material();
        !block.is_shaped()
            && material.is_opaque()
            && self.materials.definition(material).is_some_and(|known| known.natural)
    }

    /// The ground over a cell, if that is at the edge of a terrace. It thins out there, and the soil would show.
    fn turf_over(&self, cell: IVec3) -> Option<Block> {
        let at = |step: IVec3| self.around.block(cell + IVec3::Y + step);
        let mut beside = Region::new([-1, 0, -1], [1, 0, 1]).cells();
        let is_edge = !is_filled(at(IVec3::Y))
            && self.is_ground(at(IVec3::ZERO))
            && beside.any(|step| !is_filled(at(step.to_ivec3())));
        is_edge.then(|| at(IVec3::ZERO))
    }

    fn demand(&self, cell: IVec3) -> u8 {
        let [above, own] = [1, 0].map(|up| self.around.block(cell + IVec3::Y * up));
        let is_ground_below = |depth: i32| self.is_ground(self.around.block(cell - IVec3::Y * depth));
        if is_filled(own) {
            match (self.is_ground(own), is_filled(above)) {
                (true, false) => 0,
                (true, true) if self.is_ground(above) => RISES,
                // Leaves that hang down to the ground hold nothing up.
                (true, true) if !above.material().is_opaque() => 0,
                _ => HOLDS,
            }
        } else if own.liquid().is_some() && above.liquid().is_none() {
            HOLDS
        } else if is_ground_below(1) || is_ground_below(2) {
            FALLS
        } else {
            0
        }
    }
}

/// What the four cells at each corner of a layer ask of it.
struct Layer(Vec<u8>);

impl Layer {
    fn new(land: &Land<'_>, y: i32) -> Self {
        let cell = |index: i32| IVec3::new(index % SIDE - REACH - 1, y, index / SIDE - REACH - 1);
        let cells = Vec::from_iter((0..SIDE * SIDE).map(|index| land.demand(cell(index))));
        let corner = |index: i32| {
            CORNERS.iter().fold(0, |all, step| all | cells[(index + step.x + step.y * SIDE) as usize])
        };
        Self((0..SIDE * (SIDE - 1) - 1).map(corner).collect())
    }

    fn demands(&self, corner: IVec2) -> u8 {
        self.0[(corner.x + REACH + (corner.y + REACH) * SIDE) as usize]
    }

    /// `None` for a cube that stays, or that is on ground too steep for one fold.
    fn solid(&self, cell: IVec3) -> Option<Solid> {
        let corners = CORNERS.map(|step| IVec2::new(cell.x, cell.z) + step);
        if corners.iter().any(|&corner| self.demands(corner) == FALLS | RISES) {
            return None;
        }
        let heights @ [a, b, c, d] = corners.map(|corner| self.height(corner));
        // A lone cube would vanish.
        let heights = if heights == [0; 4] { [1; 4] } else { heights };
        let crease = if a.abs_diff(c) < b.abs_diff(d) { Crease::Ac } else { Crease::Bd };
        Fold::new(Face::PosY, heights, crease).ok().map(Fold::solid).filter(|&solid| solid != Solid::CUBE)
    }

    /// In quarters.
    fn height(&self, corner: IVec2) -> u8 {
        match self.demands(corner) {
            0 => {}
            FALLS => return 0,
            _ => return FULL,
        }
        let (mut to_fall, mut to_rise) = (i32::MAX, i32::MAX);
        for step in (-REACH..=REACH).flat_map(|z| (-REACH..=REACH).map(move |x| IVec2::new(x, z))) {
            let demands = self.demands(corner + step);
            let nearest = if demands & (FALLS | HOLDS) == FALLS { &mut to_fall } else { &mut to_rise };
            if demands != 0 {
                *nearest = step.length_squared().min(*nearest);
            }
        }
        let [to_fall, to_rise] = [to_fall, to_rise].map(|squared| f64::from(squared).sqrt());
        ((to_fall / (to_fall + to_rise).min(REACH.into()) * f64::from(FULL)).round() as u8).clamp(1, FULL)
    }
}
