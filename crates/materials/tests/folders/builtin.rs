use tetravox_chunk::MaterialDef;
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

/// Saves hold only the names of built-in materials.
#[test]
fn no_released_name_ever_goes() {
    let released = "grass dry_grass forest_floor moss dirt path gravel clay sand snow ice stone dark_stone \
        sandstone red_rock water log birch_log leaves pine_leaves birch_leaves autumn_leaves \
        blossom cobblestone mossy_cobblestone brick stone_brick sandstone_brick paving marble \
        plaster timber_frame planks dark_planks slate roof_tiles shingles thatch iron copper \
        gold cloth glass stained_glass lamp red_lamp green_lamp blue_lamp";
    let materials = builtin();
    for name in released.split(' ') {
        assert!(materials.get(name).is_ok(), "{name}");
    }
}

/// A program from before a material was built in may have its own of that name.
#[test]
fn only_names_newer_than_the_first_release_give_way_and_only_once() {
    let mut is_newer = false;
    for (_, MaterialDef { name, .. }) in builtin().iter() {
        is_newer |= name == "lush_grass";
        let (mut materials, own) = (builtin(), MaterialDef::colored(name, [1, 2, 3]));
        let added = materials.add(own.clone()).ok();
        assert_eq!(added.and_then(|added| materials.definition(added)), is_newer.then_some(&own), "{name}");
        assert!(materials.add(MaterialDef::colored(name, [4, 5, 6])).is_err(), "{name}");
    }
    assert!(is_newer);
}
