//! Reading a `.tvb` file. docs/files/blueprints.md specifies it.

use std::ops::Range;

use glam::{DVec3, IVec3, UVec3};
use tetravox_chunk::internal::MaterialsPropExt;
use tetravox_chunk::internal::codec::{
    Input, Malformed, NumberedBlock, RunLayout, decode_prop, read_flags, read_properties, read_runs,
};
use tetravox_chunk::{
    Block, Chunk, ChunkPos, Grid, LocalPos, Material, MaterialDef, Materials, Prop, Texture,
};

use super::{HEAD_BYTES, MAGIC, VERSION};
use crate::error::{Result, damaged, quoted};
use crate::stream::Stream;
use crate::{Blueprint, BlueprintPart, FormatError, Progress, grids, limits};

const LONGEST_NAME: u32 = 1 << 16;

/// The file's header, which is not compressed.
pub(super) struct Head {
    version: u32,
    pub size: UVec3,
    pub thumbnail: Range<usize>,
}

impl Head {
    pub(super) fn parse(file: &[u8]) -> Result<Self> {
        let head = file.get(..HEAD_BYTES).ok_or_else(FormatError::truncated)?;
        let fields = head.strip_prefix(MAGIC).ok_or(FormatError::Unknown)?.as_chunks().0;
        let [version, x, y, z, thumbnail] = std::array::from_fn(|field| u32::from_le_bytes(fields[field]));
        if !(1..=VERSION).contains(&version) {
            return Err(FormatError::unsupported(
                format!("a blueprint of version {version}"),
                "update Tetravox",
            ));
        }
        Ok(Self {
            version,
            size: UVec3::new(x, y, z),
            thumbnail: HEAD_BYTES..HEAD_BYTES.saturating_add(thumbnail as usize),
        })
    }
}

/// Running totals for all the grids of one file, which are checked against the limits.
#[derive(Default)]
pub(super) struct Budget {
    chunks: u64,
    blocks: u64,
    memory: usize,
}

impl Budget {
    /// Parts repeat the blocks of the whole, so each limit counts twice.
    pub(super) fn spend(&mut self, chunk: &Chunk) -> Result<()> {
        self.chunks += 1;
        self.blocks += chunk.count() as u64;
        self.memory += chunk.memory();
        limits::CHUNKS.check(self.chunks.div_ceil(2))?;
        limits::CELLS.check(self.blocks.div_ceil(2))?;
        limits::MEMORY_BYTES.check(self.memory)
    }
}

pub(crate) fn read(file: &[u8], progress: &Progress) -> Result<Blueprint> {
    let head = Head::parse(file)?;
    let (content, &checksum) = file.split_last_chunk().ok_or_else(FormatError::truncated)?;
    if crc32fast::hash(content) != u32::from_le_bytes(checksum) {
        return Err(damaged("its checksum does not match, as when a file is truncated or altered"));
    }
    let packed = content.get(head.thumbnail.end..).ok_or_else(FormatError::truncated)?;
    let mut body = Body {
        stream: Stream::new(packed, "reading", progress),
        version: head.version,
        handles: vec![Material::AIR],
        props: Vec::new(),
        textures: Vec::new(),
        budget: Budget::default(),
    };
    let mut materials = body.materials()?;
    if head.version > 1 {
        body.props(&mut materials)?;
    }
    let grid = body.grid()?;
    let count = body.stream.varint()?;
    limits::PARTS.check(count)?;
    let parts = (0..count).map(|_| body.part()).collect::<Result<_>>()?;
    if !body.stream.peek()?.is_empty() || grid.size() != head.size {
        return Err(damaged("its size does not match its content"));
    }
    Ok(Blueprint::assemble(grid, materials).with_parts(parts))
}

struct Body<'a> {
    stream: Stream<'a>,
    version: u32,
    handles: Vec<Material>,
    props: Vec<Prop>,
    textures: Vec<Texture>,
    budget: Budget,
}

