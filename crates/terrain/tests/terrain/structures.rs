use std::collections::HashMap;

use glam::{DVec3, IVec3};
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, Grid, Region};
use tetravox_terrain::{Rng, Site, Structures};

fn grids() -> [Grid; 3] {
    let (materials, mut rng) = (tetravox_materials::builtin(), fastrand::Rng::with_seed(1));
    [("stone", [41, 6, 4]), ("planks", [6, 40, 9]), ("sand", [1, 1, 1])].map(|(name, size)| {
        let block = materials.get(name).unwrap().into();
        Grid::from_fn(size, |cell| if cell == CellPos::default() || rng.bool() { block } else { Block::AIR })
    })
}

fn height(site: Site) -> Option<i32> {
    (site.x % 5 != 0).then_some((site.x + site.z).rem_euclid(50) - 40)
}

#[test]
fn chunks_in_any_order_hold_what_pasting_every_structure_whole_gives() {
    let (grids, ground) = (grids(), Block::from(tetravox_materials::builtin().get("dirt").unwrap()));
    let structures = Structures::new(7, 9, grids.clone()).with_chance(0.8);
    for middle in [IVec3::ZERO, IVec3::new(-1_000_000_000, 0, 1_000_000_000)] {
        let region = Region::new(middle - 32, middle + 31);
        let mut expected = HashMap::new();
        for site in structures.sites(region.grown(64)) {
            let (grid, Some(y)) = (&grids[site.grid], height(site)) else { continue };
            let corner = IVec3::new(site.x, y, site.z) - grid.size().as_ivec3().with_y(0) / 2;
            expected.extend(grid.blocks().map(|(cell, block)| (cell + corner, block)));
        }
        assert!(expected.keys().filter(|&&cell| region.contains(cell)).count() > 5000);

        let mut positions = Vec::from_iter(region.chunks());
        fastrand::Rng::with_seed(2).shuffle(&mut positions);
        for position in positions {
            let mut chunk = Chunk::uniform(ground);
            structures.stamp(&mut chunk, position, height);
            for cell in position.region().cells() {
                assert_eq!(
                    chunk.get(cell.local()),
                    expected.get(&cell).copied().unwrap_or(ground),
                    "{cell:?}"
                );
            }
        }
    }
}

#[test]
fn each_square_has_one_site_which_the_seed_decides() {
    let region = Region::new([-200, 0, -200], [199, 0, 199]);
    let sites =
        |seed, chance| Vec::from_iter(Structures::new(seed, 20, grids()).with_chance(chance).sites(region));
    let (all, some) = (sites(1, 1.0), sites(1, 0.25));
    assert!(all.len() == 400 && all != sites(2, 1.0));
    assert!((70..130).contains(&some.len()) && some.iter().all(|site| all.contains(site)));
    // Saves depend on these.
    assert_eq!([all[0], all[399]].map(|site| (site.x, site.z, site.grid)), [(-186, -188, 1), (186, 199, 2)]);
}

#[test]
fn no_grids_no_spacing_and_endless_heights_do_no_harm() {
    assert_eq!(Structures::new(1, 8, []).sites(Region::WORLD).next(), None);
    let huge = Grid::new([u32::MAX; 3]);
    for structures in
        [Structures::new(1, 0, grids()), Structures::new(1, u32::MAX, grids()), Structures::new(1, 0, [huge])]
    {
        for (position, y) in [(ChunkPos::default(), i32::MAX), (Region::WORLD.max().chunk(), i32::MIN)] {
            let mut chunk = Chunk::default();
            structures.stamp(&mut chunk, position, |_| Some(y));
            assert_eq!(chunk.count(), 0);
        }
    }
}

#[test]
fn noise_in_space_is_smooth_and_varies_along_every_axis() {
    let noise = Rng::new(3).noise(16.0, 2);
    for axis in DVec3::AXES {
        let values = Vec::from_iter((-4000..4000).map(|step| noise.at_3d(axis * f64::from(step) / 4.0)));
        assert!(values.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.08));
        assert!(values.iter().any(|&value| value > 0.4) && values.iter().any(|&value| value < -0.4));
        // A hash that left out an axis would repeat along it.
        assert!((values[0] - values[64]).abs() > 1e-3);
    }
    assert_eq!([DVec3::NAN, DVec3::MAX].map(|point| noise.at_3d(point)), [0.0; 2]);
    // Saves depend on this.
    assert_eq!(noise.at_3d(DVec3::new(1.5, -20.0, 300.0)), -0.6519376233863192);
}
