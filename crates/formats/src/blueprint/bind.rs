//! Bringing a blueprint into a world.

use std::collections::BTreeSet;

use glam::IVec3;
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::{ChunkExt, MaterialsPropExt, PropSource, Substitution};
use tetravox_chunk::{
    Block, CellPos, Chunk, ChunkPos, Material, MaterialDef, Materials, Neighbourhood, Prop, PropDef,
};
use tetravox_world::internal::WorldExt;
use tetravox_world::{Change, World, WorldError};

use crate::error::Result;
use crate::grids;
use crate::stages::Stages;
use crate::{Blueprint, FormatError, Progress};

/// A world's handles for a blueprint's.
struct Binding {
    /// By index.
    materials: Vec<Material>,
    props: FxHashMap<Prop, Prop>,
}

impl Binding {
    fn block(&self, block: Block) -> Block {
        let [material, fill] =
            [block.material(), block.fill()].map(|material| self.materials[material.index()]);
        match block.prop() {
            Some(placed) => Block::from_prop(placed.with_prop(self.props[&placed.prop()]), material, fill),
            None if block != Block::cube(block.material()) => block.with_materials(material, fill),
            None => Block::cube(material),
        }
    }
}

impl Blueprint {
    /// The same build in a world's own materials, as a clipboard or a model needs it.
    ///
    /// Materials and props that the world lacks are added to it. A built-in one gives way to the world's
    /// of that name. A custom one whose name is taken by another is added as `name_2`, `name_3` and so on.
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
            // Unpacked copies leave a large build as small in memory as it is.
            let needed =
                |position: ChunkPos| position.region().intersection(part.moved(-step)).map(|_| position);
            let around = Neighbourhood::from_fn(|offset| {
                needed(source + offset).map_or(Chunk::AIR, |position| self.grid.chunk(position).unpacked())
            });
            let origin = source.origin() + step;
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
        let (pairs, mut materials) =
            (used.into_iter().zip(bound), vec![Material::AIR; self.materials.iter().len()]);
        pairs.clone().for_each(|(own, bound)| materials[own.index()] = bound);
        Ok(Binding { materials, props: self.bind_props(world, &pairs.collect())? })
    }

    fn bind_props(&self, world: &mut World, materials: &Substitution) -> Result<FxHashMap<Prop, Prop>> {
        let mut bound = FxHashMap::<Prop, Prop>::default();
        for prop in self.used_props() {
            let entry = self.materials.prop_entry(prop);
            let name =
                match entry.definition.text().zip(self.materials.find_prop(entry.definition.base_name())) {
                    Some((text, base)) => format!("{}:{text}", world.materials().prop_name(bound[&base])),
                    None => entry.definition.name.clone(),
                };
            let own = match entry.source {
                PropSource::Custom => add_under_free_name(world, entry.substituted(materials).definition),
                _ => {
                    world.prop(&name).or_else(|_| Ok(world.find_or_copy_props(&self.materials, [prop])?[0].1))
                }
            };
            bound.insert(prop, own?);
        }
        Ok(bound)
    }
}

/// A name is free if no prop has it, built in or not, or this very one does.
fn add_under_free_name(world: &mut World, mut definition: PropDef) -> Result<Prop, WorldError> {
    let stem = definition.name[..definition.name.floor_char_boundary(120)].to_owned();
    for number in 2_u32.. {
        match world.prop(&definition.name) {
            Ok(known) if *world.materials().prop_definition(known) != definition => {
                definition.name = format!("{stem}_{number}")
            }
            _ => break,
        }
    }
    world.add_prop(definition)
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
