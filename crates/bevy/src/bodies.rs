//! The engine's walking body as a component.

use bevy::prelude::*;
use tetravox::physics::{Body, Intent};

use crate::world::{VoxelWorld, to_bevy, to_engine};

/// A box that walks, jumps, climbs and swims among the true shapes. It waits wherever the world is not loaded.
///
/// Its `Transform` is at its feet, and setting that teleports it. Its entity must have no parent.
#[derive(Component, Clone, Debug, Deref, DerefMut)]
#[require(Transform, Visibility, BodyIntent)]
pub struct VoxelBody {
    #[deref]
    body: Body,
    /// The translation that it was last given. Any other was set by the game.
    written: Option<Vec3>,
}

impl Default for VoxelBody {
    fn default() -> Self {
        Self { body: Body::new([0.0; 3]).expect("the origin is in the world"), written: None }
    }
}

/// What a [`VoxelBody`] tries to do, until it is told otherwise.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BodyIntent {
    /// Where it goes. A length under 1 is part speed.
    pub direction: Vec3,
    /// Jumps, or rises in a liquid.
    pub jump: bool,
    /// Crouches and stops at edges, or sinks in a liquid.
    pub crouch: bool,
    /// Goes faster.
    pub sprint: bool,
}

/// Keeps a child of a [`VoxelBody`], such as a camera, at the body's eye. That glides over ledges.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct BodyEye;

type Eyes<'w, 's> =
    Query<'w, 's, (&'static ChildOf, &'static mut Transform), (With<BodyEye>, Without<VoxelBody>)>;

pub(crate) fn advance(
    world: Res<VoxelWorld>,
    time: Res<Time>,
    mut bodies: Query<(&mut VoxelBody, &BodyIntent, &mut Transform)>,
    mut eyes: Eyes,
) {
    bodies.par_iter_mut().for_each(|(mut body, wish, mut transform)| {
        if body.written != Some(transform.translation)
            && let Err(error) = body.teleport(to_engine(transform.translation))
        {
            warn!("a body cannot go to {}: {error}", transform.translation);
        }
        let mut intent = Intent::towards(to_engine(wish.direction));
        (intent.jump, intent.crouch, intent.sprint) = (wish.jump, wish.crouch, wish.sprint);
        body.advance(&world, intent, time.delta_secs_f64());
        transform.translation = to_bevy(body.drawn_position());
        body.written = Some(transform.translation);
    });
    for (child_of, mut eye) in &mut eyes {
        if let Ok((body, _, feet)) = bodies.get(child_of.parent()) {
            eye.translation =
                feet.rotation.inverse() * to_bevy(body.drawn_eye() - body.drawn_position()) / feet.scale;
        }
    }
}
