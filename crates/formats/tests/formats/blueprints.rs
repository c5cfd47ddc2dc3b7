use std::fs;

use tempfile::TempDir;
use tetravox_chunk::{Block, Grid, Material, MaterialDef, Opacity, Region, Texture};
use tetravox_formats::{Blueprint, FormatError, Library, Progress};
use tetravox_materials::Image;
use tetravox_shape::Shape;
use tetravox_terrain::{Flat, Void};
use tetravox_world::World;

use crate::kit::images::heightmap;
use crate::kit::{build, import, jumble, material_at, points, spelled};

fn jade(color: u8) -> MaterialDef {
    let mut jade = MaterialDef::textured("jade", Texture::from_png(heightmap([2, 2], |x, _| x as u16)));
    (jade.color, jade.span, jade.opacity, jade.liquid) = ([1, color, 3, 4], 2, Opacity::Cutout, true);
    (jade.light, jade.variation, jade.gloss, jade.bottom) = ([5, 6, 7], 0.1, 0.3, None);
    jade
}

/// Shapes, a custom material, a part and a margin of air.
pub(crate) fn showpiece() -> Blueprint {
    let shapes = jumble(1, [3, 2, 2]);
    let (mut grid, mut materials) = (Grid::new([40, 5, 5]), (**shapes.materials()).clone());
    shapes.grid().blocks().for_each(|(cell, block)| _ = grid.set(cell + glam::IVec3::ONE, block));
    grid.set([35, 3, 3], Block::new(Shape::CHAMFER, materials.add(jade(2)).unwrap()));
    let mut blueprint = Blueprint::new(grid, materials).unwrap();
    blueprint.add_part("knob\n\"1\"", Region::new([34, 2, 2], [36, 4, 4]), [35.5, 3.0, 3.5]).unwrap();
    blueprint
}

fn spelled_whole(blueprint: &Blueprint) -> impl PartialEq + std::fmt::Debug + use<> {
    let spell = |grid: &Grid| (grid.size(), spelled(grid, blueprint.materials()));
    let parts = blueprint
        .parts()
        .iter()
        .map(|part| (part.name().to_owned(), part.offset(), part.pivot(), spell(part.grid())));
    (spell(blueprint.grid()), Vec::from_iter(parts))
}

#[test]
fn the_file_loses_nothing() {
    for original in [showpiece(), jumble(2, [33, 34, 35]), build([3; 3], &[])] {
        assert!(
            spelled_whole(&Blueprint::from_bytes(&original.to_bytes().unwrap()).unwrap())
                == spelled_whole(&original)
        );
    }
    let back = Blueprint::from_bytes(&showpiece().to_bytes().unwrap()).unwrap();
    assert_eq!(back.materials().definition(back.parts()[0].grid().get([1; 3]).material()), Some(&jade(2)));
}

#[test]
fn a_file_of_version_one_reads_for_ever() {
    let stored = Blueprint::from_bytes(include_bytes!("version1.tvb")).unwrap();
    assert_eq!(
        (stored.grid().size().to_array(), stored.grid().get([35, 3, 3]).shape()),
        ([40, 5, 5], Shape::CHAMFER)
    );
    assert_eq!((material_at(&stored, [35, 3, 3]), stored.parts()[0].name()), ("jade", "knob\n\"1\""));
    assert_eq!(stored.parts()[0].pivot().to_array(), [35.5, 3.0, 3.5]);
}

#[test]
fn an_import_drops_the_margin_and_parts_move_along() {
    let found = import(&showpiece().to_bytes().unwrap());
    assert_eq!((found.report.size, material_at(&found.blueprint, [34, 2, 2])), ([35, 3, 3], "jade"));
    assert_eq!(found.blueprint.parts()[0].offset().to_array(), [33, 1, 1]);
}

