//! The contents of one cell, in canonical form.

use std::fmt;

use tetravox_shape::{Axis, Face, Section, Shape, Solid, Symmetry};

use crate::props::PROP_BITS;
use crate::{Material, PlacedProp};

/// What one cell holds: a [`Solid`] of one material, or a [prop](Self::prop), and a *fill* of another material
/// in the rest of the cell. A [liquid](Self::liquid) may stand lower than the top of the cell.
///
/// Blocks are kept in one canonical form, so `==` compares what is really there:
/// - a cell of one material is a cube with air as its fill;
/// - air is the material of [`Block::AIR`] alone;
/// - of two parts that are not air, the one with the smaller ID is the solid.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Block {
    /// The solid's ID, the level of its liquid, and the detail in the upper half. Two words pass in registers and
    /// compare quickly.
    form: u64,
    /// The material, and the fill in the upper half.
    materials: u64,
}

/// A *paint*: all of a block but its solid. A chunk keeps a palette of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Paint {
    pub material: Material,
    pub fill: Material,
    /// A [`PlacedProp`]'s bits or a reveal, and above them the grain. It is 0 for most blocks.
    pub detail: u32,
}

/// Upright grain comes first, so that it needs no detail.
const GRAINS: [Axis; 4] = [Axis::Y, Axis::X, Axis::Z, Axis::Y];

impl Paint {
    pub(crate) const fn prop(self) -> Option<PlacedProp> {
        PlacedProp::from_bits(self.detail % (1 << PROP_BITS))
    }

    /// A cheap hash, for small caches.
    pub(crate) const fn cheap_hash(self) -> usize {
        self.material.index() + 347 * self.fill.index() + self.detail as usize % 1021
    }
}

impl Block {
    /// An empty cell.
    pub const AIR: Self = Self { form: 0, materials: 0 };

    /// A shape with air around it.
    #[inline]
    pub fn new(shape: Shape, material: Material) -> Self {
        Self::filled(shape, material, Material::AIR)
    }

    /// A whole cell of one material.
    #[inline]
    pub const fn cube(material: Material) -> Self {
        Self::plain(if material.is_air() { Solid::AIR } else { Solid::CUBE }, material, Material::AIR)
    }

    /// A shape with another material in the rest of its cell.
    #[inline]
    pub fn filled(shape: Shape, material: Material, fill: Material) -> Self {
        Self::from_solid(shape.into(), material, fill)
    }

    /// Any solid, such as a fold, with another material or air in the rest of its cell.
    #[inline]
    pub fn from_solid(solid: Solid, material: Material, fill: Material) -> Self {
        if solid == Solid::AIR {
            Self::cube(fill)
        } else if solid == Solid::CUBE || material == fill {
            Self::cube(material)
        } else if material.is_air() || !fill.is_air() && solid.inverted() < solid {
            Self::plain(solid.inverted(), fill, material)
        } else {
            Self::plain(solid, material, fill)
        }
    }

    /// One cell of a prop. The parts that take the cell's material are made of `material`.
    pub const fn from_prop(prop: PlacedProp, material: Material, fill: Material) -> Self {
        Self::from_parts(Solid::AIR, Paint { material, fill, detail: prop.bits() })
    }

    #[inline]
    const fn plain(solid: Solid, material: Material, fill: Material) -> Self {
        Self::from_parts(solid, Paint { material, fill, detail: 0 })
    }

    /// The inverse of [`solid`](Self::solid) and [`paint`](Self::paint). The parts must be in canonical form.
    #[inline]
    pub(crate) const fn from_parts(solid: Solid, paint: Paint) -> Self {
        Self {
            form: solid.id() as u64 | (paint.detail as u64) << 32,
            materials: paint.material.bits() as u64 | (paint.fill.bits() as u64) << 32,
        }
    }

    /// 0 unless it is a spring, or its liquid leaves some of its room empty.
    #[inline]
    pub(crate) const fn level(self) -> u16 {
        (self.form >> 16) as u16
    }

    /// The level must be one that the block can have.
    #[inline]
    pub(crate) const fn with_stored_level(self, level: u16) -> Self {
        Self { form: self.form & !0xffff_0000 | (level as u64) << 16, ..self }
    }

    /// The same block with another reveal or grain.
    #[inline]
    pub(crate) const fn with_detail(self, detail: u32) -> Self {
        Self { form: self.form as u32 as u64 | (detail as u64) << 32, ..self }
    }

    #[inline]
    pub(crate) const fn paint(self) -> Paint {
        Paint { material: self.material(), fill: self.fill(), detail: (self.form >> 32) as u32 }
    }

    /// The solid of the [material](Self::material). A prop's is air: its own shapes are in its definition.
    #[inline]
    pub const fn solid(self) -> Solid {
        Solid::from_canonical(self.form as u16)
    }

    /// The canonical shape of the [material](Self::material). For a [solid](Self::solid) that the table lacks,
    /// it is the [nearest](Solid::nearest_shape).
    #[inline]
    pub const fn shape(self) -> Shape {
        self.solid().nearest_shape()
    }

    /// The material of the solid or the prop. In a cell of two materials it may be either, so see
    /// [`solid_material`](Self::solid_material).
    #[inline]
    pub const fn material(self) -> Material {
        Material::from_bits(self.materials as u32)
    }

    /// The material of the rest of the cell.
    #[inline]
    pub const fn fill(self) -> Material {
        Material::from_bits((self.materials >> 32) as u32)
    }

