//! What the cursor does to a draft: drawing its box, adding its points, choosing its spot, and pulling its handles.

use tetravox::edit::{Aim, highest_flood_level};
use tetravox::glam::Vec4;
use tetravox::prelude::*;

use super::anchor::{Anchor, on_plane};
use super::draft::Draft;
use super::handles::{Handle, Role};
use super::path;
use super::tool::{Effect, Tool};
use super::{OUTLINE, Workshop};
use crate::game::hands::{BUILD_MODE_REACH, first_liquid};

const POINTED: Vec4 = Vec4::new(1.0, 1.0, 1.0, 0.8);
/// The cursor has been dragged once it has gone this share of the window.
const CLICK: f64 = 0.008;

pub(super) enum Drag {
    Drawing(Anchor),
    /// Dragging a handle, with the draft and the handle's reading from the start of the drag.
    Pulling(Handle, Box<Draft>, f64),
    /// The clipboard follows the cursor until a click puts it down.
    Carrying,
    /// Moving a point of the path. It stays put until the cursor has left the place where it was pressed.
    Point {
        index: usize,
        pressed_at: Option<DVec2>,
        is_new: bool,
    },
}

impl Workshop {
    pub(super) fn follow_cursor(&mut self, context: &mut Context) {
        let is_pressed = context.input.pressed("tool");
        if let Some(ray) = context.pointer_ray() {
            let handle = self.handles(context).1;
            match (handle, &self.draft) {
                (Some(handle), Some(draft)) if is_pressed && self.drag.is_none() => {
                    self.drag = match handle.role {
                        Role::Point(index) => {
                            Some(Drag::Point { index, pressed_at: context.input.cursor(), is_new: false })
                        }
                        _ => handle
                            .reading(ray, &context.view.camera)
                            .map(|from| Drag::Pulling(handle, draft.clone().into(), from)),
                    }
                }
                (None, _) if self.drag.is_none() && self.tool.follows_points() => {
                    self.point_at_path(context, ray)
                }
                (None, _) if self.drag.is_none() && self.tool.takes_spot() => {
                    self.point_at_spot(context, ray)
                }
                (None, _) if self.drag.is_none() => self.point_at_box(context, ray),
                _ => {}
            }
            self.follow_drag(context, ray);
        }
        let is_over = |drag: &mut Drag| {
            if let Drag::Carrying = drag { is_pressed } else { !context.input.held("tool") }
        };
        if let Some(Drag::Point { index: 0, pressed_at: Some(_), is_new: false }) = self.drag.take_if(is_over)
            && let Some(draft) = &mut self.draft
        {
            draft.path.is_closed = draft.path.len() > 2;
        }
    }

    fn point_at_box(&mut self, context: &mut Context, ray: Ray) {
        let (tool, is_pressed) = (self.tool, context.input.pressed("tool"));
        let Some(anchor) = Anchor::at(&context.world, ray, tool, *self.options()) else { return };
        match &mut self.draft {
            Some(draft) if is_pressed && tool.carries() => draft.stand_on(anchor.cell),
            _ if tool.carries() || tool == Tool::Stack => {}
            _ if is_pressed => self.drag = Some(Drag::Drawing(anchor)),
            _ => context.extras.region(anchor.cell.into(), POINTED),
        }
    }

    fn point_at_path(&mut self, context: &mut Context, ray: Ray) {
        let (tool, options) = (self.tool, *self.options());
        let is_closed = self.draft.as_ref().is_some_and(|draft| draft.path.is_closed);
        let Some(point) = path_point(&context.world, ray).filter(|_| !is_closed) else { return };
        let point = self
            .draft
            .as_ref()
            .map_or(point, |draft| draft.path.straightened(draft.path.len(), point, tool, options));
        if context.input.pressed("tool") {
            let draft =
                self.draft.get_or_insert_with(|| Draft::new(CellPos::containing(point).into(), Face::PosZ));
            draft.edit_path(|path| path.push(point));
            self.drag = Some(Drag::Point {
                index: draft.path.active,
                pressed_at: context.input.cursor(),
                is_new: true,
            });
            return;
        }
        let next = path::snapped(point, tool, options);
        context.extras.cuboid(next - DVec3::new(0.5, 0.0, 0.5), next + DVec3::new(0.5, 0.1, 0.5), POINTED);
        self.next_point = Some(next);
    }

