//! Binary glTF 2.0.

use glam::Vec3;
use serde_json::{Value, json};
use tetravox_chunk::Opacity;

use super::visible::{self, Submesh, Submeshes};
use crate::error::Result;
use crate::files::OutputFile;
use crate::stages::Stages;
use crate::{Blueprint, Progress, colors};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

pub(crate) fn write(blueprint: &Blueprint, file: &mut OutputFile, progress: &Progress) -> Result<()> {
    let mesh = visible::mesh(blueprint, progress)?;
    let Submeshes { submeshes, images } = Submeshes::of(&mesh, blueprint);
    let mut buffer = Buffer::default();
    let mut primitives = Vec::new();
    progress.each("writing", submeshes.iter().enumerate(), |(index, submesh)| {
        primitives.push(buffer.primitive(submesh, index));
        Ok(())
    })?;
    let mut document = json!({
        "asset": { "version": "2.0", "generator": "Tetravox" },
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": "Build", "mesh": 0 }],
        "meshes": [{ "name": "Build", "primitives": primitives }],
        "materials": Vec::from_iter(submeshes.iter().map(material)),
    });
    // The format allows no empty list.
    if !images.is_empty() {
        let image = |texture| {
            let view = buffer.view(visible::clean_png(texture));
            json!({ "mimeType": "image/png", "bufferView": view })
        };
        document["images"] = images.iter().copied().map(image).collect();
        document["textures"] = (0..images.len()).map(|image| json!({ "source": image })).collect();
    }
    document["accessors"] = buffer.accessors.into();
    document["bufferViews"] = buffer.views.into();
    document["buffers"] = json!([{ "byteLength": buffer.bytes.len() }]);

    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let whole = 28 + text.len() + buffer.bytes.len();
    file.write(&[*b"glTF", 2u32.to_le_bytes(), length(whole), length(text.len()), *b"JSON"].concat())?;
    file.write(&text)?;
    file.write(&[length(buffer.bytes.len()), *b"BIN\0"].concat())?;
    file.write(&buffer.bytes)
}

fn material(submesh: &Submesh) -> Value {
    let [color @ .., alpha] = submesh.material.color;
    let color @ [red, green, blue] = color.map(colors::to_linear);
    let mode = match submesh.material.opacity {
        Opacity::Cutout => "MASK",
        Opacity::Translucent => "BLEND",
        _ => "OPAQUE",
    };
    let emission = visible::emission(submesh.material);
    let mut material = json!({
        "name": submesh.name,
        "alphaMode": mode,
        "doubleSided": submesh.material.opacity == Opacity::Cutout,
        "emissiveFactor": color.map(|channel| channel * emission),
        "pbrMetallicRoughness": {
            "baseColorFactor": [red, green, blue, f32::from(alpha) / 255.0],
            "metallicFactor": 0,
            "roughnessFactor": 1.0 - 0.9 * submesh.material.gloss,
        },
    });
    if let Some(image) = submesh.image {
        material["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": image });
        if emission > 0.0 {
            material["emissiveTexture"] = json!({ "index": image });
        }
    }
    material
}

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn view(&mut self, bytes: impl IntoIterator<Item = u8>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        self.views.push(json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start }));
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    /// Adds numbers of four bytes, `width` to an element.
    fn accessor(&mut self, numbers: impl Iterator<Item = [u8; 4]>, width: usize) -> usize {
        let start = self.bytes.len();
        let view = self.view(numbers.flatten());
        let (kind, component, target) = match width {
            1 => ("SCALAR".to_owned(), UNSIGNED_INT, ELEMENT_ARRAY_BUFFER),
            _ => (format!("VEC{width}"), FLOAT, ARRAY_BUFFER),
        };
        let count = (self.bytes.len() - start) / 4 / width;
        self.views[view]["target"] = target.into();
        self.accessors
            .push(json!({ "bufferView": view, "componentType": component, "count": count, "type": kind }));
        self.accessors.len() - 1
    }

    fn vectors<'a, const N: usize>(&mut self, vectors: impl Iterator<Item = &'a [f32; N]>) -> usize {
        self.accessor(vectors.flatten().map(|number| number.to_le_bytes()), N)
    }

    fn primitive(&mut self, submesh: &Submesh, material: usize) -> Value {
        let parts = || submesh.triangles.iter();
        let points = || parts().flat_map(|part| &part.positions);
        let position = self.vectors(points());
        let corners = || points().copied().map(Vec3::from_array);
        self.accessors[position]["min"] = json!(corners().fold(Vec3::MAX, Vec3::min).to_array());
        self.accessors[position]["max"] = json!(corners().fold(Vec3::MIN, Vec3::max).to_array());
        let normal = self.vectors(parts().flat_map(|part| &part.normals));
        let mut attributes = json!({ "POSITION": position, "NORMAL": normal });
        if submesh.image.is_some() {
            attributes["TEXCOORD_0"] = self.vectors(parts().flat_map(|part| &part.uvs)).into();
        }
        let mut next = 0;
        let indices = parts().flat_map(|part| {
            let first = next;
            next += part.positions.len() as u32;
            part.indices.iter().map(move |index| (first + index).to_le_bytes())
        });
        json!({ "attributes": attributes, "indices": self.accessor(indices, 1), "material": material })
    }
}
