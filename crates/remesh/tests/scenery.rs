//! What stands on the land keeps its outline in every level of detail.

use glam::{DVec3, IVec2, Vec3};
use tetravox_chunk::{Block, Chunk, ChunkPos, Material, MaterialError, Materials, Region};
use tetravox_remesh::{MeshEvent, WorldMeshes};
use tetravox_scene::{Camera, View};
use tetravox_world::{BoxError, Generator, Scenery, Surface, World};

/// Far enough along x to be in each of levels 1 to 3.
const PLACES: [f64; 3] = [208.0, 400.0, 784.0];

/// A tree and a pine at each place, and a hut with a lamp inside it.
#[derive(Default)]
struct Park([Material; 6]);

impl Generator for Park {
    fn bind(&mut self, materials: &mut Materials) -> Result<(), MaterialError> {
        for (own, name) in self.0.iter_mut().zip(["grass", "leaves", "pine_leaves", "log", "brick", "lamp"]) {
            *own = materials.get(name)?;
        }
        Ok(())
    }

    fn generate(&self, _position: ChunkPos) -> Result<Chunk, BoxError> {
        Ok(Chunk::AIR)
    }

    fn overview(&self, _corner: IVec2, _spacing: i32, side: i32) -> Option<Vec<Surface>> {
        Some(vec![Surface::new(0.0, self.0[0], self.0[0]); side.pow(2) as usize])
    }

    fn scenery(&self, _corner: IVec2, _spacing: i32, _side: i32) -> Vec<Scenery> {
        let [_, leaves, needles, log, brick, lamp] = self.0;
        let nonsense =
            Scenery::Ball { center: DVec3::NAN, radius: f64::INFINITY, half_height: -1.0, material: log };
        let at_place = |x: f64| {
            let hut = Region::new([x as i32, 0, 80], [x as i32 + 7, 7, 87]);
            let block =
                move |cell| Block::cube(if cell == hut.min() + glam::IVec3::splat(3) { lamp } else { brick });
            let trees = [
                Scenery::Pole { foot: DVec3::new(x, 0.0, 16.0), radius: 1.0, height: 12.0, material: log },
                Scenery::Ball {
                    center: DVec3::new(x, 16.0, 16.0),
                    radius: 7.0,
                    half_height: 5.0,
                    material: leaves,
                },
                Scenery::Cone {
                    foot: DVec3::new(x, 4.0, 48.0),
                    radius: 6.0,
                    height: 24.0,
                    material: needles,
                },
            ];
            trees.into_iter().chain(hut.cells().map(move |cell| Scenery::Block { cell, block: block(cell) }))
        };
        PLACES.into_iter().flat_map(at_place).chain([nonsense]).collect()
    }
}

#[test]
fn trees_huts_and_lamps_show_at_their_size() {
    let (mut world, mut view) =
        (World::new(Park::default()).unwrap(), View::new(Camera::new([0.0, 2.0, 0.0])));
    view.distance = 1000.0;
    let mut meshes = WorldMeshes::new(&mut world);
    meshes.finish(&mut world, &view);
    let mut corners = Vec::new();
    for event in meshes.drain() {
        let MeshEvent::Ready(mesh) = event else { continue };
        for (material, _, triangles) in mesh.triangles(world.materials()).parts() {
            let name = world
                .materials()
                .iter()
                .find(|(own, _)| own.index() == material.index())
                .unwrap()
                .1
                .name
                .clone();
            let points =
                triangles.positions.iter().map(|&point| Vec3::from(point).as_dvec3() + mesh.node().corner());
            corners.extend(points.map(|point| (name.clone(), mesh.node().level(), point)));
        }
    }
    for (level, x) in (1..).zip(PLACES) {
        let points = |wanted: &'static str| {
            let own = corners
                .iter()
                .filter(move |(name, own, at)| name == wanted && *own == level && (at.x - x).abs() < 30.0);
            own.map(move |(.., point)| *point - DVec3::X * x)
        };
        let assert_bounds = |name, min: [f64; 3], max: [f64; 3]| {
            let found = [DVec3::min, DVec3::max].map(|pick| points(name).reduce(pick).expect(name));
            let error = (found[0] - DVec3::from(min)).abs().max((found[1] - DVec3::from(max)).abs());
            assert!(error.max_element() <= f64::from(1 << level), "{name} at level {level}: {found:?}");
        };
        assert_bounds("leaves", [-7.0, 11.0, 9.0], [7.0, 21.0, 23.0]);
        assert_bounds("pine_leaves", [-6.0, 4.0, 42.0], [6.0, 28.0, 54.0]);
        assert_bounds("brick", [0.0, 0.0, 80.0], [8.0, 8.0, 88.0]);
        assert!(
            points("pine_leaves").all(|at| at.y < 20.0 || at.x.abs() <= 4.0),
            "a blunt pine at level {level}"
        );
        assert!(
            points("log").any(|at| at.y == 0.0) && points("log").all(|at| at.x.abs() <= 2.0),
            "level {level}"
        );
        assert!(level == 1 || points("lamp").next().is_some(), "no lamp at level {level}");
    }
}
