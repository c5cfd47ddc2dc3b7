//! The materials and props of buildings, and the pieces that are made of them.

use glam::IVec3;
use tetravox_chunk::{Block, Material, MaterialError, Materials};
use tetravox_materials::builtin_props;
use tetravox_shape::{Axis, Solid, Symmetry};

/// Declares an enum whose variants, in snake case, are built-in names.
macro_rules! builtins {
    ($(#[$doc:meta])* $name:ident: $($variant:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum $name { $($variant,)* }

        impl $name {
            fn names() -> impl Iterator<Item = String> {
                [$(stringify!($variant),)*].into_iter().map(snake_case)
            }
        }
    };
}

builtins! {
    /// A material, before it is bound to a world's handle.
    Mat: Air Moss Dirt Path Clay Stone DarkStone Sandstone RedRock Water Log Cobblestone MossyCobblestone
    Brick StoneBrick SandstoneBrick Paving Marble Plaster TimberFrame Planks DarkPlanks Slate RoofTiles
    Shingles Thatch Iron Copper Gold Cloth StainedGlass Lamp BlueLamp
}

builtins! {
    /// A prop, before it is bound to a world's handle.
    Item: Door GlazedDoor Gate Shutter Window Chest Fence PicketFence Wall Railing Pane Hedge Post Pillar
    Joist Peak Bracket Chain Ladder ChimneyPot Torch Lantern Candle Campfire Fireplace Table RoundTable Chair
    Armchair Stool Bench Bed Shelf Bookshelf Cupboard Rug Painting Barrel Crate Sack Pot Cauldron Firewood
    HayBale TallGrass Fern Ivy Bush RoseBush Daisy Poppy Lavender Sunflower Pebbles FlowerPot WindowBox Wheat
    Carrot Cabbage Pumpkin Heather SmallCactus DeadBush DryTuft
}

/// The state of an open shutter.
pub(super) const OPEN: usize = 1;
/// The state of a lantern under a ceiling.
pub(super) const HANGING: usize = 1;
/// A roof's peak, at a pitch of 2:1.
pub(super) const FINIAL: Piece = Item::Peak.of(Mat::Gold).in_state(7);
pub(super) const WALL_LANTERN: Piece = Item::Lantern.piece().in_state(2);
pub(super) const WALL_TORCH: Piece = Item::Torch.piece().in_state(1);

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        snake.extend((letter.is_uppercase() && !snake.is_empty()).then_some('_'));
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

/// A world's handles for all that buildings are made of. The default one builds nothing but air.
#[derive(Clone, Debug, Default)]
pub(in crate::wilds) struct Kit {
    materials: Vec<Material>,
    /// The cells of each prop, as steps from its first.
    props: Vec<Vec<(IVec3, Block)>>,
}

impl Kit {
    /// Looks up the materials, and adds the props that the list lacks.
    pub(in crate::wilds) fn bind(materials: &mut Materials) -> Result<Self, MaterialError> {
        let (mut kit, builtin) = (Self::default(), builtin_props());
        for name in Mat::names() {
            kit.materials.push(materials.get(&name)?);
        }
        for name in Item::names() {
            let prop = materials.copy_prop(&name, &builtin)?;
            let cells = materials.prop_cells([0; 3], materials.prop_block(prop));
            kit.props.push(cells.into_iter().map(|(cell, block)| (cell.to_ivec3(), block)).collect());
        }
        Ok(kit)
    }

    pub(super) fn material(&self, material: Mat) -> Material {
        self.materials.get(material as usize).copied().unwrap_or(Material::AIR)
    }

    /// A plain block has one cell, with no prop in it.
    fn cells(&self, piece: Piece) -> &[(IVec3, Block)] {
        piece
            .item
            .and_then(|item| self.props.get(item as usize))
            .map_or(&[(IVec3::ZERO, Block::AIR)], |cells| cells)
    }

    /// The steps from a piece's first cell to each of its cells.
    pub(super) fn steps(&self, piece: Piece) -> impl Iterator<Item = IVec3> {
        self.cells(piece).iter().map(|&(step, _)| step)
    }

    /// The steps and blocks of a turned piece.
    pub(super) fn blocks(&self, piece: Piece, turn: Symmetry) -> impl Iterator<Item = (IVec3, Block)> {
        let (material, fill) = (self.material(piece.material), self.material(piece.fill));
        self.cells(piece).iter().map(move |&(step, own)| {
            let block = match own.prop().map(|prop| prop.in_state(piece.state)) {
                Some(prop) if material.is_air() => Block::from_prop(prop, own.material(), fill),
                Some(prop) => Block::from_prop(prop, material, fill),
                None => Block::from_solid(piece.solid, material, fill).with_grain(piece.grain),
            };
            (turn.apply(step), block.transformed(turn))
        })
    }
}

/// A block or a whole prop, with its front towards +z.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    solid: Solid,
    /// Air leaves a prop its own.
    material: Mat,
    fill: Mat,
    grain: Axis,
    item: Option<Item>,
    state: usize,
}

impl Piece {
    pub(super) const fn filled(self, fill: Mat) -> Self {
        Self { fill, ..self }
    }

    /// With its grain along x.
    pub(super) const fn lying(self) -> Self {
        Self { grain: Axis::X, ..self }
    }

    pub(super) const fn in_state(self, state: usize) -> Self {
        Self { state, ..self }
    }
}

impl Mat {
    pub(super) const fn shaped(self, solid: Solid) -> Piece {
        Piece { solid, material: self, fill: Self::Air, grain: Axis::Y, item: None, state: 0 }
    }

    /// In a shape that is given by its name or readable form.
    pub(super) fn cut(self, shape: &'static str) -> Piece {
        self.shaped(shape.parse().expect("the shapes in this module are well spelt"))
    }
}

impl Item {
    pub(super) const fn of(self, material: Mat) -> Piece {
        Piece { item: Some(self), ..material.shaped(Solid::AIR) }
    }

    pub(super) const fn piece(self) -> Piece {
        self.of(Mat::Air)
    }
}

impl From<Mat> for Piece {
    fn from(material: Mat) -> Self {
        material.shaped(Solid::CUBE)
    }
}

impl From<Item> for Piece {
    fn from(item: Item) -> Self {
        item.piece()
    }
}
