//! Reading a script's lines, in the encodings and line ends that editors and shells save.

use std::io::{self, BufRead, Bytes};

use tetravox_files::text::Encoding;

/// Why a script cannot be read any further.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScriptError {
    /// A line is past [`Script::LONGEST_LINE`].
    #[error("the line is longer than {} characters: write one command a line", Script::<&[u8]>::LONGEST_LINE)]
    TooLong,
    /// The bytes are not text in an encoding that is known here.
    #[error("this is not text: save the script as UTF-8 or UTF-16")]
    NotText,
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The lines of a script, each as soon as its end has arrived. An error is the last item.
///
/// It reads UTF-8 and UTF-16, with or without a byte-order mark, and a line that is not valid UTF-8 as
/// Latin-1. Lines end in LF, CRLF or CR.
#[derive(Debug)]
pub struct Script<R> {
    bytes: Bytes<R>,
    encoding: Option<Encoding>,
    /// Bytes that were read to tell the encoding, the next one last.
    peeked: Vec<u8>,
    after_return: bool,
    is_over: bool,
}

impl<R: BufRead> Script<R> {
    /// The most code units that a line may have.
    pub const LONGEST_LINE: usize = 65_536;

    /// Wraps a source of text. Nothing is read until the first line is asked for.
    pub fn new(source: R) -> Self {
        Self {
            bytes: source.bytes(),
            encoding: None,
            peeked: Vec::new(),
            after_return: false,
            is_over: false,
        }
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        self.peeked.pop().map(Ok).or_else(|| self.bytes.next()).transpose()
    }

    /// A script starts with a byte-order mark or with ASCII, so two bytes tell its encoding.
    fn encoding(&mut self) -> io::Result<Encoding> {
        if let Some(known) = self.encoding {
            return Ok(known);
        }
        let start = self.bytes.by_ref().take(2).collect::<io::Result<Vec<u8>>>()?;
        self.peeked.extend(start.iter().rev());
        Ok(*self.encoding.insert(Encoding::of(&start)))
    }

    /// Appends the bytes of the next code unit, and returns its value.
    fn unit(&mut self, encoding: Encoding, line: &mut Vec<u8>) -> Result<Option<u16>, ScriptError> {
        let (start, Some(first)) = (line.len(), self.byte()?) else { return Ok(None) };
        line.push(first);
        if encoding.unit_bytes() == 2 {
            line.push(self.byte()?.ok_or(ScriptError::NotText)?);
        }
        Ok(Some(encoding.unit(&line[start..])))
    }

    fn line(&mut self) -> Result<Option<String>, ScriptError> {
        const FEED: u16 = b'\n' as u16;
        const RETURN: u16 = b'\r' as u16;
        let (encoding, mut line) = (self.encoding()?, Vec::new());
        // Joined files have a byte-order mark at the start of each part, and DOS ends a file with Ctrl-Z.
        let text = |line: &[u8]| encoding.decode(line).text.trim_matches(['\u{feff}', '\u{1a}']).to_owned();
        while let Some(unit) = self.unit(encoding, &mut line)? {
            let after_return = std::mem::replace(&mut self.after_return, unit == RETURN);
            match unit {
                FEED if after_return => line.clear(),
                FEED | RETURN => return Ok(Some(text(&line[..line.len() - encoding.unit_bytes()]))),
                0 => return Err(ScriptError::NotText),
                _ if line.len() > Self::LONGEST_LINE * encoding.unit_bytes() => {
                    return Err(ScriptError::TooLong);
                }
                _ => {}
            }
        }
        self.is_over = true;
        Ok((!line.is_empty()).then(|| text(&line)))
    }
}

impl<R: BufRead> Iterator for Script<R> {
    type Item = Result<String, ScriptError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over {
            return None;
        }
        self.line().inspect_err(|_| self.is_over = true).transpose()
    }
}