    /// The material that [is solid](Material::is_solid), such as the sand of a shore block, or that of the larger
    /// part if both are.
    pub fn solid_material(self) -> Option<Material> {
        let parts = [(self.solid(), self.material()), (self.solid().inverted(), self.fill())];
        let solids = parts.into_iter().filter(|(_, material)| material.is_solid());
        solids.max_by_key(|&(solid, material)| (solid.volume(), material)).map(|(_, material)| material)
    }

    /// The prop in the cell.
    #[inline]
    pub const fn prop(self) -> Option<PlacedProp> {
        self.paint().prop()
    }

    /// The axis that the [grain](Material::has_grain) runs along. It is Y in a block without one.
    #[inline]
    pub const fn grain(self) -> Axis {
        GRAINS[(self.paint().detail >> PROP_BITS) as usize]
    }

    /// The block with its grain along an axis. A prop, or a block whose materials have no grain, stays as it is.
    #[must_use]
    pub fn with_grain(self, axis: Axis) -> Self {
        if self.prop().is_some() || !self.material().has_grain() && !self.fill().has_grain() {
            return self;
        }
        let grain = GRAINS.iter().position(|&known| known == axis).unwrap_or(0) as u32;
        self.with_detail((grain << PROP_BITS) | (self.paint().detail % (1 << PROP_BITS)))
    }

    /// The same solid or prop, with the same grain, reveal and amount of liquid, in other materials.
    #[must_use]
    #[inline]
    pub fn with_materials(self, material: Material, fill: Material) -> Self {
        match self.prop() {
            Some(prop) => Self::from_prop(prop, material, fill),
            None => Self::from_solid(self.solid(), material, fill)
                .with_grain(self.grain())
                .with_reveal_of(self, Symmetry::IDENTITY),
        }
        .with_level(self.level())
    }

    /// Whether the cell is empty.
    #[inline]
    pub const fn is_air(self) -> bool {
        self.form | self.materials == 0
    }

    /// Whether the cell has two parts: it is neither air nor a cube.
    #[inline]
    pub const fn is_shaped(self) -> bool {
        !self.is_air() && self.solid().id() != Solid::CUBE.id()
    }

    /// Whether either material gives light. A prop's [own light](crate::PropState::light) does not count.
    pub const fn glows(self) -> bool {
        self.material().glows() || self.fill().glows()
    }

    /// The parts that are not air, each with its material. Of a prop's cell, that is only the fill.
    pub fn solids(self) -> impl Iterator<Item = (Solid, Material)> {
        let parts = [(self.solid(), self.material()), (self.solid().inverted(), self.fill())];
        parts.into_iter().filter(|&(solid, material)| solid != Solid::AIR && !material.is_air())
    }

    /// The same as [`solids`](Self::solids), in the [shapes](Self::shape) of the table.
    pub fn parts(self) -> impl Iterator<Item = (Shape, Material)> {
        let parts = [(self.shape(), self.material()), (self.shape().inverted(), self.fill())];
        parts.into_iter().filter(|&(shape, material)| shape != Shape::AIR && !material.is_air())
    }

    /// The union of the parts whose material passes a test, such as [`Material::is_solid`]. A prop is no part of it.
    #[inline]
    pub fn solid_where(self, counts: impl Fn(Material) -> bool) -> Solid {
        match (counts(self.material()), counts(self.fill())) {
            (true, true) => Solid::CUBE,
            (true, false) => self.solid(),
            (false, true) => self.solid().inverted(),
            (false, false) => Solid::AIR,
        }
    }

    /// The same as [`solid_where`](Self::solid_where), in the [shapes](Self::shape) of the table. It may not be
    /// canonical.
    #[inline]
    pub fn shape_where(self, counts: impl Fn(Material) -> bool) -> Shape {
        match (counts(self.material()), counts(self.fill())) {
            (true, true) => Shape::CUBE,
            (true, false) => self.shape(),
            (false, true) => self.shape().inverted(),
            (false, false) => Shape::AIR,
        }
    }

    /// The material at a point of the unit cell. A prop does not count.
    pub fn material_at(self, point: glam::DVec3) -> Material {
        let material = if self.solid().contains(point) { self.material() } else { self.fill() };
        let is_over_liquid = self.level() != 0 && material.is_liquid() && point.y > self.liquid_height();
        if is_over_liquid { Material::AIR } else { material }
    }

    /// The part of a cell face that the block's opaque parts cover. A prop does not count.
    #[inline]
    #[doc(hidden)]
    pub fn opaque_section(self, face: Face) -> Section {
        self.solid_where(Material::is_opaque).section(face)
    }

    /// The block turned or mirrored about the centre of its cell, its grain too.
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        match self.prop() {
            Some(prop) => Self::from_prop(prop.transformed(symmetry), self.material(), self.fill()),
            None => Self::from_solid(self.solid().transformed(symmetry), self.material(), self.fill())
                .with_grain(symmetry.face(self.grain().faces()[1]).axis())
                .with_reveal_of(self, symmetry),
        }
        .with_level(self.level())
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
        let (material, fill) = (self.material(), self.fill());
        match (self.prop(), self.grain()) {
            _ if self.is_spring() => write!(f, "Spring({:?})", self.with_stored_level(0)),
            _ if self.level() != 0 => {
                write!(f, "{:?} with {}", self.with_stored_level(0), self.liquid_volume())
            }
            (Some(prop), _) => write!(f, "Block({prop:?}, {material:?}, {fill:?})"),
            _ if self.reveal_prism().is_some() => {
                write!(f, "Block({}, {material:?}, {fill:?}, reveal {})", self.solid(), self.reveal().prism())
            }
            (None, Axis::Y) => write!(f, "Block({}, {material:?}, {fill:?})", self.solid()),
            (None, grain) => write!(f, "Block({}, {material:?}, {fill:?}, grain {grain:?})", self.solid()),
        }
    }
}
