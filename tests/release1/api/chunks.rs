use tetravox::chunk::{
    CHUNK_SIZE, ColumnPos, Crossing, LocalPos, MaterialError, Neighbourhood, Opacity, Side, Texture,
    nearest_name, neighbours,
};
use tetravox::glam::{I64Vec3, UVec3};
use tetravox::materials::{Image, ImageError, builtin};
use tetravox::prelude::*;

use super::down_from;

fn stone_and_water() -> [Material; 2] {
    let materials: Materials = builtin();
    ["stone", "water"].map(|name| materials.get(name).unwrap())
}

#[test]
fn cells_lie_in_chunks_of_32() {
    let cell = CellPos { x: -1, y: 33, z: 64 };
    assert_eq!((CHUNK_SIZE, LocalPos::COUNT, CellPos::LIMIT), (32, 32_768, 1 << 30));
    assert_eq!(
        (cell.chunk(), cell.chunk().column()),
        (ChunkPos { x: -1, y: 1, z: 2 }, ColumnPos { x: -1, z: 2 })
    );
    assert_eq!((cell.local().to_ivec3(), cell.local().index()), (IVec3::new(31, 1, 0), 1055));
    assert_eq!((cell.chunk().cell(cell.local()), cell.chunk().origin()), (cell, CellPos::new(-32, 32, 64)));
    assert_eq!((CellPos::containing(cell.center()), cell.corner()), (cell, DVec3::new(-1.0, 33.0, 64.0)));
    assert_eq!((cell + IVec3::ONE) - cell, IVec3::ONE);
    assert!(cell.is_in_world() && !CellPos::from([i32::MAX, 0, 0]).is_in_world());
    assert_eq!(neighbours().filter(|&step| step != IVec3::ZERO).count(), 26);
}

#[test]
fn a_region_includes_both_corners_in_either_order() {
    let region = Region::new([2, 0, 1], [-1, 1, 0]);
    assert_eq!((region.min(), region.max()), (CellPos::new(-1, 0, 0), CellPos::new(2, 1, 1)));
    assert_eq!((region.size(), region.volume(), region.cells().count()), (I64Vec3::new(4, 2, 2), 16u128, 16));
    assert_eq!((region.chunk_count(), region.chunks().count(), region.by_chunk().count()), (2, 2, 2));
    assert!(region.contains([2, 1, 1]) && !region.contains([3, 1, 1]));
    assert_eq!(region.grown(1).intersection(region), Some(region));
    assert_eq!(region.moved(IVec3::Y * 9).intersection(region), None);
    assert_eq!(region.union(CellPos::new(5, 5, 5).into()), Region::new([-1, 0, 0], [5, 5, 5]));
}

#[test]
fn a_block_has_one_spelling() {
    let [stone, water] = stone_and_water();
    let shore = Block::filled(Shape::SLOPE, stone, water);
    assert_eq!((shore.shape(), shore.material(), shore.fill()), (Shape::SLOPE, stone, water));
    assert_eq!(Block::filled(Shape::SLOPE.inverted(), water, stone), shore);
    assert_eq!(Block::filled(Shape::SLOPE, stone, stone), Block::cube(stone));
    assert_eq!((Block::new(Shape::AIR, stone), Block::default()), (Block::AIR, Block::AIR));
    assert_eq!((shore.parts().count(), shore.shape_where(Material::is_solid)), (2, Shape::SLOPE));
    assert!(shore.is_shaped() && !shore.is_air() && !shore.glows());
}

#[test]
fn a_chunk_holds_blocks_and_gives_them_as_runs() {
    let stone = Block::from(stone_and_water()[0]);
    let mut chunk = Chunk::from_fn(|cell: LocalPos| if cell.to_ivec3().y == 0 { stone } else { Block::AIR });
    let runs: Vec<(Block, usize)> = chunk.runs();
    assert_eq!(runs, [(stone, 1024), (Block::AIR, 31_744)]);
    assert!(Chunk::from_runs(&runs) == Some(chunk.clone()) && Chunk::from_runs(&runs[..1]).is_none());
    assert_eq!(chunk.set(LocalPos::wrapping(IVec3::ZERO), Block::AIR), stone);
    assert_eq!((chunk.count(), chunk.occupied().count(), chunk.blocks().len()), (1023, 1023, 32_768));
    assert_eq!((chunk.as_uniform(), Chunk::uniform(stone).as_uniform()), (None, Some(stone)));

    let around = Neighbourhood::from_fn(|step| if step.y < 0 { Chunk::uniform(stone) } else { Chunk::AIR });
    assert_eq!((around.block(IVec3::NEG_Y), around.center().count()), (stone, 0));
}

