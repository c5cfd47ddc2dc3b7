//! Laying a mesh's faces over the cells: which they cross, how far they are from the corners, and their paint.

use glam::IVec3;
use tetravox_shape::Axis;

use super::pieces::{Piece, each_piece};
use super::triangle::Triangle;
use super::volume::{FAR, Volume, flag, is_inside};
use crate::Progress;
use crate::error::Result;
use crate::solid::mesh::Mesh;
use crate::solid::paint::Paint;

pub(super) fn cover(
    volume: &mut Volume,
    mesh: &Mesh,
    triangles: impl ExactSizeIterator<Item = Triangle> + Clone,
    progress: &Progress,
) -> Result<()> {
    // Whose side a face lies in depends on which cells are crossed, so those faces come last.
    let mut between_cells = Vec::new();
    for (face, triangle) in triangles.clone().enumerate() {
        if face.is_multiple_of(256) {
            progress.report("measuring", face, triangles.len())?;
        }
        let [a, b, c] = triangle.0;
        match (0..3).find(|&axis| a[axis] == b[axis] && a[axis] == c[axis] && a[axis].fract() == 0.0) {
            Some(axis) => between_cells.push((face, triangle, axis)),
            None => cross(volume, &Painter::new(mesh, face, triangle)),
        }
    }
    for (done, &(face, triangle, axis)) in between_cells.iter().enumerate() {
        progress.report("measuring", done, between_cells.len())?;
        lay_between(volume, &Painter::new(mesh, face, triangle), axis);
    }
    Ok(())
}

fn corners_of(cell: IVec3) -> [IVec3; 8] {
    std::array::from_fn(|bits| cell + ((IVec3::splat(bits as i32) >> IVec3::new(0, 1, 2)) & 1))
}

fn cross(volume: &mut Volume, painter: &Painter<'_>) {
    let (triangle, last) = (&painter.triangle, volume.cells.size - 1);
    let normal = triangle.normal().normalize_or_zero();
    each_piece(triangle, |cell, piece, area| {
        let cell = cell.min(last);
        if !painter.paint(volume, cell, piece, area) {
            return;
        }
        volume.cells.mark(cell, flag::CROSSED);
        for corner in corners_of(cell) {
            let Some(index) = volume.distances.index(corner) else { continue };
            let (known, point) = (&mut volume.distances.values[index], corner.as_dvec3());
            // The triangle is no nearer than its plane.
            if (point - triangle.0[0]).dot(normal).abs() * f64::from(FAR) + 1.0 < f64::from(*known) {
                *known = (*known).min((triangle.nearest(point).distance(point) * f64::from(FAR) + 0.5) as u8);
            }
        }
    });
}

/// Gives a face that lies between two layers of cells to the cells that it bounds. If it bounds none, it is a sheet,
/// and those behind it become cubes.
fn lay_between(volume: &mut Volume, painter: &Painter<'_>, axis: usize) {
    let (triangle, last) = (&painter.triangle, volume.cells.size - 1);
    let faces_up = triangle.normal()[axis] > 0.0;
    each_piece(triangle, |higher, piece, area| {
        let lower = higher - IVec3::AXES[axis];
        let [behind, before] = if faces_up { [lower, higher] } else { [higher, lower] };
        let is_filled =
            |&cell: &IVec3| is_inside(volume.cells.get(cell)) || volume.cells.has(cell, flag::CROSSED);
        let cell = [behind, before].into_iter().find(is_filled).unwrap_or(behind.clamp(IVec3::ZERO, last));
        if !painter.paint(volume, cell, piece, area) {
            return;
        }
        let is_crossed = volume.cells.has(cell, flag::CROSSED);
        volume.cells.mark(cell, if is_crossed { 0 } else { flag::CUBE });
        for corner in piece.corners().iter().filter(|corner| corner.as_ivec3().as_dvec3() == **corner) {
            volume.corners.mark(corner.as_ivec3(), if is_crossed { flag::ON_CROSSED } else { flag::ON_CUBE });
        }
    });
}

/// One face, with its paint if that is the same all over.
struct Painter<'a> {
    mesh: &'a Mesh,
    face: usize,
    triangle: Triangle,
    axis: Axis,
    even: Option<Paint>,
}

impl<'a> Painter<'a> {
    fn new(mesh: &'a Mesh, face: usize, triangle: Triangle) -> Self {
        Self {
            mesh,
            face,
            triangle,
            axis: Axis::ALL[triangle.normal().abs().max_position()],
            even: mesh.even_paint(face),
        }
    }

    /// Gives a cell a piece's paint, unless a larger piece has. Says `false` if the piece is cut out.
    fn paint(&self, volume: &mut Volume, cell: IVec3, piece: &Piece, area: f64) -> bool {
        let sampled = || {
            let middle = piece.middle();
            let points = piece.corners().iter().map(|corner| middle.lerp(*corner, 0.6)).chain([middle]);
            self.mesh.paint(self.face, points.map(|point| self.triangle.barycentric(point)))
        };
        let Some(paint) = self.even.or_else(sampled) else { return false };
        // The root keeps the pieces of a fine mesh apart.
        let (skin, weight) = (volume.skin_mut(cell), 1 + (area.sqrt() * 30_000.0) as u16);
        if weight > skin.weight {
            (skin.paint, skin.weight, skin.axis) = (paint, weight, self.axis);
        }
        true
    }
}
