//! The light and the opaque volume at one corner of the grid.

use tetravox_light::Light;
use tetravox_shape::QUARTERS;

use crate::internal::CornerLight;
use crate::trilinear::TOTAL_WEIGHT;

/// The light that a corner would lose if it were wholly enclosed.
const FULL_OCCLUSION: u32 = 9 * CornerLight::LEVEL / 2;
/// The weighted volume at which occlusion begins.
pub(super) const HALF_OPAQUE: u32 = 4 * 384 * TOTAL_WEIGHT;

/// One word, whose fields have two bits to spare so that all are interpolated along an edge at once (SWAR).
///
/// | Bits | Field |
/// |---|---|
/// | 4 × 10 | sky, red, green and blue, in sixteenths of a level |
/// | 16 | the opaque volume of the eight cells, in 384ths of a block |
/// | 8 | a mask of the cells that this light is valid for. It is 0 until computed |
#[derive(Clone, Copy, Default)]
pub(super) struct Corner(u64);

const CHANNEL_BITS: usize = 10;
const OPAQUE_SHIFT: usize = 4 * CHANNEL_BITS;
const CELLS_SHIFT: usize = 56;
const LAMPS: u64 = (1 << OPAQUE_SHIFT) - (1 << CHANNEL_BITS);

/// A cell's levels in the fields of a corner.
#[inline(always)]
fn fields(light: Light) -> u64 {
    let [red, green, blue] = light.rgb().map(u64::from);
    u64::from(light.sky()) | red << CHANNEL_BITS | green << (2 * CHANNEL_BITS) | blue << (3 * CHANNEL_BITS)
}

impl Corner {
    /// A corner at which some of the eight cells all have one light.
    #[inline(always)]
    pub(super) fn even(light: Light, opaque: u16, cells: u8) -> Self {
        Self((16 * fields(light)) | u64::from(opaque) << OPAQUE_SHIFT | u64::from(cells) << CELLS_SHIFT)
    }

    /// A corner with the mean light of some of the eight cells.
    #[inline(always)]
    pub(super) fn mean(lights: &[Light; 8], opaque: u16, cells: u8) -> Self {
        /// 2¹⁶ × 16 / n, rounded up.
        const SIXTEENTHS: [u32; 9] =
            [0, 1 << 20, 1 << 19, 349_526, 1 << 18, 209_716, 174_763, 149_797, 1 << 17];
        let counted = |number: usize| fields(lights[number]) * u64::from(cells >> number & 1);
        let (sums, factor) = (Self((0..8).map(counted).sum()), SIXTEENTHS[cells.count_ones() as usize]);
        let mean =
            |channel| u64::from((sums.level(channel) * factor + (1 << 15)) >> 16) << (CHANNEL_BITS * channel);
        Self(Self::even(Light::DARK, opaque, cells).0 | (0..4).map(mean).sum::<u64>())
    }

    /// Whether it has been computed for a viewer in one of its eight cells.
    #[inline(always)]
    pub(super) fn is_seen_from(self, octant: usize) -> bool {
        self.0 >> (CELLS_SHIFT + octant % 8) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn level(self, channel: usize) -> u32 {
        (self.0 >> (CHANNEL_BITS * channel)) as u32 % (1 << CHANNEL_BITS)
    }

    #[inline(always)]
    pub(super) fn opaque(self) -> u32 {
        u32::from((self.0 >> OPAQUE_SHIFT) as u16)
    }

    #[inline(always)]
    pub(super) fn has_lamps(self) -> bool {
        self.0 & LAMPS != 0
    }

    /// The light some quarters of the way to the other end of an edge.
    #[inline(always)]
    pub(super) fn light_towards(self, other: Self, quarters: u8) -> CornerLight {
        let [near, far] = [QUARTERS as u64 - u64::from(quarters), quarters.into()];
        let sum = Self(self.0.wrapping_mul(near).wrapping_add(other.0.wrapping_mul(far)));
        let weighted = |field: u32| field * (TOTAL_WEIGHT / QUARTERS as u32);
        let (level, opaque) = (|channel| weighted(sum.level(channel)), weighted(sum.opaque()));
        if sum.has_lamps() {
            occluded([level(0), level(1), level(2), level(3)], opaque)
        } else {
            occluded([level(0), 0, 0, 0], opaque)
        }
    }
}

/// The light of a vertex, from the sums of its corners' fields under weights that add up to [`TOTAL_WEIGHT`].
#[inline(always)]
pub(super) fn occluded([sky, red, green, blue]: [u32; 4], opaque: u32) -> CornerLight {
    // The fraction in its lowest terms, since the compiler does not reduce it.
    const _: () = assert!(FULL_OCCLUSION * 64 == HALF_OPAQUE * 3);
    let occlusion = opaque.saturating_sub(HALF_OPAQUE) * 3 / 64;
    let left = |level: u32| level.saturating_sub(occlusion);
    CornerLight::from_levels([left(sky), left(red), left(green), left(blue)])
}
