//! Overlap, sweep and point queries on a world.

use glam::DVec3;
use tetravox_chunk::{CellPos, Material, Ray};
use tetravox_world::{World, WorldError};

use crate::hull::Contact;
use crate::obstacles::for_each_piece;
use crate::{Aabb, CONTACT_EPSILON};

/// Where a moving box is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How much of the motion is made, from 0 to 1.
    pub fraction: f64,
    /// The unit normal of the contact, facing against the motion.
    pub normal: DVec3,
    /// The cell that is touched.
    pub cell: CellPos,
}

/// Whether a box overlaps anything solid. Touching is not overlapping.
///
/// # Errors
/// When the box is too large or outside the world, or the answer depends on a chunk that is not loaded.
pub fn overlaps(world: &World, aabb: Aabb) -> Result<bool, WorldError> {
    check(aabb)?;
    let (mut solid, mut unloaded) = (false, None);
    for_each_piece(world, aabb.cells(CellPos::default()), false, |cell, hull| {
        if !solid && hull.overlaps(aabb.moved(-cell.corner())) {
            match world.block(cell) {
                Some(_) => solid = true,
                None => unloaded = Some(cell.chunk()),
            }
        }
    });
    unloaded.filter(|_| !solid).map_or(Ok(solid), |position| Err(WorldError::NotLoaded(position)))
}

/// The first solid that a box runs into as it moves, however thin. It may slide along what it touches, and
/// leave what it starts inside.
///
/// # Errors
/// When the box is too large or would end outside the world, or comes to a chunk that is not loaded first.
pub fn sweep(world: &World, aabb: Aabb, motion: impl Into<DVec3>) -> Result<Option<Hit>, WorldError> {
    let motion = motion.into();
    check(aabb)?;
    check(aabb.moved(motion))?;
    // Splitting the motion into short legs keeps a long diagonal from searching its whole bounding box.
    let legs = (motion.length() / aabb.half.max_element().max(2.0)).ceil().max(1.0);
    let stride = motion / legs;
    for leg in (0..legs as u32).map(f64::from) {
        let Some((cell, contact)) = first_contact(world, aabb.moved(stride * leg), stride) else { continue };
        world.block(cell).ok_or(WorldError::NotLoaded(cell.chunk()))?;
        return Ok(Some(Hit { fraction: (leg + contact.fraction) / legs, normal: contact.normal, cell }));
    }
    Ok(None)
}

/// The height of the first solid surface at or below a point, at most `depth` down. A point inside a solid
/// gives its own height.
///
/// # Errors
/// When the point is outside the world, or a chunk above the ground is not loaded.
pub fn ground_height(world: &World, point: impl Into<DVec3>, depth: f64) -> Result<Option<f64>, WorldError> {
    let point = point.into();
    let ray = Ray::new(point, DVec3::NEG_Y).ok_or_else(|| outside(point))?;
    Ok(world.cast(ray, depth)?.map(|crossing| point.y - crossing.distance))
}

/// Whether a point is in a loaded liquid.
pub fn is_in_liquid(world: &World, point: impl Into<DVec3>) -> bool {
    is_liquid_at(world, CellPos::default(), point.into())
}

pub(crate) fn is_liquid_at(world: &World, origin: CellPos, point: DVec3) -> bool {
    let block = world.block(origin + point.floor().as_ivec3()).unwrap_or_default();
    block.liquid().is_some()
        && block.solid_where(Material::is_liquid).contains(point.fract_gl())
        && point.y - point.y.floor() <= block.liquid_height()
}

fn first_contact(world: &World, aabb: Aabb, motion: DVec3) -> Option<(CellPos, Contact)> {
    let path = aabb.moved(motion / 2.0).grown(motion.abs() / 2.0 + CONTACT_EPSILON);
    let mut first: Option<(CellPos, Contact)> = None;
    for_each_piece(world, path.cells(CellPos::default()), false, |cell, hull| {
        let contact = hull.sweep(aabb.moved(-cell.corner()), motion);
        let sooner = |next: &Contact| first.is_none_or(|(_, first)| next.precedes(&first, motion.length()));
        first = contact.filter(sooner).map(|contact| (cell, contact)).or(first);
    });
    first
}

fn check(aabb: Aabb) -> Result<(), WorldError> {
    cell_of(aabb.min())?;
    World::check_region(aabb.cells(CellPos::default()))
}

pub(crate) fn cell_of(point: DVec3) -> Result<CellPos, WorldError> {
    Some(CellPos::containing(point))
        .filter(|cell| point.is_finite() && cell.is_in_world())
        .ok_or_else(|| outside(point))
}

/// A coordinate that is not a number is reported as the largest there is.
fn outside(point: DVec3) -> WorldError {
    WorldError::OutsideWorld(CellPos::containing(DVec3::select(point.is_nan_mask(), DVec3::INFINITY, point)))
}
