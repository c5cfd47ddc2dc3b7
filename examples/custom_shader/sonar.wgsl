struct Uniforms {
    // Where the rings start, from the eye.
    middle: vec3f,
}

fn pixel(in: Pixel) -> Pixel {
    let radius = distance(in.direction * in.distance, uniforms.middle);
    let ring = smoothstep(0.9, 0.95, fract(radius / 8.0 - in.time / 4.0)) * f32(radius > 5.0 && radius < 40.0);
    var out = in;
    out.color = mix(in.color, vec4f(0.0, 0.9, 1.0, 1.0), ring);
    return out;
}
