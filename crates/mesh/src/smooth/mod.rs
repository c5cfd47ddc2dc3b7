//! Smooth shading and blending for [natural](tetravox_chunk::MaterialDef::natural) materials.
//!
//! It runs over a finished mesh, so the mesher pays nothing for it. A face that would look no different stays as it
//! is. The others are split into cells, and get a normal and a mix of materials at each corner.

mod blend;
mod face;
mod grid;
mod normals;
mod occupancy;
mod patches;
mod split;
mod surface;

use std::sync::Arc;

use tetravox_chunk::{Materials, Neighbourhood};
use tetravox_shape::Section;

pub use self::face::{SmoothFace, SmoothGroup};
use self::occupancy::{Kind, Occupancy};
use self::surface::Surface;
use crate::internal::{Group, PackedMesh, QuadGroup, Quads};
use crate::mesh::Details;

/// What a chunk's cells stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// The world's own blocks, among which what has been built stays crisp.
    Blocks,
    /// The cells of a level of detail. They have no creases, and a narrower kernel keeps their ridges.
    Coarse,
}

/// Smooths meshes. It holds the buffers that this takes, so keep one for each thread.
pub struct Smoother {
    occupancy: Occupancy,
    ground: Surface,
    foliage: Surface,
    splitter: split::Splitter,
}

impl Default for Smoother {
    fn default() -> Self {
        let [ground, foliage] = [Kind::Ground, Kind::Foliage].map(Surface::new);
        Self { occupancy: Occupancy::new(), ground, foliage, splitter: split::Splitter::default() }
    }
}

impl Smoother {
    /// Moves the faces of the middle chunk's mesh that need it to its [smooth](PackedMesh::smooth) groups.
    pub fn smooth(
        &mut self,
        mesh: &mut PackedMesh,
        chunks: &Neighbourhood,
        materials: &Materials,
        scale: Scale,
    ) {
        let Self { occupancy, ground, foliage, splitter } = self;
        occupancy.reset();
        ground.reset(scale);
        foliage.reset(scale);
        let mut smooth = std::mem::take(&mut mesh.smooth);
        mesh.regroup(|group, face, plain| {
            let definition = materials.at(face.material_index()).map(|(_, definition)| definition);
            let sways = |sway: f32| sway > 0.0 && scale == Scale::Blocks;
            match definition
                .filter(|known| group != Group::Translucent && (known.natural || sways(known.sway)))
            {
                None => plain.push(face),
                Some(definition) => {
                    let (surface, to) = match group {
                        Group::Cutout => (&mut *foliage, SmoothGroup::Cutout),
                        _ => (&mut *ground, SmoothGroup::Opaque),
                    };
                    surface.build(occupancy, chunks, materials);
                    splitter.split(face, definition, surface, (plain, &mut smooth[to as usize]));
                }
            }
        });
        mesh.smooth = smooth;
        if let Details::Meshed(quads) = &mut mesh.details {
            self.smooth_reveals(quads, chunks);
        }
    }

    /// A reveal lies on the ground, and must be lit like it.
    fn smooth_reveals(&mut self, quads: &mut Arc<Quads>, chunks: &Neighbourhood) {
        const GROUP: usize = QuadGroup::Opaque as usize;
        for number in 0..quads[GROUP].len() {
            let quad = quads[GROUP][number];
            if self.ground.has_patch(quad.cell()) && chunks.block(quad.cell()).reveal() != Section::EMPTY {
                // The mesher shares the quads, so they are copied only if one changes.
                Arc::make_mut(quads)[GROUP][number].set_normal(self.ground.normal_of_quad(&quad.unpack()));
            }
        }
    }
}
