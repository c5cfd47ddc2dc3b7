//! Writing a blueprint as models of up to 256³ voxels in one scene.

use std::collections::BTreeMap;

use glam::{DVec3, IVec3};
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::{SitedProp, Variant};
use tetravox_chunk::{Block, Collision, Material, Region};
use tetravox_shape::Solid;

use super::swatches::{self, Swatch};
use super::{MODEL_SIDE, palette};
use crate::error::Result;
use crate::files::OutputFile;
use crate::stages::Stages;
use crate::{Blueprint, FormatError, Progress, limits};

const VERSION: i32 = 150;
const CHILDREN_LENGTH_AT: u64 = 16;

/// The voxels of each model, by the model's low corner in Z-up axes.
type Models = BTreeMap<[i32; 3], Vec<[u8; 4]>>;

pub(crate) fn write(
    blueprint: &Blueprint,
    scale: i32,
    file: &mut OutputFile,
    progress: &Progress,
) -> Result<()> {
    let (palette, indices) = swatches::choose(blueprint.used_materials());
    let models = models(blueprint, scale, &indices, progress)?;
    if models.is_empty() {
        return Err(FormatError::Empty("blocks"));
    }
    let whole = blueprint.grid().size().as_ivec3() * scale;
    let whole = IVec3::new(whole.x, whole.z, whole.y);
    let size_at = |corner: IVec3| (whole - corner).min(IVec3::splat(MODEL_SIDE));

    file.write(&[*b"VOX ", VERSION.to_le_bytes(), *b"MAIN", [0; 4], [0; 4]].concat())?;
    let mut chunks = Chunks { file, length: 0 };
    progress.each("writing", &models, |(&corner, voxels)| {
        chunks.write(b"SIZE", &[&integers(size_at(corner.into()).to_array())])?;
        chunks.write(b"XYZI", &[&integers([voxels.len() as i32]), voxels.as_flattened()])
    })?;
    // MagicaVoxel's ground is z = 0, and its world is centred on the other axes.
    let middle = (whole / 2).with_z(0);
    let centers = models.keys().map(|&corner| IVec3::from(corner) + size_at(corner.into()) / 2 - middle);
    chunks.scene(centers)?;
    chunks.palette(&palette)?;
    chunks.file.overwrite(CHILDREN_LENGTH_AT, &(chunks.length as u32).to_le_bytes())
}

fn models(
    blueprint: &Blueprint,
    scale: i32,
    indices: &FxHashMap<Material, u8>,
    progress: &Progress,
) -> Result<Models> {
    let grid = blueprint.grid();
    let blocks: u64 = grid.chunks().map(|(_, chunk)| chunk.count() as u64).sum();
    limits::CELLS.check(blocks * scale.pow(3) as u64)?;
    let depth = grid.size().z as i32;
    let mut models = Models::new();
    let mut patterns = FxHashMap::<(Block, Option<*const Variant>), Vec<(IVec3, u8)>>::default();
    progress.each("sampling", grid.chunks(), |(position, chunk)| {
        for (cell, block) in chunk.occupied() {
            let cell = position.cell(cell);
            let low = IVec3::new(cell.x, depth - 1 - cell.z, cell.y) * scale;
            let model = models.entry((low & -MODEL_SIDE).to_array()).or_default();
            let sited = SitedProp::new(blueprint.materials(), block, |step| grid.get(cell + step));
            let known = patterns.entry((block, sited.map(|sited| sited.variant as _)));
            for &(step, index) in &*known.or_insert_with(|| pattern(block, sited, scale, indices)) {
                let [x, y, z] = (low + step).to_array().map(|coordinate| coordinate as u8);
                model.push([x, y, z, index]);
            }
        }
        Ok(())
    })?;
    models.retain(|_, voxels| !voxels.is_empty());
    Ok(models)
}

