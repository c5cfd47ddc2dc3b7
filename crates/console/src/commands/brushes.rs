//! Solids in fitted shapes. A brush of air carves.

use glam::DVec3;
use tetravox_chunk::{CellPos, Material, Region};
use tetravox_edit::{Action, Brush};
use tetravox_shape::{Axis, Face};

use crate::call::{Call, Command};
use crate::error::Result;
use crate::words::{AXES, Words};

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "sphere",
        parameters: "X Y Z RADIUS MATERIAL [hollow]",
        help: "Adds a ball around a point. A brush of air carves.",
        run: sphere,
    },
    Command {
        name: "dome",
        parameters: "X Y Z RADIUS HEIGHT MATERIAL [hollow]",
        help: "Adds a dome with the middle of its base at a point.",
        run: |call| upright(call, Brush::dome),
    },
    Command {
        name: "cone",
        parameters: "X Y Z RADIUS HEIGHT MATERIAL [hollow]",
        help: "Adds a cone with the middle of its base at a point.",
        run: |call| upright(call, Brush::cone),
    },
    Command {
        name: "cylinder",
        parameters: "X Y Z RADIUS HEIGHT MATERIAL [x|y|z] [hollow]",
        help: "Adds a cylinder that runs up from a point, or along another axis.",
        run: cylinder,
    },
    Command {
        name: "arch",
        parameters: "X Y Z X Y Z MATERIAL [x|z] [hollow]",
        help: "Adds an arch that fills a region, to be passed through the short way unless told.",
        run: arch,
    },
    Command {
        name: "ramp",
        parameters: "X Y Z X Y Z WIDTH MATERIAL [hollow]",
        help: "Adds a ramp from the bottom of the lower cell to the top of the higher.",
        run: ramp,
    },
    Command {
        name: "stairs",
        parameters: "X Y Z X Y Z east|west|south|north MATERIAL [hollow]",
        help: "Adds a flight of stairs that climbs towards a side of a region.",
        run: |call| steps(call, Brush::stairs),
    },
    Command {
        name: "spiral",
        parameters: "X Y Z X Y Z east|west|south|north MATERIAL",
        help: "Adds spiral stairs that fill a region, and end at its top on a side.",
        run: |call| steps(call, Brush::spiral),
    },
];

/// Reads `X Y Z RADIUS`, and gives the point and the cube of cells that is most nearly around it.
fn around(words: &mut Words<'_>) -> Result<(DVec3, Region)> {
    let (centre, radius) = (words.point()?, words.number("RADIUS")?);
    if radius < 0.5 {
        return Err(words.misuse("RADIUS must be at least 0.5"));
    }
    let diameter = (2.0 * radius).round().min(CellPos::LIMIT.into());
    let low = CellPos::containing(centre - diameter / 2.0 + 0.5);
    Ok((centre, Region::new(low, low + DVec3::splat(diameter - 1.0).as_ivec3())))
}

/// The cube's cross-section, extruded along an axis from the point.
fn extruded((base, cube): (DVec3, Region), along: Axis, length: i32) -> Region {
    let (mut low, mut high) = (cube.min().to_ivec3(), cube.max().to_ivec3());
    low[along.index()] = base[along.index()].floor() as i32;
    high[along.index()] = low[along.index()].saturating_add(length - 1);
    Region::new(low, high)
}

fn height(words: &mut Words<'_>) -> Result<i32> {
    words.count_within("HEIGHT", 1..=CellPos::LIMIT)
}

/// Reads `[hollow]` and the end of the line, and adds the brush.
fn finish(call: &mut Call<'_>, brush: Brush, material: Material) -> Result {
    let brush = if call.words.flag("hollow") { brush.hollow() } else { brush };
    call.build(Action::Brush { brush, material })
}

fn sphere(call: &mut Call<'_>) -> Result {
    let ((_, cube), material) = (around(&mut call.words)?, call.material()?);
    finish(call, Brush::sphere(cube), material)
}

fn upright(call: &mut Call<'_>, brush: fn(Region) -> Brush) -> Result {
    let (base, height, material) = (around(&mut call.words)?, height(&mut call.words)?, call.material()?);
    finish(call, brush(extruded(base, Axis::Y, height)), material)
}

fn cylinder(call: &mut Call<'_>) -> Result {
    let (base, height, material) = (around(&mut call.words)?, height(&mut call.words)?, call.material()?);
    let along = call.words.option(AXES).unwrap_or(Axis::Y);
    finish(call, Brush::cylinder(extruded(base, along, height), along), material)
}

fn arch(call: &mut Call<'_>) -> Result {
    let (region, material) = (call.words.region()?, call.material()?);
    let short_way = if region.size().x < region.size().z { Axis::X } else { Axis::Z };
    let along = call.words.option(AXES).unwrap_or(short_way);
    finish(call, Brush::arch(region, along), material)
}

fn ramp(call: &mut Call<'_>) -> Result {
    let (from, to) = (call.words.cell()?, call.words.cell()?);
    let (width, material) = (call.words.count_within("WIDTH", 1..=u16::MAX)?, call.material()?);
    finish(call, Brush::ramp(from, to, width), material)
}

fn steps(call: &mut Call<'_>, brush: fn(Region, Face) -> Brush) -> Result {
    let sides = [("east", Face::PosX), ("west", Face::NegX), ("south", Face::PosZ), ("north", Face::NegZ)];
    let (region, top) = (call.words.region()?, call.words.choice("the side", &sides)?);
    let material = call.material()?;
    finish(call, brush(region, top), material)
}
