use tetravox_chunk::{Block, Grid, PropDef};
use tetravox_store::{check, open, repair};
use tetravox_world::World;

use crate::place::{Place, put};

fn define(world: &mut World) -> Block {
    let gold = world.material("gold").unwrap();
    let prop = world.add_prop(PropDef::new("idol", 2, Grid::from_fn([2; 3], |_| gold.into()))).unwrap();
    world.materials().prop_block(prop)
}

#[test]
fn a_prop_whose_definition_is_damaged_or_gone_is_a_placeholder_until_it_is_defined_again() {
    let harms: [fn(&Place); 2] = [
        |place| place.flip_bit("meta", "key = 'prop.idol'"),
        |place| {
            place.sql("DELETE FROM meta WHERE key = 'prop.idol'");
            assert_ne!(repair(&place.path).unwrap().damage, []);
        },
    ];
    for harm in harms {
        let place = Place::built();
        let (mut world, file) = open(&place.path).unwrap();
        let block = define(&mut world);
        world.set([1, 0, 0], block).unwrap();
        world.save().unwrap();
        drop((world, file));
        harm(&place);

        let resolution = |world: &World| {
            let definition = world
                .materials()
                .prop_definition(world.read_block([1, 0, 0]).unwrap().prop().unwrap().prop());
            assert_eq!(definition.name, "idol");
            definition.resolution
        };
        let (mut world, file) = open(&place.path).unwrap();
        assert_eq!(resolution(&world), 8);
        put(&mut world, [2, 0, 0], "brick");
        world.save().unwrap();
        assert_eq!(resolution(&place.read()), 8);
        define(&mut world);
        world.save().unwrap();
        drop((world, file));
        assert_eq!((resolution(&place.read()), check(&place.path).unwrap().damage), (2, vec![]));
    }
}
