// Whole turns in 256 blocks, so that the pattern has no seam where `position` wraps.
const TURN = 6.2831853 / 256.0;

fn surface(in: Surface) -> Surface {
    let at = in.position.xz * 80.0 * TURN;
    let heat = 0.5 + 0.5 * sin(at.x + 2.0 * sin(at.y + in.time)) * sin(at.y + 2.0 * sin(at.x - 0.7 * in.time));
    var out = in;
    out.color = vec4f(mix(vec3f(0.25, 0.01, 0.0), vec3f(1.0, 0.22, 0.01), heat * heat), 1.0);
    out.glow = 2.0 * heat;
    return out;
}
