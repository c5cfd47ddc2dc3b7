//! Fractal chess: a whole game, the zoom, and the moves against the judge.

use tetravox::app::Headless;
use tetravox::prelude::*;
use tetravox::terrain::Dice;

use super::judge::{fits, is_double_step};
use super::mouse::{self, file_and_rank};
use crate::board::{Board, Space, Square};
use crate::chess::Chess;
use crate::duel::Duel;
use crate::flat;
use crate::fractal::{Fractal, Nest};
use crate::layout::Layout;
use crate::piece::{Kind, Piece, Side};
use crate::rules::Rules;

type Run = Headless<Duel<Nest>>;

/// From a name such as F3-A7.
fn square(name: &str) -> Square {
    name.split('-').flat_map(file_and_rank).collect()
}

fn in_view(run: &Run, name: &str) -> Square {
    [run.game().layout.zoom.board(), square(name)].concat()
}

/// Clicks squares of the board in view.
fn click(run: &mut Run, names: &str) {
    names.split(' ').for_each(|name| mouse::click(run, &in_view(run, name)));
}

/// Turns the wheel over a square of the board in view.
fn scroll(run: &mut Run, name: &str, notches: f64) {
    mouse::point(run, &in_view(run, name));
    run.context().input.scroll(notches);
    run.wait(0.6).unwrap();
}

/// Shows a board at once, to spare the frames of the flight out and in.
fn visit(run: &mut Run, board: Square) {
    let zoom = &mut run.game_mut().layout.zoom;
    zoom.go_to(board);
    (0..2).for_each(|_| zoom.glide(1.0));
}

#[test]
fn a_knight_is_lifted_twice_and_captures_the_king_on_prime() {
    let mut run = mouse::start(Nest::new().unwrap());
    scroll(&mut run, "E8", 6.0);
    scroll(&mut run, "E8", 6.0);
    assert!(run.shows("Prime-E8-E8") && run.shows("Black's pieces here may also move like a king"));
    click(&mut run, "B1 B3");
    assert!(run.shows("Knight Prime-E8-E8-B1 cannot reach Prime-E8-E8-B3"));
    run.click("Lift").unwrap();
    assert!(run.shows("Black still has a king on Prime-E8-E8"));
    click(&mut run, "C3");

    // Under Black's queen, a pawn moves like one.
    scroll(&mut run, "E4", -12.0);
    scroll(&mut run, "D8", 6.0);
    click(&mut run, "E7 E2");
    assert!(run.shows("Prime-D8: E7×E2"));
    visit(&mut run, square("E8-E8"));
    click(&mut run, "C3 B5");
    visit(&mut run, square("D8"));
    click(&mut run, "E2 E1");
    run.click("Rook").unwrap();
    assert!(!run.game().chess.position.has_king(&square("D8"), Side::White));
    visit(&mut run, square("E8-E8"));
    click(&mut run, "B5 C7");

    visit(&mut run, square("D8"));
    click(&mut run, "E1");
    run.click("Lift").unwrap();
    assert!(run.shows("your own piece stands on Prime-D8"));
    run.tap(Button::O).unwrap();
    run.wait(0.6).unwrap();
    click(&mut run, "E7 E5");
    visit(&mut run, square("E8-E8"));
    click(&mut run, "C7 E8");
    visit(&mut run, square(""));
    click(&mut run, "D8 H4");

    visit(&mut run, square("E8-E8"));
    click(&mut run, "E8");
    mouse::click(&mut run, &square("E8-E8"));
    assert!(run.shows("Prime-E8-E8: N E8 lifted+") && run.shows("Black is in check"));
    visit(&mut run, square("D8"));
    click(&mut run, "E1");
    run.click("Lift").unwrap();
    assert_eq!(
        run.game().chess.position.piece(&square("D8")),
        Some(Piece { side: Side::Black, kind: Kind::Rook })
    );

    run.click("Boards in play").unwrap();
    run.click("Prime-E8").unwrap();
    run.wait(1.1).unwrap();
    click(&mut run, "E8");
    run.click("Lift").unwrap();
    assert!(run.shows("King captured: White wins"));
    click(&mut run, "A7 A6");
    assert!(run.shows("The game is over") && run.game().chess.history.len() == 11);
    run.tap(Button::U).unwrap();
    assert!(run.shows("White to move"));
    run.click("New game").unwrap();
    run.wait(0.6).unwrap();
    assert!(run.game().chess.position.played.is_empty() && run.game().layout.zoom.board().is_empty());
}

