//! Corner stairs, and the slopes that stairs become.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use tetravox_chunk::Block;
use tetravox_shape::{Axis, Extent, Shape, Symmetry};

/// The cell without the eighth at its highest corner: `x2f/y2f/z2f/inv`.
pub(crate) const INNER_STAIRS: Shape = Shape::new([HIGH_HALF; 3]).inverted();

/// No shape is a slab with a square step on it. This is the nearest, with a triangle as its step in the
/// north-west: `x1+3f/y2f/z1+3f/inv`.
pub(crate) const OUTER_STAIRS: Shape = Shape::new([HIGH_TAPER, HIGH_HALF, HIGH_TAPER]).inverted();

const HIGH_HALF: Extent = Shape::STAIRS.extent(Axis::Y);
const HIGH_TAPER: Extent = Extent::ALL[27];

/// The slope or the corner that takes the place of a shape, if that is stairs.
pub(crate) fn slope_of(shape: Shape) -> Option<Shape> {
    static SLOPES: LazyLock<FxHashMap<Shape, Shape>> = LazyLock::new(|| {
        let pairs = [
            (Shape::STAIRS, Shape::SLOPE),
            (INNER_STAIRS, Shape::INNER_CORNER),
            (OUTER_STAIRS, Shape::OUTER_CORNER),
        ];
        let turned = |symmetry| {
            pairs.map(|(stairs, slope)| {
                (stairs.transformed(symmetry).canonical(), slope.transformed(symmetry))
            })
        };
        Symmetry::all().flat_map(turned).collect()
    });
    SLOPES.get(&shape.canonical()).copied()
}

/// The block with a slope or a corner in the place of its stairs. Any other stays as it is.
pub(crate) fn sloped(block: Block) -> Block {
    if block.solid().shape().is_none() || block.prop().is_some() {
        return block;
    }
    // Waterlogged stairs may be spelt as a shape of water with the stairs as its fill.
    let (shape, solid, rest) = match block.fill().is_solid() {
        true => (block.shape().inverted().canonical(), block.fill(), block.material()),
        false => (block.shape(), block.material(), block.fill()),
    };
    slope_of(shape)
        .filter(|_| !rest.is_solid())
        .map_or(block, |slope| Block::filled(slope, solid, rest).with_grain(block.grain()))
}
