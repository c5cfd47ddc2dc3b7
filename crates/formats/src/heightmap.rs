//! PNG heightmaps, fitted to shapes in the same way as terrain.

use std::io::{Cursor, ErrorKind};

use glam::{I64Vec3, IVec3, UVec2};
use png::{BitDepth, DecodingError, Transformations};
use tetravox_chunk::{Block, CHUNK_SIZE, CellPos, Chunk, Grid, LocalPos, Material, Materials, Region};
use tetravox_fit::Folds;
use tetravox_shape::{Crease, Face, Fold, Section, Solid};

use crate::error::{Result, damaged};
use crate::stages::Stages;
use crate::{Blueprint, FormatError, Importer, limits};

const DEFAULT_HEIGHT: u32 = 64;
const SOIL_DEPTH: i32 = 3;
/// Where the ground rises more than this across a cell, it is bare rock.
const STEEP: f64 = 2.0;
/// The vertical lines of cells in a chunk.
const LINES: usize = (CHUNK_SIZE * CHUNK_SIZE) as usize;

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
    importer.progress.each("fitting", floor.by_chunk(), |(_, cells)| {
        top = top.max(fill_column(&mut grid, cells, |x, z| f64::from(heights.at(x, z)) * scale, &layers));
        Ok(())
    })?;
    let mut tight = Grid::new(grid.size().with_y(height.min(top as u32)));
    grid.chunks().for_each(|(position, chunk)| tight.set_chunk(position, chunk.clone()));
    Ok(Blueprint::assemble(tight, materials))
}

/// Returns the height that the column's blocks reach.
fn fill_column(grid: &mut Grid, floor: Region, height: impl Fn(f64, f64) -> f64, layers: &Layers) -> i32 {
    let column = floor.min().chunk().column();
    let origin = column.chunk(0).origin().corner();
    let spans = Vec::from_iter(LocalPos::all().take(LINES).map(|cell| {
        let corner = origin + cell.to_ivec3().as_dvec3();
        let heights =
            [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|[x, z]| height(corner.x + x, corner.z + z));
        let [low, high] = [f64::min, f64::max].map(|pick| heights.into_iter().fold(heights[0], pick));
        (low as i32, high.ceil() as i32, high - low > STEEP)
    }));
    let span = |cell: CellPos| spans[cell.local().index() % LINES];
    let top = floor.cells().map(|cell| span(cell).1).fold(1, i32::max);
    let bedrock = floor.cells().map(|cell| span(cell).0 - SOIL_DEPTH).fold(top, i32::min);
    let mut reached = 1;
    for position in (0..=top / CHUNK_SIZE).map(|y| column.chunk(y)) {
        let Some(part) = position.region().intersection(grid.region()) else { break };
        if part == position.region() && part.max().y < bedrock {
            grid.set_chunk(position, Chunk::uniform(Block::cube(layers.rock)));
            continue;
        }
        let folds = Folds::under(position, &height);
        let mut block = |cell: CellPos| {
            let solid = if cell.y == 0 { with_floor(folds.solid(cell)) } else { folds.solid(cell) };
            if solid == Solid::AIR || !part.contains(cell) {
                return Block::AIR;
            }
            reached = reached.max(cell.y + 1);
            let (low, _, is_steep) = span(cell);
            let material = match low - cell.y {
                depth if is_steep || depth > SOIL_DEPTH => layers.rock,
                depth if depth <= 1 => layers.turf,
                _ => layers.soil,
            };
            Block::from_solid(solid, material, Material::AIR)
        };
        grid.set_chunk(position, Chunk::from_fn(|cell| block(position.cell(cell))));
    }
    reached
}

/// At least a quarter thick everywhere, so that a black pixel is ground and not a hole.
fn with_floor(solid: Solid) -> Solid {
    if solid.section(Face::NegY) == Section::FULL {
        return solid;
    }
    let (heights, crease) =
        solid.fold(Face::PosY).map_or(([0; 4], Crease::Ac), |fold| (fold.heights(), fold.crease()));
    Fold::new(Face::PosY, heights.map(|height| height.max(1)), crease).map_or(solid, Fold::solid)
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
