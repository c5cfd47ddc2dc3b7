//! The file: version 2 of the Sponge format, which every WorldEdit since 7.0 reads.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use glam::UVec3;
use rustc_hash::FxHashMap;
use tetravox_chunk::CellPos;
use tetravox_chunk::internal::codec::put_number;

use crate::error::Result;
use crate::files::OutputFile;
use crate::minecraft::nbt::{BYTE_ARRAY, COMPOUND, END, INT, INT_ARRAY, LIST, SHORT, STRING};
use crate::{FormatError, Progress, limits};

/// Minecraft 1.20.4. A later one brings the names up to date.
const DATA_VERSION: i32 = 3700;
const SIGN_LINES: usize = 4;
/// About what fits on a line of a sign.
const SIGN_LETTERS: usize = 15;

pub(super) struct Schematic {
    size: UVec3,
    palette: FxHashMap<String, u16>,
    entries: Vec<u16>,
    signs: Vec<(CellPos, String)>,
}

impl Schematic {
    pub(super) fn new(size: UVec3) -> Self {
        let palette = FxHashMap::from_iter([("air".to_owned(), 0)]);
        Self { size, palette, entries: vec![0; size.element_product() as usize], signs: Vec::new() }
    }

    pub(super) fn entry(&mut self, state: String) -> Result<u16> {
        let next = self.palette.len();
        limits::STATES.check(next).map(|()| *self.palette.entry(state).or_insert(next as u16))
    }

    pub(super) fn set(&mut self, cell: CellPos, entry: u16) {
        let cell = cell.to_ivec3().as_uvec3();
        self.entries[(cell.x + self.size.x * (cell.z + self.size.z * cell.y)) as usize] = entry;
    }

    pub(super) fn add_sign(&mut self, cell: CellPos, text: &str) {
        self.signs.push((cell, text.to_owned()));
    }

    pub(super) fn write(self, file: &mut OutputFile, progress: &Progress) -> Result<()> {
        let mut nbt = Nbt::default();
        nbt.open(COMPOUND, "Schematic");
        let numbers =
            [("Version", 2), ("DataVersion", DATA_VERSION), ("PaletteMax", self.palette.len() as i32)];
        numbers.into_iter().for_each(|(name, number)| nbt.open(INT, name).integer(number));
        for (name, side) in ["Width", "Height", "Length"].into_iter().zip(self.size.to_array()) {
            nbt.open(SHORT, name).0.extend((side as u16).to_be_bytes());
        }
        nbt.position("Offset", [0; 3]);
        nbt.open(COMPOUND, "Palette");
        let mut palette = Vec::from_iter(self.palette);
        palette.sort_by_key(|&(_, entry)| entry);
        palette
            .iter()
            .for_each(|(state, entry)| nbt.open(INT, &format!("minecraft:{state}")).integer((*entry).into()));
        nbt.0.push(END);
        nbt.list("BlockEntities", COMPOUND, self.signs.len());
        self.signs.iter().for_each(|(cell, text)| nbt.sign(*cell, text));

        let varint_bytes = |&entry: &u16| 1 + i32::from(entry >= 1 << 7) + i32::from(entry >= 1 << 14);
        nbt.open(BYTE_ARRAY, "BlockData").integer(self.entries.iter().map(varint_bytes).sum());
        self.entries.iter().for_each(|&entry| put_number(&mut nbt.0, entry.into()));
        nbt.0.push(END);

        let failed = |error: std::io::Error| FormatError::Invalid(error.to_string());
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        for (done, piece) in nbt.0.chunks(1 << 20).enumerate() {
            progress.report("writing", done << 20, nbt.0.len())?;
            packer.write_all(piece).map_err(failed)?;
        }
        file.write(&packer.finish().map_err(failed)?)
    }
}

#[derive(Default)]
struct Nbt(Vec<u8>);

impl Nbt {
    /// Starts an entry of a compound.
    fn open(&mut self, kind: u8, name: &str) -> &mut Self {
        self.0.push(kind);
        self.text(name);
        self
    }

    fn integer(&mut self, number: i32) {
        self.0.extend(number.to_be_bytes());
    }

    /// Only for ASCII, which is the same in Java's modified UTF-8.
    fn text(&mut self, text: &str) {
        self.0.extend((text.len() as u16).to_be_bytes());
        self.0.extend(text.as_bytes());
    }

    fn position(&mut self, name: &str, position: [i32; 3]) {
        self.open(INT_ARRAY, name).integer(3);
        position.into_iter().for_each(|coordinate| self.integer(coordinate));
    }

    fn list(&mut self, name: &str, kind: u8, length: usize) {
        self.open(LIST, name).0.push(kind);
        self.integer(length as i32);
    }

    fn sign(&mut self, cell: CellPos, text: &str) {
        self.position("Pos", cell.to_array());
        self.open(STRING, "Id").text("minecraft:sign");
        self.open(COMPOUND, "front_text").list("messages", STRING, SIGN_LINES);
        sign_lines(text).iter().for_each(|line| self.text(&ascii_json(line)));
        self.0.extend([END, END]);
    }
}

/// A text broken at its own line breaks, and between words that do not fit. The last line takes all the rest.
fn sign_lines(text: &str) -> [String; SIGN_LINES] {
    let (mut lines, mut place) = (<[String; SIGN_LINES]>::default(), 0);
    for (paragraph, words) in text.split('\n').enumerate() {
        place += usize::from(paragraph > 0);
        for word in words.split_whitespace() {
            let used = lines[place.min(SIGN_LINES - 1)].chars().count();
            place += usize::from(
                used > 0 && used + 1 + word.chars().count() > SIGN_LETTERS && !text.contains('\n'),
            );
            let line = &mut lines[place.min(SIGN_LINES - 1)];
            *line += &format!("{}{word}", if line.is_empty() { "" } else { " " });
        }
    }
    lines
}

/// A JSON string with all but plain ASCII escaped.
fn ascii_json(text: &str) -> String {
    let unit = |unit: u16| match u8::try_from(unit) {
        Ok(letter @ b' '..=b'~') if !b"\"\\".contains(&letter) => char::from(letter).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    format!("\"{}\"", String::from_iter(text.encode_utf16().map(unit)))
}
