//! Which chunks a camera may see: frustum culling, and cave culling by a breadth-first search.

use std::collections::VecDeque;

use glam::{DVec3, IVec3, Mat4, Vec3, Vec4};
use tetravox_chunk::{CHUNK_SIZE, CellPos, ChunkPos};
use tetravox_mesh::internal::Connectivity;
use tetravox_shape::Face;

/// The left, right, bottom and top planes of what a matrix shows, by the Gribb–Hartmann method. Their normals point
/// inwards, and are not of unit length.
pub(super) fn side_planes(to_clip: Mat4) -> [Vec4; 4] {
    let [x, y, w] = [0, 1, 3].map(|row| to_clip.row(row));
    [w + x, w - x, w + y, w - y]
}

/// A view frustum for testing boxes. It has no near or far plane.
pub(crate) struct Frustum([Vec4; 4]);

impl Frustum {
    pub(crate) fn new(to_clip: Mat4) -> Self {
        Self(side_planes(to_clip))
    }

    /// Whether any of a box, given by its middle and half its size, might show.
    #[inline]
    pub(crate) fn touches(&self, middle: Vec3, half: Vec3) -> bool {
        self.0.iter().all(|side| side.dot(middle.extend(1.0)) + side.truncate().abs().dot(half) >= 0.0)
    }
}

/// Half a chunk, and the hair by which its faces overlap their neighbours'.
pub(crate) const HALF_CHUNK: Vec3 = Vec3::splat(CHUNK_SIZE as f32 / 2.0 + 0.25);

/// Where a chunk's middle lies from the eye.
#[inline]
pub(crate) fn chunk_middle(position: ChunkPos, eye: DVec3) -> Vec3 {
    (position.origin().corner() - eye).as_vec3() + CHUNK_SIZE as f32 / 2.0
}

/// A walk outwards from the eye's chunk through the faces that see one another.
#[derive(Default)]
pub(crate) struct ChunkSearch {
    /// For each chunk of a cube around the eye, the faces by which sight has entered it.
    entries: Vec<u8>,
    queue: VecDeque<IVec3>,
}

impl ChunkSearch {
    /// Visits the chunks that may show, so that none comes after one that it hides. `visit` says what can be
    /// seen through each.
    pub(crate) fn run(
        &mut self,
        eye: DVec3,
        distance: f32,
        frustum: &Frustum,
        mut visit: impl FnMut(ChunkPos) -> Connectivity,
    ) {
        let home = CellPos::containing(eye).chunk();
        let home_middle = chunk_middle(home, eye);
        let reach = (distance / CHUNK_SIZE as f32) as i32 + 3;
        let side = 2 * reach + 1;
        let slot = |step: IVec3| (step + reach).dot(IVec3::new(1, side, side * side)) as usize;
        self.entries.clear();
        self.entries.resize(side.pow(3) as usize, 0);
        self.queue.push_back(IVec3::ZERO);

        // A line of sight only ever moves away from home, so the queue holds every way into a chunk before it.
        while let Some(step) = self.queue.pop_front() {
            let connectivity = visit(home + step);
            let entries = self.entries[slot(step)];
            let entered = Face::ALL.into_iter().filter(|entry| entries >> entry.index() & 1 == 1);
            for exit in Face::ALL.into_iter().filter(|exit| step.dot(exit.normal()) >= 0) {
                if step != IVec3::ZERO && !entered.clone().any(|entry| connectivity.joins(entry, exit)) {
                    continue;
                }
                let next = step + exit.normal();
                let next_entries = &mut self.entries[slot(next)];
                let middle = home_middle + (next * CHUNK_SIZE).as_vec3();
                let is_near =
                    (middle.abs() - HALF_CHUNK).max(Vec3::ZERO).length_squared() <= distance * distance;
                if *next_entries == 0 && is_near && frustum.touches(middle, HALF_CHUNK) {
                    self.queue.push_back(next);
                }
                *next_entries |= 1 << exit.opposite().index();
            }
        }
    }
}
