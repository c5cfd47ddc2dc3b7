//! Triangle meshes: reading three formats, and voxelising them.

mod gltf;
mod mesh;
mod mtl;
mod obj;
mod paint;
mod side_files;
mod stl;
mod surface;
mod text;
mod texture;
mod voxels;

use std::path::Path;

use glam::{DVec3, IVec3};

use self::mesh::Mesh;
use self::side_files::SideFiles;
use crate::error::Result;
use crate::sniff::MeshFormat;
use crate::warnings::Warnings;
use crate::{Blueprint, FormatError, Importer, limits};

/// `folder` is where the files that a mesh names are looked for.
pub(crate) fn read(
    file: &[u8],
    format: MeshFormat,
    folder: Option<&Path>,
    importer: &Importer,
    warnings: &mut Warnings,
) -> Result<Blueprint> {
    let (progress, mut files) = (&importer.progress, SideFiles::new(folder));
    let is_painted = importer.material.is_none();
    let mut mesh = match format {
        MeshFormat::BinaryStl => stl::read_binary(file)?,
        MeshFormat::TextStl => stl::read_text(file, progress)?,
        MeshFormat::Obj => obj::read(file, is_painted.then_some(&mut files), progress, warnings)?,
        MeshFormat::Gltf => gltf::read(file, &mut files, is_painted, progress, warnings)?,
    };
    if !is_painted {
        mesh.strip_colors();
    }
    let size = scale_to_blocks(&mut mesh, importer)?;
    voxels::voxelize(&mesh, size, importer, warnings)
}

/// Moves a mesh's low corner to the origin, and gives its size in cells.
fn scale_to_blocks(mesh: &mut Mesh, importer: &Importer) -> Result<IVec3> {
    let invalid = |cause: &str| FormatError::Invalid(cause.into());
    let corners = || mesh.faces.iter().flat_map(|face| face.corners.map(|corner| corner.as_dvec3()));
    let low = corners().reduce(DVec3::min);
    let low = low.ok_or_else(|| invalid("it holds no faces, and points or lines alone make no blocks"))?;
    let extent = corners().fold(low, DVec3::max) - low;
    let by_size = |size: u32| f64::from(size) / extent.max_element();
    let by_height = importer.height.map(|height| f64::from(height) / extent.y);
    let scale = by_height.into_iter().chain(importer.size.map(by_size)).reduce(f64::min);
    let scale = scale.unwrap_or(by_size(importer.default_mesh_size));
    if extent == DVec3::ZERO {
        return Err(invalid("all of its faces lie at one point"));
    } else if !scale.is_finite() {
        return Err(invalid("the mesh is flat, so it cannot be given a height: give it a size"));
    }
    // Snapping undoes the file's rounding errors, so that faces meant for the sides of cells lie in them.
    let in_blocks = |point: DVec3| ((point - low) * scale * 1024.0 + 0.5).as_i64vec3().as_dvec3() / 1024.0;
    let size = in_blocks(low + extent).ceil().max(DVec3::ONE).as_i64vec3();
    limits::checked_volume(size)?;
    for corner in mesh.faces.iter_mut().flat_map(|face| &mut face.corners) {
        *corner = in_blocks(corner.as_dvec3()).as_vec3();
    }
    Ok(size.as_ivec3())
}
