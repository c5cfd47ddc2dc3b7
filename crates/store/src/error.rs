use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rusqlite::{ErrorCode, ffi};
use tetravox_chunk::internal::codec::Malformed;
use tetravox_world::WorldError;

use crate::FORMAT_VERSION;

/// A [`Fault`] and the file that it concerns.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}{sequel}", path.display())]
pub struct StoreError {
    path: PathBuf,
    fault: Fault,
    /// The end of the message: what has been done about the fault, or is left to do.
    sequel: String,
}

impl StoreError {
    /// The file, as the caller named it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What went wrong.
    pub fn fault(&self) -> &Fault {
        &self.fault
    }

    pub(crate) fn followed_by(self, sequel: String) -> Self {
        Self { sequel, ..self }
    }
}

/// What can go wrong with a world's file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// There is no file at the path.
    #[error("there is no such world: check the path, or make one with `tetravox new`")]
    Missing,
    /// A new file was asked for where there is one.
    #[error("it already exists, and is never overwritten: choose another name")]
    Exists,
    /// The file has no bytes.
    #[error("the file is empty, so it is not a world: remove it or choose another name")]
    Empty,
    /// The file is something else.
    #[error("it is not a Tetravox world")]
    Foreign,
    /// The world is from this generator, which is not the one that was asked for.
    #[error("it is a world of another game or version ({0}): open it with that one, or choose another name")]
    OtherGenerator(String),
    /// A generator that an [upgrade](crate::Options::upgrade) needs is missing or has failed.
    #[error("{0}")]
    Generator(String),
    /// The file is cut short, or damaged where all reading starts.
    #[error("the file is truncated, or damaged at its start: restore it from a copy")]
    Truncated,
    /// The file has this format version.
    #[error("it is from a newer version (format {0}, and this one reads {FORMAT_VERSION}): update Tetravox")]
    Newer(u32),
    /// A record has this section, which may not be skipped.
    #[error("the record is from a newer version (section {0}): update Tetravox")]
    NewerRecord(String),
    /// Another writer has the world open, or a program has kept the file locked for a long time.
    #[cfg_attr(
        not(target_family = "wasm"),
        error("the world is in use by another program: close it there first")
    )]
    #[cfg_attr(target_family = "wasm", error("the world is open in another tab: close it there first"))]
    InUse,
    /// The file is no longer the one that was opened. The save has left it alone, and has
    /// [rescued](crate::WorldFile::rescue_path) the world if it could.
    #[error("another program has changed, moved or removed the file since the world was opened")]
    Superseded,
    /// The file or its folder may not be written.
    #[error("the file or its folder is read-only: make it writable, or save a copy elsewhere")]
    ReadOnly,
    /// The world came from [`open_read_only`](crate::open_read_only).
    #[error("the world was opened only for reading")]
    OpenedForReading,
    /// There is no room to write.
    #[cfg_attr(
        not(target_family = "wasm"),
        error("the disk is full: free some space, or save a copy elsewhere")
    )]
    #[cfg_attr(
        target_family = "wasm",
        error("the browser's storage is full: download the world, or make room")
    )]
    Full,
    /// A record or an index is not as it was saved.
    #[error("the saved data is damaged ({0}): run `tetravox check`")]
    Damaged(String),
    /// A chunk holds this material, which the file did not list when it was opened.
    #[error(
        "the material {0} was not in the file when it was opened: open it again, or run `tetravox check`"
    )]
    UnlistedMaterial(String),
    /// The world could not be built on the file.
    #[error(transparent)]
    World(#[from] WorldError),
    /// Any other failure of the system.
    #[error(transparent)]
    Io(io::Error),
    /// A chunk holds this prop, which the file did not list when it was opened.
    #[error("the prop {0:?} was not in the file when it was opened: open it again, or run `tetravox check`")]
    UnlistedProp(String),
}

impl Fault {
    pub(crate) fn at(self, path: &Path) -> StoreError {
        StoreError { path: path.to_owned(), fault: self, sequel: String::new() }
    }

    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    /// For failures to write, where a refusal means that the place is read-only.
    pub(crate) fn writing(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::Full,
            ErrorKind::AlreadyExists => Self::Exists,
            ErrorKind::NotFound => Self::Io(io::Error::new(error.kind(), "its folder does not exist")),
            _ => Self::Io(error),
        }
    }

    pub(crate) fn reading(error: io::Error) -> Self {
        if error.kind() == ErrorKind::NotFound { Self::Missing } else { Self::Io(error) }
    }
}

/// The crate's internal error: a fault that has no path yet. It keeps SQLite's error type out of the public
/// API.
#[derive(Debug)]
pub(crate) enum Failure {
    Fault(Fault),
    /// A killed writer has left a journal, which a read-only connection may not play back.
    NeedsRollback,
}

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

impl Failure {
    pub(crate) fn at(self, path: &Path) -> StoreError {
        match self {
            Self::Fault(fault) => fault.at(path),
            Self::NeedsRollback => Fault::InUse.at(path),
        }
    }
}

impl From<Malformed> for Failure {
    fn from(cause: Malformed) -> Self {
        Fault::damaged(format_args!("its record is malformed: {cause}")).into()
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        // The statements are fixed, so one that does not fit the file has met damage.
        let Some(cause) = error.sqlite_error() else { return Fault::damaged(error).into() };
        Self::Fault(match (cause.code, cause.extended_code.get()) {
            (_, ffi::SQLITE_READONLY_ROLLBACK) => return Self::NeedsRollback,
            (_, ffi::SQLITE_IOERR_WRITE) => {
                Fault::Io(io::Error::other("the file could not be written: the disk may be full or failing"))
            }
            (ErrorCode::DiskFull, _) => Fault::Full,
            (ErrorCode::ReadOnly | ErrorCode::PermissionDenied, _) => Fault::ReadOnly,
            (ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked, _) => Fault::InUse,
            (ErrorCode::NotADatabase, _) => Fault::Foreign,
            (ErrorCode::DatabaseCorrupt | ErrorCode::TooBig | ErrorCode::Unknown, _) => Fault::damaged(error),
            _ => Fault::Io(io::Error::other(error.to_string())),
        })
    }
}

/// Moves the cause of a [`Fault::Damaged`] into an inner `Err`, for callers that can go on without the record.
/// Any other failure stays in the outer one.
pub(crate) fn tolerate<T>(outcome: Result<T>) -> Result<Result<T, String>> {
    match outcome {
        Err(Failure::Fault(Fault::Damaged(cause))) => Ok(Err(cause)),
        other => other.map(Ok),
    }
}
