//! A player who flies and builds. It says all that the game says, but shares one world with the other bots and takes
//! in none of the server's changes, so that the bots leave the processor to the server.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use tetravox::console::PLAYER_KEY;
use tetravox::net::internal::{
    Applicant, ChunkAt, Pose, Receiver, Steps, Stream, TO_CLIENT_BYTES, ToClient, ToServer, WireIntent, dial,
    encode,
};
use tetravox::net::{Invite, PlayerKey};
use tetravox::physics::Mode;
use tetravox::prelude::*;
use tetravox::world::{CellChange, Change};

/// The bots stay within this many blocks of the spawn, so each is sent nearly every edit.
const RANGE: f64 = 160.0;
const FRAME: Duration = Duration::from_millis(50);
const FRAMES_PER_BLOCK: u64 = 10;
/// How many chunks the one that streams is always waiting for.
const STREAM_WINDOW: usize = 64;

#[derive(Clone, Copy)]
pub(crate) enum Part {
    Builder {
        is_timed: bool,
    },
    /// It builds too. If it streams, it fetches untouched land without end, as one that lacks the generator would.
    Watcher {
        streams: bool,
    },
}

#[derive(Default)]
pub(crate) struct Tally {
    pub edits: usize,
    pub corrections: usize,
    pub chunks: usize,
    pub delays: Vec<Duration>,
}

pub(crate) struct Crowd {
    world: RefCell<World>,
    /// When each timed block was placed.
    placed: RefCell<HashMap<CellPos, Instant>>,
    pub tally: RefCell<Tally>,
}

impl Crowd {
    pub(crate) fn new() -> Self {
        let mut world = World::new(Wilds::new(0)).unwrap();
        let middle = CellPos::containing(world.generator().spawn());
        world
            .load(Region::new(middle + IVec3::new(-200, -64, -200), middle + IVec3::new(200, 160, 200)))
            .unwrap();
        Self { world: world.into(), placed: RefCell::default(), tally: RefCell::default() }
    }

    fn height_at(&self, point: DVec3) -> f64 {
        let (world, above) =
            (self.world.borrow(), point.with_y(self.world.borrow().generator().spawn().y + 150.0));
        ground_height(&world, above, 200.0).ok().flatten().unwrap_or(point.y)
    }
}

struct Bot {
    body: Body,
    /// The inputs since the start, for making them again after a correction.
    inputs: Vec<WireIntent>,
    goal: DVec3,
    random: fastrand::Rng,
    serial: u64,
    /// How many chunks it has streamed.
    streamed: i32,
    outbox: Vec<u8>,
}

impl Bot {
    fn say(&mut self, message: &ToServer) {
        self.outbox.extend(encode(message));
    }

    fn edit(&mut self, crowd: &Crowd, change: &Change) {
        self.serial += 1;
        let change = crowd.world.borrow().encode_change(change).unwrap().into();
        self.say(&ToServer::Edit { serial: self.serial, change });
    }

    fn choose_goal(&mut self, crowd: &Crowd) {
        let [x, z] = [(); 2].map(|()| (self.random.f64() * 2.0 - 1.0) * RANGE);
        self.goal = crowd.world.borrow().generator().spawn() + DVec3::new(x, 0.0, z);
    }

    fn frame(&mut self, crowd: &Crowd, number: u64, is_timed: bool) {
        let feet = self.body.position();
        let way = (self.goal - feet).with_y(0.0);
        if way.length() < 4.0 {
            self.choose_goal(crowd);
        }
        if number.is_multiple_of(FRAMES_PER_BLOCK) {
            let ground = crowd.height_at(feet);
            self.goal.y = ground + 8.0;
            let cell = CellPos::containing(feet.with_y(ground + 1.0));
            let brick = crowd.world.borrow().materials().get("brick").unwrap();
            let block = Block::new(Shape::SLOPE, brick);
            let old = crowd.world.borrow_mut().set(cell, block).unwrap();
            self.edit(crowd, &Change::from_iter([CellChange::new(cell, old, block)]));
            // The game saves its player twice a second, and has that saved once a second.
            let record = format!(
                r#"{{"position":{:?},"hotbar":{:?}}}"#,
                feet.to_array(),
                ["a slot of the hotbar in about as many letters as it takes"; 9]
            );
            self.edit(crowd, &Change::default().with_data(PLAYER_KEY, Some(record.into())));
            if number.is_multiple_of(2 * FRAMES_PER_BLOCK) {
                self.say(&ToServer::Save);
            }
            crowd.tally.borrow_mut().edits += 1;
            match is_timed && old != block {
                true => crowd.placed.borrow_mut().insert(cell, Instant::now()),
                false => crowd.placed.borrow_mut().remove(&cell),
            };
        }
        let intent =
            Intent::towards(way.normalize_or_zero().with_y(((self.goal.y - feet.y) / 4.0).clamp(-0.5, 1.0)))
                .into();
        let intents = vec![intent; 3];
        intents.iter().for_each(|&intent: &WireIntent| self.body.step(&crowd.world.borrow(), intent.into()));
        self.inputs.extend(&intents);
        let (through, look) = (self.inputs.len() as u64, Pose::angles([(-way.x).atan2(-way.z), -0.5]));
        self.say(&ToServer::Steps(Steps { through, intents, end: self.body.position().into(), look }));
    }

