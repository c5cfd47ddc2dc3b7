//! Multiverse chess: whole games, the map, and the moves against the judge.

use std::rc::Rc;

use tetravox::app::Headless;
use tetravox::prelude::*;
use tetravox::terrain::Dice;

use super::judge::{fits, is_double_step};
use super::mouse::{self, file_and_rank};
use crate::board::{Space, Square};
use crate::chess::Chess;
use crate::duel::Duel;
use crate::flat;
use crate::layout::Layout;
use crate::multiverse::{Map, Multiverse};
use crate::piece::{Kind, Piece, Side};
use crate::rules::{Rules, Standing};

type Run = Headless<Duel<Map>>;

/// Clicks squares of one timeline and turn, on the board of the side to move.
fn click(run: &mut Run, line: i32, turn: i32, names: &str) {
    run.wait(0.1).unwrap();
    let ply = 2 * (turn - 1) + run.game().chess.position.turn() as i32;
    names.split(' ').for_each(|name| mouse::click(run, &[vec![ply, line], file_and_rank(name)].concat()));
}

#[test]
fn a_knight_starts_a_timeline_and_a_queen_mates_the_king_of_three_turns_ago() {
    let mut run = mouse::start(Map::new());
    click(&mut run, 0, 1, "e2 e4");
    click(&mut run, 0, 1, "f7 f6");
    click(&mut run, 0, 1, "d2");
    assert!(run.shows("That board is not yours to play"));
    click(&mut run, 0, 2, "g1");
    click(&mut run, 0, 1, "f3");
    assert!(run.shows("Knight L0 T2 g1 cannot reach L0 T1 f3"));
    click(&mut run, 0, 1, "g3");
    assert!(run.shows("L0 T2: N g1–L0 T1 g3") && run.shows("Still to play: L0, L1"));
    assert_eq!(run.game().chess.position.piece(&vec![1, 1, 6, 2]).unwrap().kind, Kind::Knight);

    click(&mut run, 0, 2, "e7 e6");
    assert!(run.shows("Black to move") && run.shows("Still to play: L1"));
    click(&mut run, 1, 1, "e7 e6");
    click(&mut run, 0, 3, "a2 a3");
    click(&mut run, 1, 2, "b2 b3");

    // From the end of one timeline to the end of the other plays both, and starts no third.
    click(&mut run, 0, 3, "d8");
    click(&mut run, 1, 2, "e7");
    assert!(run.shows("White to move") && run.game().chess.position.timelines.len() == 2);

    click(&mut run, 1, 3, "h2 h3");
    click(&mut run, 0, 4, "d1 h5");
    assert!(run.shows("Checkmate: White wins") && run.shows("Q d1–h5#"));
    click(&mut run, 0, 4, "g7 g6");
    assert!(run.shows("the king on L0 T2 e8 in check from L0 T5 h5"));
    click(&mut run, 1, 3, "a7 a6");
    assert!(run.shows("The game is over") && run.game().chess.history.len() == 10);

    (0..8).for_each(|_| run.tap(Button::U).unwrap());
    assert!(run.shows("White to move") && run.game().chess.position.timelines.len() == 1);
}

/// Plays on the first timeline, and tells how the last move left things.
fn play(moves: &str) -> Result<Standing, String> {
    let mut chess = Chess::<Multiverse>::new();
    for (ply, names) in (0..).zip(moves.split(' ')) {
        let [from, to] = [&names[..2], &names[2..]].map(|name| [vec![ply, 0], file_and_rank(name)].concat());
        chess.play(&from, &to, Kind::Queen)?;
    }
    Ok(chess.standing)
}

#[test]
fn a_check_can_be_blocked_unless_it_reaches_into_the_past() {
    assert_eq!(play("e2e4 f7f6 d1h5"), Ok(Standing::Check));
    assert!(play("e2e4 f7f6 d1h5 a7a6").unwrap_err().contains("in check from L0 T3 h5"));
    assert_eq!(play("e2e4 f7f6 d1h5 g7g6"), Ok(Standing::Open));
    assert_eq!(play("e2e4 f7f6 a2a3 a7a6 d1h5"), Ok(Standing::Checkmate));
}

