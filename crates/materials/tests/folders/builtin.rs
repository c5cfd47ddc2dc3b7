use tetravox_materials::{Image, builtin};

#[test]
fn there_are_at_least_32_and_every_texture_decodes() {
    let materials = builtin();
    assert!(materials.iter().len() > 32);
    for (_, material) in materials.iter() {
        for texture in [&material.top, &material.side, &material.bottom].into_iter().flatten() {
            assert!(Image::decode(texture).is_ok(), "{}", material.name);
        }
    }
}

#[test]
fn those_that_scripts_rely_on_behave_as_their_names_say() {
    let get = |name| builtin().get(name).unwrap();
    for name in ["stone", "dirt", "grass", "sand", "brick", "planks"] {
        assert!(get(name).is_opaque() && get(name).is_solid() && !get(name).glows(), "{name}");
    }
    assert!(get("air").is_air() && get("lamp").glows() && get("water").is_liquid());
    assert!(get("glass").is_solid() && !get("glass").is_opaque());
}
