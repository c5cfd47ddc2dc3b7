//! The land between the nodes, before rivers and roads: gullies, crags, dunes, mesas and sea cliffs.

use glam::{DVec2, IVec2};

use super::grid::{self, SIDE};
use crate::arithmetic::{cell_of, floor, lerp, smoothstep};
use crate::random::{Lattice, Noise, Rng};

/// The sea floor where two continents meet.
pub(crate) const ABYSS: f64 = -46.0;

/// The height from one ledge of a mountainside to the next.
const LEDGES: f64 = 24.0;

/// What a node says of the land around it. All but the height are shares from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Landform {
    pub height: f32,
    pub crags: f32,
    pub dunes: f32,
    pub mesas: f32,
    pub marsh: f32,
    pub sea_cliffs: f32,
}

/// What changes slowly enough to be interpolated over a few blocks.
#[derive(Clone, Copy, Default)]
pub(crate) struct CoarseSample {
    pub height: f64,
    /// About the rise over the run.
    pub slope: f64,
    /// Two noises within about ±0.7, which make patches and ragged borders.
    pub patch: DVec2,
}

impl CoarseSample {
    #[inline]
    pub(crate) fn lerp(self, other: Self, part: f64) -> Self {
        Self {
            height: lerp(self.height, other.height, part),
            slope: lerp(self.slope, other.slope, part),
            patch: self.patch + (other.patch - self.patch) * part,
        }
    }
}

pub(crate) struct Relief {
    nodes: Vec<[f32; 6]>,
    gullies: [Lattice; 4],
    crags: Noise,
    swell: Noise,
    mesas: Noise,
    dunes: Noise,
    hummocks: Noise,
    patches: [Noise; 2],
}

impl Relief {
    pub(crate) fn new(nodes: impl Iterator<Item = Landform>, rng: &mut Rng) -> Self {
        Self {
            nodes: nodes
                .map(|at| [at.height, at.crags, at.dunes, at.mesas, at.marsh, at.sea_cliffs])
                .collect(),
            gullies: [(); 4].map(|()| rng.lattice()),
            crags: rng.noise(46.0, 3),
            swell: rng.noise(58.0, 2),
            mesas: rng.noise(230.0, 5),
            dunes: rng.noise(130.0, 2),
            hummocks: rng.noise(9.5, 1),
            patches: [rng.noise(42.0, 3), rng.noise(27.0, 2)],
        }
    }

    pub(crate) fn at(&self, point: DVec2) -> CoarseSample {
        let ([base, crags, dunes, mesas, marsh, sea_cliffs], gradient) = grid::spline(&self.nodes, point);
        let patch = DVec2::from(self.patches.each_ref().map(|noise| noise.at(point)));
        // Shores stay calm, so that they do not break up into puddles.
        let boldness = lerp(0.35, 1.0, smoothstep(1.0, 9.0, base.abs()));
        let (gullies, mut slope) = self.gullies(point, gradient);
        let mut height = base + (gullies + 4.2 * self.swell.at(point)) * boldness;
        if crags > 0.0 {
            height += crags * boldness * (3.0 - 13.0 * self.crags.at(point).abs());
        }
        if slope > 0.6 {
            // Strata of hard and soft rock break a steep face into crags and ledges.
            let (share, phase) =
                (0.8 * smoothstep(0.6, 1.0, slope), height / LEDGES + 1.1 * patch.x + 0.4 * patch.y);
            height += share * LEDGES / std::f64::consts::TAU * wave(phase);
            slope *= 1.0 + share * wave(phase + 0.25);
        }
        let mut cliff = |rise: f64, from: f64, to: f64, value: f64| {
            let part = smoothstep(from, to, value);
            slope += rise.min(8.0) * part * (1.0 - part);
            rise * part
        };
        height += cliff(21.0 * sea_cliffs * smoothstep(110.0, 8.0, base), 0.4, 1.3, height + patch.y);
        if mesas > 0.0 {
            let (mesa, share) = (self.mesas.at(point) + 0.03 * patch.y, mesas * smoothstep(1.0, 10.0, base));
            height += cliff(24.0 * share, 0.10, 0.135, mesa) + cliff(17.0 * share, 0.33, 0.36, mesa);
            height += 13.0 * share * smoothstep(-0.1, 0.16, mesa);
        }
        if dunes > 0.0 {
            height += dunes * boldness * self.dune(point) * (7.5 + 5.0 * patch.x);
        }
        height =
            lerp(height, 0.45 + 3.4 * patch.y + patch.x, marsh * smoothstep(15.0, 7.0, base.abs() * 1.5));
        CoarseSample { height, slope, patch }
    }

    /// The height with its smallest bumps, and their noise. At the continent's border it is the [`ABYSS`].
    #[inline]
    pub(crate) fn with_hummocks(&self, point: DVec2, coarse: CoarseSample) -> (f64, f64) {
        let noise = self.hummocks.at(point);
        let size = lerp(0.45, 1.0, smoothstep(0.0, 3.0, coarse.height.abs()))
            + 2.4 * (coarse.slope - 0.65).clamp(0.0, 0.9);
        let to_border = point.min(f64::from(SIDE) - point).min_element();
        (lerp(ABYSS, coarse.height + noise * size, smoothstep(8.0, 120.0, to_border)), noise)
    }

    /// Erosion noise: stripes that run downhill, each octave turned by those before it so that they branch. It gives
    /// the height to add and the slope that results.
    fn gullies(&self, point: DVec2, mut gradient: DVec2) -> (f64, f64) {
        let depth = smoothstep(0.08, 0.75, gradient.length());
        let (mut height, mut wavelength) = (0.0, 120.0);
        for lattice in self.gullies.iter().take_while(|_| depth > 0.0) {
            let across = gradient.perp() / (gradient.length() + 0.12);
            let (ridge, tilt) = stripes(*lattice, point / wavelength, across);
            height += ridge * depth * wavelength * 0.06;
            gradient += across * (tilt * depth * 0.3);
            wavelength *= 0.47;
        }
        (height, gradient.length())
    }

    /// From 0 to 1, with a long windward side and a short slip face.
    fn dune(&self, point: DVec2) -> f64 {
        let phase = point.dot(DVec2::new(0.8, 0.6)) / 62.0 + 1.5 * self.dunes.at(point);
        let phase = phase - f64::from(floor(phase));
        let rise = (phase / 0.68).min((1.0 - phase) / 0.32);
        rise * (0.4 + 0.6 * rise)
    }
}

/// Two parabolas that stand in for the sine of a number of turns.
fn wave(turns: f64) -> f64 {
    let to_middle = 0.5 - (turns - f64::from(floor(turns)));
    8.0 * to_middle * (1.0 - 2.0 * to_middle.abs())
}

/// Blends a triangle wave from each corner of a lattice's square. It gives that, and a smooth stand-in for its slope.
fn stripes(lattice: Lattice, point: DVec2, across: DVec2) -> (f64, f64) {
    let first = cell_of(point);
    let within = point - first.as_dvec2();
    let eased = within * within * (3.0 - 2.0 * within);
    [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].into_iter().fold((0.0, 0.0), |(ridge, tilt), step| {
        let weight = (1.0 - (eased - step.as_dvec2()).abs()).element_product();
        let corner = first + step;
        let phase =
            (within - step.as_dvec2()).dot(across) + lattice.rng(corner.x, corner.y).between(0.0, 1.0);
        let to_ridge = (0.5 - (phase - f64::from(floor(phase)))).abs();
        (ridge + weight * (1.0 - 4.0 * to_ridge), tilt + weight * wave(phase))
    })
}
