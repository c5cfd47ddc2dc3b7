//! Look-up tables of canonical forms, volumes and sections for every ID, computed on first use.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::internal::SectionExt;
use crate::section_mask::SectionMask;
use crate::solid::Spelling;
use crate::{Axis, Extent, Face, Plane, Section, Shape, Solid};

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub canonical: Solid,
    pub volume: u16,
    pub sections: [Section; 6],
}

const IDS: usize = 1 << 16;
const CELL_VOLUME: u16 = 384;
/// Rounded up, so that a look-up needs no bounds check.
const SECTION_SLOTS: usize = Section::COUNT.next_power_of_two();

/// Bit `b` of row `a` says that section `a` covers section `b`.
type Covers = [[u64; SECTION_SLOTS / 64]; SECTION_SLOTS];

pub(crate) struct Table {
    entries: Box<[Entry; IDS]>,
    pub cross_sections: CrossSections,
    /// Each section as the canonical shape that shows it along z and is full on that axis.
    pub prisms: Vec<Shape>,
    covers: Box<Covers>,
}

/// The cross-section of each line of the table, by the codes of the two extents across the line.
pub(crate) struct CrossSections([[Section; 30]; 30]);

impl CrossSections {
    pub(crate) fn of(&self, shape: Shape, axis: Axis) -> Section {
        let across = axis.others().map(|other| shape.extent(other));
        if shape.extent(axis).reach() == 0 { Section::EMPTY } else { self.outlined_by(across) }
    }

    fn outlined_by(&self, [u, v]: [Extent; 2]) -> Section {
        self.0[usize::from(u.code())][usize::from(v.code())]
    }

    /// The part of a cell face that an uninverted shape touches.
    fn section(&self, shape: Shape, face: Face) -> Section {
        let (axis, along) = (face.axis(), shape.extent(face.axis()));
        let starts_here = face.is_positive() == along.is_flipped();
        if starts_here || along.extrude() == 4 {
            self.of(shape, axis)
        } else if along.reach() == 4 {
            // It tapers all the way to this face, where only the two extrusions are left.
            self.outlined_by(axis.others().map(|other| shape.extent(other).extrusion()))
        } else {
            Section::EMPTY
        }
    }
}

pub(crate) static TABLE: LazyLock<Table> = LazyLock::new(Table::compute);

#[inline]
pub(crate) fn entry(id: u16) -> &'static Entry {
    &TABLE.entries[usize::from(id)]
}

