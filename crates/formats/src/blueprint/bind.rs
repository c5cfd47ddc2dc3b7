//! Bringing a blueprint into a world.

use std::collections::BTreeSet;

use glam::IVec3;
use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Block, CellPos, Chunk, Material, MaterialDef, Materials};
use tetravox_world::internal::WorldExt;
use tetravox_world::{Change, World, WorldError};

use crate::error::Result;
use crate::grids;
use crate::stages::Stages;
use crate::{Blueprint, FormatError, Progress};

/// A world's material for each index of a blueprint's.
struct Binding(Vec<Material>);

impl Binding {
    fn block(&self, block: Block) -> Block {
        let [material, fill] = [block.material(), block.fill()].map(|material| self.0[material.index()]);
        if block.is_shaped() { Block::filled(block.shape(), material, fill) } else { Block::cube(material) }
    }
}

impl Blueprint {
    /// The same build in a world's own materials, as a clipboard or a model needs it.
    ///
    /// Materials that the world lacks are added to it. A built-in one gives way to the world's material of
    /// that name. A custom one whose name is taken by another is added as `name_2`, `name_3` and so on.
    ///
    /// # Errors
    /// When the world has no room for the materials. None has been added then.
    pub fn bind(&self, world: &mut World) -> Result<Self> {
        let binding = self.binding(world)?;
        let mut bound = self.map_grids(|grid| Ok(grids::map_blocks(grid, |block| binding.block(block))))?;
        bound.materials = world.materials().clone();
        Ok(bound)
    }

    /// Puts the blocks into a world as one change, with the grid's low corner at a cell. Air changes
    /// nothing. Materials are [bound](Self::bind) on the way.
    ///
    /// # Errors
    /// When the build would leave the world, a chunk is unavailable, there is no room for the materials, or
    /// the work is cancelled. No block has changed then.
    pub fn paste(&self, world: &mut World, at: impl Into<CellPos>, progress: &Progress) -> Result<Change> {
        let at = at.into();
        let place = self.grid.region().moved(at.to_ivec3());
        if let Some(corner) = [at, place.max()].into_iter().find(|corner| !corner.is_in_world()) {
            return Err(WorldError::OutsideWorld(corner).into());
        }
        let (step, binding): (IVec3, _) = (at.to_ivec3(), self.binding(world)?);
        let mut edit = world.edit();
        let mut crowded = BTreeSet::new();
        progress.each("placing", self.grid.chunks(), |(position, chunk)| {
            if chunk.count() > Chunk::FEW_BLOCKS {
                let cells = position.region().moved(step).intersection(place);
                crowded.extend(cells.into_iter().flat_map(|cells| cells.chunks()));
                return Ok(());
            }
            for (cell, block) in chunk.unpacked().occupied() {
                edit.set(position.cell(cell) + step, binding.block(block))?;
            }
            Ok(())
        })?;
        let parts = crowded.into_iter().filter_map(|position| position.region().intersection(place));
        progress.each("pasting", parts, |part| {
            let source = (part.min() + -step).chunk();
            let (around, origin) = (grids::neighbourhood(&self.grid, source), source.origin() + step);
            Ok(edit.map(part, |cell, old| match around.block(cell - origin) {
                Block::AIR => old,
                block => binding.block(block),
            })?)
        })?;
        Ok(edit.commit())
    }

    fn binding(&self, world: &mut World) -> Result<Binding> {
        let builtin = tetravox_materials::builtin();
        let mut renamed: Vec<String> = Vec::new();
        let (used, definitions): (Vec<_>, Vec<_>) = self.used_materials().unzip();
        let in_world = |definition: &MaterialDef| {
            if is_builtin(&builtin, definition) || accepts_name(world.materials(), definition) {
                return definition.clone();
            }
            let is_free = |other: &MaterialDef| {
                let is_unclaimed =
                    !renamed.contains(&other.name) && !definitions.iter().any(|own| own.name == other.name);
                is_unclaimed && accepts_name(world.materials(), other)
            };
            let free = numbered(definition).find(is_free).expect("the numbers outlast any list");
            renamed.push(free.name.clone());
            free
        };
        let wanted = definitions.iter().copied().map(in_world).collect();
        let bound = world.find_or_add_materials(wanted).map_err(|error| match error {
            WorldError::Material(error) => FormatError::Material(error),
            error => error.into(),
        })?;
        let mut binding = vec![Material::AIR; self.materials.iter().len()];
        used.into_iter().zip(bound).for_each(|(own, bound)| binding[own.index()] = bound);
        Ok(Binding(binding))
    }
}

pub(super) fn is_builtin(builtin: &Materials, definition: &MaterialDef) -> bool {
    builtin.find(&definition.name).and_then(|known| builtin.definition(known)) == Some(definition)
}

/// Whether the name is free, or belongs to this very definition.
fn accepts_name(materials: &Materials, definition: &MaterialDef) -> bool {
    materials.find(&definition.name).is_none_or(|known| materials.definition(known) == Some(definition))
}

/// The definition as `name_2`, `name_3` and so on.
fn numbered(definition: &MaterialDef) -> impl Iterator<Item = MaterialDef> {
    let stem = &definition.name[..definition.name.floor_char_boundary(120)];
    (2_u32..).map(move |number| {
        let mut renamed = definition.clone();
        renamed.name = format!("{stem}_{number}");
        renamed
    })
}
