//! Things that are drawn through points: walls, beams, rows of props, roads, streams and tunnels.

mod beam;
mod curve;
mod earthworks;
mod road;
mod row;
mod stream;
mod tunnel;
mod wall;

use std::ops::RangeInclusive;

use glam::DVec3;
use tetravox_chunk::internal::codec::{Malformed, Reader, Wire, Writer, wire_enum};
use tetravox_chunk::{Block, CellPos, Region};
use tetravox_world::World;

pub(crate) use beam::line_of_beam;
use curve::Curve;

use super::blocks::Blocks;
use crate::error::ActionError;
use crate::plan::Plan;

const MOST_POINTS: usize = 1024;
/// In blocks, from point to point.
const LONGEST: f64 = 4096.0;
const SIZES: RangeInclusive<f64> = 0.25..=64.0;
/// A way that is narrower could miss every cell.
const WIDTHS: RangeInclusive<f64> = 1.0..=64.0;

/// A profile that is swept through 2 to 1,024 points, for up to 4,096 blocks. Its sizes go up to 64 blocks.
///
/// Walls, beams and rows run straight from point to point, and close into a loop if the last point is the first.
/// Roads, streams and tunnels follow a smooth curve, move only [ground](crate::Relief), and go around nothing.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Sweep {
    profile: Profile,
    points: Vec<DVec3>,
    is_on_ground: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Profile {
    Wall { thickness: f64, height: f64 },
    Beam { thickness: f64 },
    Row { spacing: f64 },
    Road { width: f64 },
    Stream { width: f64 },
    Tunnel { width: f64, height: f64 },
}

impl Sweep {
    /// An upright wall with mitred corners, centred on the points of its foot. It is never so thin that one cell
    /// would need both its faces, so at 45° it is at least 1.41 thick.
    pub fn wall(points: impl IntoIterator<Item = impl Into<DVec3>>, thickness: f64, height: f64) -> Self {
        Self::new(Profile::Wall { thickness, height }, points)
    }

    /// A beam, centred on the points. It is square where it lies in a plane of the grid, and otherwise round. Under
    /// 2.5 thick, that is a line of cubes with bevelled joints.
    pub fn beam(points: impl IntoIterator<Item = impl Into<DVec3>>, thickness: f64) -> Self {
        Self::new(Profile::Beam { thickness }, points)
    }

    /// Props or blocks that stand on the ground, so many blocks apart. At 1, they touch side to side, as a fence
    /// must.
    pub fn row(points: impl IntoIterator<Item = impl Into<DVec3>>, spacing: f64) -> Self {
        Self::new(Profile::Row { spacing }, points)
    }

    /// A way whose surface passes through the points and is level across. It is cut and filled into the land.
    /// More than 12 blocks over that it is a bridge, and more than 12 under it a tunnel.
    pub fn road(points: impl IntoIterator<Item = impl Into<DVec3>>, width: f64) -> Self {
        Self::new(Profile::Road { width }, points)
    }

    /// A channel of liquid along the points. It falls from pool to pool, a block at a time, from its higher end. It
    /// is sunk where the land is lower than the points, and cuts through a rise.
    pub fn stream(points: impl IntoIterator<Item = impl Into<DVec3>>, width: f64) -> Self {
        Self::new(Profile::Stream { width }, points)
    }

    /// A vaulted way through the ground, whose paved floor passes through the points.
    pub fn tunnel(points: impl IntoIterator<Item = impl Into<DVec3>>, width: f64, height: f64) -> Self {
        Self::new(Profile::Tunnel { width, height }, points)
    }

    /// Extends a wall down to the ground wherever that is under its foot, by up to 12 blocks.
    pub fn on_ground(self) -> Self {
        Self { is_on_ground: true, ..self }
    }

