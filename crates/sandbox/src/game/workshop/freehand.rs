//! The brushes that act while they are dragged. The dabs of one stroke become one step of the history.

use std::f64::consts::TAU;
use std::sync::Arc;

use anyhow::{Result, ensure};
use tetravox::console::Starter;
use tetravox::edit::{Action, Editor, GroundBrush, Mask, Relief};
use tetravox::glam::Vec4;
use tetravox::prelude::*;

use super::options::{Options, PLANTINGS, SLOPES, SOILS};
use super::tool::{Effect, Tool};
use crate::game::hands::{BUILD_MODE_REACH, whole_prop};
use crate::game::slot::Slot;

const RING: Vec4 = Vec4::new(1.0, 0.75, 0.3, 1.0);
const RING_POINTS: u32 = 64;
/// A brush that is held still dabs again after this many seconds.
const REPEAT: f64 = 0.4;
/// Dabs are this share of the radius apart.
const SPACING: f64 = 0.5;
/// A cursor that jumps to the horizon must not hold up the frame.
const MOST_DABS_A_FRAME: usize = 12;

#[derive(Default)]
pub(super) struct Freehand {
    stroke: Option<Stroke>,
    /// The builds of the planting that was last used, which take a moment to make.
    planting: Option<(usize, Vec<Arc<Grid>>)>,
}

struct Stroke {
    brush: GroundBrush,
    last_dab: DVec3,
    seconds_since: f64,
    /// How many steps the history had before it.
    steps_before: usize,
}

impl Freehand {
    pub(super) fn work(
        &mut self,
        context: &mut Context,
        tool: Tool,
        options: Options,
        slot: Slot,
        editor: &mut Editor,
    ) -> Result<()> {
        let seen = context
            .pointer_ray()
            .and_then(|ray| Some((ray, context.world.cast(ray, BUILD_MODE_REACH).ok()??)));
        let Some((point, surface)) = seen.map(|(ray, hit)| (ray.at(hit.distance), hit.into)) else {
            return Ok(());
        };
        let radius = f64::from(options.sizes[0]);
        show_ring(context, point, radius);
        let mut dabs = Vec::new();
        if context.input.pressed("tool") {
            self.finish(editor);
            let mask = Mask::new().slope(SLOPES[options.slopes].1.clone());
            let brush = self.brush(&mut context.world, tool, options, slot)?;
            let brush = brush.masked(if options.keeps_to_material { mask.on(surface) } else { mask });
            self.stroke = Some(Stroke {
                brush,
                last_dab: point,
                seconds_since: 0.0,
                steps_before: editor.history().undo_count(),
            });
            dabs.push(point);
        }
        let Some(stroke) = &mut self.stroke else { return Ok(()) };
        let point = if options.effect == Effect::Flatten { point.with_y(stroke.last_dab.y) } else { point };
        let (way, spacing) = (point - stroke.last_dab, (radius * SPACING).max(1.0));
        let step = way * spacing / way.with_y(0.0).length();
        let steps = (1..=(way.with_y(0.0).length() / spacing) as u32).take(MOST_DABS_A_FRAME);
        dabs.extend(steps.map(|count| stroke.last_dab + step * f64::from(count)));
        if dabs.is_empty() && stroke.seconds_since > REPEAT && context.input.held("tool") {
            dabs.push(point);
        }
        stroke.seconds_since += context.seconds();
        for center in dabs {
            (stroke.last_dab, stroke.seconds_since) = (center, 0.0);
            editor.perform(&mut context.world, &Action::Dab { brush: stroke.brush.clone(), center })?;
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, editor: &mut Editor) {
        if let Some(stroke) = self.stroke.take() {
            let steps = editor.history().undo_count().saturating_sub(stroke.steps_before);
            editor.history_mut().merge_last(steps);
        }
    }

    fn brush(&mut self, world: &mut World, tool: Tool, options: Options, slot: Slot) -> Result<GroundBrush> {
        let (radius, amount) = (options.sizes[0].into(), options.sizes[1]);
        Ok(match (tool, options.effect) {
            (Tool::Spray, _) => {
                let soils =
                    SOILS.iter().map(|name| world.materials().find(name)).chain([Some(slot.material)]);
                let mix = Vec::from_iter(
                    soils
                        .zip(options.mix)
                        .filter_map(|(soil, is_on)| soil.filter(|soil| is_on && soil.is_solid())),
                );
                ensure!(!mix.is_empty(), "Choose one or more solid materials to spray.");
                GroundBrush::paint(mix, radius)
            }
            (Tool::Plant, _) => {
                GroundBrush::scatter(self.builds(world, options.planting, slot)?, amount, radius)
            }
            (_, Effect::Raise) => GroundBrush::relief(Relief::Raise(amount), radius),
            (_, Effect::Lower) => GroundBrush::relief(Relief::Lower(amount), radius),
            (_, Effect::Flatten) => GroundBrush::relief(Relief::Flatten, radius),
            _ => GroundBrush::relief(Relief::Smooth, radius),
        })
    }

    fn builds(&mut self, world: &mut World, planting: usize, slot: Slot) -> Result<Vec<Arc<Grid>>> {
        let names = PLANTINGS[planting].1;
        if names.is_empty() {
            return Ok(vec![whole_prop(slot.block(), world.materials()).into()]);
        }
        if let Some((_, builds)) = self.planting.as_ref().filter(|(known, _)| *known == planting) {
            return Ok(builds.clone());
        }
        let build = |name: &&str| {
            anyhow::Ok(Arc::new(match name.parse::<Starter>() {
                Ok(starter) => starter.build()?.bind(world)?.grid().clone(),
                Err(_) => world
                    .prop(name)
                    .map(|prop| whole_prop(world.materials().prop_block(prop), world.materials()))?,
            }))
        };
        Ok(self.planting.insert((planting, names.iter().map(build).collect::<Result<_>>()?)).1.clone())
    }
}

/// The rim of the brush, lying on the ground.
fn show_ring(context: &mut Context, center: DVec3, radius: f64) {
    let on_ground = |step: u32| {
        let aside = DVec2::from_angle(f64::from(step) * TAU / f64::from(RING_POINTS)) * (radius + 0.5);
        let rim = center.round().with_y(center.y) + DVec3::new(aside.x, 0.0, aside.y);
        // From low down first, so that the ring passes under trees and eaves.
        let from = |up: f64| ground_height(&context.world, rim + DVec3::Y * up, up + radius).ok().flatten();
        let is_free = |up: &f64| {
            context.world.block(CellPos::containing(rim + DVec3::Y * *up)).is_some_and(Block::is_air)
        };
        let ground = (1..=radius as u8 + 1).map(f64::from).find(is_free).and_then(from);
        rim.with_y(ground.unwrap_or(rim.y) + 0.15)
    };
    for ends in Vec::from_iter((0..=RING_POINTS).map(on_ground)).windows(2) {
        context.extras.line(ends[0], ends[1], RING);
    }
}
