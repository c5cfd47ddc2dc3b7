//! Giving the cells their materials.

use glam::IVec3;
use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::{Block, CHUNK_SIZE, Chunk, Grid, Material, Materials};
use tetravox_shape::{Face, Section, Solid};

use super::volume::{Volume, flag};
use crate::error::Result;
use crate::mesh_import::paint::{self, MOST_PAINTS, Paint};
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
    let mut runs = Vec::new();
    importer.progress.each("building", volume.region().chunks(), |position| {
        let origin = position.origin().to_ivec3();
        runs.clear();
        for (y, z) in
            (0..CHUNK_SIZE * CHUNK_SIZE).map(|row| (origin.y + row / CHUNK_SIZE, origin.z + row % CHUNK_SIZE))
        {
            let row = volume.cells.row(y, z).get(origin.x as usize..).unwrap_or_default();
            let mut x = origin.x;
            for alike in
                row[..row.len().min(CHUNK_SIZE as usize)].chunk_by(|&a, &b| a == b && a & flag::SKINNED == 0)
            {
                let (cell, paint) = (IVec3::new(x, y, z), &mut latest[(z + size.z * y) as usize]);
                *paint = volume.skin(cell).map_or(*paint, |skin| skin.paint);
                if *paint != known.0 {
                    known = (*paint, materials[paint]);
                }
                runs.push((Block::from_solid(volume.solid(cell), known.1, Material::AIR), alike.len()));
                x += alike.len() as i32;
            }
            runs.push((Block::AIR, (origin.x + CHUNK_SIZE - x) as usize));
        }
        runs.retain(|&(_, length)| length > 0);
        grid.set_chunk(position, Chunk::from_runs(&runs).unwrap_or_default());
        Ok(())
    })?;
    Ok(Blueprint::assemble(grid, list).trimmed())
}

/// The cubes next to the surface show wherever the fold over them leaves a side open.
fn paint_under_the_skin(volume: &mut Volume) {
    for cell in volume.skinned.clone() {
        let (paint, solid) = (volume.skin_mut(cell).paint, volume.solid(cell));
        for face in Face::ALL.into_iter().filter(|&face| solid.section(face) != Section::FULL) {
            let near = cell + face.normal();
            if !volume.cells.has(near, flag::SKINNED) && volume.solid(near) != Solid::AIR {
                volume.skin_mut(near).paint = paint;
            }
        }
    }
}
