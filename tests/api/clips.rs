use std::f32::consts::FRAC_PI_2;

use tetravox::prelude::*;
use tetravox::render::{Clip, ModelError};

fn cubes(names: &[&str]) -> Model {
    let stone = tetravox::materials::builtin().get("stone").unwrap();
    let cube = Grid::from_fn([1; 3], |_| stone.into());
    let part = |&name: &&str| {
        let z = if name == "head" { 10.0 } else { 0.0 };
        Part::new(name, &cube).at([-0.5, -0.5, z - 0.5]).about([0.5; 3])
    };
    Model::from_parts(names.iter().map(part)).unwrap()
}

/// How high the part at a z reaches, which is 0.5 at rest.
fn top(pose: &Pose, z: f64) -> f64 {
    let ray = Ray::new([0.0, 100.0, z], DVec3::NEG_Y).unwrap();
    ((100.0 - pose.pick(Instance::at(DVec3::ZERO), ray).unwrap().distance) * 100.0).round() / 100.0
}

fn sampled(clip: &Clip, seconds: f64) -> Pose {
    let mut pose = Pose::new(&cubes(&["body", "head"]));
    clip.sample(seconds, &mut pose).unwrap();
    pose
}

#[test]
fn a_clip_loops_or_holds_its_ends() -> Result<(), ModelError> {
    let keys = [(1.0, Vec3::Y * 2.0), (2.0, Vec3::Y * 8.0)];
    let (once, looping) = (Clip::once(4.0)?.shift("body", keys)?, Clip::looping(4.0)?.shift("body", keys)?);
    let times = [0.0, 1.5, 3.0, 5.5, -1.0, f64::NAN];
    assert_eq!(times.map(|time| top(&sampled(&once, time), 0.0)), [2.5, 5.5, 8.5, 8.5, 2.5, 2.5]);
    assert_eq!(times.map(|time| top(&sampled(&looping, time), 0.0)), [4.5, 5.5, 6.5, 5.5, 6.5, 4.5]);

    let roll =
        Clip::once(1.0)?.turn("body", [(0.0, Quat::IDENTITY), (1.0, Quat::from_rotation_z(FRAC_PI_2))])?;
    assert_eq!(top(&sampled(&roll, 0.5), 0.0), 0.71);
    Ok(())
}

#[test]
fn clips_layer_and_poses_blend_by_the_names_of_parts() -> Result<(), ModelError> {
    let mut raised = sampled(&Clip::looping(1.0)?.shift("body", [(0.5, [0.0, 4.0, 0.0])])?, 0.1);
    Clip::once(1.0)?.shift("head", [(0.0, [0.0, 8.0, 0.0])])?.sample(0.0, &mut raised)?;
    assert_eq!([top(&raised, 0.0), top(&raised, 10.0)], [4.5, 8.5]);

    let mut other = Pose::new(&cubes(&["head", "tail"]));
    other.blend(&raised, f32::NAN);
    other.blend(&raised, 0.25);
    assert_eq!([top(&other, 0.0), top(&other, 10.0)], [0.5, 2.5]);
    let mut rolled = raised.clone();
    rolled.turn("body", Quat::from_rotation_z(FRAC_PI_2))?;
    raised.blend(&rolled, 0.5);
    assert_eq!(top(&raised, 0.0), 4.71);
    Ok(())
}

#[test]
fn a_senseless_clip_says_what_is_wrong() -> Result<(), ModelError> {
    assert!([0.0, -1.0, f64::NAN, f64::INFINITY].iter().all(|&duration| Clip::looping(duration).is_err()));
    let turning = |keys: &[(f64, Quat)]| Clip::once(1.0)?.turn("leg", keys.iter().copied());
    let rest = Quat::IDENTITY;
    for (keys, words) in [
        (&[][..], "no keyframes"),
        (&[(0.5, rest), (0.5, rest)], "must rise"),
        (&[(2.0, rest)], "at 2 s"),
        (&[(f64::NAN, rest)], "must rise"),
        (&[(0.0, Quat::NAN)], "no valid value"),
    ] {
        let message = turning(keys).unwrap_err().to_string();
        assert!(message.contains(words) && message.contains("\"leg\""), "{message}");
    }
    let missing = turning(&[(0.0, rest)])?.sample(0.0, &mut Pose::new(&cubes(&["body"])));
    assert!(matches!(missing, Err(ModelError::UnknownPart { .. })));
    Ok(())
}
