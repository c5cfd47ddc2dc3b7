//! A renderer that knows only the events, beside one that starts afresh.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::{DVec3, Vec3};
use tetravox_chunk::{Block, CellPos, ChunkPos, Region};
use tetravox_remesh::{LitMesh, MeshEvent, Node, WorldMeshes};
use tetravox_scene::{Camera, View};
use tetravox_shape::{Face, Section, Shape, Symmetry};
use tetravox_terrain::{Flat, Hills, Void};
use tetravox_world::{Area, World};

struct Engine {
    meshes: WorldMeshes,
    scene: BTreeMap<Node, LitMesh>,
}

impl Engine {
    fn finished(world: &mut World, view: &View) -> Self {
        let mut engine = Self { meshes: WorldMeshes::new(world), scene: BTreeMap::new() };
        engine.meshes.finish(world, view);
        engine.follow();
        engine
    }

    /// Returns the nodes that got a mesh.
    fn follow(&mut self) -> Vec<Node> {
        let mut ready = Vec::new();
        for event in self.meshes.drain() {
            match event {
                MeshEvent::Ready(mesh) => {
                    ready.push(mesh.node());
                    self.scene.insert(mesh.node(), mesh);
                }
                MeshEvent::Gone(node) => {
                    assert!(self.scene.remove(&node).is_some(), "{node:?} never had a mesh")
                }
                other => panic!("{other:?}"),
            }
        }
        ready
    }
}

fn view_from(eye: impl Into<DVec3>, distance: f64) -> View {
    let mut view = View::new(Camera::new(eye));
    view.distance = distance;
    view
}

#[test]
fn after_flying_and_editing_the_events_add_up_to_fresh_meshes() {
    let (mut rng, mut world, mut view) =
        (Rng::with_seed(2), World::new(Flat::new()).unwrap(), view_from([0.0; 3], 32.0));
    let viewer = world.add_viewer(Area::sphere(DVec3::ZERO, 32.0));
    let mut engine = Engine::finished(&mut world, &view);
    let materials = ["air", "brick", "lamp", "glass"].map(|name| world.material(name).unwrap());
    for frame in 0..90 {
        view.camera.position.x = f64::from(frame) * 1.5;
        world.move_viewer(viewer, Area::sphere(view.camera.position, 32.0));
        let near = CellPos::containing(view.camera.position);
        let [a, b] = [(); 2].map(|()| near + [(); 3].map(|()| rng.i32(-12..12)).into());
        let block =
            Block::new(*rng.choice(&[Shape::CUBE, Shape::SLOPE]).unwrap(), *rng.choice(&materials).unwrap());
        world.fill(Region::new(a, if frame % 9 == 0 { b } else { a }), block).unwrap();
        world.update();
        engine.meshes.update(&world, &view);
        engine.follow();
    }
    engine.meshes.finish(&mut world, &view);
    engine.follow();
    let fresh = Engine::finished(&mut world, &view);
    assert!(fresh.scene.len() > 8 && engine.scene.keys().all(|node| world.chunk(node.position()).is_some()));
    for (node, mesh) in &fresh.scene {
        assert!(
            engine.scene[node].triangles(world.materials()) == mesh.triangles(world.materials()),
            "{node:?}"
        );
    }
}

#[test]
fn an_edit_at_a_corner_is_meshed_in_all_eight_chunks_within_the_update() {
    let (mut world, view) = (World::new(Flat::new()).unwrap(), view_from([0.0; 3], 64.0));
    world.add_viewer(Area::sphere(DVec3::ZERO, 64.0));
    let mut engine = Engine::finished(&mut world, &view);
    world.set([0, -1, 0], Block::AIR).unwrap();
    world.update();
    engine.meshes.update(&world, &view);
    let (ready, mut corner) = (engine.follow(), Region::new([-1; 3], [0; 3]).chunks());
    assert!(corner.all(|position| ready.contains(&position.into())));
}

#[test]
fn triangles_carry_the_light_of_the_sky_and_of_lamps() {
    let (mut world, view) = (World::new(Flat::new()).unwrap(), view_from([0.0; 3], 32.0));
    let [lamp, stone] = ["lamp", "stone"].map(|name| world.material(name).unwrap());
    world.fill(Region::new([2, -20, 2], [29, -16, 8]), Block::AIR).unwrap();
    world.set([3, -20, 5], lamp).unwrap();
    // Glass against half of a slab's top makes a face that is cut.
    let glass = world.material("glass").unwrap();
    world.set([6, -20, 5], Block::new(Shape::SLAB, stone)).unwrap();
    world.set([5, -20, 5], glass).unwrap();
    world.add_viewer(Area::sphere(DVec3::ZERO, 32.0));
    let engine = Engine::finished(&mut world, &view);
    let mesh = engine.scene[&ChunkPos::new(0, -1, 0).into()].triangles(world.materials());
    let mut brightest_lamp = 0f32;
    for (_, _, triangles) in mesh.parts() {
        assert_eq!(triangles.lights.len(), triangles.positions.len());
        for (position, [red, _, _, sky]) in triangles.positions.iter().zip(triangles.lights.iter().copied()) {
            assert_eq!(sky, if position[1] == 32.0 { 15.0 } else { 0.0 });
            let from_lamp = (Vec3::from(*position) - Vec3::new(3.5, 12.5, 5.5)).abs().element_sum();
            assert!((0.0..=(18.0 - from_lamp).max(0.0)).contains(&red), "{red} at {position:?}");
            brightest_lamp = brightest_lamp.max(red);
        }
    }
    assert!(brightest_lamp > 10.0);
}

