struct Uniforms {
    wind: f32,
}

// The farther from the pole, the more the cloth swings.
fn vertex(in: Vertex) -> Vertex {
    var out = in;
    out.position.z += uniforms.wind * in.position.x * sin(3.0 * in.position.x - 5.0 * in.time);
    return out;
}
