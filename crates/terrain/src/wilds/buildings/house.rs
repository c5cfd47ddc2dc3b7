//! Houses and inns: a main range along the lane, and wings that reach towards it.

use glam::{IVec3, Vec3Swizzles};

use super::furniture::{BEDROOM, KITCHEN, STORES, furnish, ladder, stairs, table};
use super::kit::Item::*;
use super::kit::Mat::*;
use super::plot::{EAST, NORTH, Plot, Room, SOUTH, WEST};
use super::roof::{self, EVEN, GABLE, HALF_HIP, HIP, Roof, SHALLOW};
use super::{Kind, Style, walls, yard};

/// The choices that shape a house.
struct Plan {
    ground: Room,
    upstairs: Option<Room>,
    wings: Vec<Room>,
    /// The x of the door.
    door: i32,
}

pub(super) fn house(plot: Plot) {
    let (width, depth) = (plot.roll(7, 11), plot.roll(6, 8));
    let has_wing = width >= 9 && plot.chance(0.65);
    let (west, back) = (-width / 2, if has_wing { -6 } else { plot.roll(-6, -5) });
    let ground = Room::new([west, 0, back], [west + width - 1, 3, back + depth - 1]);
    let wings = Vec::from_iter(has_wing.then(|| wing(ground, west, plot.roll(3, 4))));
    let door = if has_wing { ground.max.x - 2 } else { ground.middle().x + plot.roll(0, (width - 6) / 2) };
    let upstairs = plot.chance(0.55).then(|| upstairs(plot, ground, !has_wing));
    let plan = Plan { ground, upstairs, wings, door };
    plan.build(plot, Kind::House);
    // The bed comes first, so that there is always space for it.
    furnish(plot, upstairs.or(plan.wings.first().copied()).unwrap_or(ground), BEDROOM);
    table(plot.at(ground.middle() + IVec3::Y, SOUTH));
    furnish(plot, ground, KITCHEN);
    plan.wings.iter().for_each(|&wing| furnish(plot, wing, STORES));
    if let Some(room) = upstairs {
        plot.add(room.middle() + IVec3::Y, Rug);
    }
}

pub(super) fn inn(plot: Plot) {
    let half = plot.roll(7, 8);
    let ground = Room::new([-half, 0, -8], [half, 3, plot.roll(0, 1)]);
    let mut wings = vec![wing(ground, -half, plot.roll(4, 5)), wing(ground, half - 4, plot.roll(3, 5))];
    let upstairs = upstairs(plot, ground, false);
    if plot.palette.style != Style::Adobe {
        wings.push(Room { min: wings[0].min.with_y(4), max: wings[0].max.with_y(upstairs.max.y) });
    }
    let plan = Plan { ground, upstairs: Some(upstairs), wings, door: 0 };
    plan.build(plot, Kind::Hall);
    // The bar and the tables.
    plot.fill([2, 1, -5], [4, 1, -5], DarkPlanks);
    plot.set([3, 2, -5], Lantern);
    for [x, z] in [[-4, -4], [-3, -2], [3, -2]] {
        table(plot.at([x, 1, z], SOUTH));
    }
    table(plot.at([-2, 0, ground.max.z + 5], EAST));
    plot.fill([2, 1, -4], [3, 1, -4], Stool);
    [KITCHEN, STORES, KITCHEN].into_iter().for_each(|piles| furnish(plot, ground, piles));
    (0..3).for_each(|_| furnish(plot, upstairs, BEDROOM));
    plan.wings.iter().for_each(|&wing| furnish(plot, wing, STORES));
}

/// A wing five wide that starts at x = `west`, and stands out from the front by `reach`.
fn wing(main: Room, west: i32, reach: i32) -> Room {
    Room::new([west, 0, main.max.z - 1], [west + 4, 3, main.max.z + reach])
}

/// An upper storey. In the desert it leaves a terrace, and elsewhere it may have a jetty.
fn upstairs(plot: Plot, ground: Room, may_jut: bool) -> Room {
    let (min, max) = (ground.min.with_y(4), ground.max.with_y(plot.roll(6, 7)));
    match plot.palette.style {
        Style::Adobe => Room { min, max: max.with_y(7).with_x((max.x - 3).max(min.x + 4)) },
        Style::Timber | Style::Log if may_jut => Room { min, max: max + IVec3::Z },
        _ => Room { min, max },
    }
}

