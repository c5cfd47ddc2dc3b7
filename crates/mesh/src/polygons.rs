//! Every polygon that any shape has, numbered in 16 bits.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use glam::IVec3;
use rustc_hash::FxHashMap;
use tetravox_shape::{Axis, Face, Polygon, QUARTERS, Section, Shape};

/// An entry of the [`polygon_table`].
#[derive(Clone, Copy, Debug)]
pub struct TablePolygon {
    polygon: Polygon,
    stretch_axes: [Option<Axis>; 2],
    facing: Option<Face>,
}

impl TablePolygon {
    fn new(polygon: Polygon) -> Self {
        let [a, b, c, d] = polygon.corners();
        let crosses_cell = |edge: IVec3| {
            let along = |axis: &Axis| edge.abs() == axis.point(QUARTERS, [0, 0]);
            Axis::ALL.into_iter().find(along).filter(|_| b - a == c - d)
        };
        let direction = (c - a).cross(d - b).signum();
        Self {
            polygon,
            stretch_axes: [b - a, d - a].map(crosses_cell),
            facing: Face::ALL.into_iter().find(|face| face.normal() == direction),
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

    /// The way that the polygon looks, unless it is slanted.
    pub(crate) fn facing(&self) -> Option<Face> {
        self.facing
    }
}

/// The polygons that [`PackedFace`](crate::PackedFace)s refer to. Their order may change between releases.
pub fn polygon_table() -> &'static [TablePolygon] {
    &POLYGONS.all
}

pub(crate) struct Polygons {
    all: Vec<TablePolygon>,
    /// Indexed by section, then face.
    on_faces: Vec<[ArrayVec<u16, 3>; 6]>,
    /// Where each ID's numbers start in `inner`. Only canonical IDs have any.
    inner_starts: Vec<u32>,
    inner: Vec<u16>,
}

pub(crate) static POLYGONS: LazyLock<Polygons> = LazyLock::new(Polygons::compute);

impl Polygons {
    fn compute() -> Self {
        let mut all = Vec::new();
        let mut numbers = FxHashMap::with_capacity_and_hasher(1 << 16, Default::default());
        let mut number = |polygon: Polygon| {
            *numbers.entry(polygon).or_insert_with(|| {
                all.push(TablePolygon::new(polygon));
                u16::try_from(all.len() - 1).expect("the shapes have about 37,000 polygons")
            })
        };
        let on_faces = Section::all()
            .map(|section| Face::ALL.map(|face| section.polygons(face).map(&mut number).collect()))
            .collect();
        let (mut inner_starts, mut inner) = (vec![0], Vec::new());
        for id in 0..=u16::MAX {
            if let Some(shape) = Shape::from_id(id).ok().filter(|&shape| shape.canonical() == shape) {
                inner.extend(shape.inner_polygons().map(&mut number));
            }
            inner_starts.push(inner.len() as u32);
        }
        Self { all, on_faces, inner_starts, inner }
    }

    #[inline]
    pub(crate) fn get(&self, number: u16) -> &TablePolygon {
        &self.all[usize::from(number)]
    }

    #[inline]
    pub(crate) fn on_face(&self, section: Section, face: Face) -> &[u16] {
        &self.on_faces[section.index()][face.index()]
    }

    #[inline]
    pub(crate) fn inner(&self, canonical: Shape) -> &[u16] {
        let id = usize::from(canonical.id());
        &self.inner[self.inner_starts[id] as usize..self.inner_starts[id + 1] as usize]
    }
}
