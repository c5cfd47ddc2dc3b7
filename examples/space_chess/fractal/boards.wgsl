struct Uniforms {
    // The width of the pane in the world.
    size: f32,
    // The shade of its margin, from 0 for a dark square to 1 for a light one.
    margin: f32,
}

const DARK = vec3f(0.012, 0.024, 0.062);
const LIGHT = vec3f(0.060, 0.135, 0.290);
const RIM = vec3f(0.22, 0.48, 0.95);

// Paints boards within boards on one pane. Each fades in as it grows.
fn surface(in: Surface) -> Surface {
    var at = in.uv;
    var pixel = in.uv_per_pixel;
    var size = uniforms.size;
    var color = mix(DARK, LIGHT, uniforms.margin);
    for (var level = 0; level < 4; level++) {
        at = at * 10.0 - 1.0;
        pixel *= 10.0;
        size /= 10.0;
        let strength = smoothstep(-4.4, -0.8, log2(size));
        let to_rims = min(at, 8.0 - at) / pixel;
        let to_rim = min(to_rims.x, to_rims.y);
        let waves = clamp((abs(fract(at / 2.0 + 0.25) - 0.5) - 0.25) * 4.0 / pixel, vec2f(-1.0), vec2f(1.0));
        color = mix(color, mix(DARK, LIGHT, 0.5 + 0.5 * waves.x * waves.y), strength * saturate(to_rim + 0.5));
        color = mix(color, RIM, strength * strength * saturate(1.3 - abs(to_rim)));
        if to_rim < 0.0 {
            break;
        }
        at = fract(at);
    }

    var out = in;
    out.color = vec4f(color, 1.0);
    return out;
}
