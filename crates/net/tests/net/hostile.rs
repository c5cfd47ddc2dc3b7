//! Clients that break the protocol, on a server of the test's own.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tetravox_chunk::{Chunk, ChunkPos, MaterialDef, Region};
use tetravox_net::internal::{
    ChunkAt, Definition, Login, Outcome, Steps, TO_SERVER_BYTES, ToClient, ToServer, VERSION, encode, pack,
};
use tetravox_net::{Command, PlayerKey, Role, Rules, ServerEvent};
use tetravox_physics::{Body, Intent};
use tetravox_terrain::Flat;
use tetravox_world::{Change, Workers, World};

use crate::kit::{Guest, Hosted, options};
use crate::raw::Raw;

fn frame(body: &[u8], is_packed: bool) -> Vec<u8> {
    [&(body.len() as u32 | u32::from(is_packed) << 31).to_le_bytes()[..], body].concat()
}

fn edit(serial: u64, change: impl FnOnce(&mut World) -> Change) -> ToServer {
    let mut world =
        World::builder(Flat::new()).workers(Workers::without_threads(Duration::ZERO)).build().unwrap();
    let change = change(&mut world);
    ToServer::Edit { serial, change: world.encode_change(&change).unwrap().into() }
}

fn filling(region: Region) -> impl FnOnce(&mut World) -> Change {
    move |world| world.material("brick").and_then(|brick| world.fill(region, brick)).unwrap()
}

#[test]
fn a_bad_message_ends_only_its_own_connection_and_with_a_reason() {
    let hosted = Hosted::flat();
    let (invite, mut bystander) = (hosted.invite(Role::Builder), hosted.join(Role::Builder, "Ann"));
    let repeated = |message: ToServer, times| encode(&message).repeat(times);
    let chunks = |count| ToServer::Fetch((0..count).map(|x| ChunkAt([x, 9, 0].into())).collect());
    let steps = Steps { intents: vec![Intent::default().into(); 13], ..Steps::default() };
    let cases = [
        (frame(&[200, 1, 2], false), "cannot be read"),
        (frame(&[2, 0], false), "bytes follow its end"),
        ((TO_SERVER_BYTES as u32 + 1).to_le_bytes().to_vec(), "the limit is 4194304"),
        (frame(&pack(&vec![0; TO_SERVER_BYTES + 1]), true), "the limit is 4194304"),
        (frame(b"not zstd", true), "not packed"),
        (repeated(ToServer::Chat("a".repeat(401)), 1), "401 characters"),
        (repeated(ToServer::Steps(steps), 1), "13 steps"),
        (repeated(chunks(257), 1), "257 chunks"),
        (repeated(ToServer::Forget(ChunkAt([i32::MAX, 0, 0].into())), 1), "cannot be read"),
        (repeated(ToServer::Edit { serial: 1, change: vec![1, 2].into() }, 1), "cut short"),
        (repeated(edit(1, filling(Region::new([0, 0, 0], [200, 0, 0]))), 1), "holds more than it may"),
        (repeated(ToServer::Chat("a".into()), 60), "chatted too often"),
        (repeated(ToServer::Command(0, Command::Regions), 400), "commands too often"),
        (repeated(ToServer::Forget(ChunkAt::try_from([0; 3]).unwrap()), 60_000), "messages too often"),
        (repeated(chunks(256), 600), "too many chunks"),
    ];
    for (bytes, words) in cases {
        let mut raw = Raw::join(&invite);
        raw.write(&bytes);
        let reason = raw.reason();
        assert!(reason.contains(words), "wanted {words:?}: {reason}");
    }
    bystander.put([0, 0, 0], "gold");
    assert_eq!([0, 200].map(|x| hosted.name_at([x, 0, 0])), ["gold", "air"]);
    assert!(!bystander.events.iter().any(|event| matches!(event, tetravox_net::ClientEvent::Lost(_))));
}

