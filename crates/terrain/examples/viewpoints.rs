//! Chooses eight views of the wilds by chance, for `scripts/contact-sheet`.
//!
//! `viewpoints SEED ROUND` prints a line for each: what it shows, the camera, its target, and the hour.

use glam::{DVec2, DVec3, Vec3Swizzles};
use tetravox_chunk::{CellPos, Ray};
use tetravox_terrain::{Biome, LandmarkKind, Rng, Wilds};
use tetravox_world::{BoxError, World};

const RANGE: f64 = 4000.0;
const EYE_HEIGHT: f64 = 1.7;
const HOURS: [f64; 8] = [12.0, 17.6, 12.0, 23.0, 9.0, 17.6, 12.0, 15.0];
/// Nobody stands with their nose to a trunk.
const LEAST_CLEAR: f64 = 9.0;
const TRIES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Land,
    Forest,
    Coast,
    Cave,
    Summit,
    Near(LandmarkKind),
}

struct Scout {
    wilds: Wilds,
    world: World,
    rng: Rng,
}

impl Scout {
    fn heading(&mut self) -> DVec2 {
        DVec2::from_angle(self.rng.between(0.0, std::f64::consts::TAU))
    }

    /// Where a person's eye is, on dry land.
    fn standing(&self, place: DVec2) -> Option<DVec3> {
        let ground = self.wilds.height_at(place.x, place.y);
        self.wilds.water_at(place.x, place.y).is_none().then_some(place.extend(ground + EYE_HEIGHT).xzy())
    }

    /// An eye and the way that it looks, if chance has found the subject.
    fn try_once(&mut self, subject: Subject, landmarks: &[DVec3]) -> Option<(DVec3, DVec3)> {
        use Biome::{AutumnWood, Forest, Rainforest, Taiga};
        let (anywhere, heading) =
            (self.heading() * RANGE * self.rng.between(0.02, 1.0).sqrt(), self.heading());
        let (way, landmark) = (heading.extend(0.0).xzy(), landmarks.get(self.rng.below(landmarks.len())));
        let far = self.rng.between(0.0, 1.0);
        let biome = |place: DVec2| self.wilds.biome_at(place.x, place.y);
        match subject {
            Subject::Land => Some((self.standing(anywhere)?, way)),
            Subject::Forest => {
                let is_forest = matches!(biome(anywhere), Forest | AutumnWood | Taiga | Rainforest);
                Some((self.standing(anywhere).filter(|_| is_forest)?, way))
            }
            Subject::Coast => {
                let is_coast = biome(anywhere + heading * 60.0) == Biome::Sea;
                let ahead = anywhere + heading * 260.0;
                Some((self.standing(anywhere).filter(|_| is_coast && self.standing(ahead).is_some())?, way))
            }
            Subject::Cave => Some((*landmark? - way * 15.0 + DVec3::Y * 0.5, way)),
            Subject::Summit => {
                let eye = self.standing(landmark?.xz() + heading * 200.0 * far)?;
                let ahead = [15.0, 60.0].into_iter().flat_map(|far| [-0.6, 0.0, 0.6].map(|turn| (far, turn)));
                let is_top = ahead.into_iter().all(|(far, turn)| {
                    let place = eye.xz() + (heading + heading.perp() * turn) * far;
                    self.standing(place).is_some_and(|ahead| ahead.y < eye.y - 0.2 * far)
                });
                is_top.then_some((eye + DVec3::Y, way - DVec3::Y * 0.25))
            }
            Subject::Near(kind) => {
                let eye = self.standing(landmark?.xz() - heading * (28.0 + 17.0 * far))?;
                let to_it = *landmark? + DVec3::Y * 2.0 - eye;
                (to_it.y > if kind == LandmarkKind::Waterfall { 6.0 } else { -8.0 }
                    && self.clear(eye, to_it) > 22.0)
                    .then_some((eye, to_it.normalize()))
            }
        }
    }

    fn clear(&self, eye: DVec3, way: DVec3) -> f64 {
        let is_open = self.world.read_block(CellPos::containing(eye)).is_ok_and(|block| block.is_air());
        let hit = Ray::new(eye, way).and_then(|ray| self.world.read_cast(ray, 30.0).ok().flatten());
        if is_open { hit.map_or(f64::MAX, |hit| hit.distance) } else { 0.0 }
    }

    fn find(&mut self, subject: Subject) -> Option<(DVec3, DVec3)> {
        let kind = match subject {
            Subject::Cave => LandmarkKind::Cavern,
            Subject::Near(kind) => kind,
            _ => LandmarkKind::Summit,
        };
        let all = self.wilds.landmarks(0.0, 0.0, RANGE).into_iter();
        let landmarks =
            Vec::from_iter(all.filter(|landmark| landmark.kind == kind).map(|landmark| landmark.position));
        (0..TRIES).find_map(|_| {
            let (eye, way) = self.try_once(subject, &landmarks)?;
            let is_clear = |turn: f64| self.clear(eye, way + way.cross(DVec3::Y) * turn) > LEAST_CLEAR;
            [-0.25, 0.0, 0.25].into_iter().all(is_clear).then_some((eye, way))
        })
    }
}

fn main() -> Result<(), BoxError> {
    use LandmarkKind::{Bridge, CaveMouth, Ruin, Village, Waterfall};
    let numbers = std::env::args().skip(1).map(|word| word.parse()).collect::<Result<Vec<u64>, _>>()?;
    let [seed, round] = numbers[..] else { return Err("give a seed and a round, such as `7 0`".into()) };
    let wilds = Wilds::new(seed);
    let mut scout = Scout { world: World::new(wilds.clone())?, wilds, rng: Rng::new(seed ^ round << 32) };
    let sight = Subject::Near([Ruin, Bridge, Waterfall, CaveMouth][scout.rng.below(4)]);
    let first_hour = scout.rng.below(HOURS.len());
    let subjects = [Subject::Land, Subject::Forest, Subject::Coast, Subject::Cave];
    let subjects =
        subjects.into_iter().chain([Subject::Summit, Subject::Land, Subject::Near(Village), sight]);
    for (subject, hour) in subjects.zip(HOURS.iter().cycle().skip(first_hour)) {
        let (eye, way) =
            scout.find(subject).ok_or_else(|| format!("seed {seed} has no view of {subject:?}"))?;
        let [camera, target] =
            [eye, eye + way * 100.0].map(|point| format!("{:.1},{:.1},{:.1}", point.x, point.y, point.z));
        let name =
            if let Subject::Near(kind) = subject { format!("{kind:?}") } else { format!("{subject:?}") };
        println!("{name}/{:?} {camera} {target} {hour}", scout.wilds.biome_at(eye.x, eye.z));
    }
    Ok(())
}
