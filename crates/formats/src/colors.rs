//! Untextured materials that are defined by their names alone, and the average colour of any material.

use std::sync::LazyLock;

use glam::DVec4;
use tetravox_chunk::{MaterialDef, Opacity, Texture};
use tetravox_materials::Image;

/// `#rrggbb`.
pub(crate) fn plain([red, green, blue]: [u8; 3]) -> MaterialDef {
    MaterialDef::colored(format!("#{red:02x}{green:02x}{blue:02x}"), [red, green, blue])
}

/// `glass_rrggbbaa`.
pub(crate) fn glass(color: [u8; 4]) -> MaterialDef {
    let mut glass = MaterialDef::colored(format!("glass_{:08x}", u32::from_be_bytes(color)), [0; 3]);
    (glass.color, glass.opacity, glass.gloss) = (color, Opacity::Translucent, 0.8);
    glass
}

/// `glow_rrggbb_N`: light of the colour's own hue, at level N in its strongest channel.
pub(crate) fn glow(color: [u8; 3], level: u8) -> MaterialDef {
    let mut glow = MaterialDef::colored(format!("glow_{}_{level}", &plain(color).name[1..]), color);
    let strongest = f32::from(color.into_iter().fold(1, u8::max));
    glow.light = color.map(|channel| (f32::from(channel) / strongest * f32::from(level)).round() as u8);
    glow
}

/// The material that one of the names above stands for, or `molten_rrggbb_N`, a glowing liquid.
pub(crate) fn from_name(name: &str) -> Option<MaterialDef> {
    let rgb = |digits: &str| MaterialDef::from_color_name(&format!("#{digits}")).map(|color| color.color);
    match *name.split('_').collect::<Vec<_>>() {
        ["glass", digits] => {
            let (color, alpha) = digits.split_at_checked(6).filter(|(_, alpha)| alpha.len() == 2)?;
            let [red, green, blue, _] = rgb(color)?;
            Some(glass([red, green, blue, u8::from_str_radix(alpha, 16).ok()?]))
        }
        [kind @ ("glow" | "molten"), digits, level] => {
            let [color @ .., _] = rgb(digits)?;
            let mut glow = glow(color, level.parse().ok().filter(|level| (1..=15).contains(level))?);
            (glow.name, glow.liquid) = (glow.name.replacen("glow", kind, 1), kind == "molten");
            Some(glow)
        }
        _ => MaterialDef::from_color_name(name),
    }
}

/// The image, or the placeholder that the renderer shows for a broken one.
pub(crate) fn decode(texture: &Texture) -> Image {
    Image::decode(texture).unwrap_or_else(|_| Image::placeholder())
}

/// A material's average colour, in sRGB and alpha.
pub(crate) fn average(material: &MaterialDef) -> [u8; 4] {
    let vector = |color: [u8; 4]| DVec4::from_array(color.map(f64::from)) / 255.0;
    let textured = material.side.as_ref().or(material.top.as_ref()).map_or(DVec4::ONE, |texture| {
        let image = decode(texture);
        let weighted = |pixel: DVec4| {
            let weight = if material.opacity == Opacity::Opaque { 1.0 } else { pixel.w };
            (pixel.truncate() * weight).extend(weight)
        };
        let sum: DVec4 = image.pixels().iter().map(|&pixel| weighted(vector(pixel))).sum();
        (sum.truncate() / sum.w.max(f64::MIN_POSITIVE)).extend(sum.w / image.pixels().len() as f64)
    });
    (textured * vector(material.color) * 255.0).round().to_array().map(|channel| channel as u8)
}

pub(crate) fn to_linear(srgb: u8) -> f32 {
    static LEVELS: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|level| linear(level as f32 / 255.0)));
    LEVELS[usize::from(srgb)]
}

/// From sRGB, both from 0 to 1.
pub(crate) fn linear(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}

pub(crate) fn to_srgb(linear: f32) -> u8 {
    let srgb = if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    (srgb * 255.0).round() as u8
}
