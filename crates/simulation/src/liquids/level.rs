//! Pressure. The local rules would take minutes to level a lake, and would never lift liquid up the far side of a
//! bend. So the surfaces of each connected body also move towards their mean height, as fast as the narrowest way
//! between the high ones and the low ones allows.

use tetravox_chunk::Material;
use tetravox_chunk::internal::LIQUID_UNITS;
use tetravox_shape::Face;

use super::body::{self, Body, LEVEL_PASS, Surface};
use super::graph::{Graph, NodeId, order};

/// A surface closes this fraction of its distance from the mean in a tick.
const EASING: i64 = 12;
/// A way of one cell's width passes this fraction of its liquid in a tick.
const THROUGHPUT: i64 = 4;
/// A surface is level that is this near to the mean, or needs no more than this much to get there.
const TOLERANCE: i64 = 3;
/// The most that a tilted body rises from one cell to the next.
const STEEPEST: i64 = LIQUID_UNITS as i64 / 16;

impl Graph<'_> {
    /// Levels each body that holds one of some cells.
    pub(super) fn level(&mut self, cells: &[NodeId], sources_give: bool) {
        let mut gains = Vec::new();
        let mut body = Body::default();
        for &id in cells {
            let node = &self.nodes[id];
            if node.pass < LEVEL_PASS && node.amount > 0 && !node.is_endless() && self.gather(id, &mut body) {
                body.source = body.source.filter(|_| sources_give);
                self.level_body(&mut body, &mut gains);
            }
        }
        // Only now, so that no body sees what has become of another.
        gains.into_iter().for_each(|(id, liquid, amount)| self.add(id, liquid, amount));
    }

    /// A body that spills is levelled to a slope towards its edge, which is what gives a river its current. It returns
    /// the highest tilt.
    fn tilt(&mut self, body: &mut Body) -> i64 {
        let Some((distances, edge)) = self.ways_out(body) else { return 0 };
        let over_edge =
            body.surfaces.iter().map(|surface| surface.head - edge).sum::<i64>() / body.surfaces.len() as i64;
        let distance = |surface: &Surface| i64::from(distances[self.nodes[surface.id].place as usize]);
        let farthest = body.surfaces.iter().map(distance).max().unwrap_or(0).max(1);
        let rise = over_edge.clamp(0, LIQUID_UNITS.into()).min(farthest * STEEPEST) * 2 / 3;
        body.surfaces.iter_mut().for_each(|surface| surface.tilt = rise * distance(surface) / farthest);
        rise
    }

    fn level_body(&mut self, body: &mut Body, gains: &mut Vec<(NodeId, Material, i32)>) {
        let rise = self.tilt(body);
        let (count, heads) =
            (body.surfaces.len() as i64, || body.surfaces.iter().map(|surface| surface.head - surface.tilt));
        let Some(lowest) = heads().min() else { return };
        let mean = lowest + heads().map(|head| head - lowest).sum::<i64>() / count;
        // A source fills what is below it. What is above it has to run off by itself.
        let source = body
            .source
            .map(|(head, wetted)| (head - rise, wetted))
            .filter(|&(head, _)| head > lowest && head >= mean);
        let (target, slowness) =
            (source.map_or(mean, |(head, _)| head), i64::from(self.slowness(body.liquid)));
        let (mut wanted, mut offered) = (0, 0);
        for surface in &mut body.surfaces {
            surface.gain = self.gain(
                surface,
                target + surface.tilt,
                EASING * slowness,
                if source.is_some() { 0 } else { TOLERANCE },
            );
            *(if surface.gain > 0 { &mut wanted } else { &mut offered }) += surface.gain.abs();
        }
        // A lake takes what a narrow pipe has too much, though that moves its own surface by less than the tolerance.
        let sign = if source.is_none() { (offered - wanted).signum() } else { 0 };
        for surface in body.surfaces.iter_mut().filter(|surface| surface.gain == 0 && sign != 0) {
            if self.has_slack(surface, target + surface.tilt, sign) {
                surface.gain = sign;
                *(if sign > 0 { &mut wanted } else { &mut offered }) += 1;
            }
        }
        let moved = match source {
            _ if wanted == 0 => 0,
            Some((_, wetted)) => wanted.min((wetted / THROUGHPUT / slowness).max(1)),
            None => wanted.min(offered).min((self.narrows(body) / THROUGHPUT / slowness).max(1)),
        };
        if moved == 0 {
            return;
        }
        // Each side shares out exactly what is moved, by error diffusion in one fixed order.
        body.surfaces.sort_unstable_by_key(|surface| order(self.nodes[surface.id].cell));
        let mut sums = [0, 0];
        for surface in
            body.surfaces.iter().filter(|surface| surface.gain > 0 || surface.gain < 0 && source.is_none())
        {
            let (sum, total) =
                if surface.gain > 0 { (&mut sums[0], wanted) } else { (&mut sums[1], offered) };
            let before = *sum * moved / total;
            *sum += surface.gain.abs();
            let share = (*sum * moved / total - before) * surface.gain.signum();
            let id = if share > 0 { self.rising_cell(surface.id) } else { surface.id };
            gains.push((id, body.liquid, share as i32));
        }
    }

    /// Whether a surface can gain or lose one unit without passing a head. In the tip of a wedge, one is much.
    fn has_slack(&mut self, surface: &Surface, target: i64, sign: i64) -> bool {
        let id = if sign > 0 { self.rising_cell(surface.id) } else { surface.id };
        let node = &self.nodes[id];
        let after = body::head(node.cell.y, node.vessel.height_of(node.amount + sign as i32));
        (after - target) * sign <= 1
    }

    /// The cell in which a surface rises: its own, or the one above if that is full.
    #[inline]
    fn rising_cell(&mut self, id: NodeId) -> NodeId {
        let above = (self.nodes[id].room() == 0).then(|| self.across(id, Face::PosY)).flatten();
        above.map_or(id, |(above, _)| above)
    }

    /// How much a surface should gain in this tick, on its way to a head.
    #[inline]
    fn gain(&mut self, surface: &Surface, target: i64, easing: i64, tolerance: i64) -> i64 {
        let id = if target > surface.head { self.rising_cell(surface.id) } else { surface.id };
        let (node, distance) = (&self.nodes[id], target - surface.head);
        let height = |head: i64| (head - body::head(node.cell.y, 0)).clamp(0, LIQUID_UNITS.into()) as i32;
        let all_the_way = i64::from(node.vessel.volume_below(height(target)) - node.amount);
        // Within one cell the volume is exact. Farther, it is as if the cell went on.
        let eased = if distance.abs() > LIQUID_UNITS.into() { distance } else { all_the_way } / easing;
        match distance.signum() {
            _ if distance.abs().min(all_the_way.abs()) <= tolerance => 0,
            1 => eased.max(1).min(all_the_way.max(0)),
            -1 => eased.min(-1).max(all_the_way.min(0)),
            _ => 0,
        }
    }
}
