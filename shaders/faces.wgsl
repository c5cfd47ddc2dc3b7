// Vertex pulling: expands packed faces from a storage buffer into quads. The layouts are those of `PackedFace`
// and of the renderer's tables.

struct Polygon {
    // Bits of each corner: position in quarters 3 × 3, outward offset for `OVERLAP` 3 × 7, and whether it moves
    // with each of the two stretches 2 × 1.
    corners: vec4<u32>,
    // Bits of x: normal 3 × 10, texture side 2. Of y: the texture's across axis 2 × 12, then the two stretch axes
    // and the face's axis 3 × 2. Of z and w: the texture's down axis 3 × 12.
    plane: vec4<u32>,
}

struct Material {
    color: vec4<f32>,
    layers: vec3<u32>,
    flags: u32,
    repeats: f32,
    variation: f32,
    gloss: f32,
    emission: f32,
}

const IS_CUTOUT: u32 = 1u;
const IS_LIQUID: u32 = 2u;
const IS_TRANSLUCENT: u32 = 4u;

@group(0) @binding(1) var<storage, read> polygons: array<Polygon>;
@group(0) @binding(2) var<storage, read> materials: array<Material>;
// For each section, three lines that bound it and whether it is inverted.
@group(0) @binding(3) var<uniform> sections: array<vec4<u32>, 738>;
@group(1) @binding(0) var<storage, read> faces: array<vec4<u32>>;

// Per-instance data: the transform, light and tint of one chunk's faces.
struct Placement {
    @location(0) row_x: vec4<f32>,
    @location(1) row_y: vec4<f32>,
    @location(2) row_z: vec4<f32>,
    // The chunk's lowest cell, which textures count from. Then, from the lowest bits: four nibbles of light,
    // and one of the level of detail.
    @location(3) origin: vec4<i32>,
    @location(4) tint: vec4<f32>,
    @location(8) style: u32,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    // With MSAA, a pixel's middle may lie off the face. Seen edge-on, a value taken there is wildly wrong.
    @location(0) @interpolate(perspective, centroid) position: vec3<f32>,
    // The position in the world, modulo 256 blocks.
    @location(1) place: vec3<f32>,
    // The texture's coordinates, and the quarters within the cell's face.
    @location(2) uv: vec4<f32>,
    // All light but the sun's, and how open to the sky the place is.
    @location(3) @interpolate(perspective, centroid) light: vec4<f32>,
    @location(4) @interpolate(perspective, centroid) sunlit: f32,
    // The normal, and the texture's layer.
    @location(5) @interpolate(flat, either) normal: vec4<f32>,
    @location(6) @interpolate(flat, either) color: vec4<f32>,
    // Variation, gloss, whether it is a liquid, whether it uses the texture's alpha.
    @location(7) @interpolate(flat, either) finish: vec4<f32>,
    @location(8) @interpolate(flat, either) cut: vec4<u32>,
    // 1 at every vertex. See `corrected`.
    @location(9) @interpolate(perspective, centroid) one: f32,
    // Where the values of a game's shader are, or 0 for none.
    @location(14) @interpolate(flat, either) style: u32,
}

// Mesa's software driver takes a `centroid` value at the centroid, but corrects its perspective for the pixel's
// middle. So all such values are off by the same factor, which the interpolated `one` reveals. On other drivers
// it is 1.
fn corrected(interpolated: Fragment) -> Fragment {
    var out: Fragment = interpolated;
    if DETAILED {
        let factor: f32 = 1.0 / out.one;
        out.position *= factor;
        out.light *= factor;
        out.sunlit *= factor;
    }
    return out;
}

// Opaque faces overlap by this many pixels, to hide the cracks at T-junctions.
const OVERLAP: f32 = 0.06;
// A line that no point is inside.
const UNCUT: u32 = 0xff0000u;

fn signed_field(word: u32, shift: u32, bits: u32) -> i32 {
    return (bitcast<i32>(word << (32u - shift - bits))) >> (32u - bits);
}

fn unit_axis(axis: u32) -> vec3<f32> {
    return vec3<f32>(vec3<u32>(axis & 3u) == vec3<u32>(0u, 1u, 2u));
}

