//! A block's liquid.

use tetravox_shape::{Solid, Symmetry};

use super::LIQUID_UNITS;
use super::profile::Profile;
use crate::{Block, Material};

/// The level of a spring. A level of 0 is full, and any other is an amount.
const SPRING: u16 = u16::MAX;
const UNITS_PER_384TH: i32 = LIQUID_UNITS / 384;

fn is_wall(material: Material) -> bool {
    !material.is_air() && !material.is_liquid()
}

impl Block {
    /// A cube of a liquid that never runs dry in a simulation. Of any other material, it is a plain cube.
    pub fn spring(liquid: Material) -> Self {
        Self::cube(liquid).with_level(SPRING)
    }

    /// Whether it is a [spring](Self::spring).
    pub const fn is_spring(self) -> bool {
        self.level() == SPRING
    }

    /// The liquid in the cell.
    #[inline]
    pub fn liquid(self) -> Option<Material> {
        let own = Some(self.material()).filter(|material| material.is_liquid() && self.prop().is_none());
        own.or(Some(self.fill()).filter(|fill| fill.is_liquid()))
    }

    /// How much [liquid](Self::liquid) it holds, in blocks. A prop takes up no room.
    pub fn liquid_volume(self) -> f64 {
        f64::from(self.amount()) / f64::from(LIQUID_UNITS)
    }

    /// How far over the cell's floor its [liquid](Self::liquid) stands: 0 when it is dry, and 1 when it is full.
    pub fn liquid_height(self) -> f64 {
        f64::from(self.surface()) / f64::from(LIQUID_UNITS)
    }

    /// The same solid or prop, with a liquid in the rest of its cell up to a height from 0 to 1. A material that
    /// is no liquid leaves it dry.
    #[must_use]
    pub fn flooded(self, liquid: Material, height: f64) -> Self {
        let height = (height * f64::from(LIQUID_UNITS)).round() as i32;
        self.with_amount(liquid, Profile::of(self.walls()).volume_below(height))
    }

    /// The block with a level, if that can be its own.
    #[inline]
    pub(crate) fn with_level(self, level: u16) -> Self {
        if level == 0 {
            return self;
        }
        let room = self.solid_where(|material| !is_wall(material));
        let is_all_liquid =
            self.liquid().is_some_and(|liquid| self.solid_where(|part| part == liquid) == room);
        let is_possible = level == SPRING || i32::from(level) < room.volume() as i32 * UNITS_PER_384TH;
        let is_around_prop = self.prop().is_some() && self.fill().is_liquid();
        if is_possible && (is_all_liquid || is_around_prop) { self.with_stored_level(level) } else { self }
    }
}

/// Engine-internal methods of [`Block`] for liquids, in [units](LIQUID_UNITS).
#[easy_ext::ext(BlockLiquidExt)]
#[doc(hidden)]
pub impl Block
where
    Self: Sized,
{
    /// The part of the cell that no liquid can take.
    #[inline]
    fn walls(self) -> Solid {
        self.solid_where(is_wall)
    }

    /// Whether it has some liquid, and room for more over it.
    #[inline]
    fn has_partial_level(self) -> bool {
        self.level() != 0 && self.level() != SPRING
    }

    /// How much liquid it holds.
    #[inline]
    fn amount(self) -> i32 {
        match self.liquid() {
            None => 0,
            Some(_) if self.has_partial_level() => self.level().into(),
            Some(liquid) => self.solid_where(|part| part == liquid).volume() as i32 * UNITS_PER_384TH,
        }
    }

    /// The height of its liquid.
    #[inline]
    fn surface(self) -> i32 {
        match self.liquid() {
            None => 0,
            Some(_) if self.has_partial_level() => Profile::of(self.walls()).height_of(self.amount()),
            Some(_) => LIQUID_UNITS,
        }
    }

    /// The same solid or prop, with as much of an amount of a liquid as it has room for.
    #[inline]
    fn with_amount(self, liquid: Material, amount: i32) -> Self {
        let walls = self.walls();
        if walls == Solid::CUBE {
            return self;
        }
        let around = if amount > 0 && liquid.is_liquid() { liquid } else { Material::AIR };
        let filled = match self.prop() {
            Some(prop) => Self::from_prop(prop, self.material(), around),
            None if walls == Solid::AIR => Self::cube(around),
            None => {
                let own = if is_wall(self.material()) { self.material() } else { self.fill() };
                Self::from_solid(walls, own, around)
                    .with_grain(self.grain())
                    .with_reveal_of(self, Symmetry::IDENTITY)
            }
        };
        let is_partial = !around.is_air() && amount < LIQUID_UNITS - walls.volume() as i32 * UNITS_PER_384TH;
        if is_partial { filled.with_stored_level(amount as u16) } else { filled }
    }
}
