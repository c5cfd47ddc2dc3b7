//! How large an input may be. Whatever is past a limit is refused before memory is spent on it.

use glam::I64Vec3;
use tetravox_world::World;

use crate::FormatError;
use crate::error::Result;

/// The most of something that an input may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limit {
    most: u64,
    unit: &'static str,
}

const fn limit(most: u64, unit: &'static str) -> Limit {
    Limit { most, unit }
}

/// The size of a file.
pub(crate) const FILE_BYTES: Limit = limit(1 << 30, "bytes in a file");
/// The size of a compressed file once it is unpacked.
pub(crate) const UNPACKED_BYTES: Limit = limit(1 << 29, "bytes after decompression");
/// The cells of a build. For a `.vox` scene or a blueprint, only those that hold something count.
pub(crate) const CELLS: Limit = limit(World::MAX_REGION_CELLS as u64, "cells (512³)");
/// The length of a build along an axis.
pub(crate) const SIDE: Limit = limit(1 << 20, "blocks along a side");
/// The chunks that hold something.
pub(crate) const CHUNKS: Limit = limit(World::MAX_REGION_CHUNKS as u64, "chunks of 32³ cells");
/// The boxes of 8³ cells that hold something, which limits builds of scattered blocks.
pub(crate) const BRICKS: Limit = limit(1 << 19, "occupied boxes of 8³ cells");
/// The nesting of NBT tags and of scene graphs.
pub(crate) const DEPTH: Limit = limit(512, "levels of nesting");
/// The nodes of a scene graph, a shared one counted each time it is used, or the NBT tags that describe
/// palettes and regions.
pub(crate) const NODES: Limit = limit(1 << 20, "nodes or tags");
/// The different block states of a Minecraft build.
pub(crate) const STATES: Limit = limit(u16::MAX as u64, "block states");
/// The parts of a model.
pub(crate) const PARTS: Limit = limit(4096, "parts");
/// The triangles of a mesh, and its vertices.
pub(crate) const TRIANGLES: Limit = limit(1 << 23, "triangles or vertices");
/// The triangles of an exported mesh.
pub(crate) const EXPORTED_TRIANGLES: Limit = limit(1 << 25, "triangles");
/// The textures in a blueprint, together.
pub(crate) const TEXTURE_BYTES: Limit = limit(1 << 27, "bytes of textures");
/// An image once it is decoded, or the textures of a mesh together.
pub(crate) const IMAGE_BYTES: Limit = limit(1 << 29, "bytes of pixels");
/// The corners of one face of an OBJ mesh.
pub(crate) const FACE_CORNERS: Limit = limit(1 << 14, "corners of one face");
/// One chunk of a Minecraft world once it is unpacked.
pub(crate) const ANVIL_CHUNK_BYTES: Limit = limit(1 << 26, "bytes in a chunk of a Minecraft world");
/// The length of a Sponge schematic along an axis.
pub(crate) const SCHEM_SIDE: Limit = limit(u16::MAX as u64, "blocks along a side of a .schem file");

pub(crate) const TEXT_BYTES: Limit = limit(1 << 26, "bytes of block names");
pub(crate) const PROP_BYTES: Limit = limit(1 << 26, "bytes of props");
pub(crate) const MEMORY_BYTES: Limit = limit(1 << 30, "bytes of blocks in memory");
pub(crate) const MESH_AREA: Limit = limit(1 << 25, "square blocks of surface in a mesh");

impl Limit {
    /// The most that is allowed.
    pub(crate) const fn get(self) -> u64 {
        self.most
    }

    #[inline]
    pub(crate) fn check(self, count: impl TryInto<u64>) -> Result<()> {
        if count.try_into().is_ok_and(|count| count <= self.most) { Ok(()) } else { Err(self.exceeded()) }
    }

    pub(crate) fn exceeded(self) -> FormatError {
        FormatError::TooLarge { limit: self.most, unit: self.unit }
    }
}

/// The number of cells in a box whose sides are not negative.
pub(crate) fn checked_volume(size: I64Vec3) -> Result<u64> {
    let volume = size.to_array().into_iter().fold(1, i64::saturating_mul);
    CELLS.check(volume)?;
    SIDE.check(size.max_element())?;
    Ok(volume as u64)
}
