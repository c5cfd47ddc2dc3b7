//! The saves of a game whose materials and land change from one version to the next.

use std::fs;
use std::ops::RangeInclusive;

use tetravox_chunk::{
    Block, Chunk, ChunkPos, ColumnPos, Material, MaterialDef, MaterialError, Materials, Opacity, Region,
};
use tetravox_store::{Fault, Keep, Options, check, info, open};
use tetravox_world::{BoxError, Event, Generator, Identity, World, WorldError};

use crate::place::{Place, assert_fault, at, put};

/// Level land of one material, below a height.
#[derive(Clone)]
struct Plain {
    version: u32,
    height: i32,
    definition: MaterialDef,
    material: Material,
}

fn plain(version: u32, height: i32, name: &str) -> Plain {
    Plain {
        version,
        height,
        definition: MaterialDef::colored(name, [version as u8; 3]),
        material: Material::AIR,
    }
}

impl Generator for Plain {
    fn bind(&mut self, materials: &mut Materials) -> Result<(), MaterialError> {
        self.material = materials.add(self.definition.clone())?;
        Ok(())
    }

    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        Ok(Chunk::from_fn(|cell| {
            if position.cell(cell).y < self.height { self.material.into() } else { Block::AIR }
        }))
    }

    fn skyline(&self, _: ColumnPos) -> RangeInclusive<i32> {
        self.height - 1..=self.height - 1
    }

    fn identity(&self) -> Identity {
        Identity::new("plain", self.version, "")
    }
}

fn first() -> Plain {
    plain(1, 4, "meadow")
}

fn second() -> Plain {
    plain(2, 40, "heath")
}

/// A world of the first version, with a brick on the ground and a hole beside it.
fn played() -> Place {
    let place = Place::empty();
    let (mut world, _) = Options::new().create(&place.path, first()).unwrap();
    put(&mut world, [0, 4, 0], "brick");
    put(&mut world, [1, 3, 0], "air");
    world.set_data("score", "7");
    world.save().unwrap();
    place
}

/// The same material with another look, and then with other flags too.
fn retouched(name: &str) -> [MaterialDef; 2] {
    let mut glazed = MaterialDef::colored(name, [9; 3]);
    (glazed.opacity, glazed.light) = (Opacity::Translucent, [15, 0, 0]);
    [MaterialDef::colored(name, [200; 3]), glazed]
}

fn definition_at(world: &World, cell: [i32; 3]) -> MaterialDef {
    world.materials().definition(world.read_block(cell).unwrap().material()).unwrap().clone()
}

#[test]
fn a_material_that_bind_has_changed_wins_over_the_saved_one() {
    for definition in retouched("meadow") {
        let (place, updated) = (played(), Plain { definition: definition.clone(), ..first() });
        let (mut world, _) = Options::new().open_or_create(&place.path, updated).unwrap();
        assert!([0, 99].iter().all(|&x| definition_at(&world, [x, 3, 0]) == definition));
        world.save().unwrap();
        assert_eq!(definition_at(&place.read(), [0, 3, 0]), definition);
    }
}

