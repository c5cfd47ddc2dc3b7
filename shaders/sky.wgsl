// The sky: a gradient, the sun, the moon, stars and clouds, behind all that has been drawn.

@group(0) @binding(6) var cloud_noise: texture_2d<f32>;
@group(0) @binding(7) var cloud_sampler: sampler;

struct SkyFragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) direction: vec3<f32>,
}

@vertex
fn sky_vertex(@builtin(vertex_index) vertex: u32) -> SkyFragment {
    let corner: vec2<f32> = vec2<f32>(f32(vertex & 1u), f32(vertex >> 1u)) * 4.0 - 1.0;
    return SkyFragment(vec4<f32>(corner, 0.0, 1.0), (frame.to_direction * vec4<f32>(corner, 1.0, 1.0)).xyz);
}

// Hashes a cell to three numbers from 0 to 1.
fn scatter(cell: vec3<f32>) -> vec3<f32> {
    var bits: vec3<u32> = bitcast<vec3<u32>>(vec3<i32>(cell)) * vec3<u32>(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u);
    bits = vec3<u32>(bits.x ^ (bits.y >> 3u) ^ (bits.z >> 7u)) * vec3<u32>(0x27d4eb2fu, 0x165667b1u, 0x2545f491u);
    bits = (bits ^ (bits >> vec3<u32>(15u))) * 0x2c1b3c6du;
    return vec3<f32>(bits >> vec3<u32>(8u)) / 16777216.0;
}

fn starlight(direction: vec3<f32>) -> vec3<f32> {
    const CELLS: f32 = 70.0;
    let cell: vec3<f32> = floor(direction * CELLS);
    let chance: vec3<f32> = scatter(cell);
    let star: vec3<f32> = normalize(cell + 0.3 + 0.4 * scatter(cell + 311.0));
    let radius: f32 = max(frame.pixel_angle * 1.3, 0.0012);
    let disc: f32 = saturate(1.0 - distance(direction, star) / radius);
    let color: vec3<f32> = mix(vec3<f32>(0.7, 0.8, 1.0), vec3<f32>(1.0, 0.85, 0.7), chance.y);
    return color * disc * pow(chance.x, 28.0) * 1.6;
}

fn sun_and_moon(direction: vec3<f32>) -> vec3<f32> {
    let to_sun: f32 = distance(direction, frame.sun);
    let sun: f32 = (1.0 - smoothstep(0.030, 0.036, to_sun)) * 14.0 + 0.5 / (1.0 + 500.0 * to_sun * to_sun);
    let sun_color: vec3<f32> = mix(vec3<f32>(1.0, 0.30, 0.06), vec3<f32>(1.0, 0.9, 0.7), saturate(frame.sun.y * 3.0));
    let to_moon: f32 = distance(direction, -frame.sun);
    let moon: f32 = (1.0 - smoothstep(0.024, 0.027, to_moon)) * 1.2 + 0.05 / (1.0 + 300.0 * to_moon * to_moon);
    return sun_color * sun * (1.0 - frame.stars) + vec3<f32>(0.75, 0.82, 1.0) * moon * frame.stars;
}

// The clouds' colour, and how much of the sky they cover.
fn clouds(direction: vec3<f32>, sky: vec3<f32>) -> vec4<f32> {
    let shift: vec2<f32> = vec2<f32>(frame.cloud_shift_x, frame.cloud_shift_z);
    let at: vec2<f32> = direction.xz / (direction.y + 0.12) * 0.14 + shift;
    let here: f32 = textureSampleLevel(cloud_noise, cloud_sampler, at, 0.0).r;
    let sunward: f32 = textureSampleLevel(cloud_noise, cloud_sampler, at + frame.source.xz * 0.012, 0.0).r;
    let thickness: f32 = smoothstep(0.53, 0.80, here);
    let lit: f32 = saturate(0.72 + (here - sunward) * 5.0 - 0.45 * thickness);
    let color: vec3<f32> = frame.ambient * 0.9 + sky * 0.25 + (frame.direct * 0.8 + frame.glow * 0.35) * lit;
    return vec4<f32>(color, smoothstep(0.53, 0.63, here) * 0.94);
}

@fragment
fn sky_fragment(in: SkyFragment) -> @location(0) vec4<f32> {
    if SHADING != SHADING_LIT {
        return vec4<f32>(1.0, 0.0, 1.0, 1.0);
    }
    let direction: vec3<f32> = normalize(in.direction);
    if is_in_liquid() {
        return vec4<f32>(display(mix(frame.murk, frame.horizon, smoothstep(0.3, 1.0, direction.y))), 1.0);
    }
    var light: vec3<f32> = clear_sky(direction);
    if direction.y > 0.0 {
        let cloud: vec4<f32> = clouds(direction, light);
        // Low in the sky there is only haze, so that the hazed edge of the world matches it.
        let clarity: f32 = smoothstep(0.03, 0.22, direction.y);
        light += sun_and_moon(direction) * smoothstep(0.0, 0.02, direction.y);
        if !CLEAR_DAY && frame.stars > 0.0 {
            light += starlight(direction) * frame.stars * clarity;
        }
        light = mix(light, cloud.rgb, cloud.a * clarity * frame.clouds);
    }
    // Dithering by half an 8-bit step prevents banding in the gradient.
    let dither: f32 = (fract(dot(in.clip.xy, vec2<f32>(0.7548777, 0.5698403))) - 0.5) / 255.0;
    return vec4<f32>(display(light) + dither * f32(ENCODE_SRGB), 1.0);
}