#[test]
fn the_visible_nodes_show_the_land_once_everywhere_and_at_its_height() {
    let (hills, view) = (Hills::new(3), view_from([0.0, 60.0, 0.0], 700.0));
    let mut world = World::new(Hills::new(3)).unwrap();
    world.add_viewer(Area::sphere(view.camera.position, world.detail_distance(view.distance)));
    let engine = Engine::finished(&mut world, &view);
    let (visible, mut rng) = (engine.meshes.visible(&world, &view), Rng::with_seed(1));
    let drawn = Vec::from_iter(engine.scene.values().filter(|mesh| visible.contains(mesh.node())));
    assert!((0..=3).all(|level| drawn.iter().any(|mesh| mesh.node().level() == level)));
    for _ in 0..300 {
        let [x, z] = [(); 2].map(|()| f64::from(rng.i32(-450..450)) + 0.5);
        let ground = DVec3::new(x, hills.height_at(x, z).max(0.0) - 0.5, z);
        let holds = |node: Node| {
            (ground - node.corner()).min_element() >= 0.0
                && (ground - node.corner()).max_element() < node.side()
        };
        assert_eq!(drawn.iter().filter(|mesh| holds(mesh.node())).count(), 1, "at {ground}");
    }
    let coarse = drawn
        .iter()
        .find(|mesh| mesh.node().level() == 2 && !mesh.is_empty())
        .unwrap()
        .triangles(world.materials());
    let reach = coarse
        .parts()
        .flat_map(|(.., triangles)| triangles.positions.as_flattened())
        .copied()
        .fold(0.0, f32::max);
    assert_eq!(reach, 128.0);
}

#[test]
fn chunks_that_were_loaded_before_they_had_a_viewer_get_their_meshes() {
    let (mut world, view, region) =
        (World::new(Flat::new()).unwrap(), view_from([0.0; 3], 32.0), Region::new([-40; 3], [40; 3]));
    world.load(region).unwrap();
    let mut engine = Engine { meshes: WorldMeshes::new(&mut world), scene: BTreeMap::new() };
    engine.meshes.update(&world, &view);
    world.add_viewer(Area::region(region).unwrap());
    engine.meshes.finish(&mut world, &view);
    assert_eq!(engine.follow().len(), 4);
}

/// 64 lone cubes have six faces each, of 16 bytes.
const STUDS_BYTES: usize = 64 * 6 * 16;

/// An engine with room for so many chunks, in a world with a row of them from x = 0 that each have 64 lone cubes.
fn row_of_studs(length: i32, room: usize) -> (World, Engine) {
    let mut world = World::new(Void::new()).unwrap();
    let (brick, row) = (world.material("brick").unwrap(), Region::new([0; 3], [32 * length - 1, 31, 31]));
    for step in Region::new([0; 3], [4 * length - 1, 3, 3]).cells() {
        world.set(step.to_ivec3() * 8 + 4, brick).unwrap();
    }
    world.add_viewer(Area::region(row.grown(32)).unwrap());
    let mut meshes = WorldMeshes::new(&mut world);
    meshes.set_budget(room * STUDS_BYTES);
    (world, Engine { meshes, scene: BTreeMap::new() })
}

impl Engine {
    /// Finishes with the eye in the row. Returns the chunks that have faces, and how many got new ones.
    fn stand_at(&mut self, world: &mut World, x: f64) -> (Vec<i32>, usize) {
        self.meshes.finish(world, &view_from([x, 16.0, 16.0], 64.0));
        let ready = self.follow();
        let kept = self.scene.values().filter(|mesh| !mesh.is_empty()).map(|mesh| mesh.node());
        let kept = Vec::from_iter(kept);
        let new = kept.iter().filter(|node| ready.contains(node)).count();
        (kept.iter().map(|node| node.position().x).collect(), new)
    }
}

