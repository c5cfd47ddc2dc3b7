//! Fitting folds to the crowns, trunks and rocks that stand on a generator's land.

use std::collections::BTreeMap;

use glam::{DVec3, IVec3, Vec3Swizzles};
use tetravox_chunk::internal::MaterialExt;
use tetravox_chunk::{Block, CHUNK_SIZE, CellPos, Material, Region};
use tetravox_fit::internal::{Lattice, MARGIN};
use tetravox_shape::{Extent, Shape, Solid};
use tetravox_world::Scenery;

use super::coarse::CoarseColumn;

/// What is smaller than this many cells could fall between the corners that are sampled, so it is moved onto one.
const SMALL: f64 = 1.3;
/// Nothing is drawn larger than this many cells.
const LARGEST: f64 = 32.0;

/// A ball or a cone, in a column's own cells.
#[derive(Clone, Copy)]
struct Mass {
    is_cone: bool,
    middle: DVec3,
    radii: DVec3,
    material: Material,
}

/// `corner` is the column's in the world.
pub(super) fn add(scenery: &[Scenery], corner: DVec3, spacing: f64, column: &mut CoarseColumn) {
    let in_cells = |size: f64| (size / spacing).min(LARGEST);
    let mut layers = BTreeMap::<i32, Vec<Mass>>::new();
    for &item in scenery {
        let (is_cone, middle, radius, half_height, material) = match item {
            Scenery::Ball { center: middle, radius, half_height, material } => {
                (false, middle, radius, half_height, material)
            }
            Scenery::Cone { foot, radius, height, material } => {
                (true, foot + DVec3::Y * height / 2.0, radius, height / 2.0, material)
            }
            Scenery::Pole { foot, radius, height, material } => {
                add_pole((foot - corner) / spacing, in_cells(radius), in_cells(height), material, column);
                continue;
            }
            _ => continue,
        };
        let (middle, radii) =
            ((middle - corner) / spacing, DVec3::new(radius, half_height, radius).map(in_cells));
        let middle =
            DVec3::select(radii.cmplt(DVec3::new(SMALL, SMALL / 2.0, SMALL)), middle.round(), middle);
        let mass = Mass { is_cone, middle, radii, material: material.to_opaque() };
        if radii.min_element() > 0.125 && middle.abs().max_element() < CellPos::LIMIT.into() {
            let [low, high] = mass.bounds().map(|corner| corner.y.div_euclid(CHUNK_SIZE));
            (low..=high).for_each(|layer| layers.entry(layer).or_default().push(mass));
        }
    }
    layers.iter().for_each(|(&layer, masses)| add_masses(masses, layer, column));
}

/// Fits the part of some masses that lies in the chunk at a height.
fn add_masses(masses: &[Mass], layer: i32, column: &mut CoarseColumn) {
    let chunk =
        Region::new([0, layer * CHUNK_SIZE, 0], IVec3::new(0, layer * CHUNK_SIZE, 0) + CHUNK_SIZE - 1);
    let bounds = |mass: &Mass| Region::new(mass.bounds()[0], mass.bounds()[1]);
    let Some(cells) = masses.iter().map(bounds).reduce(Region::union).and_then(|all| all.intersection(chunk))
    else {
        return;
    };
    let corners = Region::new(cells.min() + IVec3::splat(-MARGIN), cells.max() + IVec3::splat(MARGIN + 1));
    let size = corners.size().as_ivec3();
    let index =
        |corner: CellPos| (corner - corners.min()).dot(IVec3::new(1, size.x * size.z, size.x)) as usize;
    let mut depths = vec![(-1.0, Material::AIR); size.element_product() as usize];
    for mass in masses {
        for corner in bounds(mass).intersection(corners).into_iter().flat_map(Region::cells) {
            let (depth, deepest) = (mass.depth(corner.corner()), &mut depths[index(corner)]);
            if depth > deepest.0 || deepest.1.is_air() {
                *deepest = (depth, mass.material);
            }
        }
    }
    let mut lattice = Lattice::new(cells, |corner| depths[index(corner.into())].0);
    lattice.snap(|_| false);
    for (cell, solid) in cells.cells().zip(lattice.solids()).filter(|&(_, solid)| solid != Solid::AIR) {
        let own = Region::new(cell, cell + IVec3::ONE).cells().map(|corner| depths[index(corner)]);
        let (_, material) = own.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        if solid.volume() > column.get(cell).solid().volume() {
            column.set(cell, Block::from_solid(solid, material, Material::AIR));
        }
    }
}

/// A pole stands on the nearest upright line of the lattice, unless it would be under a quarter of a cell across.
fn add_pole(foot: DVec3, radius: f64, height: f64, material: Material, column: &mut CoarseColumn) {
    let (line, quarters) = (foot.round(), (4.0 * radius + 0.5).min(4.0) as u8);
    if quarters == 0 || !line.abs().cmplt(DVec3::splat(CellPos::LIMIT.into())).all() {
        return;
    }
    let line = line.as_ivec3();
    for cell in
        Region::new(line - 1, (line - 1).with_y(line.y + height as i32 - 1) + IVec3::new(1, 0, 1)).cells()
    {
        let [x, z] = (cell.to_ivec3() - line)
            .xz()
            .to_array()
            .map(|side| Extent::new(0, quarters, side < 0).unwrap_or(Extent::FULL));
        if cell.chunk().column() == Default::default() && column.is_open(cell) {
            column.set(cell, Block::new(Shape::new([x, Extent::FULL, z]), material.to_opaque()));
        }
    }
}

impl Mass {
    /// The corners that are in it or next to it.
    fn bounds(&self) -> [IVec3; 2] {
        [(self.middle - self.radii).floor().as_ivec3() - 1, (self.middle + self.radii).ceil().as_ivec3() + 1]
    }

    /// About how far inside it a point is, in cells.
    fn depth(&self, point: DVec3) -> f64 {
        let step = point - self.middle;
        if self.is_cone {
            let to_side = self.radii.x * (1.0 - step.y / self.radii.y) / 2.0 - step.xz().length();
            to_side.min(step.y + self.radii.y)
        } else {
            (1.0 - (step / self.radii).length()) * self.radii.min_element()
        }
    }
}
