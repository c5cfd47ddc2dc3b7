//! Several servers on one world, in a real database.

mod cluster;

use std::collections::BTreeSet;
use std::time::Duration;

use tetravox::net::{
    Answer, Client, ClientEvent, Command, JoinOptions, PlayerKey, Server, ServerOptions, postgres,
};
use tetravox::prelude::*;
use tetravox::store;

use crate::program::Folder;
use crate::served::{Served, eventually};
use cluster::Postgres;

struct Guest {
    client: Client,
    world: World,
    events: Vec<ClientEvent>,
}

impl Guest {
    fn join(invite: &str, name: &str) -> Self {
        let (world, client) =
            Client::join(&invite.parse().unwrap(), JoinOptions::new(PlayerKey::generate(), name)).unwrap();
        Self { client, world, events: Vec::new() }
    }

    fn update(&mut self) {
        self.events.extend(self.client.update(&mut self.world).unwrap());
        self.world.update();
    }

    #[track_caller]
    fn until(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) {
        eventually(what, || {
            self.update();
            is_done(self).then_some(())
        });
    }

    fn put(&mut self, cell: [i32; 3], name: &str) {
        let material = self.world.material(name).unwrap();
        self.world.set(cell, material).unwrap();
    }

    fn ask(&mut self, command: Command) -> Answer {
        let number = self.client.command(command).unwrap();
        let answer = |guest: &Self| {
            guest.events.iter().find_map(|event| match event {
                ClientEvent::Answer(answered, answer) if *answered == number => Some(answer.clone().unwrap()),
                _ => None,
            })
        };
        self.until("an answer", |guest| answer(guest).is_some());
        answer(self).unwrap()
    }

    fn simulates(&mut self) -> bool {
        std::thread::sleep(Duration::from_millis(60));
        matches!(self.ask(Command::Status), Answer::Status(status) if status.simulates)
    }
}

/// Each block that is not air, in words.
fn blocks(world: &World, region: Region) -> Vec<String> {
    let list = world.materials();
    let describe = |(cell, block): (CellPos, Block)| {
        let prop = block.prop().map(|placed| (&list.prop_definition(placed.prop()).name, placed.state()));
        format!(
            "{cell} {} {} {prop:?} {}",
            block.solid().id(),
            list.name(block.material()),
            block.liquid_height()
        )
    };
    world.blocks(region).unwrap().map(describe).collect()
}

/// They start at the same moment, on a database that may be empty.
fn two_servers(folder: &Folder, url: &str) -> [Served; 2] {
    let start = || Served::start(folder, &format!("{url} --preset flat"));
    std::thread::scope(|scope| {
        [scope.spawn(start), scope.spawn(start)].map(|starting| starting.join().unwrap())
    })
}

