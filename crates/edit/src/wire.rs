//! An action as a message. docs/embedding/changes.md gives the layout. No number here may ever change.

use tetravox_chunk::internal::codec::{Malformed, MessageKind, Reader, Wire, Writer, wire_enum};
use tetravox_world::internal::WorldExt;
use tetravox_world::{World, WorldError};

use crate::action::Action;
use crate::mirror::Mirror;
use crate::tools::{Family, Paste, Pitch, Relief, RoofStyle, Sculpt};

impl Action {
    /// The action as bytes, in which its materials are named. They must be this world's.
    ///
    /// # Errors
    /// When a material is another world's.
    pub fn encode(&self, world: &World) -> Result<Vec<u8>, WorldError> {
        world.encode(MessageKind::Action, self)
    }

    /// An [encoded](Self::encode) action in this world's materials.
    ///
    /// # Errors
    /// When the bytes are not an action, or the world lacks one of its named materials.
    pub fn decode(world: &mut World, bytes: &[u8]) -> Result<Self, WorldError> {
        world.decode(MessageKind::Action, bytes)
    }
}

wire_enum!(Action, "action", {
    0 => Set(blocks),
    1 => Fill { region, block },
    2 => Shell { region, block },
    3 => Walls { region, block },
    4 => Line { from, to, block },
    5 => Brush { brush, material },
    6 => Drain(cell),
    7 => Place { ray, material, family },
    8 => Remove { ray },
    9 => Paint { ray, material },
    10 => PaintFill { ray, fill },
    11 => Sculpt { ray, stroke },
    12 => Match { cell, material },
    13 => Replace { region, old, new },
    14 => Clear(region),
    15 => Move { region, symmetry, corner, paste },
    16 => Transform { region, symmetry },
    17 => Stack { region, towards, copies },
    18 => Insert { grid, corner },
    19 => Copy(region),
    20 => Cut(region),
    21 => Paste { symmetry, corner, paste },
    22 => SetClipboard(grid),
    23 => SetMirror(mirror),
    24 => Undo,
    25 => Redo,
    26 => SetProp { cell, block },
    27 => PlaceProp { ray, block },
    28 => Use(cell),
    29 => Shrink { region, name, resolution, state },
    30 => Expand { cell, corner },
    31 => Sweep { sweep, block },
    32 => Cover { cover, material },
    33 => Dormer { cell, width, walls, window },
    34 => Dab { brush, center },
    35 => Flood { cell, material },
});
wire_enum!(Family, "family", {
    0 => Cube, 1 => Slab, 2 => Slope, 3 => Ramp, 4 => OuterCorner,
    5 => InnerCorner, 6 => Stairs, 7 => Chamfer, 8 => Post, 9 => Panel,
});
wire_enum!(Paste, "way to paste", { 0 => SkipAir, 1 => WithAir });
wire_enum!(Relief, "relief", { 0 => Raise(blocks), 1 => Lower(blocks), 2 => Smooth, 3 => Flatten });
wire_enum!(RoofStyle, "roof", { 0 => Hipped, 1 => Stepped, 2 => Gabled, 3 => CrossGabled });
wire_enum!(Sculpt, "stroke", {
    0 => Push, 1 => Pull, 2 => Bevel, 3 => PullCorner, 4 => PushCorner, 5 => PullSharedCorner, 6 => PushSharedCorner,
});

impl Wire for Pitch {
    fn write(&self, writer: &mut Writer) {
        self.rise_and_run().write(writer);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        Self::new(Wire::read(reader)?, Wire::read(reader)?).ok_or(Malformed::Value("pitch"))
    }
}

/// Its centre, and the axes of its planes or none for a four-way symmetry.
impl Wire for Mirror {
    fn write(&self, writer: &mut Writer) {
        (self.center(), (!self.is_four_way()).then(|| self.axes())).write(writer);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        let (center, axes): (_, Option<Vec<_>>) = Wire::read(reader)?;
        Ok(axes.map_or_else(|| Self::four_way(center), |axes| Self::across(&axes, center)))
    }
}
