use std::collections::HashMap;

use fastrand::Rng;
use glam::{DVec3, IVec3};
use tetravox_chunk::{Block, CellPos, Material, Region};
use tetravox_light::internal::ChunkLight;
use tetravox_shape::internal::SolidExt;
use tetravox_shape::{Face, Section, Shape, Solid};
use tetravox_world::internal::WorldExt;
use tetravox_world::{Area, World};

use crate::{cube, ground};

/// Where blocks are changed: across the corner of eight chunks.
fn site() -> Region {
    Region::new([-9, -6, -9], [8, 6, 8])
}

/// Sky, red, green and blue for every lit cell near the site, one step of one cell at a time.
fn slow_light(world: &World) -> HashMap<CellPos, [u8; 4]> {
    let space = site().grown(16);
    let block = |cell| world.block(cell).unwrap();
    let passes = |from: Section, cell: CellPos, face: Face| {
        space.contains(cell + face.normal())
            && !from.seals_with(block(cell + face.normal()).opaque_section(face.opposite()))
    };
    let mut offers = Vec::new();
    for mut cell in space.cells().filter(|cell| cell.y == space.max().y) {
        offers.push((cell, 0, 15));
        let scatters =
            |block: Block| block.solids().any(|(_, material)| material.is_liquid() || material.is_cutout());
        while !scatters(block(cell)) && passes(block(cell).opaque_section(Face::NegY), cell, Face::NegY) {
            cell.y -= 1;
            offers.push((cell, 0, 15));
        }
    }
    for cell in site().cells() {
        let shade = block(cell).solid_where(|material| material.is_opaque() && !material.glows());
        for (_, material) in block(cell).solids() {
            for (channel, level) in (1..).zip(world.materials().definition(material).unwrap().light) {
                offers.push((cell, channel, level));
                let open = Face::ALL.into_iter().filter(|&face| passes(shade.section(face), cell, face));
                offers.extend(open.map(|face| (cell + face.normal(), channel, level.saturating_sub(1))));
            }
        }
    }
    let (mut light, mut offers) =
        (HashMap::<CellPos, [u8; 4]>::new(), std::collections::VecDeque::from(offers));
    while let Some((cell, channel, level)) = offers.pop_front() {
        let known = &mut light.entry(cell).or_default()[channel];
        if level > *known {
            *known = level;
            let open =
                Face::ALL.into_iter().filter(|&face| passes(block(cell).opaque_section(face), cell, face));
            offers.extend(open.map(|face| (cell + face.normal(), channel, level - 1)));
        }
    }
    light
}

#[test]
fn after_random_edits_light_equals_a_full_recompute_on_both_sides_of_every_border() {
    let (mut world, mut rng) = (ground(), Rng::with_seed(6));
    let names = ["air", "air", "air", "stone", "stone", "brick", "glass", "water", "leaves"];
    let materials = names.map(|name| world.material(name).unwrap());
    world.add_viewer(Area::sphere(DVec3::ZERO, 8.0));
    world.finish_loading();
    for round in 0..6 {
        for _ in 0..1_500 {
            let cell = [rng.i32(-9..=8), rng.i32(-6..=6), rng.i32(-9..=8)];
            // A fold that parts its cell in two has a test of its own.
            let is_whole = |solid: &Solid| solid.split_rest().or(solid.inverted().split_rest()).is_none();
            let solid = Solid::from_id(rng.u16(..))
                .ok()
                .filter(|solid| rng.bool() && is_whole(solid))
                .unwrap_or(Solid::CUBE);
            let [mut material, fill] = [(); 2].map(|()| *rng.choice(&materials).unwrap());
            if round >= 2 && rng.u32(..400) == 0 {
                material = world.material(["lamp", "red_lamp", "blue_lamp"][rng.usize(..3)]).unwrap();
            }
            world.set(cell, Block::from_solid(solid, material, fill)).unwrap();
        }
        world.update();
        let expected = slow_light(&world);
        for position in site().chunks() {
            let light = ChunkLight::compute(&world.surroundings(position).unwrap(), world.materials());
            for cell in position.region().grown(1).intersection(site().grown(15)).unwrap().cells() {
                let found = light.get(cell - position.origin());
                let [sky, rgb @ ..] = expected.get(&cell).copied().unwrap_or_default();
                assert_eq!((found.sky(), found.rgb()), (sky, rgb), "at {cell} in round {round}");
            }
        }
        for cell in site().cells() {
            assert_eq!(world.light(cell).unwrap().sky(), expected.get(&cell).map_or(0, |levels| levels[0]));
        }
    }
}

