use glam::DVec3;
use serde::{Deserialize, Serialize};
use tetravox_chunk::{Block, Ray, Region};
use tetravox_physics::{Aabb, Body, Intent};
use tetravox_simulation::{EntityData, EntityId, Simulation, Travel};

use tetravox_terrain::Flat;
use tetravox_world::Area;

use crate::{Bench, assert_near};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Name(pub String);

impl EntityData for Name {
    const NAME: &'static str = "name";
}

/// The same data, as a game of another version would have it.
#[derive(Serialize, Deserialize)]
struct NumberedName(u32);

impl EntityData for NumberedName {
    const NAME: &'static str = "name";
}

fn loaded() -> Bench {
    let mut bench = Bench::new();
    bench.world.load(Region::new([-40; 3], [40; 3])).unwrap();
    bench
}

fn spawn(simulation: &mut Simulation, feet: [f64; 3], direction: [f64; 3]) -> EntityId {
    let mut entities = simulation.entities();
    let entity = entities.spawn_with(Body::new(feet).unwrap(), Name(format!("{feet:?}")));
    entity.intent = Intent::towards(direction);
    entity.id()
}

fn position(simulation: &mut Simulation, id: EntityId) -> DVec3 {
    simulation.entities().get_mut(id).unwrap().body.position()
}

#[test]
fn entities_leave_and_come_back_with_their_chunks_and_none_is_lost_or_doubled() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.tvx");
    let (mut world, _) = tetravox_store::create(&path, Flat::new()).unwrap();
    let (mut simulation, mut random) = (Simulation::new(&mut world).unwrap(), fastrand::Rng::with_seed(1));
    for _ in 0..60 {
        let mut signed = || random.f64() * 2.0 - 1.0;
        spawn(&mut simulation, [signed() * 90.0, 0.0, signed() * 90.0], [signed(), 0.0, signed()]);
    }
    let viewer = world.add_viewer(Area::sphere([0.0; 3], 0.0));
    let (mut came, mut went) = (0, 0);
    for round in 0..30 {
        world.move_viewer(viewer, Area::sphere([f64::from(random.i32(-90..90)), 0.0, 0.0], 0.0));
        world.finish_loading();
        for _ in 0..20 {
            let tick = simulation.tick(&mut world).unwrap();
            (came, went) = (came + tick.loaded.len(), went + tick.unloaded.len());
        }
        if round % 3 == 0 {
            world.save().unwrap();
        }
        // What a kill at this moment would leave.
        let (mut killed, _) = tetravox_store::open_read_only(&path).unwrap();
        let mut again = Simulation::new(&mut killed).unwrap().everywhere();
        again.tick(&mut killed).unwrap();
        let ids = Vec::from_iter(again.entities().with::<Name>().map(|(entity, _)| entity.id().0));
        assert_eq!(ids, Vec::from_iter(1..=60));
        assert_eq!(killed.data_keys("tetravox.entity.").unwrap().len(), 60);
    }
    assert!(came > 100 && went > 100, "{came} {went}");
}

#[test]
fn every_save_has_the_entities_as_they_are_with_the_blocks() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.tvx");
    let (mut world, _) = tetravox_store::create(&path, Flat::new()).unwrap();
    let (stone, mut simulation) = (world.material("stone").unwrap(), Simulation::new(&mut world).unwrap());
    let [item, other] = [0.5, 3.5].map(|x| spawn(&mut simulation, [x, 0.0, 0.5], [0.0; 3]));
    assert!(world.has_unsaved_changes());
    world.save().unwrap();

    let mut entities = simulation.entities();
    assert!(entities.remove(item) && !entities.remove(item));
    world.set([0, 0, 0], stone).unwrap();
    assert!(world.save().unwrap_err().to_string().contains("borrowed"));
    drop(entities);
    drop(simulation);
    world.save().unwrap();
    assert!(!world.has_unsaved_changes());
    drop(world);

    let reopen = || {
        let (mut world, _) = tetravox_store::open(&path).unwrap();
        world.load(Region::new([-9; 3], [9; 3])).unwrap();
        (Simulation::new(&mut world).unwrap(), world)
    };
    let (mut simulation, mut world) = reopen();
    assert_eq!((world.block([0, 0, 0]), simulation.entities().len()), (Some(stone.into()), 1));
    assert_eq!(simulation.entities().with::<NumberedName>().count(), 0);
    assert!(simulation.tick(&mut world).unwrap_err().to_string().contains("name of entity 2 cannot be read"));
    assert_eq!(spawn(&mut Simulation::new(&mut world).unwrap(), [9.0; 3], [0.0; 3]), EntityId(3));
    world.save().unwrap();
    drop(world);
    assert_eq!(reopen().0.entities().data_mut(other), Some(&mut Name("[3.5, 0.0, 0.5]".into())));
}

