//! Material definitions: colour, textures, opacity and light.

use std::fmt;
use std::sync::Arc;

/// How much shows through a material.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opacity {
    /// Hides what is behind it. The texture's alpha is ignored.
    #[default]
    Opaque,
    /// Alpha-tested: a hole where the texture's alpha is under a half, and opaque elsewhere.
    Cutout,
    /// Alpha-blended with what is behind it.
    Translucent,
}

/// The bytes of a PNG file, shared between its clones.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Texture(Arc<[u8]>);

impl Texture {
    /// Takes the bytes as they are. A texture that does not decode is drawn as a placeholder.
    pub fn from_png(bytes: impl Into<Arc<[u8]>>) -> Self {
        Self(bytes.into())
    }

    /// The bytes of the file.
    pub fn png(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({} bytes)", self.0.len())
    }
}

/// The definition of a material. Start from a constructor, then set the fields that differ.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MaterialDef {
    /// The name used in saves, scripts and commands. Names are matched in any letter case.
    pub name: String,
    /// sRGB and alpha. It multiplies the textures, and is the whole look where there is none.
    pub color: [u8; 4],
    /// The texture of surfaces that face upwards, slopes included.
    pub top: Option<Texture>,
    /// The texture of walls.
    pub side: Option<Texture>,
    /// The texture of surfaces that face downwards.
    pub bottom: Option<Texture>,
    /// How many blocks a texture covers before it repeats: 1, 2, 4 or 8.
    pub span: u8,
    /// How much shows through.
    pub opacity: Opacity,
    /// Whether bodies swim in it.
    pub liquid: bool,
    /// How thick a liquid is, from 0 for water to 15. In a simulation, a thicker one flows slower and less far.
    pub viscosity: u8,
    /// Whether, in a simulation, it falls when nothing is under it and settles into slopes, as sand does.
    pub loose: bool,
    /// Whether it stops bodies and rays. Wheat and mist do not, and a liquid never does.
    pub solid: bool,
    /// Whether its textures turn with its block, so that a log can lie. It must be opaque.
    pub grain: bool,
    /// The red, green and blue light that it gives, each from 0 to 15.
    pub light: [u8; 3],
    /// How strongly its shade drifts from place to place, which hides tiling: from 0 to 1.
    pub variation: f32,
    /// How much it mirrors the sun and the sky: from 0 to 1.
    pub gloss: f32,
    /// Whether it is ground or foliage: shaded smoothly across its shapes, and blended with other such ground.
    pub natural: bool,
    /// How far the light parts of its texture seem to stand out: from −1, where they lie deepest, to 1.
    pub relief: f32,
    /// How far the wind moves its blocks: from 0 to 1. It must be a cut-out.
    pub sway: f32,
}

impl MaterialDef {
    /// An opaque material of one sRGB colour.
    pub fn colored(name: impl Into<String>, [red, green, blue]: [u8; 3]) -> Self {
        Self {
            name: name.into(),
            color: [red, green, blue, u8::MAX],
            top: None,
            side: None,
            bottom: None,
            span: 1,
            opacity: Opacity::Opaque,
            liquid: false,
            viscosity: 0,
            loose: false,
            solid: true,
            grain: false,
            light: [0; 3],
            variation: 0.0,
            gloss: 0.0,
            natural: false,
            relief: 0.0,
            sway: 0.0,
        }
    }

    /// An opaque material with one texture on every side.
    pub fn textured(name: impl Into<String>, texture: Texture) -> Self {
        let side = Some(texture);
        Self { top: side.clone(), bottom: side.clone(), side, ..Self::colored(name, [u8::MAX; 3]) }
    }

    /// The plain colour that a name of the form `#rrggbb` stands for.
    pub fn from_color_name(name: &str) -> Option<Self> {
        let digits = name.strip_prefix('#')?;
        if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return None;
        }
        let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(Self::colored(name.to_ascii_lowercase(), rgb))
    }

    /// Whether it is a `#rrggbb` colour.
    #[doc(hidden)]
    pub fn is_plain_color(&self) -> bool {
        self.name.starts_with('#')
    }

    /// The first rule that the definition breaks, if any.
    pub(crate) fn broken_rule(&self) -> Option<&'static str> {
        let in_name = |letter: char| !letter.is_whitespace() && !letter.is_control() && letter != ',';
        let fraction = 0.0..=1.0;
        let plain_color = Self::from_color_name(&self.name);
        let rules = [
            (self.name.is_empty() || self.name.len() > 128, "its name must be 1 to 128 bytes long"),
            (!self.name.chars().all(in_name), "its name may not hold spaces, commas or control characters"),
            (self.name == "air", "air cannot be changed"),
            (
                self.name.starts_with('#') && plain_color.as_ref() != Some(self),
                "names that start with # are kept for plain colours",
            ),
            (![1, 2, 4, 8].contains(&self.span), "span must be 1, 2, 4 or 8"),
            (self.light.iter().any(|&level| level > 15), "each light level must be from 0 to 15"),
            (!fraction.contains(&self.variation), "variation must be from 0 to 1"),
            (!fraction.contains(&self.gloss), "gloss must be from 0 to 1"),
            (!fraction.contains(&self.relief.abs()), "relief must be from -1 to 1"),
            (!fraction.contains(&self.sway), "sway must be from 0 to 1"),
            (self.sway > 0.0 && self.opacity != Opacity::Cutout, "only a cut-out material can sway"),
            (self.viscosity > 15, "viscosity must be from 0 to 15"),
            (self.loose && (self.liquid || !self.solid), "only a solid material can be loose"),
            (self.grain && self.opacity != Opacity::Opaque, "only an opaque material can have a grain"),
        ];
        rules.into_iter().find_map(|(broken, rule)| broken.then_some(rule))
    }
}
