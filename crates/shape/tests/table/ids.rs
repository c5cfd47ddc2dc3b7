use std::collections::HashSet;

use tetravox_shape::internal::SectionExt;
use tetravox_shape::{Axis, Extent, Face, Section, Shape, ShapeError, Symmetry};

use crate::definition::solids;

#[test]
fn the_table_reproduces_the_independent_check_figures() {
    let named = |solid| Shape::all().filter(|shape| shape.canonical() == solid).count();
    let smallest_turn = |shape: Shape| Symmetry::all().map(|turn| shape.transformed(turn).canonical()).min();
    let sections: HashSet<Section> = Shape::all().flat_map(|s| Face::ALL.map(|f| s.section(f))).collect();
    let covered_by = |a: Section| Section::all().filter(|&b| a.covers(b)).count();

    assert_eq!(Shape::all().count(), 54_000);
    assert_eq!(solids().count(), 33_024);
    assert_eq!((named(Shape::AIR), named(Shape::CUBE)), (5_152, 5_152));
    assert_eq!(solids().map(smallest_turn).collect::<HashSet<_>>().len(), 895);
    assert_eq!(Shape::all().map(|s| u64::from(s.canonical().id())).sum::<u64>(), 1_471_491_008);
    assert_eq!(Shape::all().filter(|s| !s.is_inverted()).map(Shape::volume).sum::<u32>(), 2_176_000);
    assert_eq!((sections.len(), Section::all().count(), Section::COUNT), (738, 738, 738));
    assert_eq!(Section::all().map(covered_by).sum::<usize>(), 65_099);
}

#[test]
fn named_shapes_have_their_axes_volumes_and_face_areas() {
    let expected = [
        ("air", "x0+0/y0+0/z0+0", 0, [0, 0, 0, 0, 0, 0]),
        ("cube", "x4+0/y4+0/z4+0", 384, [32, 32, 32, 32, 32, 32]),
        ("slab", "x4+0/y2+0/z4+0", 192, [16, 16, 32, 0, 16, 16]),
        ("slope", "x0+4/y0+4/z4+0", 192, [32, 0, 32, 0, 16, 16]),
        ("ramp", "x0+4/y1+1/z4+0", 144, [16, 8, 32, 0, 12, 12]),
        ("outer_corner", "x0+4/y0+4/z0+4", 64, [16, 0, 16, 0, 16, 0]),
        ("inner_corner", "x0+4f/y0+4f/z0+4f/inv", 320, [32, 16, 32, 16, 32, 16]),
        ("stairs", "x2+0f/y2+0f/z4+0/inv", 288, [32, 16, 32, 16, 24, 24]),
        ("chamfer", "x3+1/y3+1/z3+1", 352, [31, 18, 31, 18, 31, 18]),
        ("post", "x1+0/y4+0/z1+0", 24, [8, 0, 2, 2, 8, 0]),
        ("panel", "x4+0/y4+0/z1+0", 96, [8, 8, 8, 8, 32, 0]),
    ];
    assert_eq!(Shape::named().count(), expected.len());
    for (name, axes, volume, areas) in expected {
        let shape: Shape = name.parse().unwrap();
        assert_eq!((shape.to_string().as_str(), shape.name()), (axes, Some(name)));
        assert_eq!((shape.volume(), Face::ALL.map(|face| shape.section(face).area())), (volume, areas));
    }
}

#[test]
fn a_code_of_30_or_31_is_an_error() {
    assert_eq!((0..=u16::MAX).filter(|&id| Shape::from_id(id).is_err()).count(), 11_536);
    assert_eq!(Shape::try_from(30 << 5), Err(ShapeError::InvalidId(960)));
}

#[test]
fn every_id_is_rebuilt_from_its_axes_and_its_text() {
    for shape in Shape::all() {
        let extents = shape.extents().map(|e| Extent::new(e.extrude(), e.scale(), e.is_flipped()).unwrap());
        let core = Shape::new(extents);
        assert_eq!(if shape.is_inverted() { core.inverted() } else { core }, shape);
        assert_eq!(shape.with_extent(Axis::Y, Extent::FULL).with_extent(Axis::Y, extents[1]), shape);
        for text in [shape.to_string(), shape.id().to_string(), format!("0X{:04X}", shape.id())] {
            assert_eq!(text.parse(), Ok(shape));
        }
    }
}

#[test]
fn text_is_read_as_people_type_it_or_refused_with_the_cause() {
    for text in ["Outer Corner", "outer-corner", " OUTERCORNER "] {
        assert_eq!(text.parse(), Ok(Shape::OUTER_CORNER));
    }
    assert_eq!("X4/Y2/Z4".parse(), Ok(Shape::SLAB));
    assert!(matches!("x3+2/y4/z4".parse::<Shape>(), Err(ShapeError::TooLong { extrude: 3, scale: 2, .. })));
    assert_eq!("31".parse::<Shape>(), Err(ShapeError::InvalidId(31)));
    for text in ["", "65536", "-1", "0x", "x4/y4", "y4/x4/z4", "x4/y4/z4/", "pénte"] {
        assert_eq!(text.parse::<Shape>(), Err(ShapeError::Unreadable(text.into())));
    }
}
