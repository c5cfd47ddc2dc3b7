// Sky colour, hemisphere ambient light and distance fog.

fn clear_sky(direction: vec3<f32>) -> vec3<f32> {
    let down: f32 = 1.0 - max(direction.y, 0.0);
    let low: f32 = down * down * down * down;
    var sunward: f32 = dot(direction, frame.sun) * 0.5 + 0.5;
    sunward *= sunward;
    sunward *= sunward;
    return mix(frame.zenith, frame.horizon, low) + frame.glow * sunward * sunward * (0.2 + 0.8 * low);
}

fn sky_light(normal: vec3<f32>) -> vec3<f32> {
    let bounced: vec3<f32> = frame.ambient * 0.35 + frame.direct * frame.source.y * vec3<f32>(0.22, 0.21, 0.14);
    return mix(bounced, frame.ambient, normal.y * 0.5 + 0.5);
}

// The amount of fog. It is lit by the sky, so in a cave (`openness` 0) there is none until the edge of the view.
fn haze(distance: f32, openness: f32) -> f32 {
    let share: f32 = distance / frame.distance;
    let edge: f32 = smoothstep(0.82, 1.0, share);
    return edge + (1.0 - edge) * (distance / (distance + 2600.0) + 0.1 * share * share * share) * openness;
}

fn through_air(light: vec3<f32>, position: vec3<f32>, openness: f32) -> vec3<f32> {
    let distance: f32 = length(position);
    if is_in_liquid() {
        return mix(light, frame.murk, max(1.0 - exp(-distance * frame.murkiness), haze(distance, 0.0)));
    }
    return mix(light, clear_sky(position / distance), haze(distance, openness));
}
