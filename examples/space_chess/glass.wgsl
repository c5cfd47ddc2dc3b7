struct Uniforms {
    squares: f32,
}

fn surface(in: Surface) -> Surface {
    let at = in.uv * uniforms.squares;
    let pixel = in.uv_per_pixel * uniforms.squares;
    // Both the checks and the rim fade over one pixel, so that they do not flicker.
    let waves = clamp((abs(fract(at / 2.0 + 0.25) - 0.5) - 0.25) * 4.0 / pixel, vec2f(-1.0), vec2f(1.0));
    let light = select(0.5 - 0.5 * waves.x * waves.y, 1.0, uniforms.squares == 1.0);
    let to_rim = min(at, uniforms.squares - at) / pixel;
    let rim = saturate(2.0 - min(to_rim.x, to_rim.y));

    var out = in;
    out.color = vec4f(in.color.rgb * mix(mix(0.10, 0.75, light), 1.4, rim), mix(in.color.a, 0.9, rim));
    return out;
}