#[test]
fn a_board_four_hundred_deep_lies_exactly_where_prime_did() {
    let mut run = mouse::start(Nest::new().unwrap());
    let spot = |run: &Run| run.game().layout.spot(&in_view(run, "H8")).unwrap();
    let on_prime = spot(&run);
    visit(&mut run, square("F3-A7").repeat(200));
    assert_eq!(spot(&run), on_prime);
    click(&mut run, "E2 E4");
    assert!(run.shows("Prime-(396 more)-F3-A7-F3-A7: E2–E4"));
    assert_eq!(run.game().chess.position.played.len(), 1);

    let next = in_view(&run, "C5");
    mouse::point(&mut run, &next);
    run.tap(Button::MouseRight).unwrap();
    run.wait(0.6).unwrap();
    assert!(run.shows("Prime-(397 more)-A7-F3-A7-C5"));
}

fn may_go(fractal: &Fractal, from: &Square, to: &Square) -> bool {
    let (piece, met, above) =
        (fractal.piece(from).unwrap(), fractal.piece(to), from[..from.len() - 2].to_vec());
    if *to == above {
        let enemy_king = Some(Piece { side: piece.side.other(), kind: Kind::King });
        let is_won =
            Board::empty(2, 8).squares().all(|at| fractal.piece(&[above.clone(), at].concat()) != enemy_king);
        return !to.is_empty() && is_won && met.is_none_or(|met| met.side != piece.side);
    }
    let mut ways =
        [Some(piece), fractal.piece(&above)].into_iter().flatten().filter(|way| way.side == piece.side);
    let is_free = |passed: &Square| fractal.piece(passed).is_none();
    ways.any(|way| fits(way, from, to, met, is_free) || is_double_step(way, from, to, is_free))
}

#[test]
fn a_random_game_has_the_judges_moves() {
    let (mut chess, mut dice) = (Chess::<Fractal>::new(), Dice::new(3));
    let boards = ["", "D1", "B8", "D1-A8", "D1-D8"].map(square);
    let mut lifts = 0;
    while chess.history.len() < 120 && !chess.standing.is_over() {
        let (fractal, board) = (&chess.position, &boards[dice.below(boards.len())]);
        let mut all = Vec::new();
        for (from, _) in
            flat::pieces(board, fractal.board(board)).iter().filter(|(_, piece)| piece.side == fractal.turn())
        {
            let squares = Board::empty(2, 8).squares().map(|at| [board.clone(), at].concat());
            let mut judged =
                Vec::from_iter(squares.chain([board.clone()]).filter(|to| may_go(fractal, from, to)));
            judged.sort();
            assert_eq!(chess.moves(from), judged, "from {from:?}");
            all.extend(judged.into_iter().map(|to| (from.clone(), to)));
        }
        if !all.is_empty() {
            // Lifts would seldom come up if kings were not hunted.
            let is_prize =
                |to: &Square| to == board || fractal.piece(to).is_some_and(|met| met.kind == Kind::King);
            let captures = Vec::from_iter(all.iter().filter(|(_, to)| fractal.piece(to).is_some()));
            let random = if captures.is_empty() {
                &all[dice.below(all.len())]
            } else {
                captures[dice.below(captures.len())]
            };
            let (from, to) = all.iter().find(|(_, to)| is_prize(to)).unwrap_or(random);
            lifts += usize::from(to == board);
            chess.play(from, to, Kind::Queen).unwrap();
        }
    }
    assert!(lifts > 0 && chess.history.len() > 50, "{lifts} lifts in {} moves", chess.history.len());
}
