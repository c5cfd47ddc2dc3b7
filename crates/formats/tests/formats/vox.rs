use std::collections::BTreeSet;

use glam::{DMat3, DVec3, IVec3};
use tetravox_chunk::{Block, Grid, Materials};
use tetravox_formats::{Blueprint, ExportFormat};
use tetravox_shape::Shape;

use crate::kit::vox::{Vox, chest, integers};
use crate::kit::{build, export, import, material_at, points, spelled};

const VOXELS: [[u8; 4]; 4] = [[0, 0, 0, 1], [3, 0, 0, 2], [0, 2, 0, 3], [1, 1, 4, 4]];
const SIZE: [i32; 3] = [4, 3, 5];
const COLORS: [&str; 5] = ["#ffffff", "#ffffcc", "#ffff99", "#ffff66", "#ffff33"];

fn cells(file: &[u8]) -> BTreeSet<([i32; 3], String)> {
    let build = import(file).blueprint;
    spelled(build.grid(), build.materials()).into_iter().map(|(cell, _, name, _)| (cell, name)).collect()
}

fn matrix(code: u8) -> Option<DMat3> {
    let [first, second] = [code & 3, code >> 2 & 3];
    let row = |row: u8, column: u8| {
        DVec3::AXES[usize::from(column)] * if code >> (4 + row) & 1 == 1 { -1.0 } else { 1.0 }
    };
    (first < 3 && second < 3 && first != second)
        .then(|| DMat3::from_cols(row(0, first), row(1, second), row(2, 3 - first - second)).transpose())
}

#[test]
fn z_up_becomes_y_up_without_a_mirror() {
    let expected = [[0, 0, 2], [3, 0, 2], [0, 0, 0], [1, 4, 1]].into_iter().zip(COLORS.map(String::from));
    let with_a_second_frame = Vox::default().model(SIZE, &VOXELS).model([9; 3], &[[8, 8, 8, 9]]);
    assert_eq!(cells(&with_a_second_frame.file()), expected.collect());
}

#[test]
fn every_pair_of_turns_and_mirrors_composes_as_matrices_do() {
    let turns = || (0..128).filter_map(|code| Some((code.to_string(), matrix(code)?)));
    assert_eq!(turns().count(), 48);
    for ((outer_code, outer), (inner_code, inner)) in
        turns().flat_map(|a| turns().map(move |b| (a.clone(), b)))
    {
        let scene = Vox::default()
            .model(SIZE, &VOXELS)
            .model([1; 3], &[[0, 0, 0, 5]])
            .transform([0, 1, -1], &[], &[&[]])
            .group(1, &[20, 6])
            .transform([20, 3, 0], &[], &[&[("_r", &outer_code), ("_t", "20 -7 3")]])
            .group(3, &[4])
            .transform([4, 5, 0], &[], &[&[("_r", &inner_code), ("_t", "1 -2 5")]])
            .shape(5, 0)
            .shape(6, 1);
        let placed = VOXELS.map(|[x, y, z, _]| {
            let center = (IVec3::new(x.into(), y.into(), z.into()) - IVec3::from(SIZE) / 2).as_dvec3() + 0.5;
            (outer * (inner * center + DVec3::new(1.0, -2.0, 5.0)) + DVec3::new(20.0, -7.0, 3.0)).floor()
        });
        let upright = placed.into_iter().chain([DVec3::ZERO]).map(|p| DVec3::new(p.x, p.z, -p.y).as_ivec3());
        let low = upright.clone().reduce(IVec3::min).unwrap();
        let expected = upright.map(|cell| (cell - low).to_array()).zip(COLORS.map(String::from));
        assert_eq!(cells(&scene.file()), expected.collect(), "{outer_code} holding {inner_code}");
    }
}

#[test]
fn hidden_nodes_and_layers_are_left_out_and_the_earliest_frame_counts() {
    let scene = Vox::default()
        .model([1; 3], &[[0, 0, 0, 1]])
        .transform([0, 1, -1], &[], &[&[]])
        .group(1, &[2, 3, 4, 5])
        .transform([2, 9, 0], &[("_hidden", "0")], &[&[]])
        .transform([3, 9, 0], &[("_hidden", "1")], &[&[("_t", "1 0 0")]])
        .transform([4, 9, 7], &[], &[&[("_t", "2 0 0")]])
        .transform([5, 9, 0], &[], &[&[("_f", "9"), ("_t", "50 0 0")], &[("_f", "4"), ("_t", "3 0 0")]])
        .shape(9, 0)
        .chunk(b"META", &[vec![1, 2, 3]])
        .entry(b"LAYR", 7, &[("_hidden", "1")]);
    assert_eq!(
        Vec::from_iter(cells(&scene.file()).into_iter().map(|(cell, _)| cell)),
        [[0, 0, 0], [3, 0, 0]]
    );
}

#[test]
fn the_default_palette_is_the_one_that_another_reader_has() {
    let voxels = Vec::from_iter((1..=255).map(|index| [index - 1, 0, 0, index]));
    let build = import(&Vox::default().model([255, 1, 1], &voxels).file()).blueprint;
    let theirs = &dot_vox::DEFAULT_PALETTE;
    for (x, color) in (0..255).zip(&theirs[..]) {
        assert_eq!(material_at(&build, [x, 0, 0]), format!("#{:02x}{:02x}{:02x}", color.r, color.g, color.b));
    }
}

