//! Drawing a draft's box with a drag: where the drag begins, and the box that each tool makes of it.

use tetravox::edit::Aim;
use tetravox::prelude::*;

use super::draft::{Draft, extruded, nearest_face};
use super::options::Options;
use super::tool::{Effect, Tool};
use crate::game::hands::BUILD_MODE_REACH;

const WALL_HEIGHT: i32 = 4;
const SPIRAL_HEIGHT: i32 = 8;
/// The radius of a round tool that was clicked and not dragged.
const FIRST_RADIUS: i32 = 2;
/// Carving goes right through a wall up to this thick.
const THICKEST_WALL: i32 = 4;

/// Where a drag begins.
#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    pub cell: CellPos,
    /// The way that the draft grows from the surface.
    depth: Face,
    point: DVec3,
    aim: Option<Aim>,
    /// How many cells a carving must go to come out at the other side.
    thickness: i32,
}

impl Anchor {
    /// Where there is nothing to point at, it is on the plane at height 0.
    pub(super) fn at(world: &World, ray: Ray, tool: Tool, options: Options) -> Option<Self> {
        let Some(aim) = Aim::cast(world, ray, BUILD_MODE_REACH) else {
            let point = on_plane(ray, Axis::Y, 0.0)?.with_y(0.0);
            return Some(Self {
                cell: CellPos::containing(point),
                depth: Face::PosY,
                point,
                aim: None,
                thickness: 1,
            });
        };
        let (hit, point) = (aim.crossing(), aim.point());
        // A slope of 45° counts as ground.
        let outwards = nearest_face(hit.normal * DVec3::new(1.0, 1.5, 1.0));
        let goes_in = matches!(options.effect, Effect::Carve | Effect::Inlay)
            || matches!(tool, Tool::Select | Tool::Replace);
        // A room that is begun on a wall shares that wall.
        let shares_wall = tool == Tool::Room && outwards.axis() != Axis::Y;
        let (cell, depth) = match goes_in {
            _ if shares_wall => (hit.cell, Face::PosY),
            true => (hit.cell, outwards.opposite()),
            false => (CellPos::containing(point + hit.normal * 1e-4), outwards),
        };
        // A wall ends at air or at furniture, but the ground goes on through other materials.
        let ends = |block: Block| block.is_air() || depth.axis() != Axis::Y && block.material() != hit.into;
        let is_beyond = |&cells: &i32| world.block(cell + depth.normal() * cells).is_some_and(ends);
        let thickness = (1..=THICKEST_WALL).find(is_beyond).filter(|_| options.effect == Effect::Carve);
        Some(Self { cell, depth, point, aim: Some(aim), thickness: thickness.unwrap_or(1) })
    }

    /// Whether a tool that goes into the surface would go down here.
    pub(super) fn goes_down(&self) -> bool {
        self.depth == Face::NegY
    }

    /// The draft that a drag from here to a ray gives.
    pub(super) fn drawn_to(&self, world: &World, ray: Ray, tool: Tool, options: Options) -> Option<Draft> {
        let to = if matches!(tool, Tool::Select | Tool::Replace | Tool::Line | Tool::Ramp) {
            Self::at(world, ray, tool, options)?.cell
        } else {
            let axis = self.depth.axis();
            let mut cell = CellPos::containing(on_plane(ray, axis, self.point[axis.index()])?).to_array();
            cell[axis.index()] = self.cell.to_array()[axis.index()];
            cell.into()
        };
        let (region, facing) = if tool.is_round() { self.round(tool, to) } else { self.square(tool, to) };
        Some(Draft {
            backwards: (to - self.cell).cmplt(IVec3::ZERO),
            aim: self.aim,
            ..Draft::new(region, facing)
        })
    }

    fn square(&self, tool: Tool, to: CellPos) -> (Region, Face) {
        let (span, way) = (Region::new(self.cell, to), (to - self.cell).as_dvec3());
        let heading = nearest_face(way.with_y(0.0) + DVec3::X * 0.1);
        let (size, is_on_floor) = (span.size().as_ivec3(), self.depth.axis() == Axis::Y);
        let length = size.x.max(size.z);
        match tool {
            Tool::Room if is_on_floor => (extruded(span, self.depth, WALL_HEIGHT), heading),
            Tool::Stairs => (extruded(span, Face::PosY, length - size.y + 1), heading),
            Tool::Ramp if way.y == 0.0 => (extruded(span, Face::PosY, length / 2), heading),
            Tool::Ramp if way.y < 0.0 => (extruded(span, Face::PosY, 1), heading.opposite()),
            Tool::Arch if is_on_floor => {
                (extruded(span, self.depth, length), if size.x < size.z { Face::PosX } else { Face::PosZ })
            }
            Tool::Arch => (extruded(span, self.depth, self.thickness), self.depth),
            Tool::Box => (extruded(span, self.depth, self.thickness), heading),
            _ => (span, heading),
        }
    }

    /// Its middle is on the edge of a cell, since only there can a cone or a dome come to a point.
    fn round(&self, tool: Tool, to: CellPos) -> (Region, Face) {
        let up = if matches!(tool, Tool::Cylinder | Tool::Sphere) { self.depth } else { Face::PosY };
        let across = 1 - up.normal().abs();
        let centre = self.cell + (self.point - self.cell.corner()).round().as_ivec3() * across;
        let reach = ((to.center() - centre.corner()) * across.as_dvec3()).length();
        let radius = if to == self.cell { FIRST_RADIUS } else { (reach + 0.4).round() as i32 };
        let height = match tool {
            Tool::Dome | Tool::Cone => radius,
            Tool::Spiral => SPIRAL_HEIGHT,
            _ => 2 * radius,
        };
        let base = Region::new(centre + across * -radius, centre + across * (radius - 1));
        let region = extruded(base, up, height);
        (region, if tool == Tool::Cylinder { up } else { Face::PosZ })
    }
}

/// Where a ray meets the plane at `level` along an axis, if that is within reach.
pub(super) fn on_plane(ray: Ray, axis: Axis, level: f64) -> Option<DVec3> {
    let distance = (level - ray.origin()[axis.index()]) / ray.direction()[axis.index()];
    (0.0..=BUILD_MODE_REACH).contains(&distance).then(|| ray.at(distance))
}
