use std::fmt;

use tetravox_shape::{Face, Section, Shape, Symmetry};

use crate::Material;

/// What one cell holds: a shape of one material, and a *fill* of another in the rest of the cell.
///
/// Blocks are kept in one canonical form, so `==` compares what is really there: - the shape is canonical; - a
/// cell of one material is a cube with air as its fill; - air is the material of [`Block::AIR`] alone; - of two
/// parts that are not air, the one with the smaller ID is the shape.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Block {
    shape: Shape,
    paint: Paint,
}

/// A *paint*: the pair of a block's material and fill, packed into one word so that they compare in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Paint(u64);

impl Paint {
    const fn new(material: Material, fill: Material) -> Self {
        Self(material.bits() | fill.bits() << Material::BITS)
    }

    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    pub(crate) const fn material(self) -> Material {
        Material::from_bits(self.0)
    }

    pub(crate) const fn fill(self) -> Material {
        Material::from_bits(self.0 >> Material::BITS)
    }

    /// A cheap hash, for small caches.
    pub(crate) const fn cheap_hash(self) -> usize {
        self.material().index() + 347 * self.fill().index()
    }
}

impl Block {
    /// An empty cell.
    pub const AIR: Self = Self { shape: Shape::AIR, paint: Paint(0) };

    /// A shape with air around it.
    #[inline]
    pub fn new(shape: Shape, material: Material) -> Self {
        Self::filled(shape, material, Material::AIR)
    }

    /// A whole cell of one material.
    #[inline]
    pub const fn cube(material: Material) -> Self {
        let shape = if material.is_air() { Shape::AIR } else { Shape::CUBE };
        Self { shape, paint: Paint::new(material, Material::AIR) }
    }

    /// A shape with another material in the rest of its cell.
    #[inline]
    pub fn filled(shape: Shape, material: Material, fill: Material) -> Self {
        let (shape, rest) = (shape.canonical(), shape.inverted().canonical());
        if shape == Shape::AIR {
            Self::cube(fill)
        } else if shape == Shape::CUBE || material == fill {
            Self::cube(material)
        } else if material.is_air() || !fill.is_air() && rest < shape {
            Self { shape: rest, paint: Paint::new(fill, material) }
        } else {
            Self { shape, paint: Paint::new(material, fill) }
        }
    }

    /// The inverse of [`shape`](Self::shape) and [`paint`](Self::paint). The parts must be in canonical form.
    pub(crate) const fn from_parts(shape: Shape, paint: Paint) -> Self {
        Self { shape, paint }
    }

    pub(crate) const fn paint(self) -> Paint {
        self.paint
    }

    /// The canonical shape of the [material](Self::material).
    pub const fn shape(self) -> Shape {
        self.shape
    }

    /// The material of the shape.
    pub const fn material(self) -> Material {
        self.paint.material()
    }

    /// The material of the rest of the cell.
    pub const fn fill(self) -> Material {
        self.paint.fill()
    }

    /// Whether the cell is empty.
    pub const fn is_air(self) -> bool {
        self.paint.0 == 0
    }

    /// Whether the cell has two parts: it is neither air nor a cube.
    pub const fn is_shaped(self) -> bool {
        !self.is_air() && self.shape.id() != Shape::CUBE.id()
    }

    /// Whether either part gives light.
    pub const fn glows(self) -> bool {
        self.material().glows() || self.fill().glows()
    }

    /// The parts that are not air, each with its material.
    pub fn parts(self) -> impl Iterator<Item = (Shape, Material)> {
        let parts = [(self.shape, self.material()), (self.shape.inverted(), self.fill())];
        parts.into_iter().filter(|(_, material)| !material.is_air())
    }

    /// The union of the parts whose material passes a test, such as [`Material::is_solid`]. It may not be
    /// canonical.
    #[inline]
    pub fn shape_where(self, counts: impl Fn(Material) -> bool) -> Shape {
        match (counts(self.material()), counts(self.fill())) {
            (true, true) => Shape::CUBE,
            (true, false) => self.shape,
            (false, true) => self.shape.inverted(),
            (false, false) => Shape::AIR,
        }
    }

    /// The part of a cell face that the block's opaque parts cover.
    #[inline]
    pub fn opaque_section(self, face: Face) -> Section {
        self.shape_where(Material::is_opaque).section(face)
    }

    /// The block turned or mirrored about the centre of its cell.
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        Self::filled(self.shape.transformed(symmetry), self.material(), self.fill())
    }
}

impl Default for Block {
    fn default() -> Self {
        Self::AIR
    }
}

impl From<Material> for Block {
    fn from(material: Material) -> Self {
        Self::cube(material)
    }
}

impl fmt::Debug for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Block({}, {:?}, {:?})", self.shape, self.material(), self.fill())
    }
}