// The sky, red, green and blue levels at the four corners, a row for each.
fn corner_levels(face: vec4<u32>) -> mat4x4<f32> {
    let lowest: vec4<u32> = (face.xyyy >> vec4<u32>(30u, 26u, 28u, 30u)) & vec4<u32>(3u);
    let upper: vec4<u32> = face.zzww >> vec4<u32>(0u, 16u, 0u, 16u);
    let nibble: vec4<u32> = vec4<u32>(15u);
    return mat4x4<f32>(
        vec4<f32>(upper & nibble) + vec4<f32>(lowest) / 4.0,
        vec4<f32>((upper >> vec4<u32>(4u)) & nibble),
        vec4<f32>((upper >> vec4<u32>(8u)) & nibble),
        vec4<f32>((upper >> vec4<u32>(12u)) & nibble),
    );
}

fn brightness(levels: vec4<f32>) -> vec4<f32> {
    let share: vec4<f32> = levels / 15.0;
    return share * share * (0.25 + 0.75 * share);
}

// Integer arithmetic keeps the texture's origin exact. It wraps at 8 blocks, the longest span.
fn along_texture(axis: vec3<i32>, origin: vec3<i32>, local: vec3<f32>) -> f32 {
    let start: vec3<i32> = axis * (origin & vec3<i32>(8191));
    return (f32((start.x + start.y + start.z) & 8191) + dot(vec3<f32>(axis), local)) / 1024.0;
}

@vertex
fn face_vertex(@builtin(vertex_index) vertex: u32, placement: Placement) -> Fragment {
    let face: vec4<u32> = faces[vertex / 4u];
    let polygon: Polygon = polygons[face.y & 0xffffu];
    let material: Material = materials[(face.x >> 15u) & 0x3fffu];
    let is_cut: bool = ((face.x >> 29u) & 1u) == 1u;

    // The quad is split along its brighter diagonal, so that shading does not depend on its orientation.
    let all_levels: mat4x4<f32> = corner_levels(face);
    let totals: vec4<f32> = all_levels * vec4<f32>(1.0);
    let number: u32 = (vertex + u32(totals.x + totals.z < totals.y + totals.w)) % 4u;
    let corner: u32 = polygon.corners[number];

    let cell: vec3<u32> = (vec3<u32>(face.x) >> vec3<u32>(0u, 10u, 5u)) & vec3<u32>(31u);
    let quarters: vec3<f32> = vec3<f32>((vec3<u32>(corner) >> vec3<u32>(0u, 3u, 6u)) & vec3<u32>(7u));
    let stretches: u32 = select(face.y >> 16u, 0u, is_cut);
    var local: vec3<f32> = vec3<f32>(cell) + quarters / 4.0
        + unit_axis(polygon.plane.y >> 24u) * f32((stretches & 31u) * ((corner >> 30u) & 1u))
        + unit_axis(polygon.plane.y >> 26u) * f32(((stretches >> 5u) & 31u) * (corner >> 31u));

    let to_world: mat3x4<f32> = mat3x4<f32>(placement.row_x, placement.row_y, placement.row_z);
    if (material.flags & IS_TRANSLUCENT) == 0u && placement.tint.a == 1.0 {
        let outwards: vec3<i32> =
            vec3<i32>(signed_field(corner, 9u, 7u), signed_field(corner, 16u, 7u), signed_field(corner, 23u, 7u));
        let pixel: f32 = length(vec4<f32>(local, 1.0) * to_world) * frame.pixel_angle / length(placement.row_y.xyz);
        local += vec3<f32>(outwards) / 16.0 * OVERLAP * pixel;
    }

    var out: Fragment;
    out.position = vec4<f32>(local, 1.0) * to_world;
    out.clip = frame.to_clip * vec4<f32>(out.position, 1.0);
    let blocks: vec3<f32> = local * f32(1 << u32((placement.origin.w >> 16u) & 15));
    out.place = vec3<f32>(placement.origin.xyz & vec3<i32>(255)) + blocks;

    let plane: vec4<u32> = polygon.plane;
    let across: vec3<i32> = vec3<i32>(signed_field(plane.y, 0u, 12u), 0, signed_field(plane.y, 12u, 12u));
    let down: vec3<i32> =
        vec3<i32>(signed_field(plane.z, 0u, 12u), signed_field(plane.z, 12u, 12u), signed_field(plane.w, 0u, 12u));
    let face_axis: u32 = (plane.y >> 28u) & 3u;
    out.uv = vec4<f32>(
        along_texture(across, placement.origin.xyz, blocks) * material.repeats,
        along_texture(down, placement.origin.xyz, blocks) * material.repeats,
        dot(quarters, unit_axis((face_axis + 1u) % 3u)),
        dot(quarters, unit_axis((face_axis + 2u) % 3u)),
    );
    out.cut = vec4<u32>(UNCUT, UNCUT, UNCUT, 0u);
    if is_cut {
        out.cut = sections[(face.y >> 16u) & 1023u];
    }

    let normal: vec3<f32> = placed_normal(unpacked_normal(plane.x), placement);
    out.normal = vec4<f32>(normal, f32(material.layers[plane.x >> 30u]));
    out = painted(out, placement, material);

    let own: vec4<f32> = vec4<f32>(vec4<u32>(number) == vec4<u32>(0u, 1u, 2u, 3u)) * all_levels;
    return styled_vertex(lit_vertex(out, own, placement, material), placement, (face.x >> 15u) & 0x3fffu);
}