#[test]
fn the_nearest_chunks_keep_their_meshes_and_the_others_come_back_when_there_is_room() {
    let (mut world, mut engine) = row_of_studs(12, 3);
    assert_eq!(engine.stand_at(&mut world, 16.0), (vec![0, 1, 2], 3));
    assert_eq!(engine.meshes.budget_cutoff(), Some(96));
    assert_eq!(engine.stand_at(&mut world, 95.0), (vec![1, 2, 3], 1));
    for x in [97.0, 95.0, 105.0, 85.0] {
        assert_eq!(engine.stand_at(&mut world, x), (vec![1, 2, 3], 0), "pacing about swaps meshes");
    }
    assert_eq!(engine.stand_at(&mut world, 999.0), (vec![9, 10, 11], 3));

    world.fill(Region::new([320, 0, 0], [351, 31, 31]), Block::AIR).unwrap();
    assert_eq!(engine.stand_at(&mut world, 999.0).0, [8, 9, 11]);
    engine.meshes.set_budget(0);
    assert_eq!(engine.stand_at(&mut world, 999.0).0, []);
    engine.meshes.set_budget(11 * STUDS_BYTES);
    assert_eq!((engine.stand_at(&mut world, 999.0).1, engine.meshes.budget_cutoff()), (11, None));
}

#[test]
fn a_chunk_that_was_left_out_shows_once_an_edit_makes_it_fit() {
    let (mut world, mut engine) = row_of_studs(3, 0);
    engine.meshes.set_budget(5 * STUDS_BYTES / 2);
    assert_eq!(engine.stand_at(&mut world, 0.0).0, [0, 1]);
    world.fill(Region::new([64, 0, 0], [95, 15, 31]), Block::AIR).unwrap();
    assert_eq!((engine.stand_at(&mut world, 0.0).0, engine.meshes.budget_cutoff()), (vec![0, 1, 2], None));
}

#[test]
fn workers_stop_meshing_while_their_meshes_wait_to_be_taken() {
    // A sixteenth of the budget may wait, and each worker may add one more.
    let (mut world, mut engine) = row_of_studs(64, 64);
    let (view, most) = (view_from([0.0; 3], 64.0), 64 / 16 + world.workers().threads().max(1));
    world.finish_loading();
    for _ in 0..2 {
        engine.meshes.update(&world, &view);
        std::thread::sleep(std::time::Duration::from_millis(300));
        assert!(engine.follow().len() <= most);
    }
    assert_eq!(engine.stand_at(&mut world, 0.0).0.len(), 64);
}

#[test]
fn natural_ground_has_smooth_normals_and_what_is_built_has_flat_ones() {
    let (mut world, view) = (World::new(Void::new()).unwrap(), view_from([0.0; 3], 32.0));
    for (name, z) in [("grass", 2), ("brick", 18)] {
        let material = world.material(name).unwrap();
        world.fill(Region::new([2, 2, z], [29, 4, z + 10]), material).unwrap();
        world.fill(Region::new([17, 5, z], [29, 5, z + 10]), material).unwrap();
        let slope = Symmetry::all().map(|turn| Shape::SLOPE.transformed(turn));
        let rising =
            slope.filter(|slope| [Face::NegY, Face::PosX].iter().all(|&f| slope.section(f) == Section::FULL));
        world
            .fill(Region::new([16, 5, z], [16, 5, z + 10]), Block::new(rising.last().unwrap(), material))
            .unwrap();
    }
    world.add_viewer(Area::sphere(DVec3::ZERO, 32.0));
    let engine = Engine::finished(&mut world, &view);
    let mesh = engine.scene[&ChunkPos::new(0, 0, 0).into()].triangles(world.materials());
    let is_between_level_and_slope = |normal: &[f32; 3]| normal[0] < -0.05 && normal[1] > 0.8;
    for name in ["grass", "brick"] {
        let own = mesh.parts().filter(|(material, ..)| world.materials().name(*material) == name);
        let mut normals = own.flat_map(|(.., triangles)| &triangles.normals);
        assert_eq!(normals.any(is_between_level_and_slope), name == "grass");
    }
}

#[test]
fn plants_can_be_had_apart_from_other_props() {
    let (mut world, view) = (World::new(Void::new()).unwrap(), view_from([0.0; 3], 32.0));
    world.add_viewer(Area::sphere(DVec3::ZERO, 32.0));
    for (x, name) in [(2, "table"), (20, "poppy")] {
        let prop = world.prop(name).unwrap();
        world.set([x, 2, 2], world.materials().prop_block(prop)).unwrap();
    }
    let engine = Engine::finished(&mut world, &view);
    let (mesh, materials) = (&engine.scene[&ChunkPos::new(0, 0, 0).into()], world.materials());
    let [all, rest, plants] =
        [LitMesh::triangles, LitMesh::triangles_without_plants, LitMesh::plants].map(|of| {
            Vec::from_iter(
                of(mesh, materials).parts().flat_map(|(.., part)| &part.positions).map(|[x, ..]| *x),
            )
        });
    assert!(!rest.is_empty() && rest.iter().all(|&x| x < 10.0));
    assert!(!plants.is_empty() && plants.iter().all(|&x| x > 10.0));
    assert_eq!(all.len(), rest.len() + plants.len());
}
