use tetravox::prelude::*;

const PLAIN: &str = "fn surface(in: Surface) -> Surface { return in; }";

#[test]
fn a_mistake_is_named_with_its_file_and_line() {
    let mistakes = [
        ("fn f() {\n let a = ;\n}", 3, "expected expression"),
        ("fn f() -> f32 {\n return frame.seconds;\n}", 3, "frame"),
        ("fn f() -> f32 {\n\n return vec2f(1.0) * vec3f(1.0);\n}", 4, ""),
        ("fn f() {\n let a = 1;", 3, ""),
        ("\nfn vertex(in: vec3f) -> vec3f { return in; }", 3, "fn vertex(in: Vertex) -> Vertex"),
        ("fn vertex(in: Vertex) -> Vertex { let a = dpdx(in.time); return in; }", 2, "derivatives"),
        ("\n@group(0) @binding(0) var<uniform> mine: f32;", 3, "no bindings"),
        ("@fragment fn main() {}", 2, "entry points"),
        ("override size: f32;", 2, "no overrides"),
        ("struct Uniforms { count: u32 }", 2, "`count` must be f32"),
        ("\nstruct Pixel { a: f32 }", 3, "Pixel"),
    ];
    for (text, line, cause) in mistakes {
        for newline in ["\n", "\r\n"] {
            let source = format!("\u{feff}{PLAIN} // é\n{text}").replace('\n', newline);
            let message = Shader::new("lava.wgsl", &source).unwrap_err().to_string();
            assert!(
                message.starts_with(&format!("lava.wgsl:{line}:")) && message.contains(cause),
                "{message}"
            );
        }
    }
    assert!(Shader::new("empty.wgsl", "").unwrap_err().to_string().contains("needs a function"));
}

#[test]
fn a_shader_may_use_any_name_of_the_engines_and_of_fields() {
    let source = "/* fn /* nested */ hidden { */
        const TAU = 6.28; const color = vec4f(1.0); const uv = 2.0;
        struct Material { uv: f32, color: vec4f }
        struct Uniforms { color: vec3f, frame: mat4x4f }
        var<private> styles: Material;
        fn wave(größe: f32) -> f32 { return größe * TAU * uv; }
        fn surface(in: Surface) -> Surface {
            var out = in;
            styles = Material(in.uv.x, color);
            out.color = styles.color * wave(uniforms.color.x);
            return out;
        } // no line break follows";
    Shader::new("names.wgsl", source).unwrap();
}

#[test]
fn a_uniform_of_the_wrong_name_or_size_is_refused() {
    let mut shader = Shader::new("a.wgsl", &format!("{PLAIN}\nstruct Uniforms {{ tint: vec3f }}")).unwrap();
    shader.set("tint", Vec3::ONE).unwrap();
    assert_eq!(
        shader.set("tint", 1.0).unwrap_err().to_string(),
        "a.wgsl:2:8: `tint` takes 3 numbers, and was given 1"
    );
    assert!(shader.set("tnit", 1.0).unwrap_err().to_string().ends_with("did you mean `tint`?"));
}
