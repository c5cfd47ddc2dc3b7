//! Turning models' instances into draws.

use std::ops::Range;

use glam::{Affine3A, IVec3};
use tetravox_chunk::internal::MaterialsPropExt;
use tetravox_light::Light;
use tetravox_mesh::internal::{Group, QuadGroup};

use super::list::{DrawLists, SolidLists};
use super::placement::Placement;
use super::styles::Styles;
use crate::culling::{HELD_PASS, InstanceCuller, MAIN_PASS, PassMask};
use crate::extras::{Batch, Extras, ModelData};
use crate::upload::{Pool, StoredMesh, UploadCache};

/// The group of ghosts. No solid instance is in it, since one that shows nowhere is not kept.
const GHOSTS: PassMask = 0;

/// An instance's transform, light and place in its batch.
type Placed = (Affine3A, Light, u32);

#[derive(Default)]
pub(crate) struct ModelDraws {
    /// The meshes of the chunks of each part.
    stored: UploadCache<ModelData, Vec<Vec<StoredMesh>>>,
    /// The list's count of redefined props when those were uploaded.
    prop_rewrites: u64,
    /// Instances that show in the same passes are drawn together. Those that are held have the upper half.
    groups: [Vec<Placed>; 2 * HELD_PASS],
}

impl ModelDraws {
    pub(crate) fn free_dropped(&mut self, pool: &mut Pool) {
        self.stored.take_dropped().flatten().flatten().for_each(|mesh| mesh.free(pool));
    }

    pub(crate) fn plan(
        &mut self,
        extras: &Extras,
        styles: &Styles,
        culler: &mut InstanceCuller<'_>,
        pool: &mut Pool,
        lists: &mut DrawLists,
    ) {
        let materials = culler.world.materials();
        if std::mem::replace(&mut self.prop_rewrites, materials.prop_rewrites()) != materials.prop_rewrites()
        {
            self.stored.take_all().flatten().flatten().for_each(|mesh| mesh.free(pool));
        }
        for batch in extras.models.iter() {
            self.group(batch, culler);
            let parts = &batch.shared.parts;
            let mut upload =
                |(origin, mesh): &(IVec3, _)| StoredMesh::new(mesh, (*origin).into(), materials, pool, false);
            let stored = self.stored.get(&batch.shared, || {
                parts.iter().map(|part| part.chunks.iter().map(&mut upload).collect()).collect()
            });
            for (passes, group) in self.groups.iter().enumerate().filter(|(_, group)| !group.is_empty()) {
                for (part, meshes) in stored.iter().enumerate() {
                    for (&(origin, _), mesh) in parts[part].chunks.iter().zip(meshes) {
                        let first = lists.placements.len() as u32;
                        lists
                            .placements
                            .extend(group.iter().map(|placed| place(batch, placed, part, origin, styles)));
                        add_draws(lists, mesh, passes, first..first + group.len() as u32);
                    }
                }
            }
        }
    }

    fn group(&mut self, batch: &Batch<ModelData>, culler: &mut InstanceCuller<'_>) {
        self.groups.iter_mut().for_each(Vec::clear);
        for (number, item) in (0..).zip(&batch.items) {
            let is_ghost = item.instance.is_ghost();
            if let Some(visible) = culler.visible(&item.instance, item.bounds, !is_ghost) {
                let group = match visible.passes {
                    passes if is_ghost => GHOSTS | passes & HELD_PASS,
                    HELD_PASS => HELD_PASS | MAIN_PASS,
                    passes => passes,
                };
                self.groups[group].push((visible.to_eye, visible.light, number));
            }
        }
    }
}

/// Where one chunk of one part of an instance goes.
#[inline]
fn place(
    batch: &Batch<ModelData>,
    &(to_eye, light, number): &Placed,
    part: usize,
    origin: IVec3,
    styles: &Styles,
) -> Placement {
    let item = &batch.items[number as usize];
    let mut to_eye = item.first_joint.map_or(to_eye, |first| to_eye * batch.joints[first as usize + part]);
    to_eye.translation =
        to_eye.transform_point3a((batch.shared.parts[part].part.corner + origin.as_vec3()).into());
    // A ghost shows the very part of each texture that the blocks would have there.
    let shift =
        if item.instance.is_ghost() { item.instance.position.round().as_ivec3() } else { IVec3::ZERO };
    Placement::new(to_eye, origin.wrapping_add(shift), item.instance.tint, light)
        .styled(styles.of(item.shader))
}

fn add_draws(lists: &mut DrawLists, mesh: &StoredMesh, group: usize, placements: Range<u32>) {
    let layer = if group & HELD_PASS == 0 { &mut lists.world } else { &mut lists.held };
    let passes = group & !HELD_PASS;
    if passes == GHOSTS {
        Group::all().for_each(|group| layer.ghosts.add(mesh, group, placements.clone()));
        return QuadGroup::ALL
            .into_iter()
            .for_each(|group| layer.ghosts.add_quads(mesh, group, placements.clone()));
    }
    for (bit, SolidLists { opaque, cutout }) in
        lists.shadows.iter_mut().chain([&mut layer.solids]).enumerate()
    {
        if passes & 1 << bit != 0 {
            opaque.add_opaque(mesh, placements.clone(), |_| true);
            cutout.add_cutout(mesh, placements.clone(), true);
        }
    }
    if passes & MAIN_PASS != 0 {
        layer.translucent.add_translucent(mesh, placements);
    }
}
