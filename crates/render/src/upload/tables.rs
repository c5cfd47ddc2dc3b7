//! The polygons and sections of the shapes, packed as `faces.wgsl` reads them.

use glam::{IVec3, Vec3};
use tetravox_chunk::Side;
use tetravox_chunk::internal::TextureAxes;
use tetravox_mesh::internal::{TablePolygon, polygon_table};
use tetravox_shape::internal::{PolygonExt, SectionExt};
use tetravox_shape::{Axis, QUARTERS, Section};

use crate::device::texture_holding;

/// It is the same in the shaders.
const ENTRIES_PER_ROW: usize = 128;

/// A table as a texture, with two texels for each entry. A software adapter reads those several times as fast as a
/// storage buffer, which it reads a word at a time.
pub(super) fn table(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    mut entries: Vec<[u32; 8]>,
) -> wgpu::TextureView {
    let rows = entries.len().div_ceil(ENTRIES_PER_ROW).max(1);
    entries.resize(rows * ENTRIES_PER_ROW, [0; 8]);
    let size = [2 * ENTRIES_PER_ROW as u32, rows as u32];
    texture_holding(device, queue, size, wgpu::TextureFormat::Rgba32Uint, 1, bytemuck::cast_slice(&entries))
}

/// Packs signed or unsigned fields of equal width, lowest first.
fn pack(bits: u32, fields: impl IntoIterator<Item = i32>) -> u32 {
    (0..).zip(fields).map(|(place, field)| (field as u32 & ((1 << bits) - 1)) << (place * bits)).sum()
}

pub(crate) fn polygons(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    table(device, queue, polygon_table().iter().map(polygon).collect())
}

fn polygon(entry: &TablePolygon) -> [u32; 8] {
    let polygon = entry.polygon();
    let (corners, normal) = (polygon.corners(), polygon.normal());
    let count = polygon.vertices().len();
    let [a, b, c, d] = std::array::from_fn(|number| {
        let around = |step: usize| corners[(number.min(count - 1) + step) % count];
        let outwards = outwards([around(count - 1), around(0), around(1)], normal.as_vec3());
        let moves =
            entry.stretch_axes().map(|axis| axis.is_some_and(|axis| around(0)[axis.index()] == QUARTERS));
        pack(3, around(0).to_array())
            | pack(7, outwards.to_array()) << 9
            | pack(1, moves.map(i32::from)) << 30
    });
    let TextureAxes { across, down } = TextureAxes::of(normal);
    let [first, second] = entry.stretch_axes();
    let axes = [first, second, polygon.face().map(|face| face.axis())]
        .map(|axis| axis.map_or(3, Axis::index) as i32);
    [
        a,
        b,
        c,
        d,
        pack(10, (normal * 511.0).round().as_ivec3().to_array()) | (Side::of(normal) as u32) << 30,
        pack(12, [across.x, across.z]) | pack(2, axes) << 24,
        pack(12, [down.x, down.y]),
        pack(12, [down.z]),
    ]
}

/// The move of a corner, in sixteenths, that takes both its edges one unit outwards.
fn outwards([before, corner, after]: [IVec3; 3], normal: Vec3) -> IVec3 {
    let [first, second] =
        [corner - before, after - corner].map(|edge| edge.as_vec3().cross(normal).normalize());
    (((first + second) / (1.0 + first.dot(second))).clamp_length_max(3.9) * 16.0).round().as_ivec3()
}

pub(crate) fn sections() -> Vec<[u32; 4]> {
    let pack_section = |section: Section| {
        // Unused lines are zero, and every point is inside those.
        let mut packed = [0, 0, 0, u32::from(section.prism().is_inverted())];
        for (word, line) in packed.iter_mut().zip(section.lines().into_iter().flatten()) {
            *word = pack(8, [line.normal().x, line.normal().y, line.offset()]);
        }
        packed
    };
    Section::all().map(pack_section).collect()
}
