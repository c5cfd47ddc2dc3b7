//! Sums up what the generators and a folder of materials give, in its page's title. The browser test holds
//! those sums to the ones that it prints on a desktop.

use std::hash::{DefaultHasher, Hasher};

use tetravox::materials::{builtin, load_folder};
use tetravox::prelude::*;
use tetravox::terrain::Preset;

fn fingerprint(preset: Preset) -> tetravox::Result<u64> {
    let (world, mut hasher) = (World::new(preset.generator(7))?, DefaultHasher::new());
    for [x, z] in [[0, 0], [-900, 340], [5000, -7000], [1 << 29, -(1 << 29)]] {
        let top = *world.generator().skyline(CellPos::new(x, 0, z).chunk().column()).end();
        let region = Region::new([x - 40, top - 120, z - 40], [x + 40, top, z + 40]);
        let blocks = world.read_region(region)?;
        for block in region.cells().filter_map(|cell| blocks.block(cell)) {
            let names = [block.material(), block.fill()].map(|material| world.materials().name(material));
            hasher.write(format!("{names:?} {}", block.solid()).as_bytes());
        }
    }
    Ok(hasher.finish())
}

fn main() -> tetravox::Result<()> {
    let warnings = load_folder("assets/materials", &mut builtin())?;
    let sums = Preset::ALL.iter().map(|&preset| Ok(format!("{preset} {:x}", fingerprint(preset)?)));
    let title =
        format!("{}, {} warnings", sums.collect::<tetravox::Result<Vec<_>>>()?.join(", "), warnings.len());
    if tetravox::web::IS_BROWSER {
        return App::new(World::new(Void::new())?).title(title).run();
    }
    println!("{title}");
    Ok(())
}
