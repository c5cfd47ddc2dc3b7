//! Materials made ready for drawing.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3, Vec4};
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::{MaterialsExt, MaterialsPropExt};
use tetravox_chunk::{Material, MaterialDef, Materials, Side, Texture};
use tetravox_materials::Image;

use crate::color;
use crate::mipmap::Mipmap;

/// How one material is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MaterialLook {
    /// The material.
    pub material: Material,
    textures: [Option<usize>; 3],
    /// The linear colour and alpha that multiply the texture.
    pub color: Vec4,
    /// The texture's repeats for each block.
    pub repeats: f32,
    /// See [`MaterialDef::variation`].
    pub variation: f32,
    /// See [`MaterialDef::gloss`].
    pub gloss: f32,
    /// The light that it emits, as a multiple of its own colour.
    pub emission: f32,
    /// See [`MaterialDef::natural`].
    pub natural: bool,
    /// See [`MaterialDef::relief`].
    pub relief: f32,
    /// See [`MaterialDef::sway`].
    pub sway: f32,
}

impl MaterialLook {
    /// A side's index into [`Looks::textures`], or `None` for plain white.
    pub fn texture(&self, side: Side) -> Option<usize> {
        self.textures[side as usize]
    }
}

/// The looks and decoded textures of a list of materials.
#[derive(Clone, Debug, Default)]
pub struct Looks {
    looks: Vec<MaterialLook>,
    textures: Vec<Mipmap>,
    texture_indices: FxHashMap<Texture, usize>,
    /// The list's count of rewritten entries, as of these looks.
    rewrites: u64,
    /// The list as it was when its props last changed.
    props: Arc<Materials>,
}

impl Looks {
    /// Decodes every texture. One that does not decode becomes the placeholder.
    pub fn new(materials: &Materials) -> Self {
        let mut looks = Self::default();
        looks.extend(materials);
        looks
    }

    /// Updates the looks for materials that have been added to the list or changed in it, and returns whether
    /// there were any.
    pub fn extend(&mut self, materials: &Materials) -> bool {
        let was_current = self.is_current(materials);
        if std::mem::replace(&mut self.rewrites, materials.rewrites()) != materials.rewrites() {
            self.looks.clear();
        }
        for (material, definition) in materials.iter().skip(self.looks.len()) {
            let look = self.look(material, definition);
            self.looks.push(look);
        }
        if !self.has_props_of(materials) {
            self.props = Arc::new(materials.clone());
        }
        !was_current
    }

    /// Whether the looks are up to date, so that [`extend`](Self::extend) would do nothing.
    pub fn is_current(&self, materials: &Materials) -> bool {
        self.looks.len() >= materials.iter().len()
            && self.rewrites == materials.rewrites()
            && self.has_props_of(materials)
    }

    fn has_props_of(&self, materials: &Materials) -> bool {
        self.props.prop_count() >= materials.prop_count()
            && self.props.prop_rewrites() == materials.prop_rewrites()
    }

    fn look(&mut self, material: Material, definition: &MaterialDef) -> MaterialLook {
        let mut texture_index = |texture: &Texture| {
            *self.texture_indices.entry(texture.clone()).or_insert_with(|| {
                self.textures
                    .push(Mipmap::new(&Image::decode(texture).unwrap_or_else(|_| Image::placeholder())));
                self.textures.len() - 1
            })
        };
        MaterialLook {
            material,
            textures: Side::ALL.map(|side| definition.texture(side).map(&mut texture_index)),
            color: color::decode(definition.color),
            repeats: f32::from(definition.span).recip(),
            variation: definition.variation,
            gloss: definition.gloss,
            emission: f32::from(definition.light.into_iter().max().unwrap_or(0)) / 8.0,
            natural: definition.natural,
            relief: definition.relief,
            sway: definition.sway,
        }
    }

    /// A look for each material, in the order of their indices.
    pub fn all(&self) -> &[MaterialLook] {
        &self.looks
    }

    /// Each distinct texture once. New ones are added at the end.
    pub fn textures(&self) -> &[Mipmap] {
        &self.textures
    }

    /// A list that has the props of these looks.
    pub(crate) fn prop_list(&self) -> &Materials {
        &self.props
    }

    /// The mean linear colour of a material's top.
    pub fn mean_color(&self, material: Material) -> Vec4 {
        self.surface(material, DVec3::ZERO, (Side::Top, DVec2::ZERO), f32::INFINITY)
    }

    /// The linear colour at a point of a surface, over a footprint in blocks. It shows a place on one side's texture.
    pub(crate) fn surface(
        &self,
        material: Material,
        point: DVec3,
        (side, place): (Side, DVec2),
        footprint: f32,
    ) -> Vec4 {
        let Some(look) = self.looks.get(material.index()) else { return Vec4::ONE };
        let texel = look.texture(side).map_or(Vec4::ONE, |texture| {
            self.textures[texture].sample(place * f64::from(look.repeats), footprint * look.repeats)
        });
        texel * look.color * (1.0 + look.variation * drift(point)).extend(1.0)
    }
}

/// The mean linear colour and alpha of a material's top, for a map or for its particles. It is white if the list lacks
/// the material. Each call decodes the material's textures, which [`Looks::mean_color`] does not.
pub fn mean_color(materials: &Materials, material: Material) -> Vec4 {
    let mut looks = Looks::default();
    let Some(look) = materials.definition(material).map(|definition| looks.look(material, definition)) else {
        return Vec4::ONE;
    };
    let texture = look.texture(Side::Top).map(|texture| &looks.textures[texture]);
    texture.map_or(Vec4::ONE, |texture| texture.sample(DVec2::ZERO, f32::INFINITY)) * look.color
}

/// Low-frequency colour variation that hides tiling, and repeats every 256 blocks. Keep it equal to `drift` in
/// the shaders.
fn drift(point: DVec3) -> Vec3 {
    let wave =
        |frequencies: [f64; 3], phase: f64| (point.dot(frequencies.into()) * TAU / 256.0 + phase).sin();
    let broad = wave([5.0, 3.0, -3.0], 1.7 * wave([2.0, 0.0, 7.0], 0.0));
    let fine = wave([-13.0, 17.0, 23.0], 2.1 * wave([19.0, 5.0, 11.0], broad));
    Vec3::new(0.30, 0.20, 0.08) * broad as f32 + 0.14 * fine as f32
}
