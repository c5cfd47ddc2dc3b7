//! Joining games' shaders with the engine's into one module.

use rustc_hash::FxHashSet;
use tetravox_shaders::{GAME_TYPES, NO_PASS, PASS, SOURCE, STYLED, UNSTYLED};

use super::tokens::{declarations, tokens};
use super::{Field, Hook, Program};

/// The module that draws the world. A style chooses among the programs by their place in the list.
pub(crate) fn surfaces(programs: &[&Program]) -> String {
    if programs.is_empty() { [SOURCE, UNSTYLED].concat() } else { joined(programs, NO_PASS) }
}

/// The module of one pass over a finished picture.
pub(crate) fn pass(program: &Program, samples: u32) -> String {
    let texture = if samples > 1 { "texture_multisampled_2d" } else { "texture_2d" };
    let call = call(program, 0, Hook::Pixel);
    let glue = format!(
        "alias DepthTexture = {texture}<f32>;\nfn game_pixel(style: u32, in: Pixel) -> Pixel {{ {call} }}\n"
    );
    joined(&[program], PASS) + &glue
}

fn joined(programs: &[&Program], reading: &str) -> String {
    let mut source = [SOURCE, GAME_TYPES, STYLED, reading].concat();
    source.extend(programs.iter().enumerate().map(|(number, program)| renamed(&program.source, number)));
    source.extend([Hook::Vertex, Hook::Surface].map(|hook| chooser(programs, hook)));
    source
}

fn chooser(programs: &[&Program], hook: Hook) -> String {
    let (name, kind) = hook.names();
    let having = programs.iter().enumerate().filter(|(_, program)| program.hooks.contains(&hook));
    let case = |(number, program): (usize, &&Program)| {
        format!("if styles[style].x == {number}.0 {{ {} }}\n", call(program, number, hook))
    };
    format!(
        "fn game_{name}(style: u32, in: {kind}) -> {kind} {{\n{}return in;\n}}\n",
        String::from_iter(having.map(case))
    )
}

/// Statements that fill in a program's uniforms and return what its function does.
fn call(program: &Program, number: usize, hook: Hook) -> String {
    let assign = |field: &Field| {
        let vector = |next: usize| format!("styles[style + {}u]", 1 + field.first_vector + next);
        let value = match field.numbers {
            16 => format!("mat4x4<f32>({})", [0, 1, 2, 3].map(vector).join(", ")),
            numbers => format!("{}.{}", vector(0), &"xyzw"[..numbers]),
        };
        format!("uniforms_game{number}.{} = {value}; ", field.name)
    };
    format!(
        "{}return {}_game{number}(in);",
        String::from_iter(program.fields.iter().map(assign)),
        hook.names().0
    )
}

/// Gives all that a program declares a suffix, so that its names clash neither with the engine's, in this
/// version or a later one, nor with another program's.
fn renamed(source: &str, number: usize) -> String {
    let tokens = tokens(source);
    let own = FxHashSet::from_iter(declarations(&tokens).map(|token| token.text));
    let (mut text, mut copied, mut is_in_struct) = (String::new(), 0, false);
    for (at, token) in tokens.iter().enumerate() {
        is_in_struct = token.text == "struct" || is_in_struct && token.text != "}";
        let is_field = is_in_struct && tokens.get(at + 1).is_some_and(|next| next.text == ":");
        let is_qualified = at > 0 && matches!(tokens[at - 1].text, "." | "@");
        if own.contains(token.text) && !is_field && !is_qualified {
            let end = token.offset + token.text.len();
            text.extend([&source[copied..end], "_game", &number.to_string()]);
            copied = end;
        }
    }
    text + &source[copied..]
}
