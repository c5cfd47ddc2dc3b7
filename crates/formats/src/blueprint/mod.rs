//! Builds that belong to no world, and the file that keeps them.

mod bind;
mod library;
mod props;
mod read;
mod thumbnail;
mod write;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use glam::{DVec3, IVec3};
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::{ChunkExt, MaterialsPropExt, SitedProp};
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, Grid, Material, MaterialDef, Materials, Prop, Region};
use tetravox_world::{World, WorldError};

pub use self::library::{Library, LibraryEntry};
pub use self::props::load_props;
pub(crate) use self::read::read;
pub(crate) use self::write::to_bytes;
use crate::error::Result;
use crate::report::Fate;
use crate::{ExportReport, FormatError, Importer, grids, limits};

/// The file's signature. As in PNG, its line ends reveal a transfer that has treated the file as text.
pub(crate) const MAGIC: &[u8] = b"\x89TVB\r\n\x1a\n";
/// The newest version. A file that needs nothing of it is written as version 1, which release 1 reads.
const VERSION: u32 = 2;
const HEAD_BYTES: usize = MAGIC.len() + 5 * 4;

/// A build that belongs to no world: a grid of blocks, with the materials that they are made of.
///
/// It can be made on any thread, and then [pasted](Self::paste) into any world.
#[derive(Clone, Debug)]
pub struct Blueprint {
    grid: Grid,
    materials: Arc<Materials>,
    parts: Vec<BlueprintPart>,
}

/// A named piece of a model that a game can move by itself, such as a door or a wheel.
#[derive(Clone, Debug, PartialEq)]
pub struct BlueprintPart {
    name: String,
    grid: Grid,
    offset: IVec3,
    pivot: DVec3,
}

impl Blueprint {
    /// Takes a grid and the list that its materials come from.
    ///
    /// # Errors
    /// When a block's material is not in the list, or the grid is past the limits of size.
    pub fn new(grid: Grid, materials: impl Into<Arc<Materials>>) -> Result<Self> {
        let blueprint = Self::assemble(grid, materials);
        blueprint.check(&blueprint.grid)?;
        Ok(blueprint)
    }

    /// Copies a region of a world, loaded or not.
    ///
    /// # Errors
    /// When the region is too large or partly unavailable.
    pub fn copy(world: &World, region: Region) -> Result<Self> {
        Ok(Self::assemble(world.read_grid(region)?, world.materials().clone()))
    }

