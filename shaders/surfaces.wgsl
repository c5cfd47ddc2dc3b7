// The fragment shaders of block faces: texturing, lighting and reflections.

@group(0) @binding(4) var textures: texture_2d_array<f32>;
@group(0) @binding(5) var texture_sampler: sampler;

fn texel(in: Fragment) -> vec4<f32> {
    let layer: i32 = i32(in.normal.w);
    if !DETAILED {
        return textureSample(textures, texture_sampler, in.uv.xy, layer);
    }
    // Anti-aliased pixel-art filtering: up close, texels are squares whose edges are blurred by one pixel.
    let side: f32 = f32(textureDimensions(textures).x);
    let at: vec2<f32> = in.uv.xy * side;
    let seam: vec2<f32> = floor(at + 0.5);
    let sharp: vec2<f32> = seam + clamp((at - seam) / clamp(fwidth(at), vec2<f32>(1e-5), vec2<f32>(1.0)), vec2<f32>(-0.5), vec2<f32>(0.5));
    // Sliver triangles give huge coordinates and derivatives, on which Mesa's software filter would never finish.
    let steps: vec4<f32> = clamp(vec4<f32>(dpdx(in.uv.xy), dpdy(in.uv.xy)), vec4<f32>(-1.0), vec4<f32>(1.0));
    return textureSampleGrad(textures, texture_sampler, saturate(fract(sharp / side)), layer, steps.xy, steps.zw);
}

// Its frequencies are whole, so it repeats every 256 blocks, as `place` does.
fn wave(place: vec3<f32>, frequencies: vec3<f32>, phase: f32) -> f32 {
    let turns: f32 = dot(place, frequencies / 256.0) + phase / TAU;
    if DETAILED {
        return sin(turns * TAU);
    }
    // A cheap approximation of the sine by two parabolas.
    let to_middle: f32 = 0.5 - fract(turns);
    return to_middle * (8.0 - 16.0 * abs(to_middle));
}

fn drift(place: vec3<f32>) -> vec3<f32> {
    let broad: f32 = wave(place, vec3<f32>(5.0, 3.0, -3.0), 1.7 * wave(place, vec3<f32>(2.0, 0.0, 7.0), 0.0));
    let fine: f32 = wave(place, vec3<f32>(-13.0, 17.0, 23.0), 2.1 * wave(place, vec3<f32>(19.0, 5.0, 11.0), broad));
    return vec3<f32>(0.30, 0.20, 0.08) * broad + 0.14 * fine;
}

fn albedo(in: Fragment) -> vec4<f32> {
    let color: vec4<f32> = texel(in);
    return vec4<f32>(color.rgb * (1.0 + in.finish.x * drift(in.place)), mix(1.0, color.a, in.finish.w)) * in.color;
}

// Whether a neighbour hides this part of the face.
fn is_cut_away(in: Fragment) -> bool {
    let lines: vec3<i32> = bitcast<vec3<i32>>(in.cut.xyz);
    let along_u: vec3<f32> = vec3<f32>((lines << vec3<u32>(24u)) >> vec3<u32>(24u));
    let along_v: vec3<f32> = vec3<f32>((lines << vec3<u32>(16u)) >> vec3<u32>(24u));
    let offsets: vec3<f32> = vec3<f32>((lines << vec3<u32>(8u)) >> vec3<u32>(24u));
    return all(along_u * in.uv.z + along_v * in.uv.w <= offsets) != (in.cut.w == 1u);
}

fn sunlight(in: Fragment) -> f32 {
    if DETAILED && in.sunlit > 0.0 {
        return in.sunlit * unshadowed(shadowed_at(in.position), in.normal.xyz);
    }
    return in.sunlit;
}

// All the light that falls on a surface.
fn diffuse_light(in: Fragment, sun: f32) -> vec3<f32> {
    if MOVING_LIGHTS {
        return in.light.rgb + frame.direct * sun + moving_light(in);
    }
    return in.light.rgb + frame.direct * sun;
}

// The reflection of the sky and the sun's specular highlight. Alpha is the Fresnel reflectance.
fn reflection(in: Fragment, normal: vec3<f32>, sun: f32) -> vec4<f32> {
    let incoming: vec3<f32> = normalize(in.position);
    let outgoing: vec3<f32> = reflect(incoming, normal);
    let glancing: f32 = 1.0 - abs(dot(incoming, normal));
    let gloss: f32 = in.finish.y;
    let share: f32 = gloss * (0.04 + 0.7 * gloss * glancing * glancing * glancing * glancing);
    let sharpness: f32 = exp2(3.0 + 6.0 * gloss);
    let glint: f32 = pow(max(dot(outgoing, frame.source), 1e-4), sharpness) * gloss * gloss * 3.0;
    return vec4<f32>(clear_sky(outgoing) * in.light.w * share + frame.direct * glint * min(sun * 4.0, 1.0), share);
}

