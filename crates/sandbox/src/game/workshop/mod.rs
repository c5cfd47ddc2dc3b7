//! Build mode: a free cursor, and tools that show a ghost with handles until it is confirmed.

mod anchor;
mod build_camera;
mod draft;
mod freehand;
mod handles;
mod options;
mod path;
mod pointing;
mod preview;
mod props;
mod request;
mod selection;
mod tool;
mod wall_tops;

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use anyhow::{Result, anyhow};
use tetravox::edit::Editor;
use tetravox::glam::Vec4;
use tetravox::prelude::*;

use crate::game::slot::{Piece, Slot};
use crate::game::turning;
pub(crate) use build_camera::BuildCamera;
use draft::nearest_face;
pub(crate) use draft::{Draft, middle};
use freehand::Freehand;
use handles::ShownHandle;
pub(crate) use handles::{Handle, Panel, Role, on_screen};
pub(crate) use options::{Options, PLANTINGS, SLOPES, SOILS};
pub(crate) use path::Path;
use pointing::Drag;
use preview::{Ghost, Preview};
pub(crate) use props::FullSize;
pub(crate) use request::BuildRequest;
pub(crate) use selection::Command;
pub(crate) use tool::{Effect, Tool};

const OUTLINE: Vec4 = Vec4::new(1.0, 0.55, 0.1, 1.0);

#[derive(Default)]
pub(crate) struct Workshop {
    /// Present in build mode.
    pub build_camera: Option<BuildCamera>,
    tool: Tool,
    options: HashMap<Tool, Options>,
    draft: Option<Draft>,
    drag: Option<Drag>,
    freehand: Freehand,
    /// The point that a click would add to the path.
    next_point: Option<DVec3>,
    /// The panels of the interface, which handles keep clear of.
    pub panels: Vec<Panel>,
    /// The clipboard that the draft was made for.
    carried: Weak<Grid>,
    /// The request that the ghost previews.
    request: Option<BuildRequest>,
    preview: Preview,
    /// Whether the request is built as soon as its ghost is ready.
    is_confirmed: bool,
    /// Whether this frame's click builds what it points at, with no Enter.
    confirms_when_drafted: bool,
    /// The last walls or tower, for a roof or a stair to suit.
    last_walls: Option<Region>,
    /// The prop that was last shrunk or expanded.
    pub full_size: Option<FullSize>,
}

impl Workshop {
    pub(crate) fn is_open(&self) -> bool {
        self.build_camera.is_some()
    }

    pub(crate) fn tool(&self) -> Tool {
        self.tool
    }

    pub(crate) fn options(&mut self) -> &mut Options {
        self.options.entry(self.tool).or_insert(self.tool.default_options())
    }

    /// Whether the draft follows the cursor, and a click builds it.
    pub(crate) fn builds_on_click(&mut self) -> bool {
        self.tool.takes_spot() && self.options().effect != Effect::Flood
    }

    pub(crate) fn request(&self) -> Option<&BuildRequest> {
        self.request.as_ref().filter(|_| self.draft.is_some())
    }

    /// The box of what is being built, or of the selection.
    pub(crate) fn draft_region(&self) -> Option<Region> {
        self.draft.as_ref().filter(|_| self.is_open()).map(|draft| draft.region)
    }

    /// How many cells the request changes or why it cannot, once that is known.
    pub(crate) fn cell_count(&self) -> Option<Result<usize, &anyhow::Error>> {
        Some(self.preview.recent_ghost(self.request()?)?.map(Ghost::cells))
    }

    /// Whether the clipboard still follows the cursor.
    pub(crate) fn is_carrying(&self) -> bool {
        matches!(self.drag, Some(Drag::Carrying))
    }

    /// The middle of the base of what is being built, or else of the view.
    pub(crate) fn focus(&self) -> DVec3 {
        let region = self.draft.as_ref().map(|draft| draft.region).or(self.last_walls);
        let base = region.map(|region| middle(region).with_y(region.min().y.into()));
        base.or(self.build_camera.as_ref().map(BuildCamera::pivot)).unwrap_or_default()
    }

