//! Binary STL for printing: one unit a block, Z up.

use glam::DVec3;

use super::pairing::Pairing;
use super::{closed, props};
use crate::error::Result;
use crate::files::OutputFile;
use crate::{Blueprint, FormatError, Progress, limits};

const HEADER_BYTES: usize = 80;

pub(crate) fn write(blueprint: &Blueprint, file: &mut OutputFile, progress: &Progress) -> Result<()> {
    // A header that starts with "solid" would be taken for a text file's.
    file.write(format!("{:HEADER_BYTES$}\0\0\0\0", "Tetravox: one unit is one block").as_bytes())?;
    let depth = f64::from(blueprint.grid().size().z);
    let (mut pairing, mut ready, mut count) = (Pairing::default(), Vec::new(), 0_u32);
    let mut add = |corners: [DVec3; 3], normal: DVec3| {
        let corners = corners.map(|corner| DVec3::new(corner.x, depth - corner.z, corner.y).as_vec3());
        pairing.add((corners, DVec3::new(normal.x, -normal.z, normal.y).as_vec3()), &mut ready);
        count += ready.len() as u32;
        limits::EXPORTED_TRIANGLES.check(count)?;
        ready.drain(..).try_for_each(|([a, b, c], normal)| {
            let bytes = [normal, a, b, c].map(|vector| vector.to_array().map(f32::to_le_bytes));
            file.write(bytes.as_flattened().as_flattened())?;
            file.write(&[0; 2])
        })
    };
    closed::triangles(blueprint.grid(), progress, &mut add)?;
    props::triangles(blueprint, progress, add)?;
    if count == 0 {
        return Err(FormatError::Empty("solid blocks"));
    }
    file.overwrite(HEADER_BYTES as u64, &count.to_le_bytes())
}
