//! A material's definition and textures. A built-in material or a plain colour has neither.

use tetravox_chunk::internal::codec::{
    Input, Malformed, flags, put_bytes, put_flags, put_properties, read_flags, read_properties,
};
use tetravox_chunk::{MaterialDef, Texture};

use super::record::{Sections, Tag};
use crate::error::Result;

const DEFINITION: Tag = *b"DEFN";
const TEXTURES: Tag = *b"PNGS";
/// It is left out when none is set, so that release 1 can read the record.
const FLAGS: Tag = *b"FLAG";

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
    let sections = Sections::default().with(DEFINITION, &fields).with(TEXTURES, &files);
    if flags(definition) == 0 {
        return sections;
    }
    let mut later = Vec::new();
    put_flags(&mut later, definition);
    sections.with(FLAGS, &later)
}

pub(crate) fn decode(name: &str, sections: &Sections) -> Result<Option<MaterialDef>> {
    let [mut fields, files, mut flags] = sections.find([DEFINITION, TEXTURES, FLAGS])?;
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
    if !flags.0.is_empty() {
        read_flags(&mut flags, &mut definition)?;
    }
    Ok(Some(definition))
}
