use glam::DVec3;

use super::*;
use crate::scene::Camera;

fn hum() -> Sound {
    Sound::from_samples(8000, [0.5; 800]).unwrap()
}

/// What each ear hears once every change has settled.
fn settled(speakers: &mut Speakers, camera: Camera) -> [f32; 2] {
    speakers.listen(&camera);
    *speakers.mix(0.05).last().unwrap()
}

#[test]
fn a_sound_is_on_its_side_and_fades_with_distance_anywhere_in_the_world() {
    for origin in [DVec3::ZERO, DVec3::splat(1e9)] {
        let (mut speakers, mut camera) = (Speakers::offline(), Camera::new(origin));
        let voice = speakers.play_at(&hum().looping().with_reach(20.0), origin + DVec3::X * 3.0);
        let [left, right] = settled(&mut speakers, camera);
        assert!(right > 0.1 && right > 2.0 * left, "{left} {right}");
        camera.turn(std::f64::consts::PI, 0.0);
        assert!((settled(&mut speakers, camera)[0] - right).abs() < 1e-4);
        let mut left_at = |distance: f64| {
            speakers.move_to(voice, origin + DVec3::X * distance);
            settled(&mut speakers, camera)[0]
        };
        assert!((1e-3..right / 2.0).contains(&left_at(10.0)));
        assert_eq!([left_at(21.0), left_at(f64::NAN)], [0.0; 2]);
    }
}

#[test]
fn a_voice_ends_with_its_sound_and_a_loop_when_it_is_stopped() {
    let mut speakers = Speakers::offline();
    let [once, looping] = [hum(), hum().looping().with_volume(0.5)].map(|sound| speakers.play(&sound));
    assert!((speakers.mix(0.3).last().unwrap()[0] - 0.25).abs() < 1e-3);
    assert!(!speakers.is_playing(once) && speakers.is_playing(looping));
    speakers.stop(looping);
    assert_eq!(settled(&mut speakers, Camera::default()), [0.0; 2]);
    assert!(!speakers.is_playing(looping));
}

#[test]
fn voices_past_the_limit_are_left_out_and_finished_ones_make_room() {
    let mut speakers = Speakers::offline();
    for _ in 0..2 {
        let voices = Vec::from_iter((0..200).map(|_| speakers.play_at(&hum(), DVec3::X)));
        assert_eq!(voices.into_iter().filter(|&voice| speakers.is_playing(voice)).count(), 128);
        (0..4).for_each(|_| _ = settled(&mut speakers, Camera::default()));
    }
}

#[test]
fn a_wav_file_plays_and_anything_else_is_refused() {
    let words = [16, 1 | 1 << 16, 8000, 16_000, 2 | 16 << 16].map(u32::to_le_bytes);
    let samples = [16_384i16.to_le_bytes(); 800];
    let parts: [&[u8]; 7] = [
        b"RIFF",
        &1636u32.to_le_bytes(),
        b"WAVEfmt ",
        words.as_flattened(),
        b"data",
        &1600u32.to_le_bytes(),
        samples.as_flattened(),
    ];
    let mut speakers = Speakers::offline();
    speakers.play(&Sound::decode(&parts.concat()).unwrap());
    assert!((settled(&mut speakers, Camera::default())[1] - 0.5).abs() < 1e-3);
    let bad = [
        Sound::decode(b"RIFF"),
        Sound::from_samples(0, [0.0]),
        Sound::from_samples(8000, [f32::NAN]),
        Sound::from_samples(8000, []),
    ];
    assert!(bad.iter().all(|sound| matches!(sound, Err(SoundError::Unusable(_)))));
}
