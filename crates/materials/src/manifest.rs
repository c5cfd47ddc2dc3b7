//! The TOML file of a material folder.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use tetravox_chunk::internal::MaterialDefExt;
use tetravox_chunk::{MaterialDef, Opacity, Texture};
use toml::Spanned;

/// An error's cause, and its byte offset in the file.
pub(crate) struct ManifestError {
    pub offset: Option<usize>,
    pub cause: String,
}

impl ManifestError {
    pub(crate) fn at<T>(place: &Spanned<T>, cause: impl ToString) -> Self {
        Self { offset: Some(place.span().start), cause: cause.to_string() }
    }

    pub(crate) fn anywhere(cause: impl ToString) -> Self {
        Self { offset: None, cause: cause.to_string() }
    }

    pub(crate) fn from_toml(error: toml::de::Error) -> Self {
        Self { offset: error.span().map(|span| span.start), cause: error.message().into() }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a material: put its keys under a line such as [marble]")]
pub(crate) struct Entry {
    texture: Option<Spanned<String>>,
    top: Option<Spanned<String>>,
    side: Option<Spanned<String>>,
    bottom: Option<Spanned<String>>,
    #[serde(alias = "colour")]
    color: Option<Spanned<Color>>,
    span: Option<Spanned<i64>>,
    opacity: Option<Spanned<OpacityName>>,
    liquid: Option<Spanned<bool>>,
    viscosity: Option<Spanned<u8>>,
    loose: Option<Spanned<bool>>,
    solid: Option<Spanned<bool>>,
    grain: Option<Spanned<bool>>,
    light: Option<Spanned<Levels>>,
    variation: Option<Spanned<f32>>,
    gloss: Option<Spanned<f32>>,
    natural: Option<Spanned<bool>>,
    relief: Option<Spanned<f32>>,
    sway: Option<Spanned<f32>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct OpacityName(Opacity);

impl TryFrom<String> for OpacityName {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.to_lowercase().replace('-', "").as_str() {
            "opaque" => Ok(Self(Opacity::Opaque)),
            "cutout" => Ok(Self(Opacity::Cutout)),
            "translucent" => Ok(Self(Opacity::Translucent)),
            _ => Err(format!("{text:?} is not an opacity: write \"opaque\", \"cutout\" or \"translucent\"")),
        }
    }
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

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(crate) struct Levels(pub [u8; 3]);

impl TryFrom<toml::Value> for Levels {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, &'static str> {
        let levels = value.try_into::<Vec<i64>>().ok().and_then(|levels| <[i64; 3]>::try_from(levels).ok());
        let levels =
            levels.ok_or("light is three whole numbers, red, green and blue, such as [15, 12, 8]")?;
        Ok(Self(levels.map(byte_or_too_large)))
    }
}

/// A number that does not fit a byte becomes 255, so that the key's own range check rejects it.
pub(crate) fn byte_or_too_large(number: i64) -> u8 {
    number.try_into().unwrap_or(u8::MAX)
}

/// The entries in the file's order, each with its name.
pub(crate) fn parse(text: &str) -> Result<Vec<(Spanned<String>, Entry)>, ManifestError> {
    let entries =
        toml::from_str::<BTreeMap<Spanned<String>, Entry>>(text).map_err(ManifestError::from_toml)?;
    let mut entries = Vec::from_iter(entries);
    entries.sort_by_key(|(name, _)| name.span().start);
    let mut names = BTreeSet::new();
    if let Some((name, _)) = entries.iter().find(|(name, _)| !names.insert(name.get_ref().to_lowercase())) {
        return Err(ManifestError::at(
            name,
            format!("{name} is defined twice: names match in any letter case"),
        ));
    }
    Ok(entries)
}

/// A definition that is checked after each key, so that a mistake is found on its own line.
struct DefinitionBuilder(MaterialDef);

impl DefinitionBuilder {
    fn checked<T>(self, place: &Spanned<T>) -> Result<Self, ManifestError> {
        self.0.clone().validated().map_err(|error| ManifestError::at(place, error))?;
        Ok(self)
    }

    fn with<T: Copy>(
        mut self,
        key: &Option<Spanned<T>>,
        set: fn(&mut MaterialDef, T),
    ) -> Result<Self, ManifestError> {
        let Some(value) = key else { return Ok(self) };
        set(&mut self.0, *value.get_ref());
        self.checked(value)
    }
}

impl Entry {
    pub(crate) fn define(
        &self,
        name: &Spanned<String>,
        mut load: impl FnMut(&Spanned<String>) -> Texture,
    ) -> Result<MaterialDef, ManifestError> {
        let DefinitionBuilder(mut definition) =
            DefinitionBuilder(MaterialDef::colored(name.get_ref(), [u8::MAX; 3]))
                .checked(name)?
                .with(&self.color, |material, color| material.color = color.0)?
                .with(&self.span, |material, span| material.span = byte_or_too_large(span))?
                .with(&self.opacity, |material, opacity| material.opacity = opacity.0)?
                .with(&self.liquid, |material, liquid| material.liquid = liquid)?
                .with(&self.solid, |material, solid| material.solid = solid)?
                .with(&self.viscosity, |material, viscosity| material.viscosity = viscosity)?
                .with(&self.loose, |material, loose| material.loose = loose)?
                .with(&self.grain, |material, grain| material.grain = grain)?
                .with(&self.light, |material, levels| material.light = levels.0)?
                .with(&self.variation, |material, variation| material.variation = variation)?
                .with(&self.gloss, |material, gloss| material.gloss = gloss)?
                .with(&self.natural, |material, natural| material.natural = natural)?
                .with(&self.relief, |material, relief| material.relief = relief)?
                .with(&self.sway, |material, sway| material.sway = sway)?;
        [definition.top, definition.side, definition.bottom] = [&self.top, &self.side, &self.bottom]
            .map(|file| file.as_ref().or(self.texture.as_ref()).map(&mut load));
        Ok(definition)
    }
}
