//! The thread that reads the log, carries the news, and tries for the lock on the simulation. It polls, since the news
//! change in every tick anyway, and a notification would be lost while it is disconnected.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use postgres::Client;
use postgres::types::Type;

use super::connections::{Lock, failed};
use super::state::{Found, Shared};
use super::{leadership, tables};
use crate::error::{NetError, Result};
use crate::protocol::{pack, unpack};
use crate::sync::{keys, lock};

const POLL_INTERVAL: Duration = Duration::from_millis(10);
const RETRY_INTERVAL: Duration = Duration::from_millis(200);
const LOCK_INTERVAL: Duration = Duration::from_millis(250);
/// After the database has been away, the server that simulated has this long to take its lock again.
const HEAD_START: Duration = Duration::from_secs(2);
const PRUNE_INTERVAL: Duration = Duration::from_secs(10);
/// With this many saves or news that the tick has not taken, reading waits.
const MOST_WAITING: usize = 1024;
/// PostgreSQL's own limit for a value.
const MOST_BYTES: usize = 1 << 30;

struct Poller<'a> {
    shared: &'a Shared,
    /// The revision of the last save that has been read, and the ID of the last news.
    cursor: i64,
    last_news: i64,
    tried_lock: Option<Instant>,
    may_lead_from: Instant,
    pruned: Instant,
}

/// Runs until the sender of `stop` is dropped.
pub(super) fn poll(shared: &Shared, cursor: i64, stop: &Receiver<()>) {
    let mut poller = Poller {
        shared,
        cursor,
        last_news: 0,
        tried_lock: None,
        may_lead_from: Instant::now(),
        pruned: Instant::now(),
    };
    let (mut client, mut has_failed) = (None, false);
    loop {
        let connected = client.take().map_or_else(|| poller.connect(), Ok);
        match connected.and_then(|mut connected| poller.poll(&mut connected).map(|()| connected)) {
            Ok(connected) => client = Some(connected),
            Err(error) if !has_failed => tracing::warn!(%error, "the database is away"),
            Err(_) => {}
        }
        if std::mem::replace(&mut has_failed, client.is_none()) && client.is_some() {
            tracing::info!("the database is back");
        }
        lock(&shared.state).is_away = has_failed;
        if has_failed {
            poller.may_lead_from = Instant::now() + HEAD_START;
        }
        if stop.recv_timeout(if has_failed { RETRY_INTERVAL } else { POLL_INTERVAL })
            != Err(RecvTimeoutError::Timeout)
        {
            return;
        }
    }
}

fn decode<T: serde::de::DeserializeOwned>(packed: &[u8]) -> Result<T> {
    postcard::from_bytes(&unpack(packed, MOST_BYTES)?).map_err(NetError::malformed)
}

