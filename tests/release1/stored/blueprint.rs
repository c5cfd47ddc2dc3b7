use tetravox::formats::{Blueprint, BlueprintPart, FormatError, Library, Progress};
use tetravox::materials::Image;
use tetravox::prelude::*;

use super::materials::assert_has_the_folders_materials;
use super::{SHOWN, spelling};
use crate::fingerprint::of_grid;
use crate::folder::Folder;

/// Where the blueprint was copied from in the world.
const CORNER: [i32; 3] = [-3, 4, -3];

#[test]
fn the_blueprint_has_its_blocks_materials_and_parts() -> Result<(), FormatError> {
    let build = Blueprint::open(Folder::new().path("build.tvb"))?;
    let (grid, materials) = (build.grid(), build.materials());
    assert_eq!((grid.size().to_array(), grid.blocks().count()), ([40, 2, 6], 47));
    for (cell, expected) in SHOWN {
        assert_eq!(spelling(grid.get(IVec3::from(cell) - IVec3::from(CORNER)), materials), expected);
    }
    assert_eq!(of_grid(grid, materials), "d4e487fc5815eed0");
    assert_has_the_folders_materials(materials);

    let [shelf, door]: &[BlueprintPart; 2] = build.parts().try_into().unwrap();
    assert_eq!(
        (shelf.name(), shelf.offset(), shelf.pivot()),
        ("shelf", [0, 1, 0].into(), [0.5, 1.0, 0.25].into())
    );
    assert_eq!(
        (door.name(), door.offset(), door.pivot()),
        ("tür", [39, 1, 5].into(), [-1.5, 2.0, 40.125].into())
    );
    assert!(*shelf.grid() == Grid::from_fn([6, 1, 1], |cell| grid.get(cell + IVec3::Y)));
    assert_eq!(spelling(door.grid().get([0; 3]), materials), ("gold", 23254, "air"));
    Ok(())
}

#[test]
fn the_blueprint_brings_its_materials_into_a_world() -> tetravox::Result<()> {
    let (build, mut world) = (Blueprint::open(Folder::new().path("build.tvb"))?, World::new(Void::new())?);
    build.paste(&mut world, CORNER, &Progress::new())?;
    for (cell, (material, shape, fill)) in SHOWN {
        // The world has a brick of its own.
        let material = if material == "brick" { "brick_2" } else { material };
        assert_eq!(spelling(world.read_block(cell)?, world.materials()), (material, shape, fill));
    }
    let bound = build.bind(&mut world)?;
    assert_eq!(bound.part("shelf").unwrap().grid().get([2, 0, 0]), world.material("old_jelly")?.into());
    Ok(())
}

#[test]
fn a_library_shows_the_blueprint_with_its_thumbnail() -> tetravox::Result<()> {
    let folder = Folder::new();
    let entries = Library::new(folder.path("")).entries()?;
    assert_eq!((entries.len(), &*entries[0].name, entries[0].size.to_array()), (1, "build", [40, 2, 6]));
    assert!(Image::decode(entries[0].thumbnail.as_ref().unwrap())?.width() > 1);
    Ok(())
}