#[test]
fn glass_and_glow_come_from_new_and_old_materials() {
    let voxels = Vec::from_iter((1..=6).map(|index| [index - 1, 0, 0, index]));
    let file = Vox::default()
        .model([6, 1, 1], &voxels)
        .chunk(b"RGBA", &[Vec::from_iter((1..=256).flat_map(|index| [255, index as u8, 0, 255]))])
        .chunk(b"IMAP", &[Vec::from_iter((0..=255).rev())])
        .entry(b"MATL", 1, &[("_type", "_glass"), ("_alpha", "0.75")])
        .entry(b"MATL", 2, &[("_type", "_emit"), ("_emit", "1")])
        .entry(b"MATL", 3, &[("_type", "_diffuse"), ("_alpha", "0.5"), ("_emit", "1")])
        .entry(b"MATL", 4, &[("_type", "_blend"), ("_trans", "0.5")])
        .chunk(b"MATT", &[integers(&[5, 2]), 0.5f32.to_le_bytes().into()])
        .chunk(b"MATT", &[integers(&[6, 3]), 0.25f32.to_le_bytes().into()]);
    let build = import(&file.file()).blueprint;
    let names =
        ["glass_ff010040", "glow_ff0200_15", "#ff0300", "glass_ff040080", "glass_ff050080", "glow_ff0600_8"];
    assert_eq!([0, 1, 2, 3, 4, 5].map(|x| material_at(&build, [x, 0, 0])), names);
    assert!(build.grid().get([0, 0, 0]).material().is_translucent() && build.grid().get([1, 0, 0]).glows());
}

#[test]
fn named_nodes_become_parts_that_make_up_the_whole() {
    let model = Blueprint::from_bytes(&chest().file()).unwrap();
    assert_eq!(Vec::from_iter(model.parts().iter().map(|part| part.name())), ["", "door \"a\"", "lid"]);
    let mut joined = Grid::new(model.grid().size());
    for part in model.parts() {
        part.grid().blocks().for_each(|(cell, block)| _ = joined.set(cell + part.offset(), block).unwrap());
    }
    assert_eq!(&joined, model.grid());
    assert_eq!(model.part("door \"a\"").unwrap().pivot(), DVec3::new(1.0, 1.0, 2.0));
    assert!(import(&chest().file()).blueprint.parts().is_empty());
}

#[test]
fn an_export_wider_than_a_model_comes_back_the_same() {
    let corners = [
        ([0, 0, 0], "#102030"),
        ([300, 2, 0], "#ff0000"),
        ([5, 270, 3], "#00ff00"),
        ([255, 0, 512], "#0000ff"),
    ];
    let original = build([301, 271, 513], &corners.map(|(cell, color)| (cell, color, Shape::CUBE)));
    let file = export(&original, ExportFormat::Vox);
    assert_eq!(cells(&file), corners.map(|(cell, color)| (cell, color.to_owned())).into());
    let theirs = dot_vox::load_bytes(&file).unwrap();
    assert_eq!(theirs.models.iter().map(|model| model.voxels.len()).sum::<usize>(), 4);
}

#[test]
fn glass_and_glow_survive_an_export() {
    let first = import(&chest().entry(b"MATL", 3, &[("_type", "_emit"), ("_emit", "0.4")]).file()).blueprint;
    let second = import(&export(&first, ExportFormat::Vox)).blueprint;
    assert_eq!(spelled(second.grid(), second.materials()), spelled(first.grid(), first.materials()));
}

#[test]
fn four_voxels_a_block_show_the_shape_the_right_way_round() {
    for shape in [Shape::STAIRS, Shape::OUTER_CORNER, Shape::INNER_CORNER] {
        let voxels =
            import(&export(&build([1; 3], &[([0; 3], "brick", shape)]), ExportFormat::FineVox)).blueprint;
        for cell in points([4; 3]) {
            assert_eq!(
                !voxels.grid().get(cell).is_air(),
                shape.contains((cell.as_dvec3() + 0.5) / 4.0),
                "{shape}"
            );
        }
    }
}

#[test]
fn more_colours_than_the_palette_holds_get_near_ones() {
    let (mut grid, mut materials) = (Grid::new([10; 3]), Materials::new());
    for cell in points([10; 3]) {
        let IVec3 { x, y, z } = cell * 28;
        grid.set(cell, Block::cube(materials.resolve(&format!("#{x:02x}{y:02x}{z:02x}")).unwrap()));
    }
    let back = import(&export(&Blueprint::new(grid, materials).unwrap(), ExportFormat::Vox)).blueprint;
    for cell in points([10; 3]) {
        let [color @ .., _] = back.materials().definition(back.grid().get(cell).material()).unwrap().color;
        assert!(IVec3::from(color.map(i32::from)).distance_squared(cell * 28) <= 3 * 28 * 28);
    }
}

#[test]
fn a_length_left_at_zero_and_padding_do_no_harm() {
    let mut file = chest().file();
    let expected = cells(&file);
    assert_eq!(cells(&[&file[..], &[0; 7]].concat()), expected);
    file[16..20].fill(0);
    assert_eq!(cells(&file), expected);
}
