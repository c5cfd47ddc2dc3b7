//! A build request: every input that decides what a tool builds, and the editor's action that follows from
//! them.

use anyhow::{Context as _, Result, bail};
use tetravox::edit::{Action, Brush, Mirror, Paste, Relief};
use tetravox::prelude::*;
use tetravox::world::Revision;

use super::draft::{Draft, check_size, middle, nearest_face};
use super::tool::{Effect, Options, Tool};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BuildRequest {
    pub tool: Tool,
    pub options: Options,
    pub draft: Draft,
    pub block: Block,
    /// The mirror, the clipboard's address and the world's revision are here as a cache key: with them, two
    /// requests are equal only if they would change the same cells.
    pub mirror: Option<Mirror>,
    pub clipboard: usize,
    pub revision: Revision,
}

impl BuildRequest {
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

    pub(crate) fn action(&self) -> Result<Action> {
        if self.tool != Tool::Paste {
            check_size(self.bounds())?;
        }
        let Draft { region, backwards, aim, source, symmetry, .. } = self.draft;
        let block = if self.options.effect == Effect::Carve { Block::AIR } else { self.block };
        let (corner, paste) =
            (region.min(), if self.options.with_air { Paste::WithAir } else { Paste::SkipAir });
        let (source, symmetry) =
            (source.context("Select something first."), symmetry.context("Copy or cut a selection first."));
        Ok(match (self.brush(), self.tool) {
            (Some(brush), _) => Action::Brush { brush, material: block.material() },
            (_, Tool::Box) if self.options.hollow => Action::Shell { region, block },
            (_, Tool::Box) => Action::Fill { region, block },
            (_, Tool::Walls) => Action::Walls { region, block },
            (_, Tool::Line) => {
                let (low, high) = (region.min().to_ivec3(), region.max().to_ivec3());
                let [from, to] = [backwards, !backwards].map(|end| IVec3::select(end, high, low).into());
                Action::Line { from, to, block }
            }
            (_, Tool::Ground) => {
                let center = middle(region).with_y(corner.y.into());
                Action::Relief { relief: self.relief(), center, radius: self.radius() }
            }
            (_, Tool::Replace) => {
                let old = aim.context("Begin the drag on a block of the old material.")?.crossing().into;
                Action::Replace { region, old, new: block.material() }
            }
            (_, Tool::Move) => Action::Move { region: source?, symmetry: symmetry?, corner, paste },
            (_, Tool::Paste) => Action::Paste { symmetry: symmetry?, corner, paste },
            (_, Tool::Stack) => {
                let (all, region) = (region, source?);
                let copies = (all.volume() / region.volume()) as u32 - 1;
                Action::Stack { region, towards: nearest_face(middle(all) - middle(region)), copies }
            }
            (_, tool) => bail!("{} builds nothing from a box.", tool.name()),
        })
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::assert_builds_like;

    #[test]
    fn each_tool_builds_what_its_command_does() {
        let source = Region::new([0, 0, 0], [1, 1, 2]);
        let tools = [
            (Tool::Walls, [0, 0, 0], [5, 3, 7], "walls 0 0 0 5 3 7 gold"),
            (Tool::Box, [0, 0, 0], [5, 3, 7], "fill 0 0 0 5 3 7 gold"),
            (Tool::Line, [0, 0, 0], [5, 3, 7], "line 0 0 0 5 3 7 gold"),
            (Tool::Roof, [0, 4, 0], [5, 4, 7], "roof 0 4 0 5 4 7 gold hollow"),
            (Tool::Stairs, [0, 0, 0], [2, 3, 7], "stairs 0 0 0 2 3 7 south gold"),
            (Tool::Spiral, [0, 0, 0], [4, 7, 4], "spiral 0 0 0 4 7 4 south gold"),
            (Tool::Ramp, [3, 0, 0], [5, 3, 7], "ramp 4 0 0 4 3 7 3 gold"),
            (Tool::Arch, [0, -4, 0], [5, -1, 1], "arch 0 -4 0 5 -1 1 air z"),
            (Tool::Sphere, [-3, 1, -3], [2, 6, 2], "sphere 0 4 0 3 gold"),
            (Tool::Dome, [-3, 0, -3], [2, 3, 2], "dome 0 0 0 3 4 gold"),
            (Tool::Cone, [-3, 0, -3], [2, 3, 2], "cone 0 0 0 3 4 gold"),
            (Tool::Ground, [-16, 0, -16], [-5, 1, -5], "raise -10 0 -10 6 2"),
            (Tool::Move, [1, 0, 4], [2, 1, 6], "move 0 0 0 1 1 2 1 0 4"),
            (Tool::Stack, [0, 0, 0], [1, 1, 8], "stack 0 0 0 1 1 2 south 2"),
            (Tool::Paste, [3, 2, 1], [4, 3, 3], "paste 3 2 1"),
        ];
        for (tool, low, high, command) in tools {
            assert_builds_like(
                "fill 0 0 0 1 1 1 brick slope\ncopy 0 0 0 1 1 2\nmirror x 12 0 0",
                command,
                |world| {
                    let draft = Draft::new(Region::new(low, high), Face::PosZ);
                    let request = BuildRequest {
                        tool,
                        options: tool.first_options(),
                        draft: Draft { source: Some(source), symmetry: Some(Symmetry::IDENTITY), ..draft },
                        block: world.material("gold").unwrap().into(),
                        mirror: None,
                        clipboard: 0,
                        revision: world.revision(),
                    };
                    request.action().unwrap()
                },
            );
        }
    }
}
