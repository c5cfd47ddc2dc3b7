//! The named pieces that the picker lists, and searching them.

use std::collections::HashSet;

use anyhow::Result;
use tetravox::chunk::{Prop, PropDef};
use tetravox::materials::builtin_props;
use tetravox::prelude::*;
use tetravox::shape::Solid;

use crate::game::pieces::{NAMED_SOLIDS, NamedSolid};
use crate::game::slot::{Piece, Slot};
use crate::game::widgets::icons::Subject;
use crate::game::widgets::theme;

/// Each section's heading, and the first tags of its props. What fits none comes first, as the player's own.
pub(crate) const SECTIONS: [(&str, &[&str]); 7] = [
    ("Your own", &[]),
    ("Shapes", &[]),
    ("Doors and fences", &["opening", "barrier"]),
    ("Building", &["structure", "roof"]),
    ("Furniture", &["furniture", "container", "fitting"]),
    ("Lights and signs", &["light", "decoration"]),
    ("Plants", &["plant", "crop"]),
];
const SHAPES: usize = 1;

#[derive(Clone, Copy)]
enum Source {
    Solid(Solid),
    Own(Prop),
    Builtin(Prop),
}

pub(crate) struct Entry {
    pub name: String,
    /// An index into [`SECTIONS`].
    pub section: usize,
    /// Its name and its tags.
    words: String,
    source: Source,
}

/// Every piece, by section.
fn entries(materials: &Materials) -> Vec<Entry> {
    let solid = |&NamedSolid { name, tags, solid, .. }: &NamedSolid| Entry {
        name: name.into(),
        section: SHAPES,
        words: theme::words(&format!("{name} {tags}")),
        source: Source::Solid(solid),
    };
    let prop = |source, PropDef { name, tags, .. }: &PropDef| Entry {
        name: name.clone(),
        section: SECTIONS
            .iter()
            .position(|(_, kinds)| tags.first().is_some_and(|tag| kinds.contains(&tag.as_str())))
            .unwrap_or(0),
        words: theme::words(&format!("{name} {}", tags.join(" ").to_lowercase())),
        source,
    };
    let (builtin, mut names) = (builtin_props(), HashSet::new());
    let own = materials.props().map(|(own, definition)| (Source::Own(own), definition));
    let all = own.chain(builtin.props().map(|(prop, definition)| (Source::Builtin(prop), definition)));
    let mut props = Vec::from_iter(
        all.filter(|(_, definition)| definition.text().is_none() && names.insert(&definition.name)),
    );
    props.sort_by_key(|(_, definition)| (definition.tags.first(), &definition.name));
    let props = props.into_iter().map(|(source, definition)| prop(source, definition));
    let mut entries = Vec::from_iter(NAMED_SOLIDS.iter().map(solid).chain(props));
    entries.sort_by_key(|entry| entry.section);
    entries
}

impl Entry {
    /// A solid is shown in the slot's materials, and a prop in its own.
    pub(crate) fn subject(&self, slot: Slot, materials: &Materials) -> Subject {
        match self.source {
            Source::Solid(solid) => Subject::Block(slot.block_of(Piece::Solid(solid))),
            Source::Own(prop) => Subject::Block(materials.prop_block(prop)),
            Source::Builtin(prop) => Subject::BuiltinProp(prop),
        }
    }

    pub(crate) fn is_in(&self, slot: Slot, materials: &Materials) -> bool {
        match (self.source, slot.piece) {
            (Source::Solid(solid), Piece::Solid(held)) => {
                NamedSolid::of(held).is_some_and(|named| named.solid == solid)
            }
            (Source::Own(_), Piece::Prop(held)) => {
                materials.prop_definition(held.prop()).base_name() == self.name
            }
            _ => false,
        }
    }

    pub(crate) fn put_in(&self, slot: &mut Slot, world: &mut World) -> Result<()> {
        *slot = match self.source {
            Source::Solid(solid) => Slot { piece: Piece::Solid(solid), locked: false, ..*slot },
            Source::Own(_) | Source::Builtin(_) => Slot::of_prop(world.prop(&self.name)?, world.materials()),
        };
        Ok(())
    }
}

/// The pieces and the materials that a search leaves. Its first words are for one list, and the rest for the other.
pub(crate) struct Found {
    pub pieces: Vec<Entry>,
    pub materials: Vec<(Material, String)>,
    /// The indices of the ones that the search names best, in the lists that it is meant for.
    best: (Option<usize>, Option<usize>),
    color: Option<String>,
}

