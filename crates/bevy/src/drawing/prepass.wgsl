// Shadow maps and prepasses, which need only the holes of leaves and plants.
#import bevy_pbr::prepass_io
#import bevy_pbr::pbr_prepass_functions
#import bevy_tetravox::looks::look_at

fn discard_holes(vertex: prepass_io::VertexOutput) {
#ifdef VISIBILITY_RANGE_DITHER
    bevy_pbr::pbr_functions::visibility_range_dither(vertex.position, vertex.visibility_range_dither);
#endif
#ifdef MAY_DISCARD
    if look_at(vertex.uv, vertex.uv_b).color.a < 0.5 {
        discard;
    }
#endif
}

#ifdef PREPASS_FRAGMENT
@fragment
fn fragment(vertex: prepass_io::VertexOutput) -> prepass_io::FragmentOutput {
    discard_holes(vertex);
    var written: prepass_io::FragmentOutput;
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
    written.frag_depth = vertex.unclipped_depth;
#endif
#ifdef NORMAL_PREPASS
    written.normal = vec4<f32>(normalize(vertex.world_normal) * 0.5 + 0.5, 1.0);
#endif
#ifdef MOTION_VECTOR_PREPASS
    written.motion_vector =
        pbr_prepass_functions::calculate_motion_vector(vertex.world_position, vertex.previous_world_position);
#endif
    return written;
}
#else
@fragment
fn fragment(vertex: prepass_io::VertexOutput) {
    discard_holes(vertex);
}
#endif
