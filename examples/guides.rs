//! Has rustdoc compile and run the code in the guides.
#![cfg(doctest)]

#[doc = include_str!("../README.md")]
struct Readme;

#[doc = include_str!("../docs/games/our-loop.md")]
struct OurLoop;

#[doc = include_str!("../docs/games/making-a-game.md")]
struct MakingAGame;

#[doc = include_str!("../docs/games/updating-a-game.md")]
struct UpdatingAGame;

#[doc = include_str!("../docs/games/web-games.md")]
struct WebGames;

#[doc = include_str!("../docs/embedding/their-loop.md")]
struct TheirLoop;

#[doc = include_str!("../docs/embedding/no-graphics.md")]
struct NoGraphics;

#[doc = include_str!("../docs/embedding/changes.md")]
struct Changes;

#[doc = include_str!("../docs/embedding/jobs.md")]
struct Jobs;

#[doc = include_str!("../docs/terrain/shapes.md")]
struct Shapes;

#[doc = include_str!("../docs/scripting/drawing.md")]
struct Drawing;

#[doc = include_str!("../docs/playing/props.md")]
struct Props;

#[doc = include_str!("../docs/games/models.md")]
struct Models;

#[doc = include_str!("../docs/games/effects.md")]
struct Effects;

#[doc = include_str!("../docs/engine/atmosphere.md")]
struct Atmosphere;

#[doc = include_str!("../docs/games/shaders.md")]
struct Shaders;

#[doc = include_str!("../docs/terrain/terrain.md")]
struct Terrain;

#[doc = include_str!("../docs/terrain/wilds.md")]
struct Wilds;

#[doc = include_str!("../docs/terrain/fitting.md")]
struct Fitting;

#[doc = include_str!("../docs/playing/worlds.md")]
struct Worlds;

#[doc = include_str!("../docs/embedding/stores.md")]
struct Stores;

#[doc = include_str!("../docs/files/blueprints.md")]
struct Blueprints;

#[doc = include_str!("../docs/scripting/tools.md")]
struct Tools;

#[doc = include_str!("../docs/games/physics.md")]
struct Physics;

#[doc = include_str!("../docs/games/simulation.md")]
struct Simulation;

#[doc = include_str!("../docs/games/entities.md")]
struct Entities;

#[doc = include_str!("../docs/games/multiplayer.md")]
struct Multiplayer;

#[cfg(feature = "sound")]
#[doc = include_str!("../docs/games/sound.md")]
struct Sound;
