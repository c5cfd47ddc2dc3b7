//! Which of a list of faces showed when they were last tested.

use std::ops::Range;

use tetravox_chunk::internal::set_bits;

use super::bounds::{FaceBounds, Form};
use super::face_test::FaceTest;

/// So many faces in a row are tested together first.
const RUN: u32 = u16::BITS;

#[derive(Debug)]
struct Run {
    bounds: FaceBounds,
    /// A bit for each face.
    shown: u16,
}

impl Run {
    fn of(faces: &[FaceBounds]) -> Self {
        Self { bounds: faces.iter().copied().fold(faces[0], FaceBounds::union), shown: 0 }
    }
}

/// Its faces are numbered as in their page of the pool.
#[derive(Debug)]
pub(crate) struct Visibility {
    first: u32,
    faces: Box<[FaceBounds]>,
    runs: Box<[Run]>,
}

impl Visibility {
    pub(crate) fn new(first: u32, faces: impl Iterator<Item = FaceBounds>) -> Self {
        let faces = Box::<[_]>::from_iter(faces);
        Self { first, runs: faces.chunks(RUN as usize).map(Run::of).collect(), faces }
    }

    /// Follows its last faces being put in another order.
    pub(crate) fn reorder(&mut self, last_faces: impl ExactSizeIterator<Item = FaceBounds>) {
        let start = self.faces.len() - last_faces.len();
        self.faces[start..].iter_mut().zip(last_faces).for_each(|(old, new)| *old = new);
        for (run, faces) in
            self.runs.iter_mut().zip(self.faces.chunks(RUN as usize)).skip(start / RUN as usize)
        {
            run.bounds = Run::of(faces).bounds;
        }
    }

    /// Picks those of some faces that showed. `pick` is told of each whether it is a triangle.
    pub(crate) fn pick_shown(&self, faces: Range<u32>, mut pick: impl FnMut(u32, bool)) {
        for (run, mask) in self.runs_of(faces) {
            self.pick_bits(run, self.runs[run].shown & mask, &mut pick);
        }
    }

    /// Tests some faces, and picks those that pass. With `skips_shown`, not those that passed last time.
    pub(crate) fn pick_passing(
        &mut self,
        faces: Range<u32>,
        test: &FaceTest<'_>,
        skips_shown: bool,
        mut pick: impl FnMut(u32, bool),
    ) {
        for (run, mask) in self.runs_of(faces) {
            let Run { bounds, shown } = self.runs[run];
            let mut now = 0;
            if shown & mask != 0 || test.passes(&bounds) {
                let faces = &self.faces[run * RUN as usize..];
                for bit in set_bits(u32::from(mask)) {
                    now |= u16::from(test.passes(&faces[bit as usize])) << bit;
                }
            }
            self.runs[run].shown = shown & !mask | now;
            self.pick_bits(run, if skips_shown { now & !shown } else { now }, &mut pick);
        }
    }

    /// The runs that hold some faces, each with a bit for those.
    fn runs_of(&self, faces: Range<u32>) -> impl Iterator<Item = (usize, u16)> + use<> {
        let (start, end) = (faces.start - self.first, faces.end - self.first);
        (start / RUN..end.div_ceil(RUN)).map(move |run| {
            let below = |face: u32| (1u32 << face.saturating_sub(run * RUN).min(RUN)) - 1;
            (run as usize, (below(end) ^ below(start)) as u16)
        })
    }

    #[inline]
    fn pick_bits(&self, run: usize, bits: u16, pick: &mut impl FnMut(u32, bool)) {
        for face in set_bits(u32::from(bits)).map(|bit| run as u32 * RUN + bit as u32) {
            pick(self.first + face, self.faces[face as usize].form == Form::Triangle);
        }
    }
}
