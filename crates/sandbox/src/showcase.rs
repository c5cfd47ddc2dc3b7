//! The demonstration hamlet that a new player sees first.

use std::io;

use anyhow::{Context as _, Result};
use tetravox::console::Console;
use tetravox::prelude::*;
use tetravox_assets::HAMLET;

use crate::arguments::Terrain;
use crate::player::SavedPlayer;

/// South of the pond, high enough to see the land behind the roofs.
const EYE: DVec3 = DVec3::new(3.0, 15.0, 37.0);
const TARGET: DVec3 = DVec3::new(1.0, 11.5, 0.0);

/// Builds the hamlet in the clearing of the hills or the wilds, and faces the player to it. Other presets are left as they are.
pub(crate) fn stamp(world: &mut World, terrain: &Terrain) -> Result<()> {
    if !terrain.has_clearing() {
        return Ok(());
    }
    // A console of its own keeps the hamlet out of the player's history.
    let mut console = Console::new();
    for (number, line) in (1..).zip(HAMLET.lines()) {
        console
            .run(world, line, &mut io::sink())
            .with_context(|| format!("cannot build line {number} of the hamlet"))?;
    }
    let mut player = SavedPlayer::of(world);
    player.set_camera(&Camera::new(EYE).looking_at(TARGET));
    player.store(world);
    Ok(())
}

#[cfg(test)]
mod tests {
    use tetravox::simulation::Simulation;
    use tetravox::terrain::Preset;

    use super::*;

    const SEEDS: [u64; 4] = [0, 1, 7, u64::MAX];

    fn stamped(terrain: &Terrain) -> World {
        let mut world = World::new(terrain.generator()).unwrap();
        stamp(&mut world, terrain).unwrap();
        world
    }

    /// The blocks on and over the lawn.
    fn buildings(world: &World) -> Vec<(CellPos, Block)> {
        let lawn = Hills::new(0).clearing();
        let site = Region::new(lawn.min(), lawn.max() + IVec3::Y * 48);
        let blocks = world.read_region(site).unwrap();
        let listed = site.cells().map(|cell| (cell, blocks.block(cell).unwrap()));
        listed.filter(|(_, block)| *block != Block::AIR).collect()
    }

    #[test]
    fn the_hamlet_is_stamped_and_the_generator_has_none_of_it() {
        let terrain = Terrain::default().or_demo();
        let mut world = stamped(&terrain);
        let blocks = buildings(&world);
        for name in ["roof_tiles", "slate", "thatch", "copper", "stained_glass", "lamp"] {
            let material = world.material(name).unwrap();
            assert!(blocks.iter().any(|(_, block)| block.material() == material), "no {name}");
        }
        let shaped = blocks.iter().filter(|(_, block)| block.shape() != Shape::CUBE).count();
        assert!(3 * shaped > blocks.len(), "only {shaped} of {} blocks are shaped", blocks.len());
        assert_eq!(buildings(&World::new(terrain.generator()).unwrap()), []);
    }

    #[test]
    fn on_any_seed_the_player_starts_over_dry_land_and_sees_the_hamlet() {
        for (preset, seed) in
            SEEDS.into_iter().flat_map(|seed| [(Preset::Hills, seed), (Preset::Wilds, seed)])
        {
            let mut world = stamped(&Terrain::new(preset, seed));
            let (copper, eye) = (world.material("copper").unwrap(), SavedPlayer::of(&world).camera(&world));
            let seen = |direction| {
                world.read_cast(Ray::new(eye.position, direction).unwrap(), 100.0).unwrap().unwrap().into
            };
            assert!(seen(DVec3::NEG_Y).is_solid(), "seed {seed}");
            let to_dome = DVec3::new(-4.0, 19.0, -23.0) - eye.position;
            assert_eq!(seen(to_dome), copper, "seed {seed}");
            assert!(eye.forward().angle_between(to_dome) < eye.field_of_view / 2.0);
        }
    }

    #[test]
    fn every_room_is_lit_and_can_be_walked_to_from_the_square() {
        let (mut world, mut console) = (stamped(&Terrain::default().or_demo()), Console::new());
        let mut ask = |line: String| {
            let mut answer = Vec::new();
            console.run(&mut world, &line, &mut answer).unwrap();
            serde_json::from_slice::<serde_json::Value>(&answer).unwrap_or_default()
        };
        let doors = [
            [19, 4, 3],
            [31, 4, 1],
            [21, 8, -2],
            [24, 8, -4],
            [-21, 4, 4],
            [-15, 4, -15],
            [13, 4, -17],
            [-34, 4, -13],
            [31, 4, -29],
        ];
        for [x, y, z] in doors {
            let door = ask(format!("get {x} {y} {z}"));
            assert!(door["prop"].as_str().is_some_and(|name| name.ends_with("door")), "{x} {y} {z}: {door}");
            ask(format!("use {x} {y} {z}"));
        }
        let rooms = [
            ("taproom", [20, 4, -1]),
            ("kitchen", [27, 4, -2]),
            ("inn's front bedroom", [20, 8, 0]),
            ("inn's east bedroom", [27, 8, -3]),
            ("inn's attic", [20, 12, -3]),
            ("cottage", [-21, 4, -2]),
            ("parlour", [-18, 4, -17]),
            ("library", [-19, 8, -17]),
            ("tall house's bedroom", [-19, 12, -16]),
            ("guardroom", [11, 4, -20]),
            ("tower's study", [16, 20, -20]),
            ("windmill", [-34, 4, -16]),
            ("grain loft", [-33, 14, -16]),
            ("barn", [31, 4, -24]),
        ];
        for (name, [x, y, z]) in rooms {
            let route = ask(format!("route 20.5 4 7.5 {} {y} {}", f64::from(x) + 0.5, f64::from(z) + 0.5));
            assert!(route["length"].is_number(), "no way to the {name}");
            let light = ask(format!("light {x} {} {z}", y + 1));
            assert!(light["rgb"][0].as_u64() >= Some(8), "{name}: {light}");
        }
    }

    #[test]
    fn nothing_in_the_hamlet_leaks_or_falls() {
        let mut world = stamped(&Terrain::default().or_demo());
        let built = buildings(&world);
        let mut simulation = Simulation::new(&mut world).unwrap().everywhere();
        let mut moved = |world: &mut World| {
            for _ in 0..40 {
                simulation.tick(world).unwrap();
            }
            Vec::from_iter(buildings(world).into_iter().filter(|block| !built.contains(block)))
        };
        assert_eq!(moved(&mut world), []);

        world.fill(Region::new([19, 4, 13], [21, 4, 14]), Block::AIR).unwrap();
        assert_ne!(moved(&mut world), [], "a broken fountain runs out");
    }

    #[test]
    fn other_presets_get_no_hamlet() {
        let world = stamped(&Terrain::new(Preset::Void, 0));
        assert_eq!(buildings(&world), []);
    }
}
