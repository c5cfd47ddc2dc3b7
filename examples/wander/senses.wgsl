struct Uniforms {
    // Both places count from the eye.
    fox: vec3f,
    sniffed: vec3f,
    // How far the ripple of a sniff has spread.
    ripple: f32,
    // How much the embers that the fox carries light the ground.
    warmth: f32,
}

fn pixel(in: Pixel) -> Pixel {
    let place = in.direction * min(in.distance, 1000.0);
    let from_fox = distance(place, uniforms.fox);
    var color = in.color.rgb * (1.0 + vec3f(1.0, 0.45, 0.08) * uniforms.warmth / (1.0 + 0.09 * from_fox * from_fox));

    let behind = uniforms.ripple - distance(place, uniforms.sniffed);
    let wave = smoothstep(0.0, 0.15, behind) * exp(-1.5 * max(behind, 0.0)) * saturate(1.0 - uniforms.ripple / 60.0);
    color = mix(color, vec3f(1.0, 0.8, 0.35), 0.8 * wave);

    let off_middle = length(in.uv - 0.5);
    var out = in;
    out.color = vec4f(color * (1.0 - 0.55 * off_middle * off_middle), 1.0);
    return out;
}
