//! Two players take turns in a yard where entities walk, and pour water into a tank of folds and props. The server
//! stops while all of that is moving, and starts again from its file.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::{Duration, Instant};

use fastrand::Rng;
use tetravox::edit::Editor;
use tetravox::net::{Client, ClientEvent, JoinOptions, PlayerKey};
use tetravox::prelude::*;
use tetravox::store;
use tetravox::world::ViewerId;

use super::host::{Host, Tag};
use super::model::{Builder, Model, Recipe, describe};
use super::{offset, repeat};
use crate::Studio;

/// None of them flows or falls, so the model knows every cell of the yard.
const MATERIALS: [&str; 6] = ["air", "air", "air", "brick", "glass", "lamp"];
const EYE: DVec3 = DVec3::new(690.0, 14.0, -300.0);
const MOST_ENTITIES: usize = 12;
/// In blocks. It leaves the tank's top layers dry.
const MOST_WATER: u32 = 60;

/// Across a corner of four chunks, and far from the players' bodies, so that the server can unload it.
fn yard() -> Region {
    Region::new([696, 0, -328], [711, 4, -313])
}

fn tank() -> Region {
    Region::new([700, 1, -308], [707, 8, -301])
}

fn site() -> Region {
    yard().union(tank()).grown(2)
}

fn random_cell(random: &mut Rng, region: Region) -> CellPos {
    let (low, high) = (region.min(), region.max());
    CellPos::new(random.i32(low.x..=high.x), random.i32(low.y..=high.y), random.i32(low.z..=high.z))
}

fn volume(world: &World) -> f64 {
    world.blocks(site()).unwrap().map(|(_, block)| block.liquid_volume()).sum()
}

fn described(world: &World, region: Region) -> Vec<(CellPos, String)> {
    world.blocks(region).unwrap().map(|(cell, block)| (cell, describe(world, block))).collect()
}

/// What outlasts a server.
struct Expected {
    blocks: Model,
    water: u32,
    entities: BTreeSet<u64>,
    keys: [PlayerKey; 2],
}

struct Player {
    client: Client,
    studio: Studio,
    builder: Builder,
}

impl Player {
    fn join(host: &Host, key: &PlayerKey) -> Self {
        let (world, client) = Client::join(&host.invite, JoinOptions::new(key.clone(), "player")).unwrap();
        let builder = Builder::new(Editor::new().with_author(client.id().into()));
        Self { client, studio: Studio::small(world), builder }
    }

    fn frame(&mut self) {
        for event in self.client.update(&mut self.studio.world).unwrap() {
            assert!(!matches!(event, ClientEvent::Refused(_) | ClientEvent::Lost(_)), "{event:?}");
        }
        self.studio.stream_around(EYE);
    }

    #[track_caller]
    fn wait_for(&mut self, what: &str, mut is_done: impl FnMut(&Client, &World) -> bool) {
        let start = Instant::now();
        while !(self.studio.world.is_loaded(site()) && is_done(&self.client, &self.studio.world)) {
            assert!(start.elapsed() < Duration::from_secs(90), "waited in vain for {what}");
            std::thread::sleep(Duration::from_millis(3));
            self.frame();
        }
    }
}

struct Session<'a> {
    host: Host,
    /// The first has the turn.
    players: [Player; 2],
    /// What keeps the site loaded on the server.
    viewer: Option<ViewerId>,
    expected: &'a mut Expected,
    random: &'a mut Rng,
}

