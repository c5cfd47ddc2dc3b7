//! A game's own WGSL.

mod checking;
pub(crate) mod linking;
mod tokens;

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3, Vec4};
use tetravox_chunk::nearest_name;

/// What is wrong with a shader, or with a value for it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}:{column}: {cause}")]
pub struct ShaderError {
    file: String,
    line: usize,
    column: usize,
    cause: String,
}

impl ShaderError {
    fn at(file: &str, source: &str, offset: usize, cause: String) -> Self {
        let before = &source[..source.floor_char_boundary(offset)];
        let column = 1 + before.chars().rev().take_while(|&letter| letter != '\n').count();
        Self { file: file.to_owned(), line: 1 + before.matches('\n').count(), column, cause }
    }

    /// The file's name, as it was given.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line in it, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

/// A value for a field of a shader's `Uniforms`: an `f32`, a vector of 2 to 4, or a 4 × 4 matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uniform {
    numbers: [f32; 16],
    count: usize,
}

macro_rules! uniform_from {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Uniform {
            fn from(value: $kind) -> Self {
                let given: &[f32] = bytemuck::cast_slice(std::slice::from_ref(&value));
                let mut numbers = [0.0; 16];
                numbers[..given.len()].copy_from_slice(given);
                Self { numbers, count: given.len() }
            }
        }
    )*};
}

uniform_from!(f32, [f32; 2], [f32; 3], [f32; 4], Vec2, Vec3, Vec4, Mat4);

/// The functions that a shader may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hook {
    Vertex,
    Surface,
    Pixel,
}

impl Hook {
    /// Its name, and that of the type that it takes and returns.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Vertex => ("vertex", "Vertex"),
            Self::Surface => ("surface", "Surface"),
            Self::Pixel => ("pixel", "Pixel"),
        }
    }
}

/// A field of `Uniforms`. Each starts a vector of its own, so that no packing rule applies.
#[derive(Debug)]
struct Field {
    name: String,
    numbers: usize,
    first_vector: usize,
}

#[derive(Debug)]
pub(crate) struct Program {
    file: String,
    /// With the declaration of `uniforms`.
    source: String,
    pub hooks: Vec<Hook>,
    fields: Vec<Field>,
    /// Where `Uniforms` is declared.
    uniforms_at: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub program: Arc<Program>,
    pub values: Vec<[f32; 4]>,
}

/// WGSL functions that move vertices, colour surfaces or rework a finished picture, with their uniforms.
///
/// Clones share the compiled code and have values of their own. The first picture with a new shader
/// compiles it, so make each once.
///
/// ```
/// let mut shader = tetravox_render::Shader::new(
///     "pulse.wgsl",
///     "struct Uniforms { speed: f32 }
///      fn surface(in: Surface) -> Surface {
///          var out = in;
///          out.glow = 1.0 + sin(in.time * uniforms.speed);
///          return out;
///      }",
/// )?;
/// shader.set("speed", 3.0)?;
/// # Ok::<(), tetravox_render::ShaderError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shader(pub(crate) Arc<Settings>);

impl Shader {
    /// Checks WGSL that has any of `fn vertex(in: Vertex) -> Vertex`, `fn surface(in: Surface) -> Surface`
    /// and `fn pixel(in: Pixel) -> Pixel`. It needs no adapter. The file's name is only for errors.
    ///
    /// # Errors
    /// The first mistake, with its line.
    pub fn new(file: &str, source: &str) -> Result<Self, ShaderError> {
        let program = checking::check(file, source.trim_start_matches('\u{feff}'))?;
        let vectors = program.fields.iter().map(|field| field.numbers.div_ceil(4)).sum();
        Ok(Self(Arc::new(Settings { program: Arc::new(program), values: vec![[0.0; 4]; vectors] })))
    }

    /// Sets a field of the shader's `struct Uniforms`, which its code reads as `uniforms`. All start at zero.
    ///
    /// # Errors
    /// When there is no such field, or it is of another size.
    pub fn set(&mut self, name: &str, value: impl Into<Uniform>) -> Result<(), ShaderError> {
        let (Uniform { numbers, count }, Settings { program, values }) =
            (value.into(), Arc::make_mut(&mut self.0));
        let refuse = |cause| Err(ShaderError::at(&program.file, &program.source, program.uniforms_at, cause));
        match program.fields.iter().find(|field| field.name == name) {
            Some(field) if field.numbers == count => {
                values[field.first_vector..].as_flattened_mut()[..count].copy_from_slice(&numbers[..count]);
                Ok(())
            }
            Some(field) => refuse(format!("`{name}` takes {} numbers, and was given {count}", field.numbers)),
            None => {
                refuse(match nearest_name(name, program.fields.iter().map(|field| field.name.as_str())) {
                    Some(nearest) => format!("`Uniforms` has no field `{name}`: did you mean `{nearest}`?"),
                    None => format!("there is no uniform `{name}`: declare it in `struct Uniforms`"),
                })
            }
        }
    }
}
