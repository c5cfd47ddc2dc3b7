//! Caverns in a chain, joined by tunnels to each other and to a mouth on dry land.

mod field;
mod life;

use glam::{DVec2, DVec3, IVec2, IVec3, Vec3Swizzles};

pub(super) use self::field::CaveField;
pub(super) use self::life::{Place, Theme};
use super::flora::Planting;
use super::land::Land;
use crate::arithmetic::to_segment;
use crate::random::{Noise, Rng};

/// The ways from the middle of a square to its six places for a mouth or a cavern.
const HEXAGON: [DVec2; 6] = {
    const SINE: f64 = 0.866;
    let [a, b, c] = [DVec2::new(1.0, 0.0), DVec2::new(0.5, SINE), DVec2::new(-0.5, SINE)];
    [a, b, c, DVec2::new(-1.0, 0.0), DVec2::new(-0.5, -SINE), DVec2::new(0.5, -SINE)]
};
/// From a cavern's middle down to its floor, and to its pools.
const FLOOR: f64 = 5.3;
const POOL: i32 = 5;
/// The radius of the hollow at a mouth.
const MOUTH: f64 = 7.0;
/// The noise moves a wall by at most this.
const ROUGHNESS: f64 = 4.0;
/// The least rock over a cavern, or between a tunnel and water.
const ROOF: f64 = 9.0;

pub(super) struct Cavern {
    pub middle: DVec3,
    /// The radii along x and z, and the height over the middle.
    radii: DVec3,
    theme: Theme,
}

struct Tunnel {
    ends: [DVec3; 2],
    radius: f64,
}

pub(super) struct CaveSystem {
    pub mouth: DVec3,
    pub caverns: Vec<Cavern>,
    tunnels: Vec<Tunnel>,
    walls: Noise,
    pub plantings: Vec<Planting>,
}

impl CaveSystem {
    /// Each square of this side has at most one, well inside it. It is a whole number of chunks.
    pub(super) const SQUARE: i32 = 320;

    pub(super) fn dig(square: IVec2, land: &Land, walls: Noise, mut rng: Rng) -> Option<Self> {
        let middle = (square.as_dvec2() + 0.5) * f64::from(Self::SQUARE);
        let places = HEXAGON.map(|way| middle + way * rng.between(88.0, 104.0));
        let mouths = places.map(|place| land.sample(place)).into_iter().enumerate();
        let mouths = mouths.filter(|(_, ground)| {
            ground.is_dry(20.0) && ground.height > 8.0 && ground.clearance.is_untouched()
        });
        let (first, ground) = mouths.min_by(|a, b| a.1.height.total_cmp(&b.1.height))?;
        let mouth = ground.point.extend(ground.height + 1.0).xzy();
        let mut caves =
            Self { mouth, caverns: Vec::new(), tunnels: Vec::new(), walls, plantings: Vec::new() };
        let (turn, wanted) = ([1, 5][rng.below(2)], 2 + rng.below(4));
        while caves.caverns.len() < wanted
            && caves.extend(places[(first + turn * (caves.caverns.len() + 1)) % 6], land, &mut rng).is_some()
        {
        }
        caves.tunnels.push(Tunnel { ends: [mouth; 2], radius: MOUTH });
        caves.plantings = life::plantings(&caves, &mut rng);
        caves.plantings.extend(life::rocks_at_mouth(&caves, land, &mut rng));
        (!caves.caverns.is_empty()).then_some(caves)
    }

    /// Adds a cavern and the tunnel to it, unless the way is too steep or would meet water or a building.
    fn extend(&mut self, place: DVec2, land: &Land, rng: &mut Rng) -> Option<()> {
        let radii = DVec3::new(rng.between(19.0, 33.0), rng.between(10.0, 20.0), rng.between(19.0, 33.0));
        let above = HEXAGON.iter().flat_map(|&way| [0.4, 0.9].map(|part| place + way * radii.xz() * part));
        let lowest = above.map(|point| land.sample(point).height).fold(f64::MAX, f64::min);
        let last = self.caverns.last();
        let from = last.map_or(self.mouth, |cavern| cavern.middle + DVec3::Y * 2.5);
        let y = (from.y - rng.between(2.0, 16.0)).min(lowest - ROOF - radii.y).floor();
        let cavern = Cavern { middle: place.extend(y).xzy(), radii, theme: Theme::choose(rng) };

        // Within a cavern a tunnel is level, so that the pools stay in.
        let (to, way) = (cavern.middle + DVec3::Y * 2.5, (place - from.xz()).normalize().extend(0.0).xzy());
        let rim = |cavern: &Cavern| 3.0 + 1.0 / (way / cavern.radii).length();
        let (leaves, arrives) = (from + way * last.map_or(0.0, rim), to - way * rim(&cavern));
        let bend = leaves.midpoint(arrives) + way.cross(DVec3::Y) * rng.between(-10.0, 10.0);
        let points = [from, leaves, bend, arrives, to];
        let is_safe = |point: DVec3| {
            let ground = land.sample(point.xz());
            ground.height > point.y + ROOF + 8.0
                || ground.is_dry(14.0) && ground.height > 3.0 && ground.clearance.is_untouched()
        };
        let sides = [DVec3::ZERO, way.cross(DVec3::Y) * 5.0, way.cross(DVec3::NEG_Y) * 5.0];
        let mut probes = points
            .windows(2)
            .flat_map(|pair| (0..5).map(|step| pair[0].lerp(pair[1], f64::from(step) / 5.0)));
        let is_walkable = leaves.y - arrives.y < 0.7 * leaves.xz().distance(arrives.xz());
        if !is_walkable || !probes.all(|point| sides.iter().all(|&side| is_safe(point + side))) {
            return None;
        }
        let tunnel = |pair: &[DVec3]| Tunnel { ends: [pair[0], pair[1]], radius: rng.between(4.4, 5.4) };
        self.tunnels.extend(points.windows(2).map(tunnel));
        self.caverns.push(cavern);
        Some(())
    }

