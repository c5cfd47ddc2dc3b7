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

/// Says that the fields of the surface follow the byte of flags.
const HAS_SURFACE: u8 = 128;

/// The properties that the first formats lack, as a byte: 1 if it is not solid, 2 if it has a grain, 4 if it is
/// loose, 8 times its viscosity, and `HAS_SURFACE`.
pub fn flags(definition: &MaterialDef) -> u8 {
    let has_surface = definition.natural || definition.relief != 0.0 || definition.sway != 0.0;
    u8::from(!definition.solid)
        | u8::from(definition.grain) << 1
        | u8::from(definition.loose) << 2
        | (definition.viscosity & 15) << 3
        | if has_surface { HAS_SURFACE } else { 0 }
}

/// Appends the [`flags`], and then, if any is set, whether it is natural, its relief and its sway.
pub fn put_flags(bytes: &mut Vec<u8>, definition: &MaterialDef) {
    bytes.push(flags(definition));
    if flags(definition) & HAS_SURFACE != 0 {
        bytes.push(definition.natural.into());
        bytes.extend([definition.relief, definition.sway].into_iter().flat_map(f32::to_le_bytes));
    }
}

/// Reads what [`put_flags`] wrote into a definition.
pub fn read_flags<I: Input>(input: &mut I, definition: &mut MaterialDef) -> Result<(), I::Error> {
    let [flags] = input.array()?;
    (definition.solid, definition.grain) = (flags & 1 == 0, flags & 2 != 0);
    (definition.loose, definition.viscosity) = (flags & 4 != 0, flags >> 3 & 15);
    if flags & HAS_SURFACE != 0 {
        let [natural @ (0 | 1)] = input.array()? else { return Err(Malformed::Value("flag").into()) };
        definition.natural = natural == 1;
        definition.relief = f32::from_le_bytes(input.array()?);
        definition.sway = f32::from_le_bytes(input.array()?);
    }
    Ok(())
}
