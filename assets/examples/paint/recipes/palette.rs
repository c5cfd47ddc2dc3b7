//! Paints that several textures share. Shadows lean to blue or violet and highlights to yellow.

use crate::kit::Ramp;

pub(super) const GRASS: Ramp = Ramp(0x426838, 0x6b8e44, 0xa0b860);
pub(super) const MOSS: Ramp = Ramp(0x344d2e, 0x5c7739, 0x98a852);
pub(super) const EARTH: Ramp = Ramp(0x4d382e, 0x7a5a40, 0xa38158);

pub(super) const GREY_STONE: Ramp = Ramp(0x535159, 0x8e8a82, 0xc4bdaa);
pub(super) const WARM_STONE: Ramp = Ramp(0x5a5253, 0x968c7e, 0xc9bca2);
pub(super) const COOL_STONE: Ramp = Ramp(0x4e4f58, 0x858584, 0xb8b6ad);
pub(super) const FIELD_STONES: &[Ramp] = &[GREY_STONE, GREY_STONE, WARM_STONE, WARM_STONE, COOL_STONE];
pub(super) const SANDSTONE: Ramp = Ramp(0x9a744e, 0xceae7a, 0xeed8a6);

pub(super) const OAK: Ramp = Ramp(0x60402b, 0xab7e4e, 0xd8b074);
pub(super) const DARK_OAK: Ramp = Ramp(0x2a1d1b, 0x5a3e2c, 0x8a6541);
pub(super) const PALE_WOOD: Ramp = Ramp(0x9c8c80, 0xe0d6c8, 0xfaf4e6);
pub(super) const BARK: Ramp = Ramp(0x30231f, 0x634935, 0x957550);

pub(super) const IRON: Ramp = Ramp(0x2e323c, 0x6c737c, 0xb7bcbd);
pub(super) const BLACK_IRON: Ramp = Ramp(0x1e1c22, 0x3a3638, 0x6e645a);
