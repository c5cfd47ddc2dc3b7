//! The fields of a material's definition that every format lays out alike: all but its name, colour and textures.

use super::fields::{Input, Malformed};
use crate::{MaterialDef, Opacity};

const OPACITIES: [Opacity; 3] = [Opacity::Opaque, Opacity::Cutout, Opacity::Translucent];

/// Appends the span, the opacity, whether it is a liquid, the light, the variation and the gloss.
pub fn put_properties(bytes: &mut Vec<u8>, definition: &MaterialDef) {
    let opacity = OPACITIES.iter().position(|&known| known == definition.opacity).unwrap_or(0);
    bytes.extend([definition.span, opacity as u8, definition.liquid.into()]);
    bytes.extend(definition.light);
    bytes.extend([definition.variation, definition.gloss].into_iter().flat_map(f32::to_le_bytes));
}

/// Reads what [`put_properties`] wrote into a definition.
pub fn read_properties<I: Input>(input: &mut I, definition: &mut MaterialDef) -> Result<(), I::Error> {
    let [span, opacity, liquid] = input.array()?;
    definition.opacity = *OPACITIES.get(usize::from(opacity)).ok_or(Malformed::Value("opacity"))?;
    (definition.span, definition.liquid, definition.light) = (span, liquid != 0, input.array()?);
    definition.variation = f32::from_le_bytes(input.array()?);
    definition.gloss = f32::from_le_bytes(input.array()?);
    Ok(())
}

/// The properties that the first formats lack, as a byte: 1 if it is not solid, 2 if it has a grain, 4 if it is
/// loose, and 8 times its viscosity.
pub fn flags(definition: &MaterialDef) -> u8 {
    u8::from(!definition.solid)
        | u8::from(definition.grain) << 1
        | u8::from(definition.loose) << 2
        | definition.viscosity << 3
}

/// Reads what [`flags`] gave into a definition.
pub fn set_flags(definition: &mut MaterialDef, flags: u8) -> Result<(), Malformed> {
    (definition.solid, definition.grain) = (flags & 1 == 0, flags & 2 != 0);
    (definition.loose, definition.viscosity) = (flags & 4 != 0, flags >> 3);
    if flags < 128 { Ok(()) } else { Err(Malformed::Value("flag")) }
}
