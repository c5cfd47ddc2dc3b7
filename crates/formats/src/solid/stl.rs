//! STL, binary and text. Its Z is up.

use glam::Vec3;

use super::Mesh;
use super::obj::{each_line, point};
use crate::error::{Result, damaged};
use crate::files::decode_text;
use crate::{FormatError, Progress, limits};

/// Free text, and the number of triangles.
pub(crate) const STL_HEADER_BYTES: usize = 84;
const RECORD_BYTES: usize = 50;

/// The length that a binary file with this start must have.
pub(crate) fn stl_length(head: &[u8]) -> Option<u64> {
    let count = u32::from_le_bytes(*head.get(..STL_HEADER_BYTES)?.last_chunk()?);
    Some(STL_HEADER_BYTES as u64 + RECORD_BYTES as u64 * u64::from(count))
}

/// Whether a file whose length does not fit is a binary STL all the same: its first corners are sensible.
pub(crate) fn starts_like_binary_stl(head: &[u8]) -> bool {
    let is_sensible = |number: f32| number == 0.0 || (1e-20..1e9).contains(&number.abs());
    let is_triangle = |record| {
        let [a, b, c] = corners(record);
        (a != b || a != c) && [a, b, c].iter().flat_map(Vec3::to_array).all(is_sensible)
    };
    let records = head.get(STL_HEADER_BYTES..).unwrap_or_default().as_chunks().0;
    !records.is_empty() && records.iter().take(4).all(is_triangle)
}

fn y_up(point: Vec3) -> Vec3 {
    Vec3::new(point.x, point.z, -point.y)
}

fn corners(record: &[u8; RECORD_BYTES]) -> [Vec3; 3] {
    let number = |index: usize| f32::from_le_bytes(record.as_chunks().0[index]);
    [3, 6, 9].map(|first| y_up(Vec3::new(number(first), number(first + 1), number(first + 2))))
}

pub(super) fn read_binary(file: &[u8]) -> Result<Mesh> {
    let claimed =
        (stl_length(file).ok_or_else(FormatError::truncated)? as usize - STL_HEADER_BYTES) / RECORD_BYTES;
    let records = file[STL_HEADER_BYTES..].as_chunks().0;
    // Padding is harmless, and a count of 0 is that of a writer that could not go back to fill it in.
    let is_padding = |rest: &[[u8; RECORD_BYTES]]| rest.iter().all(|record| *record == [0; RECORD_BYTES]);
    let records = match records.split_at_checked(claimed) {
        _ if claimed == 0 => records,
        Some((records, rest)) if is_padding(rest) => records,
        _ => {
            let held = records.len();
            return Err(damaged(format!("as an STL it claims {claimed} triangles, and it holds {held}")));
        }
    };
    limits::TRIANGLES.check(records.len())?;
    let mut mesh = Mesh::default();
    records.iter().try_for_each(|record| mesh.add(corners(record), 0))?;
    Ok(mesh)
}

pub(super) fn read_text(file: &[u8], progress: &Progress) -> Result<Mesh> {
    let (mut mesh, mut ring, mut ended) = (Mesh::default(), Vec::new(), false);
    each_line(&decode_text(file), progress, |line| {
        let mut words = line.split_whitespace();
        while let Some(word) = words.next() {
            let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
            if is("solid") && !line.contains("endloop") {
                ended = false;
                break;
            } else if is("endsolid") || is("end") && words.next().is_some() {
                ended = true;
                break;
            } else if is("vertex") {
                ring.push(y_up(point(&mut words)?));
                limits::TRIANGLES.check(ring.len())?;
            } else if is("endloop") {
                if ring.len() < 3 {
                    return Err(damaged("a facet has fewer than three vertices"));
                }
                ring[1..].windows(2).try_for_each(|edge| mesh.add([ring[0], edge[0], edge[1]], 0))?;
                ring.clear();
            }
        }
        Ok(())
    })?;
    if ended { Ok(mesh) } else { Err(FormatError::truncated()) }
}
