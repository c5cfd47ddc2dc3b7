//! The little-endian values that `.vox` chunks are made of.

use std::borrow::Cow;

use crate::error::{Result, damaged};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a>(pub &'a [u8]);

/// A `DICT` of string keys and values, borrowed from the file's bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Dictionary<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    pub(super) fn bytes(&mut self, length: usize) -> Result<&'a [u8]> {
        self.0.split_off(..length).ok_or_else(|| damaged("a chunk is too short for what it claims to hold"))
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.bytes(N)?.as_chunks().0[0])
    }

    pub(super) fn integer(&mut self) -> Result<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub(super) fn count(&mut self) -> Result<usize> {
        let count = self.integer()?;
        usize::try_from(count).map_err(|_| damaged(format!("it claims a length of {count}")))
    }

    /// A count, and that many groups of four bytes.
    pub(super) fn quads(&mut self) -> Result<&'a [[u8; 4]]> {
        let length = self.count()?.saturating_mul(4);
        Ok(self.bytes(length)?.as_chunks().0)
    }

    pub(super) fn dictionary(&mut self) -> Result<Dictionary<'a>> {
        let (pairs, start) = (self.count()?, self.0);
        (0..pairs * 2).try_for_each(|_| self.text().map(drop))?;
        Ok(Dictionary(&start[..start.len() - self.0.len()]))
    }

    fn text(&mut self) -> Result<&'a [u8]> {
        let length = self.count()?;
        self.bytes(length)
    }
}

impl<'a> Dictionary<'a> {
    pub(super) fn get(self, key: &str) -> Option<Cow<'a, str>> {
        let mut cursor = Cursor(self.0);
        let mut pairs = std::iter::from_fn(|| cursor.text().ok().zip(cursor.text().ok()));
        pairs.find(|(known, _)| *known == key.as_bytes()).map(|(_, value)| String::from_utf8_lossy(value))
    }

    pub(super) fn number(self, key: &str) -> Option<f32> {
        // Some exporters write numbers as their user's locale does.
        self.get(key)?.trim().replace(',', ".").parse().ok().filter(|number: &f32| number.is_finite())
    }

    pub(super) fn is_hidden(self) -> bool {
        self.number("_hidden") == Some(1.0)
    }
}
