//! The faces that can be seen, grouped into submeshes by material and texture.

use tetravox_chunk::{Material, MaterialDef, Side, Texture};
use tetravox_mesh::{Mesher, TriangleMesh, Triangles};

use crate::error::Result;
use crate::stages::Stages;
use crate::{Blueprint, FormatError, Progress, colors, grids, limits};

/// A material with one of its textures, and all the triangles that show it.
pub(super) struct Submesh<'a> {
    /// The material's name, followed by the side if the material has several textures.
    pub name: String,
    pub material: &'a MaterialDef,
    /// An index into [`Submeshes::images`].
    pub image: Option<usize>,
    pub triangles: Vec<&'a Triangles>,
}

#[derive(Default)]
pub(super) struct Submeshes<'a> {
    pub submeshes: Vec<Submesh<'a>>,
    /// Each texture once.
    pub images: Vec<&'a Texture>,
}

pub(super) fn mesh(blueprint: &Blueprint, progress: &Progress) -> Result<TriangleMesh> {
    let (grid, mut mesher, mut faces) = (blueprint.grid(), Mesher::new(), 0);
    // Packed faces cost a small share of what triangles do, so too many are refused before any is unpacked.
    progress.each("counting", grid.chunks(), |(position, _)| {
        faces += mesher.mesh(&grids::neighbourhood(grid, position)).faces().count();
        limits::EXPORTED_TRIANGLES.check(2 * faces)
    })?;
    let mut mesh = TriangleMesh::new([0; 3]);
    progress.each("meshing", grid.chunks(), |(position, _)| {
        mesh.add(position, mesher.mesh(&grids::neighbourhood(grid, position)), blueprint.materials());
        // Props are not among the faces that were counted.
        limits::EXPORTED_TRIANGLES.check(mesh.parts().map(|(.., part)| part.indices.len() / 3).sum::<usize>())
    })?;
    if mesh.parts().next().is_some() { Ok(mesh) } else { Err(FormatError::Empty("blocks")) }
}

impl<'a> Submeshes<'a> {
    pub(super) fn of(mesh: &'a TriangleMesh, blueprint: &'a Blueprint) -> Self {
        let mut all = Self::default();
        let parts: Vec<(Material, Side, &Triangles)> = mesh.parts().collect();
        for sides in parts.chunk_by(|a, b| a.0 == b.0) {
            let Some(material) = blueprint.materials().definition(sides[0].0) else { continue };
            let first = all.submeshes.len();
            for &(_, side, triangles) in sides {
                let image = material.texture(side).map(|texture| all.image(texture));
                match all.submeshes[first..].iter_mut().find(|submesh| submesh.image == image) {
                    Some(submesh) => submesh.triangles.push(triangles),
                    None => all.submeshes.push(Submesh {
                        name: name(material, side),
                        material,
                        image,
                        triangles: vec![triangles],
                    }),
                }
            }
        }
        all
    }

    fn image(&mut self, texture: &'a Texture) -> usize {
        self.images.iter().position(|&known| known == texture).unwrap_or_else(|| {
            self.images.push(texture);
            self.images.len() - 1
        })
    }
}

fn name(material: &MaterialDef, side: Side) -> String {
    let suffix = match side {
        _ if material.texture(side) == material.texture(Side::Wall) => "",
        Side::Bottom => "_bottom",
        _ => "_top",
    };
    format!("{}{suffix}", material.name)
}

/// The texture encoded anew, so that it is sound and has no colour profile for other tools to trip over.
pub(super) fn clean_png(texture: &Texture) -> Vec<u8> {
    colors::decode(texture).to_texture().png().to_vec()
}

/// How brightly a material glows, from 0 to 1.
pub(super) fn emission(material: &MaterialDef) -> f32 {
    f32::from(material.light.into_iter().fold(0, u8::max)) / 15.0
}
