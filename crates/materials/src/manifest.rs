//! The TOML file of a material folder.

use std::collections::BTreeMap;

use serde::Deserialize;
use tetravox_chunk::{MaterialDef, Opacity, Texture};
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    texture: Option<Spanned<String>>,
    top: Option<Spanned<String>>,
    side: Option<Spanned<String>>,
    bottom: Option<Spanned<String>>,
    color: Option<Color>,
    span: Option<u8>,
    opacity: Option<OpacityName>,
    #[serde(default)]
    liquid: bool,
    #[serde(default)]
    light: [u8; 3],
    #[serde(default)]
    variation: f32,
    #[serde(default)]
    gloss: f32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OpacityName {
    Opaque,
    Cutout,
    Translucent,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Color([u8; 4]);

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits =
            text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let rgba =
            digits.filter(|digits| matches!(digits.len(), 6 | 8)).map(|digits| format!("{digits:f<8}"));
        rgba.and_then(|rgba| u32::from_str_radix(&rgba, 16).ok())
            .map(|rgba| Self(rgba.to_be_bytes()))
            .ok_or_else(|| format!("{text:?} is not a colour: write \"#rrggbb\" or \"#rrggbbaa\""))
    }
}

/// The entries in the file's order, each with its name.
pub(crate) fn parse(text: &str) -> Result<Vec<(Spanned<String>, Entry)>, toml::de::Error> {
    let mut entries = Vec::from_iter(toml::from_str::<BTreeMap<Spanned<String>, Entry>>(text)?);
    entries.sort_by_key(|(name, _)| name.span().start);
    Ok(entries)
}

impl Entry {
    pub(crate) fn define(
        &self,
        name: &str,
        mut load: impl FnMut(&Spanned<String>) -> Texture,
    ) -> MaterialDef {
        let mut definition = MaterialDef::colored(name, [u8::MAX; 3]);
        [definition.top, definition.side, definition.bottom] = [&self.top, &self.side, &self.bottom]
            .map(|file| file.as_ref().or(self.texture.as_ref()).map(&mut load));
        definition.color = self.color.map_or(definition.color, |color| color.0);
        definition.span = self.span.unwrap_or(definition.span);
        definition.opacity = match self.opacity {
            None | Some(OpacityName::Opaque) => Opacity::Opaque,
            Some(OpacityName::Cutout) => Opacity::Cutout,
            Some(OpacityName::Translucent) => Opacity::Translucent,
        };
        definition.liquid = self.liquid;
        definition.light = self.light;
        definition.variation = self.variation;
        definition.gloss = self.gloss;
        definition
    }
}
