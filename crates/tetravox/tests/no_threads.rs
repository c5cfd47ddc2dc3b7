//! The engine without threads. It is a program of its own, so that no other test starts any.

use std::time::Duration;

use tetravox::console::Console;
use tetravox::prelude::*;
use tetravox::remesh::{MeshEvent, WorldMeshes};
use tetravox::scene::{Looks, Size, Tracer};
use tetravox::store;
use tetravox::world::Workers;

/// Threads are numbered in the order in which they start, and this starts one.
fn next_thread_number() -> u64 {
    let id = std::thread::spawn(|| std::thread::current().id()).join().unwrap();
    format!("{id:?}").trim_matches(|letter: char| !letter.is_ascii_digit()).parse().unwrap()
}

#[test]
fn loading_meshing_commands_saves_and_copies_all_run_within_updates() -> tetravox::Result<()> {
    let (folder, first_thread) = (tempfile::tempdir().unwrap(), next_thread_number());
    let options = || store::Options::new().workers(Workers::without_threads(Duration::from_millis(4)));
    let (mut world, file) = options().create(folder.path().join("world"), Hills::new(1))?;
    let (mut meshes, mut console) = (WorldMeshes::new(&mut world), Console::new());
    let mut view = View::new(Camera::new([0.0, 30.0, 0.0]));
    view.distance = 400.0;
    world.add_viewer(Area::sphere(view.camera.position, 48.0));
    world.set_autosave(Some(Duration::ZERO));

    let (mut frames, mut levels) = (0, [0; 6]);
    let mut play_until = |world: &mut World, is_done: &dyn Fn(&World, &WorldMeshes) -> bool| loop {
        world.update();
        meshes.update(world, &view);
        for event in meshes.drain() {
            let MeshEvent::Ready(mesh) = event else { continue };
            levels[usize::from(mesh.node().level())] += 1;
        }
        frames += 1;
        assert!(frames < 100_000);
        if is_done(world, &meshes) {
            break;
        }
    };
    let command = console.start::<Vec<u8>>(&world, "fill -90 40 -90 90 41 90 brick")?.unwrap();
    assert!(!command.is_finished());
    play_until(&mut world, &|_, _| command.is_finished());
    console.finish(&mut world, command).1?;
    let copy = file.start_copy(&world, folder.path().join("copy"));
    play_until(&mut world, &|world, meshes| {
        copy.is_finished() && !world.has_unsaved_changes() && world.pending_columns() + meshes.pending() == 0
    });
    copy.wait()??;
    Tracer::new(&Looks::new(world.materials())).world(&world, &view, Size::new(32, 32)?, || ());

    assert!(frames > 5 && levels[..3].iter().all(|&count| count > 0), "{frames} frames, {levels:?}");
    for name in ["world", "copy"] {
        let (saved, _) = options().open_read_only(folder.path().join(name))?;
        assert_eq!(saved.materials().name(saved.read_block([90, 41, 90])?.material()), "brick");
    }
    assert_eq!(next_thread_number(), first_thread + 1);
    Ok(())
}
