"""Rules and values, held to OpenSpiel and PettingZoo themselves."""

import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import policy
from open_spiel.python.algorithms import expected_game_score, minimax
from pettingzoo.classic.tictactoe import tictactoe

import plywise
from plywise import adapters, pettingzoo
from plywise._openspiel import PRINTED_IN_FULL

TIC_TAC_TOE = pyspiel.load_game("tic_tac_toe")


@pytest.mark.parametrize("name", ["tic_tac_toe", "mnk(m=4,n=3,k=3)", "mnk(m=5,n=7,k=4)"])
def test_random_games_follow_openspiels_rules(name):
    rules, choose = pyspiel.load_game(name), random.Random(2).choice
    for _ in range(100):
        state = rules.new_initial_state()
        while not state.is_terminal():
            game = adapters.openspiel_game(state)
            assert list(map(int, game.legal_moves)) == state.legal_actions()
            assert game.position == str(state).replace("\n", "")
            state.apply_action(choose(state.legal_actions()))
        winner = adapters.openspiel_game(state).outcome.winner
        assert state.returns()[0] == {"first": 1, None: 0, "second": -1}[winner]


def test_results_are_openspiels():
    choose = random.Random(3).choice
    for _ in range(40):
        state = TIC_TAC_TOE.new_initial_state()
        for _ in range(choose([2, 3, 4])):
            state.apply_action(choose(state.legal_actions()))
        value, _ = minimax.alpha_beta_search(TIC_TAC_TOE, state)
        result = plywise.solve(adapters.openspiel_game(state)).result
        assert result == ("draw", "win", "loss")[int(value)]


class Leaning(policy.Policy):
    def action_probabilities(self, state, player_id=None):
        weights = {action: action + 1 for action in state.legal_actions()}
        return {action: weight / sum(weights.values()) for action, weight in weights.items()}


def test_values_are_openspiels():
    uniform, leaning = policy.UniformRandomPolicy(TIC_TAC_TOE), Leaning(TIC_TAC_TOE, [0, 1])
    state = TIC_TAC_TOE.new_initial_state()
    state.apply_action(1)
    values = expected_game_score.policy_value(state, [uniform, leaning])
    grade = plywise.grade(adapters.from_openspiel(leaning), moves=[1])
    assert float(grade.second.value) == pytest.approx(values[1], abs=1e-12)
    native = pyspiel.UniformRandomPolicy(TIC_TAC_TOE)  # It must outlive the reply.
    reply = pyspiel.TabularBestResponse(TIC_TAC_TOE, 1, native)
    assert float(plywise.expect(agent="o").value) == pytest.approx(reply.value(""), abs=1e-12)
    assert adapters.to_openspiel("minimax")(state) == 0


def test_games_are_those_of_tictactoe_v3():
    theirs, ours, choose = tictactoe.env(), pettingzoo.env(), random.Random(4).choice
    for _ in range(60):
        theirs.reset()
        ours.reset()
        for agent in theirs.agent_iter():
            (seen, *rest), (our_view, *our_rest) = theirs.last(), ours.last()
            assert (agent, rest[:3]) == (ours.agent_selection, our_rest[:3])
            assert np.array_equal(seen["observation"].swapaxes(0, 1), our_view["observation"])
            action = None if rest[1] else choose(np.flatnonzero(seen["action_mask"]))
            if action is not None:
                assert adapters.tictactoe_v3_game(seen).position == ours.game.position
            theirs.step(action)
            ours.step(None if action is None else adapters.tictactoe_v3_action(action))


def test_agents_cross_to_tictactoe_v3_and_back():
    there_and_back = adapters.from_tictactoe_v3(adapters.to_tictactoe_v3("shortcut"))
    assert plywise.grade(there_and_back).second == plywise.grade("shortcut").second
    lowest_action = adapters.from_tictactoe_v3(lambda seen: seen["action_mask"].argmax())
    assert plywise.best(player=lowest_action, moves=[0]).move == "3"


@pytest.mark.parametrize(
    "name",
    [
        "nim(pile_sizes=1;2;4)",
        "nim(pile_sizes=1;2;3,is_misere=False)",
        "clobber(rows=3,columns=3)",
        "hex(num_rows=2,num_cols=3)",
        "dots_and_boxes(num_rows=1,num_cols=2)",
        "mnk(m=3,n=2,k=2)",
    ],
)
@pytest.mark.parametrize("transpositions", [None, False])
def test_an_openspiel_game_is_solved_as_its_own_search_solves_it(name, transpositions):
    game = pyspiel.load_game(name)
    value, _ = minimax.alpha_beta_search(game, maximum_depth=100)
    rules = adapters.openspiel_rules(game, transpositions=transpositions)
    assert plywise.solve(rules).result == {1: "win", 0: "draw", -1: "loss"}[value]


def test_openspiels_tic_tac_toe_is_ours():
    game = plywise.Game(adapters.openspiel_rules(TIC_TAC_TOE))
    assert plywise.count(game).positions == 5478
    uniform = policy.UniformRandomPolicy(TIC_TAC_TOE)
    player = plywise.Player(uniform.action_probabilities, entries="probabilities")
    assert plywise.grade(player, game).first.win == plywise.grade("random").first.win
    assert pettingzoo.raw_env(game).observation_space("player_1")["observation"].shape == (3, 3, 3)


SMALL = {
    "breakthrough": "(rows=4,columns=2)",
    "clobber": "(rows=3,columns=3)",
    "connect_four": "(rows=4,columns=4)",
    "havannah": "(board_size=2,swap=True)",
    "hex": "(board_size=3,swap=True)",
    "mnk": "(m=3,n=3,k=3)",
    "y": "(board_size=3)",
}


@pytest.mark.parametrize("name", sorted(PRINTED_IN_FULL))
def test_states_that_are_merged_have_the_same_future(name):
    rules = adapters.openspiel_rules(pyspiel.load_game(name + SMALL.get(name, "")))
    plywise.check_rules(rules, games=100 if name in SMALL else 3)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("backgammon", "chance"),
        ("phantom_ttt", "imperfect information"),
        ("matrix_rps", "take turns"),
        ("chinese_checkers(players=3)", "3 players"),
    ],
)
def test_other_openspiel_games_are_refused(name, reason):
    with pytest.raises(plywise.InputError, match=reason):
        adapters.openspiel_rules(pyspiel.load_game(name))