#[test]
fn a_login_needs_the_version_and_the_key() {
    let hosted = Hosted::flat();
    let greeting = |version: u32| [*b"TVOX", version.to_le_bytes()].concat();
    let login = Login {
        key: [1; 32],
        signature: vec![2; 64],
        secret: [0; 16],
        name: "a".into(),
        game: String::new(),
        session: 0,
        is_unseen: false,
    };
    for (bytes, words) in [
        (greeting(VERSION + 1), "speaks version 2"),
        (b"GET / HTTP/1.1\r\n".to_vec(), "not Tetravox"),
        ([greeting(VERSION), frame(&[0; 2000], false)].concat(), "the limit is 1024"),
        ([greeting(VERSION), encode(&login).to_vec()].concat(), "signature"),
    ] {
        let mut raw = Raw::open(&hosted.invite(Role::Owner));
        raw.write(&bytes);
        let first = raw.runtime.block_on(raw.stream.receiver.array::<40>()).unwrap();
        assert_eq!(first[..8], greeting(VERSION));
        assert!(raw.reason().contains(words), "{words}");
    }
    assert!(hosted.with(|serving| serving.events.is_empty()));
}

fn outcome(raw: &mut Raw, message: &ToServer) -> Outcome {
    raw.send(message);
    raw.wait_for(|answer| if let ToClient::Answered(_, outcome) = answer { Some(outcome) } else { None })
}

fn storing(key: &str, length: usize) -> impl FnOnce(&mut World) -> Change {
    move |_| Change::default().with_data(key, Some(vec![0; length]))
}

#[test]
fn an_edit_cannot_write_the_records_of_the_server_or_data_without_end() {
    let hosted = Hosted::flat();
    let (before, mut raw) = (hosted.invite(Role::Owner), Raw::join(&hosted.invite(Role::Owner)));
    let refused = [("tetravox.server.invite/owner", 16), ("tetravox.entity.0,0,0/1", 2), ("large", 70_000)];
    for (serial, (key, length)) in (1..).zip(refused) {
        assert!(matches!(outcome(&mut raw, &edit(serial, storing(key, length))), Outcome::Refused(_)));
    }
    let full =
        (100..300).map(|serial| outcome(&mut raw, &edit(serial, storing(&serial.to_string(), 65_000))));
    assert_eq!(full.take_while(|outcome| *outcome == Outcome::Applied).count(), (8 << 20) / 65_060);
    assert_eq!(hosted.invite(Role::Owner), before);
}

#[test]
fn an_edit_that_comes_again_is_not_made_again_whatever_it_did() {
    let (hosted, key, cell) = (Hosted::flat(), PlayerKey::generate(), |x| Region::new([x, 0, 0], [x, 0, 0]));
    let (invite, mut ann) = (hosted.invite(Role::Builder), hosted.join(Role::Builder, "Ann"));
    ann.put([1, 0, 0], "brick");
    // One that builds, one that finds its block there, one of data, and one that is refused.
    let edits = [
        edit(1, filling(cell(0))),
        edit(2, filling(cell(1))),
        edit(3, storing("k", 1)),
        edit(4, storing("k", 70_000)),
    ];
    let mut first = Raw::join_as(&invite, &key);
    edits.iter().for_each(|edit| _ = outcome(&mut first, edit));
    ann.sees([0, 0, 0], "brick");
    ann.world.set_data("k", "hers");
    [0, 1].into_iter().for_each(|x| ann.put([x, 0, 0], "gold"));

    let mut again = Raw::join_as(&invite, &key);
    let outcomes = edits.map(|edit| outcome(&mut again, &edit));
    assert!(
        matches!(outcomes, [Outcome::Duplicate, Outcome::Duplicate, Outcome::Duplicate, Outcome::Refused(_)]),
        "{outcomes:?}"
    );
    assert_eq!([0, 1].map(|x| hosted.name_at([x, 0, 0])), ["gold"; 2]);
    assert_eq!(hosted.with(|serving| serving.world.data("k").unwrap().unwrap()), b"hers");
}