impl Session<'_> {
    /// Once the server has one player's edits, the other must come to see them.
    fn pass_the_turn(&mut self) {
        self.players[0].studio.world.save().unwrap();
        self.players.reverse();
        let model = &mut self.expected.blocks;
        self.players[0].wait_for("the yard", |_, world| yard().cells().all(|cell| model.agrees(world, cell)));
    }

    fn build(&mut self) {
        let (corner, reach) = (random_cell(self.random, yard()), self.random.choice([0, 1, 3]).unwrap());
        let region = Region::new(corner, corner + offset(self.random, reach)).intersection(yard()).unwrap();
        let Player { builder, studio, .. } = &mut self.players[0];
        builder.fill(
            &mut studio.world,
            &mut self.expected.blocks,
            region,
            Recipe::random(self.random, &MATERIALS),
        );
    }

    /// No cell is poured into twice, so none of the water is written over.
    fn pour(&mut self) {
        if self.expected.water < MOST_WATER {
            let (world, count) = (&mut self.players[0].studio.world, self.expected.water as i32);
            let water = world.material("water").unwrap();
            world.set(tank().max() + -IVec3::new(count % 8, 0, count / 8), water).unwrap();
            self.expected.water += 1;
        }
    }

    fn load_site(&mut self) {
        if self.viewer.is_none() {
            self.viewer = Some(self.host.with(|world, _| {
                let viewer = world.add_viewer(Area::region(site().grown(32)).unwrap());
                world.finish_loading();
                viewer
            }));
        }
    }

    /// Its entities and its water then wait in the file.
    fn unload_site(&mut self) {
        if let Some(viewer) = self.viewer.take() {
            self.host.with(move |world, _| {
                world.remove_viewer(viewer);
                world.unload_unwanted();
            });
        }
    }

    fn tags(&mut self) -> Vec<u64> {
        self.load_site();
        let mut tags = self.host.with(|_, simulation| {
            let mut entities = simulation.entities();
            assert!(entities.iter_mut().all(|entity| entity.body.position().distance(EYE) < 100.0));
            Vec::from_iter(entities.with::<Tag>().map(|(_, tag)| tag.0))
        });
        tags.sort_unstable();
        tags
    }

    /// Adds an entity or removes the oldest, and sends them all somewhere else.
    fn stir_entities(&mut self) {
        assert_eq!(self.tags(), Vec::from_iter(self.expected.entities.iter().copied()));
        let living = &mut self.expected.entities;
        let gone = (living.len() == MOST_ENTITIES).then(|| living.pop_first().unwrap());
        let new = living.last().map_or(0, |last| last + 1);
        living.insert(new);
        let [start, goal] = [(); 2].map(|()| random_cell(self.random, yard()).center());
        self.host.with(move |_, simulation| {
            let mut entities = simulation.entities();
            let gone =
                entities.with::<Tag>().find(|(_, tag)| Some(tag.0) == gone).map(|(entity, _)| entity.id());
            assert!(gone.is_none_or(|id| entities.remove(id)));
            entities.spawn_with(Body::new(start.with_y(6.0)).unwrap(), Tag(new));
            entities.iter_mut().for_each(|entity| entity.go_to(goal));
        });
    }

    fn act(&mut self) {
        let Player { builder, studio, .. } = &mut self.players[0];
        match self.random.u8(..100) {
            0..40 => self.build(),
            40..55 => builder.undo(&mut studio.world, &mut self.expected.blocks),
            55..63 => builder.redo(&mut studio.world, &mut self.expected.blocks),
            63..78 => self.pour(),
            78..88 => self.pass_the_turn(),
            88..97 => self.stir_entities(),
            _ => self.unload_site(),
        }
    }

    /// When the water has come to rest, both players have the server's blocks and entities.
    fn compare_all(&mut self) {
        self.pass_the_turn();
        let tags = self.tags();
        assert_eq!(tags, Vec::from_iter(self.expected.entities.iter().copied()));
        for player in &mut self.players {
            player.wait_for("the server's water", |_, world| {
                let served = |world: &mut World, _: &mut _| described(world, tank());
                let first = self.host.with(served);
                (0..3).all(|_| self.host.with(served) == first) && described(world, tank()) == first
            });
            assert!((volume(&player.studio.world) - f64::from(self.expected.water)).abs() < 1e-6);
            player.wait_for("the server's entities", |client, _| {
                let seen = client.entities().filter_map(|(_, replica)| replica.appearance::<Tag>());
                BTreeSet::from_iter(seen.map(|tag| tag.0)) == self.expected.entities
            });
        }
        self.players[0]
            .studio
            .assert_draws_as_new(EYE, site().min().center().lerp(site().max().center(), 0.5));
    }
}

/// Empties the tank, and gives it a new bed.
fn renew_tank(world: &mut World, random: &mut Rng) {
    let glass = world.material("glass").unwrap();
    world.fill(tank().grown(1), glass).unwrap();
    world.fill(tank(), Block::AIR).unwrap();
    for cell in tank().cells().filter(|cell| cell.y < tank().min().y + 2) {
        let block = Recipe::random(random, &MATERIALS).block(world);
        world.set(cell, block).unwrap();
    }
}

fn play(path: &Path, expected: &mut Expected, random: &mut Rng) {
    let (mut world, _file) = store::open(path).unwrap();
    expected.blocks.assert_all_in(&mut world);
    assert!((volume(&world) - f64::from(expected.water)).abs() < 1e-6, "{} blocks of water", volume(&world));
    if expected.water.is_multiple_of(MOST_WATER) {
        renew_tank(&mut world, random);
        expected.water = 0;
    }

    let host = Host::start(world);
    let players = expected.keys.each_ref().map(|key| Player::join(&host, key));
    let mut session = Session { host, players, viewer: None, expected, random };
    session.pass_the_turn();
    for action in 0..160 {
        session.act();
        session.players.iter_mut().for_each(Player::frame);
        if action == 120 {
            session.compare_all();
        }
    }
    session.players[0].studio.world.save().unwrap();
    session.host.stop();
}

#[test]
#[ignore = "needs a graphics adapter"]
fn two_players_agree_with_a_plain_model_and_lose_no_water_or_entity() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("soak.tvx");
    drop(store::create(&path, Flat::new()).unwrap());
    let keys = [(); 2].map(|()| PlayerKey::generate());
    let mut expected =
        Expected { blocks: Model::new(Flat::new()), water: 0, entities: BTreeSet::new(), keys };
    let sessions = repeat(2, |random| play(&path, &mut expected, random));
    assert_eq!(store::check(&path).unwrap().damage, []);
    println!("{sessions} sessions of 160 actions made {:?} entities", expected.entities.last());
}
