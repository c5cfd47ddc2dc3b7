// egui's meshes. Their colours are premultiplied and in sRGB, and stay so.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var image_sampler: sampler;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
}

@vertex
fn interface_vertex(@location(0) position: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) color: vec4<f32>) -> Fragment {
    return Fragment(vec4<f32>(position, 0.0, 1.0), uv, color);
}

@fragment
fn interface_fragment(in: Fragment) -> @location(0) vec4<f32> {
    return in.color * textureSample(image, image_sampler, in.uv);
}