#[test]
fn bodies_push_each_other_and_never_into_a_wall() {
    let mut bench = loaded();
    bench.fill([3, 0, -9], [3, 2, 9], bench.stone);
    let heap = Vec::from_iter((0..12).map(|_| spawn(&mut bench.simulation, [2.5, 0.0, 0.5], [0.0; 3])));
    let [walker, idler] = [(-25.0, 1.0), (-20.0, 0.0)]
        .map(|(x, along)| spawn(&mut bench.simulation, [x, 0.0, 21.5], [along, 0.0, 0.0]));
    bench.tick(100);
    for &id in &heap {
        let feet = position(&mut bench.simulation, id);
        assert!(feet.x < 2.71 && feet.y == 0.0);
        assert_eq!(bench.simulation.entities().overlapping(Aabb::standing(feet, 0.55, 1.0)), [id]);
    }
    let [walker, idler] = [walker, idler].map(|id| position(&mut bench.simulation, id));
    assert!(idler.x > -19.8 && walker.x > idler.x, "one shoves the other aside: {walker} {idler}");
}

#[test]
fn a_ray_meets_the_nearest_entity_that_it_does_not_start_in() {
    let mut bench = loaded();
    let [_, far, near, _] = [[0.0, 0.0], [9.0, 0.0], [5.0, 0.2], [2.0, 1.0]]
        .map(|[x, z]| spawn(&mut bench.simulation, [x, 0.0, z], [0.0; 3]));
    let (mut entities, ray) =
        (bench.simulation.entities(), Ray::new([0.0, 1.0, 0.0], [1.0, 0.0, 0.0]).unwrap());
    let hit = entities.cast(ray, 20.0).unwrap();
    assert_eq!((hit.id, entities.cast(ray, 4.0)), (near, None));
    assert_near(hit.distance, 4.7, 1e-9);
    entities.remove(near);
    assert_eq!(entities.cast(ray, 20.0).map(|hit| hit.id), Some(far));
}

#[test]
fn an_entity_finds_a_new_way_after_each_edit_and_opens_a_door() {
    let mut bench = loaded();
    let id = spawn(&mut bench.simulation, [-9.5, 0.0, 0.5], [0.0; 3]);
    let travel = |bench: &mut Bench| bench.simulation.entities().get_mut(id).unwrap().travel();
    bench.simulation.entities().get_mut(id).unwrap().go_to([20.5, 0.0, 0.5]);
    bench.tick(5);
    assert_eq!(travel(&mut bench), Travel::Walking);

    bench.fill([17, 0, -3], [23, 3, 3], bench.stone);
    bench.fill([18, 0, -2], [22, 2, 2], Block::AIR);
    bench.tick(3);
    assert_eq!(travel(&mut bench), Travel::NoPath);

    let door = bench.world.prop("door").unwrap();
    for (cell, block) in
        bench.world.materials().prop_cells([20, 0, 3], bench.world.materials().prop_block(door))
    {
        bench.world.set(cell, block).unwrap();
    }
    bench.simulation.entities().get_mut(id).unwrap().opens_doors = true;
    bench.tick(250);
    assert_eq!(travel(&mut bench), Travel::Arrived);
    assert!(position(&mut bench.simulation, id).distance([20.5, 0.0, 0.5].into()) < 0.2);
    assert_eq!(bench.world.block([20, 1, 3]).unwrap().prop().unwrap().state(), 1);
}