#[test]
fn a_material_that_is_added_again_wins_over_the_saved_one_once() {
    for definition in retouched("chalk") {
        let place = Place::built();
        let (mut world, _) = open(&place.path).unwrap();
        world.add_material(MaterialDef::colored("chalk", [250; 3])).unwrap();
        [0, 100, 200].into_iter().for_each(|x| put(&mut world, [x, 5, 0], "chalk"));
        world.save().unwrap();
        drop(world);

        // The three chunks are changed and unloaded, loaded, and only saved.
        let (mut world, _) = open(&place.path).unwrap();
        let old = world.material("chalk").unwrap();
        let change = world.fill(Region::new([0, 5, 0], [0, 5, 0]), Block::AIR).unwrap();
        put(&mut world, [1, 5, 0], "chalk");
        world.unload_unwanted();
        world.load(Region::new([100, 5, 0], [100, 5, 0])).unwrap();
        assert_eq!(world.light([100, 6, 0]).unwrap().rgb(), [0; 3]);
        let events = world.subscribe();

        let new = world.add_material(definition.clone()).unwrap();
        assert_eq!(world.renew_material(old).unwrap(), new);
        assert_eq!(events.drain().any(|event| matches!(event, Event::BlocksChanged(_))), new != old);
        assert_eq!(world.light([100, 6, 0]).unwrap().rgb()[0] > 0, new.glows());
        world.apply(&change.reversed()).unwrap();
        world.save().unwrap();
        for world in [&world, &place.read()] {
            assert!([0, 1, 100, 200].iter().all(|&x| definition_at(world, [x, 5, 0]) == definition));
        }
        let clash = world.add_material(MaterialDef::colored("chalk", [1; 3]));
        assert!(matches!(clash, Err(WorldError::Material(MaterialError::Taken(_)))));
    }
}

#[test]
fn each_world_keeps_its_own_version_of_those_offered() {
    let (old, new) = (played(), Place::empty());
    let ground = |place: &Place| {
        at(&Options::new().generator(first()).open_or_create(&place.path, second()).unwrap().0, [99, 3, 0])
    };
    assert_eq!([ground(&old), ground(&new), ground(&new)], ["meadow", "heath", "heath"]);
    assert_fault(
        Options::new().open_or_create(&old.path, second()),
        &Fault::OtherGenerator("plain 1".into()),
    );
}

#[test]
fn an_upgrade_keeps_what_was_built_and_a_backup() {
    // In the chunk that was built in, above it, and far away.
    let cells = [[5, 3, 5], [5, 10, 5], [5, 35, 5], [99, 35, 0]];
    let outcomes = [
        (Keep::Columns, ["meadow", "air", "air", "heath"]),
        (Keep::Edits, ["heath", "heath", "heath", "heath"]),
        (Keep::Chunks, ["meadow", "air", "heath", "heath"]),
    ];
    for (keep, expected) in outcomes {
        let place = played();
        let before = fs::read(&place.path).unwrap();
        let upgrade = || Options::new().generator(first()).upgrade(&place.path, second(), keep).unwrap();
        assert!(fs::read(upgrade().unwrap()).unwrap() == before);
        assert_eq!((upgrade(), place.names()), (None, vec!["world".into(), "world.version-1".into()]));
        assert_eq!(
            (check(&place.path).unwrap().damage, info(&place.path).unwrap().generator.version),
            (vec![], 2)
        );

        let (world, _) = Options::new().open_or_create(&place.path, second()).unwrap();
        assert_eq!(cells.map(|cell| at(&world, cell)), expected);
        assert_eq!([at(&world, [0, 4, 0]), at(&world, [1, 3, 0])], ["brick", "air"]);
        assert_eq!(world.data("score").unwrap().unwrap(), b"7");
    }
}

#[test]
fn an_upgrade_that_cannot_be_done_changes_nothing() {
    let place = played();
    let before = place.files();
    let without_the_old = Options::new().upgrade(&place.path, second(), Keep::Edits);
    assert!(without_the_old.unwrap_err().to_string().contains("needs the world's own generator (plain 1)"));
    let other = Fault::OtherGenerator("plain 1".into());
    assert_fault(Options::new().upgrade(&place.path, plain(0, 0, "mud"), Keep::Chunks), &other);
    assert_fault(Options::new().upgrade(&place.path, tetravox_terrain::Flat::new(), Keep::Chunks), &other);
    let playing = open(&place.path).unwrap();
    assert_fault(Options::new().upgrade(&place.path, second(), Keep::Chunks), &Fault::InUse);
    drop(playing);
    assert!(place.files() == before);
    assert!(Options::new().upgrade(&place.path, second(), Keep::Chunks).unwrap().is_some());
}
