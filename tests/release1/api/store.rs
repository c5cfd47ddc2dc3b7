use std::path::Path;
use std::thread::JoinHandle;
use std::time::Duration;

use tetravox::prelude::*;
use tetravox::store::{self, CheckReport, Fault, FilePart, Info, Options, StoreError, WorldFile};
use tetravox::world::WorldError;

use super::own_traits::SaltFlat;
use crate::folder::Folder;

fn name_at(world: &World, cell: [i32; 3]) -> &str {
    world.materials().name(world.read_block(cell).unwrap().material())
}

#[test]
fn a_file_has_what_was_saved_and_a_copy_has_the_rest_too() -> tetravox::Result<()> {
    let folder = Folder::new();
    let (path, copy) = (folder.path("home.tvx"), folder.path("copy.tvx"));
    let (mut world, file): (World, WorldFile) = store::create(&path, Flat::new())?;
    world.set_autosave(None::<Duration>);
    let brick = world.material("brick")?;
    world.set([0, 0, 0], brick)?;
    world.set_data("game.score", "42");
    world.save()?;
    world.set([1, 0, 0], brick)?;
    let copying: JoinHandle<Result<(), StoreError>> = file.save_copy(&world, &copy);
    copying.join().unwrap()?;
    assert!(file.path().ends_with("home.tvx") && file.knows_generator() && world.can_save());
    drop((world, file));

    let (saved, copied) = (store::open(&path)?.0, store::open_read_only(&copy)?.0);
    assert_eq!([name_at(&saved, [0, 0, 0]), name_at(&saved, [1, 0, 0])], ["brick", "air"]);
    assert_eq!((name_at(&copied, [1, 0, 0]), copied.can_save()), ("brick", false));
    let info: Info = store::info(&path)?;
    assert_eq!((info.format, info.chunks, &*info.generator.name), (store::FORMAT_VERSION, 1, "flat"));
    assert!(info.data_keys.contains(&"game.score".into()) && info.materials.contains(&"brick".into()));
    assert!(info.bounds.unwrap().contains([0, 0, 0]) && info.custom_materials.is_empty());
    Ok(())
}

#[test]
fn a_game_opens_its_save_with_its_own_generator() -> tetravox::Result<()> {
    let folder = Folder::new();
    let path = folder.path("game.tvx");
    for visits in [None, Some(b"1".to_vec())] {
        let (mut world, _) = Options::new().open_or_create(&path, SaltFlat::default())?;
        assert_eq!(world.data("visits")?, visits);
        world.set_data("visits", "1");
        world.save()?;
    }
    let (world, _) = Options::new().generator(SaltFlat::default()).open_read_only(&path)?;
    assert_eq!(name_at(&world, [0, -1, 0]), "#fafaf0");
    let (world, file) = store::open_read_only(&path)?;
    assert!(!file.knows_generator());
    assert!(matches!(world.read_block([0, -1, 0]), Err(WorldError::Unavailable { .. })));
    let error = Options::new().open_or_create(&path, Void::new()).unwrap_err();
    assert!(matches!(error.fault(), Fault::OtherGenerator(_)));
    Ok(())
}

#[test]
fn a_refusal_tells_its_kind_and_its_file() {
    let folder = Folder::new();
    let refusal = |name| store::open(folder.path(name)).unwrap_err();
    let missing: StoreError = refusal("missing.tvx");
    let (fault, path): (&Fault, &Path) = (missing.fault(), missing.path());
    assert!(matches!(fault, Fault::Missing) && path.ends_with("missing.tvx"));
    assert!(matches!(refusal("settings.toml").fault(), Fault::Foreign));
    assert!(matches!(
        store::create(folder.path("world.tvx"), Void::new()).unwrap_err().fault(),
        Fault::Exists
    ));
    let _writer = store::open(folder.path("world.tvx")).unwrap();
    assert!(matches!(refusal("world.tvx").fault(), Fault::InUse));
}

#[test]
fn a_damaged_chunk_is_named_and_repair_gives_it_back_to_the_generator() -> Result<(), StoreError> {
    let folder = Folder::new();
    let path = folder.path("damaged.tvx");
    let report: CheckReport = store::check(&path)?;
    assert!(
        report.damage.iter().any(|damage| damage.is_lost && damage.part == FilePart::Chunk([0; 3].into()))
    );
    assert!(store::open_read_only(&path)?.0.read_block([0, 0, 0]).is_err());

    assert!(store::repair(&path)?.backup.unwrap().exists());
    assert!(store::check(&path)?.damage.is_empty());
    let (world, _) = store::open(&path)?;
    assert_eq!([name_at(&world, [0, 0, 0]), name_at(&world, [40, 0, 0])], ["air", "gold"]);
    Ok(())
}
