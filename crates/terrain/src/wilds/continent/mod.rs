//! One square of the world, with sea all round it. Rivers and roads need to know a whole continent, so it is laid out
//! at once on a coarse grid, when it is first needed.

mod climate;
mod erosion;
mod outline;
mod rivers;
mod roads;
mod settlements;
mod start;

use std::sync::Arc;

use glam::{DVec2, IVec2};

use self::erosion::Eroded;
use self::outline::Outline;
use self::roads::Network;
pub(super) use self::settlements::Building;
use self::settlements::SettlementBuilder;
use super::bridge::Bridge;
use super::caves::CaveSystem;
use super::land::Land;
use super::land::earthworks::{Earthworks, Pad};
use super::land::relief::Relief;
use crate::cache::Cache;
use crate::random::{Lattice, Noise, Rng};

pub(super) struct Continent {
    pub land: Land,
    /// The middle of the clearing, on the continent that has it.
    pub start: Option<IVec2>,
    pub summit: DVec2,
    pub villages: Vec<DVec2>,
    pub buildings: Vec<Building>,
    pub bridges: Vec<Bridge>,
    pub tree_sites: Lattice,
    pub plant_sites: Lattice,
    cave_sites: Lattice,
    cave_walls: Noise,
    caves: Cache<IVec2, Option<CaveSystem>, 24>,
}

impl Continent {
    pub(super) fn new(mut rng: Rng, has_start: bool) -> Self {
        let rng = &mut rng;
        let any_way = DVec2::new(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0)).normalize_or(DVec2::Y);
        let eroded = Eroded::new(&Outline::new(if has_start { DVec2::Y } else { any_way }, rng), rng);
        let start = has_start.then(|| start::choose(&eroded));
        let start_point = start.map(|start| start.as_dvec2());

        let (climates, landforms) = climate::climates_and_landforms(&eroded, start_point, rng);
        let relief = Relief::new(landforms.into_iter(), rng);
        let waters = rivers::trace(&eroded, &relief, rng);
        let mut land = Land { relief, climates, waters, earthworks: Earthworks::default() };
        start_point.into_iter().flat_map(start::pads).for_each(|pad| land.earthworks.add_pad(pad));

        let mut network = Network::new(&eroded, &land);
        let mut builder = SettlementBuilder { eroded: &eroded, land: &mut land, rng, buildings: Vec::new() };
        let villages = builder.place_villages(&mut network, start_point);
        builder.place_ruins(start_point);
        let buildings = builder.buildings;
        for [min, max] in network.bridges.iter().map(|bridge| bridge.bounds().map(|corner| corner.as_dvec2()))
        {
            land.earthworks.add_pad(Pad::reserving(min, max + 1.0));
        }
        Self {
            land,
            start,
            summit: super::land::grid::position(eroded.summit),
            villages,
            buildings,
            bridges: network.bridges,
            tree_sites: rng.lattice(),
            plant_sites: rng.lattice(),
            cave_sites: rng.lattice(),
            cave_walls: rng.noise(17.0, 2),
            caves: Cache::default(),
        }
    }

    /// The caves of the square that holds a cell.
    pub(super) fn caves(&self, cell: IVec2) -> Arc<Option<CaveSystem>> {
        let square = cell.div_euclid(IVec2::splat(CaveSystem::SQUARE));
        let rng = self.cave_sites.rng(square.x, square.y);
        self.caves.get(square, || CaveSystem::dig(square, &self.land, self.cave_walls.clone(), rng))
    }
}
