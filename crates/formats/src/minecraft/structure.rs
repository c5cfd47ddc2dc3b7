//! The `.nbt` files of structure blocks.

use glam::I64Vec3;

use super::Cells;
use super::nbt::{INT_ARRAY, LIST, Reader, Tag};
use super::state::not_in_palette;
use crate::error::{Result, damaged};
use crate::limits;

const INT: u8 = 3;

pub(super) fn read(root: &Tag, mut reader: Reader, cells: &mut Cells) -> Result<()> {
    let size = root.need("size", |tag| match tag.as_list()? {
        [x, y, z] => Some(I64Vec3::new(x.as_integer()?, y.as_integer()?, z.as_integer()?)),
        _ => None,
    })?;
    if size.min_element() < 0 {
        return Err(damaged(format!("its size is {size}")));
    }
    limits::checked_volume(size)?;
    let first_of_several = root.get("palettes").and_then(|palettes| palettes.as_list()?.first()?.as_list());
    let states = first_of_several.map_or_else(|| root.need("palette", Tag::as_list), Ok)?;
    let entries = cells.palette.entries(states)?;

    let blocks = root.need("blocks", |tag| tag.as_deferred_array(LIST))?;
    reader.seek(blocks)?;
    let mut key = Vec::new();
    for _ in 0..blocks.length {
        let (cell, index) = block(&mut reader, &mut key)?;
        if cell.min_element() < 0 || cell.cmpge(size).any() {
            return Err(damaged(format!("a block at {cell} lies outside its size, {size}")));
        }
        let entry = usize::try_from(index).ok().and_then(|index| entries.get(index));
        cells.canvas.set(cell.as_ivec3(), *entry.ok_or_else(|| not_in_palette(index))?)?;
    }
    Ok(())
}

fn block(reader: &mut Reader, key: &mut Vec<u8>) -> Result<(I64Vec3, i64)> {
    let (mut cell, mut index) = (None, None);
    while let Some(kind) = reader.next_entry(key)? {
        match (key.as_slice(), kind) {
            (b"pos", LIST | INT_ARRAY) => {
                let (kind, length) = if kind == LIST { reader.list_head()? } else { (INT, reader.length()?) };
                if length != 3 {
                    return Err(damaged(format!("a block's position has {length} coordinates")));
                }
                cell =
                    Some(I64Vec3::new(reader.integer(kind)?, reader.integer(kind)?, reader.integer(kind)?));
            }
            (b"state", _) => index = Some(reader.integer(kind)?),
            _ => reader.skip(kind, 3)?,
        }
    }
    cell.zip(index).ok_or_else(|| damaged("a block lacks its pos or its state"))
}