#[test]
fn the_wheel_zooms_about_the_mouse_and_a_drag_carries_the_boards() {
    let mut run = mouse::start(Map::new());
    let corner = |run: &Run| run.game().layout.spot(&vec![0, 0, 7, 3]).unwrap();
    run.wait(0.8).unwrap();
    let before = corner(&run);
    run.point_at(before.middle).unwrap();
    run.context().input.scroll(-3.0);
    run.wait(0.8).unwrap();
    assert!(corner(&run).middle.distance(before.middle) < 0.01 && corner(&run).size < 0.6 * before.size);

    run.context().input.press(Button::MouseRight);
    run.frame().unwrap();
    run.point_at(DVec3::ZERO).unwrap();
    run.context().input.release(Button::MouseRight);
    assert!(corner(&run).middle.length() < 0.01);
    run.click("Recent").unwrap();
    run.wait(0.8).unwrap();
    assert!(corner(&run).middle.distance(before.middle) < 0.01);
}

/// The judge counts time in turns, among the boards of the mover's colour.
fn could_go(multiverse: &Multiverse, from: &Square, to: &Square) -> bool {
    let in_turns = |square: &Square| [&[square[0] / 2], &square[1..]].concat();
    let is_free = |passed: &Square| {
        let board = multiverse.board([2 * passed[0] + from[0] % 2, passed[1]]);
        board.is_some_and(|board| !board.pieces.contains_key(&passed[2..]))
    };
    let (piece, met) = (multiverse.piece(from).unwrap(), multiverse.piece(to));
    let (start, end) = (in_turns(from), in_turns(to));
    from[0] % 2 == to[0] % 2
        && (fits(piece, &start, &end, met, is_free) || is_double_step(piece, &start, &end, is_free))
}

fn pieces(multiverse: &Multiverse, is_wanted: impl Fn(&Square, Piece) -> bool) -> Vec<Square> {
    let all = multiverse.boards().flat_map(|(address, board)| flat::pieces(&address, board));
    all.filter(|(square, piece)| is_wanted(square, *piece)).map(|(square, _)| square).collect()
}

fn movers(multiverse: &Multiverse, side: Side) -> Vec<Square> {
    pieces(multiverse, |at, piece| {
        piece.side == side && at[0] % 2 == side as i32 && multiverse.board([at[0] + 1, at[1]]).is_none()
    })
}

fn is_safe(multiverse: &Multiverse, from: &Square, to: &Square) -> bool {
    let mover = multiverse.piece(from).unwrap();
    let after = multiverse.after(from, to, mover);
    let kings = pieces(&after, |_, piece| piece == Piece { kind: Kind::King, ..mover });
    movers(&after, mover.side.other())
        .iter()
        .all(|attacker| kings.iter().all(|king| !could_go(&after, attacker, king)))
}

#[test]
fn random_games_have_the_judges_moves() {
    let (mut dice, mut most_timelines, mut unsafe_moves) = (Dice::new(4), 0, 0);
    let mut chess = Chess::<Multiverse>::new();
    for _ in 0..60 {
        if chess.history.is_empty() || chess.standing.is_over() || chess.history.len() == 20 {
            chess = Chess::new();
            // Without most of the pawns, lines are open and kings are soon in danger.
            let first = Rc::make_mut(&mut chess.position.timelines.get_mut(&0).unwrap().boards[0]);
            first.pieces.retain(|at, piece| piece.kind != Kind::Pawn || at[0] % 3 == 1);
        }
        let multiverse = &chess.position;
        let own = movers(multiverse, multiverse.turn());
        let from = &own[dice.below(own.len())];
        let squares = multiverse
            .boards()
            .flat_map(|(address, board)| board.squares().map(move |at| [address.to_vec(), at].concat()));
        let (mut judged, refused): (Vec<_>, Vec<_>) =
            squares.filter(|to| could_go(multiverse, from, to)).partition(|to| is_safe(multiverse, from, to));
        let mut generated = chess.moves(from);
        generated.sort();
        judged.sort();
        assert_eq!(generated, judged, "from {from:?}");
        unsafe_moves += refused.len();
        most_timelines = most_timelines.max(multiverse.timelines.len());
        if !judged.is_empty() {
            chess.play(from, &judged[dice.below(judged.len())], Kind::Queen).unwrap();
        }
    }
    assert!(
        most_timelines > 3 && unsafe_moves > 0,
        "{most_timelines} timelines, {unsafe_moves} unsafe moves"
    );
}
