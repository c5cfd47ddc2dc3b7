//! Every polygon that any solid has, numbered in 16 bits.

use std::sync::LazyLock;

use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;
use tetravox_shape::internal::{Coverage, PolygonExt, SectionExt, SolidExt};
use tetravox_shape::{Axis, Face, Polygon, QUARTERS, Section, Solid};

use crate::internal::Group;
use crate::trilinear::GridPoint;

/// An entry of the [`polygon_table`].
#[derive(Clone, Copy, Debug)]
pub struct TablePolygon {
    polygon: Polygon,
    stretch_axes: [Option<Axis>; 2],
    /// The face of the cell that has its normal.
    pub(crate) facing: Option<Face>,
    /// The face of the cell that it lies on.
    pub(crate) face: Option<Face>,
    /// Of unit length.
    pub(crate) normal: Vec3,
    pub(crate) points: [GridPoint; 4],
}

impl TablePolygon {
    fn new(polygon: Polygon) -> Self {
        let [a, b, c, d] = polygon.corners();
        let crosses_cell = |edge: IVec3| {
            let along = |axis: &Axis| edge.abs() == axis.point(QUARTERS, [0, 0]);
            Axis::ALL.into_iter().find(along).filter(|_| b - a == c - d)
        };
        let normal = (c - a).cross(d - b);
        let facing = Face::ALL.into_iter().find(|face| face.normal() == normal.signum());
        Self {
            polygon,
            stretch_axes: [b - a, d - a].map(crosses_cell),
            facing,
            face: facing.filter(|face| a[face.axis().index()] == QUARTERS * i32::from(face.is_positive())),
            normal: normal.as_vec3a().normalize().into(),
            points: polygon.corners().map(GridPoint::new),
        }
    }

    /// The polygon within its cell.
    pub fn polygon(&self) -> Polygon {
        self.polygon
    }

    /// The axes of the edges from the first corner to the second and to the last, where they cross the
    /// whole cell. Along those, one face can stand for a run of cells.
    pub fn stretch_axes(&self) -> [Option<Axis>; 2] {
        self.stretch_axes
    }
}

/// The polygons that [`PackedFace`](crate::internal::PackedFace)s refer to. Their order may change between releases.
pub fn polygon_table() -> &'static [TablePolygon] {
    &POLYGONS.all
}

/// A polygon's number, with the [index](crate::internal::Group::index) of the group that it is in when opaque.
#[derive(Clone, Copy, Default)]
pub(crate) struct PolygonRef {
    pub number: u16,
    pub group: u8,
}

/// The polygons of a section on one face. The array is padded past `count`, so that it can be copied without a
/// branch.
#[derive(Clone, Copy, Default)]
pub(crate) struct SectionPolygons {
    pub numbers: [u16; 3],
    pub count: u8,
}

/// The mesher's precomputed data for one shape, in half a cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct ShapeInfo {
    pub sections: [Section; 6],
    /// In 384ths of a block.
    pub volume: u16,
    inner: [u16; 7],
    /// Three bits for the count and one for [`SPLIT_REST`], then a nibble for each polygon's group.
    inner_groups: u32,
}

const SPLIT_REST: u32 = 1 << 3;

impl ShapeInfo {
    /// Whether the rest of the cell is in [two parts](SolidExt::split_rest).
    #[inline]
    pub(crate) fn has_split_rest(&self) -> bool {
        self.inner_groups & SPLIT_REST != 0
    }

    /// The polygons inside the cell. Only canonical shapes have any.
    #[inline]
    pub(crate) fn inner(&self) -> impl Iterator<Item = PolygonRef> {
        let numbers = self.inner.iter().take(self.inner_groups as usize % 8).zip(1..);
        numbers.map(|(&number, nibble)| PolygonRef {
            number,
            group: (self.inner_groups >> (4 * nibble)) as u8 % 8,
        })
    }
}

pub(crate) struct Polygons {
    all: Vec<TablePolygon>,
    /// Indexed by section, then face.
    on_faces: Vec<[SectionPolygons; 6]>,
    shapes: Box<[ShapeInfo; 1 << 16]>,
    /// For each section, in 32nds. Its length is rounded up, so that a look-up needs no bounds check.
    section_areas: [u8; Section::COUNT.next_power_of_two()],
    pub coverage: Coverage,
}

pub(crate) static POLYGONS: LazyLock<Polygons> = LazyLock::new(Polygons::compute);

impl Polygons {
    fn compute() -> Self {
        let mut all = Vec::new();
        let mut polygon_refs = FxHashMap::with_capacity_and_hasher(44_000, Default::default());
        let mut polygon_ref = |polygon: Polygon| {
            *polygon_refs.entry(polygon).or_insert_with(|| {
                let number = u16::try_from(all.len()).expect("the solids have about 40,000 polygons");
                let polygon = TablePolygon::new(polygon);
                all.push(polygon);
                PolygonRef {
                    number,
                    group: polygon.facing.map_or(Group::Slanted, Group::Facing).index() as u8,
                }
            })
        };
        let mut on_face = |section: Section, face| {
            section.polygons(face).fold(SectionPolygons::default(), |mut list, polygon| {
                list.numbers[usize::from(list.count)] = polygon_ref(polygon).number;
                SectionPolygons { count: list.count + 1, ..list }
            })
        };
        let on_faces = Section::all().map(|section| Face::ALL.map(|face| on_face(section, face))).collect();
        let shapes = (0..=u16::MAX).map(|id| {
            let shape = Solid::from_id(id).unwrap_or(Solid::AIR);
            let sections = Face::ALL.map(|face| shape.section(face));
            let inner_groups = if shape.split_rest().is_some() { SPLIT_REST } else { 0 };
            let mut shape_info =
                ShapeInfo { sections, volume: shape.volume() as u16, inner: [0; 7], inner_groups };
            if shape.id() == id {
                for (place, PolygonRef { number, group }) in
                    shape.inner_polygons().map(&mut polygon_ref).enumerate()
                {
                    shape_info.inner[place] = number;
                    shape_info.inner_groups += 1 + (u32::from(group) << (4 * place + 4));
                }
            }
            shape_info
        });
        let shapes =
            Vec::from_iter(shapes).try_into().unwrap_or_else(|_| unreachable!("each ID has its facts"));
        let section_areas =
            std::array::from_fn(|index| Section::from_index(index).map_or(0, |section| section.area() as u8));
        Self { all, on_faces, shapes, section_areas, coverage: Coverage::get() }
    }

    #[inline]
    pub(crate) fn get(&self, number: u16) -> &TablePolygon {
        &self.all[usize::from(number)]
    }

    #[inline]
    pub(crate) fn on_face(&self, section: Section, face: Face) -> &SectionPolygons {
        &self.on_faces[section.index()][face.index()]
    }

    /// The area that a solid has on each face of its cell, in 32nds.
    #[inline(always)]
    pub(crate) fn areas(&self, shape: Solid) -> [u8; 6] {
        let (sections, areas) = (&self.shape_info(shape).sections, &self.section_areas);
        std::array::from_fn(|face| areas[sections[face].index() % areas.len()])
    }

    #[inline]
    pub(crate) fn shape_info(&self, shape: Solid) -> &ShapeInfo {
        &self.shapes[usize::from(shape.id())]
    }
}
