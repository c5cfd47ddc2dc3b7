//! Playing any of the games with the mouse, without a window.

use tetravox::app::Headless;
use tetravox::prelude::*;

use crate::board::Square;
use crate::duel::Duel;
use crate::layout::Layout;
use crate::rules::Rules;
use crate::set_up;

pub(super) fn start<L: Layout>(layout: L) -> Headless<Duel<L>> {
    let (app, stage) = set_up().unwrap();
    let mut run = app.headless(Duel::new(stage, layout)).unwrap();
    run.frame().unwrap();
    run
}

/// Points at a square, looking higher and higher over it until nothing is in the way.
pub(super) fn point<L: Layout>(run: &mut Headless<Duel<L>>, wanted: &Square) {
    let is_found = (0..16).any(|tenths| {
        let spot = run.game().layout.stand(wanted).unwrap();
        run.point_at(spot.above(0.1 * f64::from(tenths))).unwrap();
        run.game().pointed.as_ref() == Some(wanted)
    });
    assert!(is_found, "{} is hidden", L::Rules::name(wanted));
}

pub(super) fn click<L: Layout>(run: &mut Headless<Duel<L>>, wanted: &Square) {
    point(run, wanted);
    run.tap(Button::MouseLeft).unwrap();
}

/// The file and the rank of a name such as e4 or E4.
pub(super) fn file_and_rank(name: &str) -> Square {
    name.to_lowercase().bytes().zip(*b"a1").map(|(letter, first)| i32::from(letter - first)).collect()
}
