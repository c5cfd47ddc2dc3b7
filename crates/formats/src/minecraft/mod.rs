//! Minecraft builds: reading block states from three file formats, and turning each state into a block.

mod forms;
mod litematic;
mod nbt;
mod sponge;
mod state;
mod structure;
mod table;

use glam::{I64Vec3, IVec3};
use tetravox_chunk::{Block, Material, Materials};
use tetravox_shape::Shape;

use self::forms::Form;
use self::nbt::{BYTE_ARRAY, COMPOUND, Reader, Tag};
use self::state::{Palette, State};
pub use self::table::BlockTable;
use crate::canvas::Canvas;
use crate::error::Result;
use crate::sniff::AS_SCHEM;
use crate::stream::Stream;
use crate::{Blueprint, FormatError, Import, ImportReport, Importer};

/// The cells of a file, and the palette of their block states.
#[derive(Default)]
struct Cells {
    canvas: Canvas,
    palette: Palette,
}

impl Cells {
    /// Asks for the entry of each cell of a box: x runs fastest, then z, then y.
    fn fill_box(&mut self, low: I64Vec3, size: I64Vec3, mut next: impl FnMut() -> Result<u16>) -> Result<()> {
        if size.min_element() == 0 {
            return Ok(());
        }
        let (low, size) = (low.as_ivec3(), size.as_ivec3());
        for y in 0..size.y {
            for z in 0..size.z {
                for x in 0..size.x {
                    self.canvas.set(low + IVec3::new(x, y, z), next()?)?;
                }
            }
        }
        Ok(())
    }
}

pub(crate) fn read(file: &[u8], importer: &Importer) -> Result<Import> {
    let open = |stage| Reader::new(Stream::new(file, stage, &importer.progress));
    let mut checker = open("checking");
    check_head(checker.stream.peek()?)?;
    let root = checker.outline()?;
    let schematic = root.get("Schematic").and_then(Tag::as_compound).unwrap_or(&root);

    let mut cells = Cells::default();
    if schematic.get("Blocks").is_some_and(|blocks| blocks.as_deferred_array(BYTE_ARRAY).is_some()) {
        let format = "an old MCEdit .schematic with numeric block IDs";
        return Err(FormatError::unsupported(format, "load it in WorldEdit and save it as a Sponge .schem"));
    } else if root.has("Regions") {
        litematic::read(&root, open("reading"), &mut cells)?;
    } else if ["Width", "BlockData", "Palette"].into_iter().any(|key| schematic.has(key)) {
        sponge::read(schematic, open("reading"), &mut cells)?;
    } else if root.has("blocks") || root.has("size") {
        structure::read(&root, open("reading"), &mut cells)?;
    } else {
        let is_level = root.get("Data").is_some_and(|data| data.has("LevelName"));
        let format =
            if is_level { "a Minecraft world's level.dat" } else { "an NBT file that holds no build" };
        return Err(FormatError::unsupported(format, AS_SCHEM));
    }
    translate(cells, importer)
}

fn check_head(head: &[u8]) -> Result<()> {
    match head {
        // No name is empty or over 255 bytes long, so this length is little-endian.
        [COMPOUND, 0, 0, 1..=12, 1..=255, 0, ..] => {
            Err(FormatError::unsupported("a Bedrock .mcstructure or other little-endian NBT", AS_SCHEM))
        }
        [] | [COMPOUND, ..] => Ok(()),
        _ => Err(FormatError::unsupported(
            "a gzip archive of something other than a Minecraft build",
            "unpack it and import the file inside",
        )),
    }
}

fn translate(cells: Cells, importer: &Importer) -> Result<Import> {
    let states = cells.palette.into_states();
    let size = cells.canvas.bounds().map_or([0; 3], |bounds| bounds.size().as_uvec3().to_array());
    let mut report = ImportReport { size, ..ImportReport::default() };
    let mut materials = Materials::new();
    let mut blocks = vec![Block::AIR; states.len()];
    for ((state, count), block) in states.iter().zip(cells.canvas.histogram(states.len())).zip(&mut blocks) {
        if count == 0 {
            continue;
        }
        let form = importer.table.form(state);
        let exact;
        (*block, exact) = block_for(state, form, importer, &mut materials)?;
        report.read += count;
        report.stairs += if form == Form::Stairs { count } else { 0 };
        report.slabs += if form == Form::Slab && block.is_shaped() { count } else { 0 };
        report.placed += if block.is_air() { 0 } else { count };
        if block.is_air() || !exact {
            let tally = if block.is_air() { &mut report.skipped } else { &mut report.approximated };
            *tally.entry(state.name.clone()).or_default() += count;
        }
    }
    let grid = cells.canvas.to_grid(&blocks, &importer.progress)?;
    Ok(Import { blueprint: Blueprint::assemble(grid, materials), report })
}

/// The block for a state, and whether it is exact rather than approximated.
fn block_for(state: &State, form: Form, importer: &Importer, list: &mut Materials) -> Result<(Block, bool)> {
    let (shape, exact_shape) = form.shape(state);
    let is_wet = state.get("waterlogged") == "true" || form == Form::Submerged;
    let fill = if is_wet { importer.adopt("water", list)? } else { Material::AIR };
    if shape == Shape::AIR {
        return Ok((Block::cube(fill), false));
    }
    let name = importer.table.material(state);
    let material = importer.adopt(name.unwrap_or("stone"), list)?;
    Ok((Block::filled(shape, material, fill), exact_shape && name.is_some()))
}
