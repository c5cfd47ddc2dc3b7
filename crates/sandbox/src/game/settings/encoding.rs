//! Text as editors save it, written back the same way.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Encoding {
    Utf8 {
        has_mark: bool,
    },
    Utf16 {
        is_big_endian: bool,
        has_mark: bool,
    },
    /// Any older encoding. Each byte passes through as one character, and settings are all ASCII.
    Bytes,
}

const MARK: char = '\u{feff}';

impl Encoding {
    pub(super) fn decode(bytes: &[u8]) -> Option<(Self, String)> {
        let is_big_endian = matches!(bytes, [0xfe, 0xff, ..] | [0, _, ..]);
        if is_big_endian || matches!(bytes, [0xff, 0xfe, ..] | [_, 0, ..]) {
            let (pairs, []) = bytes.as_chunks() else { return None };
            let unit = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
            let text = String::from_utf16(&Vec::from_iter(pairs.iter().copied().map(unit))).ok()?;
            let (has_mark, text) = unmarked(&text);
            return Some((Self::Utf16 { is_big_endian, has_mark }, text));
        }
        Some(match str::from_utf8(bytes).map(unmarked) {
            Ok((has_mark, text)) => (Self::Utf8 { has_mark }, text),
            Err(_) => (Self::Bytes, bytes.iter().copied().map(char::from).collect()),
        })
    }

    pub(super) fn encode(self, text: &str) -> Vec<u8> {
        let marked = |has_mark: bool| String::from_iter(has_mark.then_some(MARK)) + text;
        match self {
            Self::Utf8 { has_mark } => marked(has_mark).into(),
            Self::Utf16 { is_big_endian, has_mark } => {
                let bytes = if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                marked(has_mark).encode_utf16().flat_map(bytes).collect()
            }
            Self::Bytes => text.chars().map(|letter| letter as u8).collect(),
        }
    }
}

fn unmarked(text: &str) -> (bool, String) {
    (text.starts_with(MARK), text.strip_prefix(MARK).unwrap_or(text).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_the_same_and_is_written_back_as_it_was() {
        let files: [&[u8]; 6] = [
            b"a#\xc3\xa9",
            b"\xef\xbb\xbfa#\xc3\xa9",
            b"a#\xe9",
            b"\xff\xfea\0#\0\xe9\0",
            b"\xfe\xff\0a\0#\0\xe9",
            b"a\0#\0\xe9\0",
        ];
        for file in files {
            let (encoding, text) = Encoding::decode(file).unwrap();
            assert_eq!((&*text, &*encoding.encode(&text)), ("a#é", file));
        }
    }
}
