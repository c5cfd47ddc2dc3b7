use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;
use tetravox::console::parse_shape;
use tetravox::shape::{Face, Shape};

use crate::output;

/// Describe shapes: those that have a name, those given, or all
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A name (slope), a decimal or 0x ID, or the readable form (x0+4/y0+4/z4+0)
    #[arg(value_name = "SHAPE", value_parser = parse_shape, conflicts_with = "all")]
    shapes: Vec<Shape>,
    /// Describe all 54,000 IDs
    #[arg(long)]
    all: bool,
    /// Print a line of JSON for each ID
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ShapeInfo {
    id: u16,
    canonical: u16,
    volume: u32,
    face_areas: [u32; 6],
}

impl ShapeInfo {
    fn of(shape: Shape) -> Self {
        Self {
            id: shape.id(),
            canonical: shape.canonical().id(),
            volume: shape.volume(),
            face_areas: Face::ALL.map(|face| shape.section(face).area()),
        }
    }
}

pub(crate) fn run(Arguments { mut shapes, all, json }: Arguments) -> Result<()> {
    if all {
        shapes.extend(Shape::all());
    } else if shapes.is_empty() {
        shapes.extend(Shape::named().map(|(_, shape)| shape));
    }
    Ok(output::results(|out| {
        if json {
            shapes.iter().try_for_each(|&shape| output::json_line(out, &ShapeInfo::of(shape)))
        } else {
            write_table(out, &shapes)
        }
    })?)
}

fn write_table(out: &mut dyn Write, shapes: &[Shape]) -> io::Result<()> {
    writeln!(
        out,
        "name             id     hex  form                   canonical  volume/384  areas/32: -x +x -y +y -z +z"
    )?;
    for &shape in shapes {
        let ShapeInfo { id, canonical, volume, face_areas } = ShapeInfo::of(shape);
        let name = shape.name().unwrap_or("-");
        let areas = face_areas.map(|area| format!("{area:>2}")).join(" ");
        writeln!(
            out,
            "{name:<12}  {id:>5}  {id:#06x}  {shape:<21}  {canonical:>9}  {volume:>10}  {areas:>27}"
        )?;
    }
    Ok(())
}
