// The vertex shaders of packed faces, for each form and each fragment shader. None hands on more than is read, since a
// software adapter pays for every output.

@vertex
fn face_vertex(@builtin(vertex_index) vertex: u32, placement: Placement) -> Fragment {
    return expand_face(vertex, placement);
}

@vertex
fn quad_vertex(@builtin(vertex_index) vertex: u32, placement: Placement) -> Fragment {
    return expand_quad(vertex, placement);
}

@vertex
fn smooth_vertex(@builtin(vertex_index) vertex: u32, placement: Placement) -> Fragment {
    return expand_smooth(vertex, placement);
}

@vertex
fn face_shadow_vertex(@builtin(vertex_index) vertex: u32, placement: Placement) -> @builtin(position) vec4<f32> {
    return expand_face(vertex, placement).clip;
}

@vertex
fn quad_shadow_vertex(@builtin(vertex_index) vertex: u32, placement: Placement) -> @builtin(position) vec4<f32> {
    return expand_quad(vertex, placement).clip;
}

@vertex
fn smooth_shadow_vertex(@builtin(vertex_index) vertex: u32, placement: Placement) -> @builtin(position) vec4<f32> {
    return expand_smooth(vertex, placement).clip;
}

@vertex
fn face_cutout_shadow_vertex(@builtin(vertex_index) vertex: u32, placement: Placement) -> ShadowFragment {
    return for_cutout_shadow(expand_face(vertex, placement));
}

@vertex
fn quad_cutout_shadow_vertex(@builtin(vertex_index) vertex: u32, placement: Placement) -> ShadowFragment {
    return for_cutout_shadow(expand_quad(vertex, placement));
}

@vertex
fn smooth_cutout_shadow_vertex(@builtin(vertex_index) vertex: u32, placement: Placement) -> ShadowFragment {
    return for_cutout_shadow(expand_smooth(vertex, placement));
}

@vertex
fn face_gouraud_vertex(@builtin(vertex_index) vertex: u32, placement: Placement) -> WideFragment {
    return for_wide_gouraud(expand_face(vertex, placement));
}

@vertex
fn quad_gouraud_vertex(@builtin(vertex_index) vertex: u32, placement: Placement) -> GouraudFragment {
    return for_gouraud(expand_quad(vertex, placement), 0.0);
}

@vertex
fn smooth_gouraud_vertex(@builtin(vertex_index) vertex: u32, placement: Placement) -> GouraudFragment {
    return for_gouraud(expand_smooth(vertex, placement), cells_per_repeat(vertex, placement));
}
