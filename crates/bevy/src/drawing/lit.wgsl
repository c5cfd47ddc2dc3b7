// Bevy's lighting of a face, with the world's own lamp light and occlusion.
#import bevy_pbr::{
    forward_io::{FragmentOutput, VertexOutput},
    mesh_view_bindings::{globals, view},
    pbr_fragment::pbr_input_from_standard_material,
    pbr_functions::{alpha_discard, apply_pbr_lighting, main_pass_post_lighting_processing},
    pbr_types::{PbrInput, STANDARD_MATERIAL_FLAGS_UNLIT_BIT},
}
#import bevy_tetravox::looks::{Look, look_at}

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var<uniform> lamp_brightness: f32;

// What is left of the ambient light where no sky reaches, so that a cave is not quite black.
const LEAST_AMBIENT: f32 = 0.03;
const GLOSSY_ROUGHNESS: f32 = 0.15;

// Three waves that cross, and fade out before they are finer than a pixel.
fn rippled(normal: vec3<f32>, place: vec3<f32>) -> vec3<f32> {
    let headings: mat3x2<f32> = mat3x2<f32>(1.9, 0.7, -1.1, 2.3, 3.7, -2.9);
    let phases: vec3<f32> = place.xz * headings + globals.time * vec3<f32>(1.3, 1.7, 2.3);
    let tilt: vec2<f32> = headings * cos(phases + sin(phases.yzx * 0.37)) * 0.012;
    let nearness: f32 = 1.0 / (1.0 + 0.04 * distance(place, view.world_position));
    return normalize(normal + vec3<f32>(tilt.x, 0.0, tilt.y) * nearness * abs(normal.y));
}

// Broad patches of lighter and darker colour, which hide the tiling of a texture.
fn mottling(place: vec3<f32>) -> vec3<f32> {
    let warped: vec3<f32> = place * 0.11 + sin(place.zxy * 0.17) + 0.6 * sin(place.yzx * 0.53);
    return vec3<f32>(0.14, 0.1, 0.05) * dot(sin(warped), vec3<f32>(1.0));
}

@fragment
fn fragment(vertex: VertexOutput, @builtin(front_facing) is_front: bool) -> FragmentOutput {
#ifdef VISIBILITY_RANGE_DITHER
    bevy_pbr::pbr_functions::visibility_range_dither(vertex.position, vertex.visibility_range_dither);
#endif
    // The vertex colour holds levels of light, which the standard material must not take for a tint.
    let level: vec4<f32> = saturate(vertex.color);
    let light: vec4<f32> = level * level * (0.25 + 0.75 * level);
    var untinted: VertexOutput = vertex;
    untinted.color = vec4<f32>(1.0);

    let look: Look = look_at(vertex.uv, vertex.uv_b);
    var surface: PbrInput = pbr_input_from_standard_material(untinted, is_front);
    var color: vec4<f32> = alpha_discard(surface.material, surface.material.base_color * look.color);
    if (surface.material.flags & STANDARD_MATERIAL_FLAGS_UNLIT_BIT) != 0u {
        return FragmentOutput(main_pass_post_lighting_processing(surface, color));
    }
    color = vec4<f32>(color.rgb * (1.0 + look.variation * mottling(vertex.world_position.xyz)), color.a);
    surface.material.perceptual_roughness = mix(surface.material.perceptual_roughness, GLOSSY_ROUGHNESS, look.gloss);
    surface.material.reflectance = mix(surface.material.reflectance, vec3<f32>(0.5), look.gloss);

    let sky: f32 = max(light.a, LEAST_AMBIENT);
    surface.diffuse_occlusion *= sky;
    surface.specular_occlusion *= sky;
    let glow: vec3<f32> = color.rgb * (light.rgb * lamp_brightness + look.emission);

    if look.is_liquid {
        surface.N = rippled(surface.N, vertex.world_position.xyz);
        let facing: f32 = clamp(abs(dot(surface.N, surface.V)), 0.01, 0.99);
        // A slanting ray has further to go through it.
        color.a = 1.0 - pow(max(1.0 - color.a, 1e-4), 1.0 / facing);
    }
    surface.material.base_color = color;
    // An alpha of 0 keeps the camera's exposure out of it.
    surface.material.emissive = vec4<f32>(surface.material.emissive.rgb + glow, 0.0);

    return FragmentOutput(main_pass_post_lighting_processing(surface, apply_pbr_lighting(surface)));
}
