//! A material's definition and textures. A built-in material or a plain colour has neither.

use tetravox_chunk::{MaterialDef, Opacity, Texture};

use super::fields::{malformed, put_bytes};
use super::record::{Sections, Tag};
use crate::error::Result;

const DEFINITION: Tag = *b"DEFN";
const TEXTURES: Tag = *b"PNGS";

const OPACITIES: [Opacity; 3] = [Opacity::Opaque, Opacity::Cutout, Opacity::Translucent];

pub(crate) fn encode(definition: &MaterialDef) -> Sections {
    let mut textures: Vec<&Texture> = Vec::new();
    let faces = [&definition.top, &definition.side, &definition.bottom].map(|face| {
        let Some(texture) = face else { return 0 };
        if !textures.contains(&texture) {
            textures.push(texture);
        }
        1 + textures.iter().take_while(|&&known| known != texture).count() as u8
    });
    let opacity = OPACITIES.iter().position(|&known| known == definition.opacity).unwrap_or(0) as u8;
    let fields = [
        &definition.color[..],
        &faces,
        &[definition.span, opacity, definition.liquid.into()],
        &definition.light,
        &definition.variation.to_le_bytes(),
        &definition.gloss.to_le_bytes(),
    ];
    let mut files = Vec::new();
    textures.iter().for_each(|texture| put_bytes(&mut files, texture.png()));
    Sections::default().with(DEFINITION, &fields.concat()).with(TEXTURES, &files)
}

pub(crate) fn decode(name: &str, sections: &Sections) -> Result<Option<MaterialDef>> {
    let [mut fields, files] = sections.find([DEFINITION, TEXTURES])?;
    if fields.0.is_empty() {
        return Ok(None);
    }
    let textures = files.list(|files| Ok(Texture::from_png(files.bytes()?)))?;
    let mut definition = MaterialDef::colored(name, [0; 3]);
    definition.color = fields.array()?;
    let [top, side, bottom] = fields.array()?.map(|number| {
        let index = usize::from(number).checked_sub(1);
        index.map(|index| textures.get(index).cloned().ok_or_else(malformed)).transpose()
    });
    [definition.top, definition.side, definition.bottom] = [top?, side?, bottom?];
    let [span, opacity, liquid] = fields.array()?;
    definition.span = span;
    definition.opacity = *OPACITIES.get(usize::from(opacity)).ok_or_else(malformed)?;
    definition.liquid = liquid != 0;
    definition.light = fields.array()?;
    definition.variation = f32::from_le_bytes(fields.array()?);
    definition.gloss = f32::from_le_bytes(fields.array()?);
    Ok(Some(definition))
}
