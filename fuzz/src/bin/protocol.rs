//! Any bytes as a frame of either side, and then as what that frame carries.
#![no_main]

use tetravox::net::internal::{
    FrameHeader, LOGIN_BYTES, Login, TO_SERVER_BYTES, ToClient, ToServer, apply_definition, decode,
    decode_chunk, encode,
};
use tetravox::prelude::*;

fn world() -> World {
    tetravox_fuzz::world(Void::new())
}

fn walk(mut body: Body) {
    let mut world = world();
    drop(world.load(Region::from(CellPos::containing(body.position())).grown(3)));
    body.step(&world, Intent::towards(DVec3::ONE));
    assert!(body.position().is_finite());
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    drop(String::from_utf8_lossy(input).parse::<tetravox::net::Invite>());
    let Some((&kind, body)) = input.split_first() else { return };
    let header =
        |limit| FrameHeader::parse((body.len() as u32 | u32::from(kind & 1) << 31).to_le_bytes(), limit).ok();
    let Some(large) = header(TO_SERVER_BYTES) else { return };
    header(LOGIN_BYTES).into_iter().for_each(|small| drop(decode::<Login>(small, body)));
    if let Ok((message, size)) = decode::<ToServer>(large, body) {
        let frame = encode(&message);
        let (header, again) = frame.split_first_chunk().unwrap();
        assert!(decode::<ToServer>(FrameHeader::parse(*header, TO_SERVER_BYTES).unwrap(), again).is_ok());
        match message.check(size).map(|()| message) {
            Ok(ToServer::Define(definition)) => drop(apply_definition(&mut world(), &definition)),
            Ok(ToServer::Edit { change, .. }) => drop(world().decode_change(&change)),
            Ok(ToServer::Place(_, body)) => walk(*body),
            _ => {}
        }
    }
    match decode::<ToClient>(large, body) {
        Ok((ToClient::Correction(_, body), _)) => walk(*body),
        // Packed here, so that the fuzzer gets under the compression.
        Ok((ToClient::Chunk(_, Ok(chunk)), _)) => {
            drop(decode_chunk(&mut world(), &tetravox::net::internal::pack(&chunk)))
        }
        _ => {}
    }
});
