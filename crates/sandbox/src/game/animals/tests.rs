use tetravox::physics::Mode;
use tetravox::simulation::EntityId;

use super::animal::Activity;
use super::*;
use crate::game::testing::world_after;

struct Meadow {
    world: World,
    simulation: Simulation,
    animals: Animals,
    visitor: Visitor,
}

impl Meadow {
    fn after(script: &str) -> Self {
        let mut world = world_after(script);
        world.load(Region::new([-64, 0, -64], [63, 63, 63])).unwrap();
        let simulation = Simulation::new(&mut world).unwrap();
        Self { world, simulation, animals: Animals::new(7), visitor: Visitor::watching(DVec3::Y * 2.0) }
    }

    /// With one animal at the origin, and no more to come.
    fn with_one(kind: Kind, script: &str) -> (Self, EntityId) {
        let (mut meadow, mut body) = (Self::after(script), Body::new([0.5, 0.0, 0.5]).unwrap());
        let mut animal = Animal::new(kind, 0.0);
        animal.begin(Activity::Resting, 3.0, &mut body);
        meadow.animals.until_arrival = f64::INFINITY;
        let mut entities = meadow.simulation.entities();
        let entity = entities.spawn_with(body, animal);
        entity.swims = false;
        let id = entity.id();
        drop(entities);
        (meadow, id)
    }

    fn pass(&mut self, seconds: u32, mut watch: impl FnMut(&Body, &Animal)) {
        for _ in 0..seconds * 20 {
            self.animals.update(&self.world, &mut self.simulation, &[self.visitor], 0.05);
            self.simulation.tick(&mut self.world).unwrap();
            self.simulation
                .entities()
                .with::<Animal>()
                .for_each(|(entity, animal)| watch(&entity.body, animal));
        }
    }

    fn position(&mut self, id: EntityId) -> Option<DVec3> {
        self.simulation.entities().get_mut(id).map(|entity| entity.body.position())
    }
}

fn most() -> usize {
    Kind::ALL.iter().map(|kind| kind.traits().most).sum()
}

#[test]
fn every_kind_arrives_at_a_distance_and_does_all_that_it_can_in_a_pose_that_fits_its_model() {
    let (mut meadow, mut seen) = (Meadow::after(""), Vec::new());
    meadow.pass(2, |body, _| assert!(body.position().with_y(0.0).length() > 9.0));
    for _ in 0..90 {
        meadow.pass(1, |body, animal| {
            let state = (animal.kind, animal.activity, body.is_on_ground());
            seen.extend((!seen.contains(&state)).then_some(state));
        });
        meadow.animals.draw(&mut meadow.world, &mut meadow.simulation, &mut Extras::new()).unwrap();
    }
    assert_eq!(meadow.simulation.entities().len(), most());
    for kind in Kind::ALL {
        let moving = if kind == Kind::Bird {
            (kind, Activity::Circling, false)
        } else {
            (kind, Activity::Wandering, true)
        };
        assert!(
            seen.contains(&moving) && seen.contains(&(kind, Activity::Grazing, true)),
            "{kind:?}: {seen:?}"
        );
    }
}

#[test]
fn none_arrives_on_paving_or_under_water() {
    for cover in
        ["fill -63 -1 -63 62 -1 62 stone", "fill -63 -2 -63 62 -2 62 grass\nfill -63 -1 -63 62 -1 62 water"]
    {
        Meadow::after(cover).pass(4, |_, animal| panic!("{animal:?} after {cover}"));
    }
}

#[test]
fn a_traveller_leaves_none_behind_in_the_world() {
    let mut meadow = Meadow::after("");
    let viewer = meadow.world.add_viewer(Area::sphere(DVec3::ZERO, 64.0));
    for stop in 0..6 {
        meadow.visitor.position.x = f64::from(stop) * 110.0;
        meadow.world.move_viewer(viewer, Area::sphere(meadow.visitor.position, 64.0));
        meadow.world.finish_loading();
        meadow.world.unload_unwanted();
        meadow.pass(4, |_, _| {});
        assert!(meadow.simulation.entities().len() > most() / 2);
    }
    // A new simulation has the last one write its entities.
    Simulation::new(&mut meadow.world).unwrap();
    assert!((1..=most()).contains(&meadow.world.data_keys("tetravox.entity.").unwrap().len()));
}

#[test]
fn each_kind_shies_from_a_walker_and_not_from_a_watcher() {
    for (kind, threat) in Kind::ALL.into_iter().flat_map(|kind| [(kind, None), (kind, Some(DVec3::NEG_X))]) {
        let (mut meadow, id) = Meadow::with_one(kind, "");
        meadow.visitor.threat = threat;
        meadow.pass(2, |body, _| assert!(kind == Kind::Bird || body.mode() == Mode::Walk));
        let distance = meadow.position(id).unwrap().distance(DVec3::NEG_X);
        assert_eq!(distance > 4.0, threat.is_some(), "{kind:?} is {distance} away");
    }
}

#[test]
fn a_sheep_wanders_on_an_island_and_never_swims() {
    let (mut meadow, _) =
        Meadow::with_one(Kind::Sheep, "fill -7 -3 -7 7 -1 7 water\nfill -4 -3 -4 4 -1 4 grass");
    let mut farthest: f64 = 0.0;
    meadow.pass(60, |body, _| {
        assert!(!body.is_swimming());
        farthest = farthest.max(body.position().length());
    });
    assert!((2.0..7.5).contains(&farthest), "{farthest}");
}

#[test]
fn one_that_is_shut_in_a_room_leaves() {
    for kind in [Kind::Sheep, Kind::Bird] {
        let (mut meadow, id) = Meadow::with_one(kind, "walls -2 0 -2 2 3 2 brick\nfill -2 4 -2 2 4 2 brick");
        meadow.pass(60, |_, _| {});
        assert_eq!(meadow.position(id), None, "{kind:?}");
    }
}