fn unpacked_normal(word: u32) -> vec3<f32> {
    return vec3<f32>(vec3<i32>(signed_field(word, 0u, 10u), signed_field(word, 10u, 10u), signed_field(word, 20u, 10u)));
}

fn painted(bare: Fragment, placement: Placement, material: Material) -> Fragment {
    var out: Fragment = bare;
    out.color = material.color * placement.tint;
    let is_liquid: bool = (material.flags & IS_LIQUID) != 0u;
    let has_alpha: bool = (material.flags & (IS_CUTOUT | IS_TRANSLUCENT)) != 0u;
    out.finish = vec4<f32>(material.variation, material.gloss, f32(is_liquid), f32(has_alpha));
    return out;
}

// The inverse transpose: dividing by the squared scales keeps a normal perpendicular under non-uniform scaling.
fn placed_normal(normal: vec3<f32>, placement: Placement) -> vec3<f32> {
    let to_world: mat3x3<f32> = mat3x3<f32>(placement.row_x.xyz, placement.row_y.xyz, placement.row_z.xyz);
    return normalize((normal / (to_world[0] * to_world[0] + to_world[1] * to_world[1] + to_world[2] * to_world[2])) * to_world);
}

// Daylight dims lamps, the more the more open to the sky a place is.
fn left_by_daylight(openness: f32) -> f32 {
    return 1.0 - 1.6 * frame.ambient.g * openness;
}

// `own` is the sky's and the lamps' levels at the vertex.
fn lit_vertex(unlit: Fragment, own: vec4<f32>, placement: Placement, material: Material) -> Fragment {
    var out: Fragment = unlit;
    // A style has 16 bits, so this is 1. A plain constant would be folded away when OpenGL links the stages.
    out.one = f32(1u + (placement.style >> 31u));
    let normal: vec3<f32> = out.normal.xyz;
    // A model is as dark as the place it is in, and takes that place's lamp light.
    let around: vec4<f32> =
        vec4<f32>((vec4<u32>(u32(placement.origin.w)) >> vec4<u32>(0u, 4u, 8u, 12u)) & vec4<u32>(15u));
    let sky: f32 = own.x * around.x / 15.0;
    let bright: vec4<f32> = brightness(vec4<f32>(sky, max(own.yzw, around.yzw)));
    let lamps: vec3<f32> = bright.yzw * 1.7 * left_by_daylight(bright.x);
    // A faint minimum light keeps a cave from being wholly black.
    let cave: f32 = 0.011 + 0.004 * normal.y + 0.002 * abs(normal.x * normal.z);
    let least: vec3<f32> = vec3<f32>(frame.work_light * (0.8 + 0.2 * normal.y + 0.1 * abs(normal.x)));
    out.light = vec4<f32>(max(sky_light(normal) * bright.x + lamps + cave, least) + material.emission, bright.x);

    var facing: f32 = max(dot(normal, frame.source), 0.0);
    if (material.flags & IS_CUTOUT) != 0u {
        // Leaves let some sun through.
        facing = 0.2 + 0.8 * facing;
    }
    // Without shadow maps, only places near open sky get sun.
    out.sunlit = facing * select(smoothstep(9.5, 14.5, sky), smoothstep(1.0, 8.0, sky), DETAILED);
    return out;
}
