use std::collections::{BinaryHeap, HashMap};

use glam::{DVec3, IVec3};
use tetravox_chunk::{CellPos, Region};
use tetravox_physics::{Body, Intent, ground_height, overlaps};
use tetravox_terrain::Hills;
use tetravox_world::World;

/// The highest ground under a body in the middle of a cell's column, if a jump from that cell reaches it.
fn foothold(world: &mut World, cell: CellPos, from_height: f64) -> Option<DVec3> {
    world.load(Region::from(cell).grown(6)).unwrap();
    let above = cell.center().with_y(from_height + 3.2);
    let corners = [[-0.4, -0.4], [-0.4, 0.4], [0.4, -0.4], [0.4, 0.4]].map(|[x, z]| DVec3::new(x, 0.0, z));
    let heights = corners.map(|corner| ground_height(world, above + corner, 5.0).unwrap());
    let highest = heights.into_iter().try_fold(f64::MIN, |highest, height| Some(highest.max(height?)))?;
    (highest <= from_height + 1.0).then(|| above.with_y(highest))
}

/// A way around cliffs and trees that leads 300 blocks in a direction. It is found with rays alone.
fn route(world: &mut World, start: DVec3, heading: IVec3) -> Vec<DVec3> {
    let first = CellPos::containing(start);
    let mut reached = HashMap::from([((first.x, first.z), (start, None))]);
    let mut frontier = BinaryHeap::from([(0, (first.x, first.z))]);
    loop {
        let (progress, column) = frontier.pop().expect("the start is walled in");
        if progress == 300 {
            let back = std::iter::successors(Some(column), |column| reached[column].1);
            return back.map(|column| reached[&column].0).collect::<Vec<_>>().into_iter().rev().collect();
        }
        let here = reached[&column].0;
        for step in [IVec3::X, IVec3::NEG_X, IVec3::Z, IVec3::NEG_Z] {
            let cell = CellPos::containing(here) + step;
            if !reached.contains_key(&(cell.x, cell.z))
                && let Some(next) = foothold(world, cell, here.y)
            {
                reached.insert((cell.x, cell.z), (next, Some(column)));
                frontier.push(((cell - first).dot(heading), (cell.x, cell.z)));
            }
        }
    }
}

#[test]
fn a_body_crosses_the_hills() {
    for (seed, heading) in [(1, IVec3::X), (2, IVec3::NEG_Z), (7, IVec3::NEG_X)] {
        let mut world = World::new(Hills::new(seed)).unwrap();
        let start = world.generator().spawn();
        let route = route(&mut world, start, heading);
        let mut body = Body::new(start).unwrap();
        for waypoint in route {
            let mut steps = 0;
            while (waypoint - body.position()).with_y(0.0).length() > 0.1 {
                let mut intent = Intent::towards((waypoint - body.position()) * 4.0);
                intent.jump = steps > 40 && body.position().y < waypoint.y;
                body.step(&world, intent);
                steps += 1;
                assert!(steps < 200, "seed {seed}: stuck on the way to {waypoint}: {body:?}");
                assert!(!overlaps(&world, body.aabb()).unwrap());
            }
        }
    }
}