    /// Loads a game's model, with its [parts](Self::parts), from a file of any format that an [`Importer`]
    /// reads. Unlike an import, it keeps the air around the blocks of a `.tvb` file.
    ///
    /// # Errors
    /// As for [`Importer::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Importer::for_models().open(path)?.blueprint)
    }

    /// The same as [`open`](Self::open), from the bytes of a file.
    ///
    /// # Errors
    /// As for [`Importer::read`].
    pub fn from_bytes(file: &[u8]) -> Result<Self> {
        Ok(Importer::for_models().read(file)?.blueprint)
    }

    /// The blueprint as a `.tvb` file, which [`from_bytes`](Self::from_bytes) turns back into it.
    ///
    /// # Errors
    /// When it is past the limits of size, so that the file could not be read again.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        to_bytes(self, &crate::Progress::new())
    }

    /// All the blocks. Their materials are those of [`materials`](Self::materials).
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The list that the blocks' materials belong to.
    pub fn materials(&self) -> &Arc<Materials> {
        &self.materials
    }

    /// The pieces that a game draws in place of the whole, if there are any. Voxels of a `.vox` scene that
    /// are under no named node make a part with an empty name.
    pub fn parts(&self) -> &[BlueprintPart] {
        &self.parts
    }

    /// The first part with a name.
    pub fn part(&self, name: &str) -> Option<&BlueprintPart> {
        self.parts.iter().find(|part| part.name == name)
    }

    /// Makes a part of the blocks in a region of the grid. It turns about `pivot`, a point in the grid.
    ///
    /// # Errors
    /// When the region is not in the grid, the pivot is not finite, or there are too many parts.
    pub fn add_part(&mut self, name: &str, region: Region, pivot: impl Into<DVec3>) -> Result<()> {
        let (whole, pivot) = (self.grid.region(), pivot.into());
        if whole.intersection(region) != Some(region) || !pivot.is_finite() {
            return Err(FormatError::Invalid(format!("a part must lie within {whole}, with a finite pivot")));
        }
        World::check_region(region)?;
        limits::PARTS.check(self.parts.len() + 1)?;
        let grid = Grid::from_chunks(region, self.grid.chunks());
        self.parts.push(BlueprintPart::new(name, grid, region.min().to_ivec3(), pivot));
        Ok(())
    }

    pub(crate) fn assemble(grid: Grid, materials: impl Into<Arc<Materials>>) -> Self {
        Self { grid, materials: materials.into(), parts: Vec::new() }
    }

    pub(crate) fn with_parts(self, parts: Vec<BlueprintPart>) -> Self {
        Self { parts, ..self }
    }

    /// The blueprint without the air around its blocks.
    pub(crate) fn trimmed(mut self) -> Self {
        if let Some(bounds) = grids::bounds(&self.grid).filter(|&bounds| bounds != self.grid.region()) {
            self.grid = Grid::from_chunks(bounds, self.grid.chunks());
            for part in &mut self.parts {
                part.offset = part.offset.saturating_sub(bounds.min().to_ivec3());
                part.pivot -= bounds.min().corner();
            }
        }
        self
    }

    /// The blueprint with its grid and those of its parts made anew.
    pub(crate) fn map_grids(&self, mut remake: impl FnMut(&Grid) -> Result<Grid>) -> Result<Self> {
        let grid = remake(&self.grid)?;
        let part = |part: &BlueprintPart| {
            Ok(BlueprintPart::new(&part.name, remake(&part.grid)?, part.offset, part.pivot))
        };
        let parts = self.parts.iter().map(part).collect::<Result<_>>()?;
        Ok(Self { grid, materials: self.materials.clone(), parts })
    }

    /// The materials that blocks and props are made of, air aside, in the order of the list.
    pub(crate) fn used_materials(&self) -> impl Iterator<Item = (Material, &MaterialDef)> {
        let mut used = vec![false; Material::LIMIT];
        let of_blocks = self.chunks().flat_map(|chunk| chunk.materials_where(|_| true));
        let of_props =
            self.used_props().into_iter().flat_map(|prop| self.materials.prop_entry(prop).materials());
        of_blocks.chain(of_props).for_each(|material| used[material.index()] = true);
        self.materials.iter().skip(1).filter(move |(material, _)| used[material.index()])
    }

    /// The props of its blocks. One with a text comes after the one without.
    pub(crate) fn used_props(&self) -> Vec<Prop> {
        let mut used = BTreeSet::from_iter(self.chunks().flat_map(Chunk::props));
        let base = |&prop: &Prop| self.materials.find_prop(self.materials.prop_definition(prop).base_name());
        used.extend(Vec::from_iter(used.iter().filter_map(base)));
        Vec::from_iter(used)
    }

    /// The props in a chunk of the grid, as they stand there.
    pub(crate) fn props_in(&self, position: ChunkPos) -> impl Iterator<Item = (CellPos, SitedProp<'_>)> {
        let chunk = Some(self.grid.chunk(position)).filter(|chunk| chunk.may_have_details());
        chunk.into_iter().flat_map(Chunk::occupied).filter_map(move |(local, block)| {
            let cell = position.cell(local);
            Some((cell, SitedProp::new(&self.materials, block, |step| self.grid.get(cell + step))?))
        })
    }

    /// Counts its blocks by what becomes of them in an export.
    pub(crate) fn tally(&self, fate: impl Fn(Block) -> Fate) -> ExportReport {
        let (mut counts, mut report) = (FxHashMap::<Block, u64>::default(), ExportReport::default());
        for (block, length) in
            self.grid.chunks().flat_map(|(_, chunk)| chunk.runs()).filter(|(block, _)| !block.is_air())
        {
            *counts.entry(block).or_default() += length as u64;
        }
        counts.into_iter().for_each(|(block, count)| report.add(fate(block), count));
        report
    }

    /// The name of a block's prop, or else of its main material.
    pub(crate) fn name_of(&self, block: Block) -> &str {
        match block.prop() {
            Some(placed) => self.materials.prop_definition(placed.prop()).base_name(),
            None => self.materials.name(block.solid_material().unwrap_or(block.material())),
        }
    }

    /// Those of the whole and of the parts.
    fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        let grids = [&self.grid].into_iter().chain(self.parts.iter().map(BlueprintPart::grid));
        grids.flat_map(Grid::chunks).map(|(_, chunk)| chunk)
    }

    fn check(&self, grid: &Grid) -> Result<()> {
        limits::SIDE.check(grid.size().max_element())?;
        limits::CHUNKS.check(grid.chunks().count())?;
        let known = |material| self.materials.definition(material).is_some();
        let all_known = grid.blocks().all(|(_, block)| known(block.material()) && known(block.fill()));
        if !self.chunks().flat_map(Chunk::props).all(|prop| self.materials.has_prop(prop)) {
            return Err(WorldError::ForeignProp.into());
        }
        if all_known { Ok(()) } else { Err(WorldError::ForeignMaterial.into()) }
    }
}

impl BlueprintPart {
    pub(crate) fn new(name: &str, grid: Grid, offset: IVec3, pivot: DVec3) -> Self {
        Self { name: name.to_owned(), grid, offset, pivot }
    }

    /// The name, as the file has it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The part's blocks. Their materials are those of the blueprint.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where the part's grid starts in the blueprint's.
    pub fn offset(&self) -> IVec3 {
        self.offset
    }

    /// The point that the part turns about, in the blueprint's grid.
    pub fn pivot(&self) -> DVec3 {
        self.pivot
    }
}