impl Found {
    pub(crate) fn new(search: &str, materials: &Materials, with_air: bool) -> Self {
        let (search, builtin) = (theme::words(&search.to_lowercase()), builtin_props());
        let (colors, words): (Vec<_>, Vec<_>) =
            search.split_whitespace().partition(|word| word.starts_with('#'));
        // The plain colours of the built-in props are not the player's.
        let listed = materials
            .iter()
            .skip(usize::from(!with_air))
            .filter(|(_, own)| !own.name.starts_with('#') || builtin.find(&own.name).is_none());
        let mut pieces = entries(materials);
        let mut materials =
            Vec::from_iter(listed.map(|(material, definition)| (material, theme::words(&definition.name))));

        let splits = (0..=words.len())
            .map(|at| words.split_at(at))
            .flat_map(|(first, last)| [(first, last), (last, first)]);
        let (piece_words, material_words) = splits
            .min_by_key(|&(for_pieces, for_materials)| {
                let piece = match_cost(pieces.iter().map(|entry| (&*entry.name, &*entry.words)), for_pieces);
                piece + match_cost(materials.iter().map(|(_, name)| (&**name, &**name)), for_materials)
            })
            .unwrap_or_default();
        pieces.retain(|entry| has_words(&entry.words, piece_words));
        materials.retain(|(_, name)| has_words(name, material_words));
        let best = (
            nearest(pieces.iter().map(|entry| &*entry.name), piece_words),
            nearest(materials.iter().map(|(_, name)| &**name), material_words),
        );
        Self { pieces, materials, best, color: colors.first().map(|&color| color.into()) }
    }

    pub(crate) fn put_best_in(&self, slot: &mut Slot, world: &mut World, is_fill: bool) -> Result<()> {
        self.best.0.map_or(Ok(()), |best| self.pieces[best].put_in(slot, world))?;
        let color = self.color.as_ref().map(|name| world.material(name)).transpose()?;
        if let Some(material) = color.or(self.best.1.map(|best| self.materials[best].0)) {
            *(if is_fill { &mut slot.fill } else { &mut slot.material }) = material;
        }
        Ok(())
    }
}

fn has_words(text: &str, starts: &[&str]) -> bool {
    starts.iter().all(|start| text.split([' ', '_']).any(|word| word.starts_with(start)))
}

/// How well search words match the best entry of a list: lower is better. An entry is its name, and its name with tags.
fn match_cost<'a>(list: impl Iterator<Item = (&'a str, &'a str)>, words: &[&str]) -> usize {
    let of = |(name, all): (&str, &str)| match () {
        () if words.is_empty() => 0,
        () if name.split([' ', '_']).eq(words.iter().copied()) => 1,
        () if has_words(name, words) => 3,
        () if has_words(all, words) => 6,
        () => 20,
    };
    list.map(of).min().unwrap_or(0)
}

/// The place of the shortest name, among those that have the words if any has.
fn nearest<'a>(names: impl Iterator<Item = &'a str>, words: &[&str]) -> Option<usize> {
    let best = names.enumerate().min_by_key(|(_, name)| (!has_words(name, words), name.len()));
    best.map(|(place, _)| place).filter(|_| !words.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_built_in_piece_is_listed_once_in_a_section() {
        let mut world = World::new(Void::new()).unwrap();
        let count = entries(world.materials()).len();
        world.prop("sign:Welcome").unwrap();
        let entries = entries(world.materials());
        assert_eq!(
            HashSet::<_>::from_iter(entries.iter().map(|entry| theme::words(&entry.name))).len(),
            count
        );
        assert!(entries.len() == count && entries.iter().all(|entry| entry.section > 0));
    }

    #[test]
    fn a_search_chooses_the_piece_and_the_material_that_it_names() {
        let mut world = World::new(Void::new()).unwrap();
        let mut chosen = |search: &str| {
            let mut slot = Slot::new(world.material("gold").unwrap(), Piece::CUBE);
            Found::new(search, world.materials(), false).put_best_in(&mut slot, &mut world, false).unwrap();
            theme::words(&format!(
                "{} {}",
                world.materials().name(slot.material),
                slot.piece.name(world.materials())
            ))
        };
        let searches = [
            ("Door", "planks door"),
            ("dark planks door", "dark planks door"),
            ("diag", "gold diagonal wall"),
            ("brick sill", "brick sill"),
            ("hip #102030", "#102030 hip"),
            ("stone_brick", "stone brick cube"),
            ("zzz", "gold cube"),
        ];
        searches.into_iter().for_each(|(search, expected)| assert_eq!(chosen(search), expected));
        let known = tetravox::materials::builtin();
        for entry in entries(&known) {
            assert!(chosen(&entry.name).ends_with(&theme::words(&entry.name)), "{}", entry.name);
        }
        for (_, material) in known.iter().skip(1) {
            assert_eq!(chosen(&material.name), theme::words(&format!("{} cube", material.name)));
        }
    }
}
