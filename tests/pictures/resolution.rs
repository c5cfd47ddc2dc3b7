//! Frames that are drawn small and stretched.

use tetravox::glam::{Vec2, Vec3};
use tetravox::prelude::*;
use tetravox::render::{Quality, Resolution};
use tetravox::scene::{Shading, Size};

use crate::{Studio, assert_alike, rgb};

const SIZE: [u32; 2] = [128, 64];

fn frame(studio: &mut Studio) -> Vec<[u8; 4]> {
    let size = std::mem::replace(&mut studio.size, Size::new(SIZE[0], SIZE[1]).unwrap());
    let frame = studio.frame();
    studio.size = size;
    frame.pixels().to_vec()
}

fn studio() -> Studio {
    let mut studio = Studio::after("fill -1 0 -1 0 1 0 brick", Quality::Low, Shading::Albedo);
    studio.view.distance = 32.0;
    studio.aim([3.0, 2.0, 4.0], DVec3::Y);
    studio
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_frame_at_half_scale_is_the_picture_of_half_the_size_stretched() {
    let mut studio = studio();
    studio.size = Size::new(64, 32).unwrap();
    let small = studio.gpu();
    studio.renderer.set_resolution(Resolution::Scaled(0.5));
    for (place, pixel) in (0..).zip(frame(&mut studio)) {
        let point = Vec2::new((place % SIZE[0]) as f32, (place / SIZE[0]) as f32) / 2.0 - 0.25;
        let at = |step: Vec2| -> Vec3 {
            let texel = (point.floor() + step).clamp(Vec2::ZERO, Vec2::new(63.0, 31.0));
            rgb(small.pixels()[(texel.x + 64.0 * texel.y) as usize])
        };
        let share = point.fract_gl();
        let [upper, lower] = [Vec2::ZERO, Vec2::Y].map(|row| at(row).lerp(at(row + Vec2::X), share.x));
        assert!(rgb(pixel).abs_diff_eq(upper.lerp(lower, share.y), 2.0), "at {point}");
    }
    assert_alike(&small, &studio.gpu(), 0, 0.0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn any_resolution_draws_within_the_limits() {
    let mut studio = studio();
    let scaled = [(0.75, [96, 48]), (-1.0, [32, 16]), (f32::INFINITY, SIZE), (f32::NAN, SIZE)];
    let scaled = scaled.map(|(scale, size)| (Resolution::Scaled(scale), size));
    for (resolution, size) in
        scaled.into_iter().chain([(Resolution::Automatic(0), SIZE), (Resolution::Full, SIZE)])
    {
        studio.renderer.set_resolution(resolution);
        frame(&mut studio);
        assert_eq!(studio.renderer.figures().resolution, size, "{resolution:?}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_automatic_resolution_tries_fewer_pixels_when_frames_are_slow() {
    let mut studio = studio();
    studio.renderer.set_resolution(Resolution::Automatic(60));
    let is_scaled = |_| {
        studio.renderer.update(&studio.world, &studio.view);
        frame(&mut studio);
        std::thread::sleep(std::time::Duration::from_millis(50));
        studio.renderer.figures().resolution != SIZE
    };
    assert!((0..20).any(is_scaled));
}
