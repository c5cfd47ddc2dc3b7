use tetravox::chunk::ColumnPos;
use tetravox::prelude::*;
use tetravox::terrain::{Dice, Gallery, Noise, Preset, UnknownPreset, from_identity};
use tetravox::world::Identity;

use crate::fingerprint::{self, Fingerprint};

/// From the caves to the peaks, at the start and far from it.
fn land(generator: impl Generator, columns: &[[i32; 2]]) -> String {
    let (world, mut print) = (World::new(generator).unwrap(), Fingerprint::new());
    for &[x, z] in columns {
        let column = Region::new([32 * x, -64, 32 * z], [32 * x + 31, 127, 32 * z + 31]);
        print.bytes(fingerprint::of_grid(&world.read_grid(column).unwrap(), world.materials()).as_bytes());
    }
    print.text()
}

/// A later version may stand beside these, so they are asked for as a save would.
#[test]
fn the_generators_of_version_1_make_the_same_blocks() {
    let columns = [[0, 0], [-1, -1], [6, -2], [-3, -7], [2, -12], [-157, 281], [30_000_000, -30_000_000]];
    let version_1 = |name, settings| from_identity(&Identity::new(name, 1, settings)).unwrap();
    assert_eq!(land(version_1("hills", "seed=7"), &columns), "d2b7caf2345b6e61");
    assert_eq!(land(version_1("hills", "seed=18446744073709551615"), &columns[2..5]), "36947854c06038a4");
    assert_eq!(land(version_1("hills", "seed=2 cubes"), &columns[2..5]), "f4e5c0141d723dea");
    assert_eq!(land(version_1("flat", ""), &columns[..1]), "40fe901f9661fdf7");
    assert_eq!(land(version_1("void", ""), &columns[..1]), "25f7107298e352be");
    assert_eq!(land(version_1("gallery", ""), &[[0, 0], [1, 2], [4, 1], [-1, -1]]), "9481ea351a88cd6b");
    assert!(from_identity(&Identity::new("no_such_generator", 1, "")).is_none());
}

#[test]
fn presets_have_names_and_come_back_from_their_identities() {
    let presets: [(&str, Preset, Identity); 4] = [
        ("hills", Preset::Hills, Hills::new(7).identity()),
        ("flat", Preset::Flat, Flat::new().identity()),
        ("void", Preset::Void, Void::new().identity()),
        ("gallery", Preset::Gallery, Gallery::new().identity()),
    ];
    for (name, preset, identity) in presets {
        assert_eq!((name.parse::<Preset>(), preset.name(), &*identity.name), (Ok(preset), name, name));
        assert!(Preset::ALL.contains(&preset) && preset.generator(7).identity() == identity);
        assert_eq!(land(from_identity(&identity).unwrap(), &[[1, 1]]), land(preset.generator(7), &[[1, 1]]));
    }
    assert_ne!(Hills::new(7).cubes().identity(), Hills::new(7).identity());
    let _: UnknownPreset = "no_such_preset".parse::<Preset>().unwrap_err();
}

#[test]
fn the_hills_start_on_a_clearing_whose_height_they_tell() -> tetravox::Result<()> {
    let hills = Hills::new(7);
    let (spawn, clearing, world): (DVec3, Region, _) =
        (hills.spawn(), hills.clearing(), World::new(hills.clone())?);
    let hit = world.read_cast(super::down_from([spawn.x, spawn.y + 2.0, spawn.z]), 9.0)?.unwrap();
    assert!((hit.distance - 2.0).abs() < 0.01 && (hills.height_at(spawn.x, spawn.z) - spawn.y).abs() < 0.01);
    assert!(clearing.grown(1).contains(hit.cell));
    assert!(*hills.skyline(ColumnPos::new(0, 0)).end() >= hit.cell.y);
    Ok(())
}

#[test]
fn the_gallery_tells_what_stands_in_a_cell() -> tetravox::Result<()> {
    let world = World::new(Gallery::new())?;
    let mut shown = 0;
    for (cell, block) in world.read_region(Gallery::region())?.blocks(Gallery::region()) {
        if let Some(shape) = Gallery::shape_at(cell) {
            assert_eq!(block.shape(), shape.canonical());
            shown += 1;
        }
    }
    assert!(shown >= 33_023, "{shown}");
    Ok(())
}

#[test]
fn dice_and_their_noise_give_the_same_numbers() {
    let (mut rolls, mut noises) = (Fingerprint::new(), Fingerprint::new());
    for seed in [0, 7, u64::MAX] {
        let mut dice = Dice::new(seed);
        for _ in 0..100 {
            rolls.number(dice.below(1000) as i64);
            rolls.bytes(&dice.between(-2.0, 5.0).to_le_bytes());
            rolls.number(dice.chance(0.3));
        }
        for (size, octaves) in [(40.0, 1), (300.0, 4)] {
            let noise: Noise = dice.noise(size, octaves);
            for step in (-50..50).map(f64::from) {
                noises.bytes(&noise.at(DVec2::new(step * 7.25, step * step * 1001.5)).to_le_bytes());
            }
        }
    }
    assert_eq!(rolls.text(), "25afb60dcb3ab0d9");
    assert_eq!(noises.text(), "4010b4876108316b");
}
