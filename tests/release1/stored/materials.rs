use tetravox::chunk::{MaterialDef, Materials, Opacity, Side};
use tetravox::materials::{Image, LoadError, Warning, builtin, load_folder};

use crate::folder::Folder;

fn painted(width: u32, height: u32, paint: fn(u8, u8) -> [u8; 4]) -> Option<Image> {
    Some(Image::from_fn(width, height, |x, y| paint(x as u8, y as u8)).unwrap())
}

/// Holds a list to `files/materials`, wherever it came from.
pub fn assert_has_the_folders_materials(materials: &Materials) {
    let ramp = painted(8, 8, |x, y| [32 * x, 32 * y, 90, 255 - 16 * x]);
    let lid = painted(4, 2, |x, y| [200, 60 * x, 100 * y, 255]);
    let grey = painted(4, 4, |x, y| [16 * (x + 4 * y), 16 * (x + 4 * y), 16 * (x + 4 * y), 255]);
    let checks = painted(2, 2, |x, y| if x == y { [10, 20, 30, 255] } else { [240, 230, 220, 255] });

    let find = |name| materials.definition(materials.get(name).unwrap()).unwrap();
    let properties = |name| {
        let &MaterialDef { color, span, opacity, liquid, light, variation, gloss, .. } = find(name);
        (color, span, opacity, liquid, light, variation, gloss)
    };
    let textures = |name| {
        [Side::Top, Side::Wall, Side::Bottom]
            .map(|side| Some(Image::decode(find(name).texture(side)?).unwrap()))
    };
    assert_eq!(properties("old_chalk"), ([242, 239, 230, 255], 1, Opacity::Opaque, false, [0; 3], 0.0, 0.0));
    assert_eq!(textures("old_chalk"), [None, None, None]);
    assert_eq!(properties("old_crate"), ([255; 4], 4, Opacity::Opaque, false, [0; 3], 0.0, 0.0));
    assert_eq!(textures("old_crate"), [lid.clone(), grey, checks.clone()]);
    let jelly = ([64, 255, 128, 192], 2, Opacity::Translucent, true, [0, 9, 3], 0.25, 0.75);
    assert_eq!(properties("old_jelly"), jelly);
    assert_eq!(textures("old_jelly"), [lid, ramp.clone(), None]);
    assert_eq!(properties("old_lattice"), ([255; 4], 8, Opacity::Cutout, false, [0; 3], 0.0, 0.0));
    assert_eq!(textures("old_lattice"), [ramp.clone(), ramp.clone(), ramp]);
    assert_eq!(properties("old_ember"), ([255; 4], 1, Opacity::Opaque, false, [15, 7, 1], 0.0, 0.0));
    assert_eq!(properties("brick"), ([48, 80, 160, 255], 1, Opacity::Opaque, false, [0; 3], 0.0, 0.5));
    assert_eq!(textures("brick"), [checks.clone(), checks.clone(), checks]);
}

#[test]
fn the_folder_loads_without_a_warning() -> Result<(), LoadError> {
    let (folder, mut materials) = (Folder::new(), builtin());
    let warnings: Vec<Warning> = load_folder(folder.path("materials"), &mut materials)?;
    assert_eq!(warnings, []);
    assert_has_the_folders_materials(&materials);
    Ok(())
}
