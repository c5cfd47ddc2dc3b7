//! Colour quantisation: fitting any number of materials into 255 colours by farthest-point sampling.

use glam::IVec3;
use rustc_hash::FxHashMap;
use tetravox_chunk::{Material, MaterialDef, Opacity};

use crate::colors;

const MOST_COLORS: usize = 255;

/// A palette entry.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Swatch {
    pub color: [u8; 3],
    pub alpha: u8,
    pub light: u8,
}

impl Swatch {
    fn of(material: &MaterialDef) -> Self {
        let [color @ .., alpha] = colors::average(material);
        let alpha = if material.opacity == Opacity::Translucent { alpha.min(u8::MAX - 1) } else { u8::MAX };
        Self { color, alpha, light: material.light.into_iter().fold(0, u8::max) }
    }

    /// Whether a material has no texture, and nothing else that this lacks.
    pub(super) fn is_all_of(self, material: &MaterialDef) -> bool {
        material.side.is_none() && material.top.is_none() && Self::of(material) == self
    }

    fn distance(self, other: Self) -> i32 {
        let vector = |swatch: Self| IVec3::from_array(swatch.color.map(i32::from));
        let finish = |swatch: Self| (swatch.alpha == u8::MAX, swatch.light == 0);
        let shade = i32::from(self.alpha.abs_diff(other.alpha)) + i32::from(self.light.abs_diff(other.light));
        vector(self).distance_squared(vector(other))
            + shade
            + (i32::from(finish(self) != finish(other)) << 20)
    }
}

/// The palette, and each material's index in it, counted from 1.
///
/// Each new entry is the material that is farthest from all so far, so up to 255 are kept exactly.
pub(super) fn choose<'a>(
    materials: impl Iterator<Item = (Material, &'a MaterialDef)>,
) -> (Vec<Swatch>, FxHashMap<Material, u8>) {
    struct Candidate {
        material: Material,
        swatch: Swatch,
        index: u8,
        distance: i32,
    }
    let candidate =
        |(material, known)| Candidate { material, swatch: Swatch::of(known), index: 0, distance: i32::MAX };
    let mut candidates = Vec::from_iter(materials.map(candidate));
    let mut palette = Vec::new();
    while let Some(farthest) = candidates.iter().rev().max_by_key(|candidate| candidate.distance)
        && farthest.distance > 0
        && palette.len() < MOST_COLORS
    {
        let chosen = farthest.swatch;
        palette.push(chosen);
        for candidate in
            candidates.iter_mut().filter(|candidate| candidate.swatch.distance(chosen) < candidate.distance)
        {
            (candidate.index, candidate.distance) = (palette.len() as u8, candidate.swatch.distance(chosen));
        }
    }
    (palette, candidates.into_iter().map(|candidate| (candidate.material, candidate.index)).collect())
}
