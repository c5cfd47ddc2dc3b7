use glam::IVec3;
use tetravox_chunk::internal::codec::{Malformed, Reader, Wire, Writer, wire_enum};
use tetravox_chunk::{Block, CellPos, Material, Region};
use tetravox_shape::{Axis, Face, Solid};
use tetravox_world::{World, WorldError};

use super::combine::{added, carved};
use super::form::Form;
use super::layer::Layer;
use super::roofs::{Pitch, Roof, RoofStyle};
use super::slanted_ramp::SlantedRamp;
use crate::plan::Plan;

/// A solid in fitted shapes, to add to a world or carve out of it.
///
/// The round ones fill a box, so a box with unequal sides stretches them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Brush {
    form: Form,
    region: Region,
    is_hollow: bool,
}

impl Brush {
    /// A ball.
    pub fn sphere(region: Region) -> Self {
        Self::new(Form::Sphere, region)
    }

    /// The top half of a ball.
    pub fn dome(region: Region) -> Self {
        Self::new(Form::Dome, region)
    }

    /// A cylinder along an axis.
    pub fn cylinder(region: Region, along: Axis) -> Self {
        Self::new(Form::Cylinder(along), region)
    }

    /// An upright cone.
    pub fn cone(region: Region) -> Self {
        Self::new(Form::Cone, region)
    }

    /// Straight sides under a round head, extruded along an axis: carve it for a doorway, or add it
    /// [hollow](Self::hollow) for a vault. Along y it lies with its head to the south.
    pub fn arch(region: Region, along: Axis) -> Self {
        Self::new(Form::Arch(along), region)
    }

    /// A wedge from the bottom of the lower cell to the top of the higher, or of `to` if they are level.
    /// It is `width` wide. It runs along x or z if it can then hold both cells, and otherwise straight from one
    /// to the other.
    pub fn ramp(from: impl Into<CellPos>, to: impl Into<CellPos>, width: u16) -> Self {
        let (from, to): (CellPos, CellPos) = (from.into(), to.into());
        let (region, climb) = (Region::new(from, to), if to.y < from.y { from - to } else { to - from });
        let (along, across) =
            if region.size().x >= region.size().z { (Axis::X, Axis::Z) } else { (Axis::Z, Axis::X) };
        if region.size()[across.index()] > i64::from(width.max(1)) {
            let (foot, head) = if to.y < from.y { (to, from) } else { (from, to) };
            let ramp = SlantedRamp { foot, head, width };
            return Self::new(Form::SlantedRamp(ramp), ramp.region());
        }
        let extra = (i64::from(width) - region.size()[across.index()]).max(0) as i32;
        let side = IVec3::AXES[across.index()];
        let region =
            Region::new(region.min() + side * -(extra / 2), region.max() + side * (extra - extra / 2));
        Self::new(Form::Ramp(along.faces()[usize::from(climb[along.index()] >= 0)]), region)
    }

    /// A flight that climbs a block a cell towards a side, and goes on as a landing at the region's top.
    /// Up and down count as south.
    pub fn stairs(region: Region, top: Face) -> Self {
        Self::new(Form::Stairs(level(top)), region)
    }

    /// Treads that wind about a newel, four blocks a turn, and end on one side at the region's top. They
    /// can be walked from a width of 3. Up and down count as south.
    pub fn spiral(region: Region, top: Face) -> Self {
        Self::new(Form::Spiral(level(top)), region)
    }

    /// A roof whose eaves lie on the lowest layer of a region. Its pitch sets its height.
    pub fn roof(eaves: Region, pitch: Pitch, style: RoofStyle) -> Self {
        let roof = Roof::new(eaves, pitch, style);
        Self::new(Form::Roof(roof), roof.region())
    }

    /// Only a wall about a block thick. It is open at a flat base or end, and has no other hole.
    pub fn hollow(self) -> Self {
        Self { is_hollow: true, ..self }
    }

    /// The cells that the brush may touch.
    pub fn region(&self) -> Region {
        self.region
    }

    /// Adds the solid in a material. What is already in a cell stays around it where it can.
    ///
    /// # Errors
    /// When the region leaves the world, is too large, or is partly unavailable.
    pub fn add(&self, world: &World, material: Material) -> Result<Plan, WorldError> {
        if material.is_air() {
            return self.carve(world);
        }
        let mut plan = self.plan(world, |old, solid| added(old, solid, material))?;
        if let Form::Roof(roof) = self.form {
            for (cell, placed) in roof.ridge() {
                plan.extend(
                    world.materials().prop_cells(cell, Block::from_prop(placed, material, Material::AIR)),
                );
            }
        }
        Ok(plan)
    }

    /// Takes the solid out of the world's solids. Liquids are left as they are.
    ///
    /// # Errors
    /// When the region leaves the world, is too large, or is partly unavailable.
    pub fn carve(&self, world: &World) -> Result<Plan, WorldError> {
        self.plan(world, carved)
    }

    fn new(form: Form, region: Region) -> Self {
        Self { form, region, is_hollow: false }
    }

    fn plan(
        &self,
        world: &World,
        combine: impl Fn(Block, Solid) -> Block + Sync,
    ) -> Result<Plan, WorldError> {
        World::check_region(self.region)?;
        let (combine, fit) = (&combine, self.form.fitter(self.region));
        Plan::map(world, self.region, |part, _| {
            let outside = fit(part, Layer::Outside);
            // The cavity matters only where there are cubes.
            let inside = (self.is_hollow && outside.has_cubes()).then(|| fit(part, Layer::Inside));
            Some(move |cell, old| {
                let shape = match (outside.get(cell), &inside) {
                    (Solid::CUBE, Some(inside)) => inside.get(cell).inverted(),
                    (shape, _) => shape,
                };
                (shape != Solid::AIR).then(|| combine(old, shape))
            })
        })
    }
}

wire_enum!(Form, "brush", {
    0 => Sphere, 1 => Dome, 2 => Cone, 3 => Cylinder(along), 4 => Arch(along),
    5 => Ramp(top), 6 => Roof(roof), 7 => Stairs(top), 8 => Spiral(top), 9 => SlantedRamp(ramp),
});

impl Wire for Brush {
    fn write(&self, writer: &mut Writer) {
        (self.form, (self.region, self.is_hollow)).write(writer);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        let (form, (region, is_hollow)) = Wire::read(reader)?;
        let is_possible = match form {
            Form::Ramp(top) | Form::Stairs(top) | Form::Spiral(top) => level(top) == top,
            Form::Roof(roof) => roof.region() == region,
            Form::SlantedRamp(ramp) => ramp.region() == region,
            _ => true,
        };
        is_possible.then_some(Self { form, region, is_hollow }).ok_or(Malformed::Value("brush"))
    }
}

fn level(side: Face) -> Face {
    if side.axis() == Axis::Y { Face::PosZ } else { side }
}
