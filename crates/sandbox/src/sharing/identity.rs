//! The user's players: each a key and a name, in the data folder.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use tetravox::net::{PlayerKey, sanitize_name};
use tetravox_files::text::decode;
use tetravox_files::{AtomicFile, LockFile, fs};

use crate::{folders, output};

pub(crate) struct PlayerIdentity {
    pub key: PlayerKey,
    pub name: String,
    /// The key's file. `None` for a player who lasts only for this run.
    path: Option<PathBuf>,
    /// While a game holds it, another window is another player.
    _lock: Option<LockFile>,
}

impl PlayerIdentity {
    /// The user's first player.
    pub(crate) fn first() -> Self {
        Self::or_temporary(key_path(1).and_then(Self::at))
    }

    /// The first of the user's players that no other window is playing.
    pub(crate) fn for_playing() -> Self {
        let unused = |number| {
            let path = key_path(number)?;
            let lock = LockFile::take(&path.with_extension("lock"))?;
            lock.map(|lock| Ok(Self { _lock: Some(lock), ..Self::at(path)? })).transpose()
        };
        Self::or_temporary(
            (1..).find_map(|number| unused(number).transpose()).expect("the numbers do not end"),
        )
    }

    fn or_temporary(kept: Result<Self>) -> Self {
        kept.unwrap_or_else(|error| {
            output::tell(format_args!("warning: {error:#}. Servers will take you for a new player"));
            Self { key: PlayerKey::generate(), name: login_name(), path: None, _lock: None }
        })
    }

    fn at(path: PathBuf) -> Result<Self> {
        let about = || format!("cannot use the key {}", path.display());
        if !fs::is_taken(&path) {
            make_key(&path).with_context(about)?;
        }
        let key = decode(&fs::read(&path).with_context(about)?).text.parse().with_context(about)?;
        let chosen =
            fs::read(path.with_extension("name")).ok().and_then(|bytes| sanitize_name(&decode(&bytes).text));
        Ok(Self { key, name: chosen.unwrap_or_else(login_name), path: Some(path), _lock: None })
    }

    /// Keeps the name for later runs.
    pub(crate) fn save_name(&self) -> Result<()> {
        let save = |path: &PathBuf| folders::replace_file(&path.with_extension("name"), self.name.as_bytes());
        self.path.as_ref().map_or(Ok(()), save)
    }
}

fn key_path(number: u32) -> Result<PathBuf> {
    Ok(folders::players()?.join(format!("{number}.key")))
}

/// If another program makes one at the same time, that one counts.
fn make_key(path: &Path) -> std::io::Result<()> {
    let file = AtomicFile::new(path)?;
    #[cfg(unix)]
    file.file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    writeln!(file.file(), "{}", PlayerKey::generate().to_secret_text())?;
    file.publish().or_else(|error| if error.kind() == ErrorKind::AlreadyExists { Ok(()) } else { Err(error) })
}

fn login_name() -> String {
    let from = |variable| sanitize_name(&std::env::var(variable).ok()?);
    ["USER", "USERNAME"].into_iter().find_map(from).unwrap_or_else(|| "player".into())
}