    fn point_at_spot(&mut self, context: &mut Context, ray: Ray) {
        let (aim, is_pressed) =
            (Aim::cast(&context.world, ray, BUILD_MODE_REACH), context.input.pressed("tool"));
        let draft = |cell: CellPos| Draft::new(cell.into(), Face::PosZ);
        let in_front = aim.map(|aim| CellPos::containing(aim.point() + aim.crossing().normal * 1e-3));
        if self.builds_on_click() {
            let spot = match self.options().effect {
                Effect::Drain => first_liquid(&context.world, ray, BUILD_MODE_REACH),
                Effect::Spring => in_front,
                _ => aim.map(|aim| aim.crossing().cell),
            };
            self.draft = spot.map(draft);
            self.confirms_when_drafted = is_pressed;
        } else if let Some(cell) = in_front {
            context.extras.region(cell.into(), OUTLINE);
            if is_pressed {
                self.draft = Some(draft(highest_flood_level(&context.world, cell).unwrap_or(cell)));
            }
        }
    }

    fn follow_drag(&mut self, context: &Context, ray: Ray) {
        let (tool, options, world) = (self.tool, *self.options(), &context.world);
        let anchor = || Anchor::at(world, ray, tool, options);
        match (&mut self.drag, &mut self.draft) {
            (Some(Drag::Drawing(from)), draft) => {
                *draft = from.drawn_to(world, ray, tool, options).or(draft.take());
                let Some(draft) = draft.as_mut().filter(|_| !context.input.held("tool")) else { return };
                if tool == Tool::Select && from.goes_down() && anchor().is_some_and(|to| to.goes_down()) {
                    draft.grow_to_build(world);
                } else if tool == Tool::Roof && draft.region.volume() == 1 {
                    draft.grow_to_walls(world);
                }
            }
            (Some(Drag::Pulling(handle, before, from)), Some(draft)) => {
                let Some(blocks) = handle.reading(ray, &context.view.camera).map(|to| to - *from) else {
                    return;
                };
                match handle.role {
                    Role::Lift(index) => draft.edit_path(|path| {
                        path.set(index, before.path.snapped(tool, options)[index] + DVec3::Y * blocks)
                    }),
                    _ => draft.region = handle.pulled(before, tool, blocks),
                }
            }
            (Some(Drag::Carrying), Some(draft)) => _ = anchor().inspect(|anchor| draft.stand_on(anchor.cell)),
            (Some(Drag::Point { index, pressed_at, .. }), Some(draft)) => {
                let has_left = pressed_at
                    .take_if(|at| context.input.cursor().is_some_and(|now| now.distance(*at) > CLICK))
                    .is_some();
                let Some(point) = path_point(world, ray).filter(|_| pressed_at.is_none()) else {
                    return draft.path.active = *index;
                };
                // A drag from the only point draws the first line.
                if has_left && draft.path.len() == 1 {
                    draft.path.push(point);
                    *index = 1;
                }
                draft.edit_path(|path| path.set(*index, path.straightened(*index, point, tool, options)));
            }
            _ => {}
        }
    }
}

/// The point just in front of what a ray meets. Where there is nothing, it is on the plane at height 0.
fn path_point(world: &World, ray: Ray) -> Option<DVec3> {
    let on_solid = world.cast(ray, BUILD_MODE_REACH).ok().flatten().map(|crossing| Aim::new(ray, crossing));
    let point = on_solid.map(|aim| aim.point() + aim.crossing().normal * 1e-3);
    point.or_else(|| Some(on_plane(ray, Axis::Y, 0.0)?.with_y(1e-3)))
}
