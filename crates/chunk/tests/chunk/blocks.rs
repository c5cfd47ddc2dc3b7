use fastrand::Rng;
use glam::DVec3;
use tetravox_chunk::{Block, Material};
use tetravox_shape::Shape;

use crate::{any_shape, some_materials};

#[test]
fn a_block_has_one_spelling() {
    let [air, first, second] = some_materials(3)[..] else { unreachable!() };
    for shape in Shape::all() {
        for (material, fill) in [(first, air), (first, second)] {
            let block = Block::filled(shape, material, fill);
            assert_eq!(block, Block::filled(shape.inverted(), fill, material));
            assert_eq!(block.shape(), block.shape().canonical());
            assert_eq!(block.material().is_air(), block == Block::AIR);
            assert!(block.is_shaped() || block.fill().is_air());
            assert!(block.fill().is_air() || block.shape() < block.shape().inverted().canonical());
        }
        assert_eq!(Block::filled(shape, first, first), Block::cube(first));
        assert_eq!(Block::new(shape, air), Block::AIR);
    }
}

#[test]
fn respelling_moves_no_material() {
    let (mut rng, materials) = (Rng::with_seed(1), some_materials(4));
    for _ in 0..20_000 {
        let (shape, point) = (any_shape(&mut rng), DVec3::new(rng.f64(), rng.f64(), rng.f64()));
        let [material, fill] = [(); 2].map(|()| *rng.choice(&materials).unwrap());
        let expected = if shape.contains(point) { material } else { fill };
        let block = Block::filled(shape, material, fill);
        assert_eq!(if block.shape().contains(point) { block.material() } else { block.fill() }, expected);
        assert_eq!(block.shape_where(Material::is_opaque).contains(point), expected.is_opaque());
    }
}
