//! The land beside a road or a stream, cut and filled to its banks.

use glam::IVec2;
use rustc_hash::FxHashMap;
use tetravox_world::WorldError;

use super::curve::{Curve, CurveOffset};
use crate::plan::Plan;
use crate::tools::blocks::Blocks;
use crate::tools::land::{CORNERS, Land, Soil, Target, in_column};

/// The deepest cut and the highest fill, in cells.
pub(super) const DEPTH: i32 = 12;
/// How far a bank of that size reaches.
const BANK: f64 = 9.0;

pub(super) struct Earthworks<'a> {
    pub land: Land<'a>,
    pub corners: FxHashMap<IVec2, CurveOffset>,
    pub target: Target,
    /// How far from the curve the ground is level with it.
    flat: f64,
}

impl<'a> Earthworks<'a> {
    pub(super) fn new(
        blocks: &'a Blocks<'a>,
        soil: Soil<'a>,
        curve: &Curve,
        flat: f64,
    ) -> Result<Self, WorldError> {
        let corners = curve.corners(flat, flat + BANK);
        let cells = corners.iter().map(|(&place, beside)| in_column(place, beside.height.round() as i32));
        let (land, mut target) =
            (Land::survey(blocks, soil, &Vec::from_iter(cells), DEPTH)?, Target::default());
        for (&corner, beside) in &corners {
            if beside.distance <= flat {
                target.heights.insert(corner, beside.height);
                target.exact.insert(corner);
            } else if let Some(ground) = land.corner(corner) {
                target.heights.insert(corner, beside.banked(ground));
            }
        }
        Ok(Self { land, corners, target, flat })
    }

    /// The columns whose corners are all level with the curve.
    pub(super) fn flat_columns(&self) -> Vec<(IVec2, [CurveOffset; 4])> {
        let column = |&place: &IVec2| {
            let [a, b, c, d] = CORNERS
                .map(|step| self.corners.get(&(place + step)).filter(|corner| corner.distance <= self.flat));
            Some((place, [*a?, *b?, *c?, *d?]))
        };
        self.corners.keys().filter_map(column).collect()
    }

    /// Moves the ground, and fells the trees that stand on the flat or lose their footing.
    pub(super) fn plan(&self) -> Result<Plan, WorldError> {
        let is_in_the_way = |place: IVec2| {
            let moved = self
                .target
                .heights
                .get(&place)
                .zip(self.land.corner(place))
                .map(|(new, old)| (new - old).abs());
            moved > Some(2.0)
                || self.corners.get(&place).is_some_and(|beside| beside.distance <= self.flat + 1.0)
        };
        let felled = self.land.fell(is_in_the_way);
        felled.blocks().for_each(|(cell, block)| self.land.blocks.assume(cell, block));
        let mut plan = felled;
        plan.extend(self.land.reshape(&self.target)?.blocks());
        Ok(plan)
    }
}
