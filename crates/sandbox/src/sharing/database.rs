//! Worlds in PostgreSQL, for a program that was built with that feature.

use std::path::Path;

/// An argument as the address of a database, if it is one.
pub(crate) fn url(argument: &Path) -> Option<&str> {
    argument.to_str().filter(|text| text.starts_with("postgres://") || text.starts_with("postgresql://"))
}

pub(crate) use with_feature::{create, has_world, open, open_read_only};

#[cfg(feature = "postgres")]
mod with_feature {
    use anyhow::Result;
    use tetravox::net::{ServerOptions, postgres};
    use tetravox::prelude::*;

    pub(crate) fn has_world(url: &str) -> Result<bool> {
        Ok(postgres::has_world(url)?)
    }

    /// Says whether the database had none.
    pub(crate) fn create(url: &str, world: &World) -> Result<bool> {
        Ok(postgres::create(url, world)?)
    }

    pub(crate) fn open(url: &str, materials: Materials) -> Result<(World, ServerOptions)> {
        let (world, database) = postgres::Options::new().materials(materials).open(url)?;
        Ok((world, ServerOptions::new().database(database)))
    }

    pub(crate) fn open_read_only(url: &str) -> Result<World> {
        Ok(postgres::Options::new().open_read_only(url)?)
    }
}

#[cfg(not(feature = "postgres"))]
mod with_feature {
    use anyhow::{Result, bail};
    use tetravox::net::ServerOptions;
    use tetravox::prelude::*;

    const MISSING: &str = "this program was built without PostgreSQL: build it with `--features postgres`";

    pub(crate) fn has_world(_: &str) -> Result<bool> {
        bail!(MISSING)
    }

    pub(crate) fn create(_: &str, _: &World) -> Result<bool> {
        bail!(MISSING)
    }

    pub(crate) fn open(_: &str, _: Materials) -> Result<(World, ServerOptions)> {
        bail!(MISSING)
    }

    pub(crate) fn open_read_only(_: &str) -> Result<World> {
        bail!(MISSING)
    }
}
