// The uniforms that every pass shares. Positions are camera-relative, in blocks, so precision does not drop far
// from the origin.

const TAU: f32 = 6.2831853;

const SHADING_LIT: u32 = 0u;
const SHADING_ALBEDO: u32 = 1u;
const SHADING_NORMALS: u32 = 2u;

override SHADING: u32 = 0u;
// Shadows, filtered pixel edges and highlights, which a software adapter cannot afford.
override DETAILED: bool = true;
// True when there are no stars and the eye is in air. A software adapter runs even the branches that no pixel
// takes.
override CLEAR_DAY: bool = false;
// False when a game has no lights in view, for the same reason.
override MOVING_LIGHTS: bool = false;
// Whether the shader must encode sRGB itself, because the target's format does not.
override ENCODE_SRGB: bool = true;

struct Frame {
    to_clip: mat4x4<f32>,
    // From a point of the screen to the direction that it shows.
    to_direction: mat4x4<f32>,
    to_shadow: array<mat4x4<f32>, 3>,
    // The side of a shadow texel in each cascade, in blocks.
    shadow_texels: vec3<f32>,
    pixel_angle: f32,
    sun: vec3<f32>,
    stars: f32,
    // Where the direct light comes from: the sun or the moon.
    source: vec3<f32>,
    distance: f32,
    direct: vec3<f32>,
    // Wraps at a multiple of every period that the shaders use.
    seconds: f32,
    ambient: vec3<f32>,
    cloud_shift_x: f32,
    zenith: vec3<f32>,
    cloud_shift_z: f32,
    horizon: vec3<f32>,
    clouds: f32,
    glow: vec3<f32>,
    work_light: f32,
    // Underwater fog: the colour of the liquid that the eye is in, and its density per block.
    murk: vec3<f32>,
    murkiness: f32,
    // 1 for the world, and far less for what is held. See `shadowed_at`.
    shadow_scale: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

fn is_in_liquid() -> bool {
    return !CLEAR_DAY && frame.murkiness > 0.0;
}

// Where a point takes its shadows from. What is held takes those near the eye, since it may reach into a wall.
fn shadowed_at(position: vec3<f32>) -> vec3<f32> {
    return position * frame.shadow_scale;
}

fn tone_map(light: vec3<f32>) -> vec3<f32> {
    return light * pow(1.0 + light * light * light, vec3<f32>(-1.0 / 3.0));
}

fn encode(linear: vec3<f32>) -> vec3<f32> {
    if !ENCODE_SRGB {
        return linear;
    }
    let curved: vec3<f32> = 1.055 * pow(max(linear, vec3<f32>(1e-6)), vec3<f32>(1.0 / 2.4)) - 0.055;
    return select(curved, linear * 12.92, linear <= vec3<f32>(0.0031308));
}

fn display(light: vec3<f32>) -> vec3<f32> {
    if ENCODE_SRGB && !DETAILED {
        // A rational fit within 1/255 of `encode(tone_map(light))`, which avoids their six calls of `pow`.
        let root: vec3<f32> = sqrt(max(light, vec3<f32>(0.0)) + 0.0529 * 0.0529) - 0.0529;
        let above: vec3<f32> = root * (1.78 + root * (-2.0947 + root * 2.5824));
        return saturate(above / (1.0 + root * (0.5197 + root * (-1.568 + root * 2.5124))));
    }
    return encode(tone_map(light));
}