#[test]
fn one_that_may_stop_short_waits_facing_a_fort_and_goes_in_through_a_breach() {
    let mut bench = loaded();
    let (stone, goal) = (bench.world.material("stone").unwrap(), DVec3::new(2.5, 0.0, 0.5));
    bench.world.fill(Region::new([-4, 0, -4], [4, 2, 4]), stone).unwrap();
    bench.world.fill(Region::new([-3, 0, -3], [3, 2, 3]), Block::AIR).unwrap();
    let [bold, shy] = [true, false].map(|may_stop_short| {
        let mut entities = bench.simulation.entities();
        let entity = entities.spawn(Body::new([12.5, 0.0, if may_stop_short { 0.5 } else { 9.5 }]).unwrap());
        entity.may_stop_short = may_stop_short;
        entity.go_to(goal);
        entity.id()
    });
    let after_a_while = |bench: &mut Bench| {
        (0..120).for_each(|_| drop(bench.simulation.tick(&mut bench.world).unwrap()));
        let mut entities = bench.simulation.entities();
        [bold, shy]
            .map(|id| entities.get_mut(id).map(|one| (one.travel(), one.body.position(), one.yaw)).unwrap())
    };
    let [(travel, feet, yaw), stayed] = after_a_while(&mut bench);
    assert!(travel == Travel::NoPath && feet.distance([5.5, 0.0, 0.5].into()) < 0.2, "{travel:?} {feet}");
    assert!((yaw - std::f64::consts::FRAC_PI_2).abs() < 0.1, "{yaw}");
    assert_eq!(stayed, (Travel::NoPath, DVec3::new(12.5, 0.0, 9.5), 0.0));

    bench.simulation.entities().remove(shy);
    bench.world.fill(Region::new([0, 0, 4], [0, 2, 4]), Block::AIR).unwrap();
    (0..120).for_each(|_| drop(bench.simulation.tick(&mut bench.world).unwrap()));
    assert!(position(&mut bench.simulation, bold).distance(goal) < 0.2);
}

#[test]
fn a_crowd_with_one_goal_does_not_push_itself_off_a_jump_for_ever() {
    let mut bench = loaded();
    let stone = bench.world.material("stone").unwrap();
    bench.world.fill(Region::new([0, 0, -4], [8, 0, 4]), stone).unwrap();
    for number in 0..6 {
        let mut entities = bench.simulation.entities();
        entities.spawn(Body::new([-6.5 - f64::from(number) * 0.7, 0.0, 0.5]).unwrap()).go_to([4.5, 1.0, 0.5]);
    }
    (0..200).for_each(|_| drop(bench.simulation.tick(&mut bench.world).unwrap()));
    let travels = Vec::from_iter(bench.simulation.entities().iter_mut().map(|entity| entity.travel()));
    assert_eq!(travels, [Travel::Arrived; 6]);
}

#[test]
fn what_steers_an_entity_is_saved_and_few_places_find_no_far_goal() {
    let mut bench = loaded();
    let mut entities = bench.simulation.entities();
    let entity = entities.spawn(Body::new([0.5, 0.0, 0.5]).unwrap());
    (entity.may_stop_short, entity.max_nodes, entity.yaw) = (true, 4, f64::NAN);
    entity.go_to([30.5, 0.0, 0.5]);
    let id = entity.id();
    drop(entities);
    bench.world.unload_unwanted();
    assert_eq!(bench.simulation.tick(&mut bench.world).unwrap().unloaded, [id]);

    bench.world.load(Region::new([-40; 3], [40; 3])).unwrap();
    (0..60).for_each(|_| drop(bench.simulation.tick(&mut bench.world).unwrap()));
    let mut entities = bench.simulation.entities();
    let entity = entities.get_mut(id).unwrap();
    assert!(
        entity.travel() == Travel::NoPath && (2.0..6.0).contains(&entity.body.position().x),
        "{entity:?}"
    );
    assert!((entity.yaw + std::f64::consts::FRAC_PI_2).abs() < 0.1);
}

#[test]
fn a_simulation_that_has_been_replaced_says_so() {
    use tetravox_simulation::{Simulation, SimulationError};

    let mut world = tetravox_world::World::new(tetravox_terrain::Flat::new()).unwrap();
    let [mut old, mut new] = [(); 2].map(|()| Simulation::new(&mut world).unwrap());
    assert!(matches!(old.tick(&mut world), Err(SimulationError::Replaced)));
    assert!(new.tick(&mut world).is_ok());
}
