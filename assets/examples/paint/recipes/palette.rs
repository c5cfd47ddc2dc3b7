//! Paints that several textures share. Shadows lean to blue or violet and highlights to yellow.

use crate::kit::Ramp;

pub(super) const GRASS: Ramp = Ramp(0x3f6a35, 0x668f40, 0x9ab85a);
pub(super) const MOSS: Ramp = Ramp(0x33502e, 0x587a38, 0x93a84e);
pub(super) const EARTH: Ramp = Ramp(0x4d382e, 0x7a5a40, 0xa38158);

pub(super) const GREY_STONE: Ramp = Ramp(0x53535c, 0x8d8a85, 0xc2bcac);
pub(super) const WARM_STONE: Ramp = Ramp(0x5a5253, 0x968c7e, 0xc9bca2);
pub(super) const COOL_STONE: Ramp = Ramp(0x4c4f5b, 0x83868a, 0xb6b7b2);
pub(super) const FIELD_STONES: &[Ramp] = &[GREY_STONE, GREY_STONE, WARM_STONE, WARM_STONE, COOL_STONE];
pub(super) const SANDSTONE: Ramp = Ramp(0x9a744e, 0xceae7a, 0xeed8a6);

pub(super) const OAK: Ramp = Ramp(0x60402b, 0xab7e4e, 0xd8b074);
pub(super) const DARK_OAK: Ramp = Ramp(0x2a1d1b, 0x5a3e2c, 0x8a6541);
pub(super) const BARK: Ramp = Ramp(0x30231f, 0x634935, 0x957550);

pub(super) const IRON: Ramp = Ramp(0x2e323c, 0x6c737c, 0xb7bcbd);
pub(super) const BLACK_IRON: Ramp = Ramp(0x1e1c22, 0x3a3638, 0x6e645a);
