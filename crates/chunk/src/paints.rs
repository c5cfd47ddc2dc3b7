//! Palette compression of the paints (material, fill and detail) of a chunk's cells.

use crate::LocalPos;
use crate::block::Paint;
use crate::bricks::Bricks;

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

impl Paints {
    pub(crate) fn uniform(paint: Paint) -> Self {
        Self::Indexed { palette: Palette(vec![paint]), indices: Bricks::uniform(0) }
    }

    /// Takes runs that cover every cell, in the order of their indices.
    pub(crate) fn from_runs(runs: impl Iterator<Item = (Paint, usize)> + Clone) -> Self {
        let mut palette = Palette::default();
        let mut indices = Vec::with_capacity(LocalPos::COUNT);
        // Caches the last index for each hash, since searching a long palette for every run is slow.
        let mut index_cache = [0; INDEX_CACHE_SLOTS];
        for (paint, length) in runs.clone() {
            let cached = &mut index_cache[paint.cheap_hash() % INDEX_CACHE_SLOTS];
            let is_hit = palette.0.get(usize::from(*cached)) == Some(&paint);
            let Some(index) = (if is_hit { Some(*cached) } else { palette.index(paint) }) else {
                let dense =
                    Vec::from_iter(runs.flat_map(|(paint, length)| std::iter::repeat_n(paint, length)));
                return Self::Direct(Bricks::from_dense(&dense));
            };
            *cached = index;
            indices.resize(indices.len() + length, index);
        }
        Self::Indexed { palette, indices: Bricks::from_dense(&indices) }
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
