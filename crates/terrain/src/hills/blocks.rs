//! Fills one chunk with blocks from its [`Column`].

use std::ops::Range;

use glam::{IVec2, IVec3, Vec3Swizzles};
use tetravox_chunk::{Block, CHUNK_SIZE, CellPos, Chunk, ChunkPos, LocalPos, Material};
use tetravox_fit::facet;
use tetravox_shape::{Extent, Shape};

use super::column::Column;
use super::cover::{Bedrock, SHORE_LINE};
use super::models::Models;
use super::palette::{Palette, TerrainMaterial};
use super::scenery::Feature;

/// A vertical line whose surface spans more cells than this is a cliff, and shows its rock.
const STEEPEST_TURF: usize = 4;
/// How many cells of soil lie under the turf.
const SOIL_DEPTH: i32 = 1;

pub(super) struct ChunkBuilder<'a> {
    pub column: &'a Column,
    pub position: ChunkPos,
    pub palette: &'a Palette,
    pub models: &'a Models,
    pub cubes: bool,
}

impl ChunkBuilder<'_> {
    pub(super) fn chunk(&self) -> Chunk {
        let heights = self.heights();
        let mut chunk = self.ground();
        for (line, span) in &self.column.carved {
            for y in span.start.max(heights.start)..span.end.min(heights.end) {
                let block = self.block(*line, y, facet(self.column.depths(*line, y)));
                chunk.set(LocalPos::wrapping(IVec3::new(line.x, y, line.y)), block);
            }
        }
        self.column.features.iter().for_each(|&feature| self.plant(feature, &mut chunk));
        chunk
    }

    fn heights(&self) -> Range<i32> {
        let bottom = self.position.origin().y;
        bottom..bottom + CHUNK_SIZE
    }

    fn ground(&self) -> Chunk {
        let (column, heights) = (self.column, self.heights());
        let open =
            Block::cube(if heights.start < 0 { self.palette[TerrainMaterial::Water] } else { Material::AIR });
        let stone = Block::cube(self.palette[TerrainMaterial::Stone]);
        if heights.end <= (column.bottom - SOIL_DEPTH).min(Bedrock::FLOOR) {
            return Chunk::uniform(stone);
        } else if column.surfaces.iter().all(|surface| surface.end <= heights.start) {
            return Chunk::uniform(open);
        }
        // In each line, stone lies below these cells and air or water above them.
        let varied: [Range<i32>; 1024] = std::array::from_fn(|line| {
            let (surface, layers) = (
                &column.surfaces[line],
                column.corner_layers(IVec2::new(line as i32 % 32, line as i32 / 32))[0],
            );
            let soil = surface.start - 1 - SOIL_DEPTH;
            (if layers.bedrock == Bedrock::Grey { soil } else { soil.min(Bedrock::FLOOR) })..surface.end
        });
        Chunk::from_fn(|cell| {
            let (varied, y) = (&varied[cell.index() % 1024], heights.start + cell.to_ivec3().y);
            if y >= varied.end {
                open
            } else if y < varied.start {
                stone
            } else {
                self.uncarved(cell.to_ivec3().xz(), y)
            }
        })
    }

    #[inline(never)]
    fn uncarved(&self, line: IVec2, y: i32) -> Block {
        let is_buried = y < self.column.surface(line).start;
        self.block(
            line,
            y,
            if is_buried { Shape::CUBE } else { self.column.ground.shape([line.x, y, line.y]) },
        )
    }

    /// The ground block in a cell, given its shape.
    fn block(&self, line: IVec2, y: i32, shape: Shape) -> Block {
        let (surface, corner_layers) = (self.column.surface(line), self.column.corner_layers(line));
        let covers = corner_layers.map(|layers| if y < SHORE_LINE { layers.shore } else { layers.cover });
        let cover = covers.into_iter().fold(covers[0], TerrainMaterial::min);
        let is_cliff = surface.len() > STEEPEST_TURF && (surface.start..surface.end - 1).contains(&y);
        let kind = if is_cliff || y < surface.start - 1 - SOIL_DEPTH {
            corner_layers[0].bedrock.at(y)
        } else if y < surface.start - 1 {
            let has_soil = y >= SHORE_LINE && corner_layers.iter().all(|layers| layers.has_soil);
            if has_soil { TerrainMaterial::Dirt } else { corner_layers[0].bedrock.at(y) }
        } else {
            cover
        };
        if y == surface.start - 1
            && shape == Shape::CUBE
            && !self.cubes
            && let Some(border) = self.border(covers, cover)
        {
            return border;
        }
        let fill =
            if y < 0 && y >= surface.start { self.palette[TerrainMaterial::Water] } else { Material::AIR };
        Block::filled(self.cubed_if_needed(shape), self.palette[kind], fill)
    }

    /// Smooths the border between two covers: where `first` is at just one corner, the cell is split diagonally
    /// between it and the next.
    fn border(&self, covers: [TerrainMaterial; 4], first: TerrainMaterial) -> Option<Block> {
        let mut held = (0..4).filter(|&corner| covers[corner] == first);
        let corner = held.next().filter(|_| held.next().is_none())?;
        let next = covers.into_iter().filter(|&cover| cover != first).min()?;
        let [x, z] = [corner % 2 == 1, corner >= 2].map(|flipped| Extent::new(0, 4, flipped).ok());
        Some(Block::filled(Shape::new([x?, Extent::FULL, z?]), self.palette[first], self.palette[next]))
    }

    /// The shape itself, or in the cubes-only world the nearer of cube and air.
    fn cubed_if_needed(&self, shape: Shape) -> Shape {
        match self.cubes {
            false => shape,
            true if 2 * shape.volume() >= Shape::CUBE.volume() => Shape::CUBE,
            true => Shape::AIR,
        }
    }

    fn plant(&self, feature: Feature, chunk: &mut Chunk) {
        let (model, heights) = (feature.model(self.models), self.heights());
        if feature.foot.y + model.height <= heights.start || feature.foot.y >= heights.end {
            return;
        }
        let local = |step: IVec3| {
            let cell = CellPos::from(feature.foot + step);
            (cell.chunk() == self.position).then(|| cell.local())
        };
        for &(step, shape) in &model.body {
            if let Some(cell) = local(step) {
                chunk.set(
                    cell,
                    merged(chunk.get(cell), self.cubed_if_needed(shape), self.palette[feature.body]),
                );
            }
        }
        for &(step, shape) in &model.trunk {
            let in_cubes = if step.xz() == IVec2::ZERO { Shape::CUBE } else { Shape::AIR };
            if let Some(cell) = local(step) {
                let old = chunk.get(cell);
                let around = if old.is_shaped() { Material::AIR } else { old.material() };
                let shape = if self.cubes { in_cubes } else { shape };
                chunk.set(cell, Block::filled(shape, self.palette[feature.trunk], around));
            }
        }
    }
}

/// A cell holds two parts at most. Ground and wood stay; of two bits of foliage, the larger does.
fn merged(old: Block, shape: Shape, material: Material) -> Block {
    let gives_way = old.is_air() || old.material().is_cutout() && old.fill().is_air();
    if gives_way && shape.volume() > old.shape().volume() {
        Block::new(shape, material)
    } else if !gives_way && old.fill().is_air() && shape == Shape::CUBE {
        Block::filled(old.shape(), old.material(), material)
    } else {
        old
    }
}
