//! The broad phase: collects the solid convex pieces near a box.

use glam::{DVec3, IVec3, Vec3A};
use tetravox_chunk::internal::{ChunkExt, SitedProp};
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, Collision, Material, Region};
use tetravox_shape::Solid;
use tetravox_world::World;

use crate::Aabb;
use crate::doors::opened;
use crate::hull::{Contact, Hull, hulls};

/// Reads blocks, and remembers the last chunk.
struct Cursor<'a> {
    world: &'a World,
    position: ChunkPos,
    chunk: Option<&'a Chunk>,
}

impl Cursor<'_> {
    #[inline(always)]
    fn block(&mut self, cell: CellPos) -> Option<Block> {
        if cell.chunk() != self.position {
            (self.position, self.chunk) = (cell.chunk(), self.world.chunk(cell.chunk()));
        }
        // Most cells are air, which their row tells at a glance.
        let (chunk, index) = (self.chunk?, cell.local().index());
        Some(if chunk.rows()[index / 32].occupied() >> (index % 32) & 1 == 0 {
            Block::AIR
        } else {
            chunk.get(cell.local())
        })
    }
}

/// Visits each solid piece in a region with its cell. A cell that is not loaded is a cube.
#[inline]
pub(crate) fn for_each_piece(
    world: &World,
    region: Region,
    opens_doors: bool,
    mut visit: impl FnMut(CellPos, &Hull),
) {
    let (low, high) = (region.min(), region.max());
    let (cube, mut cursor) =
        (hulls(Solid::CUBE), Cursor { world, position: low.chunk(), chunk: world.chunk(low.chunk()) });
    for y in low.y..=high.y {
        for z in low.z..=high.z {
            for cell in (low.x..=high.x).map(|x| CellPos::new(x, y, z)) {
                let block = match cursor.block(cell) {
                    Some(Block::AIR) => continue,
                    Some(block) => block,
                    None => {
                        visit(cell, &cube[0]);
                        continue;
                    }
                };
                hulls(block.solid_where(Material::is_solid)).iter().for_each(|hull| visit(cell, hull));
                if block.prop().is_some() {
                    for_each_prop_piece(world, cell, block, opens_doors, &mut visit);
                }
                // A prop that stands on a slope reaches down into that slope's cell.
                if y == high.y
                    && block.is_shaped()
                    && let Some(above) = cursor.block(cell + IVec3::Y)
                {
                    for_each_prop_piece(world, cell + IVec3::Y, above, opens_doors, &mut visit);
                }
            }
        }
    }
}

fn for_each_prop_piece(
    world: &World,
    cell: CellPos,
    block: Block,
    opens_doors: bool,
    visit: &mut impl FnMut(CellPos, &Hull),
) {
    let block = opens_doors.then(|| opened(world.materials(), block)).flatten().unwrap_or(block);
    let sited = SitedProp::new(world.materials(), block, |step| world.block(cell + step).unwrap_or_default());
    let Some(sited) = sited.filter(|sited| sited.definition.collision != Collision::Passable) else { return };
    let is_climbable = sited.definition.collision == Collision::Climbable;
    for (bounds, solid) in sited.pieces() {
        hulls(solid).iter().for_each(|hull| visit(cell, &hull.shrunk_to(bounds, is_climbable)));
    }
}

/// Everything that one step of a body could touch, measured from the corner of a cell nearby so that rounding is
/// the same anywhere in the world.
pub(crate) struct Obstacles {
    pieces: Vec<(DVec3, Hull)>,
    /// The box around each piece, which is quicker to test.
    bounds: Vec<[Vec3A; 2]>,
}

/// More than single precision loses at the distances within one step.
const MARGIN: f32 = 1e-3;

#[inline]
fn corners(aabb: Aabb) -> [Vec3A; 2] {
    [aabb.min().as_vec3a(), aabb.max().as_vec3a()]
}

impl Obstacles {
    pub(crate) fn gather(world: &World, origin: CellPos, within: Aabb, opens_doors: bool) -> Self {
        let mut pieces = Vec::with_capacity(32);
        let mut add = |cell: CellPos, hull: &Hull| pieces.push(((origin - cell).as_dvec3(), *hull));
        let region = within.cells(origin);
        for_each_piece(world, region, opens_doors, &mut add);
        // The world ends in a wall, a floor and a ceiling.
        if Region::WORLD.intersection(region) != Some(region) {
            for cell in region.cells().filter(|cell| !cell.is_in_world()) {
                hulls(Solid::CUBE).iter().for_each(|hull| add(cell, hull));
            }
        }
        Self {
            bounds: pieces.iter().map(|(shift, hull)| corners(hull.bounds.moved(-*shift))).collect(),
            pieces,
        }
    }

    /// The pieces that may touch a box as it moves.
    #[inline]
    fn near(&self, aabb: Aabb, motion: DVec3) -> impl Iterator<Item = &(DVec3, Hull)> {
        let ([low, high], motion) = (corners(aabb), motion.as_vec3a());
        let (low, high) = (low + motion.min(Vec3A::ZERO) - MARGIN, high + motion.max(Vec3A::ZERO) + MARGIN);
        let touches = move |[from, to]: &[Vec3A; 2]| (from.cmplt(high) & to.cmpgt(low)).all();
        self.bounds
            .iter()
            .zip(&self.pieces)
            .filter_map(move |(bounds, piece)| touches(bounds).then_some(piece))
    }

    pub(crate) fn overlap(&self, aabb: Aabb) -> bool {
        self.near(aabb, DVec3::ZERO).any(|(shift, hull)| hull.overlaps(aabb.moved(*shift)))
    }

    /// The horizontal direction to the nearest thing that a box can climb from where it is.
    pub(crate) fn handhold(&self, aabb: Aabb) -> Option<DVec3> {
        let steps = self.pieces.iter().filter_map(|(shift, hull)| hull.handhold(aabb.moved(*shift)));
        steps.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).map(DVec3::normalize_or_zero)
    }

    pub(crate) fn sweep(&self, aabb: Aabb, motion: DVec3) -> Option<Contact> {
        let contacts =
            self.near(aabb, motion).filter_map(|(shift, hull)| hull.sweep(aabb.moved(*shift), motion));
        contacts.reduce(|first, next| if next.precedes(&first, motion.length()) { next } else { first })
    }

    /// The shortest push, of a block at most, that takes a box out of one piece and leaves it in no other.
    pub(crate) fn depenetration(&self, aabb: Aabb) -> Option<DVec3> {
        let around = self.pieces.iter().filter(|(shift, hull)| hull.overlaps(aabb.moved(*shift)));
        let separations = around.flat_map(|(shift, hull)| hull.separations(aabb.moved(*shift)));
        let pushes = separations.filter(|&(_, gap)| gap >= -1.0).map(|(normal, gap)| normal * -gap);
        pushes
            .filter(|&push| !self.overlap(aabb.moved(push)))
            .min_by(|a, b| a.length().total_cmp(&b.length()))
    }
}
