//! The animals' animations.

use tetravox::prelude::*;
use tetravox::render::{Clip, ModelError};

use super::animal::Kind;
use crate::game::lumps::SIDES;

type Result<T> = std::result::Result<T, ModelError>;

/// The other two are laid over `idle`.
pub(super) struct Clips {
    pub idle: Clip,
    pub graze: Clip,
    /// A walk, a hop or a flight. Its time is the distance gone, so that feet keep pace with the ground.
    pub go: Clip,
}

impl Clips {
    pub(super) fn of(kind: Kind) -> Result<Self> {
        let (idle, graze, go) = match kind {
            Kind::Sheep => (idle(-0.35)?, nibble(-0.95, 2.5)?, walk(1.0)?),
            Kind::Deer => {
                (idle(-0.8)?, nibble(0.85, 0.0)?.turn("neck", pitches([(0.0, -2.05)]))?, walk(1.7)?)
            }
            Kind::Rabbit => (idle(-0.2)?, nibble(-0.5, 2.0)?, hop()?),
            Kind::Bird => (perch()?, peck()?, flap()?),
        };
        Ok(Self { idle, graze, go })
    }
}

/// Keyframes of turns about x. A positive one lifts what points forwards, and swings a leg forwards.
fn pitches<const N: usize>(keys: [(f64, f32); N]) -> [(f64, Quat); N] {
    keys.map(|(time, angle)| (time, Quat::from_rotation_x(angle)))
}

fn lifts<const N: usize>(keys: [(f64, f32); N]) -> [(f64, Vec3); N] {
    keys.map(|(time, height)| (time, Vec3::Y * height))
}

/// Turns a right part, and the left one as its mirror image.
fn both(clip: Clip, part: &str, keys: &[(f64, Quat)]) -> Result<Clip> {
    SIDES.into_iter().try_fold(clip, |clip, (side, sign)| {
        let mirrored = |&(time, q): &(f64, Quat)| (time, Quat::from_xyzw(q.x, q.y * sign, q.z * sign, q.w));
        clip.turn(&format!("{side} {part}"), keys.iter().map(mirrored))
    })
}

/// Looks left and right, taking `turn` seconds over each move.
fn look_around(turn: f64) -> Result<Clip> {
    let looks = [(1.0, 0.0, 0.5), (2.6, 0.5, 0.0), (4.2, 0.0, -0.45), (6.0, -0.45, 0.0)];
    let keys = looks.into_iter().flat_map(|(time, from, to)| [(time, from), (time + turn, to)]);
    Clip::looping(7.0)?.turn("head", keys.map(|(time, angle)| (time, Quat::from_rotation_y(angle))))
}

/// Looks around, and flicks ears that lean outwards by an angle.
fn idle(lean: f32) -> Result<Clip> {
    let flicks = [(3.3, 0.0), (3.4, 0.4), (3.5, 0.0), (3.6, 0.3), (3.75, 0.0)];
    both(look_around(0.5)?, "ear", &flicks.map(|(time, flick)| (time, Quat::from_rotation_z(lean - flick))))
}

fn nibble(bow: f32, drop: f32) -> Result<Clip> {
    let bites = pitches([(0.0, bow), (0.2, bow + 0.12), (0.4, bow), (0.6, bow + 0.12), (0.8, bow)]);
    Clip::looping(1.4)?.turn("head", bites)?.shift("head", lifts([(0.0, -drop)]))
}

/// Diagonal legs swing together.
fn walk(stride: f64) -> Result<Clip> {
    let legs =
        [("left foreleg", 0.5), ("right foreleg", -0.5), ("left hind leg", -0.5), ("right hind leg", 0.5)];
    let bob = [(0.0, -0.6), (0.25, 0.1), (0.5, -0.6), (0.75, 0.1)].map(|(share, y)| (share * stride, y));
    let clip = Clip::looping(stride)?.shift("body", lifts(bob))?;
    let clip = clip.turn("head", pitches(bob.map(|(time, y)| (time, y * 0.12))))?;
    legs.into_iter()
        .try_fold(clip, |clip, (leg, swing)| clip.turn(leg, pitches([(0.0, swing), (stride / 2.0, -swing)])))
}

fn hop() -> Result<Clip> {
    let clip = Clip::looping(1.0)?
        .shift("body", lifts([(0.0, 0.0), (0.2, 4.0), (0.4, 5.5), (0.6, 4.0), (0.8, 0.0)]))?
        .turn("body", pitches([(0.0, 0.0), (0.15, 0.35), (0.65, -0.3), (0.85, 0.0)]))?
        .turn("head", pitches([(0.0, 0.0)]))?;
    let clip = both(clip, "foreleg", &pitches([(0.0, 0.0), (0.5, 0.9), (0.85, -0.3)]))?;
    let clip = both(clip, "hind leg", &pitches([(0.0, 0.0), (0.25, -1.6), (0.75, 0.0)]))?;
    let ear = |back| Quat::from_rotation_x(back) * Quat::from_rotation_z(-0.2);
    both(clip, "ear", &[(0.3, ear(0.7)), (0.85, ear(0.15))])
}

fn perch() -> Result<Clip> {
    let folded = Quat::from_rotation_y(-1.5) * Quat::from_rotation_x(1.1);
    both(look_around(0.1)?.turn("body", pitches([(0.0, 0.2)]))?, "wing", &[(0.0, folded)])
}

fn peck() -> Result<Clip> {
    let pecks = [(0.0, 0.2), (0.15, -0.75), (0.25, -0.4), (0.35, -0.75), (0.55, 0.2)];
    let clip = Clip::looping(1.9)?.turn("body", pitches(pecks))?;
    both(clip, "leg", &pitches(pecks.map(|(time, angle)| (time, -angle))))
}

/// Five beats and a glide.
fn flap() -> Result<Clip> {
    let beats = (0..10).map(|half| (0.7 * f64::from(half), if half % 2 == 0 { 0.9 } else { -0.6 }));
    let keys =
        beats.chain([(7.0, 0.2), (10.4, 0.15)]).map(|(time, lift)| (time, Quat::from_rotation_z(lift)));
    let clip =
        Clip::looping(11.0)?.turn("body", pitches([(0.0, 0.0)]))?.turn("head", pitches([(0.0, -0.2)]))?;
    both(both(clip, "wing", &Vec::from_iter(keys))?, "leg", &pitches([(0.0, -1.4)]))
}