/// A block's voxels, in Z-up axes.
fn pattern(
    block: Block,
    sited: Option<SitedProp<'_>>,
    scale: i32,
    indices: &FxHashMap<Material, u8>,
) -> Vec<(IVec3, u8)> {
    if scale == 1 {
        let weight = |&(solid, material): &(Solid, Material)| (material.is_solid(), solid.volume());
        let of_prop = sited
            .filter(|sited| sited.definition.collision != Collision::Passable)
            .map(|sited| sited.material);
        let main = of_prop.or(block.solids().max_by_key(weight).map(|part| part.1));
        return Vec::from_iter(main.and_then(|material| Some((IVec3::ZERO, *indices.get(&material)?))));
    }
    let steps =
        (0..scale.pow(3)).map(|voxel| IVec3::new(voxel, voxel / scale, voxel / scale / scale) % scale);
    let voxel = |step: IVec3| {
        let point = |within: DVec3| {
            let z_up = (step.as_dvec3() + within) / f64::from(scale);
            DVec3::new(z_up.x, z_up.z, 1.0 - z_up.y)
        };
        let of_prop = sited.and_then(|sited| main_material(&sited, point));
        Some((step, *indices.get(&of_prop.unwrap_or_else(|| block.material_at(point(DVec3::splat(0.5)))))?))
    };
    steps.filter_map(voxel).collect()
}

/// The median material of a prop within a voxel. An eighth of that is enough, so that thin parts are kept.
fn main_material(sited: &SitedProp<'_>, point: impl Fn(DVec3) -> DVec3) -> Option<Material> {
    let samples =
        Region::new([0; 3], [3; 3]).cells().map(|sample| sited.material_at(point(sample.center() / 4.0)));
    let mut found = Vec::from_iter(samples.filter(|material| !material.is_air()));
    found.sort_unstable();
    (found.len() >= 8).then(|| found[found.len() / 2])
}

struct Chunks<'a> {
    file: &'a mut OutputFile,
    length: usize,
}

impl Chunks<'_> {
    fn write(&mut self, kind: &[u8; 4], pieces: &[&[u8]]) -> Result<()> {
        let length: usize = pieces.iter().map(|piece| piece.len()).sum();
        self.length += 12 + length;
        self.file.write(&[*kind, (length as u32).to_le_bytes(), [0; 4]].concat())?;
        pieces.iter().try_for_each(|piece| self.file.write(piece))
    }

    /// A root, a group, and a transform with a shape for each model. A 0 stands for an empty dictionary.
    fn scene(&mut self, centers: impl ExactSizeIterator<Item = IVec3>) -> Result<()> {
        let count = centers.len() as i32;
        self.write(b"nTRN", &[&integers([0, 0, 1, -1, -1, 1, 0])])?;
        self.write(b"nGRP", &[&integers([1, 0, count]), &integers((0..count).map(|model| 2 + 2 * model))])?;
        for (model, IVec3 { x, y, z }) in (0..).zip(centers) {
            let node = 2 + 2 * model;
            let frame = dictionary(&[("_t", format!("{x} {y} {z}"))]);
            self.write(b"nTRN", &[&integers([node, 0, node + 1, -1, 0, 1]), &frame])?;
            self.write(b"nSHP", &[&integers([node + 1, 0, 1, model, 0])])?;
        }
        self.write(b"LAYR", &[&integers([0, 0, -1])])
    }

    fn palette(&mut self, palette: &[Swatch]) -> Result<()> {
        let mut colors = [[0, 0, 0, u8::MAX]; 256];
        colors.iter_mut().zip(palette).for_each(|(slot, swatch)| slot[..3].copy_from_slice(&swatch.color));
        self.write(b"RGBA", &[colors.as_flattened()])?;
        for (index, swatch) in (1..).zip(palette) {
            let properties = palette::properties(swatch.alpha, swatch.light);
            if !properties.is_empty() {
                self.write(b"MATL", &[&integers([index]), &dictionary(&properties)])?;
            }
        }
        Ok(())
    }
}

fn integers(values: impl IntoIterator<Item = i32>) -> Vec<u8> {
    values.into_iter().flat_map(i32::to_le_bytes).collect()
}

fn dictionary(pairs: &[(&str, String)]) -> Vec<u8> {
    let mut bytes = integers([pairs.len() as i32]);
    for text in pairs.iter().flat_map(|(key, value)| [key, value.as_str()]) {
        bytes.extend(integers([text.len() as i32]));
        bytes.extend(text.as_bytes());
    }
    bytes
}
