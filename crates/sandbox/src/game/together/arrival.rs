//! Where a player is when they first join: in front of the world's own player, facing them.

use tetravox::net::PlayerId;
use tetravox::prelude::*;

use crate::player::SavedPlayer;

/// In blocks. The first that has room is taken.
const DISTANCES: [f64; 2] = [4.0, 1.5];
/// From the eye, to the middle of the legs.
const LEGS: DVec3 = DVec3::new(0.0, -1.1, 0.0);

/// A newcomer's record is a copy of the world's. This makes it their own.
pub(crate) fn settle(world: &mut World, id: PlayerId) {
    let mut player = SavedPlayer::of(world);
    if player.player == Some(id.to_string()) {
        return;
    }
    let camera = player.camera(world);
    let is_clear = |from: DVec3, step: DVec3| {
        Ray::new(from, step).is_some_and(|ray| matches!(world.read_cast(ray, step.length() + 0.6), Ok(None)))
    };
    // A little to one side, by their ID, so that two newcomers stand apart.
    let aside = (id.0 % 9) as f64 * 0.12 - 0.48;
    let towards = |quarters: u8| {
        let yaw = camera.yaw + aside + f64::from(quarters) * std::f64::consts::FRAC_PI_2;
        DVec3::new(-yaw.sin(), 0.0, -yaw.cos())
    };
    let mut steps =
        DISTANCES.into_iter().flat_map(|distance| [0, 1, 3, 2].map(|quarters| towards(quarters) * distance));
    let step = steps.find(|&step| is_clear(camera.position, step) && is_clear(camera.position + LEGS, step));
    // Nobody stands in the place of a player who has only been saved, and its view is worth having.
    if let Some(step) = step.filter(|_| player.player.is_some()) {
        player.set_camera(&Camera::new(camera.position + step).looking_at(camera.position));
    }
    (player.overview, player.player) = (None, Some(id.to_string()));
    player.store(world);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::world_after;

    #[test]
    fn a_newcomer_faces_the_host_from_a_free_place_and_is_not_moved_again() {
        let mut world = world_after("fill -9 0 -2 9 5 -2 stone");
        let (host, mut record) = (Camera::new([0.5, 1.6, 0.5]), SavedPlayer::default());
        record.set_camera(&host);
        record.player = Some(PlayerId(1).to_string());
        record.store(&mut world);
        let [first, second] = [(); 2].map(|()| {
            settle(&mut world, PlayerId(4));
            SavedPlayer::of(&world).camera(&world)
        });
        assert!(first.position.distance(DVec3::new(-3.5, 1.6, 0.5)) < 1e-9, "{first:?}");
        assert!(first.forward().distance(DVec3::X) < 1e-9);
        assert_eq!(first, second);
    }
}
