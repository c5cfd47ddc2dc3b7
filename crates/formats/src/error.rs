use std::io;
use std::path::{Path, PathBuf};

use tetravox_chunk::MaterialError;
use tetravox_chunk::internal::codec::Malformed;
use tetravox_world::WorldError;

pub(crate) type Result<T, E = FormatError> = std::result::Result<T, E>;

/// Why a file could not be read or written. No world and no file has changed when one is returned.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The system refused to read or write.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The content is of no known format.
    #[error(
        "the content is of no known format: Tetravox reads MagicaVoxel .vox, Sponge .schem, .litematic, \
         .schematic, structure .nbt, Minecraft worlds, heightmaps, glTF, OBJ, STL and its own blueprints"
    )]
    Unknown,
    /// The format is known, and is not one that can be read.
    #[error("this is {format}, which is not supported: {advice}")]
    #[non_exhaustive]
    Unsupported {
        /// What the file is.
        format: String,
        /// How to get a file that can be read.
        advice: &'static str,
    },
    /// The file breaks the rules of its format.
    #[error("the file is damaged: {0}. Save or download it again")]
    Damaged(String),
    /// The file is past one of the limits of size.
    #[error("too large: the limit is {limit} {unit}, so split the build or scale it down")]
    #[non_exhaustive]
    TooLarge {
        /// The most that is allowed.
        limit: u64,
        /// What is counted.
        unit: &'static str,
    },
    /// A setting, a name or a block table cannot be used.
    #[error("{0}")]
    Invalid(String),
    /// There is nothing that the format could hold.
    #[error("there is nothing to export: the region holds no {0}")]
    Empty(&'static str),
    /// [`Progress::cancel`](crate::Progress::cancel) was called.
    #[error("cancelled")]
    Cancelled,
    /// A material is invalid, or there is no room for it.
    #[error(transparent)]
    Material(#[from] MaterialError),
    /// The world could not be read or changed.
    #[error(transparent)]
    World(WorldError),
}

impl From<WorldError> for FormatError {
    fn from(error: WorldError) -> Self {
        match error {
            WorldError::Cancelled => Self::Cancelled,
            error => Self::World(error),
        }
    }
}

#[doc(hidden)]
impl From<Malformed> for FormatError {
    fn from(cause: Malformed) -> Self {
        damaged(cause.to_string())
    }
}

impl FormatError {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn unsupported(format: impl Into<String>, advice: &'static str) -> Self {
        Self::Unsupported { format: format.into(), advice }
    }

    pub(crate) fn truncated() -> Self {
        damaged("it ends too early, as a truncated file does")
    }
}

pub(crate) fn damaged(cause: impl Into<String>) -> FormatError {
    FormatError::Damaged(cause.into())
}

/// Text from a file, made short and harmless for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(60).collect::<String>())
}
