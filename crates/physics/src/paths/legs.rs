//! The edges of the search graph: whether a body can make one move (a leg) from a place, and where it ends. A walk
//! is tested with the body's own collision code, and a jump, a drop or a climb by simulating a real body.

use glam::DVec3;
use tetravox_chunk::CellPos;
use tetravox_world::World;

use super::PathFinder;
use super::steering::{Gait, Waypoint};
use crate::body::BodyExt;
use crate::motion::SWIM_DEPTH;
use crate::obstacles::Obstacles;
use crate::queries::is_in_liquid;
use crate::{Aabb, Body, CONTACT_EPSILON};

/// A walk is tried in steps no longer than this.
const STRIDE: f64 = 0.5;
/// Where there is a ledge, it is tried in those of a real walk.
const SHORT_STRIDE: f64 = 0.06;
/// How far a running body may be off its line, and one that goes from a standstill to a standstill.
const RUNNING_TOLERANCE: f64 = 0.32;
const STOPPING_TOLERANCE: f64 = 0.12;
const SIDES: [DVec3; 4] = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z];
/// How far a walk goes up or down before its obstacles are gathered again.
const REGATHER_HEIGHT: f64 = 0.51;
/// How long a body is given for a leg, in steps.
const LONGEST_TRIAL: u32 = 180;
/// How far a bank may be over a swimmer's waist, and a ledge over a climber's feet.
const CLIMB_OUT_HEIGHT: f64 = 1.25;
/// How far over a place the surface of its liquid is looked for.
const DEEPEST_DIVE: f64 = 32.0;

/// What holds a body up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Support {
    Ground,
    Liquid,
    Ladder,
}

/// Somewhere that a body can stay.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub feet: DVec3,
    pub support: Support,
    pub has_handhold: bool,
}

pub(super) struct LegTester<'a> {
    pub world: &'a World,
    pub finder: &'a PathFinder,
    /// A body with the right settings, which each trial clones and puts in place.
    pub body: Body,
}

/// A box, and what is near it, from the corner of a cell nearby.
struct Probe {
    origin: CellPos,
    aabb: Aabb,
    obstacles: Obstacles,
}

impl Probe {
    fn feet(&self) -> DVec3 {
        self.origin.corner() + self.aabb.centre.with_y(self.aabb.min().y)
    }

    /// Moves as far as it can, and gives the normal of what has stopped it.
    fn shift(&mut self, motion: DVec3) -> Option<DVec3> {
        let contact = self.obstacles.sweep(self.aabb, motion);
        self.aabb = self.aabb.moved(motion * contact.map_or(1.0, |contact| contact.fraction));
        contact.map(|contact| contact.normal)
    }
}

