//! Queries about a region, which read it a few chunks at a time.

use glam::IVec3;
use tetravox_chunk::internal::{ChunkExt, Row, set_bits};
use tetravox_chunk::{CellPos, Chunk, Region};
use tetravox_world::internal::WorldExt;

use super::probes::block_fields;
use crate::call::{Call, Command};
use crate::error::Result;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "blocks",
        parameters: "X Y Z X Y Z",
        help: "Lists every block of a region that is not air.",
        run: blocks,
    },
    Command {
        name: "count",
        parameters: "X Y Z X Y Z",
        help: "Counts the blocks of a region that are not air, and tells their bounds.",
        run: count,
    },
];

/// Enough chunks to keep the workers busy.
const BATCH: usize = 128;

/// Reads a region from the words, and visits each of its chunks with the part of the region inside it.
fn for_each_chunk(
    call: &mut Call<'_>,
    mut visit: impl FnMut(&mut Call<'_>, &Chunk, Region) -> Result,
) -> Result {
    let region = call.words.region()?;
    call.words.end()?;
    let mut parts = Vec::from_iter(region.by_chunk());
    // Generators work a column at a time.
    parts.sort_by_key(|(position, _)| position.column());
    for (number, batch) in parts.chunks(BATCH).enumerate() {
        let world = &*call.world;
        world.progress().report("reading", number * BATCH, parts.len())?;
        let chunks = world.workers().map(batch.to_vec(), |(position, _)| world.read_chunk(position));
        for (chunk, &(_, part)) in chunks.into_iter().zip(batch) {
            visit(call, &chunk?, part)?;
        }
    }
    Ok(())
}

/// The rows of a chunk that cross a part of it: each one's first cell, its blocks, and a mask of the part.
fn rows(chunk: &Chunk, part: Region) -> impl Iterator<Item = (CellPos, Row, u32)> {
    let (min, max) = (part.min(), part.max());
    let mask = u32::MAX << (min.x & 31) & u32::MAX >> (31 - (max.x & 31));
    let starts = Region::new([min.x & !31, min.y, min.z], [min.x & !31, max.y, max.z]);
    starts.cells().map(move |start| (start, chunk.rows()[start.local().index() / 32], mask))
}

fn blocks(call: &mut Call<'_>) -> Result {
    for_each_chunk(call, |call, chunk, part| {
        let mut last = None;
        for (start, row, mask) in rows(chunk, part) {
            for cell in set_bits(row.occupied() & mask).map(|x| start + IVec3::X * x) {
                let block = chunk.get(cell.local());
                last.take_if(|(known, _)| *known != block);
                let (_, fields) =
                    last.get_or_insert_with(|| (block, block_fields(block, call.world.materials())));
                call.answer(format_args!(r#"{{"at":[{cell}],{fields}}}"#))?;
            }
        }
        Ok(())
    })
}

fn count(call: &mut Call<'_>) -> Result {
    let (mut blocks, mut shaped, mut bounds) = (0, 0, None::<Region>);
    for_each_chunk(call, |_, chunk, part| {
        for (start, row, mask) in rows(chunk, part).filter(|(_, row, mask)| row.occupied() & mask != 0) {
            let occupied = row.occupied() & mask;
            blocks += occupied.count_ones();
            shaped += match row.shaped() & mask {
                // A row also marks the cubes whose grain is turned.
                marked if chunk.may_have_details() => set_bits(marked)
                    .filter(|&x| chunk.get((start + IVec3::X * x).local()).is_shaped())
                    .count() as u32,
                marked => marked.count_ones(),
            };
            let [first, last] =
                [occupied.trailing_zeros(), occupied.ilog2()].map(|x| start + IVec3::X * x as i32);
            let span = Region::new(first, last);
            bounds = Some(bounds.map_or(span, |bounds| bounds.union(span)));
        }
        Ok(())
    })?;
    let [min, max] = [Region::min, Region::max]
        .map(|corner| bounds.map_or_else(|| "null".into(), |bounds| format!("[{}]", corner(bounds))));
    call.answer(format_args!(r#"{{"blocks":{blocks},"shaped":{shaped},"min":{min},"max":{max}}}"#))
}
