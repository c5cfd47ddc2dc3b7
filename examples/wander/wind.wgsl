fn vertex(in: Vertex) -> Vertex {
    var out = in;
    out.position.x += in.position.y * (0.1 * sin(1.7 * in.time) + 0.04 * sin(4.3 * in.time));
    return out;
}
