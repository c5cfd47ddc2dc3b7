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
use self::voxels::Placement;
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
    voxels::voxelize(&mesh, placement(&mesh, importer)?, importer, warnings)
}

fn placement(mesh: &Mesh, importer: &Importer) -> Result<Placement> {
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
    let mut placement = Placement { low, scale, size: IVec3::ONE };
    let size = placement.in_blocks(low + extent).ceil().max(DVec3::ONE).as_i64vec3();
    limits::checked_volume(size)?;
    placement.size = size.as_ivec3();
    Ok(placement)
}