impl Plan {
    /// Builds all but the furniture.
    fn build(&self, plot: Plot, kind: Kind) {
        let rooms = Vec::from_iter(self.wings.iter().copied().chain([self.ground]).chain(self.upstairs));
        let entrance = plot.at([self.door, 0, self.ground.max.z], SOUTH);
        walls::raise(plot, &rooms);
        let gables = match plot.palette.style {
            Style::Adobe => self.terraces(plot, &rooms, entrance),
            _ => self.roofs(plot, entrance),
        };
        walls::hearth(plot.at([self.ground.max.x, 0, self.ground.min.z + 3], EAST));
        walls::door(entrance);
        walls::lamp(plot.walls(self.ground)[NORTH].0, 1, 3);
        walls::lamp(plot.walls(rooms[0])[SOUTH].0, 0, 3);
        if let Some(upstairs) = self.upstairs {
            stairs(plot, Room { max: upstairs.max, ..self.ground });
        }
        rooms.iter().for_each(|&room| walls::windows(plot, room));
        for Roof { room, .. } in gables {
            for (wall, last) in plot.walls(room) {
                for x in [last / 2, (last + 1) / 2] {
                    walls::window(wall.at([x, room.height() + 2, 0], SOUTH));
                }
            }
        }
        yard::garden(plot, self.ground, self.door, kind.radius());
    }

    /// Builds pitched roofs, with a dormer and a porch by chance, and gives those that may have a gable.
    fn roofs(&self, plot: Plot, entrance: Plot) -> Vec<Roof> {
        let (main, palette) = (self.upstairs.unwrap_or(self.ground), plot.palette);
        let ends = match palette.roof {
            Thatch => plot.pick(&[HIP, HALF_HIP, HALF_HIP]),
            RoofTiles | Slate => plot.pick(&[GABLE, GABLE, GABLE, HALF_HIP, HIP]),
            _ => GABLE,
        };
        let size = main.max - main.min;
        let faces_lane = self.wings.is_empty() && size.x <= size.z + 1 && plot.chance(0.7);
        let sides = if faces_lane { [ends, HIP, ends, HIP] } else { [HIP, ends, HIP, ends] };
        let pitch = if palette.roof == Moss { SHALLOW } else { EVEN };
        // A cross gable runs back until it is lost in the main roof.
        let cross = |room: Room| Roof {
            room: Room { min: room.min.with_z(main.min.z + (size.z + 1) / 2 + 1), ..room },
            sides: [GABLE, HIP, GABLE, HIP],
        };
        let mut roofs = vec![Roof { room: main, sides }];
        let is_top =
            |wing: &&Room| !self.wings.iter().any(|up| up.min.x == wing.min.x && up.min.y > wing.min.y);
        roofs.extend(self.wings.iter().filter(is_top).copied().map(cross));
        if main.max.z > self.ground.max.z {
            // Brackets bear the jetty.
            for x in (main.min.x..=main.max.x).filter(|x| (x - self.door) % 2 != 0) {
                plot.add([x, 3, main.max.z], Bracket.of(DarkPlanks));
            }
        } else if plot.chance(0.5) {
            walls::lean_to(entrance, -1, 2, palette.roof);
        }
        let dormer = Room::new([self.door - 1, 0, 0], [self.door + 1, main.max.y + 2, main.max.z]);
        let has_dormer = !faces_lane && pitch == EVEN && ends != HIP && size.z > 5 && plot.chance(0.8);
        roof::pitched(plot, &[&roofs[..], has_dormer.then(|| cross(dormer)).as_slice()].concat(), pitch);
        walls::window(plot.at([self.door, dormer.max.y, main.max.z], SOUTH));
        roofs
    }

    /// Builds flat roofs, with a way up, an awning and perhaps a dome. They have no gables.
    fn terraces(&self, plot: Plot, rooms: &[Room], entrance: Plot) -> Vec<Roof> {
        roof::flat(plot, rooms);
        walls::lean_to(entrance, -1, 2, Cloth);
        let top = self.upstairs.unwrap_or(self.ground);
        if self.wings.len() > 1 || plot.chance(0.55) {
            let radius = ((top.max - top.min).xz().min_element() / 2 - 1).clamp(2, 3);
            roof::dome(plot.at(top.middle().with_y(top.max.y + 2), SOUTH), radius);
        }
        match self.upstairs {
            Some(room) => {
                let door = plot.at([room.max.x, 5, room.max.z - 1], EAST);
                door.fill([0, 0, -1], [0, 1, 0], Air);
                door.set([0; 3], Door);
            }
            None => ladder(plot.at([top.min.x - 1, 0, top.min.z + 1], WEST), 4),
        }
        plot.add([self.ground.max.x - 1, 5, self.ground.min.z + 1], plot.pick(&[Pot, FlowerPot, Crate]));
        Vec::new()
    }
}
