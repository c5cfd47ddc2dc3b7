//! The sandbox's rules on a server, with a window or without.

use std::net::Ipv4Addr;
use std::ops::ControlFlow;
use std::sync::mpsc::{Sender, TryRecvError, channel};
use std::thread::JoinHandle;

use anyhow::{Result, anyhow};
use tetravox::console::PLAYER_KEY;
use tetravox::net::{self, Player, PlayerId, Server, ServerOptions};
use tetravox::prelude::*;
use tetravox::simulation::Simulation;
use tetravox::store::WorldFile;
use tetravox::world::ViewerId;

use super::appearance::Appearance;
use crate::game::animals::{self, Animals, Visitor};
use crate::player::SavedPlayer;
use crate::rules::Rules;

/// What is kept loaded around each group of players that has animals, beside a viewer's own margin.
const PASTURE_RADIUS: f64 = 32.0;

pub(crate) fn rules() -> net::Rules {
    let mut rules = net::Rules::creative();
    rules.personal_keys.push(PLAYER_KEY.into());
    rules
}

/// Runs a server until `should_continue` says no, and saves.
pub(crate) fn serve(
    world: &mut World,
    mut server: Server,
    mut should_continue: impl FnMut(&mut World) -> bool,
) -> Result<()> {
    Animals::replicate(&mut server);
    let mut animals = ServerAnimals::default();
    let served = server.run(world, |world, server, _| {
        animals.update(world, server);
        anyhow::Ok(if should_continue(world) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    });
    animals.viewers.into_iter().for_each(|viewer| world.remove_viewer(viewer));
    served
}

#[derive(Default)]
struct ServerAnimals {
    /// There are some while the world lives.
    animals: Option<Animals>,
    viewers: Vec<ViewerId>,
}

impl ServerAnimals {
    fn update(&mut self, world: &mut World, server: &mut Server) {
        match (Rules::of(world).lives, &self.animals) {
            (true, None) => {
                self.animals = Some(Animals::new(fastrand::u64(..)));
                server
                    .simulate(world, |_| ())
                    .unwrap_or_else(|error| tracing::error!(%error, "the world cannot live"));
            }
            (false, Some(_)) => {
                server.simulation_mut().into_iter().for_each(Animals::remove_all);
                server.stop_simulating();
                self.animals = None;
            }
            _ => {}
        }
        let (visitors, mut centers) = (Vec::from_iter(server.players().filter_map(visitor)), Vec::new());
        if let Some((animals, simulation)) = self.animals.as_mut().zip(server.simulation_mut()) {
            animals.update(world, simulation, &visitors, Simulation::TICK.as_secs_f64());
            centers = animals::centers(&visitors);
        }
        self.viewers
            .split_off(centers.len().min(self.viewers.len()))
            .into_iter()
            .for_each(|old| world.remove_viewer(old));
        for (place, center) in centers.iter().enumerate() {
            let area = Area::sphere(center.position, PASTURE_RADIUS);
            match self.viewers.get(place) {
                Some(&viewer) => world.move_viewer(viewer, area),
                None => self.viewers.push(world.add_viewer(area)),
            }
        }
    }
}

fn visitor(player: Player) -> Option<Visitor> {
    let replica = player.replica?;
    let focus = replica.appearance::<Appearance>().and_then(|appearance| appearance.focus).map(DVec3::from);
    let position =
        focus.filter(|focus| CellPos::containing(*focus).is_in_world()).unwrap_or(replica.position);
    let forward = DVec3::new(-replica.yaw.sin(), 0.0, -replica.yaw.cos());
    Some(Visitor { position, forward, threat: replica.is_on_ground.then_some(replica.position) })
}

/// A server for a world that was being played, on a thread of its own, so that guests do not wait for the host's frames.
pub(crate) struct Host {
    pub file: WorldFile,
    pub is_open_to_network: bool,
    /// The host's record goes into the world's own, where it is when they next play alone. Dropping it stops the server.
    records: Option<Sender<SavedPlayer>>,
    thread: Option<JoinHandle<(World, Result<()>)>>,
}

impl Host {
    pub(crate) fn listen(world: &mut World, host: PlayerId, is_open_to_network: bool) -> Result<Server> {
        let address = if is_open_to_network { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        Ok(Server::start(world, ServerOptions::new().listen((address, 0)).owner(host).rules(rules()))?)
    }

    #[allow(clippy::disallowed_methods, reason = "a browser never has a server")]
    pub(crate) fn start(mut world: World, server: Server, file: WorldFile) -> Self {
        let ((records, received), is_open_to_network) =
            (channel::<SavedPlayer>(), !server.address().ip().is_loopback());
        let thread = std::thread::spawn(move || {
            let served = serve(&mut world, server, |world| {
                loop {
                    match received.try_recv() {
                        Ok(record) => record.store(world),
                        Err(error) => return error == TryRecvError::Empty,
                    }
                }
            });
            (world, served)
        });
        Self { file, is_open_to_network, records: Some(records), thread: Some(thread) }
    }

    pub(crate) fn remember_player(&self, record: &SavedPlayer) {
        self.records.iter().for_each(|records| drop(records.send(record.clone())));
    }

    /// Stops the server, and gives its world back, saved or not.
    pub(crate) fn stop(&mut self) -> Result<World> {
        self.records = None;
        let ended = self.thread.take().and_then(|thread| thread.join().ok());
        let (world, served) =
            ended.ok_or_else(|| anyhow!("the server has failed, and the world is as it was last saved"))?;
        served.unwrap_or_else(|error| tracing::warn!(%error));
        Ok(world)
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        drop(self.stop());
    }
}
