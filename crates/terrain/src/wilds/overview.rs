//! The wilds for distant levels of detail: the same ground and water, and the same trees and buildings.

use glam::{DVec2, DVec3, IVec2, IVec3, Vec3Swizzles};
use tetravox_world::{Scenery, Surface};

use super::continent::Continent;
use super::cover::Layers;
use super::flora::{self, Form, Growth, Lump, REACH};
use super::palette::{Matter, Palette};

/// Up to this spacing, each tree stands where it really does. Beyond it, a forest is part of the surface.
const WIDEST_FOR_TREES: i32 = 8;
/// Up to this spacing, a crown keeps its lobes.
const WIDEST_FOR_LOBES: i32 = 2;
const WIDEST_FOR_BUILDINGS: i32 = 32;

pub(super) fn surface(continent: &Continent, point: IVec2, spacing: i32, palette: &Palette) -> Surface {
    let (land, at) = (&continent.land, point.as_dvec2());
    let mut ground = land.sample(at);
    // A river or a road that is narrower than a cell would come and go.
    let blur = 0.25 * f64::from(spacing.min(16));
    ground.clearance.road -= blur;
    let habitat = land.habitat(&ground, DVec2::ZERO);
    let rise = |step: DVec2| land.sample(at + step * 3.0).height - ground.height;
    let is_steep = ground.slope > 0.4 && spacing <= WIDEST_FOR_TREES;
    let slope =
        if is_steep { DVec2::new(rise(DVec2::X), rise(DVec2::Y)).length() / 3.0 } else { ground.slope };
    let layers = Layers::of(&ground, &habitat, slope);
    let river = (ground.shore.distance < blur).then_some(ground.shore.level);
    let rng = &mut continent.tree_sites.rng(point.x, point.y);
    let (height, cover) = match ground.water().or(river) {
        Some(level) => (level.into(), Matter::Water),
        None if spacing > WIDEST_FOR_TREES
            && let Some((leaves, height)) = flora::canopy(&ground, &habitat, rng) =>
        {
            (ground.height + height * rng.between(0.6, 1.1), leaves)
        }
        None => (ground.height, Layers::banded(layers.cover, ground.height as i32)),
    };
    Surface::new(height, palette[cover], palette[layers.rock])
}

/// What stands between two corners, moved by an offset.
pub(super) fn scenery(
    continent: &Continent,
    [min, max]: [IVec2; 2],
    spacing: i32,
    offset: IVec3,
    palette: &Palette,
) -> Vec<Scenery> {
    let mut scenery = Vec::new();
    if spacing <= WIDEST_FOR_TREES {
        let plantings = flora::plantings(continent, [min - REACH, max + REACH]);
        for planting in plantings.filter(|planting| planting.foot.y >= 0) {
            outline(&planting.grow(palette), spacing, offset.as_dvec3(), &mut scenery);
        }
    }
    if spacing <= WIDEST_FOR_BUILDINGS {
        let is_near = |cell: IVec2| (min - cell).max(cell - max).max_element() < 2 * REACH;
        let buildings = continent.buildings.iter().filter(|building| is_near(building.cell.xz()));
        let bridges = continent.bridges.iter().filter(|bridge| bridge.bounds().into_iter().any(is_near));
        let buildings = buildings
            .flat_map(|building| building.blocks(&palette.kit).filter(|(cell, _)| cell.y >= building.cell.y));
        let blocks = buildings.chain(bridges.flat_map(|bridge| bridge.blocks(palette)));
        scenery.extend(blocks.map(|(cell, block)| Scenery::Block { cell: (cell + offset).into(), block }));
    }
    scenery
}

fn outline(growth: &Growth, spacing: i32, offset: DVec3, scenery: &mut Vec<Scenery>) {
    scenery.extend(growth.trunk.map(|(radius, height)| Scenery::Pole {
        foot: growth.foot.as_dvec3() + offset,
        radius,
        height: height.into(),
        material: growth.wood,
    }));
    let whole = growth.crown().map(|[min, max]| {
        let (form, size) = (growth.lumps[0].form, (max - min) / 2.0);
        let (middle, rise) =
            if form == Form::Ball { (min + size, size.y) } else { (min + size.with_y(0.0), 2.0 * size.y) };
        Lump { form, middle, radius: 0.9 * size.x.midpoint(size.z), rise }
    });
    // A cone's tiers are thinner than any level's cells.
    let keeps_lobes = spacing <= WIDEST_FOR_LOBES && whole.is_some_and(|whole| whole.form == Form::Ball);
    let lumps = if keeps_lobes { &growth.lumps } else { whole.as_slice() };
    scenery.extend(lumps.iter().map(|&Lump { form, middle, radius, rise }| match form {
        Form::Cone => Scenery::Cone { foot: middle + offset, radius, height: rise, material: growth.foliage },
        Form::Ball | Form::Dome => Scenery::Ball {
            center: middle + offset,
            radius: radius - 0.3,
            half_height: rise - 0.3,
            material: growth.foliage,
        },
    }));
}
