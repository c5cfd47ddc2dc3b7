//! A material's definition and textures. A built-in material or a plain colour has neither.

use tetravox_chunk::internal::codec::{Input, Malformed, put_bytes, put_properties, read_properties};
use tetravox_chunk::{MaterialDef, Texture};

use super::record::{Sections, Tag};
use crate::error::Result;

const DEFINITION: Tag = *b"DEFN";
const TEXTURES: Tag = *b"PNGS";

pub(crate) fn encode(definition: &MaterialDef) -> Sections {
    let mut textures: Vec<&Texture> = Vec::new();
    let faces = [&definition.top, &definition.side, &definition.bottom].map(|face| {
        let Some(texture) = face else { return 0 };
        if !textures.contains(&texture) {
            textures.push(texture);
        }
        1 + textures.iter().take_while(|&&known| known != texture).count() as u8
    });
    let mut fields = [&definition.color[..], &faces].concat();
    put_properties(&mut fields, definition);
    let mut files = Vec::new();
    textures.iter().for_each(|texture| put_bytes(&mut files, texture.png()));
    Sections::default().with(DEFINITION, &fields).with(TEXTURES, &files)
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
        index.map(|index| textures.get(index).cloned().ok_or(Malformed::Value("texture"))).transpose()
    });
    [definition.top, definition.side, definition.bottom] = [top?, side?, bottom?];
    read_properties(&mut fields, &mut definition)?;
    Ok(Some(definition))
}