impl LegTester<'_> {
    /// For a box that may go between two offsets from where it is.
    fn probe(&self, feet: DVec3, low: DVec3, high: DVec3) -> Probe {
        let (origin, settings) = (CellPos::containing(feet), self.finder.settings);
        let aabb = Aabb::standing(feet - origin.corner(), settings.width, settings.height);
        let within = Aabb::new(aabb.min() + low.min(DVec3::ZERO), aabb.max() + high.max(DVec3::ZERO));
        let within = within.grown(DVec3::splat(CONTACT_EPSILON));
        Probe {
            origin,
            aabb,
            obstacles: Obstacles::gather(self.world, origin, within, self.finder.opens_doors),
        }
    }

    /// Where a body stays that is put at a point: on what is below it, or on what it is sunk in.
    pub(super) fn settle(&self, point: DVec3, depth: f64) -> Option<Place> {
        let mut probe = self.probe(point, DVec3::NEG_Y * depth, DVec3::Y * 2.0);
        let lifts = (0..=8).map(|quarters| DVec3::Y * f64::from(quarters) / 4.0);
        probe.aabb = lifts.map(|lift| probe.aabb.moved(lift)).find(|&aabb| !probe.obstacles.overlap(aabb))?;
        let start = probe.feet();
        if self.is_swimming(start) {
            return self.afloat(start);
        }
        let has_handhold = probe.obstacles.handhold(probe.aabb).is_some();
        let ground = probe.shift(DVec3::NEG_Y * depth).filter(|&normal| self.body.walker.stands_on(normal));
        match ground {
            _ if has_handhold && probe.feet().y < start.y - 0.5 => {
                Some(Place { feet: start, support: Support::Ladder, has_handhold })
            }
            _ if self.is_swimming(probe.feet()) => self.afloat(probe.feet()),
            ground => ground.map(|_| self.on_ground(&probe)),
        }
    }

    fn on_ground(&self, probe: &Probe) -> Place {
        Place {
            feet: probe.feet(),
            support: Support::Ground,
            has_handhold: probe.obstacles.handhold(probe.aabb).is_some(),
        }
    }

    fn waist(&self) -> DVec3 {
        DVec3::Y * self.finder.settings.height * SWIM_DEPTH
    }

    fn is_swimming(&self, feet: DVec3) -> bool {
        is_in_liquid(self.world, feet + self.waist())
    }

    /// Where a swimmer comes up. A body does not dive, so it must have room there.
    fn afloat(&self, feet: DVec3) -> Option<Place> {
        let mut cell = CellPos::containing(feet + self.waist());
        let height = |cell: CellPos| self.world.block(cell).map_or(0.0, |block| block.liquid_height());
        while height(cell) == 1.0 && f64::from(cell.y) < feet.y + DEEPEST_DIVE {
            cell.y += 1;
        }
        let rise = DVec3::Y * (f64::from(cell.y) + height(cell) - feet.y - 0.01) - self.waist();
        let mut probe = self.probe(feet, DVec3::ZERO, rise + DVec3::Y * 0.5);
        let is_free = self.finder.swims && probe.shift(rise.max(DVec3::ZERO)).is_none();
        is_free.then(|| Place { feet: probe.feet(), support: Support::Liquid, has_handhold: false })
    }

    /// A walk or a swim in a straight line, by a level step.
    pub(super) fn walk(&self, from: Place, step: DVec3) -> Option<Place> {
        match from.support {
            Support::Ladder => None,
            Support::Liquid => {
                let is_free = self.probe(from.feet, step, step).shift(step).is_none();
                let feet = from.feet + step;
                (is_free && self.is_swimming(feet) && !self.is_swimming(feet + DVec3::Y * 0.3))
                    .then_some(Place { feet, ..from })
            }
            Support::Ground => self
                .walk_on_ground(
                    from.feet,
                    step,
                    STRIDE.min(self.finder.settings.width * 0.9).max(SHORT_STRIDE),
                )
                .filter(|to| !self.is_swimming(to.feet)),
        }
    }

    fn walk_on_ground(&self, feet: DVec3, step: DVec3, longest_stride: f64) -> Option<Place> {
        let (walker, strides) = (self.body.walker, (step.length() / longest_stride).ceil().max(1.0) as u32);
        let stride = step / f64::from(strides);
        let reach = walker.reach(stride.length());
        // A higher drop would be a fall, which a running body overshoots.
        let max_drop = self.step_down(stride.length());
        let aside = DVec3::Y.cross(step).normalize_or_zero();
        let room = DVec3::new(RUNNING_TOLERANCE, reach + REGATHER_HEIGHT, RUNNING_TOLERANCE);
        let mut probe = self.probe(feet, step.min(DVec3::ZERO) - room, step.max(DVec3::ZERO) + room);
        let mut gathered_at = probe.aabb.centre.y;
        for done in 0..strides {
            if (probe.aabb.centre.y - gathered_at).abs() > REGATHER_HEIGHT {
                let rest = stride * f64::from(strides - done);
                probe = self.probe(probe.feet(), rest.min(DVec3::ZERO) - room, rest.max(DVec3::ZERO) + room);
                gathered_at = probe.aabb.centre.y;
            }
            let walked = walker.walk(&probe.obstacles, probe.aabb, stride);
            let moved = walked.aabb.centre - probe.aabb.centre;
            if walked.ground.is_none() || moved.with_y(0.0).distance(stride) > 1e-4 || moved.y < -max_drop {
                return None;
            } else if walked.ledge > 0.0 && longest_stride > SHORT_STRIDE {
                // A long stride can step over a steep face that stops a short one.
                return self.walk_on_ground(feet, step, SHORT_STRIDE);
            }
            probe.aabb = walked.aabb;
            let is_held = match done + 1 {
                made if made == strides => {
                    self.is_firm(&probe) && self.is_held(&probe, &SIDES, RUNNING_TOLERANCE)
                }
                made => made != strides / 2 || self.is_held(&probe, &[aside, -aside], RUNNING_TOLERANCE),
            };
            // Where a narrower box is held at each stride, the whole one is held between them too.
            let narrow = probe.aabb.grown(-stride.abs() / 2.0 - aside.abs() * 0.01);
            (is_held && self.has_ground(&probe, narrow, stride.length())).then_some(())?;
        }
        Some(Place { feet: (feet + step).with_y(probe.feet().y), ..self.on_ground(&probe) })
    }

    /// Whether a box has ground wherever near its place it comes to rest.
    fn is_firm(&self, probe: &Probe) -> bool {
        let inset = STOPPING_TOLERANCE.min(probe.aabb.half.x * 0.6);
        self.has_ground(probe, probe.aabb.grown(DVec3::new(-inset, 0.0, -inset)), 2.0 * inset)
    }

    /// Whether a box that strays in some directions still has ground within a step down.
    fn is_held(&self, probe: &Probe, directions: &[DVec3], tolerance: f64) -> bool {
        directions.iter().all(|&side| self.has_ground(probe, probe.aabb.moved(side * tolerance), tolerance))
    }

    /// How far a walk of some distance may descend: by a step, or down the steepest slope.
    fn step_down(&self, distance: f64) -> f64 {
        let step_height = self.finder.settings.step_height;
        step_height.max((self.body.walker.reach(distance) - step_height).min(STRIDE)) + 0.01
    }

    /// Whether a box has ground within a step down, or within the steepest slope over a distance.
    fn has_ground(&self, probe: &Probe, aabb: Aabb, distance: f64) -> bool {
        let depth = DVec3::Y * self.step_down(distance) / 2.0;
        probe.obstacles.overlap(aabb.moved(-depth).grown(depth))
    }

    /// A jump up, a drop down or a careful step, by a level step. It gives the seconds that it takes too.
    pub(super) fn scramble(&self, from: Place, step: DVec3) -> Option<(Place, Gait, f64)> {
        let lift = match from.support {
            Support::Ground => self.finder.settings.jump_height - 0.05,
            Support::Liquid => self.waist().y + CLIMB_OUT_HEIGHT,
            Support::Ladder => CLIMB_OUT_HEIGHT,
        };
        let depth = self.finder.max_drop.max(1.0) + lift;
        let mut probe = self.probe(from.feet, step - DVec3::Y * depth, step + DVec3::Y * lift);
        let start = probe.aabb;
        // A swimmer would end up under a bank that overhangs.
        let is_undercut = || probe.obstacles.sweep(start.moved(DVec3::NEG_Y * 0.5), step / 2.0).is_none();
        let is_undercut = from.support == Support::Liquid && is_undercut();
        if probe.shift(step).is_some() {
            (!is_undercut).then_some(())?;
            probe.aabb = start;
            probe.shift(DVec3::Y * lift);
            probe.shift(step).is_none().then_some(())?;
        }
        let has_ladder = probe.obstacles.handhold(probe.aabb.moved(DVec3::NEG_Y * 0.5)).is_some();
        let has_floor = probe.shift(DVec3::NEG_Y * depth).is_some();
        (has_floor || has_ladder || self.is_swimming(probe.feet())).then_some(())?;
        (!has_floor || self.is_firm(&self.probe(probe.feet(), DVec3::NEG_Y, DVec3::ZERO))).then_some(())?;
        let gait = if probe.feet().y > from.feet.y - 0.2 && has_floor { Gait::Jump } else { Gait::Drop };
        // Going down, the body stops at the first thing that holds it.
        let aim = if has_ladder && gait == Gait::Drop { from.feet + step - DVec3::Y } else { probe.feet() };
        let (place, seconds) = self.try_out(from, Waypoint { point: aim.into(), gait })?;
        let is_safe =
            place.support != Support::Ground || from.feet.y - place.feet.y <= self.finder.max_drop + 0.01;
        let is_as_aimed = place.support == Support::Liquid || (place.feet.y - aim.y).abs() < 0.2;
        (is_safe && is_as_aimed).then_some((place, gait, seconds))
    }

    /// A block up or down a ladder, or to its foot.
    pub(super) fn climb(&self, from: Place, rise: f64) -> Option<(Place, Gait, f64)> {
        let mut probe = self.probe(from.feet, DVec3::Y * rise, DVec3::Y * rise);
        probe.shift(DVec3::Y * rise);
        let aim = Some(probe.feet()).filter(|feet| (feet.y - from.feet.y).abs() > 0.2)?;
        let (place, seconds) = self.try_out(from, Waypoint { point: aim.into(), gait: Gait::Climb })?;
        (place.has_handhold || place.support == Support::Ground).then_some((place, Gait::Climb, seconds))
    }

    /// A leg must work at a simulation's longer steps too, and wherever in its bobbing a swimmer is.
    fn try_out(&self, from: Place, to: Waypoint) -> Option<(Place, f64)> {
        let starts: &[(f64, u8)] = if from.support == Support::Liquid {
            &[(-0.3, 1), (-0.1, 3), (0.1, 1), (0.05, 3)]
        } else {
            &[(0.0, 3)]
        };
        let works = |&(rise, steps): &(f64, u8)| {
            let mut probe = self.probe(from.feet, DVec3::Y * rise, DVec3::Y * rise);
            probe.shift(DVec3::Y * rise);
            self.trial(Place { feet: probe.feet(), ..from }, to, steps).is_some()
        };
        self.trial(from, to, 1).filter(|_| starts.iter().all(works))
    }

    fn trial(&self, from: Place, to: Waypoint, stride: u8) -> Option<(Place, f64)> {
        let mut body = self.body.clone();
        body.teleport(from.feet).ok()?;
        body.opens_doors = self.finder.opens_doors;
        body.ground = (from.support == Support::Ground).then_some(DVec3::Y);
        body.handhold = self.probe(from.feet, DVec3::ZERO, DVec3::ZERO).obstacles.handhold(body.local_aabb());
        for steps in (1..=LONGEST_TRIAL).step_by(stride.into()) {
            body.stride(self.world, to.intent(&body, true), stride);
            let (feet, seconds) =
                (DVec3::from(to.point).with_y(body.position().y), f64::from(steps) * Body::STEP);
            if body.is_swimming() && to.is_centred(&body) {
                return Some((self.afloat(feet).filter(|place| place.feet.y > to.point[1] - 0.5)?, seconds));
            } else if to.is_reached(&body, true) {
                let support = if body.is_on_ground() { Support::Ground } else { Support::Ladder };
                return Some((
                    Place { feet: to.point.into(), support, has_handhold: body.handhold.is_some() },
                    seconds,
                ));
            } else if body.is_on_ground() && to.is_centred(&body) && to.gait != Gait::Climb {
                return None;
            }
        }
        None
    }
}
