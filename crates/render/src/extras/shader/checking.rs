//! Compiling a game's shader by itself, where it can see nothing of the engine's but the public types.

use std::error::Error;

use tetravox_shaders::{GAME_TYPES, NO_PASS};
use wgpu::naga::valid::{Capabilities, ModuleInfo, ShaderStages, ValidationFlags, Validator};
use wgpu::naga::{AddressSpace, Handle, Module, Scalar, Span, Type, TypeInner, VectorSize, front};

use super::tokens::{Token, declarations, tokens};
use super::{Field, Hook, Program, ShaderError, linking};

/// Where in the game's text something is wrong, and what.
type Mistake = (usize, String);

pub(super) fn check(file: &str, text: &str) -> Result<Program, ShaderError> {
    program(file, text).map_err(|(offset, cause)| ShaderError::at(file, text, offset, cause))
}

fn program(file: &str, text: &str) -> Result<Program, Mistake> {
    let tokens = tokens(text);
    let declared =
        |name: &str| declarations(&tokens).find(|token| token.text == name).map(|token| token.offset);
    refuse_what_cannot_be_joined(&tokens)?;
    let uniforms_at = declared("Uniforms");
    let source = [text, "\n", uniforms_at.map_or("", |_| "var<private> uniforms: Uniforms;\n")].concat();
    let (module, info) = compile(&[&source, GAME_TYPES, NO_PASS].concat(), text.trim_end().len())?;
    if let Some((global, _)) =
        module.global_variables.iter().find(|(_, it)| it.space != AddressSpace::Private)
    {
        let offset = module.global_variables.get_span(global).to_range().unwrap_or_default().start;
        return Err((
            offset,
            "a shader has no bindings of its own: put its values in `struct Uniforms`".into(),
        ));
    }

    let mut hooks = Vec::new();
    for hook in [Hook::Vertex, Hook::Surface, Hook::Pixel] {
        if let Some(offset) = declared(hook.names().0) {
            check_hook(&module, &info, hook).map_err(|cause| (offset, cause))?;
            hooks.push(hook);
        }
    }
    if hooks.is_empty() {
        return Err((0, "a shader needs a function named `vertex`, `surface` or `pixel`".into()));
    }
    let uniforms_at = uniforms_at.unwrap_or_default();
    let fields = fields(&module).map_err(|cause| (uniforms_at, cause))?;
    let program = Program { file: file.to_owned(), source, hooks, fields, uniforms_at };
    // Whatever gets past this would fail on the device, where it ends the game.
    compile(&linking::surfaces(&[&program]), 0)?;
    Ok(program)
}

fn refuse_what_cannot_be_joined(tokens: &[Token<'_>]) -> Result<(), Mistake> {
    let mut before = "";
    for token in tokens.iter().filter(|token| token.depth == 0) {
        let cause = match (std::mem::replace(&mut before, token.text), token.text) {
            ("@", "vertex" | "fragment" | "compute") => {
                "the engine has the entry points: remove this attribute"
            }
            (_, "override") => "a shader has no overrides: use `const`, or `struct Uniforms`",
            (_, "enable" | "requires") | ("" | ";", "diagnostic") => "a shader may have no directives",
            _ => continue,
        };
        return Err((token.offset, cause.into()));
    }
    Ok(())
}

/// A mistake that shows only past the game's own text, as a missing brace does, is put at its end.
fn compile(source: &str, own_length: usize) -> Result<(Module, ModuleInfo), Mistake> {
    let own = |span: Span| span.to_range().map(|range| range.start).filter(|&start| start < own_length);
    let module = front::wgsl::parse_str(source).map_err(|error| {
        let labels = error.labels().map(|(_, label)| label).filter(|label| !error.message().contains(label));
        let remarks = Vec::from_iter([error.message()].into_iter().chain(labels).chain(error.notes()));
        (error.labels().find_map(|(span, _)| own(span)).unwrap_or(own_length), remarks.join("; "))
    })?;
    let info =
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(|error| {
            let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
            let narrowest = error.spans().filter_map(|&(span, _)| own(span)).last();
            (narrowest.unwrap_or(own_length), Vec::from_iter(causes.map(ToString::to_string)).join(": "))
        })?;
    Ok((module, info))
}

fn check_hook(module: &Module, info: &ModuleInfo, hook: Hook) -> Result<(), String> {
    let (name, kind) = hook.names();
    let is_kind = |ty: Handle<Type>| module.types[ty].name.as_deref() == Some(kind);
    let found = module.functions.iter().find(|(_, function)| {
        function.name.as_deref() == Some(name)
            && matches!(&function.arguments[..], [only] if is_kind(only.ty))
            && function.result.as_ref().is_some_and(|result| is_kind(result.ty))
    });
    let (function, _) = found.ok_or_else(|| format!("this must be `fn {name}(in: {kind}) -> {kind}`"))?;
    if hook == Hook::Vertex && !info[function].available_stages.contains(ShaderStages::VERTEX) {
        return Err("`vertex` cannot discard or take derivatives".into());
    }
    Ok(())
}

fn fields(module: &Module) -> Result<Vec<Field>, String> {
    let Some((_, uniforms)) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Uniforms"))
    else {
        return Ok(Vec::new());
    };
    let TypeInner::Struct { members, .. } = &uniforms.inner else {
        return Err("`Uniforms` must be a struct".into());
    };
    let mut vectors = 0;
    let fields = members.iter().map(|member| {
        let name = member.name.clone().unwrap_or_default();
        let numbers = match module.types[member.ty].inner {
            TypeInner::Scalar(Scalar::F32) => 1,
            TypeInner::Vector { size, scalar: Scalar::F32 } => size as usize,
            TypeInner::Matrix { columns: VectorSize::Quad, rows: VectorSize::Quad, .. } => 16,
            _ => return Err(format!("the uniform `{name}` must be f32, vec2f, vec3f, vec4f or mat4x4f")),
        };
        let first_vector = vectors;
        vectors += numbers.div_ceil(4);
        Ok(Field { name, numbers, first_vector })
    });
    fields.collect()
}
