use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use tetravox_chunk::Grid;

use crate::grids;

/// Counts of the blocks that an import read, placed, skipped and approximated.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ImportReport {
    /// The file's non-empty blocks: those placed and those skipped.
    pub read: u64,
    /// The blocks that are in the build.
    pub placed: u64,
    /// The blocks that were left out, by name.
    pub skipped: BTreeMap<String, u64>,
    /// The box around the non-empty blocks. It is all zero when there are none.
    pub size: [u32; 3],
    /// How many of a Minecraft build's blocks are stairs.
    pub stairs: u64,
    /// How many are slabs. A double slab is a cube.
    pub slabs: u64,
    /// The placed blocks whose shape is only near the original, or whose material is a guess, by name.
    pub approximated: BTreeMap<String, u64>,
}

impl ImportReport {
    /// The report for a grid that holds all of its file.
    pub(crate) fn whole(grid: &Grid) -> Self {
        let read = grid.chunks().map(|(_, chunk)| chunk.count() as u64).sum();
        let size = grids::bounds(grid).map_or([0; 3], |bounds| bounds.size().as_uvec3().to_array());
        Self { read, placed: read, size, ..Self::default() }
    }
}

/// A few lines for people. Names from the file are escaped.
impl fmt::Display for ImportReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.size;
        write!(f, "placed {} of {} blocks, {x} × {y} × {z}", self.placed, self.read)?;
        for (title, tally) in [("skipped", &self.skipped), ("approximated", &self.approximated)] {
            let mut counts = Vec::from_iter(tally);
            counts.sort_by_key(|&(_, &count)| Reverse(count));
            let counts =
                Vec::from_iter(counts.iter().map(|(name, count)| format!("{count} {}", name.escape_debug())));
            if !counts.is_empty() {
                write!(f, "\n{title}: {}", counts.join(", "))?;
            }
        }
        Ok(())
    }
}
