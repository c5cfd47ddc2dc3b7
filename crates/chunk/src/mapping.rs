//! Texture mapping: planar projection in world space.

use glam::{DVec2, DVec3, IVec3};
use tetravox_shape::internal::SymmetryExt;
use tetravox_shape::{Axis, Symmetry};

use crate::{MaterialDef, Texture};

/// Which of a material's three textures a surface shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// It faces upwards, as flats and slopes do.
    Top,
    /// It is upright, or nearly.
    Wall,
    /// It faces downwards.
    Bottom,
}

impl Side {
    /// The three, in order.
    pub const ALL: [Self; 3] = [Self::Top, Self::Wall, Self::Bottom];

    /// The side that a surface with this unit normal shows.
    pub fn of(normal: DVec3) -> Self {
        match normal.y {
            0.3.. => Self::Top,
            ..-0.3 => Self::Bottom,
            _ => Self::Wall,
        }
    }
}

impl MaterialDef {
    /// The texture of one side, if it has one.
    pub fn texture(&self, side: Side) -> Option<&Texture> {
        match side {
            Side::Top => self.top.as_ref(),
            Side::Wall => self.side.as_ref(),
            Side::Bottom => self.bottom.as_ref(),
        }
    }
}

/// The directions in the world along which a texture runs on a plane: horizontally across it, and down it.
///
/// They depend only on the normal, so coplanar faces agree, rows of bricks stay horizontal and nothing is
/// stretched. They are fixed-point integers so that the GPU can place textures exactly, however far from the
/// origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureAxes {
    /// Towards the texture's right, in [`UNIT`](Self::UNIT)s.
    pub across: IVec3,
    /// Towards the texture's bottom, in [`UNIT`](Self::UNIT)s.
    pub down: IVec3,
}

impl TextureAxes {
    /// The length of an axis.
    pub const UNIT: i32 = 1024;

    /// The axes of a plane with this unit normal.
    pub fn of(normal: DVec3) -> Self {
        let across = DVec3::Y.cross(normal).normalize_or(DVec3::X);
        let whole = |axis: DVec3| (axis * f64::from(Self::UNIT)).round().as_ivec3();
        Self { across: whole(across), down: whole(across.cross(normal)) }
    }

    /// The side and the axes of a plane in a material whose grain runs along an axis instead of upwards.
    pub fn along_grain(normal: DVec3, grain: Axis) -> (Side, Self) {
        let turn = match grain {
            Axis::X => Symmetry::turn(Axis::Z),
            Axis::Y => Symmetry::IDENTITY,
            Axis::Z => Symmetry::turn(Axis::X),
        };
        let upright = turn.inverse().apply_f64(normal);
        let Self { across, down } = Self::of(upright);
        (Side::of(upright), Self { across: turn.apply(across), down: turn.apply(down) })
    }

    /// Where a point of the world lies on the texture, in blocks. Divide by the material's span for UVs.
    pub fn project(self, point: DVec3) -> DVec2 {
        DVec2::new(point.dot(self.across.as_dvec3()), point.dot(self.down.as_dvec3())) / f64::from(Self::UNIT)
    }
}
