fn scatter(cell: vec3f) -> vec3f {
    let mixed = fract(cell * vec3f(0.1031, 0.1137, 0.0973));
    let spread = mixed + dot(mixed, mixed.yzx + 31.7);
    return fract((spread.xxy + spread.yzz) * spread.zyx);
}

// Stars and a nebula are added to what is there, so they show through the glass too.
fn pixel(in: Pixel) -> Pixel {
    if in.distance < 1e8 {
        return in;
    }
    let way = in.direction;
    let swirl = sin(way * 8.0 + 1.4 * sin(way.yzx * 12.0 + sin(way.zxy * 29.0) * 0.6));
    let violet = pow(saturate(0.5 + 0.3 * swirl.x + 0.25 * swirl.y), 3.0);
    let teal = pow(saturate(0.5 + 0.3 * swirl.z - 0.25 * swirl.x), 3.0);
    let nebula = vec3f(0.026, 0.007, 0.045) * violet + vec3f(0.002, 0.016, 0.036) * teal;

    let cell = floor(way * 170.0);
    let star = normalize(cell + 0.3 + 0.4 * scatter(cell));
    let starlight = saturate(1.0 - distance(way, star) * 1700.0) * pow(scatter(cell + 57.0).x, 40.0);

    var out = in;
    out.color += vec4f(nebula + starlight * 0.45, 0.0);
    return out;
}
