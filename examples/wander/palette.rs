//! The island's own materials, painted as the game starts.

use tetravox::chunk::{MaterialError, Opacity};
use tetravox::materials::Image;
use tetravox::prelude::*;
use tetravox::terrain::Dice;

/// Adds them to a list, which then has them by name.
pub(crate) fn add(materials: &mut Materials) -> Result<(), MaterialError> {
    let mut lagoon = MaterialDef::colored("lagoon", [0; 3]);
    (lagoon.color, lagoon.opacity) = ([34, 168, 196, 135], Opacity::Translucent);
    (lagoon.liquid, lagoon.gloss) = (true, 1.0);
    let mut fire = MaterialDef::colored("fire", [255, 190, 90]);
    fire.light = [15, 12, 7];
    let own = [
        speckled("meadow", [120, 164, 66], [0.045, 0.0], 0.55),
        speckled("moor", [140, 158, 74], [0.08, 0.0], 0.55),
        speckled("chalk", [216, 192, 156], [0.035, 0.07], 0.3),
        speckled("shell_sand", [240, 220, 168], [0.04, 0.0], 0.2),
        speckled("shoal", [70, 160, 160], [0.04, 0.0], 0.3),
        speckled("deep", [14, 66, 122], [0.02, 0.0], 0.2),
        speckled("whitewash", [242, 238, 228], [0.02, 0.0], 0.1),
        speckled("red_paint", [200, 54, 44], [0.04, 0.0], 0.1),
        lagoon,
        fire,
    ];
    own.into_iter().try_for_each(|material| materials.add(material).map(drop))
}

/// `grain` varies the shade from pixel to pixel, and `strata` from row to row.
fn speckled(name: &str, color: [u8; 3], [grain, strata]: [f64; 2], variation: f32) -> MaterialDef {
    let mut dice = Dice::new(color[0].into());
    let layers = [(); 8].map(|()| dice.between(-strata, strata));
    let image = Image::from_fn(32, 32, |_, row| {
        let shade = 1.0 + layers[row as usize / 4] + dice.between(-grain, grain);
        let [red, green, blue] = color.map(|part| (f64::from(part) * shade) as u8);
        [red, green, blue, 255]
    });
    let mut material = MaterialDef::textured(name, image.expect("32 pixels are not too many").to_texture());
    (material.span, material.variation) = (4, variation);
    material
}
