//! All that decides what a tool builds, and the plan that follows from it.

use anyhow::{Context as _, Result, ensure};
use tetravox::edit::{Brush, Mirror, Paste, Plan, Relief, Selection};
use tetravox::prelude::*;

use super::draft::{Draft, middle, nearest_face};
use super::tool::{Effect, Options, Tool};
use crate::game::symmetry::repeated;

/// The ghost of a larger box would lag far behind its handles.
const MOST_CELLS: u128 = 1 << 22;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Order {
    pub tool: Tool,
    pub options: Options,
    pub draft: Draft,
    pub block: Block,
    pub mirror: Option<Mirror>,
    /// The steps to undo and their memory, which differ once the world has changed.
    pub history: (usize, usize),
}

pub(super) fn check_size(region: Region) -> Result<()> {
    ensure!(region.volume() <= MOST_CELLS, "Over 4 million cells: make it smaller, or use the console.");
    Ok(World::check_region(region)?)
}

impl Order {
    /// The cells that it reads or changes, without their mirror images.
    pub(crate) fn bounds(&self) -> Region {
        let region = self.draft.region;
        match (self.brush(), self.tool) {
            (Some(brush), _) => brush.region(),
            (_, Tool::Ground) => {
                let depth = IVec3::Y * (i32::from(self.radius()) + 8);
                region.grown(4).union(region.moved(depth)).union(region.moved(-depth))
            }
            _ => region,
        }
    }

    pub(crate) fn plan(&self, world: &World) -> Result<Plan> {
        if self.tool != Tool::Paste {
            check_size(self.bounds())?;
        }
        let (draft, selection) = (&self.draft, Selection::new(self.draft.region)?);
        let block = if self.options.effect == Effect::Carve { Block::AIR } else { self.block };
        let plan = match (self.brush(), self.tool) {
            (Some(brush), _) => brush.add(world, block.material())?,
            (_, Tool::Box) if self.options.hollow => selection.shell(block),
            (_, Tool::Box) => selection.fill(block),
            (_, Tool::Walls) => selection.walls(block),
            (_, Tool::Line) => {
                let (low, high) = (draft.region.min().to_ivec3(), draft.region.max().to_ivec3());
                let [from, to] = [draft.backwards, !draft.backwards].map(|end| IVec3::select(end, high, low));
                Plan::line(from, to, block)?
            }
            (_, Tool::Ground) => {
                let centre = middle(draft.region).with_y(draft.region.min().y.into());
                self.relief().plan(world, centre, self.radius())?
            }
            (_, Tool::Replace) => {
                let old =
                    draft.aim.context("Begin the drag on a block of the old material.")?.crossing().into;
                return Ok(selection.replace(world, old, block.material())?);
            }
            (_, Tool::Move) => return self.carried(),
            (_, Tool::Paste) => self.carried()?,
            (_, Tool::Stack) => self.stacked(world)?,
            _ => Plan::new(),
        };
        Ok(repeated(plan, self.mirror.as_ref()))
    }

    fn brush(&self) -> Option<Brush> {
        let Draft { region, facing, .. } = self.draft;
        let brush = match self.tool {
            Tool::Roof => Brush::roof(region, self.options.pitch, self.options.style),
            Tool::Stairs => Brush::stairs(region, facing),
            Tool::Spiral => Brush::spiral(region, facing),
            Tool::Ramp => ramp(region, facing),
            Tool::Arch => Brush::arch(region, facing.axis()),
            Tool::Cylinder => Brush::cylinder(region, facing.axis()),
            Tool::Cone => Brush::cone(region),
            Tool::Dome => Brush::dome(region),
            Tool::Sphere => Brush::sphere(region),
            _ => return None,
        };
        Some(if self.options.hollow { brush.hollow() } else { brush })
    }

    fn radius(&self) -> u16 {
        (self.draft.region.size().x / 2).clamp(1, 250) as u16
    }

    fn relief(&self) -> Relief {
        let blocks = u8::try_from(self.draft.region.size().y).unwrap_or(u8::MAX);
        match self.options.effect {
            Effect::Raise => Relief::Raise(blocks),
            Effect::Lower => Relief::Lower(blocks),
            _ => Relief::Smooth,
        }
    }

    fn carried(&self) -> Result<Plan> {
        let (cargo, symmetry) = self.draft.cargo.as_ref().context("Copy or cut a selection first.")?;
        let air = if self.options.with_air { Paste::WithAir } else { Paste::SkipAir };
        let pasted = Plan::paste(&cargo.0.transformed(*symmetry), self.draft.region.min(), air)?;
        let Some(source) = self.draft.source else { return Ok(pasted) };
        let mut plan = Selection::new(source)?.fill(Block::AIR);
        plan.extend(pasted.blocks());
        Ok(plan)
    }

    fn stacked(&self, world: &World) -> Result<Plan> {
        let (all, source) = (self.draft.region, self.draft.source.context("Select something first.")?);
        let copies = (all.volume() / source.volume()) as u32 - 1;
        Ok(Selection::new(source)?.stacked(world, nearest_face(middle(all) - middle(source)), copies)?)
    }
}

/// The ramp that fills a region and is highest at one side.
fn ramp(region: Region, top: Face) -> Brush {
    let (size, along) = (region.size().as_ivec3(), top.normal().abs());
    let across = (1 - along).with_y(0);
    let first = region.min() + across * (size - 1) / 2;
    let (last, rise) = (first + along * (size - 1), IVec3::Y * (size.y - 1));
    let (foot, head) = if top.is_positive() { (first, last) } else { (last, first) };
    Brush::ramp(foot, head + rise, across.dot(size) as u16)
}
