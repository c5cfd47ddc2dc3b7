//! A prop in a list: its definition, where that came from, and its variants, which are made on first use.

use std::fmt;
use std::sync::OnceLock;

use glam::UVec3;
use tetravox_shape::Section;

use super::variant::Variant;
use crate::internal::Substitution;
use crate::{Material, PlacedProp, PropDef};

/// Where a definition came from, which decides what a file must keep of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropSource {
    /// It comes with the engine, so its name is enough.
    Builtin,
    /// A game or a builder made it.
    Custom,
    /// It is another prop with a text, so its name is enough.
    Lettered,
    /// A file names it and has no definition that can be read. A placeholder stands in.
    Missing,
}

/// A valid definition with its caches.
pub struct PropEntry {
    /// What it is.
    pub definition: PropDef,
    /// Where it came from.
    pub source: PropSource,
    /// For each state, a slot for each of its cells, or for each combination of arms.
    variants: Vec<Vec<OnceLock<Box<Variant>>>>,
}

/// How many combinations there are of a prop's four arms.
const ARM_MASKS: usize = 16;

impl PropEntry {
    /// An entry whose variants have not been made.
    pub fn new(definition: PropDef, source: PropSource) -> Self {
        let has_arm = definition.joins.as_ref().is_some_and(|joins| joins.arm.is_some());
        let count =
            |state| if has_arm { ARM_MASKS } else { definition.size(state).element_product() as usize };
        // A text is laid out again for a mirrored prop, so that it can still be read.
        let sides = if definition.text().is_some() { 2 } else { 1 };
        let slots = |state| std::iter::repeat_with(OnceLock::new).take(sides * count(state)).collect();
        Self { variants: (0..definition.states.len()).map(slots).collect(), definition, source }
    }

    /// Each material that it uses, once.
    pub fn materials(&self) -> Vec<Material> {
        self.definition.materials()
    }

    /// The same prop in other handles.
    pub fn substituted(&self, substitution: &Substitution) -> Self {
        Self::new(self.definition.clone().substituted(substitution), self.source)
    }

    /// What one cell of a material covers on each face, before it is turned. `None` if that is nothing.
    pub(super) fn sections(&self, placed: PlacedProp, material: Material) -> Option<&[Section; 6]> {
        self.variant(placed, 0)?.sections(material)
    }

    /// What one cell shows, given a bit for each arm. `None` for a cell that the definition no longer has.
    pub(super) fn variant(&self, placed: PlacedProp, arms: u8) -> Option<&Variant> {
        let state = if placed.state() < self.variants.len() { placed.state() } else { 0 };
        let (part, size, slots) = (placed.part(), self.definition.size(state), &self.variants[state]);
        part.cmplt(size).all().then_some(())?;
        let is_mirrored = self.definition.text().is_some() && placed.symmetry().is_reflection();
        let cell = part.dot(UVec3::new(1, size.x, size.x * size.y)) as usize;
        let slot = cell + usize::from(arms) + usize::from(is_mirrored) * slots.len() / 2;
        Some(
            slots[slot].get_or_init(|| Variant::new(&self.definition, state, part, arms, is_mirrored).into()),
        )
    }
}

impl fmt::Debug for PropEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PropEntry({:?}, {:?})", self.definition.name, self.source)
    }
}