    /// The line that it follows, as points close enough to be joined by straight lines. A stream may lie lower.
    pub fn center_line(&self) -> Vec<DVec3> {
        let is_curved =
            matches!(self.profile, Profile::Road { .. } | Profile::Stream { .. } | Profile::Tunnel { .. });
        let curve = self.check().ok().filter(|()| is_curved).and_then(|()| Curve::through(&self.points).ok());
        curve.map_or_else(|| self.points.clone(), |curve| curve.samples)
    }

    /// Builds it. A row takes the whole block, and the others its material. A wall or a beam of air carves.
    ///
    /// # Errors
    /// When it is past a limit, leaves the world or is partly unavailable, or liquid would run out through it.
    pub fn plan(&self, world: &World, block: impl Into<Block>) -> Result<Plan, ActionError> {
        self.check()?;
        let (block, blocks, mut points) = (block.into(), Blocks::new(world), self.points.clone());
        let (material, curve) = (block.material(), || Curve::through(&self.points));
        points.dedup();
        let plan = match self.profile {
            Profile::Wall { thickness, height } => {
                wall::plan(&blocks, &points, [thickness, height], self.is_on_ground, material)?
            }
            Profile::Beam { thickness } => beam::plan(&blocks, &points, thickness, material)?,
            Profile::Row { spacing } => row::plan(&blocks, &points, spacing, block),
            Profile::Stream { .. } if !material.is_liquid() => return Err(ActionError::NotALiquid),
            Profile::Stream { width } => stream::plan(&blocks, &curve()?, width, material)?,
            _ if !material.is_solid() => {
                return Err(ActionError::OutOfRange("a way must be of a solid material"));
            }
            Profile::Road { width } => road::plan(&blocks, &curve()?, width, material)?,
            Profile::Tunnel { width, height } => tunnel::plan(&blocks, &curve()?, [width, height], material)?,
        };
        Ok(blocks.check().map(|()| plan)?)
    }

    fn new(profile: Profile, points: impl IntoIterator<Item = impl Into<DVec3>>) -> Self {
        Self { profile, points: points.into_iter().map(Into::into).collect(), is_on_ground: false }
    }

    fn check(&self) -> Result<(), ActionError> {
        let require = |holds: bool, rule| holds.then_some(()).ok_or(ActionError::OutOfRange(rule));
        require((2..=MOST_POINTS).contains(&self.points.len()), "a line takes from 2 to 1,024 points")?;
        let length: f64 = self.points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        require(length <= LONGEST, "a line may be up to 4,096 blocks long")?;
        require(length > 0.0, "the points of a line may not all be the same")?;
        for &point in &self.points {
            World::check_region(Region::from(CellPos::containing(point)))?;
        }
        let size =
            |size: f64| require(SIZES.contains(&size), "a thickness or a height must be from 0.25 to 64");
        let width =
            |width: f64| require(WIDTHS.contains(&width), "a width or a spacing must be from 1 to 64");
        match self.profile {
            Profile::Wall { thickness, height } => size(thickness).and(size(height)),
            Profile::Beam { thickness } => size(thickness),
            Profile::Row { spacing: wide }
            | Profile::Road { width: wide }
            | Profile::Stream { width: wide } => width(wide),
            Profile::Tunnel { width: wide, height } => width(wide).and(size(height)),
        }
    }
}

wire_enum!(Profile, "profile", {
    0 => Wall { thickness, height }, 1 => Beam { thickness }, 2 => Row { spacing },
    3 => Road { width }, 4 => Stream { width }, 5 => Tunnel { width, height },
});

impl Wire for Sweep {
    fn write(&self, writer: &mut Writer) {
        self.profile.write(writer);
        self.points.write(writer);
        self.is_on_ground.write(writer);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        let sweep = Self {
            profile: Wire::read(reader)?,
            points: Wire::read(reader)?,
            is_on_ground: Wire::read(reader)?,
        };
        sweep.check().map(|()| sweep).map_err(|_| Malformed::Value("sweep"))
    }
}
