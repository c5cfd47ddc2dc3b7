//! The server's side: the days and the nights, and who has fallen.

use std::net::Ipv4Addr;
use std::path::Path;

use tetravox::edit::{Action, Editor};
use tetravox::net::{PlayerId, Rules, Server, ServerEvent, ServerOptions};
use tetravox::prelude::*;
use tetravox::terrain::Rng;
use tetravox::{Result, store};

use crate::creatures::{self, Creature};
use crate::land::{Valley, WOODS};
use crate::missiles::{self, Missile};
use crate::orders;
use crate::state::*;

const TICKS_A_SECOND: u64 = 20;

pub(crate) struct Host {
    pub progress: Progress,
    pub missiles: Vec<Missile>,
    pub rng: Rng,
    pub ticks: u64,
}

/// All that a rule may change in a tick.
pub(crate) struct Turn<'a> {
    pub host: &'a mut Host,
    pub world: &'a mut World,
    pub server: &'a mut Server,
}

pub(crate) fn start(path: &Path, address: Ipv4Addr) -> Result<(World, Server, Host)> {
    let (mut world, _) = store::Options::new().open_or_create(path, Valley::new())?;
    world.add_viewer(Area::sphere(DVec3::ZERO, WOODS + 24.0));
    world.finish_loading();
    let progress = match Progress::read(&world)? {
        Some(progress) => progress,
        None => {
            Valley::new().settle(&mut world).map(|()| Progress { chest: [4, 4, 1], ..Progress::default() })?
        }
    };
    progress.write(&mut world)?;

    let mut rules = Rules::default();
    (rules.game, rules.max_players) = (GAME.into(), 4);
    let mut server = Server::start(&mut world, ServerOptions::new().listen((address, 0)).rules(rules))?;
    server.simulate(&mut world, |_| ())?;
    server.replicate(|creature: &Creature| creature.kind);
    let rng = Rng::new(progress.nights_held.into());
    Ok((world, server, Host { progress, missiles: Vec::new(), rng, ticks: 0 }))
}

impl Host {
    pub(crate) fn tick(
        &mut self,
        world: &mut World,
        server: &mut Server,
        events: Vec<ServerEvent>,
    ) -> Result<()> {
        self.ticks += 1;
        let turn = &mut Turn { host: self, world, server };
        for event in events {
            if let ServerEvent::Message { from, payload, .. } = event
                && let Some(order) = payload.read()
            {
                orders::obey(turn, from, order)?;
            }
        }
        missiles::fly(turn)?;
        if turn.host.ticks.is_multiple_of(TICKS_A_SECOND) && !turn.players().is_empty() {
            creatures::act(turn)?;
            turn.keep_time()?;
        }
        self.progress.write(world)
    }
}

impl Turn<'_> {
    pub(crate) fn players(&self) -> Vec<(PlayerId, Body)> {
        self.server
            .players()
            .filter_map(|player| Some((player.id, self.server.body(player.id)?.clone())))
            .collect()
    }

    /// Unlike a bare edit, an action leaves no half of a door.
    pub(crate) fn perform(&mut self, action: Action) -> Result<()> {
        Ok(Editor::new().perform(self.world, &action).map(drop)?)
    }

    /// Throws a player back. One who falls wakes beyond the moat without their pack.
    pub(crate) fn wound(&mut self, id: PlayerId, wounds: u32, push: DVec3) -> Result<()> {
        let Some(mut body) = self.server.body(id).cloned() else { return Ok(()) };
        let keeper = self.host.progress.keeper(id);
        keeper.wounds += wounds;
        body.set_velocity(push);
        if keeper.wounds >= FULL_HEALTH {
            (*keeper, body) = (Keeper::default(), Body::new(self.world.generator().spawn())?);
            self.server.send(id, &News::Notice("You fell, and your pack is lost.".into()))?;
        }
        self.server.set_body(id, body);
        Ok(())
    }

    fn keep_time(&mut self) -> Result<()> {
        let (progress, players) = (self.host.progress.clone(), self.players().len() as u32);
        let (night, left) = (progress.nights_held + 1, creatures::count(self.server));
        let is_to_send = progress.sent < night * (2 + players) + 2;
        self.host.progress.seconds += 1;
        if !progress.is_night && progress.seconds >= DAY_SECONDS {
            self.begin(true, format!("Night {night} falls. Keep them from the hearth!"))
        } else if progress.hearth_damage >= FULL_HEARTH {
            self.host.progress.chest = [0; 3];
            self.begin(
                false,
                "The hearth went out, and the chest was plundered. Try that night again.".into(),
            )
        } else if progress.is_night && (progress.seconds >= NIGHT_SECONDS || !is_to_send && left == 0) {
            self.host.progress.nights_held = night;
            let words = if night == NIGHTS {
                "The outpost stands. You have won!"
            } else {
                "Dawn. The hearth still burns."
            };
            self.begin(false, words.into())
        } else if progress.is_night && is_to_send && progress.seconds % 2 == 1 {
            creatures::send(self)
        } else {
            Ok(())
        }
    }

    fn begin(&mut self, is_night: bool, words: String) -> Result<()> {
        let progress = &mut self.host.progress;
        (progress.is_night, progress.seconds, progress.sent, progress.hearth_damage) = (is_night, 0, 0, 0);
        // Or the last seed could be eaten.
        progress.chest[WHEAT] = progress.chest[WHEAT].max(1);
        creatures::strike(self, |_| Some((u32::MAX, DVec3::ZERO)))?;
        Ok(self.server.broadcast(&News::Notice(words))?)
    }
}