    fn stream(&mut self, crowd: &Crowd, count: usize) {
        let first = CellPos::containing(crowd.world.borrow().generator().spawn()).chunk();
        let next =
            |number: i32| ChunkAt(first + IVec3::new(8 + number / 52, number % 4 - 1, number / 4 % 13 - 6));
        self.say(&ToServer::Fetch((self.streamed..).take(count).map(next).collect()));
        self.streamed += count as i32;
    }
}

async fn listen(crowd: &Crowd, bot: &RefCell<Bot>, receiver: &mut Receiver, part: Part) {
    loop {
        let (message, _) = receiver.read(TO_CLIENT_BYTES).await.unwrap();
        let (mut bot, mut tally) = (bot.borrow_mut(), crowd.tally.borrow_mut());
        match message {
            ToClient::Closed(closing) => panic!("a bot was put out: {}", closing.reason),
            ToClient::Edited(chunks) => {
                chunks.chunks(256).for_each(|some| bot.say(&ToServer::Fetch(some.to_vec())))
            }
            ToClient::Chunk(..) => {
                tally.chunks += 1;
                if matches!(part, Part::Watcher { streams: true }) {
                    bot.stream(crowd, 1);
                }
            }
            ToClient::Correction(through, mut body) => {
                tally.corrections += 1;
                bot.inputs[through as usize..]
                    .iter()
                    .for_each(|&intent| body.step(&crowd.world.borrow(), intent.into()));
                bot.body = *body;
            }
            ToClient::Change { change, .. } if matches!(part, Part::Watcher { .. }) => {
                let change = crowd.world.borrow_mut().decode_change(&change).unwrap();
                let placed =
                    change.cells().filter_map(|changed| crowd.placed.borrow_mut().remove(&changed.cell));
                tally.delays.extend(placed.map(|placed| placed.elapsed()));
            }
            _ => {}
        }
    }
}

/// It plays until it is dropped.
pub(crate) async fn play(crowd: Rc<Crowd>, invite: Invite, number: usize, part: Part) {
    let (key, name, game) = (PlayerKey::generate(), format!("bot{number}"), String::new());
    let applicant = Applicant { invite, key, name, game, session: 1, is_unseen: false };
    let Stream { connection: _connection, mut sender, mut receiver } = dial(&applicant).await.unwrap();
    let (body, random) = (Body::new(DVec3::ZERO).unwrap(), fastrand::Rng::with_seed(number as u64));
    let mut bot = Bot {
        body,
        inputs: Vec::new(),
        goal: DVec3::ZERO,
        random,
        serial: 0,
        streamed: 0,
        outbox: Vec::new(),
    };
    bot.choose_goal(&crowd);
    bot.body.teleport(bot.goal.with_y(crowd.height_at(bot.goal) + 8.0)).unwrap();
    bot.body.set_mode(Mode::Fly);
    bot.say(&ToServer::Place(0, bot.body.clone().into()));
    if matches!(part, Part::Watcher { streams: true }) {
        bot.stream(&crowd, STREAM_WINDOW);
    }
    let bot = RefCell::new(bot);
    let acting = async {
        let mut frames = tokio::time::interval(FRAME);
        for frame in 0.. {
            frames.tick().await;
            bot.borrow_mut().frame(&crowd, frame, matches!(part, Part::Builder { is_timed: true }));
            let bytes = std::mem::take(&mut bot.borrow_mut().outbox);
            sender.write_all(&bytes).await.unwrap();
        }
    };
    tokio::join!(acting, listen(&crowd, &bot, &mut receiver, part));
}
