//! Keyframe animation of a model's parts.

use glam::{Quat, Vec3, Vec4};

use super::model::ModelError;
use super::pose::Pose;

/// Keyframes that turn and shift named parts. A clip fits every model that has those parts.
///
/// Between two keyframes, shifts are interpolated linearly and turns by slerp, the shorter way round. Times are in
/// seconds.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Clip {
    duration: f64,
    loops: bool,
    turns: Vec<Track<Quat>>,
    shifts: Vec<Track<Vec3>>,
}

#[derive(Clone, Debug, PartialEq)]
struct Track<T> {
    part: String,
    /// At least one, in order of time.
    keys: Vec<(f64, T)>,
}

impl Clip {
    /// A clip that repeats. A part goes on from its last keyframe to its first.
    ///
    /// # Errors
    /// When the duration is not a positive number.
    pub fn looping(duration: f64) -> Result<Self, ModelError> {
        Ok(Self { loops: true, ..Self::once(duration)? })
    }

    /// A clip that plays once. A part rests at its first keyframe until then, and stays at its last.
    ///
    /// # Errors
    /// When the duration is not a positive number.
    pub fn once(duration: f64) -> Result<Self, ModelError> {
        if !(duration.is_finite() && duration > 0.0) {
            return Err(ModelError::Clip(format!("it lasts {duration} s, and must last more than 0")));
        }
        Ok(Self { duration, loops: false, turns: Vec::new(), shifts: Vec::new() })
    }

    /// With a part's [turns](Pose::turn) at some times, in place of any that it had.
    ///
    /// # Errors
    /// When there are no keyframes, their times do not rise within the duration, or one is no rotation.
    pub fn turn(
        mut self,
        part: &str,
        keys: impl IntoIterator<Item = (f64, Quat)>,
    ) -> Result<Self, ModelError> {
        let unit = |(time, turn): (f64, Quat)| (time, Vec4::from(turn).try_normalize().map(Quat::from_vec4));
        Track::new(part, keys.into_iter().map(unit), self.duration)?.put_in(&mut self.turns);
        Ok(self)
    }

    /// With a part's [shifts](Pose::shift) at some times, in place of any that it had.
    ///
    /// # Errors
    /// When there are no keyframes, their times do not rise within the duration, or one is not finite.
    pub fn shift(
        mut self,
        part: &str,
        keys: impl IntoIterator<Item = (f64, impl Into<Vec3>)>,
    ) -> Result<Self, ModelError> {
        let keys =
            keys.into_iter().map(|(time, shift)| (time, Some(shift.into()).filter(|to| to.is_finite())));
        Track::new(part, keys, self.duration)?.put_in(&mut self.shifts);
        Ok(self)
    }

    /// How long it plays, or takes to repeat.
    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// Evaluates the clip at a time, and writes the result into a pose. What it has no keyframes for stays as it is, so
    /// one clip can be laid over another. A time that is NaN counts as 0.
    ///
    /// # Errors
    /// When the pose's model lacks one of the parts.
    pub fn sample(&self, seconds: f64, pose: &mut Pose) -> Result<(), ModelError> {
        let time = if self.loops { seconds.rem_euclid(self.duration) } else { seconds };
        let (time, period) = (if time.is_nan() { 0.0 } else { time }, self.loops.then_some(self.duration));
        for track in &self.turns {
            pose.turn(&track.part, track.at(time, period, Quat::slerp))?;
        }
        for track in &self.shifts {
            pose.shift(&track.part, track.at(time, period, Vec3::lerp))?;
        }
        Ok(())
    }
}

impl<T: Copy> Track<T> {
    /// A key's value is `None` if it is of no use.
    fn new(
        part: &str,
        given: impl Iterator<Item = (f64, Option<T>)>,
        duration: f64,
    ) -> Result<Self, ModelError> {
        let refused = |why: String| ModelError::Clip(format!("the part {part:?} {why}"));
        let mut keys = Vec::<(f64, T)>::new();
        for (time, value) in given {
            if !(0.0..=duration).contains(&time) || keys.last().is_some_and(|last| last.0 >= time) {
                return Err(refused(format!(
                    "has a keyframe at {time} s: times must rise from 0 to {duration}"
                )));
            }
            keys.push((time, value.ok_or_else(|| refused(format!("has no valid value at {time} s")))?));
        }
        if keys.is_empty() {
            return Err(refused("has no keyframes: give it at least one".into()));
        }
        Ok(Self { part: part.to_owned(), keys })
    }

    fn put_in(self, tracks: &mut Vec<Self>) {
        tracks.retain(|track| track.part != self.part);
        tracks.push(self);
    }

    fn at(&self, time: f64, period: Option<f64>, mix: impl Fn(T, T, f32) -> T) -> T {
        let (first, last) = (self.keys[0], self.keys[self.keys.len() - 1]);
        let next = self.keys.partition_point(|key| key.0 <= time);
        let (from, to) = match period {
            _ if (1..self.keys.len()).contains(&next) => (self.keys[next - 1], self.keys[next]),
            None => return if next == 0 { first.1 } else { last.1 },
            Some(period) if next == 0 => ((last.0 - period, last.1), first),
            Some(period) => (last, (first.0 + period, first.1)),
        };
        if to.0 > from.0 { mix(from.1, to.1, ((time - from.0) / (to.0 - from.0)) as f32) } else { to.1 }
    }
}
