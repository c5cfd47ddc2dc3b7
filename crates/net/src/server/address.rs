//! A server's socket and key, and the host that its invites name.

use std::net::{IpAddr, SocketAddr, UdpSocket};

use tetravox_world::World;

use crate::error::{NetError, Result};
use crate::sync::keys;
use crate::transport::ServerIdentity;

/// The world's key, which is made the first time.
pub(super) fn identity(world: &mut World) -> Result<ServerIdentity> {
    let saved = world.data(keys::IDENTITY)?.and_then(|private| ServerIdentity::from_private(&private));
    Ok(saved.unwrap_or_else(|| {
        let new = ServerIdentity::generate();
        world.set_data(keys::IDENTITY, new.private.clone());
        new
    }))
}

/// For port 0 it tries the world's last port first.
pub(super) fn bind(world: &mut World, address: SocketAddr) -> Result<UdpSocket> {
    if tetravox_platform::IS_BROWSER {
        return Err(NetError::Listen {
            address,
            cause: "a browser can join a server, but not be one".into(),
        });
    }
    let last = world.data(keys::PORT)?.and_then(|json| serde_json::from_slice::<u16>(&json).ok());
    let again =
        last.filter(|_| address.port() == 0).and_then(|port| UdpSocket::bind((address.ip(), port)).ok());
    let socket = again.map_or_else(|| UdpSocket::bind(address), Ok);
    let bound = socket.and_then(|socket| Ok((socket.local_addr()?.port(), socket)));
    let (port, socket) = bound.map_err(|cause| NetError::Listen { address, cause: cause.to_string() })?;
    if last != Some(port) {
        world.set_data(keys::PORT, port.to_string());
    }
    Ok(socket)
}

/// For a server that listens everywhere, this machine's address in its network.
pub(super) fn host(listening: IpAddr) -> String {
    match listening.is_unspecified() {
        #[cfg(not(target_family = "wasm"))]
        true => network_address(listening).to_string(),
        _ => listening.to_string(),
    }
}

#[cfg(not(target_family = "wasm"))]
fn network_address(listening: IpAddr) -> IpAddr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable =
        interfaces.iter().filter(|own| own.is_oper_up() && !own.is_loopback() && !own.is_link_local());
    let own = usable.map(if_addrs::Interface::ip).find(|own| own.is_ipv4() == listening.is_ipv4());
    own.unwrap_or(std::net::Ipv4Addr::LOCALHOST.into())
}
