//! Which materials one building uses.

use super::Style;
use super::kit::Mat::{self, *};
use crate::random::Rng;

#[derive(Clone, Copy)]
pub(super) struct Palette {
    pub style: Style,
    /// Plinths, steps and chimneys.
    pub footing: Mat,
    /// The walls of the ground floor.
    pub wall: Mat,
    /// The walls above it, and gables.
    pub upper: Mat,
    /// Corner posts, quoins and sills.
    pub trim: Mat,
    /// Of a flat roof, its dome.
    pub roof: Mat,
    /// Shutters.
    pub paint: Mat,
    /// Dressed stone, for chapels, towers and ruins.
    pub masonry: Mat,
}

impl Palette {
    pub(super) fn choose(style: Style, rng: &mut Rng) -> Self {
        let mut pick = |choices: &[Mat]| choices[rng.below(choices.len())];
        let (footing, masonry) = match style {
            Style::Adobe => (pick(&[SandstoneBrick, RedRock]), SandstoneBrick),
            _ => (pick(&[Cobblestone, Cobblestone, MossyCobblestone]), StoneBrick),
        };
        let wall = pick(match style {
            Style::Timber => &[Plaster, Plaster, TimberFrame, TimberFrame, Brick],
            Style::Stone => &[Cobblestone, StoneBrick, StoneBrick, Plaster],
            Style::Log => &[Log],
            Style::Adobe => &[Plaster, Plaster, SandstoneBrick, Clay],
        });
        let (upper, trim, roof) = match style {
            Style::Timber => (TimberFrame, DarkPlanks, pick(&[Thatch, RoofTiles])),
            Style::Stone => (wall, if wall == StoneBrick { Stone } else { StoneBrick }, Slate),
            Style::Log => (pick(&[Planks, Planks, Log]), DarkPlanks, pick(&[Shingles, Moss])),
            Style::Adobe => (wall, Sandstone, pick(&[Marble, Copper, Copper, Plaster])),
        };
        Self {
            style,
            footing,
            wall,
            upper,
            trim,
            roof,
            paint: pick(&[Copper, Planks, RedRock, Slate]),
            masonry,
        }
    }
}
