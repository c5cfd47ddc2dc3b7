use glam::DVec3;
use tetravox_chunk::{Block, CellPos, Materials};
use tetravox_terrain::LandmarkKind::*;
use tetravox_terrain::Wilds;

use super::{LANDS, around, places};
use crate::sample::Sample;

/// All that a save holds of a block.
fn spelling(block: Block, materials: &Materials) -> String {
    let prop = block.prop().map(|prop| {
        let name = &materials.prop_definition(prop.prop()).name;
        format!("{name} {} {} {}", prop.state(), prop.part(), prop.symmetry().apply([1, 2, 3].into()))
    });
    let [material, fill] = [block.material(), block.fill()].map(|material| materials.name(material));
    let (solid, grain, liquid) = (block.solid().id(), block.grain().index(), block.liquid_volume());
    format!("{solid} {material} {fill} {grain} {liquid} {}", prop.unwrap_or_default())
}

/// FNV-1a over the runs of blocks.
fn hash(hash: u64, sample: &Sample) -> u64 {
    let runs = sample.region.chunks().flat_map(|position| sample.chunks[&position].runs());
    let bytes = runs
        .flat_map(|(block, length)| format!("{length} {}", spelling(block, &sample.materials)).into_bytes());
    bytes.fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// A failure means that saved worlds would change: give the new land a new version.
#[test]
fn each_version_gives_the_same_blocks_for_ever() {
    let (wilds, landmarks) = &LANDS[0];
    let of_kind = |kind| places(landmarks, kind).step_by(3).take(if kind == Ruin { 8 } else { 3 });
    let sights = [Village, Ruin, Bridge, Waterfall, Cavern, Summit].into_iter().flat_map(of_kind);
    let on_ground = |wilds: &Wilds, x: f64, z: f64| DVec3::new(x, wilds.height_at(x, z), z);
    let everywhere =
        (0..100).map(|at| on_ground(wilds, f64::from(at % 10 * 900 - 4000), f64::from(at / 10 * 900 - 6500)));
    let (last, edge) = (&LANDS[3].0, f64::from(CellPos::LIMIT - 40));
    let samples: [Vec<Sample>; 3] = [
        sights.map(|place| around(wilds, place, 1)).collect(),
        everywhere.map(|place| around(wilds, place, 0)).collect(),
        (0..4)
            .map(|step| around(last, on_ground(last, edge - f64::from(step * 2500), 5000.0 - edge), 0))
            .collect(),
    ];
    let hashes = samples.map(|samples| format!("{:016x}", samples.iter().fold(0xcbf2_9ce4_8422_2325, hash)));
    assert_eq!(hashes, ["fe581fa353caa7f2", "20091bc5659ab911", "18c5c6b17a27220c"]);
}

#[test]
fn order_and_threads_do_not_matter() {
    let (wilds, landmarks) = &LANDS[2];
    // More columns than the generator keeps, so that some are made twice.
    let village = around(wilds, places(landmarks, Village).next().unwrap(), 5);
    village.assert_made_again_in_any_order(Wilds::new(7));
}
