//! Binary STL for printing: one unit a block, Z up.

use glam::DVec3;
use tetravox_chunk::Grid;

use super::closed;
use crate::error::Result;
use crate::files::Draft;
use crate::{FormatError, Progress, limits};

const HEADER_BYTES: usize = 80;

pub(crate) fn write(grid: &Grid, file: &mut Draft, progress: &Progress) -> Result<()> {
    // A header that starts with "solid" would be taken for a text file's.
    file.write(format!("{:HEADER_BYTES$}\0\0\0\0", "Tetravox: one unit is one block").as_bytes())?;
    let depth = f64::from(grid.size().z);
    let mut count: u32 = 0;
    closed::triangles(grid, progress, |corners, normal| {
        count += 1;
        limits::EXPORTED_TRIANGLES.check(count)?;
        let [a, b, c] = corners.map(|corner| DVec3::new(corner.x, depth - corner.z, corner.y));
        let vectors = [DVec3::new(normal.x, -normal.z, normal.y), a, b, c];
        let bytes = vectors.map(|vector| vector.as_vec3().to_array().map(f32::to_le_bytes));
        file.write(bytes.as_flattened().as_flattened())?;
        file.write(&[0; 2])
    })?;
    if count == 0 {
        return Err(FormatError::Empty("solid blocks"));
    }
    file.overwrite(HEADER_BYTES as u64, &count.to_le_bytes())
}
