//! Has rustdoc compile and run the code in the guides.
#![cfg(doctest)]

#[doc = include_str!("../README.md")]
struct Readme;

#[doc = include_str!("../docs/our-loop.md")]
struct OurLoop;

#[doc = include_str!("../docs/making-a-game.md")]
struct MakingAGame;

#[doc = include_str!("../docs/updating-a-game.md")]
struct UpdatingAGame;

#[doc = include_str!("../docs/web-games.md")]
struct WebGames;

#[doc = include_str!("../docs/their-loop.md")]
struct TheirLoop;

#[doc = include_str!("../docs/no-graphics.md")]
struct NoGraphics;

#[doc = include_str!("../docs/changes.md")]
struct Changes;

#[doc = include_str!("../docs/jobs.md")]
struct Jobs;

#[doc = include_str!("../docs/shapes.md")]
struct Shapes;

#[doc = include_str!("../docs/drawing.md")]
struct Drawing;

#[doc = include_str!("../docs/props.md")]
struct Props;

#[doc = include_str!("../docs/models.md")]
struct Models;

#[doc = include_str!("../docs/effects.md")]
struct Effects;

#[doc = include_str!("../docs/atmosphere.md")]
struct Atmosphere;

#[doc = include_str!("../docs/shaders.md")]
struct Shaders;

#[doc = include_str!("../docs/terrain.md")]
struct Terrain;

#[doc = include_str!("../docs/wilds.md")]
struct Wilds;

#[doc = include_str!("../docs/fitting.md")]
struct Fitting;

#[doc = include_str!("../docs/worlds.md")]
struct Worlds;

#[doc = include_str!("../docs/stores.md")]
struct Stores;

#[doc = include_str!("../docs/blueprints.md")]
struct Blueprints;

#[doc = include_str!("../docs/tools.md")]
struct Tools;

#[doc = include_str!("../docs/physics.md")]
struct Physics;

#[doc = include_str!("../docs/simulation.md")]
struct Simulation;

#[doc = include_str!("../docs/entities.md")]
struct Entities;

#[doc = include_str!("../docs/multiplayer.md")]
struct Multiplayer;

#[cfg(feature = "sound")]
#[doc = include_str!("../docs/sound.md")]
struct Sound;
