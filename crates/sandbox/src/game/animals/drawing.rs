//! Drawing animals: each kind's model with its clips.

use anyhow::Result;
use tetravox::glam::EulerRot;
use tetravox::prelude::*;
use tetravox::render::Extras;

use super::animal::{Animal, Kind};
use super::clips::Clips;
use super::models::{self, Palette};

/// Each is made when it is first drawn.
#[derive(Default)]
pub(super) struct ModelCache([Option<AnimatedModel>; Kind::ALL.len()]);

impl ModelCache {
    pub(super) fn of(&mut self, kind: Kind, world: &mut World) -> Result<&AnimatedModel> {
        // A world whose list is full gives away the places of colours that no block has.
        let is_kept = |color: &Material| world.renew_material(*color).is_ok_and(|now| now == *color);
        let place = &mut self.0[kind as usize];
        let kept = place.take().and_then(|model| model.palette.iter().all(is_kept).then_some(model));
        Ok(place.insert(kept.map_or_else(|| AnimatedModel::new(kind, world), Ok)?))
    }
}

pub(super) struct AnimatedModel {
    model: Model,
    palette: Palette,
    clips: Clips,
}

impl AnimatedModel {
    fn new(kind: Kind, world: &mut World) -> Result<Self> {
        let mut palette = Palette::default();
        for (material, color) in palette.iter_mut().zip(models::colors(kind)) {
            *material = world.material(color)?;
        }
        Ok(Self { model: Model::from_parts(models::parts(kind, palette))?, palette, clips: Clips::of(kind)? })
    }

    pub(super) fn draw(&self, animal: &Animal, feet: DVec3, extras: &mut Extras) -> Result<()> {
        let (Clips { idle, graze, go }, posture) = (&self.clips, animal.posture);
        let mut pose = Pose::new(&self.model);
        idle.sample(posture.seconds, &mut pose)?;
        for (clip, time, share) in
            [(graze, posture.seconds, posture.grazing), (go, posture.distance, posture.moving)]
        {
            if share > 0.01 {
                let mut layer = pose.clone();
                clip.sample(time, &mut layer)?;
                pose.blend(&layer, share as f32);
            }
        }
        let turn =
            Quat::from_euler(EulerRot::YXZ, animal.heading as f32, posture.pitch as f32, posture.roll as f32);
        let scale = models::scale(animal.kind) * posture.size as f32;
        if scale > 0.0 {
            extras.posed(&pose, Instance::at(feet - DVec3::Y * posture.sink).turned(turn).scaled(scale));
        }
        Ok(())
    }
}
