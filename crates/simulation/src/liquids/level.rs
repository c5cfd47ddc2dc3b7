//! Pressure. The local rules would take minutes to level a lake, and would never lift liquid up the far side of a
//! bend. So the surfaces of each connected body also move towards their mean height, as fast as the narrowest way
//! between the high ones and the low ones allows.

use tetravox_chunk::Material;
use tetravox_chunk::internal::LIQUID_UNITS;
use tetravox_shape::Face;

use super::body::{LiquidBody, Surface};
use super::graph::Graph;
use super::node::{NodeId, Pass};

/// A surface closes this fraction of its distance from the mean in a tick.
const EASING: i32 = 12;
/// A way of one cell's width passes this fraction of its liquid in a tick.
const THROUGHPUT: i64 = 4;
/// A surface is level that is this near to the mean, or needs no more than this much to get there.
const TOLERANCE: i32 = 3;
/// The most that a tilted body rises from one cell to the next.
const STEEPEST: i64 = LIQUID_UNITS as i64 / 16;

type Gain = (NodeId, Material, i32);

impl Graph<'_> {
    /// Levels each body that holds one of some cells.
    pub(super) fn level(&mut self, cells: &[NodeId], sources_give: bool) {
        let (mut body, mut gains) = (LiquidBody::default(), Vec::with_capacity(cells.len() / 2));
        for &id in cells {
            let node = &self.nodes[id];
            if node.pass < Pass::Level && !node.is_dry() && !node.is_endless() && self.gather(id, &mut body) {
                body.source = body.source.filter(|_| sources_give);
                self.level_body(&mut body, &mut gains);
            }
        }
        // Only now, so that no body sees what has become of another.
        gains.into_iter().for_each(|(id, liquid, amount)| self.add(id, liquid, amount));
    }

    /// A body that spills is levelled to a slope towards its edge, which is what gives a river its current. It returns
    /// the highest tilt.
    fn tilt(&mut self, body: &mut LiquidBody) -> i64 {
        let Some(edge) = self.measure_ways_out(body) else { return 0 };
        let over_edge =
            body.surfaces.iter().map(|surface| surface.head - edge).sum::<i64>() / body.surfaces.len() as i64;
        let distance = |surface: &Surface| i64::from(self.distances[surface.id]);
        let farthest = body.surfaces.iter().map(distance).fold(1, i64::max);
        let rise = over_edge.clamp(0, LIQUID_UNITS.into()).min(farthest * STEEPEST) * 2 / 3;
        for surface in &mut body.surfaces {
            surface.tilt = (rise * distance(surface) / farthest) as i32;
        }
        rise
    }

    fn level_body(&mut self, body: &mut LiquidBody, gains: &mut Vec<Gain>) {
        let rise = self.tilt(body);
        let heads = || body.surfaces.iter().map(|surface| surface.head - i64::from(surface.tilt));
        let Some(lowest) = heads().min() else { return };
        let mean = lowest + heads().map(|head| head - lowest).sum::<i64>() / body.surfaces.len() as i64;
        // A source fills what is below it. What is above it has to run off by itself.
        let source = body
            .source
            .map(|(head, wetted)| (head - rise, wetted))
            .filter(|&(head, _)| head > lowest && head >= mean);
        let (target, slowness) = (source.map_or(mean, |(head, _)| head), self.slowness(body.liquid));
        for surface in &mut body.surfaces {
            surface.gain =
                self.gain(surface, target, EASING * slowness, if source.is_some() { 0 } else { TOLERANCE });
        }
        if source.is_some() {
            body.surfaces.retain(|surface| surface.gain > 0);
        } else {
            self.add_slack(body, target);
        }
        let (wanted, offered) = totals(body);
        let passing = |area: i64| (area / THROUGHPUT / i64::from(slowness)).max(1);
        let moved = match source {
            Some((_, wetted)) => wanted.min(passing(wetted)),
            None if wanted.min(offered) == 0 => 0,
            None => wanted.min(offered).min(passing(self.bottleneck_area(body))),
        };
        if moved > 0 {
            self.share_out(body, 1, (moved, wanted), gains);
        }
        if moved > 0 && source.is_none() {
            self.share_out(body, -1, (moved, offered), gains);
        }
    }

    /// A lake takes what a narrow pipe has too much, though that moves its own surface by less than the tolerance.
    fn add_slack(&mut self, body: &mut LiquidBody, target: i64) {
        let (wanted, offered) = totals(body);
        let sign = (offered - wanted).signum() as i32;
        for surface in body.surfaces.iter_mut().filter(|surface| surface.gain == 0 && sign != 0) {
            let id = if sign > 0 { self.rising_cell(surface.id) } else { surface.id };
            // In the tip of a wedge, one unit is much.
            let after = self.head(id, self.height_of(&self.nodes[id], self.nodes[id].amount() + sign));
            if (after - target - i64::from(surface.tilt)) * i64::from(sign) <= 1 {
                surface.gain = sign;
            }
        }
    }

    /// The surfaces whose gains have a sign share out exactly what is moved. What rounding leaves over goes to the
    /// first few in one fixed order.
    fn share_out(&mut self, body: &LiquidBody, sign: i32, (moved, total): (i64, i64), gains: &mut Vec<Gain>) {
        let (first, mut left) = (gains.len(), moved);
        for surface in body.surfaces.iter().filter(|surface| surface.gain.signum() == sign) {
            let share =
                if moved == total { surface.gain } else { (i64::from(surface.gain) * moved / total) as i32 };
            left -= i64::from(share.abs());
            gains.push((
                if sign > 0 { self.rising_cell(surface.id) } else { surface.id },
                body.liquid,
                share,
            ));
        }
        if left > 0 {
            let mut order =
                Vec::from_iter((first..gains.len()).map(|place| (self.order(gains[place].0), place)));
            order.select_nth_unstable(left as usize - 1);
            order[..left as usize].iter().for_each(|&(_, place)| gains[place].2 += sign);
        }
    }

    /// The cell in which a surface rises: its own, or the one above if that is full.
    #[inline(always)]
    fn rising_cell(&mut self, id: NodeId) -> NodeId {
        if self.nodes[id].room() > 0 {
            id
        } else {
            self.across(id, Face::PosY).map_or(id, |(above, _)| above)
        }
    }

    /// How much a surface should gain in this tick, on its way to a level.
    #[inline(always)]
    fn gain(&mut self, surface: &Surface, level: i64, easing: i32, tolerance: i32) -> i32 {
        let target = level + i64::from(surface.tilt);
        let id = if target > surface.head { self.rising_cell(surface.id) } else { surface.id };
        let (node, distance) = (&self.nodes[id], (target - surface.head).clamp(-(1 << 30), 1 << 30) as i32);
        let height = (target - self.head(id, 0)).clamp(0, LIQUID_UNITS.into()) as i32;
        let all_the_way = self.volume_below(node, height) - node.amount();
        // Within one cell the volume is exact. Farther, it is as if the cell went on.
        let eased = if distance.abs() > LIQUID_UNITS { distance } else { all_the_way } / easing;
        match distance {
            _ if distance.abs().min(all_the_way.abs()) <= tolerance => 0,
            1.. => eased.max(1).min(all_the_way.max(0)),
            _ => eased.min(-1).max(all_the_way.min(0)),
        }
    }
}

/// How much a body's surfaces would gain, and how much they would lose.
fn totals(body: &LiquidBody) -> (i64, i64) {
    let gains = body.surfaces.iter().map(|surface| i64::from(surface.gain));
    gains.fold((0, 0), |(wanted, offered), gain| (wanted + gain.max(0), offered - gain.min(0)))
}
