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
    /// All else that was lost or changed, such as a missing texture or an option that had no effect. The sentences are for
    /// people, and may change.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl ImportReport {
    /// Whether the build has all of its file as it was.
    pub fn is_exact(&self) -> bool {
        self.skipped.is_empty() && self.approximated.is_empty() && self.warnings.is_empty()
    }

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
        write_tallies(f, &self.skipped, &self.approximated)?;
        self.warnings.iter().try_for_each(|warning| write!(f, "\nwarning: {warning}"))
    }
}

/// Counts of the blocks that an export wrote, skipped and approximated. Their names are those of their props or
/// materials.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ExportReport {
    /// The blocks that are in the file.
    pub written: u64,
    /// The blocks that the format cannot hold.
    pub skipped: BTreeMap<String, u64>,
    /// The written blocks that are only near the original. In a `.schem` file a name goes on to say what they became, as in
    /// `thatch slope → bamboo_stairs`.
    pub approximated: BTreeMap<String, u64>,
}

impl ExportReport {
    /// Whether the file has every block as it was.
    pub fn is_exact(&self) -> bool {
        self.skipped.is_empty() && self.approximated.is_empty()
    }

    pub(crate) fn add(&mut self, fate: Fate, count: u64) {
        self.written += if matches!(fate, Fate::Skipped(_)) { 0 } else { count };
        match fate {
            Fate::Exact => {}
            Fate::Approximated(name) => *self.approximated.entry(name).or_default() += count,
            Fate::Skipped(name) => *self.skipped.entry(name).or_default() += count,
        }
    }
}

/// What becomes of a kind of block in an export.
#[derive(Clone)]
pub(crate) enum Fate {
    Exact,
    Approximated(String),
    Skipped(String),
}

/// A few lines for people.
impl fmt::Display for ExportReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "wrote {} of {} blocks", self.written, self.written + self.skipped.values().sum::<u64>())?;
        write_tallies(f, &self.skipped, &self.approximated)
    }
}

fn write_tallies(
    f: &mut fmt::Formatter<'_>,
    skipped: &BTreeMap<String, u64>,
    approximated: &BTreeMap<String, u64>,
) -> fmt::Result {
    for (title, tally) in [("skipped", skipped), ("approximated", approximated)] {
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
