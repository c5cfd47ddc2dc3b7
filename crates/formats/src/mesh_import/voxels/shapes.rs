//! The solids of the cells that the surface crosses.

use std::collections::BTreeMap;

use glam::IVec3;
use tetravox_chunk::{CellPos, Region};
use tetravox_fit::internal::Lattice;
use tetravox_shape::Solid;

use super::volume::{CORNERS, FAR, Skin, Volume, flag, is_inside};
use crate::Progress;
use crate::error::Result;
use crate::stages::Stages;

/// How far inside a corner must be for the solid around it to be thick enough to fit: 0.4 of a block.
const DEEP: u8 = FAR / 5 * 2;

pub(super) fn fit(volume: &mut Volume, progress: &Progress) -> Result<()> {
    let crossed =
        Vec::from_iter(volume.skinned.iter().copied().filter(|&cell| volume.cells.has(cell, flag::CROSSED)));
    let mut by_chunk = BTreeMap::<_, Vec<IVec3>>::new();
    crossed.iter().for_each(|&cell| by_chunk.entry(CellPos::from(cell).chunk()).or_default().push(cell));
    progress.each("fitting", by_chunk.into_values(), |cells| {
        let Some(part) = cells.iter().map(|&cell| Region::new(cell, cell)).reduce(Region::union) else {
            return Ok(());
        };
        let mut lattice = Lattice::from_rows(part, |first, row| densities(volume, first, row));
        lattice.snap(|_| false);
        let (solids, size) = (lattice.solids(), part.size().as_ivec3());
        for cell in cells {
            let step = cell - part.min().to_ivec3();
            volume.skin_mut(cell).solid = solids[(step.x + size.x * (step.z + size.z * step.y)) as usize];
        }
        Ok(())
    })?;
    keep_thin_parts(volume, &crossed);
    Ok(())
}

/// A ray may pass either side of a corner that is on the surface. It counts as the crossed cells see it.
#[inline]
fn is_corner_inside(flags: u8) -> bool {
    flags & flag::ON_CROSSED != 0 || flags & flag::ON_CUBE == 0 && is_inside(flags)
}

/// Writes the signed distance, in blocks, at a row of corners along x.
fn densities(volume: &Volume, first: IVec3, row: &mut [f64]) {
    row.fill(-1.0);
    let known = volume.corners.row(first.y, first.z).iter().zip(volume.distances.row(first.y, first.z));
    let (skipped, before) = (first.x.max(0) as usize, (-first.x).max(0) as usize);
    for (density, (&flags, &distance)) in row[before..].iter_mut().zip(known.skip(skipped)) {
        *density = f64::from(distance) * (if is_corner_inside(flags) { 1.0 } else { -1.0 } / f64::from(FAR));
    }
}

/// Sails, poles and open surfaces enclose too little to be fitted. The cells that they cross become cubes.
fn keep_thin_parts(volume: &mut Volume, crossed: &[IVec3]) {
    let around = |low: IVec3, high: IVec3| Region::new(low, high).cells().map(CellPos::to_ivec3);
    let is_deep = |corner: IVec3| {
        let flags = volume.corners.get(corner);
        is_corner_inside(flags) && (flags & flag::ON_CROSSED != 0 || volume.distances.get(corner) >= DEEP)
    };
    let is_thin = |&cell: &IVec3| {
        !CORNERS.iter().any(|&step| is_deep(cell + step)) && !around(cell - 1, cell + 2).any(is_deep)
    };
    let thin = Vec::from_iter(crossed.iter().copied().filter(is_thin));
    thin.iter().for_each(|&cell| volume.skin_mut(cell).solid = Solid::AIR);
    // Taking in their neighbours too joins them to the body.
    for cell in thin.into_iter().flat_map(|cell| around(cell - 1, cell + 1)) {
        let has_middle = |cell: IVec3| is_inside(volume.cells.get(cell));
        // One cube across a plate is enough, and a second might close a gap.
        let is_spare = |skin: Skin| {
            !has_middle(cell) && skin.axis.faces().iter().any(|face| has_middle(cell + face.normal()))
        };
        if volume.cells.has(cell, flag::CROSSED) && !volume.skin(cell).is_some_and(is_spare) {
            volume.cells.mark(cell, flag::CUBE);
        }
    }
}

impl Volume {
    #[inline]
    pub(super) fn solid(&self, cell: IVec3) -> Solid {
        match self.cells.get(cell) {
            flags if flags & flag::CUBE != 0 => Solid::CUBE,
            flags if flags & flag::CROSSED != 0 => self.skin(cell).map_or(Solid::AIR, |skin| skin.solid),
            flags if is_inside(flags) && flags & flag::HOLLOW == 0 => Solid::CUBE,
            _ => Solid::AIR,
        }
    }
}
