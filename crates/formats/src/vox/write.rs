//! Writing a blueprint as models of up to 256³ voxels in one scene.

use std::collections::BTreeMap;

use glam::IVec3;
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::{SitedProp, Variant};
use tetravox_chunk::{Block, Material};

use super::swatches::{self, Swatch};
use super::{MODEL_SIDE, palette, sampling};
use crate::error::Result;
use crate::files::OutputFile;
use crate::report::Fate;
use crate::stages::Stages;
use crate::{Blueprint, ExportReport, FormatError, Progress, limits};

const VERSION: i32 = 150;
const CHILDREN_LENGTH_AT: u64 = 16;

/// The voxels of each model, by the model's low corner in Z-up axes.
type Models = BTreeMap<[i32; 3], Vec<[u8; 4]>>;

pub(crate) fn write(
    blueprint: &Blueprint,
    scale: i32,
    file: &mut OutputFile,
    progress: &Progress,
) -> Result<ExportReport> {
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
    chunks.file.overwrite(CHILDREN_LENGTH_AT, &(chunks.length as u32).to_le_bytes())?;
    Ok(blueprint.tally(|block| {
        let name = || blueprint.name_of(block).to_owned();
        let is_true_color = |index: &u8| {
            blueprint
                .materials()
                .definition(block.material())
                .is_some_and(|own| palette[usize::from(*index) - 1].is_all_of(own))
        };
        match SitedProp::new(blueprint.materials(), block, |_| Block::AIR) {
            sited if sampling::voxels(block, sited, scale, &indices).is_empty() => Fate::Skipped(name()),
            _ if !block.is_shaped() && indices.get(&block.material()).is_some_and(is_true_color) => {
                Fate::Exact
            }
            _ => Fate::Approximated(name()),
        }
    }))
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
            for &(step, index) in &*known.or_insert_with(|| sampling::voxels(block, sited, scale, indices)) {
                let [x, y, z] = (low + step).to_array().map(|coordinate| coordinate as u8);
                model.push([x, y, z, index]);
            }
        }
        Ok(())
    })?;
    models.retain(|_, voxels| !voxels.is_empty());
    Ok(models)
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
