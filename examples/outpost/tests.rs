//! The whole game, played by two with their keys, and faster than life.

use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tetravox::app::Headless;
use tetravox::net::{PlayerKey, Role, Server};
use tetravox::prelude::*;
use tetravox::world::CellChange;

use crate::game::{self, Outpost};
use crate::host::{self, Host};
use crate::land::{FIELD, SLUICE};
use crate::state::*;

const ANN: usize = 0;
const BOB: usize = 1;
const DOOR: CellPos = CellPos::new(0, 4, 2);
const BED: DVec3 = DVec3::new(2.5, 4.3, -1.0);
const FAR_SIDE_OF_MOAT: [i32; 3] = [-16, -1, 0];

struct Session {
    world: World,
    server: Server,
    host: Host,
    players: [Headless<Outpost>; 2],
}

impl Session {
    fn start(path: &Path, keys: &[PlayerKey; 2]) -> Self {
        let (mut world, mut server, host) = host::start(path, Ipv4Addr::LOCALHOST).unwrap();
        let (invite, have_joined) = (server.invite(Role::Visitor), AtomicBool::new(false));
        // Joining and the first frame wait for the server.
        let players = std::thread::scope(|scope| {
            scope.spawn(|| {
                while !have_joined.load(Ordering::Relaxed) && server.update(&mut world).is_ok() {
                    std::thread::sleep(Duration::from_millis(5));
                }
            });
            let players = [(ANN, "Ann"), (BOB, "Bob")].map(|(player, name)| {
                let (app, game) = game::join(&invite, keys[player].clone(), name)?;
                app.headless(game).and_then(|mut run| run.frame().map(|()| run))
            });
            have_joined.store(true, Ordering::Relaxed);
            players.map(Result::unwrap)
        });
        Self { world, server, host, players }
    }

    #[track_caller]
    fn until(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..6000 {
            self.players.iter_mut().for_each(|player| player.wait(0.05).unwrap());
            let events = self.server.tick(&mut self.world).unwrap();
            self.host.tick(&mut self.world, &mut self.server, events).unwrap();
            if is_done(self) {
                return;
            }
        }
        panic!("waited in vain for {what}: {:?}", self.host.progress);
    }

    /// Looks at a point and taps keys, after the last swing is over.
    fn act(&mut self, player: usize, target: DVec3, keys: &[Button]) {
        let run = &mut self.players[player];
        run.wait(0.45).unwrap();
        look_at(run, target);
        keys.iter().for_each(|&key| run.tap(key).unwrap());
    }

    fn walk(&mut self, player: usize, [x, z]: [f64; 2]) {
        self.players[player].context().input.press(Button::W);
        self.until("the end of a walk", |session| {
            let run = &mut session.players[player];
            let eye = run.game().client.drawn_eye();
            look_at(run, DVec3::new(x, eye.y, z));
            (eye.x - x).hypot(eye.z - z) < 0.3
        });
        self.players[player].context().input.release_all();
    }

    fn until_shown(&mut self, player: usize, words: &str) {
        self.until(words, |session| session.players[player].shows(words));
    }

    fn until_seen(&mut self, what: &str, cell: impl Into<CellPos> + Copy, test: impl Fn(Block) -> bool) {
        self.until(what, |session| {
            session.players.iter_mut().all(|run| run.context().world.block(cell).is_some_and(&test))
        });
    }

    /// Both shoot at the nearest creature until dawn.
    fn hold_out(&mut self) {
        self.until("dawn", |session| {
            let mut entities = session.server.simulation_mut().unwrap().entities();
            for run in &mut session.players {
                let (eye, targets) =
                    (run.game().client.drawn_eye(), entities.iter_mut().map(|one| one.body.position()));
                let nearest = targets.min_by(|a, b| a.distance(eye).total_cmp(&b.distance(eye)));
                nearest.into_iter().for_each(|feet| look_at(run, feet + DVec3::Y * 0.7));
                [Button::Digit2, Button::Q].into_iter().for_each(|key| run.context().input.press(key));
            }
            let left = Vec::from_iter(entities.iter_mut().map(|one| (one.body.position(), one.travel())));
            assert!(session.host.progress.seconds < NIGHT_SECONDS - 1, "still alive: {left:?}");
            !session.host.progress.is_night
        });
        self.players.iter_mut().for_each(|run| run.context().input.release_all());
    }

    fn rest(&mut self) {
        self.act(ANN, BED, &[Button::E]);
        self.until_shown(BOB, "falls. Keep them from the hearth");
    }
}

fn look_at(run: &mut Headless<Outpost>, target: DVec3) {
    let camera = &mut run.context().view.camera;
    *camera = camera.looking_at(target);
}

