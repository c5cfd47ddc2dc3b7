//! Voxelisation of triangle meshes: a mesh becomes a signed distance field, and shapes are fitted to that.

mod field;
mod inside;
mod obj;
mod stl;
mod triangle;

use std::path::Path;

use glam::{DVec3, IVec3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::{Block, CellPos, MaterialDef, Materials, Region};
use tetravox_shape::Shape;

use self::field::DistanceField;
pub(crate) use self::stl::{STL_HEADER_BYTES, starts_like_binary_stl, stl_length};
use self::triangle::Triangle;
use crate::canvas::Canvas;
use crate::error::{Result, damaged};
use crate::sniff::Content;
use crate::stages::Stages;
use crate::{Blueprint, FormatError, Importer, Progress, limits};

const DEFAULT_SIZE: u32 = 64;
const DEFAULT_MATERIAL: &str = "plaster";

/// Triangles with Y up.
#[derive(Default)]
struct Mesh {
    /// Each has a paint, which is its material: 0 for none, or an index into `paints` counted from 1.
    triangles: Vec<([Vec3; 3], u8)>,
    paints: Vec<MaterialDef>,
}

impl Mesh {
    fn add(&mut self, corners: [Vec3; 3], paint: u8) -> Result<()> {
        if !corners.iter().all(|corner| corner.is_finite()) {
            return Err(damaged(format!(
                "triangle {} has a corner that is no point",
                self.triangles.len() + 1
            )));
        }
        self.triangles.push((corners, paint));
        limits::TRIANGLES.check(self.triangles.len())
    }
}

/// `folder` is where an OBJ file's materials are looked for.
pub(crate) fn read(
    file: &[u8],
    content: Content,
    folder: Option<&Path>,
    importer: &Importer,
) -> Result<Blueprint> {
    let progress = &importer.progress;
    let mesh = match content {
        Content::BinaryStl => stl::read_binary(file)?,
        Content::TextStl => stl::read_text(file, progress)?,
        _ => obj::read(file, folder.filter(|_| importer.material.is_none()), progress)?,
    };
    let (low, scale, size) = placement(&mesh, importer)?;
    let triangles = mesh.triangles.iter().map(|&(corners, paint)| {
        (Triangle(corners.map(|corner| snapped((corner.as_dvec3() - low) * scale))), paint)
    });
    let field = DistanceField::new(size, triangles, progress)?;

    let mut materials = Materials::new();
    let mut paints =
        vec![importer.adopt(importer.material.as_deref().unwrap_or(DEFAULT_MATERIAL), &mut materials)?];
    for paint in &mesh.paints {
        paints.push(materials.add(paint.clone())?);
    }
    let mut fitted = Fitted { canvas: Canvas::default(), entries: FxHashMap::default() };
    fitted.add_body(&field, progress)?;
    fitted.add_thin_parts(&field)?;
    let mut blocks = vec![Block::AIR; fitted.entries.len() + 1];
    for (&(shape, paint), &entry) in &fitted.entries {
        blocks[usize::from(entry)] = Block::new(shape, paints[usize::from(paint)]);
    }
    Ok(Blueprint::assemble(fitted.canvas.to_grid(&blocks, progress)?, materials))
}

/// The mesh's low corner, its scale in blocks per unit, and its size in cells.
fn placement(mesh: &Mesh, importer: &Importer) -> Result<(DVec3, f64, IVec3)> {
    let corners = || mesh.triangles.iter().flat_map(|(corners, _)| corners.map(|corner| corner.as_dvec3()));
    let low = corners().reduce(DVec3::min).ok_or_else(|| damaged("it holds no faces"))?;
    let extent = corners().fold(low, DVec3::max) - low;
    let by_size = |size: u32| f64::from(size) / extent.max_element();
    let by_height = importer.height.map(|height| f64::from(height) / extent.y);
    let scale = by_height.into_iter().chain(importer.size.map(by_size)).reduce(f64::min);
    let scale = scale.unwrap_or(by_size(DEFAULT_SIZE));
    if extent == DVec3::ZERO {
        return Err(damaged("all of its faces lie at one point"));
    } else if !scale.is_finite() {
        return Err(FormatError::Invalid(
            "the mesh is flat, so it cannot be given a height: give it a size".into(),
        ));
    }
    let size = snapped(extent * scale).ceil().max(DVec3::ONE).as_i64vec3();
    limits::checked_volume(size)?;
    Ok((low, scale, size.as_ivec3()))
}

/// Snaps to 1/1024 of a block to undo the file's rounding errors, so that faces meant for cell borders lie on
/// them.
fn snapped(point: DVec3) -> DVec3 {
    (point * 1024.0).round() / 1024.0
}

struct Fitted {
    canvas: Canvas,
    /// The canvas's entry for each shape and paint.
    entries: FxHashMap<(Shape, u8), u16>,
}

impl Fitted {
    fn set(&mut self, cell: CellPos, shape: Shape, paint: u8) -> Result<()> {
        let next = self.entries.len() as u16 + 1;
        self.canvas.set(cell.to_ivec3(), *self.entries.entry((shape, paint)).or_insert(next))
    }

    fn add_body(&mut self, field: &DistanceField, progress: &Progress) -> Result<()> {
        progress.each("fitting", field.cells().by_chunk(), |(_, part)| match field.shape_throughout(part) {
            Some(Shape::AIR) => Ok(()),
            Some(shape) => part.cells().try_for_each(|cell| self.set(cell, shape, field.paint(cell))),
            None => tetravox_fit::solid(part, |corner| field.density(corner.as_ivec3()))
                .try_for_each(|(cell, shape)| self.set(cell, shape, field.paint(cell))),
        })
    }

    /// Sails, poles and open surfaces enclose too little to be fitted. The cells they cross become cubes.
    fn add_thin_parts(&mut self, field: &DistanceField) -> Result<()> {
        let around = |cell: CellPos| Region::from(cell).grown(1).cells();
        let is_empty = |cell: CellPos| self.canvas.get(cell.to_ivec3()) == 0;
        let missed = Vec::from_iter(field.crossed_cells().filter(|&cell| is_empty(cell)));
        let lost = FxHashSet::from_iter(missed.iter().copied().filter(|&cell| around(cell).all(is_empty)));
        // Taking in their neighbours too joins them to the body.
        let mut thin = missed.into_iter().filter(|&cell| around(cell).any(|near| lost.contains(&near)));
        thin.try_for_each(|cell| self.set(cell, Shape::CUBE, field.paint(cell)))
    }
}
