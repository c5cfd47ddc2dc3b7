//! Every shader as Metal, Direct3D and OpenGL would be given it.

use wgpu::naga::back::pipeline_constants::process_overrides;
use wgpu::naga::back::{PipelineConstants, glsl, hlsl, msl};
use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};
use wgpu::naga::{Module, ShaderStage, front};

use super::depth_reader;
use crate::extras::{Shader, linking};

const GAME_SHADER: &str = "struct Uniforms { tint: vec4<f32>, turn: mat4x4<f32> }
    fn vertex(in: Vertex) -> Vertex { return in; }
    fn surface(in: Surface) -> Surface { var out = in; out.color *= uniforms.tint; return out; }
    fn pixel(in: Pixel) -> Pixel { return in; }";

/// With whether OpenGL is ever given it.
fn modules() -> Vec<(String, bool)> {
    let shader = Shader::new("game.wgsl", GAME_SHADER).unwrap();
    let program = &*shader.0.program;
    let plain = [tetravox_shaders::GLARE, tetravox_shaders::INTERFACE].map(String::from);
    let surfaces = [linking::surfaces(&[]), linking::surfaces(&[program])];
    let reading_depth = [1, 4].map(|samples| {
        [linking::pass(program, samples), depth_reader::source(samples)].map(|source| (source, samples == 1))
    });
    plain.into_iter().chain(surfaces).map(|source| (source, true)).chain(reading_depth.concat()).collect()
}

/// naga keeps both sides of a branch on an override, so each value once is every variant.
fn overrides(module: &Module, value: f64) -> PipelineConstants {
    module.overrides.iter().filter_map(|(_, constant)| Some((constant.name.clone()?, value))).collect()
}

#[test]
fn every_entry_point_translates_to_msl_hlsl_and_glsl() {
    let mut translated = std::collections::BTreeSet::new();
    for (source, is_for_opengl) in modules() {
        let whole = front::wgsl::parse_str(&source).unwrap();
        let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&whole).unwrap();
        for (entry, value) in whole.entry_points.iter().flat_map(|entry| [(entry, 0.0), (entry, 1.0)]) {
            let (stage, name): (ShaderStage, &str) = (entry.stage, &entry.name);
            let (module, info) =
                process_overrides(&whole, &info, Some((stage, name)), &overrides(&whole, value)).unwrap();
            let [mut direct3d, mut opengl] = [String::new(), String::new()];

            let options = msl::Options { lang_version: (2, 4), ..Default::default() };
            let (metal, report) =
                msl::write_string(&module, &info, &options, &Default::default()).expect(name);
            assert!(report.entry_point_names.iter().all(Result::is_ok) && metal.contains(name), "{name}");

            let (options, pipeline) = Default::default();
            let report = hlsl::Writer::new(&mut direct3d, &options, &pipeline)
                .write(&module, &info, None)
                .expect(name);
            assert!(report.entry_point_names.iter().all(Result::is_ok) && direct3d.contains(name), "{name}");

            if is_for_opengl {
                let options = glsl::Options { version: glsl::Version::new_gles(310), ..Default::default() };
                let pipeline =
                    glsl::PipelineOptions { shader_stage: stage, entry_point: name.into(), multiview: None };
                let writer =
                    glsl::Writer::new(&mut opengl, &module, &info, &options, &pipeline, Default::default());
                writer.and_then(|mut writer| writer.write()).expect(name);
            }
            translated.insert(entry.name.clone());
        }
    }
    assert!(translated.contains("opaque_fragment") && translated.len() > 30, "{translated:?}");
}
