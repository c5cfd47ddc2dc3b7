use std::path::Path;
use std::sync::Arc;

use tetravox_chunk::{Material, MaterialDef, Materials, PropDef, Region};
use tetravox_materials::builtin_props;

use crate::error::Result;
use crate::sniff::{Content, sniff};
use crate::warnings::Warnings;
use crate::{
    BlockTable, Blueprint, Heights, ImportReport, Progress, blueprint, colors, files, heightmap, limits,
    mesh_import, minecraft, shrink, smooth, vox,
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
    /// Every block stays as it is.
    #[default]
    None,
    /// Blocks in the shape of stairs.
    Stairs,
    /// Stairs, and every staircase of cubes. The terraces of Minecraft's ground become gentle slopes.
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
    pub(crate) smoothing: Smoothing,
    pub(crate) heights: Option<Heights>,
    pub(crate) is_shell: bool,
    pub(crate) area: Option<Region>,
    pub(crate) prop: Option<String>,
    pub(crate) default_mesh_size: u32,
    pub(crate) keep_margins: bool,
}

impl Importer {
    /// The longest side of a mesh in blocks, unless a [size](Self::size) or a [height](Self::height) is given.
    pub const DEFAULT_MESH_SIZE: u32 = 64;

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
            heights: None,
            is_shell: false,
            area: None,
            prop: None,
            default_mesh_size: Self::DEFAULT_MESH_SIZE,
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

    /// The longest side of a mesh or a heightmap in blocks, at least 1. By default a mesh's is 64, and a heightmap has a
    /// block for each pixel. Given a [height](Self::height) as well, a mesh keeps within both.
    pub fn size(self, blocks: u32) -> Self {
        Self { size: Some(blocks.max(1)), ..self }
    }

    /// The one material, or `#rrggbb` colour, that a heightmap or a mesh is made of.
    pub fn material(self, name: impl Into<String>) -> Self {
        Self { material: Some(name.into()), ..self }
    }

    /// How the pixels of a heightmap stand for heights.
    pub fn heights(self, heights: Heights) -> Self {
        Self { heights: Some(heights), ..self }
    }

    /// Leaves even a closed mesh hollow.
    pub fn shell(self) -> Self {
        Self { is_shell: true, ..self }
    }

    /// The part of a Minecraft world to read, in its own coordinates. The low corner of that is the origin of the grid.
    pub fn area(self, area: Region) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Shrinks the build into a prop with a name. The blueprint then holds that prop once, and the report counts its
    /// small blocks. Sixteen of them make a block, and the [size](Self::size) is in those: up to 64, and 16 for a mesh
    /// by default.
    pub fn prop(self, name: impl Into<String>) -> Self {
        Self { prop: Some(name.into()), default_mesh_size: PropDef::MAX_RESOLUTION.into(), ..self }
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

    /// Reads a file, or the folder of a Minecraft world. The files that a mesh names are read from its folder and those
    /// below it.
    ///
    /// # Errors
    /// When the file cannot be read, and as for [`read`](Self::read).
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Import> {
        let (path, mut warnings) = (path.as_ref(), Warnings::default());
        if minecraft::world::is_world(path) {
            return self.finish(
                minecraft::world::open(path, self, &mut warnings)?,
                Content::Region,
                warnings,
            );
        }
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let file = files::read(path, |head, length| sniff(head, length, &ending).map(drop))?;
        self.decode(&file, path.parent(), &ending)
    }

    /// Reads the bytes of a file. A RAW heightmap is known only by its name, and needs [`open`](Self::open).
    ///
    /// # Errors
    /// When they are of no supported format, damaged or past the limits of size, a material that is asked for is
    /// unknown, or the work is cancelled.
    pub fn read(&self, file: &[u8]) -> Result<Import> {
        self.decode(file, None, "")
    }

    fn decode(&self, file: &[u8], folder: Option<&Path>, ending: &str) -> Result<Import> {
        let content = sniff(&file[..file.len().min(files::HEAD_BYTES)], file.len() as u64, ending)?;
        limits::FILE_BYTES.check(file.len())?;
        let mut warnings = Warnings::default();
        let import = match content {
            Content::Nbt => minecraft::read(file, self, &mut warnings)?,
            Content::Region => minecraft::world::read(file, self, &mut warnings)?,
            Content::Vox => Import::whole(vox::read(file, self, &mut warnings)?),
            Content::Image(format) => {
                Import::whole(heightmap::read_image(file, format, self, &mut warnings)?)
            }
            Content::RawHeights => Import::whole(heightmap::read_raw(file, ending, self, &mut warnings)?),
            Content::Blueprint if self.keep_margins => Import::whole(blueprint::read(file, &self.progress)?),
            Content::Blueprint => Import::whole(blueprint::read(file, &self.progress)?.trimmed()),
            Content::Mesh(format) => {
                Import::whole(mesh_import::read(file, format, folder, self, &mut warnings)?)
            }
        };
        self.finish(import, content, warnings)
    }

    fn finish(&self, mut import: Import, content: Content, mut warnings: Warnings) -> Result<Import> {
        self.idle_options(content)
            .for_each(|option| warnings.add(format!("--{option} does nothing to this kind of file")));
        if self.smoothing != Smoothing::None {
            let has_ground = matches!(content, Content::Nbt | Content::Region);
            import.blueprint = smooth::smooth(&import.blueprint, self.smoothing, has_ground, &self.progress)?;
        }
        if let Some(name) = &self.prop {
            import.blueprint = shrink::into_prop(&import.blueprint, name, self.size, &mut warnings)?;
            if self.materials.find_prop(name).or_else(|| builtin_props().find_prop(name)).is_some() {
                warnings.add(format!(
                    "there is a prop {name} already, so a different one is numbered, as {name}_2"
                ));
            }
        }
        import.report.warnings = warnings.into_list();
        Ok(import)
    }

    /// The options that were set, and mean nothing to a kind of file.
    fn idle_options(&self, content: Content) -> impl Iterator<Item = &'static str> {
        let (is_mesh, is_map) =
            (matches!(content, Content::Mesh(_)), matches!(content, Content::Image(_) | Content::RawHeights));
        let options = [
            ("size", self.size.is_some(), is_mesh || is_map || self.prop.is_some()),
            ("height", self.height.is_some(), is_mesh || is_map),
            ("material", self.material.is_some(), is_mesh || is_map),
            ("heights", self.heights.is_some(), is_map),
            ("shell", self.is_shell, is_mesh),
            ("blocks", self.table.is_extended(), matches!(content, Content::Nbt | Content::Region)),
            ("from", self.area.is_some(), content == Content::Region),
        ];
        options.into_iter().filter(|&(_, is_set, applies)| is_set && !applies).map(|(name, ..)| name)
    }

    /// Adds the material with a name to a blueprint's list.
    pub(crate) fn adopt(&self, name: &str, list: &mut Materials) -> Result<Material> {
        if let Some(known) = list.find(name) {
            return Ok(known);
        }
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
