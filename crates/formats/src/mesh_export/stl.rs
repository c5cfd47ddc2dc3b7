//! Binary STL for printing: one unit a block, Z up.

use glam::DVec3;
use tetravox_chunk::internal::SitedProp;
use tetravox_chunk::{Block, Material};

use super::{closed, props};
use crate::error::Result;
use crate::files::OutputFile;
use crate::report::Fate;
use crate::{Blueprint, ExportReport, FormatError, Progress, limits};

const HEADER_BYTES: usize = 80;

pub(crate) fn write(
    blueprint: &Blueprint,
    file: &mut OutputFile,
    progress: &Progress,
) -> Result<ExportReport> {
    // A header that starts with "solid" would be taken for a text file's.
    file.write(format!("{:HEADER_BYTES$}\0\0\0\0", "Tetravox: one unit is one block").as_bytes())?;
    let depth = f64::from(blueprint.grid().size().z);
    let mut count = 0_u32;
    let mut add = |corners: [DVec3; 3]| {
        let [a, b, c] = corners.map(|corner| DVec3::new(corner.x, depth - corner.z, corner.y));
        count += 1;
        limits::EXPORTED_TRIANGLES.check(count)?;
        let bytes = [(b - a).cross(c - a).normalize_or_zero(), a, b, c]
            .map(|vector| vector.as_vec3().to_array().map(f32::to_le_bytes));
        file.write(bytes.as_flattened().as_flattened())?;
        file.write(&[0; 2])
    };
    closed::triangles(blueprint.grid(), progress, &mut add)?;
    props::triangles(blueprint, progress, add)?;
    if count == 0 {
        return Err(FormatError::Empty("solid blocks"));
    }
    file.overwrite(HEADER_BYTES as u64, &count.to_le_bytes())?;
    Ok(blueprint.tally(|block| {
        let name = || blueprint.name_of(block).to_owned();
        match SitedProp::new(blueprint.materials(), block, |_| Block::AIR) {
            Some(sited) if !props::is_printed(&sited) => Fate::Skipped(name()),
            Some(sited) if !sited.variant.sheets.is_empty() => Fate::Approximated(name()),
            None if block.solid_where(Material::is_solid).volume() == 0 => Fate::Skipped(name()),
            _ => Fate::Exact,
        }
    }))
}
