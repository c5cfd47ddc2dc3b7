use glam::DVec3;
use tetravox_chunk::internal::TextureAxes;
use tetravox_chunk::{Material, MaterialDef, MaterialError, Materials};
use tetravox_shape::Shape;

#[test]
fn names_match_in_any_case_and_a_typo_gets_a_suggestion() {
    let mut materials = Materials::new();
    let stone = materials.add(MaterialDef::colored("Stone", [9; 3])).unwrap();
    assert_eq!(materials.get("STONE"), Ok(stone));
    assert_eq!(materials.add(MaterialDef::colored("stone", [9; 3])), Ok(stone));
    assert_eq!(
        materials.add(MaterialDef::colored("stone", [1; 3])),
        Err(MaterialError::Taken("stone".into()))
    );
    let typo = materials.get("stoen");
    assert!(
        matches!(typo, Err(MaterialError::Unknown { name, nearest, .. }) if name == "stoen" && nearest == "stone")
    );
    assert_eq!(materials.resolve("#FF8000"), materials.resolve("#ff8000"));
    assert!(materials.resolve("#+f8000").is_err());
}

#[test]
fn a_full_list_refuses_more_and_keeps_what_it_has() {
    let mut materials = Materials::new();
    let mut add = |number: usize| materials.resolve(&format!("#{number:06x}"));
    assert!((1..Material::LIMIT).all(|number| add(number).is_ok_and(|material| material.index() == number)));
    assert_eq!(add(Material::LIMIT), Err(MaterialError::TooMany));
    assert!(add(1).is_ok());
}

#[test]
fn textures_are_unstretched_and_level_on_every_slope() {
    for normal in Shape::all().step_by(7).flat_map(Shape::polygons).map(|polygon| polygon.normal()) {
        let axes = TextureAxes::of(normal);
        let (first, second) = normal.any_orthonormal_pair();
        for step in [first, second, (first + second).normalize()] {
            assert!((axes.project(step).length() - 1.0).abs() < 2e-3, "{normal}");
        }
        let level = normal.cross(DVec3::Y).normalize_or(DVec3::X);
        assert!(axes.project(level).y.abs() < 2e-3 && axes.down.y <= 0, "{normal}");
    }
}
