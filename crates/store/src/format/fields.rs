//! The numbers and strings that sections are made of.

use crate::error::{Fault, Result};

/// Appends an unsigned LEB128 number.
#[inline]
pub(crate) fn put_number(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Appends bytes after their length.
pub(crate) fn put_bytes(bytes: &mut Vec<u8>, field: &[u8]) {
    put_number(bytes, field.len());
    bytes.extend(field);
}

/// Takes fields off the front of some bytes.
pub(crate) struct Fields<'a>(pub &'a [u8]);

pub(crate) fn malformed() -> Fault {
    Fault::damaged("its record is malformed")
}

impl<'a> Fields<'a> {
    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (field, rest) = self.0.split_first_chunk().ok_or_else(malformed)?;
        self.0 = rest;
        Ok(*field)
    }

    #[inline]
    pub(crate) fn number(&mut self) -> Result<usize> {
        let mut number = 0;
        for shift in (0..32).step_by(7) {
            let [byte] = self.array()?;
            number |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(malformed().into())
    }

    pub(crate) fn bytes(&mut self) -> Result<&'a [u8]> {
        let length = self.number()?;
        Ok(self.0.split_off(..length).ok_or_else(malformed)?)
    }

    pub(crate) fn text(&mut self) -> Result<&'a str> {
        Ok(str::from_utf8(self.bytes()?).map_err(|_| malformed())?)
    }

    /// Reads items until no bytes are left.
    pub(crate) fn list<T>(mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.0.is_empty() {
            items.push(item(&mut self)?);
        }
        Ok(items)
    }
}
