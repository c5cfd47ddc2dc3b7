use std::time::Duration;

use tetravox_chunk::{Block, Region};
use tetravox_edit::{Action, Editor};
use tetravox_net::{ClientEvent, Command, Role, Rules};
use tetravox_shape::Shape;
use tetravox_terrain::Flat;
use tetravox_world::Area;

use crate::kit::{Guest, Hosted, blocks, eventually, name_at, options};
use crate::relay::Relay;

const ROUNDS: i32 = 300;

/// A few cells where eight chunks meet, so that most edits cross another's.
fn site() -> Region {
    Region::new([-2, -2, -2], [1, 1, 1])
}

/// A cell that only one builder ever writes, and only once.
fn own_cell(builder: usize, round: i32) -> [i32; 3] {
    [round, 5, 40 + builder as i32]
}

struct Builder {
    guest: Guest,
    editor: Editor,
    relay: Relay,
}

impl Builder {
    fn edit(&mut self, random: &mut fastrand::Rng) {
        let world = &mut self.guest.world;
        let name = ["air", "brick", "glass", &format!("#{:06x}", random.u32(..1 << 24))][random.usize(..4)]
            .to_owned();
        let block =
            Block::new([Shape::CUBE, Shape::SLOPE][random.usize(..2)], world.material(&name).unwrap());
        let [a, b] = [(); 2].map(|()| [(); 3].map(|()| random.i32(-2..2)));
        let action = match random.u8(..8) {
            0 => Action::Undo,
            1 => Action::Fill { region: Region::new(a, b), block },
            2 => return world.set_data(format!("key {}", random.u8(..3)), name),
            3 => return world.remove_data(format!("key {}", random.u8(..3))),
            _ => Action::Set(vec![(a.into(), block)]),
        };
        drop(self.editor.perform(world, &action));
    }
}

#[test]
fn eight_clients_on_a_bad_network_all_end_up_with_the_world_of_the_server() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(20));
    let path = folder.path().join("w");
    let mut hosted = Hosted::start(tetravox_store::create(&path, Flat::new()).unwrap().0, Rules::creative());
    // One cell of the site is refused, so predictions are taken back too.
    hosted.command(Command::Protect("corner".into(), Region::new([1; 3], [1; 3])));
    let invite = hosted.invite(Role::Builder);
    let join = |number: u64| {
        let relay = Relay::new(&invite, number);
        let mut guest = eventually("a connection", || Guest::join(&relay.invite, options("b")).ok());
        guest.world.set_autosave(Some(Duration::from_millis(300)));
        // Half of them keep the chunks loaded, and the others drop them again and again.
        if number.is_multiple_of(2) {
            guest.world.add_viewer(Area::region(site()).unwrap());
        }
        Builder { editor: Editor::new().with_author(guest.client.id().into()), guest, relay }
    };
    let mut builders = std::thread::scope(|scope| {
        Vec::from_iter((0..8).map(|number| scope.spawn(move || join(number))))
            .into_iter()
            .map(|joining| joining.join().unwrap())
            .collect::<Vec<_>>()
    });
    for builder in &mut builders {
        builder
            .guest
            .world
            .add_viewer(Area::region(Region::new(own_cell(0, 0), own_cell(8, ROUNDS))).unwrap());
        builder.guest.world.finish_loading();
    }

    for round in 0..ROUNDS {
        for (number, builder) in builders.iter_mut().enumerate() {
            // Two are cut off for longer than a connection lasts, and two for less.
            let outage = [0, 0, 20, 20, 200, 200, 0, 0][number];
            builder.relay.cut((30..30 + outage).contains(&round));
            // An edit waits for a chunk that is not at hand, and that would hold up all of them.
            if builder.guest.world.is_loaded(site()) || round < 20 {
                builder.edit(&mut random);
            }
            let gold = builder.guest.world.material("gold").unwrap();
            builder.guest.world.set(own_cell(number, round), gold).unwrap();
            builder.guest.update();
            if round == 260 {
                builder.guest.world.unload_unwanted();
            }
        }
        if round == 245 {
            // It loses what it has not saved, and the clients send that again.
            drop(hosted);
            hosted = Hosted::start(tetravox_store::open(&path).unwrap().0, Rules::creative());
        }
        std::thread::sleep(Duration::from_millis(50));
    }

    for builder in &mut builders {
        builder.guest.until("a save", |guest| guest.client.is_connected() && guest.world.save().is_ok());
    }
    let data =
        |world: &tetravox_world::World| [0, 1, 2].map(|number| world.data(&format!("key {number}")).unwrap());
    let (all, saved) =
        (Region::new([-2, -2, -2], own_cell(8, ROUNDS)), tetravox_store::open_read_only(&path).unwrap().0);
    let truth = (hosted.blocks(all), hosted.with(move |serving| data(&serving.world)));
    assert!((blocks(&saved, all), data(&saved)) == truth, "the file differs from the server");
    for (number, Builder { guest, .. }) in builders.iter_mut().enumerate() {
        guest.until("the server's blocks", |guest| (blocks(&guest.world, all), data(&guest.world)) == truth);
        assert!(
            (0..ROUNDS).all(|round| name_at(&saved, own_cell(number, round)) == "gold"),
            "{number} has lost an edit"
        );
        assert!(
            guest.events.iter().any(|event| matches!(event, ClientEvent::Resumed)),
            "{number} never resumed"
        );
    }
    assert_eq!(name_at(&saved, [1; 3]), "air");
    assert!(
        builders
            .iter()
            .flat_map(|builder| &builder.guest.events)
            .any(|event| matches!(event, ClientEvent::Refused(_)))
    );
}