#[test]
fn mutated_messages_never_harm_the_server() {
    let (hosted, mut random) = (Hosted::flat(), fastrand::Rng::with_seed(4));
    let with_sign = |world: &mut World| {
        let sign = world.prop("sign:hi").unwrap();
        world
            .fill(Region::new([30, 0, 0], [33, 1, 1]), world.materials().prop_block(sign))
            .unwrap()
            .with_data("k", Some(vec![1]))
    };
    let with_definition = |world: &mut World| {
        let feed = world.subscribe_changes();
        world.add_material(MaterialDef::colored("mine", [1, 2, 3])).unwrap();
        feed.drain().next().unwrap()
    };
    let sound = [
        edit(1, with_sign),
        edit(1, with_definition),
        ToServer::Define(Definition::Prop("p".into(), vec![3, 0, 0, 0, 1, b'p', 0, 4, 0, 0].into())),
        ToServer::Place(1, Body::new([1e9, 0.0, 0.0]).unwrap().into()),
        ToServer::Steps(Steps {
            through: 9,
            intents: vec![Intent::towards([1.0; 3]).into(); 3],
            end: [1e300; 3],
            look: [9; 2],
        }),
        ToServer::Skyline(ChunkAt([1 << 25, 0, -1 << 25].into())),
        ToServer::Fetch(vec![ChunkAt([1 << 25; 3].into())]),
        ToServer::Command(1, Command::Protect("a".into(), Region::WORLD)),
    ];
    let (invite, mut survived) = (hosted.invite(Role::Owner), 0);
    let mut raw = Raw::join(&invite);
    for round in 0..400 {
        let mut message = sound[round % sound.len()].clone();
        if let ToServer::Edit { serial, .. } = &mut message {
            *serial = round as u64 + 1;
        }
        let mut bytes = encode(&message).to_vec();
        let place = random.usize(5..bytes.len());
        bytes[place] = [0, 1, 127, 128, 255, random.u8(..)][random.usize(..6)];
        raw.write(&[bytes, encode(&ToServer::Skyline(ChunkAt([7, 7, 7].into()))).to_vec()].concat());
        let is_alive = raw.wait_for(|message| match message {
            ToClient::Skyline(at, _) if at.0.y == 7 => Some(true),
            ToClient::Closed(_) => Some(false),
            _ => None,
        });
        survived += usize::from(is_alive);
        if !is_alive {
            raw = Raw::join(&invite);
        }
    }
    assert!((100..380).contains(&survived), "{survived}");
}

#[test]
fn a_client_that_stops_reading_holds_up_nobody_and_is_dropped() {
    let hosted = Hosted::flat();
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|name| hosted.join(Role::Builder, name));
    let mut deaf = Raw::join(&hosted.invite(Role::Builder));
    deaf.send(&ToServer::Fetch((0..256).map(|x| ChunkAt([x, -1, 0].into())).collect()));
    let mut random = fastrand::Rng::with_seed(1);
    let has_left =
        || hosted.with(|serving| serving.events.iter().any(|event| matches!(event, ServerEvent::Left(_))));
    // Each round is over 500 KB for everyone, which cannot be packed, and ends only when Bob has it all.
    let rounds = (0..40).position(|round| {
        (0..8).for_each(|key| {
            ann.world.set_data(key.to_string(), Vec::from_iter((0..65_000).map(|_| random.u8(..))))
        });
        ann.put([round, 0, 0], "gold");
        bob.sees([round, 0, 0], "gold");
        deaf.idle(Duration::from_millis(5));
        has_left()
    });
    assert!(rounds.is_some_and(|rounds| rounds > 14), "{rounds:?}");
    bob.until("its leaving", |bob| bob.client.players().count() == 2);
}

#[test]
fn a_chunk_that_takes_for_ever_holds_up_nobody() {
    let gate = Arc::new(Mutex::new(()));
    let (shut, passed) = (gate.lock().unwrap(), gate.clone());
    let slow = move |position: ChunkPos| {
        drop((position.x == 9).then(|| passed.lock()));
        Chunk::AIR
    };
    let hosted = Hosted::start(
        World::builder(slow).workers(Workers::new(2).unwrap()).build().unwrap(),
        Rules::creative(),
    );
    let join = || Guest::join(&hosted.invite(Role::Builder), options("a").generator(|_| Chunk::AIR)).unwrap();
    let (mut waiting, mut ann, mut bob) = (join(), join(), join());
    let gold = waiting.world.material("gold").unwrap();
    waiting.world.set([9 * 32, 0, 0], gold).unwrap();
    waiting.update();
    for x in 0..3 {
        ann.put([x, 0, 0], "brick");
        bob.sees([x, 0, 0], "brick");
    }
    drop(shut);
    bob.sees([9 * 32, 0, 0], "gold");
}
