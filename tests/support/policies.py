"""Tic-tac-toe in plain Python, and a policy with known grades, to hold the readers to."""

import functools
import random
from fractions import Fraction

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def winner(board):
    return next((board[a] for a, b, c in LINES if board[a] == board[b] == board[c] != "."), None)


def mover(board):
    return "x" if board.count("x") == board.count("o") else "o"


def legal(board):
    return [] if winner(board) else [cell for cell in range(9) if board[cell] == "."]


def after(board, cell):
    return board[:cell] + mover(board) + board[cell + 1 :]


def reachable():
    layer, found = {"." * 9}, []
    while layer:
        found += sorted(layer)
        layer = {after(board, cell) for board in layer for cell in legal(board)}
    return found


ALL_BOARDS = reachable()
BOARDS = [board for board in ALL_BOARDS if legal(board)]


def _values_for_x():
    """All different, with wins at the ends, so that a misread changes the play."""
    ranks = random.Random(1).sample(range(len(ALL_BOARDS)), len(ALL_BOARDS))
    bias = {"x": 2, "o": -2, None: 0}
    return {b: bias[winner(b)] + (r - 2739) / 4096 for b, r in zip(ALL_BOARDS, ranks, strict=True)}


V = _values_for_x()


def _q_row(board):
    sign = 1 if mover(board) == "x" else -1
    return [sign * V[after(board, cell)] if board[cell] == "." else 0.0 for cell in range(9)]


Q = {board: _q_row(board) for board in BOARDS}
MOVES = {board: max(legal(board), key=Q[board].__getitem__) for board in BOARDS}


def numbers(board, x=1, o=-1):
    return tuple({"x": x, "o": o, ".": 0}[mark] for mark in board)


def chances(policy, seat):
    """Win, draw and loss against random play. `policy` gives the weights of a board's moves."""

    @functools.cache
    def value(board):
        if not legal(board):
            won = winner(board)
            return tuple(Fraction(each) for each in (won == seat, not won, won not in (seat, None)))
        weights = policy(board) if mover(board) == seat else dict.fromkeys(legal(board), 1)
        total = sum(weights.values())
        return tuple(
            sum(weight * value(after(board, cell))[end] for cell, weight in weights.items()) / total
            for end in range(3)
        )

    return value("." * 9)


def figures(policy):
    return [str(chance) for seat in "xo" for chance in chances(policy, seat)]


def figures_of(grade):
    return [grade[seat][end] for seat in ("first", "second") for end in ("win", "draw", "loss")]


EXPECTED = figures(lambda board: {MOVES[board]: 1})