fn solid_color(in: Fragment, color: vec3<f32>) -> vec4<f32> {
    if SHADING == SHADING_NORMALS {
        return vec4<f32>(in.normal.xyz * 0.5 + 0.5, 1.0);
    }
    if SHADING == SHADING_ALBEDO {
        return vec4<f32>(encode(color), 1.0);
    }
    let sun: f32 = sunlight(in);
    var light: vec3<f32> = color * diffuse_light(in, sun);
    if DETAILED && in.finish.y > 0.0 {
        let mirrored: vec4<f32> = reflection(in, in.normal.xyz, sun);
        light = light * (1.0 - mirrored.a) + mirrored.rgb * mix(color, vec3<f32>(1.0), 0.4);
    }
    return vec4<f32>(display(through_air(light, in.position, in.light.w)), 1.0);
}

@fragment
fn opaque_fragment(plain: Fragment) -> @location(0) vec4<f32> {
    var in: Fragment = corrected(plain);
    let color: vec4<f32> = styled_color(&in, albedo(plain));
    return solid_color(in, color.rgb);
}

@fragment
fn cutout_fragment(plain: Fragment) -> @location(0) vec4<f32> {
    var in: Fragment = corrected(plain);
    let color: vec4<f32> = styled_color(&in, albedo(plain));
    if color.a < 0.5 && SHADING != SHADING_NORMALS || is_cut_away(in) {
        discard;
    }
    return solid_color(in, color.rgb);
}

@fragment
fn cutout_shadow_fragment(in: Fragment) {
    if textureSample(textures, texture_sampler, in.uv.xy, i32(in.normal.w)).a < 0.5 * in.finish.w {
        discard;
    }
}

// The normal of a liquid's surface, tilted by waves. They fade with distance, where they would only flicker.
fn rippled(in: Fragment) -> vec3<f32> {
    let beat: f32 = frame.seconds * TAU / 16.0;
    let swell: f32 = wave(in.place, vec3<f32>(23.0, 0.0, -14.0), 2.0 * beat);
    let first: f32 = wave(in.place, vec3<f32>(61.0, 0.0, 37.0), 3.0 * beat + 1.5 * swell);
    let second: f32 = wave(in.place, vec3<f32>(-47.0, 0.0, 89.0), 4.0 * beat + swell - first);
    let height: f32 = 0.05 * in.finish.z * in.normal.y / (1.0 + 0.015 * length(in.position));
    return normalize(in.normal.xyz + vec3<f32>(first - 0.5 * second, 0.0, 0.6 * first + second) * height);
}

@fragment
fn translucent_fragment(plain: Fragment) -> @location(0) vec4<f32> {
    var in: Fragment = corrected(plain);
    let color: vec4<f32> = styled_color(&in, albedo(plain));
    if is_cut_away(in) || SHADING == SHADING_NORMALS {
        discard;
    }
    // Shallow liquid lets the ground show through, and falling liquid has white streaks.
    let flow: vec2<f32> = in.uv.zw * f32(in.cut.w == MOVING_LIQUID);
    let bend: f32 = abs(fract(in.uv.y * 3.0 + in.uv.x * 2.0) - 0.5);
    let streak: f32 = 4.0 * abs(fract(in.uv.x * 5.0 + 0.6 * bend) - 0.5) * abs(fract(in.uv.x * 3.0 + in.uv.y * 4.0) - 0.5);
    let shown: vec4<f32> = translucent_color(in, mix(color, vec4<f32>(0.85, 0.93, 1.0, 1.0), flow.y * (0.1 + 0.8 * streak)));
    return vec4<f32>(shown.rgb, shown.a * (1.0 - 0.94 * flow.x));
}

fn translucent_color(in: Fragment, color: vec4<f32>) -> vec4<f32> {
    if SHADING == SHADING_ALBEDO {
        return vec4<f32>(encode(color.rgb), color.a);
    }
    let sun: f32 = sunlight(in);
    let mirrored: vec4<f32> = reflection(in, rippled(in), sun) * f32(!is_in_liquid());
    let own: f32 = color.a * (1.0 - mirrored.a);
    let cover: f32 = max(own + mirrored.a, 1e-3);
    let light: vec3<f32> = (color.rgb * diffuse_light(in, sun) * own + mirrored.rgb) / cover;
    return vec4<f32>(display(through_air(light, in.position, in.light.w)), cover);
}

// Distant terrain is drawn opaque. Darkening by alpha stands in for the dark bed under a sea and the shaded gaps
// in a forest.
@fragment
fn distant_fragment(plain: Fragment) -> @location(0) vec4<f32> {
    let in: Fragment = corrected(plain);
    let color: vec4<f32> = albedo(in);
    if SHADING != SHADING_LIT {
        return solid_color(in, color.rgb);
    }
    let shade: f32 = select(color.a * color.a, mix(color.a, 1.0, 0.35), in.finish.z > 0.0);
    let mirrored: vec4<f32> = reflection(in, in.normal.xyz, in.sunlit);
    let light: vec3<f32> = color.rgb * shade * (in.light.rgb + frame.direct * in.sunlit) * (1.0 - mirrored.a);
    return vec4<f32>(display(through_air(light + mirrored.rgb, in.position, 1.0)), 1.0);
}
