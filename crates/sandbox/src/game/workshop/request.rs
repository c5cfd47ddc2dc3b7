//! A build request: every input that decides what a tool builds, and the editor's action that follows from
//! them.

use anyhow::{Context as _, Result, bail, ensure};
use tetravox::edit::{Action, Brush, Cover, Mirror, Paste};
use tetravox::prelude::*;
use tetravox::world::Revision;

use super::draft::{Draft, check_size, middle, nearest_face};
use super::options::Options;
use super::tool::{Effect, Tool};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BuildRequest {
    pub tool: Tool,
    pub options: Options,
    pub draft: Draft,
    pub block: Block,
    /// A dormer's window.
    pub window: Block,
    /// The mirror, the clipboard's address and the world's revision are here as a cache key: with them, two
    /// requests are equal only if they would change the same cells.
    pub mirror: Option<Mirror>,
    pub clipboard: usize,
    pub revision: Revision,
}

impl BuildRequest {
    /// With the tool's first options, and no mirror.
    pub(crate) fn new(tool: Tool, draft: Draft, block: Block, world: &World) -> Self {
        let (options, revision) = (tool.default_options(), world.blocks_revision());
        Self { tool, options, draft, block, window: Block::AIR, mirror: None, clipboard: 0, revision }
    }

    /// The cells that it reads or changes, without their mirror images.
    pub(crate) fn bounds(&self) -> Region {
        let region = self.draft.region;
        match (self.brush(), self.tool) {
            (Some(brush), _) => brush.region(),
            (_, Tool::Roof) => region.grown(region.size().x.min(region.size().z).min(512) as u16 / 2),
            (_, Tool::Water | Tool::Road | Tool::Stream) => region.grown(32),
            (_, tool) if !tool.has_box() => {
                region.grown(self.options.sizes[0].max(self.options.sizes[1]).into())
            }
            _ => region,
        }
    }

    pub(crate) fn action(&self) -> Result<Action> {
        if self.tool != Tool::Paste && self.tool.has_box() {
            check_size(self.brush().map_or(self.draft.region, |brush| brush.region()))?;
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
            (_, Tool::Room) => Action::Walls { region, block },
            (_, Tool::Line) => {
                let (low, high) = (region.min().to_ivec3(), region.max().to_ivec3());
                let [from, to] = [backwards, !backwards].map(|end| IVec3::select(end, high, low).into());
                Action::Line { from, to, block }
            }
            (_, Tool::Roof) => {
                let Options { pitch, style, sizes: [overhang, _], with_courtyards, .. } = self.options;
                let cover = Cover::new(region.moved(IVec3::NEG_Y), pitch, style).with_overhang(overhang);
                Action::Cover {
                    cover: if with_courtyards { cover.with_courtyards() } else { cover },
                    material: block.material(),
                }
            }
            (_, Tool::Dormer) => Action::Dormer {
                cell: corner,
                width: self.options.sizes[0],
                walls: block.material(),
                window: self.window,
            },
            (_, Tool::Water) if self.options.effect == Effect::Drain => Action::Drain(corner),
            (_, Tool::Water) if self.options.effect == Effect::Spring => {
                Action::Set(vec![(corner, Block::spring(block.material()))])
            }
            (_, Tool::Water) => Action::Flood { cell: corner, material: block.material() },
            (_, tool) if tool.follows_points() => {
                ensure!(self.draft.path.len() > 1, "Click the next point.");
                Action::Sweep { sweep: self.draft.path.sweep(tool, self.options), block }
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
            Tool::Roof if !self.draft.is_on_walls => {
                let overhang = IVec3::new(1, 0, 1) * i32::from(self.options.sizes[0]);
                Brush::roof(
                    Region::new(region.min() + -overhang, region.max() + overhang),
                    self.options.pitch,
                    self.options.style,
                )
                .hollow()
            }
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
            (Tool::Room, [0, 0, 0], [5, 3, 7], "walls 0 0 0 5 3 7 gold"),
            (Tool::Box, [0, 0, 0], [5, 3, 7], "fill 0 0 0 5 3 7 gold"),
            (Tool::Line, [0, 0, 0], [5, 3, 7], "line 0 0 0 5 3 7 gold"),
            (Tool::Roof, [0, 4, 0], [5, 4, 7], "roof -1 4 -1 6 4 8 gold hollow"),
            (Tool::Stairs, [0, 0, 0], [2, 3, 7], "stairs 0 0 0 2 3 7 south gold"),
            (Tool::Spiral, [0, 0, 0], [4, 7, 4], "spiral 0 0 0 4 7 4 south gold"),
            (Tool::Ramp, [3, 0, 0], [5, 3, 7], "ramp 4 0 0 4 3 7 3 gold"),
            (Tool::Arch, [0, -4, 0], [5, -1, 1], "arch 0 -4 0 5 -1 1 air z"),
            (Tool::Sphere, [-3, 1, -3], [2, 6, 2], "sphere 0 4 0 3 gold"),
            (Tool::Dome, [-3, 0, -3], [2, 3, 2], "dome 0 0 0 3 4 gold"),
            (Tool::Cone, [-3, 0, -3], [2, 3, 2], "cone 0 0 0 3 4 gold"),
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
                    let draft = Draft { source: Some(source), symmetry: Some(Symmetry::IDENTITY), ..draft };
                    BuildRequest::new(tool, draft, world.material("gold").unwrap().into(), world)
                        .action()
                        .unwrap()
                },
            );
        }
    }

    #[test]
    fn the_water_tool_puts_a_spring() {
        assert_builds_like("", "spring 1 0 2", |world| {
            let draft = Draft::new(CellPos::new(1, 0, 2).into(), Face::PosZ);
            let mut request =
                BuildRequest::new(Tool::Water, draft, world.material("water").unwrap().into(), world);
            request.options.effect = Effect::Spring;
            request.action().unwrap()
        });
    }

    #[test]
    fn each_tool_with_points_or_a_spot_builds_what_its_command_does() {
        let tools = [
            (Tool::Wall, "gold", "wall 1 4 gold 20.5 0 0.5 26.5 0 9.5 grounded"),
            (Tool::Beam, "gold", "beam 1 gold 20.5 0.5 0.5 26.5 0.5 9.5"),
            (Tool::Road, "gold", "road 3 gold 20.5 0 0.5 26.5 0 9.5"),
            (Tool::Stream, "water", "stream 3 water 20.5 0 0.5 26.5 0 9.5"),
            (Tool::Tunnel, "gold", "tunnel 4 4 gold 20 0 0 27 0 9"),
            (Tool::Water, "water", "flood 1 3 1"),
            (Tool::Roof, "gold", "cover 0 0 0 4 3 4 gold overhang 1"),
        ];
        for (tool, material, command) in tools {
            assert_builds_like("walls 0 0 0 4 3 4 brick", command, |world| {
                let region = if tool == Tool::Roof {
                    Region::new([0, 4, 0], [4, 4, 4])
                } else {
                    CellPos::new(1, 3, 1).into()
                };
                let path = super::super::Path::through([[20.2, 0.001, 0.3], [26.9, 0.001, 9.1]]);
                let draft = Draft { path, is_on_walls: true, ..Draft::new(region, Face::PosZ) };
                BuildRequest::new(tool, draft, world.material(material).unwrap().into(), world)
                    .action()
                    .unwrap()
            });
        }
    }
}
