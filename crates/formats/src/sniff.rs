//! Detecting a file's format from its content: magic numbers first, then the keywords of text formats.

use glam::Vec3;
use image::ImageFormat;

use crate::error::{Result, damaged};
use crate::files::decode_text;
use crate::stream::GZIP_MAGIC;
use crate::{FormatError, blueprint, heightmap};

/// The reader that a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Vox,
    Nbt,
    Region,
    Image(ImageFormat),
    RawHeights,
    Blueprint,
    Mesh(MeshFormat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MeshFormat {
    Obj,
    TextStl,
    BinaryStl,
    Gltf,
}

const READABLE: [(&[u8], Content); 10] = [
    (b"VOX ", Content::Vox),
    (b"\x89PNG", Content::Image(ImageFormat::Png)),
    (b"\xff\xd8\xff", Content::Image(ImageFormat::Jpeg)),
    (b"II*\0", Content::Image(ImageFormat::Tiff)),
    (b"MM\0*", Content::Image(ImageFormat::Tiff)),
    (b"II+\0", Content::Image(ImageFormat::Tiff)),
    (b"MM\0+", Content::Image(ImageFormat::Tiff)),
    (b"glTF", Content::Mesh(MeshFormat::Gltf)),
    (blueprint::MAGIC, Content::Blueprint),
    (GZIP_MAGIC, Content::Nbt),
];

/// A long glTF file may have only one of them near its start.
const GLTF_KEYS: [&str; 5] = ["\"asset\"", "\"accessors\"", "\"bufferViews\"", "\"buffers\"", "\"scenes\""];

const AS_VOX: &str = "export it as MagicaVoxel .vox";
const AS_MESH: &str = "export it as glTF, OBJ or STL";
const AS_PNG: &str = "save a heightmap as PNG";
const UNPACK: &str = "unpack it and import a file from inside";
pub(crate) const AS_SCHEM: &str = "save the build as a Sponge .schem, a .litematic or a Java structure .nbt";

const RELATED: &[(&[u8], &str, &str)] = &[
    (b"\x01\x01\0\0", "a Qubicle .qb file", AS_VOX),
    (b"QB 2", "a Qubicle .qbt file", AS_VOX),
    (b"QBCL", "a Qubicle project", AS_VOX),
    (b"GOX ", "a Goxel file", AS_VOX),
    (b"VXM", "a VoxEdit model", AS_VOX),
    (b"Kvxl", "a Slab6 .kv6 file", AS_VOX),
    (b"#binvox", "a binvox file", AS_VOX),
    (b"ply\n", "a PLY mesh", AS_MESH),
    (b"ply\r", "a PLY mesh", AS_MESH),
    (b"Kaydara FBX", "an FBX file", AS_MESH),
    (b"BLENDER", "a Blender file", AS_MESH),
    (b"MTSM", "a Luanti .mts schematic", AS_SCHEM),
    (b"\x0a\xe5\xbb\x36", "an Axiom blueprint", AS_SCHEM),
    (b"PXR-USDC", "a USD scene", AS_MESH),
    (b"#usda", "a USD scene", AS_MESH),
    (b"; FBX", "an FBX file", AS_MESH),
    (b"ISO-10303-21", "a STEP file", AS_MESH),
    (b"5:return", "a Luanti .we schematic", AS_SCHEM),
    (b"RIFF", "a WebP image or another RIFF file", AS_PNG),
    (b"DDS ", "a DDS image", AS_PNG),
    (b"8BPS", "a Photoshop file", AS_PNG),
    (b"TERRAGEN", "a Terragen terrain", AS_PNG),
    (b"ncols", "an Esri ASCII grid", "save it as TIFF"),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive (as newer .blend files are)", AS_MESH),
    (b"GIF8", "a GIF image", AS_PNG),
    (b"\x76\x2f\x31\x01", "an OpenEXR image", AS_PNG),
    (b"PK\x03\x04", "a zip archive (as .mcworld and .3mf files are)", UNPACK),
    (b"Rar!", "a RAR archive", UNPACK),
    (b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (b"SQLite format 3\0", "a saved world or another SQLite database", "export a blueprint from the world"),
];

/// Takes the start of a file, its whole length, and the ending of its name in lower case. That counts only for RAW
/// heightmaps, which may start with any bytes.
pub(crate) fn sniff(head: &[u8], length: u64, ending: &str) -> Result<Content> {
    let is_raw = heightmap::is_raw_name(ending);
    let is_sign = |magic: &[u8]| head.starts_with(magic) && (magic.len() >= 4 || !is_raw);
    if let Some(&(_, content)) = READABLE.iter().find(|(magic, _)| is_sign(magic)) {
        return Ok(content);
    } else if is_raw && length > 0 {
        return Ok(Content::RawHeights);
    } else if is_bmp(head) {
        return Ok(Content::Image(ImageFormat::Bmp));
    } else if is_region(head, length) {
        return Ok(Content::Region);
    }
    // The header of a binary STL is free text, so a length that fits outweighs the signs below.
    if stl_length(head) == Some(length) && length > STL_HEADER_BYTES as u64 {
        return Ok(Content::Mesh(MeshFormat::BinaryStl));
    }
    if let Some(&(_, format, advice)) = RELATED.iter().find(|(magic, ..)| head.starts_with(magic)) {
        return Err(FormatError::unsupported(format, advice));
    }
    match head {
        [] => Err(damaged("it is empty")),
        [_, 0, 0, 0, _, _, 0, 0, 0x0a, 0, 0, ..] => {
            Err(FormatError::unsupported("the level.dat of a Minecraft Bedrock world", AS_SCHEM))
        }
        [0x0a, 0, ..] => Ok(Content::Nbt),
        [b'M', b'M', _, _, _, _, 2, 0, 10, 0, ..] => {
            Err(FormatError::unsupported("a 3D Studio .3ds file", AS_MESH))
        }
        _ if READABLE.iter().any(|(magic, _)| magic.starts_with(head)) => Err(FormatError::truncated()),
        _ => match decode_text(head) {
            text if !text.trim_end_matches('\0').contains('\0') => {
                sniff_text(&text, length > head.len() as u64)
            }
            _ if starts_like_binary_stl(head) => Ok(Content::Mesh(MeshFormat::BinaryStl)),
            _ => Err(FormatError::Unknown),
        },
    }
}

fn sniff_text(text: &str, goes_on: bool) -> Result<Content> {
    let mut keywords = text.split(['\n', '\r']).filter_map(|line| line.split_whitespace().next()).peekable();
    let first = keywords.peek().map(|word| word.to_lowercase()).unwrap_or_default();
    let related = |format, advice| Err(FormatError::unsupported(format, advice));
    match () {
        _ if first.starts_with("solid") => Ok(Content::Mesh(MeshFormat::TextStl)),
        _ if keywords.clone().any(|word| matches!(word, "v" | "mtllib" | "vn" | "vt")) => {
            Ok(Content::Mesh(MeshFormat::Obj))
        }
        _ if goes_on && keywords.clone().all(|word| word.starts_with('#')) => {
            Ok(Content::Mesh(MeshFormat::Obj))
        }
        _ if keywords.any(|word| word == "newmtl") => {
            related("a list of OBJ materials", "import the .obj file")
        }
        _ if first.starts_with('{') && GLTF_KEYS.iter().any(|key| text.contains(key)) => {
            Ok(Content::Mesh(MeshFormat::Gltf))
        }
        _ if first.starts_with('{') && text.contains("\"elements\"") => {
            related("a Blockbench or Minecraft block model", AS_MESH)
        }
        _ if first.starts_with('{') && text.contains("DataVersion") => {
            related("NBT as text (SNBT)", AS_SCHEM)
        }
        _ if text.contains("<COLLADA") => related("a COLLADA file", AS_MESH),
        _ if first == "<!doctype" || first.starts_with("<html") => {
            related("a web page", "download the file itself")
        }
        _ if text.starts_with("version ") && text.contains("oid sha256:") => {
            related("a Git LFS pointer", "fetch the file itself with git lfs pull")
        }
        _ => Err(FormatError::Unknown),
    }
}

/// Of a binary STL file: free text, and the number of triangles.
pub(crate) const STL_HEADER_BYTES: usize = 84;
pub(crate) const STL_RECORD_BYTES: usize = 50;

/// The length that a binary STL file with this start must have.
pub(crate) fn stl_length(head: &[u8]) -> Option<u64> {
    let count = u32::from_le_bytes(*head.get(..STL_HEADER_BYTES)?.last_chunk()?);
    Some(STL_HEADER_BYTES as u64 + STL_RECORD_BYTES as u64 * u64::from(count))
}

/// Whether a file whose length does not fit is a binary STL all the same: its first corners are sensible.
fn starts_like_binary_stl(head: &[u8]) -> bool {
    let is_sensible = |number: f32| number == 0.0 || (1e-20..1e9).contains(&number.abs());
    let is_triangle = |record| {
        let [a, b, c] = stl_corners(record);
        (a != b || a != c) && [a, b, c].iter().flat_map(Vec3::to_array).all(is_sensible)
    };
    let records = head.get(STL_HEADER_BYTES..).unwrap_or_default().as_chunks().0;
    !records.is_empty() && records.iter().take(4).all(is_triangle)
}

pub(crate) fn stl_corners(record: &[u8; STL_RECORD_BYTES]) -> [Vec3; 3] {
    let number = |index: usize| f32::from_le_bytes(record.as_chunks().0[index]);
    [3, 6, 9].map(|first| Vec3::new(number(first), number(first + 1), number(first + 2)))
}

/// Whether a file starts like a Minecraft region: a table in which each chunk's place is within the file.
fn is_region(head: &[u8], length: u64) -> bool {
    const SECTOR_BYTES: u64 = 4096;
    let table = head.get(..SECTOR_BYTES as usize).unwrap_or_default().as_chunks().0;
    let mut starts =
        table.iter().map(|&entry| u32::from_be_bytes(entry)).filter(|&entry| entry != 0).peekable();
    let is_within =
        |entry: u32| (2..length.div_ceil(SECTOR_BYTES)).contains(&u64::from(entry >> 8)) && entry as u8 > 0;
    starts.peek().is_some() && starts.all(is_within)
}

/// A BMP file's signature is only two letters, so the length of its header must fit too.
fn is_bmp(head: &[u8]) -> bool {
    matches!(
        head,
        [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, _, 12 | 40 | 52 | 56 | 64 | 108 | 124, 0, 0, 0, ..]
    )
}
