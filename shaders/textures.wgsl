// A surface's own colour and relief.

@group(0) @binding(4) var textures: texture_2d_array<f32>;
@group(0) @binding(5) var texture_sampler: sampler;
// For each layer of `textures`, how its brightness changes along its two axes.
@group(0) @binding(9) var slopes: texture_2d_array<f32>;

fn plain_texel(uv: vec2<f32>, layer: i32) -> vec4<f32> {
    return textureSample(textures, texture_sampler, uv, layer);
}

fn texel(in: Fragment) -> vec4<f32> {
    let layer: i32 = i32(in.normal.w);
    if !DETAILED {
        return plain_texel(in.uv.xy, layer);
    }
    // Anti-aliased pixel-art filtering: up close, texels are squares whose edges are blurred by one pixel.
    let side: f32 = f32(textureDimensions(textures).x);
    let at: vec2<f32> = in.uv.xy * side;
    let seam: vec2<f32> = floor(at + 0.5);
    let pixel: vec2<f32> = clamp(fwidth(at), vec2<f32>(1e-5), vec2<f32>(1.0));
    let sharp: vec2<f32> = seam + clamp((at - seam) / pixel, vec2<f32>(-0.5), vec2<f32>(0.5));
    // Sliver triangles give huge coordinates and derivatives, on which Mesa's software filter would never finish.
    let steps: vec4<f32> = clamp(vec4<f32>(dpdx(in.uv.xy), dpdy(in.uv.xy)), vec4<f32>(-1.0), vec4<f32>(1.0));
    return textureSampleGrad(textures, texture_sampler, saturate(fract(sharp / side)), layer, steps.xy, steps.zw);
}

fn drift(place: vec3<f32>) -> vec3<f32> {
    let broad: f32 = wave(place, vec3<f32>(5.0, 3.0, -3.0), 1.7 * wave(place, vec3<f32>(2.0, 0.0, 7.0), 0.0));
    let fine: f32 = wave(place, vec3<f32>(-13.0, 17.0, 23.0), 2.1 * wave(place, vec3<f32>(19.0, 5.0, 11.0), broad));
    return vec3<f32>(0.30, 0.20, 0.08) * broad + 0.14 * fine;
}

// From afar the drift's waves would show as stripes.
fn drift_strength(in: Fragment) -> f32 {
    return in.finish.x * saturate(1.5 - 1.5 * length(in.position) / frame.detail_distance);
}

// The factor by which a surface's colour varies from place to place.
fn drifted(in: Fragment) -> vec3<f32> {
    if DISTANT {
        return vec3<f32>(1.0);
    }
    return 1.0 + drift_strength(in) * drift(in.place);
}

fn albedo(in: Fragment) -> vec4<f32> {
    let color: vec4<f32> = texel(in);
    return vec4<f32>(color.rgb * drifted(in), select(1.0, color.a, has_flag(in, IS_CUTOUT | IS_TRANSLUCENT))) * in.color;
}

// Bump mapping: the normal that a fragment is lit by, tilted by its texture's relief and by a broader `roughness`.
fn embossed(in: Fragment, roughness: vec2<f32>) -> vec3<f32> {
    var slope: vec2<f32> = roughness * abs(in.tangent.w);
    if !DISTANT {
        slope += textureSample(slopes, noise_sampler, in.uv.xy, i32(in.normal.w)).rg * (2.2 * in.tangent.w);
    }
    return normalize(in.bent - in.tangent.xyz * slope.x - cross(in.tangent.xyz, in.bent) * slope.y);
}
