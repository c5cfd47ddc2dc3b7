//! Connections to the database.

use std::sync::Mutex;
use std::time::Duration;

use postgres::{Client, Config, NoTls};

use crate::error::{NetError, Result};
use crate::sync::lock;

const NETWORK_TIMEOUT: Duration = Duration::from_secs(10);
const IDLE_READERS: usize = 4;

/// With these, the locks of a server that hangs or is cut off are soon free again.
const SESSION_SETTINGS: &str = "SET synchronous_commit = on; SET idle_in_transaction_session_timeout = '30s'; \
     SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3";

/// The numbers of the advisory locks. Each goes with that of the world's table.
#[derive(Clone, Copy)]
pub(super) enum Lock {
    Starting = 1,
    Simulating = 2,
    News = 3,
}

impl Lock {
    /// The arguments of PostgreSQL's functions for it.
    pub(super) fn key(self) -> String {
        format!("'tetravox_world'::regclass::integer, {}", self as i32)
    }
}

/// What has gone wrong, with its causes. It never holds the address, which may have a password.
pub(super) fn failed(error: postgres::Error) -> NetError {
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
    NetError::Database(format!("PostgreSQL: {}", Vec::from_iter(causes.map(ToString::to_string)).join(": ")))
}

#[derive(Clone)]
pub(super) struct Address(Config);

impl Address {
    pub(super) fn parse(url: &str) -> Result<Self> {
        let mut config: Config = url.parse().map_err(failed)?;
        config
            .connect_timeout(NETWORK_TIMEOUT)
            .tcp_user_timeout(NETWORK_TIMEOUT)
            .keepalives_idle(NETWORK_TIMEOUT);
        config.application_name("tetravox");
        Ok(Self(config))
    }

    pub(super) fn connect(&self) -> Result<Client> {
        let mut client = self.0.connect(NoTls).map_err(failed)?;
        client.batch_execute(SESSION_SETTINGS).map_err(failed).map(|()| client)
    }
}

/// What a store reads through.
pub(super) enum Readers {
    /// Each read sees the latest save.
    Pool(Address, Mutex<Vec<Client>>),
    /// All reads see one moment.
    Snapshot(Mutex<Client>),
}

impl Readers {
    pub(super) fn snapshot(address: &Address) -> Result<Self> {
        let mut client = address.connect()?;
        let begin =
            "SET idle_in_transaction_session_timeout = 0; BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
        client.batch_execute(begin).map_err(failed).map(|()| Self::Snapshot(client.into()))
    }

    pub(super) fn read<T>(&self, query: impl Fn(&mut Client) -> Result<T, postgres::Error>) -> Result<T> {
        let (address, idle) = match self {
            Self::Snapshot(client) => return query(&mut lock(client)).map_err(failed),
            Self::Pool(address, idle) => (address, idle),
        };
        let kept = lock(idle).pop();
        // One that was kept may be from before a restart.
        let (found, client) = match kept.and_then(|mut client| Some((query(&mut client).ok()?, client))) {
            Some(done) => done,
            None => {
                address.connect().and_then(|mut client| Ok((query(&mut client).map_err(failed)?, client)))?
            }
        };
        let mut idle = lock(idle);
        if idle.len() < IDLE_READERS {
            idle.push(client);
        }
        Ok(found)
    }
}
