//! Writing a `.tvb` file. docs/files/blueprints.md specifies it.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::codec::{
    RunLayout, encode_prop, flags, is_in_format_1, put_block, put_bytes, put_flags, put_number,
    put_properties, put_runs,
};
use tetravox_chunk::internal::{MaterialsPropExt, PropSource};
use tetravox_chunk::{Chunk, Grid, Material, MaterialDef, Prop, Texture};

use super::bind::is_builtin;
use super::{MAGIC, VERSION, thumbnail};
use crate::error::Result;
use crate::stages::Stages;
use crate::{Blueprint, Progress, limits};

pub(crate) fn to_bytes(blueprint: &Blueprint, progress: &Progress) -> Result<Vec<u8>> {
    let version = if needs_version_2(blueprint) { VERSION } else { 1 };
    let mut body = Body { version, ..Body::default() };
    body.materials(blueprint)?;
    if version > 1 {
        body.props(blueprint);
    }
    body.grid(&blueprint.grid, progress)?;
    body.number(blueprint.parts.len());
    for part in &blueprint.parts {
        body.bytes(part.name.as_bytes());
        body.content.extend(part.offset.to_array().into_iter().flat_map(i32::to_le_bytes));
        body.content.extend(part.pivot.to_array().into_iter().flat_map(f64::to_le_bytes));
        body.grid(&part.grid, progress)?;
    }
    limits::UNPACKED_BYTES.check(body.content.len())?;

    let picture = thumbnail::draw(blueprint);
    let [x, y, z] = blueprint.grid.size().to_array();
    let head = [version, x, y, z, picture.len() as u32].map(u32::to_le_bytes);
    let mut packer = GzEncoder::new([MAGIC, head.as_flattened(), &picture].concat(), Compression::new(4));
    progress.each("compressing", body.content.chunks(1 << 20), |piece| {
        packer.write_all(piece).expect("memory takes any write");
        Ok(())
    })?;
    let mut file = packer.finish().expect("memory takes any write");
    file.extend(crc32fast::hash(&file).to_le_bytes());
    Ok(file)
}

fn needs_version_2(blueprint: &Blueprint) -> bool {
    let builtin = tetravox_materials::builtin();
    blueprint
        .used_materials()
        .any(|(_, definition)| flags(definition) != 0 && !is_builtin(&builtin, definition))
        || blueprint.chunks().any(|chunk| !chunk.runs().into_iter().all(|(block, _)| is_in_format_1(block)))
}

#[derive(Default)]
struct Body {
    version: u32,
    content: Vec<u8>,
    /// The file's number for each material. Air is 0.
    numbers: FxHashMap<Material, usize>,
    prop_numbers: FxHashMap<Prop, usize>,
    budget: super::read::Budget,
}

impl Body {
    fn number(&mut self, number: usize) {
        put_number(&mut self.content, number);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        put_bytes(&mut self.content, bytes);
    }

    fn materials(&mut self, blueprint: &Blueprint) -> Result<()> {
        let builtin = tetravox_materials::builtin();
        let used = Vec::from_iter(blueprint.used_materials());
        let mut textures = FxHashMap::default();
        self.number(used.len());
        self.numbers.insert(Material::AIR, 0);
        for (number, (material, definition)) in (1..).zip(used) {
            self.numbers.insert(material, number);
            self.bytes(definition.name.as_bytes());
            let is_custom = !is_builtin(&builtin, definition);
            self.content.push(is_custom.into());
            if is_custom {
                self.definition(definition, &mut textures);
            }
        }
        limits::TEXTURE_BYTES.check(textures.keys().map(|texture| texture.png().len()).sum::<usize>())
    }

    /// Each one's name, and its definition unless the name is enough.
    fn props(&mut self, blueprint: &Blueprint) {
        let (used, materials) = (blueprint.used_props(), &blueprint.materials);
        self.number(used.len());
        for (number, prop) in used.into_iter().enumerate() {
            let entry = materials.prop_entry(prop);
            self.prop_numbers.insert(prop, number);
            self.bytes(entry.definition.name.as_bytes());
            self.bytes(&if entry.source == PropSource::Custom {
                encode_prop(&entry.definition, materials)
            } else {
                Vec::new()
            });
        }
    }

    fn definition<'a>(&mut self, material: &'a MaterialDef, textures: &mut FxHashMap<&'a Texture, usize>) {
        self.content.extend(material.color);
        put_properties(&mut self.content, material);
        if self.version > 1 {
            put_flags(&mut self.content, material);
        }
        for texture in [&material.top, &material.side, &material.bottom] {
            let next = textures.len() + 1;
            let number = texture.as_ref().map_or(0, |texture| *textures.entry(texture).or_insert(next));
            self.number(number);
            if let Some(texture) = texture.as_ref().filter(|_| number == next) {
                self.bytes(texture.png());
            }
        }
    }

    fn grid(&mut self, grid: &Grid, progress: &Progress) -> Result<()> {
        let chunks = Vec::from_iter(grid.chunks().filter(|(_, chunk)| chunk.count() > 0));
        limits::SIDE.check(grid.size().max_element())?;
        grid.size().to_array().into_iter().for_each(|side| self.number(side as usize));
        self.number(chunks.len());
        progress.each("writing", chunks, |(position, chunk)| {
            self.budget.spend(chunk)?;
            position.to_array().into_iter().for_each(|coordinate| self.number(coordinate as usize));
            self.chunk(chunk);
            Ok(())
        })
    }

    /// A palette of blocks, and then runs of them.
    fn chunk(&mut self, chunk: &Chunk) {
        let mut runs = Vec::new();
        let palette = put_runs(&mut runs, chunk, RunLayout::Blueprint);
        self.number(palette.len());
        for block in palette {
            put_block(
                &mut self.content,
                block,
                |material| self.numbers[&material],
                |prop| self.prop_numbers[&prop],
            );
        }
        self.content.extend(runs);
    }
}
