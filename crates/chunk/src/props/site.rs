//! Fitting a prop to its neighbours: which arms it has, and how far it comes down onto the ground.

use std::sync::atomic::{AtomicU8, Ordering};

use glam::{DVec2, DVec3, IVec3, UVec3, Vec4};
use tetravox_shape::internal::{SolidRayExt, SymmetryExt};
use tetravox_shape::{Face, Solid, Symmetry};

use super::variant::{Variant, arm_turn};
use crate::internal::{MaterialExt, MaterialsPropExt, TextureAxes};
use crate::{Block, Joins, LocalPos, Material, Materials, Mount, PlacedProp, PropDef, PropState, Side};

const SIDES: [IVec3; 4] = [IVec3::X, IVec3::Z, IVec3::NEG_X, IVec3::NEG_Z];
/// Half the width of a post, which stays level while its arms slope.
const POST: f32 = 0.125;
/// A prop is lowered by a whole number of these to a block.
const DROP_STEPS: f64 = 64.0;

/// One cell of a prop as it stands in a world.
#[derive(Clone, Copy)]
pub struct SitedProp<'a> {
    /// What it is.
    pub definition: &'a PropDef,
    /// What it shows here.
    pub variant: &'a Variant,
    /// How it is turned.
    pub symmetry: Symmetry,
    /// How far it is lowered, in blocks. It is under 1.
    pub drop: f64,
    /// The cell's material.
    pub material: Material,
    part: UVec3,
    /// How much higher the next post stands on each of its [`SIDES`], in blocks.
    rises: [f64; 4],
}

impl<'a> SitedProp<'a> {
    /// The prop of a block, if it has one. `neighbour` gives the block a step away, at most 4 along each axis.
    pub fn new(
        materials: &'a Materials,
        block: Block,
        mut neighbour: impl FnMut(IVec3) -> Block,
    ) -> Option<Self> {
        let placed = block.prop()?;
        let (entry, symmetry) = (materials.prop_entry(placed.prop()), placed.symmetry());
        let definition = &entry.definition;
        let joins = definition.joins.as_ref().filter(|joins| joins.arm.is_some());
        let variant = entry
            .variant(placed, joins.map_or(0, |joins| arms(materials, joins, symmetry, &mut neighbour)))?;
        let is_fixed =
            [PropState::WALL, PropState::HANGING].contains(&&*definition.state(placed.state()).name);
        let stands = definition.mount == Mount::Floor && !is_fixed && symmetry.apply(IVec3::Y) == IVec3::Y;
        let drop =
            if stands { depth_of_surface(neighbour(placed.step_to(UVec3::ZERO) - IVec3::Y)) } else { 0.0 };
        let material = if block.material().is_air() {
            materials.prop_block(placed).material()
        } else {
            block.material()
        };
        let rise = |side: IVec3| {
            let mut places = [0, 1, -1].into_iter().map(|up| side + IVec3::Y * up);
            let post = places
                .find(|&step| neighbour(step).prop().is_some_and(|other| other.prop() == placed.prop()));
            post.map_or(0.0, |step| f64::from(step.y) + drop - depth_of_surface(neighbour(step - IVec3::Y)))
        };
        let rises =
            if stands && joins.is_some_and(|joins| !joins.spans) { SIDES.map(rise) } else { [0.0; 4] };
        Some(Self { definition, variant, symmetry, drop, material, part: placed.part(), rises })
    }

    /// From the variant's own space to the cell's, in blocks.
    #[inline]
    pub fn to_cell(&self, point: DVec3) -> DVec3 {
        self.symmetry.apply_f64(point - 0.5) + DVec3::new(0.5, 0.5 - self.drop, 0.5)
    }

    /// How far four points are raised for drawing, where each arm slopes to meet the next post's halfway. Their x and
    /// z are in blocks from the middle of the cell.
    #[inline]
    pub fn lift(&self, x: Vec4, z: Vec4) -> Vec4 {
        if self.rises == [0.0; 4] {
            return Vec4::ZERO;
        }
        let lift = |(outwards, rise): (Vec4, f64)| {
            (outwards - POST).max(Vec4::ZERO) / (0.5 - POST) * (rise / 2.0) as f32
        };
        [x, z, -x, -z].into_iter().zip(self.rises).map(lift).sum()
    }

    /// How high a point of the variant's own space is over the foot of the whole prop, in blocks.
    #[inline]
    pub fn height_of(&self, point: DVec3) -> f64 {
        f64::from(self.part.y) + point.y
    }

    /// The material that a part of the variant shows.
    #[inline]
    pub fn material_of(&self, part: Material) -> Material {
        if part.stands_in() { self.material } else { part }
    }

    /// The material of its blocks at a point of the cell, if it were not lowered.
    pub fn material_at(&self, point: DVec3) -> Material {
        let own = (self.symmetry.inverse().apply_f64(point - 0.5) + 0.5) * f64::from(self.variant.resolution);
        self.material_of(
            self.variant.blocks.get(LocalPos::wrapping(own.floor().as_ivec3())).material_at(own.fract_gl()),
        )
    }

