//! What the server and the clients share: the saved progress, and their messages.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tetravox::net::{Message, PlayerId};
use tetravox::prelude::*;
use tetravox::{Error, Result};

use crate::missiles::Missile;

pub(crate) const GAME: &str = "outpost 1";
pub(crate) const REACH: f64 = 5.0;
pub(crate) const NIGHTS: u32 = 3;
pub(crate) const DAY_SECONDS: u32 = 180;
pub(crate) const NIGHT_SECONDS: u32 = 120;
pub(crate) const FULL_HEALTH: u32 = 10;
pub(crate) const FULL_HEARTH: u32 = 40;

/// A count of each of the [`ITEMS`].
pub(crate) type Goods = [u32; 3];
pub(crate) const ITEMS: [&str; 3] = ["wood", "stone", "wheat"];
pub(crate) const WHEAT: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Tool {
    Axe,
    Bow,
    Wall,
    Slope,
    Door,
    Seed,
    Bomb,
}

impl Tool {
    pub(crate) const ALL: [Self; 7] =
        [Self::Axe, Self::Bow, Self::Wall, Self::Slope, Self::Door, Self::Seed, Self::Bomb];

    pub(crate) fn cost(self) -> Goods {
        match self {
            Self::Axe | Self::Bow => [0; 3],
            Self::Wall => [0, 1, 0],
            Self::Slope => [1, 0, 0],
            Self::Door => [3, 0, 0],
            Self::Seed => [0, 0, 1],
            Self::Bomb => [0, 2, 1],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Default, Serialize, Deserialize)]
pub(crate) struct Keeper {
    pub wounds: u32,
    pub pack: Goods,
}

/// It is kept in the world's data, which is saved with the blocks and sent to every client.
#[derive(Clone, Debug, PartialEq, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub nights_held: u32,
    pub is_night: bool,
    /// Since dawn or dusk.
    pub seconds: u32,
    /// How many creatures have come out tonight.
    pub sent: u32,
    pub hearth_damage: u32,
    pub chest: Goods,
    pub keepers: BTreeMap<u64, Keeper>,
}

impl Progress {
    const KEY: &str = "outpost.progress";

    pub(crate) fn read(world: &World) -> Result<Option<Self>> {
        world.data(Self::KEY)?.map(|json| serde_json::from_slice(&json).map_err(Error::other)).transpose()
    }

    pub(crate) fn write(&self, world: &mut World) -> Result<()> {
        if Self::read(world)?.as_ref() != Some(self) {
            world.set_data(Self::KEY, serde_json::to_vec(self).map_err(Error::other)?);
        }
        Ok(())
    }

    pub(crate) fn keeper(&mut self, id: PlayerId) -> &mut Keeper {
        self.keepers.entry(id.0).or_default()
    }
}

/// What a player asks of the server. A direction is that of their eye.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Order {
    Wield(Tool, [f64; 3]),
    Use([f64; 3]),
    Eat,
    Store(usize),
    Take(usize),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum News {
    Notice(String),
    ChestOpened,
    Flying(Vec<Missile>),
    Blow([f64; 3]),
    Blast([f64; 3]),
}

impl Message for Order {
    const NAME: &'static str = "order";
}

impl Message for News {
    const NAME: &'static str = "news";
}
