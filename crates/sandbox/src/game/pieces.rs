//! The named solids of the catalogue, beyond the families that the engine turns.

use std::collections::HashMap;
use std::sync::LazyLock;

use tetravox::edit::Family;
use tetravox::prelude::*;
use tetravox::shape::Solid;

/// A name, more words to find it by, and a solid that is highest towards −x, or towards −x and −z.
const NAMED: &[(&str, &str, &str)] = &[
    ("hip", "roof corner", "fold/+y/4000/ac"),
    ("valley", "roof corner", "fold/+y/4404/ac"),
    ("low slope", "roof 1:2", "fold/+y/2002/ac"),
    ("low slope top", "roof 1:2", "fold/+y/4224/ac"),
    ("low hip", "roof corner 1:2", "fold/+y/2000/ac"),
    ("low hip top", "roof corner 1:2", "fold/+y/4222/ac"),
    ("low valley", "roof corner 1:2", "fold/+y/2202/ac"),
    ("low valley top", "roof corner 1:2", "fold/+y/4424/ac"),
    ("steep slope", "roof 2:1", "x2+2/y0+4/z4+0"),
    ("steep top", "roof slope 2:1", "x0+2/y0+4/z4+0"),
    ("steep hip", "roof corner 2:1", "hip/+y/2+2/a"),
    ("steep hip top", "roof corner 2:1", "hip/+y/0+2/a"),
    ("diagonal wall", "wedge 45", "x0+4/y4+0/z0+4"),
    ("half wall", "upright slab", "x2+0/y4+0/z4+0"),
    ("pier", "column", "x2+0/y4+0/z2+0"),
    ("beam", "timber lintel", "x2+0/y2+0/z4+0"),
    ("sill", "window ledge", "x2+0/y1+0/z4+0"),
    ("cornice", "moulding eaves", "x0+2/y0+2/z4+0"),
    ("coping", "bevel edge", "x2+2/y2+2/z4+0"),
    ("plate", "floor tile thin", "x4+0/y1+0/z4+0"),
    ("thick slab", "floor", "x4+0/y3+0/z4+0"),
    ("small cube", "eighth", "x2+0/y2+0/z2+0"),
    ("bank", "ground road fold", "fold/+y/3212/ac"),
    ("saddle", "ground fold", "fold/+y/3131/bd"),
];

/// A solid that turns itself as it is placed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NamedSolid {
    pub name: &'static str,
    pub tags: &'static str,
    pub solid: Solid,
    pub family: Option<Family>,
}

/// The families first.
pub(crate) static NAMED_SOLIDS: LazyLock<Vec<NamedSolid>> = LazyLock::new(|| {
    // The prop that stands in the middle of its cell is the plain "post".
    let name = |family: Family| if family == Family::Post { "corner_post" } else { family.name() };
    let families = Family::ALL.iter().map(|&family| NamedSolid {
        name: name(family),
        tags: "",
        solid: family.shape().into(),
        family: Some(family),
    });
    let parsed = |&(name, tags, form): &(_, _, &str)| NamedSolid {
        name,
        tags,
        solid: form.parse().expect("a test reads them all"),
        family: None,
    };
    families.chain(NAMED.iter().map(parsed)).collect()
});

impl NamedSolid {
    /// The one that a solid is, however it is turned. Some are one another tipped over, as a pier and a beam are, so
    /// one that stands as it was defined wins.
    pub(crate) fn of(solid: Solid) -> Option<Self> {
        static TURNED: LazyLock<HashMap<Solid, NamedSolid>> = LazyLock::new(|| {
            let turned =
                |turn| NAMED_SOLIDS.iter().rev().map(move |&named| (named.solid.transformed(turn), named));
            Symmetry::all().chain(upright_symmetries()).flat_map(turned).collect()
        });
        let of_family = || TURNED.get(&Family::of(solid.shape()?)?.shape().into());
        TURNED.get(&solid).or_else(of_family).copied()
    }
}

fn upright_symmetries() -> impl Iterator<Item = Symmetry> {
    Symmetry::all().filter(|turn| turn.face(Face::PosY).axis() == Axis::Y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_named_solid_is_known_in_every_upright_orientation() {
        for named in &*NAMED_SOLIDS {
            for turn in upright_symmetries() {
                assert_eq!(
                    NamedSolid::of(named.solid.transformed(turn)).map(|found| found.name),
                    Some(named.name)
                );
            }
        }
    }
}
