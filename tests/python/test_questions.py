import pickle
import signal
import threading
from fractions import Fraction

import numpy as np
import pytest
from policies import ALL_BOARDS, EXPECTED, MOVES, Q, figures, legal, numbers

import plywise


def figures_of(grade):
    return [
        str(c) for seat in (grade.first, grade.second) for c in (seat.win, seat.draw, seat.loss)
    ]


def test_the_commands_give_exact_numbers():
    assert plywise.expect(rewards=(20, 10, -20)).value == Fraction(1915, 96)
    assert plywise.expect(rewards=(0.2, 0.1, -0.2), agent="o").value == Fraction(3622, 18900)
    assert plywise.solve("mnk:4,3,3").result == "win"
    assert plywise.solve(moves=[4, 1]).plies == 5
    assert plywise.best(position="xx.oo....", player="alphabeta").mate == 1
    assert plywise.count().games == 255168
    played = plywise.match("maxmin", "maxmin", games=3)
    assert (played.draws, " ".join(played.records[0].moves)) == (3, "0 4 1 2 6 3 5 7 8")


def test_the_engine_solves_a_problem_and_leaves_a_move_out():
    problem = plywise.Game("xiangqi", "4k4/9/9/9/9/9/9/9/R7R/3K5 w")
    found = plywise.best(problem, mate=5, checks_only=True, exclude="a1e1")
    assert (found.move, found.mate, found.mate_verdict) == ("a1a9", 5, "shortest")
    assert found.wdl == [1000, 0, 0]


def test_renju_has_its_opening_rules_and_its_pass():
    played = plywise.match("random", "random", "renju", games=1, opening_rule="soosorv8", seed=1)
    assert played.records[0].opening_choices[:3] == played.records[0].opening[:3]
    passed = plywise.Game("renju", moves="h8 h9 j10 pass")
    assert passed.to_move == "first"
    assert passed.svg().startswith("<svg")


def test_the_engine_plays_the_large_games():
    assert plywise.best("renju", moves="h8 a1 h9 a3 h10 a5", nodes=1000).mate == 3
    assert plywise.Game("renju", moves="f8a1g8a3h6a5h7a7").forbidden_moves == ["h8"]
    assert plywise.best("xiangqi", moves="E3+5 C2+7", depth=3).move == "a0b0"
    engine = plywise.Player("engine", engine={"nodes": 500})
    options = {"openings": ["h8 i9"], "clock_ms": (100_000, 0), "concurrency": 2}
    played = plywise.match(engine, "random", "gomoku", games=99, sprt=(0, 200), **options)
    assert (played.sprt.accepted, played.losses, played.records[0].opening) == (1, 0, ["h8", "i9"])
    assert "<svg" in played._repr_html_()


def test_the_side_that_is_behind_resigns_a_match():
    def records(**more):
        return plywise.match("engine:7", "engine:3", "xiangqi", games=2, seed=1, **more).records

    for short, whole in zip(records(resign=300), records(), strict=True):
        assert short.outcome.reason == "resignation"
        assert short.outcome.winner == whole.outcome.winner
        assert short.moves == whole.moves[: len(short.moves)]


def test_a_fraction_of_any_length_arrives_whole():
    answer = plywise.expect(opponent="epsilon:1e-999", rewards=("1e-999", 0, -1), agent="o")
    assert answer.value == answer.win / 10**999 - answer.loss > 0


def test_a_game_is_a_value():
    game = plywise.Game(position=np.array([[1, 0, 0], [0, -1, 0], [0, 0, 0]]), coding=CODING)
    assert game.position == "x...o...."
    won = game.after("1 3").after(2)
    assert (won.outcome.winner, game.outcome) == ("first", None)
    assert pickle.loads(pickle.dumps(won)) == won != won.before()


CODING = {"x": 1, "o": -1, "empty": 0}


def board_of(cells):
    return "".join(".xo"[cell] for cell in cells)


def array():
    table = np.zeros((3**9, 9), np.float32)
    for board, row in Q.items():
        table[int("".join(map(str, numbers(board, 1, 2))), 3)] = row
    return table


@pytest.mark.parametrize(
    ("player", "options"),
    [
        (Q, {}),
        ({numbers(b): np.array(q, np.float32) for b, q in Q.items()}, {}),
        ({(tuple(b), np.int64(c)): Q[b][c] for b in Q for c in legal(b)}, {}),
        (array(), {}),
        (MOVES.get, {}),
        (Q.get, {}),
        (lambda cells: np.int64(MOVES[board_of(cells)]), {"coding": CODING}),
        (lambda board: MOVES[board] + 1, {"action_order": range(1, 10)}),
        (lambda boards: [MOVES[board_of(b)] for b in boards], {"batched": True}),
        (lambda boards: np.array([Q[board_of(b)] for b in boards]), {"batched": True}),
    ],
    ids=range(10),
)
def test_every_form_of_a_policy_gets_the_same_grade(player, options):
    assert figures_of(plywise.grade(player, **options)) == EXPECTED


