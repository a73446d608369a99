"""Small games with published values, written as a user would."""

import plywise


class Nim(plywise.Rules):
    def __init__(self, heaps=(3, 4, 5)):
        self.heaps = heaps

    def start(self):
        return self.heaps, 0

    def to_move(self, state):
        return state[1]

    def moves(self, state):
        return [(i, n) for i, heap in enumerate(state[0]) for n in range(1, heap + 1)]

    def play(self, state, move):
        (heaps, side), (i, n) = state, move
        return (*heaps[:i], heaps[i] - n, *heaps[i + 1 :]), 1 - side

    def winner(self, state):
        return 1 - state[1]

    def observation(self, state, side):
        return [*state[0], state[1] == side]

    def all_moves(self):
        return self.moves(self.start())


class TicTacToe(plywise.Rules):
    LINES = ((0, 3, 1), (3, 6, 1), (6, 9, 1), (0, 9, 3), (1, 9, 3), (2, 9, 3), (0, 9, 4), (2, 7, 2))
    side_names = ("Cross", "Nought")

    def __init__(self, misere=False):
        self.misere = misere

    def start(self):
        return "." * 9

    def to_move(self, board):
        return 1 - board.count(".") % 2

    def has_line(self, board):
        return any(board[a:b:step] in ("xxx", "ooo") for a, b, step in self.LINES)

    def moves(self, board):
        return [] if self.has_line(board) else [i for i in range(9) if board[i] == "."]

    def play(self, board, cell):
        return board[:cell] + "ox"[board.count(".") % 2] + board[cell + 1 :]

    def winner(self, board):
        return (board.count(".") + self.misere) % 2 if self.has_line(board) else None


class Domineering(plywise.Rules):
    def __init__(self, size):
        self.dominoes = [
            [(1 | 1 << size) << cell for cell in range(size * (size - 1))],
            [3 << cell for cell in range(size * size) if (cell + 1) % size],
        ]

    def start(self):
        return 0, 0

    def to_move(self, state):
        return state[1]

    def moves(self, state):
        return (domino for domino in self.dominoes[state[1]] if not domino & state[0])

    def play(self, state, domino):
        return state[0] | domino, 1 - state[1]

    def winner(self, state):
        return 1 - state[1]


class DotsAndBoxes(plywise.Rules):
    """A state is the edges drawn, the first side's lead in boxes, and the side to move."""

    def __init__(self, rows, columns):
        self.boxes = [
            {f"h{r}{c}", f"h{r + 1}{c}", f"v{r}{c}", f"v{r}{c + 1}"}
            for r in range(rows)
            for c in range(columns)
        ]
        self.edges = sorted(set().union(*self.boxes))

    def start(self):
        return frozenset(), 0, 0

    def to_move(self, state):
        return state[2]

    def moves(self, state):
        return [edge for edge in self.edges if edge not in state[0]]

    def play(self, state, edge):
        drawn, lead, side = state[0] | {edge}, *state[1:]
        closed = sum(edge in box and box <= drawn for box in self.boxes)
        return drawn, lead + (-closed if side else closed), side if closed else 1 - side

    def winner(self, state):
        return None if state[1] == 0 else int(state[1] < 0)

    def observation(self, state, side):
        return [edge in state[0] for edge in self.edges]

    def all_moves(self):
        return self.edges


class Othello(plywise.Rules):
    """On 4 x 4."""

    STEPS = tuple((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y)

    def start(self):
        return ".....ox..xo.....", 0

    def to_move(self, state):
        return state[1]

    def flips(self, board, side, cell):
        flipped = []
        for across, down in self.STEPS:
            x, y, run = cell % 4 + across, cell // 4 + down, []
            while 0 <= x < 4 and 0 <= y < 4 and board[4 * y + x] != ".":
                if board[4 * y + x] == "xo"[side]:
                    flipped += run
                    break
                run.append(4 * y + x)
                x, y = x + across, y + down
        return flipped

    def placings(self, board, side):
        return [cell for cell in range(16) if board[cell] == "." and self.flips(board, side, cell)]

    def moves(self, state):
        board, side = state
        return self.placings(board, side) or (["pass"] if self.placings(board, 1 - side) else [])

    def play(self, state, move):
        board, side = state
        taken = [] if move == "pass" else [move, *self.flips(board, side, move)]
        return "".join("xo"[side] if i in taken else c for i, c in enumerate(board)), 1 - side

    def winner(self, state):
        lead = state[0].count("x") - state[0].count("o")
        return None if lead == 0 else int(lead < 0)