    /// Which texture a surface shows, and a function from its points to their places on that, in blocks. The
    /// normal and the points are in the variant's own space, and `corner` is the cell's in the world.
    #[inline]
    pub fn mapping(&self, normal: DVec3, corner: DVec3) -> (Side, impl Fn(DVec3) -> DVec2) {
        let seamless = self.definition.seamless;
        let normal = if seamless { self.symmetry.apply_f64(normal) } else { normal };
        let axes = TextureAxes::of(normal);
        let place = move |point| {
            if seamless { corner + self.to_cell(point) } else { self.part.as_dvec3() + point }
        };
        (Side::of(normal), move |point| axes.project(place(point)))
    }

    /// Its solid pieces: the lowest and highest corner of a box in the cell's space, and what fills that box.
    pub fn pieces(&self) -> impl Iterator<Item = ([DVec3; 2], Solid)> {
        let scale = f64::from(self.variant.resolution).recip();
        self.variant.pieces().iter().map(move |&(cells, solid)| {
            let [a, b] =
                [cells.min().corner(), cells.max().corner() + 1.0].map(|point| self.to_cell(point * scale));
            (
                [a.min(b), a.max(b)],
                if solid == Solid::CUBE { solid } else { solid.transformed(self.symmetry) },
            )
        })
    }

    /// The lowest and the highest corner of all that it shows, in the cell's space.
    pub fn bounds(&self) -> Option<[DVec3; 2]> {
        let [a, b] = self.variant.bounds?.map(|point| self.to_cell(point));
        Some([a.min(b), a.max(b)])
    }
}

/// A bit for each of the prop's own four sides that gets an arm.
fn arms(
    materials: &Materials,
    joins: &Joins,
    symmetry: Symmetry,
    mut neighbour: impl FnMut(IVec3) -> Block,
) -> u8 {
    let mut is_joined = |face: Face| {
        let block = neighbour(face.normal());
        let is_kin = |other: PlacedProp| {
            let theirs = materials.prop_definition(other.prop()).joins.as_ref();
            let is_at_its_side = other.symmetry().face(Face::PosX).axis() == face.axis();
            theirs
                .is_some_and(|theirs| theirs.group == joins.group && (theirs.arm.is_some() || is_at_its_side))
        };
        // An arm ends a little under the middle of the face.
        let end = 0.5 - face.normal().as_dvec3() * 0.499 - symmetry.apply_f64(DVec3::Y) * 0.01;
        let is_wall = block.solid_where(Material::is_solid).contains(end);
        // On sloping ground, the next post of a fence stands a layer up or down.
        let mut has_kin = |step: IVec3| neighbour(step).prop().is_some_and(is_kin);
        let mut climbs = |up: IVec3| !joins.spans && has_kin(face.normal() + up) && !has_kin(up);
        block.prop().is_some_and(is_kin) || is_wall || climbs(IVec3::Y) || climbs(IVec3::NEG_Y)
    };
    let sides = (0..4).filter(|&bit| is_joined(arm_turn(bit).then(symmetry).face(Face::PosX)));
    match sides.fold(0, |mask, bit| mask | 1 << bit) {
        0b0000 | 0b0001 | 0b0100 if joins.spans => 0b0101,
        0b0010 | 0b1000 if joins.spans => 0b1010,
        mask => mask,
    }
}

/// How far below its top a block's surface is in the middle of its cell, or 0 if it has none there.
fn depth_of_surface(block: Block) -> f64 {
    /// One more than each solid's [`steps_to_surface`], filled in on first use. Every tuft of grass asks.
    static STEPS: [AtomicU8; 1 << 16] = [const { AtomicU8::new(0) }; 1 << 16];
    let solid = block.solid_where(Material::is_solid);
    let known = &STEPS[usize::from(solid.id())];
    if known.load(Ordering::Relaxed) == 0 {
        known.store(steps_to_surface(solid) + 1, Ordering::Relaxed);
    }
    f64::from(known.load(Ordering::Relaxed) - 1) / DROP_STEPS
}

/// That depth in [`DROP_STEPS`]. Where a step runs through the middle, the higher side counts.
#[cold]
fn steps_to_surface(solid: Solid) -> u8 {
    if solid == Solid::AIR || solid == Solid::CUBE {
        return 0;
    }
    let depth = |[x, z]: [f64; 2]| {
        let passage = solid.passage(DVec3::new(0.5 + x * 1e-4, 1.0, 0.5 + z * 1e-4), DVec3::NEG_Y, 0.0..1.0);
        if passage.starts_inside() { Some(0.0) } else { passage.crossings().first().map(|at| at.distance) }
    };
    let least =
        [[1.0, 2.0], [-2.0, 1.0], [-1.0, -2.0], [2.0, -1.0]].into_iter().filter_map(depth).reduce(f64::min);
    least.map_or(0, |depth| (depth * DROP_STEPS).round().min(DROP_STEPS - 1.0) as u8)
}