    /// Whether a tunnel may have taken the ground from under a point on it.
    pub(super) fn is_near_mouth(&self, foot: IVec3) -> bool {
        self.tunnels.iter().any(|tunnel| tunnel.distance(foot.as_dvec3()) < 5.0)
    }

    /// The lowest floor near a point, if a tunnel there comes up to a height and may let daylight in.
    pub(super) fn floor_near(&self, point: DVec2, radius: f64, height: i32) -> Option<i32> {
        let is_near =
            |tunnel: &&Tunnel| to_segment(point, tunnel.ends.map(Vec3Swizzles::xz)).0 < radius + ROOF;
        let heights = || self.tunnels.iter().filter(is_near).flat_map(|tunnel| tunnel.ends.map(|end| end.y));
        let is_open = heights().any(|y| y + ROOF > height.into());
        heights().reduce(f64::min).filter(|_| is_open).map(|y| (y - 2.0 * ROOF) as i32)
    }

    /// About how far a point is from the nearest wall. It is negative in the open.
    fn distance(&self, point: DVec3) -> f64 {
        self.distance_to(point, &self.caverns, &self.tunnels)
    }

    /// The same for some of its parts.
    #[inline]
    fn distance_to<'a>(
        &self,
        point: DVec3,
        caverns: impl IntoIterator<Item = &'a Cavern>,
        tunnels: impl IntoIterator<Item = &'a Tunnel>,
    ) -> f64 {
        let caverns = caverns.into_iter().map(|cavern| cavern.distance(point)).fold(f64::MAX, f64::min);
        let tunnels = tunnels.into_iter().map(|tunnel| tunnel.distance(point)).fold(f64::MAX, f64::min);
        if (caverns - ROUGHNESS).min(tunnels - 0.4 * ROUGHNESS) > CaveField::FAR {
            return CaveField::FAR;
        }
        let noise =
            (ROUGHNESS * self.walls.at_3d(point * DVec3::new(1.0, 1.25, 1.0))).clamp(-ROUGHNESS, ROUGHNESS);
        (caverns + noise).min(tunnels + 0.4 * noise).min(CaveField::FAR)
    }

    /// The cavern whose pools and life a point has.
    pub(super) fn cavern_at(&self, point: DVec2) -> Option<&Cavern> {
        self.caverns
            .iter()
            .find(|cavern| ((point - cavern.middle.xz()) / (cavern.radii.xz() + 2.0)).length_squared() < 1.0)
    }
}

impl Cavern {
    pub(super) fn pool_level(&self) -> i32 {
        self.middle.y as i32 - POOL
    }

    fn bounds(&self) -> [DVec3; 2] {
        [self.middle - self.radii.with_y(FLOOR), self.middle + self.radii]
    }

    /// The distance to an ellipsoid, to the first order.
    fn distance(&self, point: DVec3) -> f64 {
        let step = point - self.middle;
        let radii = if step.y < 0.0 { self.radii.with_y(FLOOR) } else { self.radii };
        let scaled = (step / radii).length().max(0.3);
        scaled * (scaled - 1.0) / (step / (radii * radii)).length().max(0.3 / radii.max_element())
    }
}

impl Tunnel {
    fn bounds(&self) -> [DVec3; 2] {
        [self.ends[0].min(self.ends[1]) - self.radius, self.ends[0].max(self.ends[1]) + self.radius]
    }

    fn distance(&self, point: DVec3) -> f64 {
        let along = self.ends[1] - self.ends[0];
        let part = ((point - self.ends[0]).dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0);
        point.distance(self.ends[0] + along * part) - self.radius
    }
}
