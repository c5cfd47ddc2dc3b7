//! Arguments that several subcommands take.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tetravox::chunk::{CellPos, Materials};
use tetravox::formats::load_props;
use tetravox::glam::DVec3;
use tetravox::materials::{builtin, load_folder};
use tetravox::render::Quality;
use tetravox::store::Options;
use tetravox::terrain::Preset;
use tetravox::world::{Generator, World};

use crate::{folders, output};

#[derive(clap::Args, Clone, Default)]
pub(crate) struct Terrain {
    /// What a new world is made of [default: hills, or wilds when no world and no seed is named]
    #[arg(long, ignore_case = true, value_parser = preset_names())]
    preset: Option<Preset>,
    /// The number that decides a new world's hills or wilds
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl Terrain {
    /// The seed of the default world, chosen for its view.
    pub(crate) const DEFAULT_SEED: u64 = 0;

    pub(crate) fn new(preset: Preset, seed: u64) -> Self {
        Self { preset: Some(preset), seed: Some(seed) }
    }

    /// The default world's terrain, unless a preset or a seed has been given.
    pub(crate) fn or_demo(&self) -> Self {
        if self.is_given() { self.clone() } else { Self::new(Preset::Wilds, Self::DEFAULT_SEED) }
    }

    pub(crate) fn is_given(&self) -> bool {
        self.preset.is_some() || self.seed.is_some()
    }

    fn choice(&self) -> (Preset, u64) {
        (self.preset.unwrap_or_default(), self.seed.unwrap_or(Self::DEFAULT_SEED))
    }

    pub(crate) fn generator(&self) -> Box<dyn Generator> {
        let (preset, seed) = self.choice();
        preset.generator(seed)
    }

    pub(crate) fn has_clearing(&self) -> bool {
        is_natural(self.choice().0)
    }

    /// Where the world of this terrain is kept when the player names no file.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn world_path(&self) -> Result<PathBuf> {
        let path = |terrain: Self| {
            let name = match terrain.choice() {
                (Preset::Hills, Self::DEFAULT_SEED) => "default".into(),
                (preset, seed) if seed != Self::DEFAULT_SEED && is_natural(preset) => {
                    format!("{preset}-{seed}")
                }
                (preset, _) => preset.to_string(),
            };
            anyhow::Ok(folders::worlds()?.join(name).with_extension(folders::WORLD_EXTENSION))
        };
        // The hills were the default world of release 1, and stay so for whoever has them and no wilds.
        let (demo, hills) = (path(self.or_demo())?, path(self.clone())?);
        Ok(if !demo.exists() && hills.exists() { hills } else { demo })
    }
}

/// Whether a preset is land that grows from a seed.
pub(crate) fn is_natural(preset: Preset) -> bool {
    matches!(preset, Preset::Hills | Preset::Wilds)
}

pub(crate) fn preset_names() -> impl TypedValueParser<Value = Preset> {
    one_of(Preset::ALL.iter().map(|preset| preset.name()))
}

/// Reads a value by its name, and lets help and completions list the names.
fn one_of<T>(names: impl Iterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

/// Refuses to write a picture or an export over the world that it comes from.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn refuse_to_overwrite_world(world: &Path, output: &Path) -> Result<()> {
    let is_the_world = output.canonicalize().ok() == Some(world.canonicalize()?);
    ensure!(!is_the_world, "{} is the world itself: choose another name", output.display());
    Ok(())
}

pub(crate) fn parse_seed(text: &str) -> Result<u64, &'static str> {
    let seed = text.parse().or_else(|_| text.parse().map(i64::cast_unsigned));
    seed.map_err(|_| "a seed is a whole number that fits 64 bits")
}

/// Reads `X,Y,Z`.
pub(crate) fn parse_cell(text: &str) -> Result<CellPos, &'static str> {
    let numbers: Option<Vec<i32>> =
        text.split(',').map(|number| number.trim().replace('−', "-").parse().ok()).collect();
    let numbers = numbers.and_then(|numbers| <[i32; 3]>::try_from(numbers).ok());
    numbers.map(CellPos::from).ok_or("write three whole numbers with commas between them, as in 10,-4,7")
}

#[derive(clap::Args, Default)]
pub(crate) struct MaterialFolders {
    /// A folder of your own materials and props. It may be given several times
    #[arg(long = "materials", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

impl MaterialFolders {
    /// The built-in materials and the folders' materials and props. It prints a warning for each unusable texture.
    pub(crate) fn load(&self) -> Result<Materials> {
        let mut materials = builtin();
        for folder in &self.folders {
            for warning in load_folder(folder, &mut materials)? {
                output::tell(format_args!("warning: {warning}"));
            }
            load_props(folder, &mut materials)?;
        }
        Ok(materials)
    }

    /// The options for making or opening a world with these materials.
    pub(crate) fn store_options(&self) -> Result<Options> {
        Ok(Options::new().materials(self.load()?))
    }
}

#[derive(clap::Args, Default)]
pub(crate) struct Graphics {
    /// How far to see, from 16 to 16384 [default: 192; kilometres in a game on a real GPU]
    #[arg(long, value_name = "BLOCKS", value_parser = clap::value_parser!(u32).range(16..=World::FARTHEST as i64))]
    pub view_distance: Option<u32>,
    /// How much a picture may cost
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = one_of::<Quality>(Quality::ALL.iter().map(|quality| quality.name())))]
    pub quality: Option<Quality>,
}

/// Reads `X,Y,Z`.
pub(crate) fn parse_point(text: &str) -> Result<DVec3, String> {
    let coordinates: Result<Vec<f64>, _> = text.split(',').map(|number| number.trim().parse()).collect();
    match coordinates.as_deref() {
        Ok(&[x, y, z]) if [x, y, z].iter().all(|number| number.abs() <= CellPos::LIMIT.into()) => {
            Ok(DVec3::new(x, y, z))
        }
        _ => Err(format!("a point is three numbers such as 10,-4.5,7, each within {} of 0", CellPos::LIMIT)),
    }
}
