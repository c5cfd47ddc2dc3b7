//! Whole games in the cube, with the mouse and the keys.

use tetravox::app::Headless;
use tetravox::prelude::*;

use super::mouse;
use crate::board::{Board, Square, WIDTH};
use crate::cube::{Cube, Stack};
use crate::duel::Duel;
use crate::piece::{Kind, Piece, Side};
use crate::rules::Rules;
use crate::tour::Tour;
use crate::{Mode, mode, set_up};

fn square(called: &str) -> Square {
    Board::empty(3, WIDTH).squares().find(|square| Cube::name(square) == called).unwrap()
}

/// From the usual start, unless some pieces are given.
fn duel(pieces: &[(&str, Side, Kind)]) -> Headless<Duel<Stack>> {
    let mut run = mouse::start(Stack::new());
    if !pieces.is_empty() {
        run.game_mut().chess.position.board.pieces =
            pieces.iter().map(|&(at, side, kind)| (square(at), Piece { side, kind })).collect();
    }
    run
}

fn click(run: &mut Headless<Duel<Stack>>, names: &str) {
    names.split(' ').for_each(|name| mouse::click(run, &square(name)));
}

#[test]
fn white_mates_in_four_and_takes_it_back() {
    let mut run = duel(&[]);
    click(&mut run, "Hd4");
    assert!(run.shows("It is White's turn"));
    click(&mut run, "Aa5 Aa3 Hd4 Ha1");
    run.click("Side by side").unwrap();
    run.wait(1.0).unwrap();
    click(&mut run, "Aa3 Db4");
    assert!(run.shows("Rook Aa3 cannot reach Db4") && run.shows("White to move"));
    click(&mut run, "Ha3 Gh5 Fh5 Ad4 Ae3 Fh5 Eh5 Ae3 He3");
    assert!(run.shows("Checkmate: White wins") && run.shows("Q Ae3–He3#"));
    click(&mut run, "He4 He3");
    assert!(run.shows("leave the king in check"));

    run.tap(Button::U).unwrap();
    assert!(
        run.shows("White to move") && run.game().chess.position.board.pieces.contains_key(&square("Ae3"))
    );
    run.click("New game").unwrap();
    assert!(run.game().chess.history.is_empty());
}

#[test]
fn a_pawn_captures_aslant_and_becomes_a_unicorn_that_checks() {
    let mut run = duel(&[
        ("Aa1", Side::White, Kind::King),
        ("Gd4", Side::White, Kind::Pawn),
        ("He4", Side::Black, Kind::Rook),
        ("Fg6", Side::Black, Kind::King),
    ]);
    click(&mut run, "Gd4 He4");
    assert!(run.game().chess.history.is_empty());
    run.click("Unicorn").unwrap();
    assert!(run.shows("Black is in check") && run.shows("Gd4×He4=U+"));
    run.click("Undo").unwrap();
    assert_eq!(run.game().chess.position.board.pieces[&square("He4")].kind, Kind::Rook);
}

#[test]
fn a_king_with_nowhere_to_go_is_stalemated() {
    let mut run = duel(&[
        ("Ga3", Side::White, Kind::King),
        ("Ac2", Side::White, Kind::Queen),
        ("Ga1", Side::White, Kind::Knight),
        ("Ha1", Side::Black, Kind::King),
        ("Aa1", Side::White, Kind::Rook),
    ]);
    click(&mut run, "Ac2 Hc2");
    assert!(run.shows("Stalemate"));
}

#[test]
fn the_tour_shows_seven_dimensions_and_follows_clicks() {
    let (app, stage) = set_up().unwrap();
    let mut run = app.headless(Tour::new(stage, 7)).unwrap();
    run.wait(0.1).unwrap();
    assert!(run.shows("Directions: 2186. Moves from here: 2186."));
    run.click("Unicorn").unwrap();
    assert!(run.shows("Directions: 280. Moves from here: 280."));

    let corner = vec![2, 0, 0, 2, 2, 0, 2];
    run.point_at(run.game().places()(&corner)).unwrap();
    run.tap(Button::MouseLeft).unwrap();
    // Two squares along each choice of three axes.
    assert_eq!((&run.game().square, run.game().moves.len()), (&corner, 2 * 35));
    run.click("2").unwrap();
    assert!(run.shows("Unicorn in 2 dimensions") && run.game().moves.is_empty());
}

#[test]
fn only_known_boards_and_two_to_seven_dimensions_are_taken() {
    let read = |line: &str| mode(&Vec::from_iter(line.split_whitespace().map(String::from))).ok();
    assert_eq!(
        ["", "--dimensions 2", "--dimensions 7", "--board fractal", "--board multiverse"].map(read),
        [Mode::Cube, Mode::Tour(2), Mode::Tour(7), Mode::Fractal, Mode::Multiverse].map(Some)
    );
    assert_eq!(["--dimensions 1", "--dimensions 8", "--dimensions", "7"].map(read), [None; 4]);
    assert_eq!(["--board", "--board round", "--board fractal --dimensions 3"].map(read), [None; 3]);
}
