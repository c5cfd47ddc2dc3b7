//! Importing a build as a prop.

use tetravox_formats::{Blueprint, Importer, Progress};
use tetravox_terrain::Void;
use tetravox_world::World;

use crate::kit::gltf::showpiece;
use crate::kit::vox::Vox;
use crate::kit::{assert_warnings, points, prop_at};

fn pillar(height: i32) -> Vec<u8> {
    let voxels = points([4, 4, height]).map(|cell| [cell.x as u8, cell.y as u8, cell.z as u8, 1]);
    Vox::default().model([4, 4, height], &Vec::from_iter(voxels)).file()
}

#[test]
fn a_mesh_becomes_one_block_that_a_world_and_a_blueprint_keep() {
    let found = Importer::new().prop("Toy").read(&showpiece().binary()).unwrap();
    let kept = Blueprint::from_bytes(&found.blueprint.to_bytes().unwrap()).unwrap();
    assert_eq!(
        (kept.grid().size().to_array(), prop_at(&kept, [0; 3]), found.report.placed),
        ([1; 3], "toy", 4096)
    );
    let mut world = World::new(Void::new()).unwrap();
    kept.paste(&mut world, [5, 5, 5], &Progress::new()).unwrap();
    let small = world.materials().expand_prop(world.block([5, 5, 5]).unwrap()).unwrap();
    assert_eq!(
        [0, 15].map(|x| world.materials().name(small.get([x, 15, 8]).material())),
        ["#c81e1e", "#0000ff"]
    );
}

#[test]
fn a_long_model_takes_several_blocks_or_is_scaled_down() {
    for (height, size, cells, warnings) in [
        (8, None, 1, &[][..]),
        (40, None, 3, &[]),
        (40, Some(16), 1, &["from 40 blocks to 16"]),
        (128, None, 4, &["to 64"]),
    ] {
        let found = size
            .into_iter()
            .fold(Importer::new().prop("column"), Importer::size)
            .read(&pillar(height))
            .unwrap();
        assert_eq!(
            (found.blueprint.grid().size().to_array(), found.blueprint.grid().blocks().count()),
            ([1, cells, 1], cells as usize)
        );
        assert_warnings(&found, warnings);
    }
    assert_warnings(&Importer::new().prop("door").read(&pillar(8)).unwrap(), &["as door_2"]);
    let refusal = |importer: Importer| importer.read(&pillar(8)).unwrap_err().to_string();
    assert!(refusal(Importer::new().prop("a").size(65)).contains("at most 64"));
    assert!(refusal(Importer::new().prop("my pillar")).contains("without spaces"));
}
