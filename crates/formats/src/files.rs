//! Reading within a limit, and writing files atomically.

use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tetravox_files::fs::{self, File};

use crate::error::Result;
use crate::{FormatError, limits};

/// Enough of a file to know its format by.
pub(crate) const HEAD_BYTES: usize = 1 << 16;

/// Reads a file, once `accept` has seen its head and its length.
pub(crate) fn read(path: &Path, accept: impl FnOnce(&[u8], u64) -> Result<()>) -> Result<Vec<u8>> {
    let failed = FormatError::io(path);
    let metadata = fs::metadata(path).map_err(&failed)?;
    if !metadata.is_file() {
        return Err(failed(io::Error::other("it is a folder or a device, not a file")));
    }
    let mut file = File::open(path).map_err(&failed)?.take(limits::FILE_BYTES.get());
    let mut bytes = Vec::new();
    file.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut bytes).map_err(&failed)?;
    accept(&bytes, metadata.len())?;
    limits::FILE_BYTES.check(metadata.len())?;
    bytes.try_reserve_exact(metadata.len() as usize).map_err(|error| failed(error.into()))?;
    file.read_to_end(&mut bytes).map_err(&failed)?;
    Ok(bytes)
}

pub(crate) fn decode_text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    tetravox_files::text::decode(bytes).text
}

/// A name as part of a file's name or as a word of a text format: nothing in it can mean a path or syntax.
pub(crate) fn plain_word(name: &str) -> String {
    let plain = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    name.chars().map(plain).take(40).collect()
}

/// A file that takes its name on [`commit`]. Until then it has none, so even a killed export leaves no trace.
pub(crate) struct OutputFile {
    file: BufWriter<File>,
    path: PathBuf,
}

impl OutputFile {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let failed = FormatError::io(path);
        if fs::is_dir(path) {
            return Err(failed(io::Error::other("it is a folder, not a file")));
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let file = fs::tempfile_in(folder).map_err(failed)?;
        Ok(Self { file: BufWriter::with_capacity(1 << 16, file), path: path.to_owned() })
    }

    pub(crate) fn holding(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut output = Self::new(path)?;
        output.write(bytes)?;
        Ok(output)
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(FormatError::io(&self.path))
    }

    /// Lets `write!` and `writeln!` be used on the file.
    pub(crate) fn write_fmt(&mut self, text: std::fmt::Arguments) -> Result<()> {
        self.file.write_fmt(text).map_err(FormatError::io(&self.path))
    }

    pub(crate) fn overwrite(&mut self, offset: u64, bytes: &[u8]) -> Result<()> {
        self.file.seek(io::SeekFrom::Start(offset)).map_err(FormatError::io(&self.path))?;
        self.write(bytes)
    }
}

/// Gives the files their final names in order, once all of them are on the disk.
pub(crate) fn commit(outputs: impl IntoIterator<Item = OutputFile>) -> Result<()> {
    let mut written = Vec::new();
    for OutputFile { file, path } in outputs {
        let copy = || {
            let (mut nameless, named) = (file.into_inner()?, tetravox_files::AtomicFile::new(&path)?);
            nameless.rewind()?;
            io::copy(&mut nameless, &mut named.file())?;
            named.sync().map(|()| named)
        };
        written.push((copy().map_err(FormatError::io(&path))?, path));
    }
    written.into_iter().try_for_each(|(file, path)| file.replace().map_err(FormatError::io(&path)))
}
