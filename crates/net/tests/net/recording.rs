//! What version 1 of the protocol said on a real connection. While the version stays, so must every message's bytes.

use std::collections::BTreeSet;
use std::fmt::Debug;

use base64::prelude::{BASE64_STANDARD as BASE64, Engine};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tetravox_net::Role;
use tetravox_net::internal::{
    FrameHeader, Login, TO_CLIENT_BYTES, ToClient, ToServer, VERSION, decode, encode, unpack,
};

use crate::kit::Hosted;
use crate::raw::Raw;

struct Frame {
    /// `login`, `client` or `server`.
    from: &'static str,
    kind: &'static str,
    bytes: Vec<u8>,
}

fn recording() -> Vec<Frame> {
    assert_eq!(VERSION, 1, "a new version needs a recording of its own");
    let lines = include_str!("../../../../tests/release2/files/protocol-1.txt").lines();
    let frame = |line: &'static str| {
        let [from, kind, text] = Vec::from_iter(line.split(' ')).try_into().unwrap();
        Frame { from, kind, bytes: BASE64.decode(text).unwrap() }
    };
    lines.filter(|line| !line.starts_with('#')).map(frame).collect()
}

/// A frame's message without its compression, whose bytes are not promised.
fn plain(frame: &[u8]) -> Vec<u8> {
    if frame[3] >> 7 == 1 { unpack(&frame[4..], TO_CLIENT_BYTES).unwrap() } else { frame[4..].to_vec() }
}

fn assert_comes_back<T: Serialize + DeserializeOwned + Debug>(frame: &Frame) {
    let (header, body) = frame.bytes.split_first_chunk().unwrap();
    let (message, _) = decode::<T>(FrameHeader::parse(*header, TO_CLIENT_BYTES).unwrap(), body).unwrap();
    assert_eq!(format!("{message:?}").split([' ', '(']).next(), Some(frame.kind));
    assert_eq!(plain(&encode(&message)), plain(&frame.bytes), "{message:?}");
}

#[test]
fn every_kind_of_message_is_read_and_written_as_it_was_recorded() {
    let mut kinds = BTreeSet::new();
    for frame in recording() {
        match frame.from {
            "login" => assert_comes_back::<Login>(&frame),
            "client" => assert_comes_back::<ToServer>(&frame),
            _ => assert_comes_back::<ToClient>(&frame),
        }
        kinds.insert((frame.from, frame.kind));
    }
    assert_eq!(kinds.len(), 1 + 13 + 20);
}

#[test]
fn a_server_answers_the_recorded_player_as_it_did() {
    let (hosted, recording) = (Hosted::flat(), recording());
    let until_the_second_login = recording[1..].split(|frame| frame.from == "login").next().unwrap();
    let mut raw = Raw::join(&hosted.invite(Role::Owner));
    for frame in until_the_second_login {
        match (frame.from, frame.kind) {
            ("client", _) => raw.write(&frame.bytes),
            ("server", "Answered" | "Answer" | "Chunk") => {
                raw.wait_for(|message| (plain(&encode(&message)) == plain(&frame.bytes)).then_some(()));
            }
            _ => {}
        }
    }
    assert_eq!([[0, 0, 0], [1, 0, 0]].map(|cell| hosted.name_at(cell)), ["#aa3322", "jelly"]);
}
