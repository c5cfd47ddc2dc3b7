use tetravox::materials::{Image, builtin};
use tetravox::modelling::{lathe, profile};
use tetravox::prelude::*;

fn stone(_: CellPos) -> Material {
    Materials::new().resolve("#808080").unwrap()
}

fn volume(grid: &Grid) -> f64 {
    grid.blocks().map(|(_, block)| f64::from(block.shape().volume()) / 384.0).sum()
}

#[test]
fn a_lathe_makes_octagons_and_pyramids_that_look_alike_from_every_side() {
    // A square of side 10 less four corners of side 3, and a pyramid over a diamond.
    assert_eq!(volume(&lathe(&[5, 5, 5], stone)), 2.0 * (100.0 - 18.0));
    assert!((volume(&lathe(&[1, 0], stone)) - 2.0 / 3.0).abs() < 1e-9);
    let vase = lathe(&[2, 5, 5, 4, 3, 1, 2, 3, 0], stone);
    assert_eq!(vase.transformed(Symmetry::turn(Axis::Y)), vase);
}

#[test]
fn a_profile_is_its_side_view_mirrored_with_the_first_row_on_top() {
    let wedge = profile(&[".2", "22"], stone);
    assert_eq!(volume(&wedge), 4.0 / 2.0);
    assert!(wedge.get([0, 0, 0]).shape().contains(DVec3::new(0.5, 0.8, 0.9)));
    assert!(!wedge.get([0, 0, 0]).shape().contains(DVec3::new(0.5, 0.8, 0.1)));
    let head = profile(&["..121", "12332", "1233", "..221"], stone);
    assert_eq!(head.transformed(Symmetry::mirror(Axis::X)), head);
}

#[test]
fn too_few_numbers_make_air() {
    let lathed = [&[][..], &[3], &[0, 0]].map(|radii| lathe(radii, stone));
    let drawn = [&[][..], &[""], &["33"], &["é.", "x"]].map(|rows| profile(rows, stone));
    assert!(lathed.iter().chain(&drawn).all(|grid| grid.blocks().next().is_none()));
}

#[test]
fn pasting_leaves_out_air_and_what_sticks_out() {
    let [brick, gold] = ["brick", "gold"].map(|name| Block::cube(builtin().get(name).unwrap()));
    let mut grid = Grid::new([3, 1, 1]);
    grid.fill(Region::WORLD, brick);
    let stamp = Grid::from_fn([3, 1, 1], |cell| if cell.x == 0 { Block::AIR } else { gold });
    grid.paste([1, 0, 0], &stamp);
    grid.paste([i32::MAX; 3], &stamp);
    assert_eq!(Vec::from_iter(grid.blocks().map(|(_, block)| block)), [brick, brick, gold]);
}

#[test]
fn a_painted_texture_decodes_to_its_image() {
    let image = Image::from_fn(5, 3, |x, y| [x as u8, y as u8, 7, 40 * x as u8]).unwrap();
    assert_eq!(Image::decode(&image.to_texture()), Ok(image));
}
