// All that a game's shader may name, with `color_at` and `distance_at`. Fields may be added, and never changed.

struct Vertex {
    position: vec3<f32>,
    normal: vec3<f32>,
    uv: vec2<f32>,
    time: f32,
}

struct Surface {
    position: vec3<f32>,
    normal: vec3<f32>,
    uv: vec2<f32>,
    time: f32,
    from_eye: vec3<f32>,
    color: vec4<f32>,
    glow: f32,
    gloss: f32,
    uv_per_pixel: vec2<f32>,
}

struct Pixel {
    uv: vec2<f32>,
    size: vec2<f32>,
    time: f32,
    direction: vec3<f32>,
    distance: f32,
    color: vec4<f32>,
}