impl Poller<'_> {
    fn connect(&mut self) -> Result<Client> {
        let mut client = self.shared.address.connect()?;
        let ends = "SELECT revision, (SELECT coalesce(max(id), 0) FROM tetravox_news) FROM tetravox_world";
        let ends =
            client.query_one(ends, &[]).and_then(|row| Ok((row.try_get::<_, i64>(0)?, row.try_get(1)?)));
        let revision;
        (revision, self.last_news) = ends.map_err(failed)?;
        let mut state = lock(&self.shared.state);
        state.news_out.clear();
        state.found.push_back(match revision < self.cursor {
            true => Found::Fatal(NetError::Database(
                "the database has gone back in time: start the server again".into(),
            )),
            false => Found::Reconnected,
        });
        Ok(client)
    }

    fn poll(&mut self, client: &mut Client) -> Result {
        if lock(&self.shared.state).found.len() >= MOST_WAITING {
            return Ok(());
        }
        self.exchange_news(client)?;
        self.read_log(client)?;
        if self.tried_lock.is_none_or(|tried| tried.elapsed() >= LOCK_INTERVAL) {
            self.try_to_lead(client)?;
        }
        if self.pruned.elapsed() >= PRUNE_INTERVAL {
            self.pruned = Instant::now();
            // The last save stays, so that a server that has missed some finds the gap.
            let prune = "DELETE FROM tetravox_news WHERE sent_at < now() - interval '10 seconds'; \
                 DELETE FROM tetravox_log WHERE revision < (SELECT revision FROM tetravox_log \
                 WHERE saved_at > now() - interval '1 hour' ORDER BY revision LIMIT 1)";
            client.batch_execute(prune).map_err(failed)?;
        }
        Ok(())
    }

    /// Says whether there was anything.
    fn read_log(&mut self, client: &mut Client) -> Result<bool> {
        let later = "SELECT revision, serial, CASE WHEN server <> $2 THEN body END FROM tetravox_log \
             WHERE revision > $1 ORDER BY revision LIMIT 256";
        let rows =
            client.query_typed(later, &[(&self.cursor, Type::INT8), (&self.shared.server, Type::INT8)]);
        let rows = rows.map_err(failed)?;
        for row in &rows {
            let read = || {
                Ok((
                    row.try_get::<_, i64>(0)?,
                    row.try_get::<_, i64>(1)?,
                    row.try_get::<_, Option<&[u8]>>(2)?,
                ))
            };
            let (revision, serial, body) = read().map_err(failed)?;
            let found = match body {
                _ if revision != self.cursor + 1 => Found::Fatal(NetError::Database(
                    "this server has missed over an hour of saves: start it again".into(),
                )),
                Some(body) => {
                    decode(body).map_or_else(Found::Fatal, |pieces| Found::Foreign(revision, pieces))
                }
                None => Found::Own(revision, serial as u64),
            };
            self.cursor = revision;
            lock(&self.shared.state).found.push_back(found);
        }
        Ok(!rows.is_empty())
    }

    fn exchange_news(&mut self, client: &mut Client) -> Result {
        let (outgoing, server) = (std::mem::take(&mut lock(&self.shared.state).news_out), self.shared.server);
        for news in outgoing {
            let body = pack(&postcard::to_stdvec(&news).expect("postcard can write every message"));
            // Under the lock, IDs are committed in their order, so a reader passes over none.
            let key = Lock::News.key();
            let add = format!(
                "INSERT INTO tetravox_news (server, body) SELECT $1, $2 FROM pg_advisory_xact_lock({key})"
            );
            client.query_typed(&add, &[(&server, Type::INT8), (&body, Type::BYTEA)]).map_err(failed)?;
        }
        let later = "SELECT id, server, CASE WHEN server <> $2 THEN body END FROM tetravox_news WHERE id > $1 ORDER BY id";
        for row in client
            .query_typed(later, &[(&self.last_news, Type::INT8), (&server, Type::INT8)])
            .map_err(failed)?
        {
            let read =
                || Ok((row.try_get(0)?, row.try_get::<_, i64>(1)?, row.try_get::<_, Option<&[u8]>>(2)?));
            let (other, body);
            (self.last_news, other, body) = read().map_err(failed)?;
            let news = body.and_then(|body| decode(body).ok());
            let mut state = lock(&self.shared.state);
            let has_room = state.news_in.len() < MOST_WAITING;
            state.news_in.extend(news.filter(|_| has_room).map(|news| (other as u64, news)));
        }
        Ok(())
    }

    /// For a server that has the lock, this finds out whether its connection still stands.
    fn try_to_lead(&mut self, client: &mut Client) -> Result {
        let Ok(mut writer) = self.shared.writer.try_lock() else { return Ok(()) };
        self.tried_lock = Some(Instant::now());
        let shared = self.shared;
        let may_begin = Instant::now() >= self.may_lead_from;
        shared.write(&mut writer, |connection, _| {
            leadership::resume(shared, connection)?;
            if lock(&shared.state).own_term.is_some() || !may_begin {
                return connection.batch_execute("SELECT").map_err(failed);
            }
            if let Some(term) = leadership::try_to_begin(connection)? {
                // The last leader's blocks come before its entities.
                while self.read_log(client)? {}
                let data = keys::SIMULATION.iter().map(|prefix| tables::data_from(client, prefix, true));
                let data = data.collect::<Result<Vec<_>, _>>().map_err(failed)?.concat();
                let mut state = lock(&shared.state);
                (state.own_term, state.has_lock) = (Some(term), true);
                state.found.push_back(Found::Lead(term, data));
            }
            Ok(())
        })
    }
}