#[test]
fn a_grid_is_filled_pasted_and_turned() {
    let [stone, water] = stone_and_water();
    let (slope, turn) = (Block::new(Shape::SLOPE, stone), Symmetry::turn(Axis::Y));
    let mut grid = Grid::new([40, 2, 3]);
    assert_eq!((grid.set([39, 0, 0], slope), grid.set([40, 0, 0], slope)), (Some(Block::AIR), None));
    grid.fill(Region::new([0, 1, 0], [1, 1, 0]), water);
    grid.paste([5, 0, 1], &Grid::from_fn([2, 1, 1], |_| stone.into()));
    assert_eq!((grid.blocks().count(), grid.get([6, 0, 1])), (5, stone.into()));
    let turned: Grid = grid.transformed(turn);
    assert_eq!((turned.size(), turned.get([0, 0, 0])), (UVec3::new(3, 2, 40), slope.transformed(turn)));
    assert!(turned.transformed(turn.inverse()) == grid);
}

#[test]
fn a_ray_is_traced_through_chunks_of_ones_own() {
    let stone = stone_and_water()[0];
    let chunks = |at: ChunkPos| Ok::<_, ()>(if at.y < 0 { Chunk::uniform(stone.into()) } else { Chunk::AIR });
    let ray = down_from([0.3, 40.0, 0.6]);
    let hit: Crossing = ray.trace(99.0, chunks, |crossing| crossing.into.is_solid()).unwrap().unwrap();
    assert_eq!(
        (hit.cell, hit.normal, hit.from, hit.into),
        ([0, -1, 0].into(), DVec3::Y, Material::AIR, stone)
    );
    super::assert_near(ray.at(hit.distance), [0.3, 0.0, 0.6]);
    assert_eq!(Ray::new([0.0; 3], [0.0; 3]), None);
}

#[test]
fn materials_are_added_found_and_replaced_by_name() -> Result<(), MaterialError> {
    let mut materials = Materials::new();
    let mut mist: MaterialDef = MaterialDef::colored("mist", [1, 2, 3]);
    (mist.opacity, mist.liquid, mist.light) = (Opacity::Translucent, true, [0, 4, 0]);
    let added: Material = materials.add(mist.clone())?;
    assert!(added.is_translucent() && added.is_liquid() && added.glows() && !added.is_solid());
    assert_eq!((materials.get("MIST")?, materials.name(added)), (added, "mist"));
    assert_eq!(materials.at(added.index()), Some((added, &mist)));

    let other = MaterialDef::colored("mist", [9, 9, 9]);
    assert!(matches!(materials.add(other.clone()), Err(MaterialError::Taken(_))));
    let replaced = materials.replace(other)?;
    assert_eq!(materials.definition(replaced).unwrap().color, [9, 9, 9, 255]);
    let orange = materials.resolve("#FF8000")?;
    assert_eq!((materials.name(orange), orange.is_opaque()), ("#ff8000", true));

    assert!(
        matches!(materials.get("mits"), Err(MaterialError::Unknown { nearest, .. }) if nearest == "mist")
    );
    assert!(matches!(materials.add(MaterialDef::colored("a b", [0; 3])), Err(MaterialError::Invalid { .. })));
    assert_eq!(nearest_name("stne", ["water", "stone"]), Some("stone"));
    Ok(())
}

#[test]
fn a_texture_is_painted_in_code() -> Result<(), ImageError> {
    let image = Image::from_fn(2, 1, |x: u32, _: u32| [x as u8, 5, 6, 255])?;
    let texture: Texture = image.to_texture();
    let painted = MaterialDef::textured("painted", Texture::from_png(texture.png().to_vec()));
    let read = Image::decode(painted.texture(Side::Wall).unwrap())?;
    assert_eq!((read.width(), read.height(), read.pixels()), (2, 1, &[[0, 5, 6, 255], [1, 5, 6, 255]][..]));
    assert!(Image::decode(&Texture::from_png(&b"no picture"[..])).is_err());
    assert_eq!([DVec3::Y, DVec3::X, DVec3::NEG_Y].map(Side::of), [Side::Top, Side::Wall, Side::Bottom]);
    Ok(())
}
