//! Finding a world's region files, and the part of it to read.

use std::path::{Path, PathBuf};

use glam::{IVec2, IVec3, Vec3Swizzles};
use tetravox_chunk::Region;
use tetravox_chunk::internal::codec::Input;
use tetravox_files::fs;

use super::chunk::{REGION_SIDE, cells_of};
use super::region::{RegionFile, position_of};
use crate::error::Result;
use crate::minecraft::nbt::{INT_ARRAY, Reader};
use crate::minecraft::outline::{Tag, outline};
use crate::stream::Stream;
use crate::warnings::Warnings;
use crate::{FormatError, Progress, files};

/// Where a folder may have its region files: before 26.1, since then, or in itself.
const REGION_FOLDERS: [&str; 3] = ["region", "dimensions/minecraft/overworld/region", ""];
/// How much of a larger world is read when no area is asked for.
const DEFAULT_SIDE: i32 = 512;

/// Whether a path is a folder, a region file, or the `level.dat` of a world.
pub(crate) fn is_world(path: &Path) -> bool {
    let is_region = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("mca"));
    let is_level = path.ends_with("level.dat") && !region_files(&path.with_file_name(".")).is_empty();
    fs::is_dir(path) || (is_region || is_level) && fs::is_file(path)
}

fn region_files(folder: &Path) -> Vec<(IVec2, PathBuf)> {
    let listed = |inner| {
        let paths = fs::list(&folder.join(inner)).unwrap_or_default().into_iter();
        Vec::from_iter(
            paths.filter_map(|path| Some((position_of(&path)?, path))).filter(|(_, path)| fs::is_file(path)),
        )
    };
    let mut files =
        REGION_FOLDERS.into_iter().map(listed).find(|files| !files.is_empty()).unwrap_or_default();
    files.sort_by_key(|(position, _)| position.to_array());
    files
}

/// The files to read, and the cells to take from them if that is not all.
pub(super) fn choose(
    path: &Path,
    asked: Option<Region>,
    warnings: &mut Warnings,
) -> Result<(Vec<PathBuf>, Option<Region>)> {
    let folder = match () {
        _ if fs::is_dir(path) => path.to_owned(),
        _ if path.ends_with("level.dat") => path.with_file_name("."),
        _ => return Ok((vec![path.to_owned()], asked)),
    };
    let mut files = region_files(&folder);
    if files.is_empty() {
        return Err(without_regions(&folder));
    }
    let area = match asked {
        Some(area) => Some(area),
        None => default_area(&folder, &files, warnings)?,
    };
    let whole = |region: IVec2| {
        cells_of(region * REGION_SIDE).union(cells_of(region * REGION_SIDE + REGION_SIDE - 1))
    };
    files.retain(|&(region, _)| area.is_none_or(|area| area.intersection(whole(region)).is_some()));
    Ok((files.into_iter().map(|(_, path)| path).collect(), area))
}

fn without_regions(folder: &Path) -> FormatError {
    let has = |name: &str| fs::is_taken(&folder.join(name));
    match () {
        _ if has("db") => FormatError::unsupported("a Minecraft Bedrock world", "convert it to Java Edition"),
        _ if has("world.mt") => {
            FormatError::unsupported("a Luanti world", "export a build from it as a mesh")
        }
        _ if has("region") => {
            FormatError::unsupported("a Minecraft world without .mca files", "open it in a newer Minecraft")
        }
        _ => FormatError::io(folder)(std::io::Error::other("it is a folder, and holds no Minecraft world")),
    }
}

/// `None` for a world that is small enough. Otherwise the square around the spawn, or as near to that as it has land.
fn default_area(
    folder: &Path,
    files: &[(IVec2, PathBuf)],
    warnings: &mut Warnings,
) -> Result<Option<Region>> {
    let (spawn, mut extent, mut nearest) = (spawn(folder).unwrap_or_default(), None::<Region>, None::<IVec2>);
    for (region, path) in files {
        for cells in RegionFile::open(path)?.slots().map(|slot| cells_of(region * REGION_SIDE + slot)) {
            extent = Some(extent.map_or(cells, |extent| extent.union(cells)));
            let places = nearest.into_iter().chain([cells.min().to_ivec3().xz()]);
            nearest = places.min_by_key(|place| place.as_i64vec2().distance_squared(spawn.as_i64vec2()));
        }
    }
    let Some((extent, nearest)) =
        extent.zip(nearest).filter(|(extent, _)| extent.size().xz().max_element() > DEFAULT_SIDE.into())
    else {
        return Ok(None);
    };
    let (first, last) = (extent.min().to_ivec3(), extent.max().to_ivec3());
    let low = (nearest - DEFAULT_SIDE / 2).min(last.xz() + 1 - DEFAULT_SIDE).max(first.xz());
    let high = (low + DEFAULT_SIDE - 1).min(last.xz());
    warnings.add(format!(
        "the world reaches from x {} and z {} to x {} and z {}, and only --from {},-64,{} --to {},319,{} was read",
        first.x, first.z, last.x, last.z, low.x, low.y, high.x, high.y
    ));
    Ok(Some(Region::new(IVec3::new(low.x, first.y, low.y), IVec3::new(high.x, last.y, high.y))))
}

/// The x and z at which players start.
fn spawn(folder: &Path) -> Option<IVec2> {
    let (file, progress) = (files::read(&folder.join("level.dat"), |_, _| Ok(())).ok()?, Progress::new());
    let open = || Reader::new(Stream::new(&file, "", &progress));
    let root = outline(open()).ok()?;
    let data = root.get("Data")?;
    let number = |key| i32::try_from(data.get(key).and_then(Tag::as_integer)?).ok();
    // Since 1.21.9 it is an array.
    let from_array = || {
        let (array, mut reader) = (data.get("spawn")?.get("pos")?.as_deferred_array(INT_ARRAY)?, open());
        let numbers: [u8; 12] = reader.seek(array).and_then(|()| reader.stream.array()).ok()?;
        Some([0, 2].map(|axis| i32::from_be_bytes(numbers.as_chunks().0[axis])).into())
    };
    let spawn = number("SpawnX").zip(number("SpawnZ")).map(IVec2::from).or_else(from_array)?;
    Some(spawn.clamp(IVec2::splat(-1 << 25), IVec2::splat(1 << 25)))
}
