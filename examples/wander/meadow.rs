//! Grass and flowers that bend in the wind.

use tetravox::Result;
use tetravox::materials::Image;
use tetravox::prelude::*;
use tetravox::terrain::Dice;

use crate::land::{BEACH, Land, SITES, scatter};

const PETALS: [Option<[u8; 4]>; 4] =
    [None, Some([255, 250, 240, 255]), Some([255, 206, 50, 255]), Some([176, 120, 236, 255])];
/// They shrink away towards this distance from the eye.
const SIGHT: f64 = 42.0;

pub(crate) struct Meadow {
    kinds: Vec<Mesh>,
    /// The foot, the kind and the height of each.
    tufts: Vec<(DVec3, usize, f64)>,
    wind: Shader,
}

impl Meadow {
    pub(crate) fn new(land: &Land) -> Result<Self> {
        let mut dice = Dice::new(7);
        let (thickness, bloom) = (dice.noise(16.0, 1), dice.noise(30.0, 1));
        let mut tufts = Vec::new();
        for point in scatter(1, &mut dice) {
            let is_paved = SITES.iter().any(|site| (point - site.middle).abs().max_element() < 3);
            let Some(cell) = land.footing(point).filter(|cell| cell.y > BEACH && !is_paved) else { continue };
            if dice.chance(0.14 + 0.9 * thickness.at(point.as_dvec2())) {
                let flower = (2.5 + 3.0 * bloom.at(point.as_dvec2())).clamp(1.0, 3.0) as usize;
                let foot = cell.corner() + DVec3::new(dice.between(-0.5, 0.5), 0.0, dice.between(-0.5, 0.5));
                tufts.push((foot, if dice.chance(0.35) { flower } else { 0 }, dice.between(0.4, 0.7)));
            }
        }
        let kinds = PETALS
            .into_iter()
            .map(|petals| Ok(Mesh::upright_billboard(&tuft(petals)?)))
            .collect::<Result<_>>()?;
        Ok(Self { kinds, tufts, wind: Shader::new("wind.wgsl", include_str!("wind.wgsl"))? })
    }

    pub(crate) fn draw(&self, context: &mut Context) {
        let eye = context.view.camera.position;
        for &(foot, kind, height) in &self.tufts {
            let nearness = SIGHT - foot.distance(eye);
            if nearness > 0.0 {
                let instance = Instance::at(foot).scaled((height * (nearness / 10.0).min(1.0)) as f32);
                context.extras.mesh(&self.kinds[kind], instance).shader(&self.wind);
            }
        }
    }
}

/// Five blades in a fan. Every other one may bear a flower.
fn tuft(petals: Option<[u8; 4]>) -> Result<Image> {
    Ok(Image::from_fn(64, 64, |x, y| {
        let point = DVec2::new(f64::from(x) - 31.5, f64::from(63 - y));
        let mut color = [62 + (63 - y) as u8 * 2, 116 + (63 - y) as u8 * 3 / 2, 44, 0];
        for (number, tip) in
            [[-24.0, 36.0], [-13.0, 44.0], [-1.0, 56.0], [12.0, 48.0], [24.0, 40.0]].into_iter().enumerate()
        {
            let up = point.y / tip[1];
            if (point.x - tip[0] * (0.4 + 0.6 * up * up)).abs() < 3.6 * (1.25 - up) && up < 1.0 {
                color[3] = 255;
            }
            if let Some(petals) = petals.filter(|_| number % 2 == 0 && point.distance(tip.into()) < 5.5) {
                return petals;
            }
        }
        color
    })?)
}
