//! Which tool each action uses.

use tetravox_chunk::{Block, CellPos, Grid, Material, Ray, Region};
use tetravox_shape::Face;
use tetravox_world::internal::WorldExt;
use tetravox_world::{World, WorldError};

use crate::action::Action;
use crate::error::ActionError;
use crate::plan::Plan;
use crate::tools::{Aim, Blocks, Selection, matching_solids, used};

impl Action {
    /// The blocks that it puts, without their mirror images.
    pub(crate) fn plan(&self, world: &World, clipboard: Option<&Grid>) -> Result<Plan, ActionError> {
        let fill =
            |regions: &[Region], block| Plan::filling(regions.iter().copied(), block, world.progress());
        Ok(match *self {
            Self::Set(ref blocks) => Plan::scattered(blocks)?,
            Self::Fill { region, block } => fill(&[Selection::new(region)?.region()], block)?,
            Self::Shell { region, block } => fill(&Selection::new(region)?.sides(Face::ALL), block)?,
            Self::Walls { region, block } => fill(&Selection::new(region)?.sides(Selection::WALLS), block)?,
            Self::Line { from, to, block } => {
                let blocks = Blocks::new(world);
                let plan = Plan::line_among(from, to, block, |cell| blocks.get(cell))?;
                blocks.check().map(|()| plan)?
            }
            Self::Brush { brush, material } => brush.add(world, material)?,

            Self::Place { ray, material, family } => {
                aim(world, ray)?.placement(world, family).ok_or(ActionError::NoFreeCell)?.plan(material)
            }
            Self::Remove { ray } => aim(world, ray)?.remove(),
            Self::Paint { ray, material } => aim(world, ray)?.paint(material),
            Self::PaintFill { ray, fill } => aim(world, ray)?.paint_fill(fill),
            Self::Sculpt { ray, stroke } => {
                aim(world, ray)?.sculpt(world, stroke).ok_or(ActionError::NoShapeForStroke)?
            }
            Self::Match { cell, material } => {
                let best = matching_solids(world, cell, 1).pop().ok_or(ActionError::NothingToMatch)?;
                Plan::from_iter([(cell, Block::from_solid(best, material, Material::AIR))])
            }

            Self::Replace { region, old, new } => Selection::new(region)?.replace(world, old, new)?,
            Self::Clear(region) | Self::Cut(region) => fill(&[Selection::new(region)?.region()], Block::AIR)?,
            Self::Move { region, symmetry, corner, paste } => {
                Selection::new(region)?.carried(world, symmetry, corner, paste)?
            }
            Self::Transform { region, symmetry } => Selection::new(region)?.transformed(world, symmetry)?,
            Self::Stack { region, towards, copies } => {
                Selection::new(region)?.stacked(world, towards, copies)?
            }
            Self::Insert { ref grid, corner } => Plan::new().with_grid(world, grid, corner)?,
            Self::Paste { symmetry, corner, paste } => Plan::paste(
                &clipboard.ok_or(ActionError::EmptyClipboard)?.transformed(symmetry),
                corner,
                paste,
            )?,

            Self::SetProp { cell, block } => Plan::prop(world, cell, block),
            Self::PlaceProp { ray, block } => {
                let aim = aim(world, ray)?;
                let mounted = block.prop().and_then(|prop| aim.mounted(world, prop));
                let block =
                    mounted.map_or(block, |prop| Block::from_prop(prop, block.material(), block.fill()));
                aim.place_prop(world, block).ok_or(ActionError::NoFreeCell)?
            }
            Self::Use(cell) => Plan::from_iter([(
                cell,
                used(world, world.read_block(cell)?).ok_or(ActionError::NothingToUse(cell))?,
            )]),
            Self::Expand { cell, corner } => {
                let grid = world
                    .materials()
                    .expand_prop(world.read_block(cell)?)
                    .filter(|grid| grid.blocks().next().is_some());
                Plan::new().with_grid(world, &grid.ok_or(ActionError::NothingToExpand(cell))?, corner)?
            }

            Self::Sweep { ref sweep, block } => sweep.plan(world, block)?,
            Self::Cover { cover, material } => cover.plan(world, material)?,
            Self::Dormer { cell, width, walls, window } => Plan::dormer(world, cell, width, walls, window)?,
            Self::Dab { ref brush, center } => brush.plan(world, center)?,
            Self::Flood { cell, material } => Plan::flood(world, cell, material)?,
            Self::Drain(cell) => Plan::drain(world, cell)?,
            Self::Shrink { .. }
            | Self::Copy(_)
            | Self::SetClipboard(_)
            | Self::SetMirror(_)
            | Self::Undo
            | Self::Redo => Plan::new(),
        })
    }

    /// The cell whose neighbours its tool looks at. Those tools see only what is loaded.
    pub(crate) fn cell_with_neighbours(&self, world: &World) -> Result<Option<CellPos>, WorldError> {
        match *self {
            Self::Place { ray, .. } | Self::PlaceProp { ray, .. } | Self::Sculpt { ray, .. } => {
                Ok(world.read_pick(ray, Self::REACH)?.map(|crossing| crossing.cell))
            }
            Self::Match { cell, .. } | Self::SetProp { cell, .. } => {
                World::check_region(cell.into()).map(|()| Some(cell))
            }
            _ => Ok(None),
        }
    }
}

fn aim(world: &World, ray: Ray) -> Result<Aim, ActionError> {
    Ok(Aim::new(ray, world.read_pick(ray, Action::REACH)?.ok_or(ActionError::NothingAimedAt)?))
}