def test_a_function_may_give_several_moves_or_probabilities():
    assert plywise.grade(lambda board: set(legal(board))).first.win == Fraction(737, 1260)

    def weights(board):
        cells = legal(board)
        return {cells[0]: Fraction(1, 4), cells[1]: Fraction(3, 4)} if cells[1:] else {cells[0]: 1}

    assert figures_of(plywise.grade(weights, entries="probabilities")) == figures(weights)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: plywise.solve(position="xxx......"), "3 X and 0 O"),
        (lambda: plywise.solve(threads=0), "threads"),
        (lambda: plywise.expect(rewards=(1, 0)), "rewards"),
        (lambda: plywise.grade(lambda board: 0), "illegal move"),
        (lambda: plywise.grade(lambda board: -1), r"on the board \.{9}"),
        (lambda: plywise.grade(lambda board: (1, 1)), r"\(1, 1\)"),
        (lambda: plywise.grade(lambda board: None), "None"),
        (lambda: plywise.grade(lambda boards: [0, 1], batched=True), "shape"),
        (lambda: plywise.grade(lambda b: np.full(len(b), 0.5), batched=True), "0.5"),
        (lambda: plywise.grade({b"\0": 1}), "frombuffer"),
        (lambda: plywise.grade(np.zeros((5, 5))), "shape"),
        (lambda: plywise.grade(7), "a player is"),
        (lambda: plywise.BatchOracle()([[257] + [0] * 8]), "257"),
        (lambda: plywise.BatchOracle()([[0] * 9, [1] * 9]), "board 1"),
        (lambda: plywise.BatchOracle()([0] * 8), "shape"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(plywise.InputError, match=cause):
        call()


def test_other_faults_keep_their_kind():
    with pytest.raises(TypeError, match="positon"):
        plywise.solve(positon="x........")
    with pytest.raises(ZeroDivisionError):
        plywise.grade(lambda board: 1 // 0)
    with pytest.raises(plywise.BudgetExceededError) as raised:
        plywise.solve("mnk:8,8,5", time_ms=20)
    assert raised.value.limit == "time"
    endless = {}
    endless["q"] = endless
    with pytest.raises(plywise.InputError, match="nests"):
        plywise.grade(endless)


@pytest.mark.parametrize(
    "call",
    [
        lambda: plywise.solve("mnk:8,8,5"),
        lambda: plywise.best("gomoku", moves="h8", time_ms=10**9, threads=2),
        lambda: plywise.match("random", "random", games=10**9),
        lambda: plywise.BatchOracle("mnk:8,8,5")(np.zeros((1, 64))),
    ],
)
def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c(call):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    signal.signal(signal.SIGINT, previous)


def test_the_batch_oracle_agrees_with_solve():
    boards = ALL_BOARDS[::7]
    oracle, cells = plywise.BatchOracle(), np.array([numbers(b) for b in boards]).reshape(-1, 3, 3)
    values, optimal = oracle(cells)
    for board, value, mask, plies in zip(boards, values, optimal, oracle.plies(cells), strict=True):
        solution = plywise.solve(position=board)
        assert solution.result == ("draw", "win", "loss")[value]
        assert solution.best == [str(cell) for cell in np.flatnonzero(mask)]
        assert solution.plies == (None if plies < 0 else plies)
    assert np.array_equal(oracle(-cells, starts="o").optimal, optimal)


def test_results_draw_their_boards_in_a_notebook():
    for result in (plywise.solve(), plywise.expect(), plywise.best(), plywise.match("random", Q)):
        assert result._repr_html_().count("<rect") % 9 == 0 < result._repr_html_().count("<svg")
    grade = plywise.grade("shortcut")
    assert "&lt;svg" in grade._repr_html_()
    assert pickle.loads(pickle.dumps(grade)) == grade


def test_a_table_can_be_graded_by_its_path(tmp_path):
    assert plywise.table(tmp_path / "t.npz") == 5478
    assert plywise.grade(tmp_path / "t.npz").blunders == 0


def test_a_xiangqi_ending_is_solved_from_tables_in_the_given_folder(tmp_path):
    tables = plywise.tablebase("KN-KA", tablebases=tmp_path, verify=True)
    assert [(table.material, table.first.losses) for table in tables] == [("KN-K", 0), ("KN-KA", 0)]
    assert len(list(tmp_path.iterdir())) == 2
    ending = {"position": "4k4/4a4/9/9/9/9/9/9/9/1N3K3 w - - 100", "tablebases": tmp_path}
    solution = plywise.solve("xiangqi", **ending)
    assert (solution.result, solution.plies, solution.limit_could_spoil) == ("win", 35, True)
    assert "35 plies" in solution._repr_html_()
    with pytest.raises(plywise.BudgetExceededError, match="too many pieces"):
        plywise.solve("xiangqi")
