//! Fitting ground to heights, in the same way as terrain.

use glam::IVec3;
use tetravox_chunk::{Block, CHUNK_SIZE, CellPos, Chunk, Grid, LocalPos, Material, Materials, Region};
use tetravox_fit::Folds;
use tetravox_shape::{Crease, Face, Fold, Section, Solid};

use super::resample::HeightField;
use crate::error::Result;
use crate::stages::Stages;
use crate::{Blueprint, Importer};

const SOIL_DEPTH: i32 = 3;
/// Where the ground rises more than this across a cell, it is bare rock.
const STEEP: f64 = 2.0;
/// The vertical lines of cells in a chunk.
const LINES: usize = (CHUNK_SIZE * CHUNK_SIZE) as usize;

struct Layers {
    turf: Material,
    soil: Material,
    rock: Material,
}

pub(super) fn build(field: &HeightField, height: u32, importer: &Importer) -> Result<Blueprint> {
    let mut materials = Materials::new();
    let mut layer = |name| importer.adopt(importer.material.as_deref().unwrap_or(name), &mut materials);
    let layers = Layers { turf: layer("grass")?, soil: layer("dirt")?, rock: layer("stone")? };

    // Rounding undoes the error of a 32-bit float, so that whole heights stay whole.
    let in_blocks = |x, z| (field.at(x, z) * f64::from(height) * 256.0).round() / 256.0;
    let mut grid = Grid::new([field.size.x, height, field.size.y]);
    let floor = Region::new(IVec3::ZERO, grid.region().max().to_ivec3().with_y(0));
    let mut top = 1;
    importer.progress.each("fitting", floor.by_chunk(), |(_, cells)| {
        top = top.max(fill_column(&mut grid, cells, in_blocks, &layers));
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
