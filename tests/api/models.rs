use std::f32::consts::FRAC_PI_2;

use tetravox::mesh::Triangles;
use tetravox::prelude::*;

fn cube(world: &mut World) -> Grid {
    let mut grid = Grid::new([1, 1, 1]);
    grid.set([0, 0, 0], world.material("stone").unwrap());
    grid
}

#[test]
fn picking_a_turned_and_scaled_model_is_casting_at_its_blocks() {
    let (mut world, mut rng) = (World::new(Void::new()).unwrap(), fastrand::Rng::with_seed(1));
    let (stone, mut grid) = (world.material("stone").unwrap(), Grid::new([4, 4, 4]));
    for cell in grid.region().cells() {
        let block = Block::new(Shape::from_id(rng.u16(..)).unwrap_or(Shape::AIR), stone);
        grid.set(cell, block);
        world.set(cell, block).unwrap();
    }
    let (model, turn) = (Model::new(&grid), Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), 1.0));
    let instance = Instance::at([1e9, -70.0, 5.0]).about([2.0; 3]).turned(turn).scaled(0.25);
    let mut hits = 0;
    for _ in 0..300 {
        let [from, to] = [40.0, 5.0].map(|span| (DVec3::new(rng.f64(), rng.f64(), rng.f64()) - 0.5) * span);
        let expected = world.read_cast(Ray::new(from + 2.0, to - from).unwrap(), 60.0).unwrap();
        let ray = Ray::new(instance.position + turn.as_dquat() * from * 0.25, turn.as_dquat() * (to - from));
        let pick = model.pick(instance, ray.unwrap());
        assert_eq!(pick.map(|pick| pick.cell), expected.map(|crossing| crossing.cell));
        if let Some((pick, crossing)) = pick.zip(expected) {
            assert!((pick.distance - crossing.distance * 0.25).abs() < 1e-3);
            assert!(pick.normal.distance(turn.as_dquat() * crossing.normal) < 1e-3);
            hits += 1;
        }
    }
    assert!((100..300).contains(&hits), "{hits}");
    assert_eq!(model.pick(instance.scaled(0.0), Ray::new(instance.position, DVec3::X).unwrap()), None);
}

#[test]
fn a_part_goes_with_its_parent_and_turns_about_its_own_pivot() {
    let cube = cube(&mut World::new(Void::new()).unwrap());
    let arm = Part::new("arm", &cube).at([1.0, 0.0, 0.0]);
    let hand = Part::new("hand", &cube).at([4.0, 0.0, 0.0]).about([1.0, 0.0, 0.0]).child_of("arm");
    let mut pose = Pose::new(&Model::from_parts([arm, hand]).unwrap());
    let part_at = |pose: &Pose, x: f64, y: f64| {
        let pick = pose.pick(Instance::at(DVec3::ZERO), Ray::new([x, y, 9.0], DVec3::NEG_Z).unwrap());
        pick.map(|pick| pick.part.to_owned()).unwrap_or_default()
    };
    assert_eq!(part_at(&pose, 4.5, 0.5), "hand");
    pose.turn("arm", Quat::from_rotation_z(FRAC_PI_2)).unwrap();
    assert_eq!([(4.5, 0.5), (0.5, 0.5), (0.5, 3.5)].map(|(x, y)| part_at(&pose, x, y)), ["", "arm", "hand"]);
    pose.turn("hand", Quat::from_rotation_z(FRAC_PI_2)).unwrap();
    pose.shift("hand", [2.0, 0.0, 0.0]).unwrap();
    assert_eq!(part_at(&pose, 1.5, 5.5), "hand");
    assert!(pose.turn("hnad", Quat::IDENTITY).unwrap_err().to_string().ends_with("did you mean hand?"));
}

#[test]
fn parts_with_one_name_or_a_later_parent_are_refused() {
    let cube = cube(&mut World::new(Void::new()).unwrap());
    let [head, body] = ["head", "body"].map(|name| Part::new(name, &cube));
    let error = |parts: [Part; 2]| Model::from_parts(parts).unwrap_err().to_string();
    assert!(error([body.clone(), body.clone()]).contains("named \"body\""));
    assert!(error([head.child_of("body"), body]).contains("listed before"));
}

#[test]
fn triangles_that_do_not_add_up_are_refused() {
    let error = |spoil: fn(&mut Triangles)| {
        let mut triangles = Triangles::default();
        (triangles.positions, triangles.indices) = (vec![[0.0; 3]; 3], vec![0, 1, 2]);
        spoil(&mut triangles);
        Mesh::new(&triangles).unwrap_err().to_string()
    };
    assert!(error(|it| it.indices[1] = 3).contains("index 3 is past the 3 positions"));
    assert!(error(|it| it.indices.push(0)).contains("4 indices"));
    assert!(error(|it| it.uvs.push([0.0; 2])).contains("1 UVs for 3 positions"));
    assert!(error(|it| it.positions[2][0] = f32::NAN).contains("NaN"));
}
