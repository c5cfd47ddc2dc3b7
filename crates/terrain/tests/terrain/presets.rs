use std::collections::HashSet;

use tetravox_chunk::{Block, ColumnPos};
use tetravox_shape::Shape;
use tetravox_terrain::{Flat, Gallery, Hills, Preset, Void, from_identity};
use tetravox_world::{Generator, Identity};

use crate::sample::Sample;

#[test]
fn names_are_read_in_any_letter_case() {
    for &preset in Preset::ALL {
        assert_eq!(preset.to_string().to_uppercase().parse(), Ok(preset));
    }
    let error = "hils".parse::<Preset>().unwrap_err().to_string();
    assert_eq!(error, r#"there is no preset named "hils"; choose one of hills, flat, void, gallery, wilds"#);
}

#[test]
fn an_identity_makes_its_generator_again() {
    let presets = Preset::ALL.iter().map(|preset| preset.generator(u64::MAX));
    for generator in presets.chain([Box::new(Hills::new(0).cubes()) as _]) {
        let again = from_identity(&generator.identity()).unwrap();
        let [first, second] =
            [generator, again].map(|made| Sample::new(made, ColumnPos::new(1, -2), 1).chunks);
        assert_eq!(first, second);
    }
}

#[test]
fn an_unknown_identity_makes_nothing() {
    let unknown = [
        ("custom", 1, ""),
        ("flat", 2, ""),
        ("void", 1, "seed=1"),
        ("hills", 0, "seed=1"),
        ("hills", 1, ""),
        ("hills", 1, "seed=-1"),
        ("hills", 1, "seed=1 rivers"),
        ("wilds", 2, "seed=1"),
        ("wilds", 1, "seed=+1"),
    ];
    for (name, version, settings) in unknown {
        assert!(
            from_identity(&Identity::new(name, version, settings)).is_none(),
            "{name} {version} {settings}"
        );
    }
}

#[test]
fn a_missing_material_is_named() {
    let error = Flat::new().bind(&mut tetravox_chunk::Materials::new()).unwrap_err();
    assert!(error.to_string().contains("grass"));
}

#[test]
fn flat_ground_is_grass_on_dirt_on_stone() {
    let flat = Sample::new(Flat::new(), ColumnPos::new(-1, 5), 1);
    for (y, name) in [(0, "air"), (-1, "grass"), (-2, "dirt"), (-4, "dirt"), (-5, "stone"), (-90, "stone")] {
        assert_eq!(flat.get([-7, y, 170]), Block::cube(flat.material(name)));
    }
}

#[test]
fn the_void_is_empty() {
    assert_eq!(Sample::new(Void::new(), ColumnPos::new(-1, -1), 2).find(|block| !block.is_air()).count(), 0);
}

#[test]
fn the_gallery_shows_every_id_once() {
    let gallery = Sample::new(Gallery::new(), ColumnPos::new(-3, -3), 6);
    let mut seen = HashSet::new();
    for cell in Gallery::region().cells() {
        let shape = Gallery::shape_at(cell);
        assert_eq!(gallery.get(cell).shape(), shape.map_or(Shape::AIR, Shape::canonical));
        assert!(shape.is_none_or(|shape| seen.insert(shape)));
    }
    assert_eq!(seen.len(), 54_000);
    assert_eq!(Gallery::shape_at([i32::MIN, 1, i32::MAX]), None);
}
