//! Steps along several axes at once.

use std::iter::successors;
use std::sync::LazyLock;

use glam::IVec3;

/// The *m-agonals* of a space: every step of ±1 along exactly `axes` of its `dimensions` axes.
///
/// The choices of axes come in increasing order, and for each the signs count in binary from all
/// positive, the first chosen axis changing fastest.
///
/// ```
/// use tetravox_chunk::agonals;
///
/// assert_eq!(agonals(2, 2).collect::<Vec<_>>(), [[1, 1], [-1, 1], [1, -1], [-1, -1]]);
/// assert_eq!(agonals(7, 3).count(), 280);
/// ```
pub fn agonals(dimensions: usize, axes: usize) -> impl Iterator<Item = Vec<i32>> {
    let first_choice = (axes <= dimensions).then(|| (0..axes).collect::<Vec<usize>>());
    successors(first_choice, move |chosen| next_choice(chosen, dimensions)).flat_map(move |chosen| {
        let forwards = (0..dimensions).map(|axis| i32::from(chosen.contains(&axis))).collect();
        successors(Some(forwards), move |step: &Vec<i32>| next_signs(step))
    })
}

fn next_choice(chosen: &[usize], dimensions: usize) -> Option<Vec<usize>> {
    let moved = (0..chosen.len()).rfind(|&i| chosen[i] + chosen.len() - i < dimensions)?;
    Some(chosen[..moved].iter().copied().chain(chosen[moved] + 1..).take(chosen.len()).collect())
}

fn next_signs(step: &[i32]) -> Option<Vec<i32>> {
    let carry = step.iter().position(|&along| along == 1)?;
    Some(step.iter().enumerate().map(|(axis, &along)| if axis <= carry { -along } else { along }).collect())
}

/// The steps to a cell's or a chunk's 26 neighbours: across 6 faces, then 12 edges, then 8 corners.
pub fn neighbours() -> impl Iterator<Item = IVec3> + Clone {
    static STEPS: LazyLock<Vec<IVec3>> = LazyLock::new(|| {
        (1..=3).flat_map(|axes| agonals(3, axes)).map(|step| IVec3::from_slice(&step)).collect()
    });
    STEPS.iter().copied()
}
