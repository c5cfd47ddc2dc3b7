//! Bots on the real `tetravox serve`, with the default world, on loopback. It reads `/proc`, so it needs Linux.
//!
//! `cargo bench -p tetravox-sandbox --features postgres --bench crowd [-- WORD]` runs the rows that have the word.

mod bot;
#[cfg(all(unix, feature = "postgres"))]
#[expect(dead_code, reason = "only the tests restore a dump")]
#[path = "../../../../tests/commands/postgres/cluster.rs"]
mod cluster;
mod process;

use std::rc::Rc;
use std::time::{Duration, Instant};

use tetravox::net::{Answer, Client, ClientEvent, Command, Invite, JoinOptions, PlayerKey, Status};
use tetravox::prelude::*;

use bot::{Crowd, Part};
use process::{Served, loopback_bytes, processor_seconds};

/// A server's tick times are those of its last minute.
const MEASURED: Duration = Duration::from_secs(60);
const WARM_UP: Duration = Duration::from_secs(5);

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let is_wanted = |name: &str| name.contains(&filter).then(|| println!("\n{name}")).is_some();
    if is_wanted("join") {
        join(&Served::default_world());
    }
    for players in
        [20, 50, 100, 200].into_iter().filter(|players| is_wanted(&format!("file, {players} players, still")))
    {
        measure(&[Served::default_world()], players, false);
    }
    if is_wanted("file, 200 players, streaming") {
        measure(&[Served::default_world()], 200, true);
    }
    #[cfg(all(unix, feature = "postgres"))]
    for servers in
        [1, 2].into_iter().filter(|servers| is_wanted(&format!("postgres, 200 players on {servers}")))
    {
        let database = cluster::Postgres::new();
        measure(&Vec::from_iter((0..servers).map(|_| Served::start(&database.url(), None))), 200, false);
    }
}

/// A real client, from nothing to all the chunks of the default view.
fn join(served: &Served) {
    let (begun, bytes) = (Instant::now(), loopback_bytes());
    let (mut world, mut client) =
        Client::join(&served.invite, JoinOptions::new(PlayerKey::generate(), "new")).unwrap();
    println!("  let in after {:.2} s", begun.elapsed().as_secs_f64());
    for radius in [32.0, View::DEFAULT_DISTANCE] {
        world.add_viewer(Area::sphere(world.generator().spawn(), radius));
        while {
            client.update(&mut world).unwrap();
            world.update();
            world.pending_columns() > 0
        } {
            std::thread::sleep(Duration::from_millis(4));
        }
        let (seconds, kilobytes) = (begun.elapsed().as_secs_f64(), (loopback_bytes() - bytes) / 1000);
        println!(
            "  {radius} blocks around after {seconds:.2} s and {kilobytes} KB, both ways with all headers"
        );
    }
}

fn status(invite: &Invite) -> Status {
    let (mut world, mut client) =
        Client::join(invite, JoinOptions::new(PlayerKey::generate(), "meter").for_script()).unwrap();
    client.command(Command::Status).unwrap();
    loop {
        for event in client.update(&mut world).unwrap() {
            if let ClientEvent::Answer(_, Ok(Answer::Status(status))) = event {
                return status;
            }
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// The bots are dealt out among the servers. The last server's first one times the edits of the first server's.
fn measure(servers: &[Served], players: usize, streams: bool) {
    let crowd = Rc::new(Crowd::new());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    tokio::task::LocalSet::new().block_on(&runtime, async {
        for number in 0..players {
            let part = match number {
                _ if number == servers.len() - 1 => Part::Watcher { streams },
                _ => Part::Builder { is_timed: number % servers.len() == 0 },
            };
            tokio::task::spawn_local(bot::play(crowd.clone(), servers[number % servers.len()].invite.clone(), number, part));
            tokio::time::sleep(Duration::from_millis(23)).await;
        }
        tokio::time::sleep(WARM_UP).await;
        crowd.tally.take();
        let seconds = || Vec::from_iter(servers.iter().map(Served::id).chain([std::process::id()]).map(processor_seconds));
        let (used, bytes) = (seconds(), loopback_bytes());
        tokio::time::sleep(MEASURED).await;

        let (mut tally, per_second) = (crowd.tally.take(), |amount: f64| amount / MEASURED.as_secs_f64());
        let cores = Vec::from_iter(seconds().iter().zip(used).map(|(now, before)| per_second(now - before)));
        let megabytes = per_second((loopback_bytes() - bytes) as f64) / 1e6;
        for (served, cores) in servers.iter().zip(&cores) {
            let invite = served.invite.clone();
            let status = tokio::task::spawn_blocking(move || status(&invite)).await.unwrap();
            let Status { tick_ms, tick_p99_ms, tick_max_ms, chunks, players, .. } = status;
            println!(
                "  server: {players} players, tick {tick_ms:.1} ms, 99% {tick_p99_ms:.1}, most {tick_max_ms:.1}; \
                 {cores:.2} cores, {} MiB at most, {chunks} chunks",
                served.peak_mebibytes()
            );
        }
        tally.delays.sort_unstable();
        let delay = |percent: usize| tally.delays[(tally.delays.len() - 1) * percent / 100].as_secs_f64() * 1e3;
        println!("  an edit reaches a neighbour in {:.0} ms, 99% {:.0}, most {:.0}", delay(50), delay(99), delay(100));
        let [edits, corrections, chunks] = [tally.edits, tally.corrections, tally.chunks].map(|count| per_second(count as f64));
        println!("  a second: {edits:.0} blocks, {corrections:.0} corrections, {chunks:.0} chunks, {megabytes:.2} MB on loopback");
        println!("  the bots take {:.2} cores", cores[servers.len()]);
    });
}
