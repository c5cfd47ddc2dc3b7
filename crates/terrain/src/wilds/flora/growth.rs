//! A tree, a log or a crystal: pieces from the table for what is thin, and lumps for what is round.

use glam::{DVec3, IVec3, Vec3Swizzles};
use tetravox_chunk::{Block, Material};
use tetravox_shape::{Axis, Extent, Shape};

/// A piece's extrude and scale along one direction, in quarters.
pub(crate) type Size = (u8, u8);
pub(crate) const WHOLE: Size = (4, 0);
const TAPER: Size = (0, 4);
pub(crate) const HEADINGS: [IVec3; 4] = [IVec3::X, IVec3::Z, IVec3::NEG_X, IVec3::NEG_Z];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Ball,
    /// The upper half of a ball.
    Dome,
    Cone,
}

/// A round mass, which is fitted with facets.
#[derive(Clone, Copy)]
pub(crate) struct Lump {
    pub form: Form,
    /// The middle of a ball, or of the base of the others.
    pub middle: DVec3,
    pub radius: f64,
    /// From the middle to the top.
    pub rise: f64,
}

impl Lump {
    pub(crate) fn bounds(&self) -> [DVec3; 2] {
        let size = DVec3::new(self.radius, self.rise, self.radius);
        [self.middle - if self.form == Form::Ball { size } else { size.with_y(0.0) }, self.middle + size]
    }

    /// Its radius at a height between its bounds.
    #[inline]
    pub(crate) fn radius_at(&self, y: f64) -> f64 {
        let part = (y - self.middle.y) / self.rise;
        self.radius * if self.form == Form::Cone { 1.0 - part } else { (1.0 - part * part).max(0.0).sqrt() }
    }
}

/// Points are corners of cells. Stems and limbs lie along the lattice's lines, so they can be thinner than a block.
pub(crate) struct Growth {
    pub foot: IVec3,
    pub wood: Material,
    pub foliage: Material,
    pub pieces: Vec<(IVec3, Block)>,
    pub lumps: Vec<Lump>,
    /// The radius and the height of its trunk, if it has one.
    pub trunk: Option<(f64, i32)>,
}

impl Growth {
    pub(crate) fn new(foot: IVec3, wood: Material, foliage: Material) -> Self {
        Self { foot, wood, foliage, pieces: Vec::new(), lumps: Vec::new(), trunk: None }
    }

    /// The bounds of all its lumps, if it has any.
    pub(crate) fn crown(&self) -> Option<[DVec3; 2]> {
        self.lumps.iter().map(Lump::bounds).reduce(|[a, b], [c, d]| [a.min(c), b.max(d)])
    }

    /// The highest layer that it has blocks in.
    pub(crate) fn top(&self) -> i32 {
        let crown = self.crown().map(|[_, max]| max.y.floor() as i32);
        self.pieces.iter().map(|(cell, _)| cell.y).chain(crown).fold(self.foot.y, i32::max)
    }

    pub(crate) fn lump(&mut self, form: Form, middle: DVec3, radius: f64, rise: f64) {
        self.lumps.push(Lump { form, middle, radius, rise });
    }

    /// The shape that grows from a corner along three directions. Its grain is along the first.
    pub(crate) fn piece(
        &mut self,
        corner: IVec3,
        directions: [IVec3; 3],
        sizes: [Size; 3],
        material: Material,
    ) {
        let axis = |direction: IVec3| Axis::ALL[direction.abs().max_position()];
        let shape =
            directions.into_iter().zip(sizes).fold(Shape::CUBE, |shape, (direction, (extrude, scale))| {
                let extent = Extent::new(extrude, scale, direction.element_sum() < 0);
                shape.with_extent(axis(direction), extent.unwrap_or(Extent::FULL))
            });
        let cell = corner + directions.into_iter().sum::<IVec3>().min(IVec3::ZERO);
        self.pieces.push((cell, Block::new(shape, material).with_grain(axis(directions[0]))));
    }

    /// The four quarters round a line, for one block along it.
    pub(crate) fn ring(&mut self, from: IVec3, along: IVec3, length: Size, girth: Size) {
        let [u, v] = [along.abs().yzx(), along.abs().zxy()];
        for (u, v) in [(u, v), (-u, v), (u, -v), (-u, -v)] {
            self.piece(from, [along, u, v], [length, girth, girth], self.wood);
        }
    }

    /// A straight stem, which takes each of some girths in turn. It gives its end.
    pub(crate) fn stem(&mut self, from: IVec3, along: IVec3, length: i32, girths: &[Size]) -> IVec3 {
        for step in 0..length {
            self.ring(
                from + along * step,
                along,
                WHOLE,
                girths[step as usize * girths.len() / length as usize],
            );
        }
        from + along * length
    }

    /// An upright stem from the foot.
    pub(crate) fn trunk(&mut self, height: i32, girths: &[Size]) -> IVec3 {
        self.trunk = Some((f64::from(girths[0].0 + girths[0].1) / 4.0, height));
        self.stem(self.foot, IVec3::Y, height, girths)
    }

    /// Joins a limb to a trunk of any girth, at a point one block out and up from a point on its line.
    pub(crate) fn knot(&mut self, from: IVec3, [out, side]: [IVec3; 2], (extrude, scale): Size) {
        let reach = extrude + scale;
        if reach < 4 {
            let sizes = [TAPER, (reach, 4 - reach), (reach, 0)];
            self.piece(from + IVec3::Y, [IVec3::NEG_Y, out, side], sizes, self.wood);
            self.piece(from + IVec3::Y, [IVec3::Y, out, side], [WHOLE, WHOLE, (reach, 0)], self.wood);
        }
    }

    /// A limb at 45°, which is some quarters wide on one side of a line. It gives its end.
    pub(crate) fn limb(
        &mut self,
        from: IVec3,
        [up, out, side]: [IVec3; 3],
        length: i32,
        width: u8,
        material: Material,
    ) -> IVec3 {
        for corner in (0..length).map(|step| from + (out + up) * step + up) {
            self.piece(corner, [-up, out, side], [TAPER, TAPER, (width, 0)], material);
            self.piece(corner + out, [up, -out, side], [TAPER, TAPER, (width, 0)], material);
        }
        from + (out + up) * length
    }
}
