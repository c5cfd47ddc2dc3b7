//! The move generator against the judge, who is asked about every pair of squares.

use tetravox::terrain::Dice;

use super::judge::fits;
use crate::board::{Board, Space, Square};
use crate::chess::Chess;
use crate::cube::Cube;
use crate::piece::{Kind, Piece, Side};
use crate::rules::Rules;

fn could_go(board: &Board, from: &Square, to: &Square) -> bool {
    fits(board.pieces[from], from, to, board.pieces.get(to).copied(), |passed| {
        !board.pieces.contains_key(passed)
    })
}

fn may_go(board: &Board, from: &Square, to: &Square) -> bool {
    could_go(board, from, to) && {
        let (mut after, piece) = (board.clone(), board.pieces[from]);
        after.pieces.remove(from);
        after.pieces.insert(to.clone(), piece);
        let king = after.pieces.iter().find(|(_, other)| **other == Piece { kind: Kind::King, ..piece });
        king.is_none_or(|(king, _)| after.pieces.keys().all(|attacker| !could_go(&after, attacker, king)))
    }
}

/// Returns how many moves there are, and how many more only the kings' safety forbids.
fn compare(board: &Board) -> [usize; 2] {
    let mut counts = [0; 2];
    for from in board.pieces.keys() {
        let mut generated = board.moves(from);
        let mut judged = Vec::from_iter(board.squares().filter(|to| may_go(board, from, to)));
        generated.sort();
        judged.sort();
        assert_eq!(generated, judged, "from {from:?} on {board:?}");
        counts = [counts[0] + judged.len(), counts[1] + board.reach(from).len() - judged.len()];
    }
    counts
}

#[test]
fn random_boards_of_two_to_seven_dimensions_have_the_judges_moves() {
    let mut dice = Dice::new(1);
    for (dimensions, width, rounds) in [(2, 8, 60), (3, 5, 20), (4, 4, 5), (5, 3, 2), (6, 3, 1), (7, 3, 1)] {
        let mut counts = [0; 2];
        for _ in 0..rounds {
            let mut board = Board::empty(dimensions, width);
            for kind in Kind::ALL.into_iter().rev() {
                for side in [Side::White, Side::Black] {
                    let square = (0..dimensions).map(|_| dice.below(width as usize) as i32).collect();
                    board.pieces.insert(square, Piece { side, kind });
                }
            }
            if dimensions > 5 {
                // Thousands of moves, each tried against thousands of replies, would take too long.
                board.pieces.retain(|_, piece| piece.kind != Kind::King);
            }
            let [legal, unsafe_for_a_king] = compare(&board);
            counts = [counts[0] + legal, counts[1] + unsafe_for_a_king];
        }
        assert!(counts[0] > 50 && (counts[1] > 0 || dimensions > 5), "{dimensions}: {counts:?}");
    }
}

#[test]
fn a_random_game_has_the_judges_moves_and_undoes_to_its_start() {
    let (mut chess, mut dice) = (Chess::<Cube>::new(), Dice::new(2));
    for ply in 0..60 {
        if ply % 20 == 0 {
            compare(&chess.position.board);
        }
        let own = Vec::from_iter(chess.position.board.squares_of(chess.position.turn()).cloned());
        let (from, moves) = std::iter::repeat_with(|| &own[dice.below(own.len())])
            .map(|from| (from, chess.moves(from)))
            .find(|(_, moves)| !moves.is_empty())
            .unwrap();
        chess.play(from, &moves[dice.below(moves.len())], Kind::Queen).unwrap();
    }
    (0..61).for_each(|_| chess.undo());
    assert_eq!(chess.position, Cube::start());
}

#[test]
fn directions_are_as_many_as_the_rules_say() {
    let counts =
        |dimensions| Kind::ALL.map(|kind| Piece { side: Side::White, kind }.directions(dimensions).len());
    assert_eq!(counts(2), [8, 8, 4, 4, 0, 8, 3]);
    assert_eq!(counts(3), [26, 26, 6, 12, 8, 24, 5]);
    assert_eq!(counts(7), [2186, 2186, 14, 84, 280, 168, 13]);
}

#[test]
fn nothing_can_be_taken_at_the_start_and_the_unicorns_share_out_the_board() {
    let board = Cube::start().board;
    assert!(board.pieces.keys().flat_map(|from| board.reach(from)).all(|to| !board.pieces.contains_key(&to)));
    let unicorns = board.squares_of(Side::White).filter(|&square| board.pieces[square].kind == Kind::Unicorn);
    let mut sets = Vec::from_iter(unicorns.map(|at| [(at[0] + at[2]) % 2, (at[1] + at[2]) % 2]));
    sets.sort_unstable();
    assert_eq!(sets, [[0, 0], [0, 1], [1, 0], [1, 1]]);
}
