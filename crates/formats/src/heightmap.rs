//! PNG heightmaps, fitted to shapes in the same way as terrain.

use std::io::{Cursor, ErrorKind};

use glam::{I64Vec3, IVec3, UVec2};
use png::{BitDepth, DecodingError, Transformations};
use tetravox_chunk::{Block, CHUNK_SIZE, CellPos, Chunk, ColumnPos, Grid, Material, Materials, Region};
use tetravox_fit::Ground;
use tetravox_shape::{Axis, Extent, Shape};

use crate::error::{Result, damaged};
use crate::stages::Stages;
use crate::{Blueprint, FormatError, Importer, limits};

const DEFAULT_HEIGHT: u32 = 64;
const SOIL_DEPTH: i32 = 3;
/// Where the ground rises more than this across a cell, it is bare rock.
const STEEP: usize = 2;

struct Heights {
    size: UVec2,
    samples: Vec<u16>,
}

struct Layers {
    turf: Material,
    soil: Material,
    rock: Material,
}

pub(crate) fn read(file: &[u8], importer: &Importer) -> Result<Blueprint> {
    let height = importer.height.unwrap_or(DEFAULT_HEIGHT);
    let heights = Heights::decode(file, height)?;
    let mut materials = Materials::new();
    let mut layer = |name| importer.adopt(importer.material.as_deref().unwrap_or(name), &mut materials);
    let layers = Layers { turf: layer("grass")?, soil: layer("dirt")?, rock: layer("stone")? };

    let scale = f64::from(height) / f64::from(u16::MAX);
    let mut grid = Grid::new([heights.size.x, height, heights.size.y]);
    let floor = Region::new(IVec3::ZERO, grid.region().max().to_ivec3().with_y(0));
    let mut top = 1;
    importer.progress.each("fitting", floor.by_chunk(), |(position, cells)| {
        let ground = Ground::new(position.column(), |x, z| f64::from(heights.at(x, z)) * scale);
        top = top.max(fill_column(&mut grid, position.column(), cells, &ground, &layers));
        Ok(())
    })?;
    let mut tight = Grid::new(grid.size().with_y(height.min(top as u32)));
    grid.chunks().for_each(|(position, chunk)| tight.set_chunk(position, chunk.clone()));
    Ok(Blueprint::assemble(tight, materials))
}

/// Returns the height that the column's blocks reach.
fn fill_column(grid: &mut Grid, column: ColumnPos, floor: Region, ground: &Ground, layers: &Layers) -> i32 {
    let cells = Region::new(IVec3::ZERO, [CHUNK_SIZE - 1, 0, CHUNK_SIZE - 1]).cells();
    let surfaces = Vec::from_iter(cells.map(|cell| ground.surface(cell.x, cell.z)));
    let surface = |cell: CellPos| &surfaces[cell.local().index() % surfaces.len()];
    let top = floor.cells().map(|cell| surface(cell).end).fold(1, i32::max);
    let bedrock = floor.cells().map(|cell| surface(cell).start - SOIL_DEPTH).fold(top, i32::min);
    let block = |cell: CellPos| {
        let surface = surface(cell);
        let material = match surface.end - cell.y {
            _ if surface.len() > STEEP || cell.y < surface.start - SOIL_DEPTH => layers.rock,
            depth if depth <= 1 || cell.y >= surface.start => layers.turf,
            _ => layers.soil,
        };
        let shape = if surface.contains(&cell.y) { ground.shape(cell) } else { Shape::AIR };
        match shape {
            _ if cell.y < surface.start => Block::cube(material),
            Shape::AIR if cell.y == 0 => Block::new(thinnest_floor(), material),
            _ => Block::new(shape, material),
        }
    };
    for position in (0..=(top - 1) / CHUNK_SIZE).map(|y| column.chunk(y)) {
        let Some(part) = position.region().intersection(grid.region()) else { break };
        let chunk = if part == position.region() && part.max().y < bedrock {
            Chunk::uniform(Block::cube(layers.rock))
        } else {
            let inside = |cell: &CellPos| part.contains(*cell);
            Chunk::from_fn(|cell| Some(position.cell(cell)).filter(inside).map_or(Block::AIR, block))
        };
        grid.set_chunk(position, chunk);
    }
    top
}

/// The shape for a black pixel, so that it is ground and not a hole.
fn thinnest_floor() -> Shape {
    Shape::CUBE.with_extent(Axis::Y, Extent::new(1, 0, false).unwrap_or(Extent::FULL))
}

impl Heights {
    fn decode(file: &[u8], height: u32) -> Result<Self> {
        let unreadable = |error| match error {
            DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
                FormatError::truncated()
            }
            error => damaged(format!("it is not a readable PNG image ({error})")),
        };
        let mut decoder = png::Decoder::new(Cursor::new(file));
        // Palettes and depths below 8 become whole bytes, and 16 bits stay 16.
        decoder.set_transformations(Transformations::EXPAND);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let size = UVec2::from(decoder.read_header_info().map_err(unreadable)?.size());
        let cells = I64Vec3::new(size.x.into(), height.into(), size.y.into());
        limits::checked_volume(cells)?;
        limits::CHUNKS.check(((cells - 1) / i64::from(CHUNK_SIZE) + 1).element_product())?;

        let mut reader = decoder.read_info().map_err(unreadable)?;
        let mut bytes = vec![0; reader.output_buffer_size().ok_or_else(|| damaged("its size is absurd"))?];
        let frame = reader.next_frame(&mut bytes).map_err(unreadable)?;
        reader.finish().map_err(unreadable)?;
        let sample_bytes = if frame.bit_depth == BitDepth::Sixteen { 2 } else { 1 };
        let colors = if frame.color_type.samples() < 3 { 1 } else { 3 };
        let gray = |pixel: &[u8]| {
            // Repeating an 8-bit sample in both bytes scales it to 16 bits.
            let widen =
                |sample: &[u8]| usize::from(u16::from_be_bytes([sample[0], sample[sample_bytes - 1]]));
            (pixel.chunks_exact(sample_bytes).take(colors).map(widen).sum::<usize>() / colors) as u16
        };
        let pixels = bytes[..frame.buffer_size()].chunks_exact(sample_bytes * frame.color_type.samples());
        Ok(Self { size: UVec2::new(frame.width, frame.height), samples: pixels.map(gray).collect() })
    }

    /// The sample at a corner. Coordinates outside the image are clamped to its edge.
    fn at(&self, x: f64, z: f64) -> u16 {
        let pixel = UVec2::new(x as u32, z as u32).min(self.size - 1);
        self.samples[(pixel.x + pixel.y * self.size.x) as usize]
    }
}
