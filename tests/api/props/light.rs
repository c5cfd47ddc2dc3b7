use super::{built, run};

#[test]
fn daylight_passes_bars_and_fences_and_an_open_door_but_not_a_shut_one() {
    let room = "fill -3 -1 -5 3 3 0 brick\nfill -2 0 -4 2 2 -1 air";
    for name in ["bars", "fence", "pane", "window"] {
        let mut world = built(&format!("{room}\nprop 0 1 0 {name}"));
        assert_eq!(world.light([0, 1, -1]).unwrap().sky(), 13, "{name}");
    }
    let mut world = built(&format!("{room}\nprop 0 0 0 door"));
    assert_eq!(world.light([0, 1, -1]).unwrap().sky(), 0);
    run(&mut world, "use 0 0 0");
    assert_eq!(world.light([0, 1, -1]).unwrap().sky(), 13);
}

#[test]
fn torches_and_lanterns_shine_until_they_are_removed() {
    for name in ["torch", "lantern", "candle", "campfire"] {
        let mut world = built(&format!("prop 0 0 0 {name}"));
        let [near, far] = [1, 3].map(|x| world.light([x, 0, 0]).unwrap().rgb()[0]);
        assert!(near > 6 && far == near - 2, "{name}: {near} and {far}");
        run(&mut world, "set 0 0 0 air");
        assert_eq!(world.light([1, 0, 0]).unwrap().rgb(), [0; 3]);
    }
}
