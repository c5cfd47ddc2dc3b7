//! Random numbers that follow from a place and a tick, so that no state has to be saved.

use glam::IVec3;

pub(crate) fn random_at(place: IVec3, tick: u64) -> fastrand::Rng {
    let stir =
        |seed: u64, word: i32| fastrand::Rng::with_seed(seed ^ u64::from(word.cast_unsigned())).u64(..);
    fastrand::Rng::with_seed(place.to_array().into_iter().fold(fastrand::Rng::with_seed(tick).u64(..), stir))
}
