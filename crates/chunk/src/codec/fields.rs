//! The primitives of the binary formats: LEB128 varints and length-prefixed strings.

/// Why bytes cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    /// They end in the middle of a field.
    #[error("it is cut short")]
    Truncated,
    /// An ID spells no solid.
    #[error("{0} is not a shape")]
    Shape(u16),
    /// A block names a material past the end of the list.
    #[error("it lacks material {0}")]
    Material(usize),
    /// The runs of a chunk are wrong.
    #[error("a chunk's runs do not fit its palette or its cells")]
    Runs,
    /// A field of this kind has a value that it cannot have.
    #[error("it holds an impossible {0}")]
    Value(&'static str),
    /// A message is of another kind or version than was asked for.
    #[error("it is another kind of message, or from a newer version of Tetravox")]
    Kind,
}

/// Appends an unsigned LEB128 number.
#[inline]
pub fn put_number(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Appends bytes after their length.
pub fn put_bytes(bytes: &mut Vec<u8>, field: &[u8]) {
    put_number(bytes, field.len());
    bytes.extend(field);
}

/// Where fields are read from: a slice, or a stream that is being unpacked.
pub trait Input {
    /// The error of a failed read.
    type Error: From<Malformed>;

    /// The next bytes.
    fn array<const N: usize>(&mut self) -> Result<[u8; N], Self::Error>;

    /// An unsigned LEB128 number of at most 32 bits.
    #[inline]
    fn number(&mut self) -> Result<usize, Self::Error> {
        let mut number = 0u64;
        for shift in (0..32).step_by(7) {
            let [byte] = self.array()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 && number <= u32::MAX.into() {
                return Ok(number as usize);
            }
        }
        Err(Malformed::Value("number").into())
    }
}

/// Takes fields off the front of some bytes.
#[derive(Clone, Copy, Debug)]
pub struct Fields<'a>(pub &'a [u8]);

impl Input for Fields<'_> {
    type Error = Malformed;

    #[inline]
    fn array<const N: usize>(&mut self) -> Result<[u8; N], Malformed> {
        let (field, rest) = self.0.split_first_chunk().ok_or(Malformed::Truncated)?;
        self.0 = rest;
        Ok(*field)
    }
}

impl<'a> Fields<'a> {
    /// Reads a length-prefixed field, as written by [`put_bytes`].
    pub fn bytes(&mut self) -> Result<&'a [u8], Malformed> {
        let length = self.number()?;
        self.0.split_off(..length).ok_or(Malformed::Truncated)
    }

    /// The same, as UTF-8.
    pub fn text(&mut self) -> Result<&'a str, Malformed> {
        str::from_utf8(self.bytes()?).map_err(|_| Malformed::Value("text"))
    }

    /// Reads items until no bytes are left.
    pub fn list<T>(
        mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Malformed>,
    ) -> Result<Vec<T>, Malformed> {
        let mut items = Vec::new();
        while !self.0.is_empty() {
            items.push(item(&mut self)?);
        }
        Ok(items)
    }
}
