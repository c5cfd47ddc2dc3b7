//! The models, sculpted from slopes and corners.

use tetravox::Result;
use tetravox::modelling::{lathe, profile};
use tetravox::prelude::*;

const AXE: &[&str] = &["11....", "111111", "111111", "11.11.", "...11.", "...11.", "...11.", "...11."];
const BOW: &[&str] = &["...11", ".111.", "11...", "11...", "11...", "11...", "11...", ".111.", "...11"];
const ARROW: &[&str] = &["..1..........111", "1111111111111111", "..1..........111"];
const WOLF: &[&str] =
    &["....2..........1", "..22221222221.11", "112222333333211.", "11122333333321..", "....122222221..."];
const PERSON: &[&str] = &[
    "...11...", "..2222..", "13333331", "..2222..", "..2222..", "..2222..", "..1221..", "..3333..",
    ".133331.", ".133331.", ".133331.", "..2222..",
];

pub(crate) struct Models {
    /// In the order of `Tool::ALL`.
    pub tools: [Model; 7],
    pub torch: Model,
    pub arrow: Model,
    pub keeper: Model,
    pub prowler: Model,
    pub burster: Model,
}

impl Models {
    pub(crate) fn new(world: &mut World) -> Result<Self> {
        let names = "planks iron cobblestone #e8b98c #3f6f92 #55506a #d9b557 red_lamp lamp".split(' ');
        let paints = names.map(|name| world.material(name)).collect::<Result<Vec<_>, _>>()?;
        let [wood, iron, stone, skin, coat, fur, straw, ember, flame] = paints[..] else { unreachable!() };
        let tools = [
            profile(AXE, |cell| if cell.y > 3 && cell.z < 3 { iron } else { wood }),
            profile(BOW, |_| wood),
            profile(&["22222"; 5], |_| stone),
            profile(&["2....", "22...", "222..", "2222.", "22222"], |_| wood),
            profile(&["11111"; 9], |_| wood),
            lathe(&[1, 2, 2, 2, 1, 1, 2], |_| straw),
            lathe(&[1, 2, 3, 3, 2, 1, 1, 0], |cell| if cell.y > 5 { ember } else { iron }),
        ];
        let torch = lathe(&[0, 1, 1, 1, 1, 1, 1, 1, 2, 1, 0], |cell| if cell.y > 6 { flame } else { wood });
        let person = profile(PERSON, |cell| [coat, coat, skin, straw][(cell.y as usize + 1) / 3]);
        let wolf = profile(WOLF, |cell| if cell.y == 2 && cell.z == 2 { ember } else { fur });
        let ball = lathe(&[2, 3, 4, 4, 4, 3, 1, 1, 0], |cell| if cell.y % 4 == 2 { ember } else { fur });
        Ok(Self {
            tools: tools.each_ref().map(Model::standing),
            torch: Model::standing(&torch),
            arrow: Model::standing(&profile(ARROW, |_| straw)),
            keeper: on_legs(&person, &profile(&["111"; 6], |_| fur))?,
            prowler: on_legs(&wolf, &profile(&["11....11"; 5], |_| fur))?,
            burster: on_legs(&ball, &profile(&["111"; 4], |_| fur))?,
        })
    }
}

/// `legs` are those of one side.
fn on_legs(trunk: &Grid, legs: &Grid) -> Result<Model> {
    let trunk = Part::new("trunk", trunk).on(Vec3::Y * (legs.size().y as f32 - 1.0));
    let [left, right] =
        [("left", -1.1), ("right", 1.1)].map(|(side, x)| Part::new(side, legs).on(Vec3::X * x));
    Ok(Model::from_parts([trunk, left, right])?)
}
