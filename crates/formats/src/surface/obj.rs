//! Wavefront OBJ, with a file of materials and a PNG file for each texture.

use std::path::Path;

use rustc_hash::FxHashSet;
use tetravox_chunk::Opacity;
use tetravox_mesh::Triangles;

use super::visible::{self, Submesh, Submeshes};
use crate::error::Result;
use crate::files::{OutputFile, plain_word};
use crate::{Blueprint, Progress};

/// Returns the files that go beside the mesh.
pub(crate) fn write(
    blueprint: &Blueprint,
    path: &Path,
    file: &mut OutputFile,
    progress: &Progress,
) -> Result<Vec<OutputFile>> {
    let mesh = visible::mesh(blueprint, progress)?;
    let Submeshes { submeshes, images } = Submeshes::of(&mesh, blueprint);
    let stem = companion_stem(path);
    let image_name = |image: usize| format!("{stem}_texture{}.png", image + 1);
    let mut library = OutputFile::new(&path.with_file_name(format!("{stem}.mtl")))?;
    writeln!(file, "# Tetravox: one unit is one block\nmtllib {stem}.mtl\no Build")?;

    let (mut taken, mut first) = (FxHashSet::default(), 1);
    for (done, submesh) in submeshes.iter().enumerate() {
        let mut name = plain_word(&submesh.name.replace('#', "color_"));
        while !taken.insert(name.clone()) {
            name += &format!("_{done}");
        }
        material(&mut library, &name, submesh, submesh.image.map(image_name))?;
        writeln!(file, "usemtl {name}")?;
        for part in &submesh.triangles {
            triangles(file, part, first, progress)?;
            first += part.positions.len() as u32;
        }
    }
    let image = |(image, texture)| {
        OutputFile::holding(&path.with_file_name(image_name(image)), &visible::clean_png(texture))
    };
    images.into_iter().enumerate().map(image).chain([Ok(library)]).collect()
}

/// The format has no quoting, so a name that needs it is changed, and marked apart from others like it.
fn companion_stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    match plain_word(&stem) {
        plain if plain == stem => plain,
        plain => format!("{plain}_{:04x}", crc32fast::hash(stem.as_bytes()) as u16),
    }
}

fn material(library: &mut OutputFile, name: &str, submesh: &Submesh, image: Option<String>) -> Result<()> {
    let [red, green, blue, alpha] = submesh.material.color.map(|channel| f32::from(channel) / 255.0);
    let (gloss, emission) = (submesh.material.gloss, visible::emission(submesh.material));
    let is_opaque = submesh.material.opacity == Opacity::Opaque;
    writeln!(
        library,
        "newmtl {name}\nKd {red} {green} {blue}\nKs {gloss} {gloss} {gloss}\nNs {}",
        900.0 * gloss
    )?;
    writeln!(library, "Ke {} {} {}", red * emission, green * emission, blue * emission)?;
    writeln!(library, "d {}\nillum 2", if is_opaque { 1.0 } else { alpha })?;
    if let Some(image) = image {
        let maps = [("map_Kd", true), ("map_d", !is_opaque), ("map_Ke", emission > 0.0)];
        maps.into_iter()
            .filter(|&(_, used)| used)
            .try_for_each(|(map, _)| writeln!(library, "{map} {image}"))?;
    }
    writeln!(library)
}

/// `first` is the file's number for the first of the vertices.
fn triangles(file: &mut OutputFile, part: &Triangles, first: u32, progress: &Progress) -> Result<()> {
    let vertices = part.positions.iter().zip(&part.normals).zip(&part.uvs);
    for (done, (([x, y, z], [nx, ny, nz]), [u, v])) in vertices.enumerate() {
        progress.report("writing", done, part.positions.len())?;
        // Here v runs upwards.
        writeln!(file, "v {x} {y} {z}\nvn {nx} {ny} {nz}\nvt {u} {}", 1.0 - v)?;
    }
    part.indices.as_chunks::<3>().0.iter().try_for_each(|corners| {
        let [a, b, c] = corners.map(|index| first + index);
        writeln!(file, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")
    })
}