#[test]
fn a_shaft_that_ends_on_a_chunks_floor_is_lit_and_what_lies_below_is_not() {
    let mut world = ground();
    world.fill(Region::new([3, -96, 3], [3, -1, 3]), Block::AIR).unwrap();
    world.set([3, -200, 3], Block::AIR).unwrap();
    assert_eq!([-96, -200].map(|y| world.light([3, y, 3]).unwrap().sky()), [15, 0]);
    let lid = Block::new(
        Shape::PANEL.transformed(tetravox_shape::Symmetry::turn(tetravox_shape::Axis::X)),
        world.material("planks").unwrap(),
    );
    world.set([3, -2, 3], lid).unwrap();
    assert_eq!(world.light([3, -96, 3]).unwrap().sky(), 0);
}

#[test]
fn a_lamp_fades_a_level_a_cell_in_each_colour_and_goes_out_when_removed() {
    let mut world = ground();
    let (lamp, at) = (cube(&mut world, "red_lamp"), CellPos::new(-2, 1, 30));
    world.set(at, lamp).unwrap();
    let rgb = |world: &mut World, steps: i32| {
        world.light(at + IVec3::new(steps / 2, 0, steps - steps / 2)).unwrap().rgb()
    };
    assert_eq!(
        [0, 1, 2, 14, 15].map(|steps| rgb(&mut world, steps)),
        [[15, 3, 2], [14, 2, 1], [13, 1, 0], [1, 0, 0], [0; 3]]
    );
    world.set(at, Material::AIR).unwrap();
    assert_eq!(rgb(&mut world, 1), [0; 3]);
}

#[test]
fn light_does_not_cross_a_crease_along_the_top_of_a_cell() {
    for (form, is_lit) in [("fold/+y/4040/ac", false), ("fold/+y/4030/ac", true)] {
        let mut world = ground();
        let (lamp, stone) = (cube(&mut world, "lamp"), world.material("stone").unwrap());
        world.fill(Region::new([-1, -9, 0], [1, -9, 0]), Block::AIR).unwrap();
        world.set([0, -9, 0], Block::from_solid(form.parse().unwrap(), stone, Material::AIR)).unwrap();
        world.set([-2, -9, 0], lamp).unwrap();
        assert_ne!(world.light([-1, -9, 0]).unwrap().rgb(), [0; 3]);
        assert_eq!(world.light([1, -9, 0]).unwrap().rgb() != [0; 3], is_lit, "{form}");
    }
}

#[test]
fn light_is_read_through_a_shared_world_as_it_is_after_each_edit() {
    let (mut reading, mut loading) = (ground(), ground());
    reading.add_viewer(Area::sphere([0.0; 3], 0.0));
    reading.finish_loading();
    let edits = [(Region::new([-9, 3, -9], [9, 3, 9]), "stone"), (Region::new([1, 0, 1], [1, 0, 1]), "lamp")];
    for (region, name) in
        edits.into_iter().flat_map(|(region, name)| [0, 500].map(|x| (region.moved(IVec3::X * x), name)))
    {
        for world in [&mut reading, &mut loading] {
            let block = cube(world, name);
            world.fill(region, block).unwrap();
        }
        for cell in [[0, 0, 0], [5, 1, 0], [500, 0, 0]] {
            assert_eq!(reading.read_light(cell).unwrap(), loading.light(cell).unwrap());
        }
    }
    let light = reading.read_light([500, 0, 0]).unwrap();
    assert!(light.sky() == 5 && light.rgb()[0] > 5, "{light:?}");
}
