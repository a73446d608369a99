import _thread
import collections
import copy
import json
import pickle
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest
from own_games import Domineering, DotsAndBoxes, Nim, Othello, TicTacToe
from program import ROOT

import plywise
from plywise import Game, InputError, RulesError


def changed(rules, **methods):
    return type("Changed", (rules,), methods)()


@pytest.mark.parametrize(
    ("rules", "result"),
    [
        (Nim((3, 4, 5)), "win"),
        (Nim((1, 3, 5, 7)), "loss"),
        *[(Domineering(size), "win") for size in (2, 3, 4)],
        (Domineering(5), "loss"),
        (DotsAndBoxes(2, 2), "win"),
        (DotsAndBoxes(2, 3), "loss"),
        (Othello(), "loss"),
    ],
)
def test_published_values(rules, result):
    plywise.check_rules(rules, games=10)
    assert plywise.solve(Game(rules)).result == result


def test_misere_tictactoe_is_drawn_only_from_the_centre():
    solution = plywise.solve(TicTacToe(misere=True))
    assert (solution.result, solution.best) == ("draw", ["4"])


def test_own_tictactoe_gets_the_answers_of_the_built_in_one(tmp_path):
    def answers(game):
        def lowest(board):
            return board.index(".")

        graded = plywise.grade(lowest, game, all_boards=True, opponent="epsilon:0.3")
        counts = plywise.count(game)
        return [
            plywise.solve(game, moves="0 1").moves,
            plywise.expect(game, rewards=(20, 10, -20), agent="second").moves,
            plywise.expect(game, opponent="minimax", never_lose=True).value,
            [
                (s.value, s.regret, s.boards, s.blunders, s.losing_line)
                for s in graded._seats.values()
            ],
            (graded.positions, graded.blunders, counts.positions, counts.games),
            plywise.perft(game, 6),
            plywise.best(game, player="alphabeta", moves=[4, 1]).pv,
            plywise.table(tmp_path / "table.jsonl", game),
        ]

    assert answers(Game(TicTacToe())) == answers(Game())


def test_each_question_is_asked_once():
    asked = collections.Counter()

    def counting(name):
        def method(self, *arguments):
            asked[name, arguments] += 1
            return getattr(Nim, name)(self, *arguments)

        return method

    game = Game(changed(Nim, **{n: counting(n) for n in ("to_move", "moves", "play", "winner")}))
    plywise.solve(game)
    plywise.expect(game, opponent="epsilon:0.5")
    plywise.grade("random", game=game).html()
    plywise.best(game, player="engine", depth=6)
    plywise.match("perfect", "alphabeta:2", game, games=4)
    assert set(asked.values()) == {1}


@pytest.mark.parametrize("method", ["to_move", "moves", "play", "winner", "evaluate"])
@pytest.mark.parametrize("kind", [KeyError, StopIteration, TypeError, KeyboardInterrupt])
def test_an_exception_reaches_the_caller_unchanged(method, kind):
    error = kind("mine")

    def fail(self, *arguments):
        raise error

    game = Game(changed(Nim, **{method: fail}))
    depth = 2 if method == "evaluate" else 20
    for ask in (
        lambda: plywise.best(game, player="engine", depth=depth),
        lambda: plywise.match(f"alphabeta:{min(depth, 3)}", "random", game, concurrency=2),
        lambda: plywise.check_rules(game),
    ):
        with pytest.raises(kind) as raised:
            ask()
        assert raised.value is error


def test_ctrl_c_stops_a_search_and_leaves_the_game_sound():
    game = Game(Domineering(8))
    # A process that was started in the background ignores the signal.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        plywise.solve(game)
    signal.signal(signal.SIGINT, previous)
    assert plywise.perft(game, 2) == 2940


class Counter(plywise.Rules):
    """Who reaches the goal wins. With `back`, either side may also start again."""

    def __init__(self, goal, back=False):
        self.goal, self.back = goal, back

    def start(self):
        return 0

    def to_move(self, state):
        return state % 2

    def moves(self, state):
        return None if state == self.goal else ["go on", "start again"][: 1 + self.back]

    def play(self, state, move):
        return state + 1 if move == "go on" else 0

    def winner(self, state):
        return 1 - state % 2


def test_a_deep_game():
    game = Game(Counter(50_001))
    assert plywise.solve(game).plies == 50_001
    assert len(plywise.grade("random", game).second.losing_line) == 50_001
    assert plywise.count(game).games == 1
    assert plywise.match("perfect", "random", game, games=1).wins == 1


def test_a_game_that_repeats_or_never_ends():
    game = Game(Counter(5, back=True))
    assert plywise.solve(game).result == "draw"
    assert plywise.solve(game, moves="go on, go on go on,go on").best == ["go on"]
    assert plywise.match("perfect", "perfect", game, games=1).records[0].outcome.winner is None
    with pytest.raises(InputError, match="can repeat a position"):
        plywise.expect(game)
    with pytest.raises(plywise.BudgetExceededError, match="memory"):
        plywise.solve(Counter(-1), memory_mb=16)