impl Body<'_> {
    fn bytes(&mut self, length: u32) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream.read_into(&mut bytes, length.into()).map(|()| bytes)
    }

    fn name(&mut self) -> Result<String> {
        match self.stream.varint()? {
            length @ ..=LONGEST_NAME => Ok(String::from_utf8_lossy(&self.bytes(length)?).into_owned()),
            length => Err(damaged(format!("a name claims a length of {length}"))),
        }
    }

    fn triple(&mut self) -> Result<UVec3> {
        Ok(UVec3::new(self.stream.varint()?, self.stream.varint()?, self.stream.varint()?))
    }

    fn materials(&mut self) -> Result<Materials> {
        let (builtin, mut materials) = (tetravox_materials::builtin(), Materials::new());
        let mut texture_bytes = 0;
        for number in 1..=self.stream.varint()? as usize {
            let name = self.name()?;
            let definition = if self.stream.byte()? == 0 {
                let known =
                    builtin.iter().find(|(_, known)| known.name == name).map(|(_, known)| known.clone());
                let format = || format!("a blueprint with the built-in material {}", quoted(&name));
                known.ok_or_else(|| FormatError::unsupported(format(), "update Tetravox"))?
            } else {
                self.definition(name, &mut texture_bytes)?
            };
            let material = materials.add(definition)?;
            if material.index() != number {
                return Err(damaged("it lists a material twice"));
            }
            self.handles.push(material);
        }
        Ok(materials)
    }

    fn props(&mut self, materials: &mut Materials) -> Result<()> {
        let mut total = 0;
        for _ in 0..self.stream.varint()? {
            let (name, length) = (self.name()?, self.stream.varint()?);
            total += u64::from(length);
            limits::PROP_BYTES.check(total)?;
            let prop = if length == 0 {
                materials.prop_or_placeholder(&name, tetravox_materials::builtin_props)?
            } else {
                let entry = decode_prop(&name, &self.bytes(length)?, materials)?;
                materials.put_prop(entry)?
            };
            if self.props.len() == Prop::LIMIT {
                return Err(damaged("it lists a prop twice"));
            }
            self.props.push(prop);
        }
        Ok(())
    }

    fn definition(&mut self, name: String, texture_bytes: &mut u64) -> Result<MaterialDef> {
        let mut material = MaterialDef::colored(name, [0; 3]);
        material.color = self.stream.array()?;
        read_properties(&mut self.stream, &mut material)?;
        if self.version > 1 {
            read_flags(&mut self.stream, &mut material)?;
        }
        for slot in [&mut material.top, &mut material.side, &mut material.bottom] {
            let Some(index) = (self.stream.varint()? as usize).checked_sub(1) else { continue };
            if index == self.textures.len() {
                let length = self.stream.varint()?;
                *texture_bytes += u64::from(length);
                limits::TEXTURE_BYTES.check(*texture_bytes)?;
                let png = self.bytes(length)?;
                self.textures.push(Texture::from_png(png));
            }
            *slot = Some(self.textures.get(index).ok_or_else(|| damaged("a texture is missing"))?.clone());
        }
        Ok(material)
    }

    fn part(&mut self) -> Result<BlueprintPart> {
        let name = self.name()?;
        let (offset, pivot) = (self.stream.array::<12>()?, self.stream.array::<24>()?);
        let offset = IVec3::from_array([0, 1, 2].map(|axis| i32::from_le_bytes(offset.as_chunks().0[axis])));
        let pivot = DVec3::from_array([0, 1, 2].map(|axis| f64::from_le_bytes(pivot.as_chunks().0[axis])));
        if !pivot.is_finite() {
            return Err(damaged(format!("the pivot of the part {} is not a point", quoted(&name))));
        }
        Ok(BlueprintPart::new(&name, self.grid()?, offset, pivot))
    }

    fn grid(&mut self) -> Result<Grid> {
        let size = self.triple()?;
        limits::SIDE.check(size.max_element())?;
        let mut grid = Grid::new(size);
        let count = self.stream.varint()?;
        limits::CHUNKS.check(count)?;
        for _ in 0..count {
            let position = ChunkPos::from(self.triple()?.as_ivec3());
            if !grid.region().contains(position.origin()) {
                return Err(damaged(format!("chunk {position} lies outside its size, {size}")));
            }
            let chunk = self.chunk()?;
            self.budget.spend(&chunk)?;
            grid.set_chunk(position, chunk);
        }
        Ok(grid)
    }

    fn chunk(&mut self) -> Result<Chunk> {
        let entries = Some(self.stream.number()?).filter(|&entries| entries <= LocalPos::COUNT);
        let block = |_| {
            Ok(NumberedBlock::read(&mut self.stream, self.handles.len(), self.props.len())?
                .resolve(&self.handles, &self.props))
        };
        let palette = (0..entries.ok_or(Malformed::Runs)?).map(block).collect::<Result<Vec<_>>>()?;
        let (mut cells, mut blocks) = (LocalPos::all(), Vec::new());
        for (index, length) in read_runs(&mut self.stream, palette.len(), RunLayout::Blueprint)? {
            match palette[index] {
                block if length == LocalPos::COUNT => return Ok(Chunk::uniform(block)),
                Block::AIR => _ = cells.nth(length - 1),
                block => blocks.extend(cells.by_ref().take(length).map(|cell| (cell, block))),
            }
        }
        Ok(grids::chunk_of(&blocks))
    }
}
