//! The tables, and the keys of their records.

use tetravox_chunk::{ChunkPos, ColumnPos};

/// Every table maps a key to a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Table {
    Meta,
    Materials,
    Data,
    Columns,
    Chunks,
}

impl Table {
    pub(crate) const ALL: [Self; 5] = [Self::Meta, Self::Materials, Self::Data, Self::Columns, Self::Chunks];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Meta => "meta",
            Self::Materials => "materials",
            Self::Data => "data",
            Self::Columns => "columns",
            Self::Chunks => "chunks",
        }
    }

    /// Whether its keys are positions, and not text.
    pub(crate) const fn is_spatial(self) -> bool {
        matches!(self, Self::Columns | Self::Chunks)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub table: Table,
    pub bytes: Vec<u8>,
}

/// Flipping the sign bit makes unsigned order agree with signed order.
const SIGN: u32 = 1 << 31;

impl Key {
    pub(crate) fn named(table: Table, name: &str) -> Self {
        Self { table, bytes: name.into() }
    }

    /// Z-order (a Morton code), so that each aligned square of columns is one range of keys.
    pub(crate) fn column(column: ColumnPos) -> Self {
        let spread = |value: i32| {
            let value = u64::from(value.cast_unsigned() ^ SIGN);
            (0..32).fold(0, |bits, bit| bits | (value >> bit & 1) << (2 * bit))
        };
        Self { table: Table::Columns, bytes: (spread(column.x) | spread(column.z) << 1).to_be_bytes().into() }
    }

    pub(crate) fn chunk(position: ChunkPos) -> Self {
        let mut bytes = Self::column(position.column()).bytes;
        bytes.extend((position.y.cast_unsigned() ^ SIGN).to_be_bytes());
        Self { table: Table::Chunks, bytes }
    }

    pub(crate) fn to_name(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    pub(crate) fn to_column(&self) -> Option<ColumnPos> {
        let bits = u64::from_be_bytes(*self.bytes.first_chunk()?);
        let gather = |bits: u64| {
            (0..32).fold(SIGN, |value, bit| value ^ ((bits >> (2 * bit) & 1) as u32) << bit).cast_signed()
        };
        Some(ColumnPos::new(gather(bits), gather(bits >> 1)))
    }

    pub(crate) fn to_chunk(&self) -> Option<ChunkPos> {
        let y = u32::from_be_bytes(self.bytes.get(8..)?.try_into().ok()?) ^ SIGN;
        Some(self.to_column()?.chunk(y.cast_signed()))
    }
}
