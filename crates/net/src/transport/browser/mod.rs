//! WebTransport in a browser, whose page holds the connections.

mod stream;
mod thread;

use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use ring::digest::{SHA256, digest};
pub(crate) use stream::{Connection, RecvStream, SendStream};
use tetravox_platform::SystemTime;
use tetravox_platform::browser::page;
pub(crate) use tetravox_platform::browser::waiting::delay as sleep;
pub(crate) use thread::NetworkThread;

use super::certificate::{DAY, ServerIdentity, certificate};
use super::pipe::Arrival;
use crate::error::Result;
use crate::invite::Invite;
use crate::key::random;

/// Connects, and opens a stream.
pub(super) async fn connect(invite: &Invite) -> Result<(Connection, (SendStream, RecvStream))> {
    // The server's clock may be in another week than ours.
    let now = SystemTime::now();
    let hashes = [now - 7 * DAY, now, now + 7 * DAY]
        .map(|time| digest(&SHA256, &certificate(&invite.server_key, time)).as_ref().to_vec());
    // Made first, so that giving up closes it.
    let (connection, halves) = stream::parts(u32::from_le_bytes(random()));
    let arguments = serde_json::json!({ "id": connection.id(), "url": format!("https://{}/", invite.address()), "hashes": hashes });
    page::start::<()>("connect", &arguments, &[]).await.map_err(|cause| invite.unreachable(cause))?;
    Ok((connection, halves))
}

pub(crate) async fn timeout<T>(limit: Duration, work: impl Future<Output = T>) -> std::io::Result<T> {
    tokio::select! {
        biased;
        output = work => Ok(output),
        () = sleep(limit) => Err(std::io::ErrorKind::TimedOut.into()),
    }
}

/// A browser cannot listen, so there never is one.
pub(crate) struct Listener {
    pub address: SocketAddr,
}

impl Listener {
    pub(crate) fn start(_: UdpSocket, _: ServerIdentity) -> Result<Self, String> {
        Err("a browser can join a server, but not be one".into())
    }

    pub(crate) fn next_arrival(&mut self) -> Option<Arrival> {
        None
    }
}
