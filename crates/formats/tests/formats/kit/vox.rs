/// The chunks of a `.vox` file.
#[derive(Clone, Default)]
pub(crate) struct Vox(Vec<u8>);

pub(crate) type Pairs<'a> = &'a [(&'a str, &'a str)];

pub(crate) fn integers(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub(crate) fn dictionary(pairs: Pairs) -> Vec<u8> {
    let text = |text: &str| [&integers(&[text.len() as i32]), text.as_bytes()].concat();
    let entries = pairs.iter().flat_map(|(key, value)| [text(key), text(value)].concat());
    integers(&[pairs.len() as i32]).into_iter().chain(entries).collect()
}

impl Vox {
    pub(crate) fn chunk(mut self, kind: &[u8; 4], pieces: &[Vec<u8>]) -> Self {
        let content = pieces.concat();
        self.0.extend([kind.to_vec(), integers(&[content.len() as i32, 0]), content].concat());
        self
    }

    pub(crate) fn model(self, size: [i32; 3], voxels: &[[u8; 4]]) -> Self {
        self.chunk(b"SIZE", &[integers(&size)])
            .chunk(b"XYZI", &[integers(&[voxels.len() as i32]), voxels.concat()])
    }

    pub(crate) fn transform(self, [id, child, layer]: [i32; 3], attributes: Pairs, frames: &[Pairs]) -> Self {
        let links = integers(&[child, -1, layer, frames.len() as i32]);
        let frames = frames.iter().flat_map(|frame| dictionary(frame)).collect();
        self.chunk(b"nTRN", &[integers(&[id]), dictionary(attributes), links, frames])
    }

    pub(crate) fn group(self, id: i32, children: &[i32]) -> Self {
        self.chunk(b"nGRP", &[integers(&[id, 0, children.len() as i32]), integers(children)])
    }

    pub(crate) fn shape(self, id: i32, model: i32) -> Self {
        self.chunk(b"nSHP", &[integers(&[id, 0, 1, model, 0])])
    }

    /// A `LAYR` or a `MATL`.
    pub(crate) fn entry(self, kind: &[u8; 4], id: i32, pairs: Pairs) -> Self {
        self.chunk(kind, &[integers(&[id]), dictionary(pairs)])
    }

    pub(crate) fn file(&self) -> Vec<u8> {
        [b"VOX ".as_slice(), &integers(&[200]), b"MAIN", &integers(&[0, self.0.len() as i32]), &self.0]
            .concat()
    }
}

/// A body with a named door in it, and a named lid beside them.
pub(crate) fn chest() -> Vox {
    Vox::default()
        .model([4, 2, 2], &[[0, 0, 0, 1], [3, 1, 1, 1]])
        .model([1, 1, 2], &[[0, 0, 0, 2], [0, 0, 1, 3]])
        .transform([0, 1, -1], &[], &[&[]])
        .group(1, &[2, 4, 6])
        .transform([2, 3, 0], &[], &[&[("_t", "2 1 1")]])
        .shape(3, 0)
        .transform([4, 5, 0], &[("_name", "door \"a\"")], &[&[("_t", "1 0 1")]])
        .shape(5, 1)
        .transform([6, 5, 0], &[("_name", "lid")], &[&[("_t", "9 0 5"), ("_r", "17")]])
        .entry(b"MATL", 2, &[("_type", "_glass"), ("_trans", "0.5")])
}
