use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use glam::IVec3;
use tetravox_chunk::{Block, PlacedProp, Region};
use tetravox_edit::{Action, ActionError, Editor};
use tetravox_simulation::{SimulationError, Trigger};

use crate::{Bench, assert_near};

#[test]
fn a_scheduled_tick_comes_once_and_on_time() {
    let mut bench = Bench::new();
    let (sender, calls) = mpsc::channel();
    bench.simulation.on(Trigger::Scheduled, bench.stone, move |update| {
        sender.send((update.tick(), update.cell().x))?;
        if update.cell().x == 0 {
            update.schedule([1, 0, 0], 5)?;
        }
        Ok(())
    });
    bench.fill([0, 0, 0], [1, 0, 0], bench.stone);
    [9, 3, 4].into_iter().for_each(|ticks| bench.simulation.schedule([0, 0, 0], ticks).unwrap());
    bench.simulation.schedule([0, 1, 0], 1).unwrap();
    bench.tick(20);
    assert_eq!(Vec::from_iter(calls.try_iter()), [(2, 0), (7, 1)]);
}

#[test]
fn a_neighbour_hears_of_an_edit_across_a_chunk_border_and_of_water() {
    let mut bench = Bench::new();
    let [lamp, brick] = ["lamp", "brick"].map(|name| bench.world.material(name).unwrap());
    bench.fill([0, 0, 0], [0, 0, 9], brick);
    bench.tick(1);
    bench.simulation.on(Trigger::Neighbour, brick, move |update| Ok(update.set(update.cell(), lamp)?));
    bench.world.set([-1, 0, 0], bench.stone).unwrap();
    bench.tick(3);
    assert_eq!(
        [2, 3].map(|z| bench.world.block([0, 0, z]).unwrap().material()),
        [lamp, brick],
        "one block in a tick"
    );

    let mut wet = Bench::new();
    wet.world.set([3, 0, 0], brick).unwrap();
    wet.tick(1);
    wet.simulation.on(Trigger::Neighbour, brick, move |update| Ok(update.set(update.cell(), lamp)?));
    wet.world.set([0, 0, 0], wet.water).unwrap();
    wet.tick(20);
    assert_eq!(wet.world.block([3, 0, 0]), Some(lamp.into()));
}

#[test]
fn random_ticks_come_at_their_rate_and_ripen_crops() {
    let mut bench = Bench::new();
    let (wheat, brick) = (bench.world.prop("wheat").unwrap(), bench.world.material("brick").unwrap());
    let seedling = bench.world.materials().prop_block(PlacedProp::new(wheat).in_state(1));
    bench.fill([0, 0, 0], [19, 0, 19], seedling);
    bench.fill([0, 5, 0], [7, 5, 7], brick);
    let (sender, calls) = mpsc::channel();
    bench.simulation.on(Trigger::Random, brick, move |_| Ok(sender.send(())?));
    bench.tick(3072);
    assert_near(calls.try_iter().count() as f64, 64.0 * 3.0, 45.0);
    let ripe = bench
        .world
        .blocks(Region::new([0; 3], [19, 0, 19]))
        .unwrap()
        .filter(|(_, block)| block.prop().unwrap().state() == 0);
    // Three or more events of a Poisson process whose mean is 3.
    assert_near(ripe.count() as f64 / 400.0, 0.577, 0.08);
}

#[test]
fn a_callback_that_fails_is_an_error_and_changes_nothing() {
    let mut bench = Bench::new();
    let stone = bench.stone;
    bench.fill([0, 0, 0], [2, 0, 0], stone);
    bench.simulation.on(Trigger::Scheduled, stone, move |update| {
        update.set(update.cell() + IVec3::Y, stone)?;
        match update.cell().x {
            0 => panic!("on purpose"),
            1 => (0..).try_for_each(|z| update.set([1, 5, z], stone)).map_err(Into::into),
            _ => Ok(()),
        }
    });
    for (x, cause) in [(0, "0,0,0 failed: it panicked: on purpose"), (1, "at most 4,096")] {
        [x, 2].into_iter().for_each(|x| bench.simulation.schedule([x, 0, 0], 1).unwrap());
        let error = bench.simulation.tick(&mut bench.world).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(
        Vec::from_iter(bench.world.blocks(Region::new([0, 1, 0], [2, 9, 9])).unwrap()),
        [([2, 1, 0].into(), stone.into())]
    );
}

#[test]
fn a_callback_that_never_returns_is_left_behind() {
    let (mut bench, may_end) = (Bench::new(), Arc::new(AtomicBool::new(false)));
    let (stone, is_over) = (bench.stone, may_end.clone());
    bench.simulation.on(Trigger::Neighbour, stone, move |_| {
        while !is_over.load(Ordering::Relaxed) {
            std::thread::sleep(Duration::from_millis(5));
        }
        Ok(())
    });
    bench.simulation.set_time_limit(Duration::from_millis(50));
    bench.world.set([0, 5, 0], stone).unwrap();
    assert!(
        matches!(bench.simulation.tick(&mut bench.world), Err(SimulationError::TimedOut(cell)) if cell.y == 5)
    );
    bench.world.set([0, 6, 0], stone).unwrap();
    bench.settle(3);
    may_end.store(true, Ordering::Relaxed);
}

#[test]
fn a_guard_refuses_a_whole_action_with_its_reason() {
    let (Bench { mut world, stone, .. }, mut editor) = (Bench::new(), Editor::new());
    world.set([50, 0, 50], stone).unwrap();
    editor.set_guard(move |_, _, change| match change.before.material() {
        material if material == stone => Err("stone is too hard".into()),
        _ if change.cell.y == 9 => panic!("on purpose"),
        _ => Ok(()),
    });
    let brick = world.material("brick").unwrap();
    let mut fill = |from, to| {
        editor.perform(&mut world, &Action::Fill { region: Region::new(from, to), block: Block::cube(brick) })
    };
    assert!(
        matches!(fill([0, 0, 0], [99, 0, 99]), Err(ActionError::Refused(reason)) if reason == "stone is too hard")
    );
    assert!(fill([0, 9, 0], [0, 9, 0]).unwrap_err().to_string().contains("panicked: on purpose"));
    assert_eq!(fill([0, 0, 0], [9, 0, 9]).unwrap().cell_count(), 100);
}
