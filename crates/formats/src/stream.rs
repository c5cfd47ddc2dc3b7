//! Reading a file that may be compressed, in constant memory.

use std::io::{ErrorKind, Read};

use flate2::bufread::GzDecoder;
use tetravox_chunk::internal::codec::Input;

use crate::error::{Result, damaged};
use crate::{FormatError, Progress, limits};

pub(crate) const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const BUFFER_BYTES: usize = 1 << 16;

enum Source<'a> {
    Plain(&'a [u8]),
    Gzip(Box<GzDecoder<&'a [u8]>>),
}

/// The content of a file, unpacked as it is read if it is gzipped.
pub(crate) struct Stream<'a> {
    source: Source<'a>,
    file_length: usize,
    buffer: Vec<u8>,
    cursor: usize,
    /// Where in the content the buffer starts.
    start: u64,
    stage: &'static str,
    progress: &'a Progress,
}

impl<'a> Stream<'a> {
    pub(crate) fn new(file: &'a [u8], stage: &'static str, progress: &'a Progress) -> Self {
        let gzipped = file.starts_with(GZIP_MAGIC);
        let source = if gzipped { Source::Gzip(Box::new(GzDecoder::new(file))) } else { Source::Plain(file) };
        Self { source, file_length: file.len(), buffer: Vec::new(), cursor: 0, start: 0, stage, progress }
    }

    pub(crate) fn position(&self) -> u64 {
        self.start + self.cursor as u64
    }

    /// The next bytes, without consuming them. There are none only at the end.
    #[inline]
    pub(crate) fn peek(&mut self) -> Result<&[u8]> {
        if self.cursor == self.buffer.len() {
            self.refill()?;
        }
        Ok(&self.buffer[self.cursor..])
    }

    #[inline]
    pub(crate) fn byte(&mut self) -> Result<u8> {
        let byte = *self.peek()?.first().ok_or_else(FormatError::truncated)?;
        self.cursor += 1;
        Ok(byte)
    }

    /// An unsigned LEB128 number: seven bits a byte, low group first.
    #[inline]
    pub(crate) fn varint(&mut self) -> Result<u32> {
        self.number().map(|number| number as u32)
    }

    /// Appends bytes. Memory grows with what is really there, not with the length that was claimed.
    #[inline]
    pub(crate) fn read_into(&mut self, bytes: &mut Vec<u8>, length: u64) -> Result<()> {
        self.pass(length, |piece| bytes.extend_from_slice(piece))
    }

    #[inline]
    pub(crate) fn skip(&mut self, length: u64) -> Result<()> {
        self.pass(length, |_| ())
    }

    /// Reads to the end, where gzip keeps its checksum.
    pub(crate) fn finish(mut self) -> Result<()> {
        while !self.peek()?.is_empty() {
            self.cursor = self.buffer.len();
        }
        Ok(())
    }

    /// Refuses at once a length that the rest of the content cannot have.
    pub(crate) fn expect(&self, length: u64) -> Result<()> {
        match self.source {
            Source::Plain(_) if self.position() + length > self.file_length as u64 => {
                Err(FormatError::truncated())
            }
            _ => limits::UNPACKED_BYTES.check(self.position() + length),
        }
    }

    #[inline]
    fn pass(&mut self, length: u64, mut take: impl FnMut(&[u8])) -> Result<()> {
        let at_hand =
            usize::try_from(length).ok().and_then(|length| self.buffer[self.cursor..].get(..length));
        let Some(piece) = at_hand else { return self.pass_in_pieces(length, take) };
        take(piece);
        self.cursor += piece.len();
        Ok(())
    }

    #[inline(never)]
    fn pass_in_pieces(&mut self, mut length: u64, mut take: impl FnMut(&[u8])) -> Result<()> {
        self.expect(length)?;
        while length > 0 {
            let ahead = self.peek()?;
            let piece = &ahead[..ahead.len().min(length as usize)];
            if piece.is_empty() {
                return Err(FormatError::truncated());
            }
            take(piece);
            let taken = piece.len();
            self.cursor += taken;
            length -= taken as u64;
        }
        Ok(())
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        self.start = self.position();
        self.cursor = 0;
        self.buffer.clear();
        limits::UNPACKED_BYTES.check(self.start)?;
        let (unread, reader): (usize, &mut dyn Read) = match &mut self.source {
            Source::Plain(rest) => (rest.len(), rest),
            Source::Gzip(decoder) => (decoder.get_ref().len(), decoder),
        };
        reader.take(BUFFER_BYTES as u64).read_to_end(&mut self.buffer).map_err(|error| {
            match error.kind() {
                ErrorKind::UnexpectedEof => FormatError::truncated(),
                _ => damaged(format!("it does not decompress ({error})")),
            }
        })?;
        Ok(self.progress.report(self.stage, self.file_length - unread, self.file_length)?)
    }
}

impl Input for Stream<'_> {
    type Error = FormatError;

    #[inline]
    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        if let Some(&bytes) = self.buffer[self.cursor..].first_chunk() {
            self.cursor += N;
            return Ok(bytes);
        }
        let mut bytes = [0; N];
        for byte in &mut bytes {
            *byte = self.byte()?;
        }
        Ok(bytes)
    }
}
