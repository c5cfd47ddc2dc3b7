//! The WGSL shaders of Tetravox, embedded in the program. `tetravox-render` builds its pipelines on them.

/// The engine's own shaders. With [`UNSTYLED`] they are one module.
pub const SOURCE: &str = concat!(
    include_str!("../frame.wgsl"),
    include_str!("../noise.wgsl"),
    include_str!("../atmosphere.wgsl"),
    include_str!("../clouds.wgsl"),
    include_str!("../vertices.wgsl"),
    include_str!("../faces.wgsl"),
    include_str!("../smooth.wgsl"),
    include_str!("../quads.wgsl"),
    include_str!("../shadows.wgsl"),
    include_str!("../lights.wgsl"),
    include_str!("../textures.wgsl"),
    include_str!("../surfaces.wgsl"),
    include_str!("../gouraud.wgsl"),
    include_str!("../entries.wgsl"),
    include_str!("../reflections.wgsl"),
    include_str!("../water.wgsl"),
    include_str!("../sky.wgsl"),
    include_str!("../lines.wgsl"),
    include_str!("../meshes.wgsl"),
    include_str!("../sprites.wgsl"),
    include_str!("../precipitation.wgsl"),
);

/// The module that turns the light of a picture into its pixels.
pub const GLARE: &str = concat!(
    include_str!("../frame.wgsl"),
    include_str!("../noise.wgsl"),
    include_str!("../clouds.wgsl"),
    include_str!("../shadows.wgsl"),
    include_str!("../post/glare.wgsl"),
);

/// The module that reduces a depth buffer to tiles, but for how it reads that.
pub const FARTHEST: &str = include_str!("../post/farthest.wgsl");

/// The module that draws egui on a software adapter.
pub const INTERFACE: &str = include_str!("../interface.wgsl");

/// What stands in for [`STYLED`] while a game has no shaders of its own.
pub const UNSTYLED: &str = include_str!("../unstyled.wgsl");
/// Hands vertices and surfaces to a game's shaders.
pub const STYLED: &str = include_str!("../game/styled.wgsl");
/// The types that a game's shader sees.
pub const GAME_TYPES: &str = include_str!("../game/types.wgsl");
/// Hands the pixels of a finished picture to a game's shader.
pub const PASS: &str = include_str!("../game/pass.wgsl");
/// What a game's shader reads of the picture outside a [`PASS`].
pub const NO_PASS: &str = include_str!("../game/no_pass.wgsl");

#[cfg(test)]
mod tests {
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    #[test]
    fn the_shaders_are_valid_without_any_optional_capability() {
        for source in [&[super::SOURCE, super::UNSTYLED].concat(), super::GLARE, super::INTERFACE] {
            let module = naga::front::wgsl::parse_str(source)
                .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
            if let Err(error) =
                Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module)
            {
                panic!("{}", error.emit_to_string(source));
            }
        }
    }
}
