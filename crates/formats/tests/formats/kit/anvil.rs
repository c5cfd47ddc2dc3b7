//! Minecraft's region files.

use std::io::Write;
use std::ops::Range;

use fastnbt::{LongArray, Value, nbt};
use flate2::write::ZlibEncoder;
use glam::IVec3;

use super::nbt::{gzip, indexed, plain, state_tag};

const SECTOR: usize = 4096;

#[derive(Clone, Copy)]
pub(crate) enum Stored {
    Gzip = 1,
    Zlib = 2,
    Plain = 3,
    Lz4 = 4,
    /// Compressed with zlib, in a file of its own.
    External = 130,
}

/// A chunk with some layers of sections, from the state in each cell of the world.
pub(crate) fn chunk<S: AsRef<str>>(
    [x, z]: [i32; 2],
    layers: Range<i32>,
    state_at: impl Fn(IVec3) -> S,
) -> Value {
    let section = |y: i32| {
        let states =
            Vec::from_iter(super::points([16; 3]).map(|cell| state_at(IVec3::new(x, y, z) * 16 + cell)));
        let (mut palette, indices) = indexed(&states);
        if indices.iter().all(|&index| index == indices[0]) {
            palette = vec![palette[indices[0]]];
        }
        let bits = (4..).find(|bits| 1 << bits >= palette.len()).unwrap();
        let long = |indices: &[usize]| indices.iter().rfold(0, |long, &index| long << bits | index as i64);
        let mut states = nbt!({ "palette": Vec::from_iter(palette.iter().map(|state| state_tag(state))) });
        if palette.len() > 1 {
            states = super::nbt::with(
                states,
                "data",
                nbt!(LongArray::new(indices.chunks(64 / bits).map(long).collect())),
            );
        }
        nbt!({ "Y": y as i8, "block_states": states })
    };
    nbt!({ "DataVersion": 3953, "xPos": x, "zPos": z, "Status": "minecraft:full", "sections": Vec::from_iter(layers.map(section)) })
}

pub(crate) fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// As lz4-java writes it, but for the checksums.
fn lz4(bytes: &[u8]) -> Vec<u8> {
    let block = |method: u8, packed: &[u8], length: usize| {
        [
            b"LZ4Block".as_slice(),
            &[method],
            &[packed.len() as u32, length as u32, 0].map(u32::to_le_bytes).concat(),
            packed,
        ]
        .concat()
    };
    let blocks = bytes.chunks(1000).map(|piece| {
        let mut packed = vec![0; 2000];
        let length = lz4_flex::block::compress_into(piece, &mut packed).unwrap();
        block(0x26, &packed[..length], piece.len())
    });
    blocks.chain([block(0x16, &[], 0)]).flatten().collect()
}

/// From each chunk's place in the world, and its NBT. Like some of Minecraft's, the file's last sector is not filled up.
pub(crate) fn region(chunks: impl IntoIterator<Item = ([i32; 2], Stored, Vec<u8>)>) -> Vec<u8> {
    let mut file = vec![0; 2 * SECTOR];
    for ([x, z], stored, bytes) in chunks {
        let packed = match stored {
            Stored::Gzip => gzip(&bytes),
            Stored::Zlib => zlib(&bytes),
            Stored::Plain => bytes,
            Stored::Lz4 => lz4(&bytes),
            Stored::External => Vec::new(),
        };
        file.resize(file.len().next_multiple_of(SECTOR), 0);
        let location = (file.len() / SECTOR) << 8 | (packed.len() + 5).div_ceil(SECTOR);
        file.as_chunks_mut().0[(x & 31 | (z & 31) << 5) as usize] = (location as u32).to_be_bytes();
        file.extend([&(packed.len() as u32 + 1).to_be_bytes()[..], &[stored as u8], &packed].concat());
    }
    file
}

/// A region with the chunks of a rectangle.
pub(crate) fn land<S: AsRef<str>>(
    [xs, zs]: [Range<i32>; 2],
    layers: Range<i32>,
    state_at: impl Fn(IVec3) -> S,
) -> Vec<u8> {
    let places = xs.flat_map(|x| zs.clone().map(move |z| [x, z]));
    region(places.map(|place| (place, Stored::Zlib, plain(&chunk(place, layers.clone(), &state_at)))))
}

/// Hills of cubes as Minecraft makes them, with a lake, sand, trees and flowers.
pub(crate) fn hills(cell: IVec3) -> &'static str {
    const SEA: i32 = 63;
    let height = |x: i32, z: i32| {
        let (x, z) = (f64::from(x), f64::from(z));
        (68.0 + 9.0 * (x / 19.0).sin() * (z / 23.0).cos() + 3.0 * (x / 9.0 + z / 13.0).sin()) as i32
    };
    let scatter = |x: i32, z: i32| {
        (x.wrapping_mul(7919) ^ z.wrapping_mul(104_729)).wrapping_mul(0x2545_f491) >> 20 & 63
    };
    let (ground, [x, z]) = (height(cell.x, cell.z), [cell.x, cell.z].map(|along| along.div_euclid(16) * 16));
    let trunk = IVec3::new(x + 3 + scatter(x, z) % 10, 0, z + 3 + scatter(z, x) % 10);
    let trunk = trunk.with_y(height(trunk.x, trunk.z));
    let step = Some(cell - trunk)
        .filter(|_| trunk.y > SEA + 2 && scatter(x + 1, z) < 36)
        .unwrap_or(IVec3::MAX / 4)
        .abs()
        .with_y(cell.y - trunk.y);
    match ground - cell.y {
        4.. => "stone",
        0.. if ground <= SEA => "sand",
        1.. => "dirt",
        0 => "grass_block",
        _ if cell.y < SEA => "water",
        _ if step.x + step.z == 0 && step.y <= 5 => "oak_log",
        _ if (4..=7).contains(&step.y) && step.x.max(step.z) <= (9 - step.y) / 2 && step.x + step.z < 4 => {
            "oak_leaves"
        }
        -1 if ground > SEA => ["poppy", "dandelion", "short_grass", "short_grass", "short_grass"]
            .get(scatter(cell.x, cell.z) as usize)
            .unwrap_or(&"air"),
        _ => "air",
    }
}
