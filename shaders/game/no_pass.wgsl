// While the picture is still being drawn, there is nothing of it to read.

fn color_at(uv: vec2<f32>) -> vec4<f32> {
    return vec4<f32>(0.0);
}

fn distance_at(uv: vec2<f32>) -> f32 {
    return 0.0;
}
