//! Where trees, bushes and boulders stand.

use glam::{IVec2, IVec3};

use super::arithmetic::{ease, plots};
use super::caves::Hollows;
use super::cover::{Bedrock, SHORE_LINE, TREE_LINE, cover};
use super::fields::Field;
use super::home;
use super::models::{Kind, Model, Models, REACH};
use super::palette::Substance;
use super::survey::{Place, Survey};
use crate::random::{Dice, Lattice};

/// Each square of this side holds at most one prop.
const PLOT: i32 = 8;
/// A prop's centre lies in the first so many corners of its plot, so two are at least 4 blocks apart.
const PLAY: usize = 5;
/// The ground is looked at up to this far from a prop's centre.
pub(super) const FOOTING: i32 = 2;

/// One tree, bush or boulder.
#[derive(Clone, Copy)]
pub(super) struct Prop {
    /// The corner that it stands on.
    pub foot: IVec3,
    kind: Kind,
    variant: usize,
    pub body: Substance,
    pub trunk: Substance,
}

impl Prop {
    pub(super) fn model(self, models: &Models) -> &Model {
        &models.of(self.kind)[self.variant]
    }

    /// The ground's height at a corner, once it is levelled under the prop and banked around that.
    pub(super) fn levelled(self, step: IVec2, height: f64) -> f64 {
        let bank = f64::from((step.abs() - 1).max(IVec2::ZERO).element_sum());
        height.clamp(f64::from(self.foot.y) - bank, f64::from(self.foot.y) + bank)
    }
}

/// The props that may reach the cells from `min` to `max`, in an order that all rectangles share.
pub(super) fn props(survey: &Survey, sites: Lattice, models: &Models, [min, max]: [IVec2; 2]) -> Vec<Prop> {
    let (min, max) = (min - (REACH - 1), max + REACH);

    let prop_in = |plot: IVec2| {
        let mut dice = sites.dice(plot.x, plot.y);
        let center = plot * PLOT + IVec2::new(dice.below(PLAY) as i32, dice.below(PLAY) as i32);
        let center = Some(center).filter(|&center| center.clamp(min, max) == center)?;
        let place = survey.place(center.as_dvec2());
        let (kind, body) = choose(&place, &mut dice)?;
        let foot = IVec3::new(center.x, footing(survey, center, &place)?, center.y);
        let trunk = if kind == Kind::Slender { Substance::BirchLog } else { Substance::Log };
        Some(Prop { foot, kind, variant: dice.below(models.of(kind).len()), body, trunk })
    };
    plots(min, max, IVec2::splat(PLOT)).filter_map(prop_in).collect()
}

/// The height to stand at, unless the place is wet, in the clearing, by a cliff or over a cave.
fn footing(survey: &Survey, center: IVec2, place: &Place) -> Option<i32> {
    let level = (place.height + 0.5).floor();
    let is_firm = |step: IVec2| {
        let near = survey.place((center + step).as_dvec2());
        let is_hollow = Hollows::new(&near).spans().any(|span| f64::from(span.end) > level - 4.0);
        (near.height - level).abs() < 4.5 && !is_hollow
    };
    let is_clear = home::beyond_clearing(center.as_dvec2()).max_element() > REACH.into();
    let mut around = plots(IVec2::splat(-FOOTING), IVec2::splat(FOOTING), IVec2::ONE);
    (level >= 1.0 && is_clear && around.all(is_firm)).then_some(level as i32)
}

/// The leaves of a tree such as might stand at a place.
pub(super) fn crown(place: &Place, dice: &mut Dice) -> Option<Substance> {
    let (kind, body) = choose(place, dice)?;
    let is_in_a_wood = place.fields[Field::Woods] > 0.0 || kind == Kind::Conifer;
    (is_in_a_wood && !matches!(kind, Kind::Lump | Kind::Rock)).then_some(body)
}

fn choose(place: &Place, dice: &mut Dice) -> Option<(Kind, Substance)> {
    let stone = |dice: &mut Dice, probability| {
        let kind = if dice.chance(0.3) { Kind::Rock } else { Kind::Lump };
        let red = Bedrock::under(place) == Bedrock::Red;
        dice.chance(probability).then_some((kind, if red { Substance::RedRock } else { Substance::Stone }))
    };
    match cover(place) {
        _ if place.height < f64::from(SHORE_LINE) + 0.5 => stone(dice, 0.04),
        Substance::Grass | Substance::Moss | Substance::ForestFloor => {
            greenery(place, dice).or_else(|| stone(dice, 0.06))
        }
        Substance::DryGrass if dice.chance(0.1) => Some((Kind::Umbrella, Substance::BirchLeaves)),
        // Levelling would scar the ramps of the dunes.
        Substance::Sand if place.height > place.fields[Field::Lowland] => None,
        Substance::DryGrass | Substance::Sand => stone(dice, 0.04),
        _ => None,
    }
}

fn greenery(place: &Place, dice: &mut Dice) -> Option<(Kind, Substance)> {
    let woods = ease(-0.06, 0.16, place.fields[Field::Woods]);
    let upland = place.fields[Field::Lowland].max(place.peak.map_or(0.0, |_| place.height + 6.0)) / TREE_LINE;
    let grove = place.fields[Field::Grove] + dice.between(-0.22, 0.22);
    if !dice.chance(0.035 + 0.85 * woods.max(0.5 * ease(0.4, 0.7, upland))) {
        let leaves = if dice.chance(0.25) { Substance::Blossom } else { Substance::Leaves };
        return dice.chance(0.07 + 0.5 * woods).then_some((Kind::Lump, leaves));
    }
    Some(if upland > dice.between(0.3, 0.6) || grove < -0.45 {
        (Kind::Conifer, Substance::PineLeaves)
    } else if woods < 0.4 && dice.chance(0.3) {
        (Kind::Broadleaf, Substance::Blossom)
    } else if grove > 0.36 {
        (if dice.chance(0.35) { Kind::Slender } else { Kind::Broadleaf }, Substance::AutumnLeaves)
    } else if grove > 0.16 || dice.chance(0.12) {
        (Kind::Slender, Substance::BirchLeaves)
    } else {
        (Kind::Broadleaf, Substance::Leaves)
    })
}
