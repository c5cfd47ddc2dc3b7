use std::f32::consts::PI;

use glam::Vec3;

/// Anticlockwise from outside.
pub(crate) type Triangles = Vec<[Vec3; 3]>;

fn split([a, b, c, d]: [Vec3; 4]) -> [[Vec3; 3]; 2] {
    [[a, b, c], [a, c, d]]
}

pub(crate) fn cuboid(low: [f32; 3], high: [f32; 3]) -> Triangles {
    let corner = |bits: usize| Vec3::from([0, 1, 2].map(|axis| [low, high][bits >> axis & 1][axis]));
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    faces.into_iter().flat_map(|face| split(face.map(corner))).collect()
}

pub(crate) fn ball(rings: u32) -> Triangles {
    let point = |(ring, step): (u32, u32)| {
        let [down, around] = [ring, step % (2 * rings)].map(|angle| angle as f32 * PI / rings as f32);
        Vec3::new(down.sin() * around.cos(), down.cos(), down.sin() * around.sin())
    };
    let quads = (0..rings).flat_map(|ring| (0..2 * rings).map(move |step| (ring, step)));
    quads.flat_map(|(r, s)| split([(r, s), (r, s + 1), (r + 1, s + 1), (r + 1, s)].map(point))).collect()
}

pub(crate) fn obj(triangles: &Triangles) -> String {
    let vertex = |Vec3 { x, y, z }| format!("v {x} {y} {z}\n");
    triangles.iter().map(|corners| corners.map(vertex).concat() + "f -3 -2 -1\n").collect()
}

pub(crate) fn text_stl(triangles: &Triangles) -> String {
    let vertex = |Vec3 { x, y, z }| format!("  vertex {x:e} {y:e} {z:e}\n");
    let facet = |corners: &[Vec3; 3]| {
        format!("facet normal 0 0 0\n outer loop\n{} endloop\nendfacet\n", corners.map(vertex).concat())
    };
    format!("solid part\n{}endsolid part\n", String::from_iter(triangles.iter().map(facet)))
}

/// Its header starts like a text file's, as those of some programs do.
pub(crate) fn binary_stl(triangles: &Triangles) -> Vec<u8> {
    let mut file = format!("{:80}", "solid part").into_bytes();
    file.extend((triangles.len() as u32).to_le_bytes());
    for &[a, b, c] in triangles {
        file.extend([Vec3::ZERO, a, b, c].iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes));
        file.extend([0; 2]);
    }
    file
}
