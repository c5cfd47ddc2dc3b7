//! A client's side of making a connection.

use std::cmp::Ordering;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use wtransport::{ClientConfig, Endpoint};

use super::certificate::{WRONG_KEY, trusting};
use super::stream::{Stream, lost, quic_settings, statement};
use crate::error::{NetError, Result};
use crate::invite::Invite;
use crate::key::PlayerKey;
use crate::protocol::{Login, VERSION, encode};
use crate::text::one_line;

/// UDP does not tell that nobody listens, so only this does.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
const LOGIN_TIMEOUT: Duration = Duration::from_secs(20);

/// Who wants to join, and where.
#[derive(Clone, Debug)]
pub struct Applicant {
    /// Where.
    pub invite: Invite,
    /// Who.
    pub key: PlayerKey,
    /// The name that they would like.
    pub name: String,
    /// As in the rules.
    pub game: String,
    /// The same each time that one client connects.
    pub session: u64,
    /// Whether it is a tool, which others do not see.
    pub is_unseen: bool,
}

/// A socket that the server can answer. For a server on this machine, no other machine can reach it.
fn socket_for(server: SocketAddr) -> std::io::Result<UdpSocket> {
    let own: IpAddr = match (server.is_ipv4(), server.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    UdpSocket::bind((own, 0))
}

async fn connect(invite: &Invite) -> Result<wtransport::Connection, String> {
    let found = tokio::net::lookup_host((invite.host.as_str(), invite.port))
        .await
        .map_err(|cause| cause.to_string())?;
    let server = found.min_by_key(SocketAddr::is_ipv6).ok_or("its name has no address")?;
    let settings = ClientConfig::builder()
        .with_bind_socket(socket_for(server).map_err(|cause| cause.to_string())?)
        .with_custom_tls_and_transport(trusting(&invite.server_key), quic_settings());
    let endpoint = Endpoint::client(settings.build()).map_err(|cause| cause.to_string())?;
    endpoint.connect(format!("https://{server}/")).await.map_err(|cause| cause.to_string())
}

/// A stream to the invite's server, on which nothing has been said.
///
/// # Errors
/// When no server answers, or one with another key does.
pub async fn open(invite: &Invite) -> Result<Stream> {
    let silence = "no answer came. Check that it runs, and that UDP to its port is let through";
    let connection =
        tokio::time::timeout(CONNECT_TIMEOUT, connect(invite)).await.unwrap_or(Err(silence.into()));
    let connection = connection.map_err(|cause| match cause.contains(WRONG_KEY) {
        true => NetError::Refused(format!("a server answers at {}, but {WRONG_KEY}", invite.address())),
        false => NetError::Unreachable(format!(
            "cannot reach the server at {}: {}",
            invite.address(),
            one_line(&cause)
        )),
    })?;
    let halves = connection.open_bi().await.map_err(lost)?.await.map_err(lost)?;
    Ok(Stream::new(connection, halves))
}

fn check_version(server: u32) -> Result {
    let advice = match server.cmp(&VERSION) {
        Ordering::Equal => return Ok(()),
        Ordering::Greater => "update Tetravox here",
        Ordering::Less => "ask its owner to update Tetravox there",
    };
    let versions =
        format!("the server speaks version {server} of the protocol, and this program version {VERSION}");
    Err(NetError::Refused(format!("{versions}: {advice}")))
}

/// Connects and logs in. The stream's next message is the server's welcome, or its refusal.
///
/// # Errors
/// As for [`open`], and when the server speaks another version.
pub async fn dial(applicant: &Applicant) -> Result<Stream> {
    let Applicant { invite, key, name, game, session, is_unseen } = applicant.clone();
    let log_in = async {
        let mut stream = open(&invite).await?;
        stream.greet().await?;
        check_version(stream.receiver.greeting().await?)?;
        let signature = key.sign(&statement(&invite.server_key, &stream.receiver.array().await?));
        let login =
            Login { key: key.public(), signature, secret: invite.secret, name, game, session, is_unseen };
        stream.write(&encode(&login)).await.map(|()| stream)
    };
    tokio::time::timeout(LOGIN_TIMEOUT, log_in).await.map_err(lost)?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mismatch_says_which_side_to_update() {
        assert!(check_version(VERSION).is_ok());
        assert!(check_version(VERSION + 1).unwrap_err().to_string().ends_with("update Tetravox here"));
        assert!(check_version(VERSION - 1).unwrap_err().to_string().ends_with("update Tetravox there"));
    }
}
