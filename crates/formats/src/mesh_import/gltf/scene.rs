//! The scene of a glTF file, flattened into placed meshes.

use std::rc::Rc;

use glam::{DMat4, Mat4, Quat, Vec3, Vec4};
use gltf::json::{Index, Mesh, Node, Skin};
use rustc_hash::{FxHashMap, FxHashSet};

use super::document::Document;
use crate::error::{Result, damaged};
use crate::limits;

/// One use of a mesh.
pub(super) struct Instance {
    pub mesh: Index<Mesh>,
    placement: DMat4,
    /// Where each joint of its skin takes a vertex, in the pose that the file is saved in.
    joints: Rc<[DMat4]>,
}

impl Instance {
    /// Takes a vertex's four joints and their weights, if it has any.
    pub(super) fn transform(&self, bones: Option<(Vec4, Vec4)>) -> DMat4 {
        match bones.filter(|(_, weights)| !self.joints.is_empty() && weights.element_sum() > 0.0) {
            Some((joints, weights)) => (0..4)
                .map(|bone| {
                    let share = f64::from(weights[bone] / weights.element_sum());
                    *self.joints.get(joints[bone] as usize).unwrap_or(&self.placement) * share
                })
                .sum(),
            None => self.placement,
        }
    }
}

pub(super) fn instances(document: &Document<'_>) -> Result<Vec<Instance>> {
    let root = &document.root;
    let tops = match root.scene.map(|scene| document.get(scene)).transpose()?.or(root.scenes.first()) {
        Some(scene) => scene.nodes.clone(),
        None => {
            let children =
                FxHashSet::from_iter(root.nodes.iter().flat_map(|node| node.children.iter().flatten()));
            (0..root.nodes.len() as u32).map(Index::new).filter(|node| !children.contains(node)).collect()
        }
    };
    let (mut placed, mut waiting) =
        (Vec::new(), Vec::from_iter(tops.into_iter().map(|top| (top, DMat4::IDENTITY, 1))));
    while let Some((index, outer, depth)) = waiting.pop() {
        let node = document.get(index)?;
        let placement = outer * own_transform(node).as_dmat4();
        placed.push((index, placement));
        waiting.extend(node.children.iter().flatten().map(|&child| (child, placement, depth + 1)));
        if depth > root.nodes.len() {
            return Err(damaged(format!("its scene has a cycle through node {index}")));
        }
        limits::NODES.check(placed.len() + waiting.len())?;
    }
    let (placements, mut skins, mut instances) =
        (FxHashMap::from_iter(placed.clone()), FxHashMap::default(), Vec::new());
    let mut joint_count = 0;
    for (index, placement) in placed {
        let node = document.get(index)?;
        let Some(mesh) = node.mesh else { continue };
        if let Some(skin) = node.skin.filter(|skin| !skins.contains_key(skin)) {
            let (joints, read) = joints(document, document.get(skin)?, &placements)?;
            joint_count += read;
            limits::NODES.check(joint_count)?;
            skins.insert(skin, joints);
        }
        instances.push(Instance {
            mesh,
            placement,
            joints: node.skin.map(|skin| skins[&skin].clone()).unwrap_or_default(),
        });
    }
    // A file without nodes is a library of meshes.
    let loose = (0..root.meshes.len() as u32).filter(|_| root.nodes.is_empty());
    instances.extend(loose.map(|mesh| Instance {
        mesh: Index::new(mesh),
        placement: DMat4::IDENTITY,
        joints: Rc::default(),
    }));
    Ok(instances)
}

fn own_transform(node: &Node) -> Mat4 {
    node.matrix.as_ref().map(Mat4::from_cols_array).unwrap_or_else(|| {
        Mat4::from_scale_rotation_translation(
            node.scale.map_or(Vec3::ONE, Vec3::from),
            node.rotation
                .map_or(Quat::IDENTITY, |turn| Quat::from_vec4(Vec4::from(turn.0).normalize_or(Vec4::W))),
            node.translation.map_or(Vec3::ZERO, Vec3::from),
        )
    })
}

/// The transforms of a skin's joints, and how many matrices were read for them.
fn joints(
    document: &Document<'_>,
    skin: &Skin,
    placements: &FxHashMap<Index<Node>, DMat4>,
) -> Result<(Rc<[DMat4]>, usize)> {
    let inverses = skin
        .inverse_bind_matrices
        .map(|accessor| document.matrices(accessor))
        .transpose()?
        .unwrap_or_default();
    let joint = |(place, node): (usize, &Index<Node>)| match placements.get(node) {
        Some(placement) => *placement * *inverses.get(place).unwrap_or(&DMat4::IDENTITY),
        None => DMat4::IDENTITY,
    };
    Ok((skin.joints.iter().enumerate().map(joint).collect(), inverses.len().max(skin.joints.len())))
}
