//! The colours of a mesh's blocks, and their reduction to a number that a world has room for.

use glam::{UVec4, Vec3, Vec4};
use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::MaterialDef;

use crate::colors;

/// An eighth of the materials that a world can hold.
pub(super) const MOST_PAINTS: usize = 2048;
/// Without refraction, glass that is clearer than this could not be seen.
const CLEAREST_GLASS: f32 = 0.2;
const DENSEST_GLASS: f32 = 0.95;
/// A fainter glow is an exporter's idea of ambient light.
const FAINTEST_GLOW: f32 = 0.2;

/// In sRGB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Paint {
    /// The mesh gives no colour.
    #[default]
    Unpainted,
    Plain([u8; 3]),
    /// With its alpha.
    Glass([u8; 3], u8),
    /// With its level of light.
    Glow([u8; 3], u8),
}

impl Paint {
    /// From linear colours.
    pub(super) fn new(color: Vec4, glow: Vec3) -> Self {
        let srgb = |color: Vec3| color.to_array().map(colors::to_srgb);
        if glow.max_element() >= FAINTEST_GLOW {
            let level = (glow.max_element().min(1.0) * 15.0).round();
            Self::Glow(srgb(glow / glow.max_element()), level as u8)
        } else if color.w < DENSEST_GLASS {
            Self::Glass(srgb(color.truncate()), (color.w.max(CLEAREST_GLASS) * 255.0).round() as u8)
        } else {
            Self::Plain(srgb(color.truncate()))
        }
    }

    pub(super) fn definition(self) -> Option<MaterialDef> {
        match self {
            Self::Unpainted => None,
            Self::Plain(color) => Some(colors::plain(color)),
            Self::Glass([red, green, blue], alpha) => Some(colors::glass([red, green, blue, alpha])),
            Self::Glow(color, level) => Some(colors::glow(color, level)),
        }
    }

    fn map_channels(self, change: impl Fn(UVec4) -> UVec4) -> Self {
        let changed = |[red, green, blue]: [u8; 3], fourth: u8| {
            let [color @ .., fourth] =
                change(UVec4::from([red, green, blue, fourth].map(u32::from))).to_array();
            (color.map(|channel| channel as u8), fourth as u8)
        };
        match self {
            Self::Unpainted => self,
            Self::Plain(color) => Self::Plain(changed(color, 0).0),
            Self::Glass(color, alpha) => Self::Glass(changed(color, alpha).0, changed(color, alpha).1),
            Self::Glow(color, level) => Self::Glow(changed(color, 0).0, level),
        }
    }
}

/// What each paint becomes, so that there are at most [`MOST_PAINTS`]: the middle of its cell in the finest
/// grid of colours that gives few enough.
pub(super) fn reduced(paints: &FxHashSet<Paint>) -> FxHashMap<Paint, Paint> {
    let rounded = |paint: Paint, step: u32| {
        paint.map_channels(|channels| (channels / step * step + step / 2).min(UVec4::splat(255)))
    };
    let is_enough = |&step: &u32| {
        let mut distinct = FxHashSet::default();
        paints.iter().all(|&paint| !distinct.insert(rounded(paint, step)) || distinct.len() <= MOST_PAINTS)
    };
    let step = (1..128).find(is_enough).unwrap_or(128);
    paints.iter().map(|&paint| (paint, rounded(paint, step))).collect()
}
