//! Paints the built-in textures into `assets/materials`, and their contact sheet into `docs/images`.
//!
//! The pixels are the same on every platform: all chance comes from a hash, and the arithmetic is either
//! exactly rounded or from `libm`.

mod kit;
mod picture;
mod recipes;
mod sheet;
#[cfg(test)]
mod tests;

use std::path::Path;

use picture::Picture;

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

fn main() -> anyhow::Result<()> {
    let package = Path::new(PACKAGE);
    let textures = paint_all();
    for (name, picture) in &textures {
        picture.save(&package.join(format!("materials/{name}.png")))?;
    }
    let sheet = package.with_file_name("docs").join("images/materials.png");
    sheet::compose(&textures).save(&sheet)?;
    println!("Painted {} textures and {}", textures.len(), sheet.display());
    Ok(())
}

fn paint_all() -> Vec<(&'static str, Picture)> {
    recipes::ALL.iter().map(|&(name, paint)| (name, Picture::from(&paint(kit::Seed::named(name))))).collect()
}