/// [`Section::covers`] for hot loops: it does not ask each time whether the table has been computed.
#[derive(Clone, Copy, Debug)]
pub struct Coverage(&'static Covers);

impl Coverage {
    /// Computes the table if that has not been done.
    #[inline]
    pub fn get() -> Self {
        Self(&TABLE.covers)
    }

    /// Whether all of `other` lies within `cover`.
    #[inline]
    pub fn covers(self, cover: Section, other: Section) -> bool {
        let (row, bit) = (cover.index() % SECTION_SLOTS, other.index() % SECTION_SLOTS);
        (self.0[row][bit / 64] >> (bit % 64)) & 1 == 1
    }
}

impl Table {
    fn compute() -> Self {
        let canonical = canonical_forms();
        let canonical = |shape: Shape| canonical[usize::from(shape.id())];

        // A section and its complement take neighbouring numbers, empty and full first.
        let mut prisms = Vec::new();
        let mut numbers = FxHashMap::default();
        let cross_sections = CrossSections(Extent::ALL.map(|u| {
            Extent::ALL.map(|v| {
                let prism = Shape::new([u, v, Extent::FULL]);
                if !numbers.contains_key(&canonical(prism)) {
                    for side in [prism, prism.inverted()].map(canonical) {
                        numbers.insert(side, Section::numbered(prisms.len()));
                        prisms.push(side);
                    }
                }
                numbers[&canonical(prism)]
            })
        }));

        let solid = |shape: Shape| Solid::from_canonical(canonical(shape).id());
        let air = Entry { canonical: Solid::AIR, volume: 0, sections: [Section::EMPTY; 6] };
        let mut entries = vec![air; IDS];
        for shape in Shape::all().take_while(|shape| !shape.is_inverted()) {
            let volume = volume(shape.extents());
            let sections = Face::ALL.map(|face| cross_sections.section(shape, face));
            entries[usize::from(shape.id())] = Entry { canonical: solid(shape), volume, sections };
            entries[usize::from(shape.inverted().id())] = Entry {
                canonical: solid(shape.inverted()),
                volume: CELL_VOLUME - volume,
                sections: sections.map(Section::complement),
            };
        }

        add_spare_ids(&mut entries);
        let covers = covering_table(&prisms);
        let entries = entries.try_into().unwrap_or_else(|_| unreachable!("there is an entry for each ID"));
        Self { entries, cross_sections, prisms, covers }
    }
}

/// Fills in the folds and steep hips, given the entries of the shapes.
fn add_spare_ids(entries: &mut [Entry]) {
    for id in (0..=u16::MAX).filter(|&id| Shape::try_from_id(id).is_none()) {
        let of_shape = |shape: Shape, face: Face| entries[usize::from(shape.id())].sections[face.index()];
        let entry = match Spelling::of(id) {
            Some(Spelling::Fold(fold)) if fold.solid().shape().is_some() => {
                entries[usize::from(fold.solid().id())]
            }
            Some(Spelling::Fold(fold)) => Entry {
                canonical: fold.solid(),
                volume: fold.volume(),
                sections: Face::ALL.map(|face| fold.section(face, of_shape)),
            },
            Some(Spelling::SteepHip(hip)) => Entry {
                canonical: hip.solid(),
                volume: hip.volume(),
                sections: Face::ALL.map(|face| hip.section(face, of_shape)),
            },
            _ => continue,
        };
        entries[usize::from(id)] = entry;
    }
}

/// The canonical form of each ID.
///
/// Each convex solid has exactly one set of normalized extents. An inverted solid is itself convex, and so may
/// have a smaller uninverted ID, only when a single plane cuts it.
fn canonical_forms() -> Vec<Shape> {
    let mut forms = vec![Shape::AIR; IDS];
    let mut single_cuts: FxHashMap<Plane, Shape> = FxHashMap::default();
    for shape in Shape::all().take_while(|shape| !shape.is_inverted()) {
        let normalized = Extent::normalized(shape.extents()).map_or(Shape::AIR, Shape::new);
        forms[usize::from(shape.id())] = normalized;
        if let Some(&[cut]) = shape.planes().as_deref() {
            single_cuts.insert(cut, normalized);
        }
    }
    let convex_rest: FxHashMap<Shape, Shape> = single_cuts
        .iter()
        .filter_map(|(cut, &shape)| Some((shape, *single_cuts.get(&cut.opposite())?)))
        .chain([(Shape::AIR, Shape::CUBE), (Shape::CUBE, Shape::AIR)])
        .collect();
    for shape in Shape::all().filter(|shape| shape.is_inverted()) {
        let core = forms[usize::from(shape.inverted().id())];
        forms[usize::from(shape.id())] = convex_rest.get(&core).copied().unwrap_or(core.inverted());
    }
    forms
}

/// The sum of a box, three slabs, three wedges and a tetrahedron, in sixths of a cubic quarter.
fn volume(extents: [Extent; 3]) -> u16 {
    let [ex, ey, ez] = extents.map(|extent| u16::from(extent.extrude()));
    let [sx, sy, sz] = extents.map(|extent| u16::from(extent.scale()));
    6 * (ex * ey * ez + sx * ey * ez + ex * sy * ez + ex * ey * sz)
        + 3 * (ex * sy * sz + sx * ey * sz + sx * sy * ez)
        + sx * sy * sz
}

fn covering_table(prisms: &[Shape]) -> Box<Covers> {
    let masks: Vec<SectionMask> = prisms.iter().map(|&prism| SectionMask::of(prism)).collect();
    let mut covers: Box<Covers> = Box::new([[0; _]; _]);
    for (bits, cover) in covers.iter_mut().zip(&masks) {
        for (number, other) in masks.iter().enumerate() {
            bits[number / 64] |= u64::from(cover.covers(other)) << (number % 64);
        }
    }
    covers
}