    /// A box or a path that has been drawn stays for the next tool that has one.
    pub(crate) fn choose(&mut self, tool: Tool, editor: &Editor) {
        if self.is_confirmed {
            return;
        }
        let is_alike =
            tool.has_box() && self.tool.has_box() || tool.follows_points() && self.tool.follows_points();
        let drawn = self.draft.take().filter(|draft| draft.symmetry.is_none() && is_alike);
        self.cancel();
        self.tool = tool;
        let kept = drawn.map(|draft| {
            let facing = match tool {
                Tool::Cylinder => Face::PosY,
                _ if draft.facing.axis() == Axis::Y => Face::PosZ,
                _ => draft.facing,
            };
            Draft { facing, source: None, ..draft }
        });
        self.draft = kept.or_else(|| Draft::suited_to(self.last_walls?, tool));
        if tool == Tool::Paste {
            self.begin_paste(editor);
        }
    }

    /// Says whether there was a draft to drop.
    pub(crate) fn cancel(&mut self) -> bool {
        (self.drag, self.request, self.is_confirmed) = (None, None, false);
        if matches!(self.tool, Tool::Move | Tool::Stack) {
            self.tool = Tool::Select;
        }
        self.draft.take().is_some()
    }

    /// Drops the draft if the player can see it, and says whether it has.
    pub(crate) fn dismiss(&mut self) -> bool {
        // A draft that only follows the cursor would be back at once.
        let is_drawn = !self.builds_on_click();
        self.is_open() && self.cancel() && is_drawn
    }

    /// Leaves build mode. A confirmed request stays, for [`finish_confirmed`](Self::finish_confirmed).
    pub(crate) fn close(&mut self) {
        self.build_camera = None;
        if !self.is_confirmed {
            self.cancel();
        }
    }

    /// Outside build mode, goes on with a request that was confirmed before its ghost was ready.
    pub(crate) fn finish_confirmed(&mut self, world: &mut World, editor: &mut Editor) -> Result<()> {
        let built = self.advance(world, editor);
        self.close();
        built
    }

