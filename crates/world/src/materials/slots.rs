//! What may become of each entry of a world's list of materials: a saved material may be defined anew, and
//! the entry of a plain colour that no block uses may be recycled. It is a mark-and-sweep collector that sweeps
//! one entry at a time.

use rustc_hash::FxHashSet;
use tetravox_chunk::internal::{MaterialExt, MaterialsExt};
use tetravox_chunk::{Material, MaterialDef, MaterialError, Materials};

/// A collection frees at least this many entries if it can, so that the next one is not due at once.
const FEWEST_FREED: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// The program defined it, or the generator uses it.
    Fixed,
    /// It came from the save, and the program has not defined it yet.
    Saved,
    /// A colour that has been in no block since it was asked for. It may be about to be, or be a model's.
    Requested,
    /// A colour that has been in a block.
    Placed,
    /// A colour that the last collection found in no block, and that nothing has touched since.
    Unused,
}

#[derive(Clone, Debug)]
struct Slot {
    state: State,
    /// The colour of each earlier generation, so that an old handle in a history or a clipboard keeps its
    /// meaning.
    former_colors: Vec<[u8; 3]>,
}

/// A slot for each entry of one list.
#[derive(Clone, Debug)]
pub(crate) struct Slots {
    slots: Vec<Slot>,
    /// Colours that were unused at the last collection. The last is recycled first.
    candidates: Vec<Material>,
}

impl Slots {
    /// `saved` holds the indices of the entries that only the save has defined.
    pub(crate) fn new(materials: &Materials, saved: &FxHashSet<usize>) -> Self {
        let slot = |(material, definition): (Material, &MaterialDef)| {
            // A list from another world may have been recycled there, and then its past is unknown.
            let state = match saved.contains(&material.index()) {
                true if !definition.is_plain_color() => State::Saved,
                true if material.generation() == 0 => State::Placed,
                _ => State::Fixed,
            };
            Slot { state, former_colors: Vec::new() }
        };
        Self { slots: materials.iter().map(slot).collect(), candidates: Vec::new() }
    }

    /// Whether a material of the list is a colour that may be recycled.
    #[inline]
    pub(crate) fn is_recyclable(&self, material: Material) -> bool {
        !matches!(self.slots[material.index()].state, State::Fixed | State::Saved)
    }

    pub(crate) fn is_only_saved(&self, material: Material) -> bool {
        self.slots[material.index()].state == State::Saved
    }

    /// Notes that the program has named or defined a material of the list.
    pub(crate) fn note_requested(&mut self, material: Material) {
        let state = if self.is_recyclable(material) { State::Requested } else { State::Fixed };
        self.slots[material.index()].state = state;
    }

    /// Notes that a material of the list is going into a block.
    #[inline]
    pub(crate) fn note_placed(&mut self, material: Material) {
        if self.is_recyclable(material) {
            self.slots[material.index()].state = State::Placed;
        }
    }

    /// The colour that a handle stood for before its entry was recycled.
    pub(crate) fn former_color(&self, material: Material) -> Option<MaterialDef> {
        let [red, green, blue] =
            self.slots.get(material.index())?.former_colors.get(material.generation())?;
        MaterialDef::from_color_name(&format!("#{red:02x}{green:02x}{blue:02x}"))
    }

    /// Whether so many materials can be [added](Self::add) without a collection.
    pub(crate) fn has_room_for(&self, count: usize) -> bool {
        let to_recycle = count.saturating_sub(Material::LIMIT - self.slots.len());
        let unused =
            self.candidates.iter().rev().filter(|color| self.slots[color.index()].state == State::Unused);
        unused.take(to_recycle).count() == to_recycle
    }

    /// Marks the colours that are not in use as free to recycle. Those that have been painted over go first.
    /// Those that were never placed go only to make up the number `wanted`, and the earliest of them last, as
    /// a game asks for the colours of its models when it starts.
    pub(crate) fn collect(&mut self, materials: &Materials, in_use: &FxHashSet<Material>, wanted: usize) {
        let is_free = |color: &Material| {
            self.is_recyclable(*color)
                && !in_use.contains(color)
                && color.generation() < Material::LAST_GENERATION
        };
        let free = materials.iter().map(|(material, _)| material).filter(is_free);
        let (mut never_placed, painted_over): (Vec<_>, Vec<_>) =
            free.partition(|color| self.slots[color.index()].state == State::Requested);
        let lacking = wanted.max(FEWEST_FREED).saturating_sub(painted_over.len());
        self.candidates = never_placed.split_off(never_placed.len().saturating_sub(lacking));
        self.candidates.extend(painted_over);
        self.candidates.iter().for_each(|color| self.slots[color.index()].state = State::Unused);
    }

    /// Adds a material whose name is new to the list, in a recycled entry if the list is full.
    pub(crate) fn add(
        &mut self,
        materials: &mut Materials,
        definition: MaterialDef,
    ) -> Result<Material, MaterialError> {
        let state = if definition.is_plain_color() { State::Requested } else { State::Fixed };
        if self.slots.len() < Material::LIMIT {
            let material = materials.add(definition)?;
            self.slots.push(Slot { state, former_colors: Vec::new() });
            return Ok(material);
        }
        let mut candidates = std::iter::from_fn(|| self.candidates.pop());
        let unused = candidates.find(|color| self.slots[color.index()].state == State::Unused);
        let (unused, old) =
            unused.and_then(|color| materials.at(color.index())).ok_or(MaterialError::TooMany)?;
        let [color @ .., _] = old.color;
        let material = materials.recycle(unused, definition)?;
        let slot = &mut self.slots[material.index()];
        slot.former_colors.push(color);
        slot.state = state;
        Ok(material)
    }
}