#[test]
#[ignore = "needs PostgreSQL"]
fn players_on_two_servers_see_each_other_and_agree_through_a_kill_and_a_crash_of_the_database() {
    let (database, folder, mut random) = (Postgres::new(), Folder::new(), fastrand::Rng::with_seed(9));
    let [first, second] = two_servers(&folder, &database.url());
    assert_eq!(first.invite.rsplit('/').next(), second.invite.rsplit('/').next());
    let mut guests =
        [(&first.owner, "Ann"), (&second.invite, "Bob"), (&first.invite, "Cy"), (&second.invite, "Di")]
            .map(|(invite, name)| Guest::join(invite, name));
    let [ann, bob, ..] = &mut guests;
    bob.client.set_body(Body::new([7.0, 3.0, 2.0]).unwrap());
    bob.client.say("hello").unwrap();
    ann.until("Bob's line", |ann| {
        ann.events.iter().any(|event| matches!(event, ClientEvent::Chat { text, .. } if text == "hello"))
    });
    ann.until("Bob", |ann| {
        ann.client
            .players()
            .filter_map(|player| player.replica)
            .any(|seen| seen.position == DVec3::new(7.0, 3.0, 2.0))
    });

    const ROUNDS: i32 = 150;
    let (site, mut first) = (Region::new([-2, 0, -2], [1, 1, 1]), Some(first));
    let address = first.as_ref().unwrap().invite.parse::<tetravox::net::Invite>().unwrap().address();
    for guest in &mut guests {
        guest.world.set_autosave(Some(Duration::from_millis(100)));
        guest.world.load(Region::new([-2, 0, -2], [ROUNDS, 5, 12])).unwrap();
    }
    for round in 0..ROUNDS {
        for (number, guest) in (0..).zip(&mut guests) {
            guest.put(
                [random.i32(-2..2), random.i32(0..2), random.i32(-2..2)],
                &format!("#{:06x}", random.u32(..1 << 24)),
            );
            guest.put([round, 5, 8 + number], "gold");
            guest.world.set_data("last", format!("{round} {number}"));
            guest.update();
        }
        match round {
            30 => database.crash(),
            50 => database.start(),
            100 => first = None,
            110 => first = Some(Served::start(&folder, &format!("{} --listen {address}", database.url()))),
            _ => std::thread::sleep(Duration::from_millis(30)),
        }
    }
    guests.iter_mut().for_each(|guest| guest.until("a save", |guest| guest.world.save().is_ok()));
    // All that has been acknowledged must be there after this.
    database.crash();
    database.start();
    let saved = postgres::Options::new().open_read_only(&database.url()).unwrap();
    let (all, own) =
        (site.union(Region::new([0, 5, 8], [ROUNDS, 5, 11])), Region::new([0, 5, 8], [ROUNDS, 5, 11]));
    let state = |world: &World| (blocks(world, all), world.data("last").unwrap());
    assert_eq!(blocks(&saved, own).len(), 4 * ROUNDS as usize);
    let truth = state(&saved);
    guests
        .iter_mut()
        .for_each(|guest| guest.until("the database's world", |guest| state(&guest.world) == truth));
    for served in [first.as_ref().unwrap(), &second] {
        assert!(
            state(
                &eventually("a newcomer", || Client::join(
                    &served.invite.parse().unwrap(),
                    JoinOptions::new(PlayerKey::generate(), "Ed")
                )
                .ok())
                .0
            ) == truth
        );
    }

    let [ann, bob, ..] = &mut guests;
    assert!(matches!(ann.ask(Command::RollBack("Bob".into())), Answer::RolledBack(150..)));
    bob.until("the rollback", |bob| blocks(&bob.world, own).len() == 3 * ROUNDS as usize);
    ann.ask(Command::Ban("Bob".into()));
    assert!(eventually("the ban", || bob.client.update(&mut bob.world).err()).to_string().contains("banned"));
    assert!(!second.stop().stderr.contains("hush"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn one_server_simulates_and_another_takes_over_without_doubling_an_entity() {
    let (database, folder) = (Postgres::new(), Folder::new());
    let mut servers = two_servers(&folder, &database.url()).map(Some);
    let mut guests = servers.each_ref().map(|served| Guest::join(&served.as_ref().unwrap().invite, "a"));
    let ids = |guest: &Guest| BTreeSet::from_iter(guest.client.entities().map(|(id, _)| id.0));
    let check_records = || {
        let keys = postgres::Options::new()
            .open_read_only(&database.url())
            .unwrap()
            .data_keys("tetravox.entity.")
            .unwrap();
        let distinct = BTreeSet::from_iter(
            keys.iter().map(|key| key.rsplit('/').next().unwrap().parse::<u64>().unwrap()),
        );
        assert!(distinct.len() == keys.len() && keys.len() <= 28, "{keys:?}");
        distinct
    };
    guests.iter_mut().for_each(|guest| guest.until("animals", |guest| ids(guest).len() >= 8));
    for _ in 0..2 {
        std::thread::sleep(Duration::from_millis(700));
        database.crash();
        database.start();
        eventually("one that simulates", || {
            (guests.each_mut().map(Guest::simulates).iter().filter(|&&it| it).count() == 1).then_some(())
        });
        check_records();
    }
    let leader = usize::from(guests[1].simulates());
    assert!(guests[leader].simulates());

    // Sand that is put through the other server falls all the same.
    let other = &mut guests[1 - leader];
    let drop_sand = |guest: &mut Guest, x| {
        guest.put([x, 4, 300], "sand");
        let sand = guest.world.material("sand").unwrap();
        guest.until("the sand", |guest| guest.world.read_block([x, 0, 300]).unwrap().material() == sand);
    };
    drop_sand(other, 300);
    servers[leader] = None;
    let before = check_records();
    eventually("the takeover", || other.simulates().then_some(()));
    other.until("the same animals", |guest| !ids(guest).is_disjoint(&before));
    drop_sand(other, 310);
    check_records();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn an_entity_that_is_traded_for_a_block_as_the_database_crashes_is_saved_with_it() {
    let database = Postgres::new();
    postgres::create(&database.url(), &World::new(Flat::new()).unwrap()).unwrap();
    let (mut world, share) = postgres::Options::new().open(&database.url()).unwrap();
    world.load(Region::new([-8; 3], [8; 3])).unwrap();
    let mut server = Server::start(&mut world, ServerOptions::new().database(share)).unwrap();
    server.simulate(&mut world, |_| ()).unwrap();
    let id = eventually("the lock", || {
        server.update(&mut world).unwrap();
        Some(server.simulation_mut()?.entities().spawn(Body::new([0.5, 0.0, 0.5]).unwrap()).id())
    });
    let saved = || {
        let saved = postgres::Options::new().open_read_only(&database.url()).unwrap();
        (
            saved.data_keys("tetravox.entity.").unwrap().len(),
            blocks(&saved, Region::new([0; 3], [0; 3])).len(),
        )
    };
    world.save().unwrap();
    assert_eq!(saved(), (1, 0));

    database.crash();
    assert!(server.simulation_mut().unwrap().entities().remove(id));
    world.material("gold").and_then(|gold| world.set([0, 0, 0], gold)).unwrap();
    assert!(world.save().is_err());
    database.start();
    eventually("a save", || server.update(&mut world).ok().and(world.save().ok()));
    assert_eq!((saved(), server.simulation_mut().unwrap().entities().len()), ((0, 1), 0));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_world_goes_into_the_database_and_out_again_without_loss() {
    let (database, folder) = (Postgres::new(), Folder::new());
    let (mut world, _) = store::create(folder.path("w"), Hills::new(5)).unwrap();
    world.add_material(MaterialDef::colored("unused", [1, 2, 3])).unwrap();
    let own = world.add_material(MaterialDef::colored("own", [4, 5, 6])).unwrap();
    world.fill(Region::new([-40, 60, 0], [40, 61, 1]), own).unwrap();
    let keys = [
        "plain".into(),
        "zero\0ü".into(),
        String::new(),
        (0..4000).map(|number| number.to_string()).collect::<String>(),
    ];
    keys.iter().for_each(|key| world.set_data(key, [key.as_bytes(), &[0, 255]].concat()));
    world.save().unwrap();
    drop(world);
    let script = "set 0 62 0 #123456 hip\nprop 3 62 0 door\nshrink 20 60 0 23 63 3 perch\nprop 5 62 0 perch\nprop 7 62 0 sign:Hi\n\
        set 1000000 -500 7 air\nset 9 62 0 water\ntick 3\n";
    folder.feed("edit w", script).text();

    let url = database.url();
    folder.run(&format!("copy {url} none")).fails(1, "holds no world");
    folder.run(&format!("copy w {url}")).text();
    folder.run(&format!("copy w {url}")).fails(1, "holds a world already");
    folder.run(&format!("copy {url} back")).text();
    let all = |name| {
        let (world, _) = store::open_read_only(folder.path(name)).unwrap();
        let list = world.materials();
        let data = Vec::from_iter(
            world.data_keys("").unwrap().into_iter().map(|key| (world.data(&key).unwrap(), key)),
        );
        let custom = ["unused", "own"].map(|name| list.definition(list.get(name).unwrap()).cloned());
        let perch =
            list.expand_prop(list.prop_block(list.find_prop("perch").unwrap())).unwrap().blocks().count();
        let regions =
            [Region::new([-42, 50, -2], [42, 64, 4]), Region::new([999_999, -501, 6], [1_000_001, -499, 8])];
        let saved = store::info(folder.path(name)).unwrap().chunks;
        (
            world.generator().identity(),
            saved,
            data,
            custom,
            perch,
            regions.map(|region| blocks(&world, region)),
        )
    };
    assert!(all("w") == all("back"));
    let served = Served::start(&folder, &url);
    let listing = "blocks -42 50 -2 42 64 4\ndata plain\n";
    assert_eq!(
        folder.feed(&format!("edit {}", served.invite), listing).text(),
        folder.feed("edit w", listing).text()
    );
    drop(database);
    let away = folder.run(&format!("serve {url}"));
    away.fails(1, "PostgreSQL: error connecting");
    assert!(!away.stderr.contains("hush"));
}

/// It is a copy of the world beside it, which a server then ran, and in which a player put two blocks.
#[test]
#[ignore = "needs PostgreSQL"]
fn the_database_of_release_2_opens_whole() {
    let (database, folder) = (Postgres::new(), Folder::new());
    database.restore(include_str!("../../release2/files/database.sql"));
    std::fs::write(folder.path("file"), include_bytes!("../../release2/files/world.tvx")).unwrap();
    folder.feed("edit file", "set 41 0 0 gold\nset 42 0 0 #123456 hip").text();
    folder.run(&format!("copy {} database", database.url())).text();

    // On the ground, the server's water has flowed on.
    let queries = "blocks -4 1 -4 19 5 15\nblocks 3 0 0 19 0 15\nblocks 40 0 0 42 0 0\nprops\nmarks";
    assert!(folder.feed("edit database", queries).text() == folder.feed("edit file", queries).text());
    let served = Served::start(&folder, &database.url());
    assert_eq!(folder.feed(&format!("edit {}", served.owner), "regions").json()[0]["name"], "home");
}