    /// Builds a confirmed request now, however long its ghost takes.
    pub(crate) fn wait_for_confirmed(&mut self, world: &mut World, editor: &mut Editor) -> Result<()> {
        // The job that is running may be an earlier request's, so it can take two.
        while self.is_confirmed {
            self.advance(world, editor)?;
            if self.is_confirmed && !self.preview.wait() {
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn confirm(&mut self) {
        self.is_confirmed = self.draft.is_some() && self.tool != Tool::Select;
    }

    /// The draft's handles, and the one that is held or pointed at.
    pub(crate) fn handles(&self, context: &Context) -> (Vec<ShownHandle>, Option<Handle>) {
        let draft =
            self.draft.as_ref().filter(|_| !matches!(self.drag, Some(Drag::Drawing(_) | Drag::Carrying)));
        let options = self.options.get(&self.tool).copied().unwrap_or(self.tool.default_options());
        let all = draft.map(|draft| Handle::all(draft, self.tool, options, context.view.camera.position));
        let shown = handles::laid_out(context, all.unwrap_or_default(), &self.panels);
        let active = match &self.drag {
            Some(Drag::Pulling(handle, ..)) => Some(*handle),
            _ => handles::under_cursor(context, &shown),
        };
        (shown, active)
    }

    /// The point that a click would add to the path.
    pub(crate) fn next_point(&self) -> Option<DVec3> {
        self.next_point
    }

    /// Makes one step of a brush's stroke, once that is over.
    pub(crate) fn finish_stroke(&mut self, editor: &mut Editor) {
        self.freehand.finish(editor);
    }

    /// Does what this frame's buttons ask of any tool but the hands.
    pub(crate) fn work(&mut self, context: &mut Context, slot: &mut Slot, editor: &mut Editor) -> Result<()> {
        if self.tool.is_freehand() {
            let options = *self.options();
            return self.freehand.work(context, self.tool, options, *slot, editor);
        }
        self.next_point = None;
        let is_other = |grid: &Arc<Grid>| Arc::as_ptr(grid) != self.carried.as_ptr();
        if self.tool == Tool::Paste && self.draft.is_some() && editor.clipboard().is_some_and(is_other) {
            self.begin_paste(editor);
        }
        if !self.is_confirmed {
            self.follow_cursor(context);
            self.handle_keys(context, slot, editor)?;
            self.request = self.current_request(&mut context.world, *slot, editor)?;
            if std::mem::take(&mut self.confirms_when_drafted) {
                self.confirm();
            }
        }
        let built = self.advance(&mut context.world, editor);
        if let Some(request) = self.request() {
            self.preview.show(context, request);
            for region in
                request.draft.source.into_iter().chain(self.tool.has_box().then_some(request.draft.region))
            {
                context.extras.region(region, OUTLINE);
            }
        }
        built
    }

    fn advance(&mut self, world: &mut World, editor: &mut Editor) -> Result<()> {
        if let Some(request) = self.request.as_ref().filter(|request| request.tool != Tool::Select) {
            self.preview.update(world, editor, request)?;
        }
        self.build_if_ready(world, editor)
    }

    fn current_request(
        &mut self,
        world: &mut World,
        slot: Slot,
        editor: &Editor,
    ) -> Result<Option<BuildRequest>> {
        let Some(draft) = self.draft.clone() else { return Ok(None) };
        let mut prop = |name: &str| world.prop(name).map(|prop| world.materials().prop_block(prop));
        let window = if self.tool == Tool::Dormer { prop("pane")? } else { Block::AIR };
        let block = match self.tool {
            Tool::Fence if slot.prop().is_some() => slot.block(),
            Tool::Fence => prop("fence")?,
            Tool::Water | Tool::Stream if !slot.material.is_liquid() => world.material("water")?.into(),
            tool => {
                slot.block_of(self.piece(world, slot).filter(|_| tool.uses_shape()).unwrap_or(Piece::CUBE))
            }
        };
        let (mirror, clipboard) = (editor.mirror().cloned(), self.carried.as_ptr().addr());
        Ok(Some(BuildRequest {
            options: *self.options(),
            window,
            mirror,
            clipboard,
            ..BuildRequest::new(self.tool, draft, block, world)
        }))
    }

    /// The slot's piece, turned to suit the spot where the drag began.
    fn piece(&self, world: &World, slot: Slot) -> Option<Piece> {
        let aimed = self.draft.as_ref()?.aim.and_then(|aim| slot.aimed(world, &aim));
        Some(aimed.map_or(slot.piece, |(_, piece)| piece))
    }

    fn handle_keys(&mut self, context: &mut Context, slot: &mut Slot, editor: &mut Editor) -> Result<()> {
        if context.input.pressed("confirm") && !self.builds_on_click() {
            self.confirm();
        }
        if self.tool.uses_shape() {
            slot.orient(context, self.piece(&context.world, *slot).unwrap_or(slot.piece));
        } else if self.tool.follows_points() {
            if context.input.pressed("clear") {
                self.drag = None;
                self.draft.iter_mut().for_each(|draft| draft.edit_path(Path::take_back));
                self.draft.take_if(|draft| draft.path.len() == 0);
            }
        } else if self.tool == Tool::Select {
            for (action, command) in
                [("copy", Command::Copy), ("cut", Command::Cut), ("clear", Command::Clear)]
            {
                if context.input.pressed(action) {
                    self.run(command, &mut context.world, editor)?;
                }
            }
            if context.input.pressed("paste") {
                self.begin_paste(editor);
            }
        } else if !self.is_expanding()
            && let Some(draft) = &mut self.draft
        {
            for turn in turning::turns(context) {
                draft.turn_blocks(turn);
                let facing = nearest_face(turn.apply(draft.facing.normal()).as_dvec3());
                if facing.axis() != Axis::Y || self.tool == Tool::Cylinder {
                    draft.facing = facing;
                }
            }
        }
        Ok(())
    }

    fn build_if_ready(&mut self, world: &mut World, editor: &mut Editor) -> Result<()> {
        let Some(request) = self.request.clone().filter(|_| self.is_confirmed) else { return Ok(()) };
        let Some(ghost) = self.preview.ghost(&request) else { return Ok(()) };
        self.is_confirmed = false;
        ghost.map_err(|error| anyhow!("{error:#}"))?.build(world, editor)?;
        self.cancel();
        match request.tool {
            Tool::Wall if request.draft.path.is_closed => {
                self.last_walls = editor.history().last().and_then(|walls| walls.region())
            }
            Tool::Room => {
                // With the rooms that it joins, if they are as high.
                let room = request.draft.region;
                let tops =
                    wall_tops::joined_to(world, room.max()).filter(|tops| tops.max().y == room.max().y);
                self.last_walls = Some(tops.map_or(room, |tops| tops.union(room)));
            }
            Tool::Cylinder if request.options.effect == Effect::Add => {
                self.last_walls = Some(request.draft.region);
            }
            Tool::Cylinder if request.draft.facing.axis() == Axis::Y => {
                // A shaft is the inside of a tower.
                let (shaft, wall) = (request.draft.region, IVec3::new(1, 0, 1));
                self.last_walls = Some(Region::new(shaft.min() + -wall, shaft.max() + wall));
            }
            Tool::Move | Tool::Stack => self.draft = Some(Draft::new(request.draft.region, Face::PosZ)),
            Tool::Paste if self.is_expanding() => self.put_down_expanded(request.draft.region),
            Tool::Paste => (self.draft, self.drag) = (Some(request.draft), Some(Drag::Carrying)),
            _ => {}
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use tetravox::edit::Mirror;
    use tetravox::world::Workers;

    use super::*;
    use crate::game::testing::slot;

    /// A box of gold that has just been confirmed, in a world whose jobs run only when it is updated.
    fn confirmed(mirror: Option<Mirror>) -> (Workshop, World, Editor) {
        let mut world = World::builder(Void::new())
            .workers(Workers::without_threads(std::time::Duration::MAX))
            .build()
            .unwrap();
        let (mut workshop, mut editor) = (Workshop::default(), Editor::new());
        editor.set_mirror(mirror);
        workshop.choose(Tool::Box, &editor);
        workshop.draft = Some(Draft::new(Region::new([1, 0, 0], [3, 1, 1]), Face::PosZ));
        let slot = slot(&mut world, "gold", Shape::CUBE);
        workshop.request = workshop.current_request(&mut world, slot, &editor).unwrap();
        workshop.confirm();
        (workshop, world, editor)
    }

    fn cells_built(editor: &Editor) -> Option<usize> {
        editor.history().last().map(|change| change.cell_count())
    }

    #[test]
    fn a_small_mirrored_request_is_built_at_once_if_its_images_are_loaded() {
        for (west, expected) in [(0, None), (-3, Some(24))] {
            let (mut workshop, mut world, mut editor) =
                confirmed(Some(Mirror::across(&[Axis::X], DVec3::ZERO)));
            world.load(Region::new([west, 0, 0], [3, 1, 1])).unwrap();
            workshop.advance(&mut world, &mut editor).unwrap();
            assert_eq!(cells_built(&editor), expected);
        }
    }

    #[test]
    fn a_confirmed_request_is_built_after_build_mode_is_left() {
        let (mut workshop, mut world, mut editor) = confirmed(None);
        workshop.close();
        assert!(!workshop.dismiss());
        workshop.finish_confirmed(&mut world, &mut editor).unwrap();
        assert_eq!(cells_built(&editor), None);
        world.update();
        workshop.finish_confirmed(&mut world, &mut editor).unwrap();
        assert_eq!((cells_built(&editor), workshop.request()), (Some(12), None));
    }

    #[test]
    fn waiting_builds_the_confirmed_request_even_behind_an_earlier_one() {
        let (mut workshop, mut world, mut editor) = confirmed(None);
        workshop.advance(&mut world, &mut editor).unwrap();
        workshop.request.as_mut().unwrap().draft.region = Region::new([1, 0, 0], [5, 1, 1]);
        workshop.wait_for_confirmed(&mut world, &mut editor).unwrap();
        assert_eq!((cells_built(&editor), editor.history().undo_count()), (Some(20), 1));
    }
}
