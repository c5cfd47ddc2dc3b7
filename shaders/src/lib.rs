//! The WGSL shaders of Tetravox, embedded in the program. `tetravox-render` builds its pipelines on them.

/// Every shader, as one module.
pub const SOURCE: &str = concat!(
    include_str!("../frame.wgsl"),
    include_str!("../atmosphere.wgsl"),
    include_str!("../faces.wgsl"),
    include_str!("../shadows.wgsl"),
    include_str!("../surfaces.wgsl"),
    include_str!("../sky.wgsl"),
    include_str!("../lines.wgsl"),
);

#[cfg(test)]
mod tests {
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    #[test]
    fn the_shaders_are_valid_without_any_optional_capability() {
        let module = naga::front::wgsl::parse_str(super::SOURCE)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(super::SOURCE)));
        if let Err(error) = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module) {
            panic!("{}", error.emit_to_string(super::SOURCE));
        }
    }
}
