use tetravox::prelude::*;
use tetravox::scene::{Emitter, Looks, ParticleStyle, Particles, mean_color};

fn white() -> ParticleStyle {
    ParticleStyle::new([1.0; 4])
}

fn run(particles: &mut Particles, world: &World, frames: usize) {
    (0..frames).for_each(|_| particles.update(world, 1.0 / 60.0));
}

#[test]
fn particles_fall_slow_down_fade_and_die() {
    let world = World::new(Void::new()).unwrap();
    let after_a_second = |style: ParticleStyle| {
        let mut particles = Particles::new(1);
        particles.burst(&style.moving([4.0, 0.0, 0.0], 0.0).lasting(3.0), DVec3::ZERO, 1);
        run(&mut particles, &world, 60);
        let seen = particles.iter().next().unwrap();
        run(&mut particles, &world, 121);
        assert!(particles.is_empty());
        seen
    };
    assert!(after_a_second(white().with_gravity(10.0)).position.distance(DVec3::new(4.0, -5.0, 0.0)) < 1e-6);
    assert!((after_a_second(white().with_drag(2.0)).position.x - 2.0 * (1.0 - (-2f64).exp())).abs() < 1e-3);
    let faded = after_a_second(white().fading_to([0.0; 4]).sized(1.0, 0.0));
    assert!((0.5..0.67).contains(&faded.color.w) && (0.33..0.67).contains(&faded.size), "{faded:?}");
}

#[test]
fn particles_bounce_off_a_slope_and_never_get_under_it() {
    let mut world = World::new(Flat::new()).unwrap();
    let stone = world.material("stone").unwrap();
    world.load(Region::new([-31; 3], [31; 3])).unwrap();
    world.fill(Region::new([-2, 0, -2], [2, 0, 2]), Block::new(Shape::SLOPE, stone)).unwrap();
    let style = white().lasting(9.0).with_gravity(20.0).bouncing(0.5);

    let mut one = Particles::new(1);
    one.burst(&style.moving(Vec3::ZERO, 0.0), [0.5, 2.0, 0.5], 1);
    run(&mut one, &world, 28);
    assert!((one.iter().next().unwrap().position - 0.5).with_y(0.0).length() > 0.1);

    let mut many = Particles::new(1);
    many.burst(&style.moving(Vec3::ZERO, 6.0), [0.5, 2.0, 0.5], 300);
    many.burst(&style, [0.5, -2.0, 0.5], 50);
    run(&mut many, &world, 240);
    assert_eq!(many.len(), 300);
    for particle in many.iter() {
        let cell = CellPos::containing(particle.position);
        assert!(world.block(cell).unwrap().material_at(particle.position - cell.corner()).is_air());
        assert!(particle.position.y < 1.1);
    }
}

#[test]
fn a_seed_decides_the_particles_and_the_oldest_make_room() {
    let burst = |seed| {
        let mut particles = Particles::new(seed).with_limit(10);
        particles.burst(&white().within(1.0), [50.0; 3], usize::MAX);
        particles.burst(&white().within(1.0), DVec3::ZERO, 4);
        Vec::from_iter(particles.iter().map(|particle| particle.position))
    };
    assert!(burst(1) == burst(1) && burst(1) != burst(2));
    assert_eq!(Vec::from_iter(burst(1).iter().map(|at| at.x < 2.0)), [&[false; 6][..], &[true; 4]].concat());
}

#[test]
fn an_emitter_keeps_its_rate_at_any_frame_rate_and_leaves_a_trail() {
    for frames in [4, 256] {
        let (mut particles, mut emitter) = (Particles::new(1), Emitter::new(white(), 24.0));
        (0..frames).for_each(|_| emitter.emit(&mut particles, DVec3::ZERO, 1.0 / f64::from(frames)));
        assert_eq!(particles.len(), 24);
        particles.clear();
        emitter.emit(&mut particles, [3.0, 0.0, 0.0], 0.125);
        assert_eq!(
            Vec::from_iter(particles.iter().map(|particle| particle.position.x.round())),
            [3.0, 2.0, 1.0]
        );
    }
}

#[test]
fn senseless_numbers_make_no_particles_and_huge_ones_do_no_harm() {
    let (world, mut particles) = (World::new(Flat::new()).unwrap(), Particles::new(1));
    particles.burst(&white(), DVec3::NAN, 5);
    particles.burst(&white().lasting(0.0), DVec3::ZERO, 5);
    particles.burst(&white().with_gravity(f32::NAN), DVec3::ZERO, 5);
    for (rate, seconds) in [(f64::NAN, 1.0), (f64::INFINITY, 1.0), (-5.0, -1.0)] {
        Emitter::new(white(), rate).emit(&mut particles, DVec3::ZERO, seconds);
    }
    assert!(particles.is_empty());
    let wild = white().moving(Vec3::MAX, f32::MAX).with_gravity(f32::MAX).lasting(f32::MAX).bouncing(9.0);
    particles.burst(&wild, DVec3::ZERO, 5);
    [f64::NAN, -1.0, 1e30].into_iter().for_each(|seconds| particles.update(&world, seconds));
    assert!(particles.len() == 5 && particles.iter().all(|particle| particle.position.is_finite()));
    particles.update(&world, f64::INFINITY);
    assert!(particles.is_empty());
}

#[test]
fn a_materials_mean_colour_is_that_of_its_looks() {
    let materials = tetravox::materials::builtin();
    let looks = Looks::new(&materials);
    for (material, _) in materials.iter() {
        assert_eq!(mean_color(&materials, material), looks.mean_color(material));
    }
    let grass = materials.get("grass").unwrap();
    assert!(mean_color(&materials, grass).y > 1.2 * mean_color(&materials, grass).x);
    assert_eq!(mean_color(&Materials::new(), grass).to_array(), [1.0; 4]);
}
