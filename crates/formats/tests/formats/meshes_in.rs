use std::f64::consts::PI;

use tempfile::TempDir;
use tetravox_formats::{ExportFormat, Import, Importer};
use tetravox_shape::Shape;

use crate::kit::meshes::{ball, binary_stl, cuboid, obj, text_stl};
use crate::kit::{build, export, material_at, points, solid_volume};

#[track_caller]
fn fitted(file: impl AsRef<[u8]>, size: u32) -> Import {
    Importer::new().size(size).read(file.as_ref()).unwrap()
}

#[test]
fn a_box_is_cubes_at_the_chosen_size_and_stl_has_z_up() {
    let mesh = cuboid([-0.1, 0.3, 7.0], [0.3, 0.5, 7.1]);
    for (file, size) in
        [(obj(&mesh).into(), [8, 4, 2]), (text_stl(&mesh).into(), [8, 2, 4]), (binary_stl(&mesh), [8, 2, 4])]
    {
        let found = fitted(file, 8);
        assert_eq!(
            (found.report.size, found.report.read, solid_volume(found.blueprint.grid())),
            (size, 64, 64.0)
        );
    }
    let by_height = Importer::new().height(10).read(obj(&mesh).as_bytes()).unwrap();
    assert_eq!(by_height.report.size, [20, 10, 5]);
}

#[test]
fn a_ball_has_its_volume_and_a_shaped_skin_whichever_way_its_faces_look() {
    let mut mesh = ball(40);
    let found = fitted(obj(&mesh), 80);
    let grid = found.blueprint.grid();
    assert!((solid_volume(grid) / (4.0 / 3.0 * PI * 40f64.powi(3)) - 1.0).abs() < 0.02);
    assert!(grid.blocks().filter(|(_, block)| block.is_shaped()).count() > 10_000);
    mesh.iter_mut().step_by(3).for_each(|corners| corners.reverse());
    assert_eq!(fitted(obj(&mesh), 80).blueprint.grid(), grid);
}

#[test]
fn overlapping_solids_unite_and_a_hole_in_the_surface_does_not_empty_them() {
    let mut mesh = [cuboid([0.0; 3], [6.0, 4.0, 4.0]), cuboid([2.0, 0.0, 0.0], [8.0, 4.0, 4.0])].concat();
    assert_eq!(solid_volume(fitted(obj(&mesh), 16).blueprint.grid()), 1024.0);
    mesh.remove(0);
    assert_eq!(fitted(obj(&mesh), 16).report.read, 1024);
}

#[test]
fn a_thin_sail_stays_and_touches_its_hull() {
    let mesh = [cuboid([0.0; 3], [10.0, 4.0, 10.0]), cuboid([4.4, 4.0, 0.0], [4.5, 20.0, 10.0])].concat();
    let found = fitted(obj(&mesh), 20);
    assert!(points([1, 20, 10]).all(|cell| !found.blueprint.grid().get(cell.with_x(4)).is_air()));
    assert_eq!(fitted("v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nf 1 2 3 4\n", 6).report.read, 36);
}

#[test]
fn text_is_read_as_people_save_it() {
    let clean = "v 0 0 0\nv 2.5 0 0\nv 0 2.5 0\nv 0 0 2.5\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
    let utf16 = Vec::from_iter(format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes));
    let expected = fitted(clean, 12).blueprint;
    for file in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', "\r").into(),
        clean.replace(' ', "\t ").replace('\n', " # note\n\n").into(),
        clean.replace('.', ",").into(),
        clean.replace("f 2 3 4", "vt 0 0\nvn 0 1 0\ns off\nl 1 2\nf 2/1/1 \\\n 3//1 -1/1").trim().into(),
        [b"\n# caf\xe9\no \xe9\n", clean.as_bytes()].concat(),
        format!("{}{clean}", "# a long licence\n".repeat(5000)).into(),
        utf16,
    ] {
        assert_eq!(fitted(&file, 12).blueprint.grid(), expected.grid(), "{}", String::from_utf8_lossy(&file));
    }
    let stl = text_stl(&ball(6));
    assert_eq!(
        fitted(stl.to_uppercase().replace('\n', "\r\n"), 9).report,
        fitted(binary_stl(&ball(6)), 9).report
    );
}

#[test]
fn colours_come_from_the_material_file_beside_the_mesh_and_from_nowhere_else() {
    let folder = TempDir::new().unwrap();
    let inner = folder.path().join("inner");
    std::fs::create_dir(&inner).unwrap();
    std::fs::write(inner.join("my paints.mtl"), "newmtl red paint\nKd 1 0 0\n").unwrap();
    std::fs::write(folder.path().join("above.mtl"), "newmtl blue\nKd 0 0 1\n").unwrap();
    let [left, right] = [0.0, 6.0].map(|x| obj(&cuboid([x, 0.0, 0.0], [x + 4.0, 4.0, 4.0])));
    let text =
        format!("mtllib my paints.mtl\nmtllib ../above.mtl\nusemtl red paint\n{left}usemtl blue\n{right}");
    std::fs::write(inner.join("pair.obj"), text).unwrap();
    let pair = Importer::new().size(10).open(inner.join("pair.obj")).unwrap().blueprint;
    assert_eq!([1, 8].map(|x| material_at(&pair, [x, 1, 1])), ["#ff0000", "plaster"]);
}

#[test]
fn an_exported_wedge_comes_back_with_its_slopes() {
    let shape = |x, y| if x + y == 5 { Shape::SLOPE } else { Shape::CUBE };
    let cells = points([6, 6, 4]).filter(|cell| cell.x + cell.y <= 5);
    let wedge = build(
        [6, 6, 4],
        &Vec::from_iter(cells.map(|cell| (cell.to_array(), "stone", shape(cell.x, cell.y)))),
    );
    for format in [ExportFormat::Stl, ExportFormat::Obj] {
        let back = fitted(export(&wedge, format), 6).blueprint;
        assert!((0..6).all(|x| back.grid().get([x, 5 - x, 2]).shape() == Shape::SLOPE), "{format:?}");
    }
}
