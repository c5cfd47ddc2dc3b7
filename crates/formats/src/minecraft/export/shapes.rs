//! The nearest cube, stairs or slab to any solid. Each of those fills some of a cell's eight octants.

use std::sync::LazyLock;

use glam::{DVec3, IVec3};
use tetravox_chunk::internal::SitedProp;
use tetravox_chunk::{CellPos, Region};
use tetravox_shape::{Shape, Solid};

use super::catalogue::Kind;
use crate::minecraft::forms::Form;
use crate::minecraft::state::State;
use crate::stairs;

/// Points along the side of a cell.
const SAMPLES: i32 = 8;
const PER_OCTANT: u32 = (SAMPLES as u32 / 2).pow(3);

struct Candidate {
    kind: Kind,
    /// With their brackets.
    properties: String,
    /// A bit for each octant that it fills.
    octants: u8,
    /// What an import with smoothing makes of it.
    sloped: Solid,
}

static CANDIDATES: LazyLock<Vec<Candidate>> = LazyLock::new(|| {
    let mut all = vec![(Kind::Cube, Form::Cube, String::new())];
    for half in ["bottom", "top"] {
        all.push((Kind::Slab, Form::Slab, format!("[type={half},waterlogged=false]")));
        // A corner has two spellings, and either will do.
        for shape in ["straight", "inner_right", "outer_right"] {
            let stairs = |facing| format!("[facing={facing},half={half},shape={shape},waterlogged=false]");
            all.extend(
                ["north", "east", "south", "west"].map(|facing| (Kind::Stairs, Form::Stairs, stairs(facing))),
            );
        }
    }
    let candidate = |(kind, form, properties): (Kind, Form, String)| {
        let shape: Shape = form.shape(&State::parse(&format!("block{properties}"))).0;
        // The step of outer stairs is a triangle, which takes a little of two more octants.
        let filled = Occupancy::of_solid(shape.into()).counts.map(|count| count > PER_OCTANT * 3 / 4);
        let octants = (0..8).fold(0, |octants, octant| octants | u8::from(filled[octant]) << octant);
        Candidate { kind, properties, octants, sloped: stairs::slope_of(shape).unwrap_or(shape).into() }
    };
    all.into_iter().map(candidate).collect()
});

/// How much of each octant of a cell is filled.
pub(super) struct Occupancy {
    counts: [u32; 8],
    solid: Option<Solid>,
}

impl Occupancy {
    pub(super) fn of_solid(solid: Solid) -> Self {
        Self { solid: Some(solid), ..Self::sampled(|point| solid.contains(point)) }
    }

    pub(super) fn of_prop(sited: &SitedProp<'_>) -> Self {
        Self::sampled(|point| !sited.material_at(point).is_air())
    }

    fn sampled(contains: impl Fn(DVec3) -> bool) -> Self {
        // The points lie on no cut.
        let point = |step: IVec3| (step.as_dvec3() + DVec3::new(0.47, 0.52, 0.56)) / f64::from(SAMPLES);
        let mut counts = [0; 8];
        for step in Region::new([0; 3], [SAMPLES - 1; 3]).cells().map(CellPos::to_ivec3) {
            counts[(step * 2 / SAMPLES).dot(IVec3::new(1, 2, 4)) as usize] +=
                u32::from(contains(point(step)));
        }
        Self { counts, solid: None }
    }

    /// Of the cell, from 0 to 1.
    pub(super) fn share(&self) -> f64 {
        let sampled = f64::from(self.counts.iter().sum::<u32>()) / f64::from(8 * PER_OCTANT);
        self.solid.map_or(sampled, |solid| f64::from(solid.volume()) / f64::from(Solid::CUBE.volume()))
    }

    /// Its kind, its properties, and whether it is exact. `None` for a prop that is too slight to be any.
    pub(super) fn nearest(&self) -> Option<(Kind, String, bool)> {
        // A hole looks worse than a step too many.
        let error = |candidate: &Candidate| -> u32 {
            let of_octant = |octant: usize| match candidate.octants >> octant & 1 {
                1 => PER_OCTANT - self.counts[octant],
                _ => 3 * self.counts[octant],
            };
            (0..8).map(of_octant).sum()
        };
        let best = CANDIDATES
            .iter()
            .min_by_key(|candidate| (Some(candidate.sloped) != self.solid, error(candidate)))?;
        (self.solid.is_some() || self.share() > 1.0 / 32.0)
            .then(|| (best.kind, best.properties.clone(), error(best) == 0))
    }
}
