//! A client against a server that breaks the protocol.

use std::net::UdpSocket;
use std::time::Duration;

use tetravox_chunk::Region;
use tetravox_terrain::Flat;
use tetravox_world::Workers;

use super::*;
use crate::key::PlayerKey;
use crate::protocol::{ChunkAt, Closing, Definition, Outcome, Presence, Sighting, Subject, ToClient, encode};
use crate::transport::{Listener, ServerIdentity};

struct Trial {
    listener: Listener,
    invite: Invite,
}

impl Trial {
    fn new() -> Self {
        let identity = ServerIdentity::generate();
        let (server_key, listener) =
            (identity.public, Listener::start(UdpSocket::bind("127.0.0.1:0").unwrap(), identity).unwrap());
        Self {
            invite: Invite {
                host: "127.0.0.1".into(),
                port: listener.address.port(),
                server_key,
                secret: [0; 16],
            },
            listener,
        }
    }

    /// What a new client makes of some bytes after its welcome: its events, and why it has ended.
    fn run(&mut self, bytes: &[u8]) -> (Vec<ClientEvent>, String) {
        let Identity { name, version, settings, .. } = Flat::new().identity();
        let (generator, body) = ((name, version, settings), Body::new([0.0; 3]).unwrap().into());
        let welcome = Welcome {
            name: "a".into(),
            generator,
            lists_edited: true,
            spawn: [f64::NAN; 3],
            body,
            moves_freely: false,
        };
        let ending = Closing { reason: "the\nend".into(), may_resume: false };
        let [welcome, ready, ending] =
            [ToClient::Welcome(welcome), ToClient::Ready, ToClient::Closed(ending)]
                .map(|message| encode(&message));
        let invite = self.invite.clone();
        let client = std::thread::spawn(move || {
            let options = JoinOptions::new(PlayerKey::generate(), "a")
                .workers(Workers::without_threads(Duration::ZERO));
            let ((mut world, mut client), mut events) = (Client::join(&invite, options).unwrap(), Vec::new());
            loop {
                match client.update(&mut world) {
                    Ok(more) => events.extend(more),
                    Err(error) => return (events, error.to_string()),
                }
                client.entities().for_each(drop);
                std::thread::sleep(Duration::from_millis(1));
            }
        });
        let arrival = loop {
            match self.listener.next_arrival() {
                Some(arrival) => break arrival,
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        };
        arrival.pipe.send([&welcome[..], &ready, bytes, &ending].concat().into());
        client.join().unwrap()
    }
}

fn sightings(count: u64) -> ToClient {
    let pose = Pose::of(&Body::new([0.0; 3]).unwrap(), [0; 2]);
    let sighting = |id| Sighting { subject: Subject::Entity(EntityId(id)), pose, appearance: None };
    ToClient::Sightings((0..count).map(sighting).collect(), Vec::new())
}

fn change(bytes: Vec<u8>) -> ToClient {
    ToClient::Change { change: bytes.into(), is_flow: true, cause: None }
}

#[test]
fn a_bad_message_ends_the_connection_with_a_reason_and_text_stays_text() {
    let mut trial = Trial::new();
    let named =
        |name: &str| ToClient::Present(Presence { id: PlayerId(1), name: name.into(), role: Role::Owner });
    for (bytes, words) in [
        (u32::MAX.to_le_bytes().to_vec().into(), "the limit is"),
        (encode(&99_u8), "cannot be read"),
        (encode(&ToClient::Chunk(ChunkAt([0; 3].into()), Ok(vec![0].into()))), "not asked for"),
        (encode(&ToClient::Answered(1, Outcome::Applied)), "out of turn"),
        (encode(&named("a\x1b[2J")), "a player that there cannot be"),
        (encode(&sightings(400)), "more than a client sees"),
        (encode(&change(vec![1, 9])), "cut short"),
        (encode(&ToClient::Define(Definition::KnownProp("../x".into()))), "prop"),
    ] {
        let (_, reason) = trial.run(&bytes);
        assert!(reason.contains(words), "wanted {words:?}: {reason}");
    }
    let (events, reason) = trial.run(&encode(&ToClient::Chat(Some("a\r".into()), "b\x07".into())));
    assert!(
        matches!(&events[..], [ClientEvent::Chat { from: Some(from), text }] if from == "a " && text == "b "),
        "{events:?}"
    );
    assert_eq!(reason, "the end");
}

#[test]
fn mutated_messages_never_make_it_panic() {
    let (mut trial, mut random, mut world) =
        (Trial::new(), fastrand::Rng::with_seed(6), World::new(Flat::new()).unwrap());
    let filled = world
        .material("#102030")
        .and_then(|color| world.fill(Region::new([0; 3], [40, 1, 1]), color))
        .unwrap();
    let sound = [
        change(world.encode_change(&filled).unwrap()),
        sightings(2),
        ToClient::Correction(3, Body::new([1e9, 0.0, 0.0]).unwrap().into()),
        ToClient::Edited(vec![ChunkAt([1 << 25, -1 << 25, 0].into())]),
    ];
    let reasons = (0..120).map(|round| {
        let mut bytes = encode(&sound[round % sound.len()]).to_vec();
        let place = random.usize(5..bytes.len());
        bytes[place] = [0, 1, 127, 128, 255, random.u8(..)][random.usize(..6)];
        trial.run(&bytes).1
    });
    let taken = reasons.filter(|reason| reason == "the end").count();
    assert!((20..115).contains(&taken), "{taken}");
}
