use std::path::Path;
use std::sync::Arc;

use tetravox_chunk::{Material, MaterialDef, Materials};

use crate::error::Result;
use crate::sniff::{Content, sniff};
use crate::{
    BlockTable, Blueprint, ImportReport, Progress, blueprint, colors, files, grids, heightmap, limits,
    minecraft, smooth, solid, stairs, vox,
};

/// A file that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The build. The low corner of the file's non-empty blocks is the origin of its grid.
    pub blueprint: Blueprint,
    /// What was read, skipped and approximated.
    pub report: ImportReport,
}

/// Which steps an import turns into slopes and corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Smoothing {
    /// None.
    #[default]
    None,
    /// Blocks in the shape of stairs.
    Stairs,
    /// Those, and every staircase of cubes.
    All,
}

/// Reads files of any supported format, which it knows by their content. It needs no world, so it can work
/// on any thread.
#[derive(Clone, Debug)]
#[must_use]
pub struct Importer {
    pub(crate) materials: Arc<Materials>,
    pub(crate) table: BlockTable,
    pub(crate) height: Option<u32>,
    pub(crate) size: Option<u32>,
    pub(crate) material: Option<String>,
    pub(crate) keep_parts: bool,
    pub(crate) progress: Progress,
    smoothing: Smoothing,
    keep_margins: bool,
}

impl Importer {
    /// An importer with the built-in materials and block table.
    pub fn new() -> Self {
        Self {
            materials: Arc::new(tetravox_materials::builtin()),
            table: BlockTable::builtin(),
            height: None,
            size: None,
            material: None,
            keep_parts: false,
            progress: Progress::new(),
            smoothing: Smoothing::None,
            keep_margins: false,
        }
    }

    pub(crate) fn for_models() -> Self {
        Self { keep_margins: true, ..Self::new().keep_parts() }
    }

    /// More materials that the block table and [`material`](Self::material) may name, such as a world's.
    pub fn materials(self, materials: impl Into<Arc<Materials>>) -> Self {
        Self { materials: materials.into(), ..self }
    }

    /// Sets the table that maps Minecraft's blocks to materials and shapes.
    pub fn block_table(self, table: BlockTable) -> Self {
        Self { table, ..self }
    }

    /// The height in blocks, at least 1, of a mesh or of a heightmap's white above its black. A heightmap's
    /// is 64 by default.
    pub fn height(self, blocks: u32) -> Self {
        Self { height: Some(blocks.max(1)), ..self }
    }

    /// The longest side of a mesh in blocks, at least 1, and 64 by default. Given a [height](Self::height)
    /// as well, the mesh keeps within both.
    pub fn size(self, blocks: u32) -> Self {
        Self { size: Some(blocks.max(1)), ..self }
    }

    /// The one material, or `#rrggbb` colour, that a heightmap or a mesh is made of.
    pub fn material(self, name: impl Into<String>) -> Self {
        Self { material: Some(name.into()), ..self }
    }

    /// Which steps become slopes.
    pub fn smoothing(self, smoothing: Smoothing) -> Self {
        Self { smoothing, ..self }
    }

    /// Keeps the named nodes of a `.vox` scene as [parts](Blueprint::parts), which doubles the work.
    pub fn keep_parts(self) -> Self {
        Self { keep_parts: true, ..self }
    }

    /// Sets the handle that reports progress and can cancel the work.
    pub fn progress(self, progress: Progress) -> Self {
        Self { progress, ..self }
    }

    /// Reads a file. An OBJ mesh takes its colours from the `.mtl` file beside it.
    ///
    /// # Errors
    /// When the file cannot be read, and as for [`read`](Self::read).
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Import> {
        let path = path.as_ref();
        self.decode(&files::read(path, |head, length| sniff(head, length).map(drop))?, path.parent())
    }

    /// Reads the bytes of a file.
    ///
    /// # Errors
    /// When they are of no supported format, damaged or past the limits of size, a material that is asked for is
    /// unknown, or the work is cancelled.
    pub fn read(&self, file: &[u8]) -> Result<Import> {
        self.decode(file, None)
    }

    fn decode(&self, file: &[u8], folder: Option<&Path>) -> Result<Import> {
        let content = sniff(&file[..file.len().min(files::HEAD_BYTES)], file.len() as u64)?;
        limits::FILE_BYTES.check(file.len())?;
        let mut import = match content {
            Content::Nbt => minecraft::read(file, self)?,
            Content::Vox => Import::whole(vox::read(file, self)?),
            Content::Png => Import::whole(heightmap::read(file, self)?),
            Content::Blueprint if self.keep_margins => Import::whole(blueprint::read(file, &self.progress)?),
            Content::Blueprint => Import::whole(blueprint::read(file, &self.progress)?.trimmed()),
            Content::Obj | Content::TextStl | Content::BinaryStl => {
                Import::whole(solid::read(file, content, folder, self)?)
            }
        };
        if self.smoothing != Smoothing::None {
            import.blueprint = import.blueprint.map_grids(|grid| {
                let sloped = grids::map_blocks(grid, stairs::sloped);
                if self.smoothing == Smoothing::All {
                    smooth::smooth(&sloped, &self.progress)
                } else {
                    Ok(sloped)
                }
            })?;
        }
        Ok(import)
    }

    /// Adds the material with a name to a blueprint's list.
    pub(crate) fn adopt(&self, name: &str, list: &mut Materials) -> Result<Material> {
        Ok(self.definition(name)?.map_or(Ok(Material::AIR), |definition| list.add(definition))?)
    }

    /// The definition for a name: a colour, a known material, or one with a tint, as in `planks#b0b0a8`. Air
    /// has no definition to add.
    fn definition(&self, name: &str) -> Result<Option<MaterialDef>> {
        if let Some(color) = colors::from_name(name) {
            return Ok(Some(color));
        }
        let (base, tint) = name.split_at(name.rfind('#').unwrap_or(0));
        let tint = MaterialDef::from_color_name(tint);
        let find = |materials: &Materials| {
            let found = materials.get(if tint.is_some() { base } else { name });
            found.map(|found| materials.definition(found).filter(|_| !found.is_air()).cloned())
        };
        let builtin = tetravox_materials::builtin;
        let mut found = find(&self.materials).or_else(|unknown| find(&builtin()).map_err(|_| unknown))?;
        if let (Some(material), Some(tint)) = (&mut found, tint) {
            (material.name, material.color) = (name.to_owned(), tint.color);
        }
        Ok(found)
    }
}

impl Default for Importer {
    fn default() -> Self {
        Self::new()
    }
}

impl Import {
    /// The import of a file that loses nothing.
    fn whole(blueprint: Blueprint) -> Self {
        Self { report: ImportReport::whole(blueprint.grid()), blueprint }
    }
}
