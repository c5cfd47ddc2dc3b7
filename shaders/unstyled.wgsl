// No-op hooks for a game's shaders. `game/styled.wgsl` takes this file's place when there are any.

fn styled_vertex(out: Fragment, placement: Placement, material: u32) -> Fragment {
    return out;
}

fn styled_color(in: ptr<function, Fragment>, color: vec4<f32>) -> vec4<f32> {
    return color;
}
