//! Palette compression of the paints (material, fill and detail) of a chunk's cells.

use crate::LocalPos;
use crate::block::Paint;
use crate::bricks::{Bricks, BricksBuilder};

const INDEX_CACHE_SLOTS: usize = 1024;

#[derive(Clone)]
pub(crate) enum Paints {
    /// A one-byte palette index for each cell.
    Indexed { palette: Palette, indices: Bricks<u8> },
    /// For the rare chunk that outgrows a palette.
    Direct(Bricks<Paint>),
}

#[derive(Clone, Default)]
pub(crate) struct Palette(Vec<Paint>);

impl Palette {
    /// A paint's index, adding the paint if it is new. `None` when the palette is full.
    fn index(&mut self, paint: Paint) -> Option<u8> {
        let known = self.0.iter().position(|&known| known == paint);
        let index = u8::try_from(known.unwrap_or(self.0.len())).ok()?;
        if known.is_none() {
            self.0.push(paint);
        }
        Some(index)
    }
}

/// Takes runs that cover every cell, in the order of their indices.
pub(crate) struct PaintsBuilder {
    palette: Palette,
    indices: BricksBuilder<u8>,
    /// The last index for each hash, since searching a long palette for every run is slow.
    index_cache: [u8; INDEX_CACHE_SLOTS],
    /// The cells from the first whose paint did not fit the palette.
    overflow: Vec<Paint>,
    /// Held back while it grows, since neighbours of different shapes mostly have one paint.
    run: (Paint, usize),
}

impl PaintsBuilder {
    pub(crate) fn new() -> Self {
        Self {
            palette: Palette::default(),
            indices: BricksBuilder::new(0),
            index_cache: [0; INDEX_CACHE_SLOTS],
            overflow: Vec::new(),
            run: (Paint::default(), 0),
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, paint: Paint, length: usize) {
        if paint != self.run.0 {
            self.end_run();
        }
        self.run = (paint, self.run.1 + length);
    }

    #[inline]
    fn end_run(&mut self) {
        let (paint, length) = (self.run.0, std::mem::take(&mut self.run.1));
        if length == 0 {
            return;
        }
        let cached = &mut self.index_cache[paint.cheap_hash() % INDEX_CACHE_SLOTS];
        let is_hit = self.palette.0.get(usize::from(*cached)) == Some(&paint);
        let index = if is_hit { Some(*cached) } else { self.palette.index(paint) };
        match index.filter(|_| self.overflow.is_empty()) {
            Some(index) => {
                *cached = index;
                self.indices.push(index, length);
            }
            None => self.overflow.extend(std::iter::repeat_n(paint, length)),
        }
    }

    pub(crate) fn finish(mut self) -> Paints {
        self.end_run();
        let Self { palette, indices, overflow, .. } = self;
        if overflow.is_empty() {
            return Paints::Indexed { palette, indices: Bricks::from_dense(indices.values()) };
        }
        let indexed = indices.values().iter().map(|&index| palette.0[usize::from(index)]);
        Paints::Direct(Bricks::from_dense(&Vec::from_iter(indexed.chain(overflow))))
    }
}

impl Paints {
    pub(crate) fn uniform(paint: Paint) -> Self {
        Self::Indexed { palette: Palette(vec![paint]), indices: Bricks::uniform(0) }
    }

    pub(crate) fn mark_changes(&self, rows: &mut [u32; LocalPos::COUNT / 32]) {
        match self {
            Self::Indexed { indices, .. } => indices.mark_changes(rows),
            Self::Direct(paints) => paints.mark_changes(rows),
        }
    }

    #[inline]
    pub(crate) fn get(&self, cell: LocalPos) -> Paint {
        match self {
            Self::Indexed { palette, indices } => palette.0[usize::from(indices.get(cell))],
            Self::Direct(paints) => paints.get(cell),
        }
    }

    /// Every paint in use, and perhaps some that no longer are.
    pub(crate) fn palette(&self) -> Option<&[Paint]> {
        let Self::Indexed { palette, .. } = self else { return None };
        Some(&palette.0)
    }

    /// The one paint of the palette that is not air.
    pub(crate) fn only(&self) -> Option<Paint> {
        let mut paints = self.palette()?.iter().copied().filter(|&paint| paint != Paint::default());
        paints.next().filter(|_| paints.next().is_none())
    }

    pub(crate) fn set(&mut self, cell: LocalPos, paint: Paint) {
        match self {
            Self::Indexed { palette, indices } => match palette.index(paint) {
                Some(index) => indices.set(cell, index),
                None => {
                    *self = Self::Direct(indices.map(|index| palette.0[usize::from(index)]));
                    self.set(cell, paint);
                }
            },
            Self::Direct(paints) => paints.set(cell, paint),
        }
    }

    #[inline]
    pub(crate) fn is_uniform_around(&self, cell: LocalPos) -> bool {
        match self {
            Self::Indexed { indices, .. } => indices.is_uniform_around(cell),
            Self::Direct(paints) => paints.is_uniform_around(cell),
        }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        match self {
            Self::Indexed { palette, indices } => size_of_val(&*palette.0) + indices.heap_bytes(),
            Self::Direct(paints) => paints.heap_bytes(),
        }
    }
}
