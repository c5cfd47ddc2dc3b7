//! Errors and warnings that name a file and a line.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::manifest::ManifestError;

/// A mistake that keeps a folder of materials from loading. It reads `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(pub(crate) Diagnostic);

/// A texture that could not be used, and is drawn as a placeholder. It reads `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(crate) Diagnostic);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    file: PathBuf,
    line: Option<usize>,
    cause: String,
}

impl Diagnostic {
    /// `line_ends` are the offsets of the file's line breaks.
    pub(crate) fn new(
        file: &Path,
        line_ends: &[usize],
        ManifestError { offset, cause }: ManifestError,
    ) -> Self {
        let line = offset.map(|offset| 1 + line_ends.partition_point(|&end| end < offset));
        Self { file: file.to_owned(), line, cause }
    }
}

pub(crate) fn line_ends(text: &str) -> Vec<usize> {
    text.match_indices('\n').map(|(offset, _)| offset).collect()
}

impl LoadError {
    pub(crate) fn in_file(file: &Path, error: io::Error) -> Self {
        Self(Diagnostic::new(file, &[], ManifestError::anywhere(error)))
    }

    pub(crate) fn in_text(file: &Path, text: &str, error: ManifestError) -> Self {
        Self(Diagnostic::new(file, &line_ends(text), error))
    }

    pub(crate) fn without_line(self) -> Self {
        Self(Diagnostic { line: None, ..self.0 })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", self.file.display(), self.cause)
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
