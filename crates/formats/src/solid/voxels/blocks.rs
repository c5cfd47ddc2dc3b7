//! Giving the cells their materials.

use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::{Block, CellPos, Chunk, Grid, Material, Materials};
use tetravox_shape::Solid;

use super::volume::{Volume, neighbours};
use crate::error::Result;
use crate::solid::paint::{self, MOST_PAINTS, Paint};
use crate::stages::Stages;
use crate::warnings::Warnings;
use crate::{Blueprint, Importer};

const DEFAULT_MATERIAL: &str = "plaster";

pub(super) fn assemble(
    volume: &mut Volume,
    importer: &Importer,
    warnings: &mut Warnings,
) -> Result<Blueprint> {
    let paints =
        FxHashSet::from_iter(volume.skinned.iter().filter_map(|&cell| Some(volume.skin(cell)?.paint)));
    if paints.len() > 1 {
        paint_under_the_skin(volume);
    }
    if paints.len() > MOST_PAINTS {
        warnings.add(format!("its {} colours were reduced to at most {MOST_PAINTS}", paints.len()));
    }
    let mut list = Materials::new();
    let unpainted = importer.adopt(importer.material.as_deref().unwrap_or(DEFAULT_MATERIAL), &mut list)?;
    let mut reduced = Vec::from_iter(paint::reduced(&paints));
    reduced.sort_unstable();
    let mut materials = FxHashMap::default();
    for &(paint, shown) in &reduced {
        materials.insert(paint, shown.definition().map_or(Ok(unpainted), |definition| list.add(definition))?);
    }

    // The inside takes the paint of the last skin before it along x.
    let size = volume.cells.size;
    let first =
        reduced.first().map_or((Paint::Unpainted, unpainted), |(paint, _)| (*paint, materials[paint]));
    let mut latest = vec![first.0; (size.y * size.z) as usize];
    let (mut grid, mut known) = (Grid::new(size.as_uvec3()), first);
    importer.progress.each("building", volume.region().chunks(), |position| {
        let mut block = |cell: CellPos| {
            let solid = volume.solid(cell.to_ivec3());
            if solid == Solid::AIR {
                return Block::AIR;
            }
            let paint = &mut latest[(cell.z + size.z * cell.y) as usize];
            *paint = volume.skin(cell.to_ivec3()).map_or(*paint, |skin| skin.paint);
            if *paint != known.0 {
                known = (*paint, materials[paint]);
            }
            Block::from_solid(solid, known.1, Material::AIR)
        };
        grid.set_chunk(position, Chunk::from_fn(|cell| block(position.cell(cell))));
        Ok(())
    })?;
    Ok(Blueprint::assemble(grid, list).trimmed())
}

/// The cubes next to the surface show wherever the fold over them is thin.
fn paint_under_the_skin(volume: &mut Volume) {
    for cell in volume.skinned.clone() {
        let paint = volume.skin_mut(cell).paint;
        for near in neighbours(cell) {
            if volume.solid(near) != Solid::AIR && volume.skin(near).is_none() {
                volume.skin_mut(near).paint = paint;
            }
        }
    }
}
