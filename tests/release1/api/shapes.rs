use tetravox::prelude::*;
use tetravox::shape::{ConvexPiece, Plane, Polygon, QUARTERS, Section, ShapeError};

use crate::fingerprint::Fingerprint;

const FACES: [Face; 6] = [Face::NegX, Face::PosX, Face::NegY, Face::PosY, Face::NegZ, Face::PosZ];

#[test]
fn named_shapes_keep_their_ids_forms_and_volumes() {
    let named: [(Shape, &str, u16, &str, u32); 11] = [
        (Shape::AIR, "air", 0x0000, "x0+0/y0+0/z0+0", 0),
        (Shape::CUBE, "cube", 0x5294, "x4+0/y4+0/z4+0", 384),
        (Shape::SLAB, "slab", 0x50d4, "x4+0/y2+0/z4+0", 192),
        (Shape::SLOPE, "slope", 0x539c, "x0+4/y0+4/z4+0", 192),
        (Shape::RAMP, "ramp", 0x511c, "x0+4/y1+1/z4+0", 144),
        (Shape::OUTER_CORNER, "outer_corner", 0x739c, "x0+4/y0+4/z0+4", 64),
        (Shape::INNER_CORNER, "inner_corner", 0xf7bd, "x0+4f/y0+4f/z0+4f/inv", 320),
        (Shape::STAIRS, "stairs", 0xd0e7, "x2+0f/y2+0f/z4+0/inv", 288),
        (Shape::CHAMFER, "chamfer", 0x5ad6, "x3+1/y3+1/z3+1", 352),
        (Shape::POST, "post", 0x0a82, "x1+0/y4+0/z1+0", 24),
        (Shape::PANEL, "panel", 0x0a94, "x4+0/y4+0/z1+0", 96),
    ];
    for (shape, name, id, form, volume) in named {
        assert_eq!((shape.name(), u16::from(shape), shape.volume()), (Some(name), id, volume));
        assert_eq!(shape.to_string(), form);
        assert!(Shape::named().any(|entry| entry == (name, shape)));
        for spelling in [name.to_owned(), form.to_owned(), id.to_string(), format!("{id:#x}")] {
            assert_eq!(spelling.parse::<Shape>(), Ok(shape));
        }
    }
}

#[test]
fn every_id_names_the_same_solid() {
    let (mut print, mut ids, mut solids) = (Fingerprint::new(), 0, 0);
    for shape in (0..=u16::MAX).filter_map(|id| Shape::from_id(id).ok()) {
        print.number(shape.id());
        print.shape(shape);
        print.number(shape.volume());
        FACES.into_iter().for_each(|face| print.number(shape.section(face).area()));
        print.shape(shape.transformed(Symmetry::turn(Axis::Y)));
        print.shape(shape.transformed(Symmetry::mirror(Axis::X)));
        ids += 1;
        solids += u32::from(shape.canonical().id() == shape.id());
    }
    assert_eq!((ids, solids, Shape::all().count()), (54_000, 33_024, 54_000));
    assert_eq!(print.text(), "9110faa8c19ffa9d");
}

#[test]
fn a_shape_is_built_from_extents() -> Result<(), ShapeError> {
    let slanted: Extent = Extent::new(0, 4, false)?;
    assert_eq!((slanted.extrude(), slanted.scale(), slanted.reach(), slanted.code()), (0, 4, 4, 28));
    assert!(slanted.flipped().is_flipped() && Extent::ALL.contains(&slanted));
    let slope = Shape::new([slanted, slanted, Extent::FULL]);
    assert_eq!((slope, slope.extent(Axis::Z), slope.extents()[0]), (Shape::SLOPE, Extent::FULL, slanted));
    assert_eq!(slope.with_extent(Axis::Z, slanted), Shape::OUTER_CORNER);
    assert!(slope.contains(DVec3::new(0.2, 0.2, 0.5)) && !slope.contains(DVec3::new(0.8, 0.8, 0.5)));
    assert!(slope.inverted().is_inverted() && slope.inverted().contains(DVec3::new(0.8, 0.8, 0.5)));
    Ok(())
}

#[test]
fn what_is_no_shape_is_refused() {
    assert!(matches!(Extent::new(3, 2, false), Err(ShapeError::TooLong { extrude: 3, scale: 2, .. })));
    assert!(matches!(Shape::try_from(31), Err(ShapeError::InvalidId(31))));
    assert!(matches!("no_such_shape".parse::<Shape>(), Err(ShapeError::Unreadable(_))));
}

#[test]
fn symmetries_turn_anticlockwise_and_compose() {
    let (turn, mirror) = (Symmetry::turn(Axis::Y), Symmetry::mirror(Axis::Z));
    assert_eq!(turn.apply(IVec3::X), IVec3::NEG_Z);
    assert_eq!(turn.then(mirror).apply(IVec3::X), IVec3::Z);
    assert_eq!(turn.then(turn.inverse()), Symmetry::IDENTITY);
    assert_eq!(Symmetry::all().count(), 48);
}

#[test]
fn axes_and_faces_are_closed_lists() {
    // These matches have no other arm, as a user's may not.
    let index = |axis| match axis {
        Axis::X => 0,
        Axis::Y => 1,
        Axis::Z => 2,
    };
    let axis = |face| match face {
        Face::NegX | Face::PosX => Axis::X,
        Face::NegY | Face::PosY => Axis::Y,
        Face::NegZ | Face::PosZ => Axis::Z,
    };
    assert_eq!((Axis::ALL.map(index), Axis::ALL.map(Axis::index)), ([0, 1, 2], [0, 1, 2]));
    assert_eq!((Face::ALL, FACES.map(Face::axis)), (FACES, FACES.map(axis)));
    assert_eq!((Face::PosY.normal(), Face::PosY.opposite()), (IVec3::Y, Face::NegY));
    assert_eq!(Axis::Z.faces().map(Face::is_positive), [false, true]);
}

#[test]
fn a_slope_has_its_sections_polygons_and_piece() {
    let side: Section = Shape::SLOPE.section(Face::PosZ);
    assert_eq!((side.area(), Shape::SLOPE.section(Face::NegY)), (16, Section::FULL));
    assert!(Section::FULL.covers(side) && !Section::EMPTY.covers(side) && side.seals_with(side.complement()));
    assert_eq!(Section::all().count(), 738);

    let slanted: Polygon = Shape::SLOPE.polygons().find(|polygon| polygon.face().is_none()).unwrap();
    assert!(slanted.normal().distance(DVec3::new(1.0, 1.0, 0.0).normalize()) < 1e-9);
    assert!(slanted.vertices().all(|vertex: IVec3| vertex.x + vertex.y == QUARTERS));
    let pieces: Vec<ConvexPiece> = Shape::SLOPE.pieces();
    assert_eq!((pieces.len(), pieces[0].vertices().len()), (1, 6));
    assert!(pieces[0].planes().any(|plane: Plane| plane.normal().signum() == IVec3::new(1, 1, 0)));
}