#[test]
fn a_paste_is_one_change_whose_air_erases_nothing_and_a_copy_gives_it_back() {
    let full = Vec::from_iter(points([70, 66, 66]).map(|cell| (cell.to_array(), "brick", Shape::CUBE)));
    for original in [jumble(3, [45, 20, 37]), showpiece(), build([70, 66, 66], &full)] {
        let place = original.grid().region().moved([-13, -90, 30].into());
        let mut empty = World::new(Void::new()).unwrap();
        original.paste(&mut empty, place.min(), &Progress::new()).unwrap();
        let copy = Blueprint::copy(&empty, place).unwrap();
        assert!(spelled(copy.grid(), copy.materials()) == spelled(original.grid(), original.materials()));

        let mut rock = World::new(Flat::new()).unwrap();
        let before = Blueprint::copy(&rock, place.grown(1)).unwrap();
        let change = original.paste(&mut rock, place.min(), &Progress::new()).unwrap();
        assert!(place.cells().all(|cell| !rock.read_block(cell).unwrap().is_air()));
        rock.apply(&change.reversed()).unwrap();
        assert!(Blueprint::copy(&rock, place.grown(1)).unwrap().grid() == before.grid());
    }
}

#[test]
fn a_custom_material_whose_name_is_taken_is_renamed_once_and_a_built_in_one_gives_way() {
    let mut materials = tetravox_materials::builtin();
    materials.add(jade(99)).unwrap();
    let own_stone = materials.replace(MaterialDef::colored("stone", [9; 3])).unwrap();
    let mut world = World::builder(Void::new()).materials(materials).build().unwrap();
    for _ in 0..2 {
        let bound = showpiece().bind(&mut world).unwrap();
        assert_eq!(world.materials().name(bound.parts()[0].grid().get([1; 3]).material()), "jade_2");
    }
    let bound = build([1; 3], &[([0; 3], "stone", Shape::CUBE)]).bind(&mut world).unwrap();
    assert_eq!(bound.grid().get([0; 3]).material(), own_stone);
}

#[test]
fn a_paste_that_cannot_be_done_changes_nothing() {
    let mut materials = tetravox_materials::builtin();
    let known = materials.iter().len();
    for color in known..Material::LIMIT - 1 {
        materials.resolve(&format!("#{color:06x}")).unwrap();
    }
    let mut world = World::builder(Void::new()).materials(materials).build().unwrap();
    let pair = |a, b| build([2, 1, 1], &[([0; 3], a, Shape::CUBE), ([1, 0, 0], b, Shape::CUBE)]);
    let (going, cancelled) = (Progress::new(), Progress::new());
    cancelled.cancel();
    assert!(matches!(
        pair("#ff0000", "#ff0001").paste(&mut world, [0; 3], &going),
        Err(FormatError::Material(_))
    ));
    assert!(matches!(
        pair("stone", "dirt").paste(&mut world, [1 << 30, 0, 0], &going),
        Err(FormatError::World(_))
    ));
    assert!(matches!(
        pair("stone", "dirt").paste(&mut world, [0; 3], &cancelled),
        Err(FormatError::Cancelled)
    ));
    assert!(world.materials().get("#ff0000").is_err() && !world.has_unsaved_changes());
}

#[test]
fn a_library_lists_blueprints_with_pictures_of_them() {
    let folder = TempDir::new().unwrap();
    let library = Library::new(folder.path().join("made later"));
    assert!(library.entries().unwrap().is_empty());
    library.save("Red cube 1.5", &build([1; 3], &[([0; 3], "#ff0000", Shape::CUBE)])).unwrap();
    library.save("gone", &showpiece()).unwrap();
    library.remove("gone").unwrap();
    fs::write(folder.path().join("made later/broken.tvb"), "no").unwrap();
    fs::write(folder.path().join("made later/notes.txt"), "no").unwrap();

    let [broken, red] = &library.entries().unwrap()[..] else { panic!("two entries were expected") };
    assert!(broken.thumbnail.is_none() && library.load(&broken.name).is_err());
    assert_eq!(
        (red.size.to_array(), material_at(&library.load(&red.name).unwrap(), [0; 3])),
        ([1; 3], "#ff0000")
    );
    let picture = Image::decode(red.thumbnail.as_ref().unwrap()).unwrap();
    assert!(matches!(
        (picture.pixels()[0], picture.pixels()[64 * 128 + 64]),
        ([.., 0], [100..=255, 0, 0, 255])
    ));
    for name in ["../out", "a/b", "", "a:b", "NUL"] {
        assert!(matches!(library.save(name, &showpiece()), Err(FormatError::Invalid(_))), "{name}");
    }
}
