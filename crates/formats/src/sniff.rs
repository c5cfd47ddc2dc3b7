//! Detecting a file's format from its content: magic numbers first, then the keywords of text formats.

use crate::error::{Result, damaged};
use crate::files::decode_text;
use crate::stream::GZIP_MAGIC;
use crate::{FormatError, blueprint, solid};

/// The reader that a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Vox,
    Nbt,
    Png,
    Blueprint,
    Obj,
    TextStl,
    BinaryStl,
}

const READABLE: [(&[u8], Content); 4] = [
    (b"VOX ", Content::Vox),
    (b"\x89PNG", Content::Png),
    (blueprint::MAGIC, Content::Blueprint),
    (GZIP_MAGIC, Content::Nbt),
];

const AS_VOX: &str = "export it as MagicaVoxel .vox";
const AS_MESH: &str = "export it as OBJ or STL";
const AS_PNG: &str = "save a heightmap as PNG";
const UNPACK: &str = "unpack it and import a file from inside";
pub(crate) const AS_SCHEM: &str = "save the build as a Sponge .schem, a .litematic or a Java structure .nbt";

const RELATED: [(&[u8], &str, &str); 23] = [
    (b"\x01\x01\0\0", "a Qubicle .qb file", AS_VOX),
    (b"QB 2", "a Qubicle .qbt file", AS_VOX),
    (b"QBCL", "a Qubicle project", AS_VOX),
    (b"GOX ", "a Goxel file", AS_VOX),
    (b"VXM", "a VoxEdit model", AS_VOX),
    (b"Kvxl", "a Slab6 .kv6 file", AS_VOX),
    (b"#binvox", "a binvox file", AS_VOX),
    (b"glTF", "a glTF .glb file", AS_MESH),
    (b"ply\n", "a PLY mesh", AS_MESH),
    (b"ply\r", "a PLY mesh", AS_MESH),
    (b"Kaydara FBX", "an FBX file", AS_MESH),
    (b"BLENDER", "a Blender file", AS_MESH),
    (b"MTSM", "a Luanti .mts schematic", AS_SCHEM),
    (b"\x0a\xe5\xbb\x36", "an Axiom blueprint", AS_SCHEM),
    (b"\xff\xd8\xff", "a JPEG image", AS_PNG),
    (b"II*\0", "a TIFF image", AS_PNG),
    (b"MM\0*", "a TIFF image", AS_PNG),
    (b"GIF8", "a GIF image", AS_PNG),
    (b"\x76\x2f\x31\x01", "an OpenEXR image", AS_PNG),
    (b"PK\x03\x04", "a zip archive (as .mcworld and .3mf files are)", UNPACK),
    (b"Rar!", "a RAR archive", UNPACK),
    (b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (b"SQLite format 3\0", "a saved world or another SQLite database", "export a blueprint from the world"),
];

/// Takes the start of a file and its whole length.
pub(crate) fn sniff(head: &[u8], length: u64) -> Result<Content> {
    if let Some(&(_, content)) = READABLE.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Ok(content);
    }
    // The header of a binary STL is free text, so a length that fits outweighs the signs below.
    if solid::stl_length(head) == Some(length) && length > solid::STL_HEADER_BYTES as u64 {
        return Ok(Content::BinaryStl);
    }
    if let Some(&(_, format, advice)) = RELATED.iter().find(|(magic, ..)| head.starts_with(magic)) {
        return Err(FormatError::unsupported(format, advice));
    }
    match head {
        [] => Err(damaged("it is empty")),
        [0x0a, 0, ..] => Ok(Content::Nbt),
        _ if READABLE.iter().any(|(magic, _)| magic.starts_with(head)) => Err(FormatError::truncated()),
        _ => match decode_text(head) {
            text if !text.trim_end_matches('\0').contains('\0') => {
                sniff_text(&text, length > head.len() as u64)
            }
            _ if solid::starts_like_binary_stl(head) => Ok(Content::BinaryStl),
            _ => Err(FormatError::Unknown),
        },
    }
}

fn sniff_text(text: &str, goes_on: bool) -> Result<Content> {
    let mut keywords = text.split(['\n', '\r']).filter_map(|line| line.split_whitespace().next()).peekable();
    let first = keywords.peek().map(|word| word.to_lowercase()).unwrap_or_default();
    let related = |format, advice| Err(FormatError::unsupported(format, advice));
    match () {
        _ if first.starts_with("solid") => Ok(Content::TextStl),
        _ if keywords.clone().any(|word| matches!(word, "v" | "mtllib" | "vn" | "vt")) => Ok(Content::Obj),
        _ if goes_on && keywords.clone().all(|word| word.starts_with('#')) => Ok(Content::Obj),
        _ if keywords.any(|word| word == "newmtl") => {
            related("a list of OBJ materials", "import the .obj file")
        }
        _ if first.starts_with('{') && text.contains("\"asset\"") => related("a glTF file", AS_MESH),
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
