//! Minecraft's containers, encoded by fastnbt. States run along x, then z, then y.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;

use fastnbt::{ByteArray, LongArray, Value, nbt};
use flate2::write::GzEncoder;
use serde::Serialize;

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A tag with its compounds in order, so that the same tag always gives the same bytes.
#[derive(Serialize)]
#[serde(untagged)]
enum Sorted<'a> {
    Compound(BTreeMap<&'a str, Sorted<'a>>),
    List(Vec<Sorted<'a>>),
    Other(&'a Value),
}

fn sorted(tag: &Value) -> Sorted<'_> {
    match tag {
        Value::Compound(entries) => {
            Sorted::Compound(entries.iter().map(|(key, tag)| (&**key, sorted(tag))).collect())
        }
        Value::List(items) => Sorted::List(items.iter().map(sorted).collect()),
        other => Sorted::Other(other),
    }
}

pub(crate) fn plain(root: &Value) -> Vec<u8> {
    fastnbt::to_bytes(&sorted(root)).unwrap()
}

pub(crate) fn file(root: &Value) -> Vec<u8> {
    gzip(&plain(root))
}

pub(crate) fn with(mut compound: Value, key: &str, tag: Value) -> Value {
    let Value::Compound(entries) = &mut compound else { panic!("not a compound") };
    entries.insert(key.to_owned(), tag);
    compound
}

/// The palette, air first, and each cell's index in it.
pub(crate) fn indexed(states: &[impl AsRef<str>]) -> (Vec<&str>, Vec<usize>) {
    let (mut palette, mut places) = (vec!["air"], HashMap::from([("air", 0)]));
    let indices = states.iter().map(|state| {
        *places.entry(state.as_ref()).or_insert_with(|| {
            palette.push(state.as_ref());
            palette.len() - 1
        })
    });
    let indices = indices.collect();
    (palette, indices)
}

pub(crate) fn state_tag(state: &str) -> Value {
    let (name, properties) = state.trim_end_matches(']').split_once('[').unwrap_or((state, ""));
    let properties: HashMap<_, _> = properties.split(',').filter_map(|pair| pair.split_once('=')).collect();
    nbt!({ "Name": format!("minecraft:{name}"), "Properties": properties })
}

/// Indices are doubled, which leaves gaps in the palette.
pub(crate) fn sponge(version: i32, [x, y, z]: [i32; 3], states: &[impl AsRef<str>]) -> Value {
    let (palette, indices) = indexed(states);
    let palette: HashMap<_, _> = palette.into_iter().zip((0..).step_by(2)).collect();
    let mut data = Vec::new();
    for mut index in indices.into_iter().map(|index| 2 * index) {
        while index > 127 {
            data.push((index as u8 | 128) as i8);
            index >>= 7;
        }
        data.push(index as i8);
    }
    let data = Value::ByteArray(ByteArray::new(data));
    let head = nbt!({ "Version": version, "Width": x as i16, "Height": y as i16, "Length": z as i16 });
    match version {
        3 => nbt!({ "Schematic": with(head, "Blocks", nbt!({ "Palette": palette, "Data": data })) }),
        _ => with(with(head, "Palette", nbt!(palette)), "BlockData", data),
    }
}

/// A row of blocks along x.
pub(crate) fn row(states: &[&str]) -> Vec<u8> {
    file(&sponge(2, [states.len() as i32, 1, 1], states))
}

/// An MCEdit schematic, from each cell's ID and data.
pub(crate) fn legacy([x, y, z]: [i32; 3], blocks: &[(u8, u8)]) -> Value {
    let bytes =
        |pick: fn(&(u8, u8)) -> u8| ByteArray::new(blocks.iter().map(|block| pick(block) as i8).collect());
    nbt!({
        "Width": x as i16, "Height": y as i16, "Length": z as i16, "Materials": "Alpha",
        "Blocks": bytes(|block| block.0), "Data": bytes(|block| block.1),
    })
}

pub(crate) fn region(position: [i32; 3], size: [i32; 3], states: &[impl AsRef<str>]) -> Value {
    let (palette, indices) = indexed(states);
    let bits = (2..).find(|bits| 1 << bits >= palette.len()).unwrap();
    let mut longs = vec![0_i64; (indices.len() * bits).div_ceil(64)];
    for (cell, index) in indices.into_iter().enumerate() {
        for (bit, at) in (cell * bits..).take(bits).enumerate() {
            longs[at / 64] |= (index as i64 >> bit & 1) << (at % 64);
        }
    }
    let vector = |[x, y, z]: [i32; 3]| nbt!({ "x": x, "y": y, "z": z });
    nbt!({
        "Position": vector(position),
        "Size": vector(size),
        "BlockStatePalette": Vec::from_iter(palette.into_iter().map(state_tag)),
        "BlockStates": LongArray::new(longs),
    })
}

pub(crate) fn litematic(size: [i32; 3], states: &[impl AsRef<str>]) -> Value {
    nbt!({ "Version": 6, "Regions": { "main": region([0; 3], size, states) } })
}

pub(crate) fn structure(size: [i32; 3], states: &[impl AsRef<str>]) -> Value {
    let (palette, indices) = indexed(states);
    let block = |(cell, index): (glam::IVec3, usize)| {
        let (pos, state) = (cell.to_array().to_vec(), index as i32);
        nbt!({ "pos": pos, "state": state })
    };
    nbt!({
        "size": size.to_vec(),
        "palette": Vec::from_iter(palette.into_iter().map(state_tag)),
        "blocks": Vec::from_iter(super::points(size).zip(indices).map(block)),
    })
}