def test_a_function_is_given_the_state():
    rules = Nim((2, 3))
    game = Game(rules)

    def even_out(state):
        a, b = state[0]
        return (int(a < b), abs(a - b)) if a != b else "(0, 1)"

    assert plywise.grade(even_out, game).first.win == 1
    assert (
        plywise.grade(lambda state: set(rules.moves(state)), game).first.value
        == plywise.grade("random", game).first.value
    )
    weighted = plywise.Player(lambda s: {m: m[1] for m in rules.moves(s)}, entries="probabilities")
    moves = plywise.expect(game, agent="second", opponent=weighted).moves
    assert [move.probability for move in moves] == [Fraction(n, 9) for n in (1, 2, 1, 2, 3)]
    # It may itself ask about the game.
    assert plywise.grade(lambda s: plywise.solve(Game(rules, s)).best[0], game).first.win == 1
    with pytest.raises(InputError, match=r"answered \(7, 7\)"):
        plywise.grade(lambda state: (7, 7), game)
    with pytest.raises(InputError, match="a function of the state can"):
        plywise.grade({"x": 1}, game)


def test_a_game_is_a_value():
    game = Game(Nim(), moves=[(0, 1), "(1, 2)"]).after((2, 5))
    assert (game.state, game.to_move, game.moves[-1]) == (((2, 2, 0), 1), "second", "(2, 5)")
    assert game.before().after("(2, 5)") == game == copy.deepcopy(game) != game.before()
    assert pickle.loads(pickle.dumps(game)).moves == game.moves
    assert plywise.solve(Nim(), position=game.state).result == "loss"
    assert plywise.expect(TicTacToe(), agent="nought").agent == "second"
    with pytest.raises(InputError, match="not a legal move"):
        game.after((2, 1))
    with pytest.raises(InputError, match="records are of the built-in games"):
        plywise.format_records(game, "json")


def test_users_text_stays_text():
    rules = changed(
        Nim, describe=lambda self, state: '<b>"\n', side_names=("<b>", "B"), game_name="<b>"
    )
    game = Game(rules)
    for result in (
        game,
        plywise.solve(game),
        plywise.best(game),
        plywise.match("random", "random", game),
    ):
        assert "<b>" not in result._repr_html_()
    assert '<b>"' not in plywise.grade("random", game).html()
    assert json.loads(plywise.trace(game, depth=1, format="json"))


def test_threads_may_share_a_game():
    game = Game(Domineering(4))
    with ThreadPoolExecutor(4) as pool:
        results = list(
            pool.map(lambda move: plywise.solve(game.after(move)).result, game.legal_moves)
        )
    assert results.count("loss") == len(plywise.solve(Domineering(4)).best) > 0


def test_a_state_key_stands_for_an_array():
    rules = changed(
        plywise.Rules,
        start=lambda self: np.array([7, 0]),
        to_move=lambda self, state: state[1],
        moves=lambda self, state: np.arange(1, min(state[0], 2) + 1),
        play=lambda self, state, move: np.array([state[0] - move, 1 - state[1]]),
        winner=lambda self, state: 1 - state[1],
        state_key=lambda self, state: state.tobytes(),
    )
    plywise.check_rules(rules)

    def careless(state):
        state[0] = max(state[0] % 3, 1)
        return state[0]

    assert plywise.grade(careless, rules).first.win == 1


class Pile:
    stones = 3


def take_in_place(self, pile, move):
    pile.stones -= 1
    return pile


@pytest.mark.parametrize(
    ("methods", "rule"),
    [
        ({"start": lambda self: ([3, 4], 0)}, "a state is hashable"),
        ({"start": lambda self: ((3, 4), 0, object())}, "start gives equal states"),
        ({"to_move": lambda self, state: 2 * state[1] - 1}, "to_move gives 0 or 1"),
        ({"winner": lambda self, state: "X"}, "winner gives 0, 1 or None"),
        ({"moves": lambda self, state: 3}, "moves gives a list"),
        ({"moves": lambda self, state: Nim.moves(self, state) * 2}, "a name of its own"),
        ({"winner": lambda self, state: np.random.randint(2)}, "answer alike|same future"),
        ({"play": lambda self, state, move: None}, "play gives the next state"),
        ({"evaluate": lambda self, state: 50}, "from -1 to 1"),
        ({"state_key": lambda self, state: state[0]}, "equal states have the same future"),
    ],
)
def test_check_rules_names_the_broken_rule(methods, rule):
    with pytest.raises(RulesError) as raised:
        plywise.check_rules(changed(Nim, **methods))
    assert re.search(rule, raised.value.rule)


def test_a_state_changed_in_place_gets_no_value():
    rules = changed(
        Counter,
        __init__=lambda self: None,
        start=lambda self: Pile(),
        to_move=lambda self, pile: pile.stones % 2,
        moves=lambda self, pile: [1] * (pile.stones > 0),
        play=take_in_place,
    )
    with pytest.raises(RulesError, match="a state is never changed"):
        plywise.solve(rules)


def test_the_guide():
    """A comment after an expression is its value."""
    guide = (ROOT / "docs" / "own-games.md").read_text()
    blocks = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert len(blocks[0].splitlines()) <= 40
    checked = re.sub(r"^(\S.*?)  # (.*)$", r"assert (\1) == (\2)", "\n".join(blocks), flags=re.M)
    assert checked.count("assert") > 5
    exec(checked, {})
    (listing,) = re.findall(r"```cpp\n(.*?)```", guide, re.DOTALL)
    assert listing == (ROOT / "examples" / "domineering.cpp").read_text()
