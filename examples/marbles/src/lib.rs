//! Rapier's balls on a track of shaped blocks, with colliders that follow the world's edits.

use std::collections::{BTreeSet, HashMap};

use rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, TriMeshFlags,
};
use tetravox::prelude::*;
use tetravox::{Error, Result, geometry};

/// A marble's radius, in blocks.
pub const RADIUS: f32 = 0.45;

/// Three chutes, one above another, that fall to and fro at 1 in 4 and end over a tray.
pub fn track() -> Result<World> {
    let mut world = World::new(Void::new())?;
    let (planks, glass, brick) =
        (world.material("planks")?, world.material("glass")?, world.material("brick")?);
    world.fill(Region::new([-1, -1, -3], [28, 0, 2]), brick)?;
    world.fill(Region::new([0, 0, -2], [27, 0, 1]), Block::AIR)?;
    world.fill(Region::new([-1, 0, -3], [-1, 27, 2]), brick)?;
    world.fill(Region::new([28, 0, -3], [28, 23, 2]), brick)?;
    for (chute, along) in (0..3).flat_map(|chute| (0..24).map(move |along| (chute, along))) {
        let ramp = Shape::RAMP.with_extent(Axis::Y, Extent::new(3 - along as u8 % 4, 1, false)?);
        let (x, ramp) = if chute == 1 {
            (27 - along, ramp.transformed(Symmetry::mirror(Axis::X)))
        } else {
            (along, ramp)
        };
        let y = 26 - 9 * chute - along / 4;
        world.fill(Region::new([x, y, -3], [x, y, 2]), glass)?;
        world.fill(Region::new([x, y + 1, -3], [x, y + 1, 2]), Block::new(ramp, glass))?;
        world.fill(Region::new([x, y + 1, -2], [x, y + 1, 1]), Block::AIR)?;
        world.fill(Region::new([x, y, -2], [x, y, 1]), Block::new(ramp, planks))?;
        world.fill(Region::new([x, y - 1, -3], [x, y - 1, 2]), planks)?;
    }
    Ok(world)
}

/// The marbles, and a collider for each chunk that has a surface.
pub struct Marbles {
    physics: PhysicsWorld,
    events: Events,
    colliders: HashMap<ChunkPos, ColliderHandle>,
    marbles: Vec<RigidBodyHandle>,
}

impl Marbles {
    /// None yet, in a world.
    pub fn new(world: &mut World) -> Self {
        let (physics, events) = (PhysicsWorld::new(), world.subscribe());
        Self { physics, events, colliders: HashMap::new(), marbles: Vec::new() }
    }

    /// Drops a marble onto the top of the track, `aside` blocks from its middle.
    pub fn release(&mut self, aside: f32) {
        let body = RigidBodyBuilder::dynamic().translation([1.0, 29.0, aside].into()).ccd_enabled(true);
        let (marble, _) = self.physics.insert(body, ColliderBuilder::ball(RADIUS).restitution(0.3));
        self.marbles.push(marble);
    }

    /// Each marble's middle and turn.
    pub fn places(&self) -> impl Iterator<Item = (DVec3, Quat)> {
        self.marbles.iter().map(|&marble| {
            let body = &self.physics.bodies[marble];
            (
                body.translation().to_array().map(f64::from).into(),
                Quat::from_array(body.rotation().to_array()),
            )
        })
    }

    /// Catches up with the world's edits, and lets a sixtieth of a second pass.
    pub fn step(&mut self, world: &World) -> Result<()> {
        let mut outdated = BTreeSet::new();
        for event in self.events.drain() {
            match event {
                Event::ChunkReady(chunk) if world.chunk(chunk) != Some(&Chunk::AIR) => {
                    _ = outdated.insert(chunk)
                }
                // A block also hides or bares the faces of its neighbours.
                Event::BlocksChanged(region) => outdated.extend(region.grown(1).chunks()),
                _ => {}
            }
        }
        outdated.into_iter().try_for_each(|chunk| self.rebuild(world, chunk))?;
        self.physics.step();
        Ok(())
    }

    fn rebuild(&mut self, world: &World, chunk: ChunkPos) -> Result<()> {
        if let Some(old) = self.colliders.remove(&chunk) {
            self.physics.remove_collider(old);
        }
        let mesh = geometry::collision_mesh(world, chunk.region())?;
        if !mesh.triangles.is_empty() {
            let corners = mesh.positions.into_iter().map(Into::into).collect();
            let collider = ColliderBuilder::trimesh_with_flags(
                corners,
                mesh.triangles,
                TriMeshFlags::FIX_INTERNAL_EDGES,
            )
            .map_err(Error::other)?
            .translation(chunk.origin().corner().as_vec3().to_array().into());
            self.colliders.insert(chunk, self.physics.insert_collider(collider, None));
        }
        self.physics.wake_up_all(true);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marbles_wait_at_a_wall_and_reach_the_tray_once_it_is_gone() -> Result<()> {
        let mut world = track()?;
        let mut marbles = Marbles::new(&mut world);
        [-1.2, 0.0, 1.2].into_iter().for_each(|aside| marbles.release(aside));
        let mut places_after = |world: &World, seconds: u32| -> Result<Vec<DVec3>> {
            (0..60 * seconds).try_for_each(|_| marbles.step(world))?;
            Ok(marbles.places().map(|(place, _)| place).collect())
        };
        places_after(&world, 1)?;

        let stone = world.material("stone")?;
        let wall = world.fill(Region::new([14, 22, -2], [14, 26, 1]), stone)?;
        let held = places_after(&world, 12)?;
        assert!(held.iter().all(|place| (11.0..14.0).contains(&place.x) && place.y > 23.0), "{held:?}");

        world.apply(&wall.reversed())?;
        let arrived = places_after(&world, 30)?;
        assert!(arrived.iter().all(|place| (0.0..1.0).contains(&place.y)), "{arrived:?}");
        Ok(())
    }
}
