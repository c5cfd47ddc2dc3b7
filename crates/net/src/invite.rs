//! The one line that lets a player in.

use std::fmt;
use std::net::Ipv6Addr;
use std::str::FromStr;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};

use crate::error::NetError;

/// The x and y of a P-256 public key.
pub(crate) type ServerKey = [u8; 64];
pub(crate) type Secret = [u8; 16];

/// Where a server is, its public key, and a secret. `to_string` and `parse` turn it into one line and back.
#[derive(Clone, PartialEq, Eq)]
pub struct Invite {
    pub(crate) host: String,
    pub(crate) port: u16,
    pub(crate) server_key: ServerKey,
    pub(crate) secret: Secret,
}

impl Invite {
    /// What every invite starts with.
    pub const PREFIX: &str = "tetravox://";

    /// The server's `HOST:PORT`.
    pub fn address(&self) -> String {
        match self.host.contains(':') {
            true => format!("[{}]:{}", self.host, self.port),
            false => format!("{}:{}", self.host, self.port),
        }
    }

    /// The same invite for another `HOST` or `HOST:PORT`, such as that of a router in front of the server.
    ///
    /// # Errors
    /// When the text is neither.
    pub fn at(&self, address: &str) -> Result<Self, NetError> {
        let rule = || NetError::Invalid("an address is HOST or HOST:PORT, such as example.org:4747".into());
        let (host, port) = split_address(address.trim()).ok_or_else(rule)?;
        Ok(Self { host, port: port.unwrap_or(self.port), ..*self })
    }
}

fn split_address(address: &str) -> Option<(String, Option<u16>)> {
    let as_v6 = |host: &str| host.trim_matches(['[', ']']).parse::<Ipv6Addr>().ok().map(|ip| ip.to_string());
    if let Some(host) = as_v6(address) {
        return Some((host, None));
    }
    let (host, port) = match address.rsplit_once(':') {
        Some((host, port)) => (host, Some(port.parse().ok().filter(|&port| port > 0)?)),
        None => (address, None),
    };
    let is_name = (1..=253).contains(&host.len())
        && host.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"-._".contains(&letter));
    Some((if is_name { host.to_ascii_lowercase() } else { as_v6(host)? }, port))
}

impl Invite {
    pub(crate) fn unreachable(&self, cause: impl ToString) -> NetError {
        let cause = crate::text::one_line(&cause.to_string());
        NetError::Unreachable(format!("cannot reach the server at {}: {cause}", self.address()))
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // In this order the last letter is never a - or a _, which messengers leave out of a link.
        let code = BASE64.encode([&self.server_key[..], &self.secret].concat());
        write!(f, "{}{}/{code}", Self::PREFIX, self.address())
    }
}

/// It leaves out the secret.
impl fmt::Debug for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Invite").field(&self.address()).finish()
    }
}

/// The key's and the secret's 80 bytes, in base64.
const CODE_LENGTH: usize = 107;

/// It passes over what copying adds: text before and after it, line breaks and invisible characters.
impl FromStr for Invite {
    type Err = NetError;

    fn from_str(text: &str) -> Result<Self, NetError> {
        let text = String::from_iter(text.split_whitespace());
        let start =
            text.to_ascii_lowercase().find(Self::PREFIX).ok_or(NetError::Invite("its start is missing"))?;
        let (address, code) =
            text[start + Self::PREFIX.len()..].split_once('/').ok_or(NetError::Invite("it is cut short"))?;
        let Some((host, Some(port))) = split_address(address) else {
            return Err(NetError::Invite("its address is not HOST:PORT"));
        };
        let code = BASE64.decode(String::from_iter(code.chars().filter(char::is_ascii).take(CODE_LENGTH)));
        let parts = code.as_ref().ok().and_then(|code| code.split_first_chunk());
        let parts = parts.and_then(|(key, secret)| Some((*key, secret.try_into().ok()?)));
        let (server_key, secret) = parts.ok_or(NetError::Invite("its end is cut short or changed"))?;
        Ok(Self { host, port, server_key, secret })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn invite() -> Invite {
        Invite { host: "::1".into(), port: 4747, server_key: [251; 64], secret: [255; 16] }
    }

    #[test]
    fn it_is_read_as_people_paste_it() {
        let line = invite().to_string();
        let wrapped = format!("{}\r\n{}", &line[..60], &line[60..]);
        let capital = line.replacen('t', "T", 1);
        let (marked, split) = (format!("[{line}]({line}) see you"), wrapped.replace("\r\n", "\u{200b}"));
        for text in
            [marked, split, format!(" <{line}>.\n"), format!(r#"{{"invite":"{line}"}}"#), wrapped, capital]
        {
            assert_eq!(text.parse::<Invite>().unwrap(), invite(), "{text}");
        }
        (0..line.len()).for_each(|length| assert!(line[..length].parse::<Invite>().is_err(), "{length}"));
    }

    #[test]
    fn it_moves_to_another_host_and_keeps_its_port_unless_told() {
        let at = |address| invite().at(address).map(|moved| moved.address()).ok();
        assert_eq!(at("Example.org").as_deref(), Some("example.org:4747"));
        assert_eq!(at("10.0.0.2:9").as_deref(), Some("10.0.0.2:9"));
        assert_eq!(at("fd00::2").as_deref(), Some("[fd00::2]:4747"));
        assert_eq!(at("[fd00::2]:9").as_deref(), Some("[fd00::2]:9"));
        assert_eq!([at(""), at("a/b"), at("a:0"), at("a:b")], [None, None, None, None]);
    }
}
