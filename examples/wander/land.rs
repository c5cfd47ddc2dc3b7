//! The island's heights: a heap of eight-sided mesas, whose sides have exactly the pitches of slopes and corners.
//! So the land is all large clean facets, and none is too steep to walk.

use tetravox::glam::IVec2;
use tetravox::prelude::*;
use tetravox::terrain::Dice;

/// The land lies between 0 and this in x and z, and outside it there is open sea.
pub(crate) const SIDE: i32 = 320;
pub(crate) const MIDDLE: DVec2 = DVec2::splat(160.0);
/// Water fills the cells below this height.
pub(crate) const SEA: i32 = 7;
pub(crate) const BEACH: i32 = SEA + 1;

#[derive(Clone, Copy)]
pub(crate) struct Mesa {
    pub middle: IVec2,
    pub top: i32,
    pub radius: i32,
}

impl Mesa {
    /// How far below the top its sides are at a point.
    pub(crate) fn fall(self, point: IVec2) -> i32 {
        let away = (point - self.middle).abs();
        (away.max_element().max(away.element_sum() - self.radius / 2) - self.radius).max(0)
    }

    pub(crate) fn cell(self, step: [i32; 3]) -> CellPos {
        CellPos::new(self.middle.x, self.top, self.middle.y) + IVec3::from(step)
    }

    pub(crate) fn foot(self) -> DVec3 {
        self.cell([0; 3]).corner()
    }
}

const fn site(x: i32, z: i32, over_beach: i32, radius: i32) -> Mesa {
    Mesa { middle: IVec2::new(x, z), top: BEACH + over_beach, radius }
}

pub(crate) const HEADLAND: Mesa = site(238, 222, 12, 17);
pub(crate) const STONES: Mesa = site(168, 196, 12, 12);
pub(crate) const WRECK: Mesa = site(128, 268, 0, 12);
pub(crate) const GROVE: Mesa = site(84, 196, 6, 15);
pub(crate) const ISLET: Mesa = site(34, 92, 3, 9);
pub(crate) const SUMMIT: Mesa = site(128, 118, 36, 6);
pub(crate) const GLADE: Mesa = site(186, 78, 6, 16);
pub(crate) const MILL: Mesa = site(222, 138, 12, 10);
/// Level places, where the landmarks stand and nothing grows.
pub(crate) const SITES: [Mesa; 8] = [HEADLAND, STONES, WRECK, GROVE, ISLET, SUMMIT, GLADE, MILL];

/// The ground at a corner of cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct Post {
    pub height: i32,
    /// The top of the mesa whose side this is.
    pub brow: i32,
}

pub(crate) struct Land(Vec<Post>);

impl Land {
    pub(crate) fn new() -> Self {
        let mut dice = Dice::new(4);
        let (coast, hills) = (dice.noise(90.0, 2), dice.noise(55.0, 2));
        let mut land = Self(vec![Post::default(); (SIDE * SIDE) as usize]);
        for middle in scatter(9, &mut dice) {
            let point = middle.as_dvec2();
            let inland = 122.0 + 34.0 * coast.at(point) - point.distance(MIDDLE);
            let mountain = (1.0 - point.distance(SUMMIT.middle.as_dvec2()) / 60.0).max(0.0);
            let rise = (inland - 10.0).clamp(0.0, 50.0) * (0.16 + 0.16 * hills.at(point)) + 27.0 * mountain;
            let top = match inland {
                ..-17.0 => continue,
                ..-8.0 => SEA - 4,
                ..0.0 => SEA - 1,
                _ => BEACH + (rise.max(0.0) / 3.0 + 0.3) as i32 * 3,
            };
            land.heap(Mesa { middle, top, radius: 6 + dice.below(3) as i32 }, false);
        }
        for site in SITES {
            // A beach and a shelf, for those that stand in the sea.
            land.heap(Mesa { top: BEACH, radius: site.radius + site.top - BEACH + 3, ..site }, false);
            land.heap(Mesa { top: SEA - 2, radius: site.radius + site.top - BEACH + 11, ..site }, false);
            land.heap(site, true);
        }
        land
    }

    /// Raises the land to a mesa, and perhaps cuts back what would cover its top.
    fn heap(&mut self, mesa: Mesa, clears: bool) {
        let reach = mesa.radius + mesa.top;
        let [low, high] =
            [-reach, reach].map(|by| (mesa.middle + by).clamp(IVec2::ONE, IVec2::splat(SIDE - 1)));
        for z in low.y..high.y {
            for x in low.x..high.x {
                let (post, fall) = (&mut self.0[(x + z * SIDE) as usize], mesa.fall(IVec2::new(x, z)));
                if mesa.top - fall > post.height {
                    *post = Post { height: mesa.top - fall, brow: mesa.top };
                } else if clears && post.height >= mesa.top + fall {
                    *post = Post { height: mesa.top + fall, brow: mesa.top };
                }
            }
        }
    }

    pub(crate) fn post(&self, point: IVec2) -> Post {
        let is_inside = point.min_element() >= 0 && point.max_element() < SIDE;
        if is_inside { self.0[(point.x + point.y * SIDE) as usize] } else { Post::default() }
    }

    /// The cell on the ground at a corner, if the four cells around that are level.
    pub(crate) fn footing(&self, point: IVec2) -> Option<CellPos> {
        let height = self.post(point).height;
        let is_level =
            (0..9).all(|near| self.post(point + IVec2::new(near % 3, near / 3) - 1).height == height);
        is_level.then_some(CellPos::new(point.x, height, point.y))
    }

    /// The level sand that is nearest to a point.
    pub(crate) fn beach_near(&self, point: DVec2) -> Option<DVec3> {
        let points = (0..SIDE * SIDE).map(|index| IVec2::new(index % SIDE, index / SIDE));
        let sand = points.filter(|&at| self.post(at).height == BEACH && self.footing(at).is_some());
        self.footing(sand.min_by_key(|at| at.distance_squared(point.as_ivec2()))?).map(CellPos::corner)
    }
}

/// One point somewhere in each square of a size.
pub(crate) fn scatter(size: i32, dice: &mut Dice) -> Vec<IVec2> {
    let count = SIDE / size;
    let mut within = |plot: i32| plot * size + dice.below(size as usize * 2 / 3 + 1) as i32;
    (0..count * count).map(|plot| IVec2::new(within(plot % count), within(plot / count))).collect()
}
