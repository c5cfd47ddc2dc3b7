//! Arguments that several subcommands take.

use std::path::PathBuf;

use anyhow::Result;
use tetravox::chunk::Materials;
use tetravox::materials::{builtin, load_folder};
use tetravox::store::Options;
use tetravox::terrain::Preset;
use tetravox::world::Generator;

use crate::output;

#[derive(clap::Args, Default)]
pub(crate) struct Terrain {
    /// What a new world is made of: hills, flat, void or gallery
    #[arg(long, default_value_t)]
    preset: Preset,
    /// The number that decides a new world's hills
    #[arg(long, value_name = "N", default_value_t, value_parser = parse_seed, allow_negative_numbers = true)]
    seed: u64,
}

impl Terrain {
    pub(crate) fn generator(&self) -> Box<dyn Generator> {
        self.preset.generator(self.seed)
    }
}

fn parse_seed(text: &str) -> Result<u64, &'static str> {
    let seed = text.parse().or_else(|_| text.parse().map(i64::cast_unsigned));
    seed.map_err(|_| "a seed is a whole number that fits 64 bits")
}

#[derive(clap::Args, Default)]
pub(crate) struct MaterialFolders {
    /// A folder of your own materials: a TOML file and its PNG textures. It may be given several times
    #[arg(long = "materials", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

impl MaterialFolders {
    /// The built-in materials and those of the folders. It prints a warning for each unusable texture.
    pub(crate) fn load(&self) -> Result<Materials> {
        let mut materials = builtin();
        for folder in &self.folders {
            for warning in load_folder(folder, &mut materials)? {
                output::tell(format_args!("warning: {warning}"));
            }
        }
        Ok(materials)
    }

    /// What makes or opens a world with these materials.
    pub(crate) fn store_options(&self) -> Result<Options> {
        Ok(Options::new().materials(self.load()?))
    }
}
