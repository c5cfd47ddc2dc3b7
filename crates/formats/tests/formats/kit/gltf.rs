use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::Vec3;
use serde_json::{Value, json};

use super::images::picture;
use super::meshes::{Triangles, cuboid};

/// A file with one node, whose mesh has one primitive.
#[derive(Clone)]
pub(crate) struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    pub(crate) fn new(triangles: &Triangles) -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": {} }] }], "accessors": [], "bufferViews": [],
        });
        Self { json, buffer: Vec::new() }.attribute("POSITION", triangles, |corner| corner.to_array())
    }

    pub(crate) fn view(&mut self, bytes: &[u8]) -> usize {
        let views = self.json["bufferViews"].as_array_mut().unwrap();
        views.push(json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() }));
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        views.len() - 1
    }

    pub(crate) fn accessor(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        let accessors = self.json["accessors"].as_array_mut().unwrap();
        accessors
            .push(json!({ "bufferView": view, "type": kind, "componentType": component, "count": count }));
        accessors.len() - 1
    }

    pub(crate) fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Floats for each corner.
    pub(crate) fn attribute<const N: usize>(
        mut self,
        name: &str,
        triangles: &Triangles,
        value: impl Fn(Vec3) -> [f32; N],
    ) -> Self {
        let bytes = Vec::from_iter(
            triangles.as_flattened().iter().flat_map(|&corner| value(corner)).flat_map(f32::to_le_bytes),
        );
        let accessor = self.accessor(&format!("VEC{N}"), 5126, 3 * triangles.len(), &bytes);
        self.primitive()["attributes"][name] = accessor.into();
        self
    }

    pub(crate) fn material(mut self, material: Value) -> Self {
        self.json["materials"] = json!([material]);
        self.primitive()["material"] = 0.into();
        self
    }

    /// As texture 0.
    pub(crate) fn image(mut self, file: &[u8]) -> Self {
        self.json["images"] = json!([{ "bufferView": self.view(file), "mimeType": "image/png" }]);
        self.json["textures"] = json!([{ "source": 0 }]);
        self
    }

    /// With its buffer at an address.
    pub(crate) fn text(&self, address: &str) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.buffer.len(), "uri": address }]);
        json.to_string().into()
    }

    pub(crate) fn embedded(&self) -> Vec<u8> {
        self.text(&format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&self.buffer)))
    }

    pub(crate) fn binary(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        let text = json.to_string();
        let text = format!("{text:length$}", length = text.len().next_multiple_of(4));
        let [whole, first, second] = [28 + text.len() + self.buffer.len(), text.len(), self.buffer.len()]
            .map(|length| (length as u32).to_le_bytes());
        [
            b"glTF\x02\0\0\0".as_slice(),
            &whole,
            &first,
            b"JSON",
            text.as_bytes(),
            &second,
            b"BIN\0",
            &self.buffer,
        ]
        .concat()
    }
}

/// A cube that is red at low x and blue at high x, by a texture, under two nodes and with indices.
pub(crate) fn showpiece() -> Gltf {
    let cube = cuboid([0.0; 3], [1.0; 3]);
    let mut file = Gltf::new(&cube)
        .attribute("TEXCOORD_0", &cube, |corner| [0.01 + 0.98 * corner.x, 0.5])
        .image(&picture([2, 1], |x, _| [[200, 30, 30, 255], [0, 0, 255, 255]][x as usize]))
        .material(json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }));
    file.primitive()["indices"] = file.accessor("SCALAR", 5121, 36, &Vec::from_iter(0..36)).into();
    file.json["nodes"] =
        json!([{ "children": [1], "translation": [1, 2, 3] }, { "mesh": 0, "scale": [2, 2, 2] }]);
    file
}
