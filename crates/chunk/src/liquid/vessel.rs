//! A cell as a container: its room, and the openings that its sections leave.

use std::sync::LazyLock;

use glam::DVec3;
use tetravox_shape::internal::{SectionExt, SolidExt};
use tetravox_shape::{Axis, Face, Section, Solid};

use super::profile::Profile;
use super::{BlockLiquidExt, LIQUID_UNITS};
use crate::internal::MaterialsPropExt;
use crate::{Block, Materials};

const ROWS: usize = 16;

/// For each section, on the x faces and on the z faces: 32 samples of what it leaves open in each row, from the bottom.
static OPEN_ROWS: LazyLock<Vec<[[u32; ROWS]; 2]>> = LazyLock::new(|| {
    let rows = |prism: Solid, axis: Axis| {
        std::array::from_fn(|row| {
            let up = (row as f64 + 0.97) / ROWS as f64;
            (0..32).fold(0, |open, column| {
                let across = (f64::from(column) + 0.5) / 32.0;
                let [u, v] = axis.others().map(|other| if other == Axis::Y { up } else { across });
                open | u32::from(!prism.contains(DVec3::new(u, v, 0.5))) << column
            })
        })
    };
    Section::all().map(|section| [Axis::X, Axis::Z].map(|axis| rows(section.prism().into(), axis))).collect()
});

/// The room in a block. Amounts and heights are in [units](LIQUID_UNITS).
#[derive(Clone, Copy)]
pub struct Vessel {
    profile: &'static Profile,
    /// What is shut of each face.
    sections: [Section; 6],
}

impl Vessel {
    /// `None` for a block that has no room, or two liquids.
    #[inline]
    pub fn of(block: Block, materials: &Materials) -> Option<Self> {
        let walls = block.walls();
        if walls == Solid::CUBE || block.material().is_liquid() && block.fill().is_liquid() {
            return None;
        }
        let sections = match walls.split_rest() {
            _ if block.prop().is_some() => Face::ALL.map(|face| materials.light_section(block, face)),
            _ if walls == Solid::AIR => [Section::EMPTY; 6],
            // Nothing may cross the crease between two hollows, so only one of them has openings.
            Some([hollow, _]) => Face::ALL.map(|face| hollow.section(face).complement()),
            None => Face::ALL.map(|face| walls.section(face)),
        };
        Some(Self { profile: Profile::of(walls), sections })
    }

    /// A cell without room, which is shut all round.
    pub fn shut() -> Self {
        Self { profile: Profile::of(Solid::CUBE), sections: [Section::FULL; 6] }
    }

    /// How much it can hold.
    #[inline]
    pub fn capacity(&self) -> i32 {
        self.profile.capacity()
    }

    /// How much it holds when it is flooded to a height.
    #[inline]
    pub fn volume_below(&self, height: i32) -> i32 {
        self.profile.volume_below(height)
    }

    /// How high an amount stands in it.
    #[inline]
    pub fn height_of(&self, amount: i32) -> i32 {
        self.profile.height_of(amount)
    }

    /// What is shut of a face.
    pub fn section(&self, face: Face) -> Section {
        self.sections[face.index()]
    }

    /// The height at which the opening to the neighbour behind a face begins, to a sixteenth of a block. It is 0 for
    /// the top and the bottom, and `None` if the two sections seal the face.
    #[inline]
    pub fn sill(&self, face: Face, neighbour: &Self) -> Option<i32> {
        let sections = [self.section(face), neighbour.section(face.opposite())];
        if sections == [Section::EMPTY; 2] {
            return Some(0);
        } else if sections.contains(&Section::FULL) || sections[0].seals_with(sections[1]) {
            return None;
        } else if face.axis() == Axis::Y {
            return Some(0);
        }
        let [own, other] =
            sections.map(|section| &OPEN_ROWS[section.index()][usize::from(face.axis() == Axis::Z)]);
        let lowest = (0..ROWS).find(|&row| own[row] & other[row] != 0).unwrap_or(ROWS - 1);
        Some(lowest as i32 * LIQUID_UNITS / ROWS as i32)
    }
}
