// What a face of the world looks like, before it is lit.
#define_import_path bevy_tetravox::looks

@group(#{MATERIAL_BIND_GROUP}) @binding(101) var textures: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(102) var texture_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(103) var look_table: texture_2d<f32>;

// Keep these equal to those in `palette.rs`.
const LOOKS_IN_A_ROW: u32 = 256u;
const TEXELS_OF_A_LOOK: u32 = 3u;

struct Look {
    color: vec4<f32>,
    emission: f32,
    gloss: f32,
    is_liquid: bool,
    variation: f32,
}

// Up close, texels are squares whose edges are blurred by one pixel.
fn crisp_texel(uv: vec2<f32>, layer: u32) -> vec4<f32> {
    let size: vec2<f32> = vec2<f32>(textureDimensions(textures));
    let seam: vec2<f32> = round(uv * size);
    let blur: vec2<f32> = clamp(fwidth(uv) * size, vec2<f32>(1e-5), vec2<f32>(1.0));
    let crisp: vec2<f32> = seam + saturate((uv * size - seam) / blur + 0.5) - 0.5;
    // Slivers have huge derivatives, on which a software filter would never finish.
    let steps: vec4<f32> = clamp(vec4<f32>(dpdx(uv), dpdy(uv)), vec4<f32>(-1.0), vec4<f32>(1.0));
    return textureSampleGrad(textures, texture_sampler, fract(crisp / size), layer, steps.xy, steps.zw);
}

// `material_and_side` is a mesh's second UV.
fn look_at(uv: vec2<f32>, material_and_side: vec2<f32>) -> Look {
    let key: vec2<u32> = vec2<u32>(round(material_and_side));
    let first: vec2<u32> = vec2<u32>(key.x % LOOKS_IN_A_ROW * TEXELS_OF_A_LOOK, key.x / LOOKS_IN_A_ROW);
    let tint: vec4<f32> = textureLoad(look_table, first, 0);
    let layers: vec4<f32> = textureLoad(look_table, first + vec2<u32>(1u, 0u), 0);
    let finish: vec4<f32> = textureLoad(look_table, first + vec2<u32>(2u, 0u), 0);
    return Look(tint * crisp_texel(uv, u32(layers[key.y])), finish.x, finish.y, finish.z > 0.5, finish.w);
}