fn is_in_state(state: usize) -> impl Fn(Block) -> bool {
    move |block| block.prop().is_some_and(|prop| prop.state() == state)
}

#[test]
fn two_gather_build_flood_the_moat_and_hold_three_nights_over_two_sittings() {
    let (folder, keys) = (tempfile::tempdir().unwrap(), [(); 2].map(|()| PlayerKey::generate()));
    let path = folder.path().join("outpost.tvx");
    let mut game = Session::start(&path, &keys);

    game.walk(ANN, [0.5, 8.0]);
    game.walk(BOB, [17.5, 2.0]);
    assert_eq!(game.world.block(FAR_SIDE_OF_MOAT).unwrap().liquid(), None);
    game.act(BOB, SLUICE.center() + DVec3::Y * 0.5, &[Button::E]);
    game.until_seen("the full moat", FAR_SIDE_OF_MOAT, |block| block.liquid_height() > 0.5);

    let soil = FIELD.center() - DVec3::Y * 0.5;
    game.act(ANN, FIELD.center(), &[Button::Q]);
    game.until_shown(ANN, "3 wheat");
    game.act(ANN, soil, &[Button::Digit6, Button::Q]);
    game.until_seen("the seedling", FIELD, is_in_state(1));
    game.act(ANN, soil, &[Button::Digit3, Button::Q]);
    game.until_shown(ANN, "You lack the goods");

    game.walk(ANN, [0.5, 4.5]);
    game.act(ANN, DOOR.center(), &[Button::E]);
    game.until_seen("the open door", DOOR, is_in_state(1));
    game.walk(ANN, [0.5, 0.5]);
    game.act(ANN, DVec3::new(2.5, 4.4, 1.5), &[Button::E]);
    game.until_shown(ANN, "Take 4 stone");
    game.players[ANN].click("Take 4 stone").unwrap();
    game.until_shown(ANN, "0 wood, 4 stone, 2 wheat");
    game.players[ANN].click("Take 4 wood").unwrap();
    game.until_shown(ANN, "4 wood, 4 stone");
    game.players[ANN].tap(Button::E).unwrap();
    game.act(ANN, DVec3::new(1.5, 4.0, -1.5), &[Button::Digit5, Button::Q]);
    game.until_seen("the new door", [1, 5, -2], is_in_state(0));
    game.act(ANN, DVec3::new(1.5, 4.5, -1.5), &[Button::Digit1, Button::Q]);
    game.until_seen("its chopping down", [1, 5, -2], Block::is_air);
    game.act(ANN, DVec3::new(1.5, 4.0, -1.5), &[Button::Digit3, Button::Q]);
    game.until_seen("the wall", [1, 4, -2], |block| block.shape() == Shape::CUBE && !block.is_air());
    game.walk(ANN, [0.5, 6.0]);
    let changes = game.world.subscribe_changes();
    game.act(ANN, DVec3::new(-8.0, 9.0, 20.0), &[Button::Digit7, Button::Q]);
    let is_dug =
        |cell: &CellChange| cell.before.solid_material().is_some() && cell.after.solid_material().is_none();
    game.until("the crater", |_| changes.drain().any(|change| change.cells().filter(is_dug).count() > 4));

    [[8.0, 8.0], [0.5, 8.0], [0.5, -0.5]].into_iter().for_each(|stop| game.walk(BOB, stop));
    game.walk(ANN, [0.5, 0.5]);
    game.act(ANN, DOOR.corner() + DVec3::new(0.05, 0.9, 0.5), &[Button::E]);
    game.until_seen("the shut door", DOOR, is_in_state(0));
    game.rest();
    game.until_seen("a creature at the door", DOOR, is_in_state(1));
    game.until("its replica", |game| game.players[BOB].game().client.entities().count() > 0);
    game.hold_out();
    let Session { mut world, server, host, players } = game;
    server.stop(&mut world).unwrap();
    drop((world, players));

    let mut game = Session::start(&path, &keys);
    assert!(game.host.progress == host.progress && host.progress.nights_held == 1, "{:?}", host.progress);
    assert!(game.world.block(FAR_SIDE_OF_MOAT).unwrap().liquid().is_some());
    for _ in 1..NIGHTS {
        game.rest();
        game.hold_out();
    }
    game.until_shown(BOB, "You have won");

    // With the door walled up and nobody shooting, only a burster's breach lets them in.
    let stone = game.world.material("stone").unwrap();
    game.world.fill(Region::new(DOOR, DOOR + IVec3::Y), stone).unwrap();
    game.rest();
    game.until_shown(BOB, "The hearth went out");
    assert_eq!((game.host.progress.nights_held, game.host.progress.chest), (NIGHTS, [0, 0, 1]));
}
